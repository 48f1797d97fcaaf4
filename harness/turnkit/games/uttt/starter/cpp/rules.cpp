// Who has won a small board, and where one can still play in it.
#include "rules.hpp"

// A small board's places are numbered from 0 to 8, row by row.
static const int LINES[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};

static Cell cell_of(Cell board, int place) { return {3 * board.row + place / 3, 3 * board.column + place % 3}; }

bool Board::has_won(Cell board, Mark side) const {
    for (const auto &line : LINES) {
        int own = 0;
        for (int place : line) own += marks[cell_of(board, place).row][cell_of(board, place).column] == side;
        if (own == 3) return true;
    }
    return false;
}

std::vector<Cell> Board::free_cells(Cell board) const {
    std::vector<Cell> cells;
    if (has_won(board, ME) || has_won(board, RIVAL)) return cells;
    for (int place = 0; place < 9; place++) {
        Cell cell = cell_of(board, place);
        if (marks[cell.row][cell.column] == FREE) cells.push_back(cell);
    }
    return cells;
}
