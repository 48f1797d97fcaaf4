// Chooses the move, by an alpha-beta search over the most promising cells. Start your changes here.
//
// Ideas, easiest first:
// - Search deeper. The clock is handled, and nearly all of the second is unused.
// - Never stop the search while a four is on the board: the reply is forced, so it costs little.
// - When no five is possible any more, the longest line wins. Play for it.
#include "strategy.hpp"

#include <algorithm>
#include <vector>

constexpr int MAX_DEPTH = 2;  // stones to look ahead, ours and theirs; 1 to 12
constexpr int WIDTH = 6;      // cells tried in each position; 3 to 15
// What a line of five cells is worth when it holds this many stones, all of one side.
constexpr int ONE = 1;
constexpr int TWO = 6;
constexpr int THREE = 30;
constexpr int FOUR = 60;  // a lone four is simply blocked. Valued much higher, the search wastes its threats

constexpr int WORTH[] = {0, ONE, TWO, THREE, FOUR, 10000};
constexpr int WIN = 1000000;
constexpr int UNBOUNDED = 1000000000;

struct Move {
    int gain, cell;
};
struct OutOfTime {};

// What a stone here adds to our lines, plus what it spoils of the rival's.
static int gain(const Board &board, int cell, Content stone) {
    int total = 0;
    for (int index : board.lines_through[cell]) {
        int ours = board.lines[index][stone], theirs = board.lines[index][rival_of(stone)];
        if (!theirs) total += WORTH[ours + 1] - WORTH[ours];
        else if (!ours) total += WORTH[theirs];
    }
    return total;
}

// Best first. A five comes alone, and a four must be blocked, however little else that gains.
static std::vector<Move> promising(const Board &board, Content stone) {
    std::vector<Move> moves, blocks;
    for (int cell = 0; cell < CELLS; cell++) {
        if (board.cells[cell] != FREE) continue;
        Move move = {gain(board, cell, stone), cell};
        if (board.would_win(cell, stone)) return {move};
        (board.would_win(cell, rival_of(stone)) ? blocks : moves).push_back(move);
    }
    if (!blocks.empty()) return blocks;
    std::stable_sort(moves.begin(), moves.end(), [](Move left, Move right) { return left.gain > right.gain; });
    moves.resize(std::min<int>(WIDTH, moves.size()));
    return moves;
}

// The most that `stone` can gain over its rival in `depth` moves, and the cell that starts it.
// We are sure of `alpha` by another way, and the rival can hold us to `beta`: only what is between matters.
static Move search(Board &board, Content stone, int depth, int alpha, int beta, Deadline deadline) {
    if (std::chrono::steady_clock::now() >= deadline) throw OutOfTime();
    std::vector<Move> moves = promising(board, stone);
    if (moves.empty()) return {0, -1};
    if (board.would_win(moves[0].cell, stone)) return {WIN * depth, moves[0].cell};  // sooner is better
    if (depth == 1) return moves[0];
    int best = moves[0].cell;
    for (Move move : moves) {
        board.place(move.cell, stone);
        int lost = search(board, rival_of(stone), depth - 1, move.gain - beta, move.gain - alpha, deadline).gain;
        board.take_back(move.cell);
        if (move.gain - lost > alpha) alpha = move.gain - lost, best = move.cell;
        if (alpha >= beta) break;
    }
    return {alpha, best};
}

int choose(Board &board, Content stone, Deadline deadline) {
    // Search deeper and deeper, so that there is always an answer when time runs out.
    int best = promising(board, stone)[0].cell;
    try {
        for (int depth = 1; depth <= MAX_DEPTH; depth++) {
            best = search(board, stone, depth, -UNBOUNDED, UNBOUNDED, deadline).cell;
        }
    } catch (OutOfTime) {
        // the board is left in mid-search, but this step has no more use for it
    }
    return best;
}
