// The board: nine small boards of nine cells. A cell is its row and column, each from 0 to 8.
#pragma once

#include <vector>

enum Mark { FREE, ME, RIVAL };

struct Cell {
    int row, column;
};

inline Cell small_board(Cell cell) { return {cell.row / 3, cell.column / 3}; }

// The small board in which the other side must answer this move.
inline Cell sends_to(Cell cell) { return {cell.row % 3, cell.column % 3}; }

struct Board {
    Mark marks[9][9] = {};

    Mark &at(Cell cell) { return marks[cell.row][cell.column]; }
    bool has_won(Cell board, Mark side) const;
    std::vector<Cell> free_cells(Cell board) const;  // none, in a small board that is won
};
