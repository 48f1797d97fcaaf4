// Chooses the move, by what it wins and what it lets the rival win. Start your changes here.
//
// Ideas, easiest first:
// - Value a small board by the big lines through it: three in a line win the game.
// - Look further ahead than the rival's answer. You have 100 ms.
// - Play many random games from each move, and take the best.
#include "strategy.hpp"

#include <algorithm>

constexpr int WIN_BOARD = 10;
constexpr int BLOCK = 4;         // taking the cell that would win the rival a small board
constexpr int GIVE_BOARD = -8;   // sending the rival where it can win one
constexpr int GIVE_CHOICE = -5;  // sending it to a closed one, so that it may play anywhere

static bool wins(Board board, Cell cell, Mark side) {
    board.at(cell) = side;
    return board.has_won(small_board(cell), side);
}

static int merit(const Board &board, Cell cell) {
    Board after = board;
    after.at(cell) = ME;
    std::vector<Cell> answers = after.free_cells(sends_to(cell));
    bool gives = std::any_of(answers.begin(), answers.end(), [&](Cell answer) { return wins(after, answer, RIVAL); });
    return WIN_BOARD * wins(board, cell, ME) + BLOCK * wins(board, cell, RIVAL) + GIVE_BOARD * gives +
           GIVE_CHOICE * answers.empty();
}

// The judge shuffles the legal moves, so ties fall differently in each game.
Cell choose(const Board &board, const std::vector<Cell> &legal) {
    return *std::max_element(legal.begin(), legal.end(),
                             [&](Cell left, Cell right) { return merit(board, left) < merit(board, right); });
}
