// The entry: the judge calls `play_games` once a step, each time in a new process.
//
// So nothing is remembered between steps. The judge bans files, threads and a `main` of your own.
#include <chrono>

#include "battle_base.h"
#include "board.hpp"
#include "strategy.hpp"

constexpr int THINKING_MS = 600;  // of the judge's 1000, which must also cover starting and ending the process

void play_games(int step, int rival_x, int rival_y) {
    Deadline deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(THINKING_MS);
    int rows[MAX_M][MAX_N];
    read_ckbd(step - 1, rows);
    Board board(rows);
    // Stones put on traps vanish, so counting them would not tell whose turn it is.
    int cell = choose(board, step % 2 ? A : B, deadline);
    save_decision(cell / SIZE, cell % SIZE);
}
