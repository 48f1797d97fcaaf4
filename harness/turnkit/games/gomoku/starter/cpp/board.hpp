// The board, seen as all the lines of five cells on which somebody could still win.
//
// A cell is one number, `x * SIZE + y`, where x is the row and y the column.
#pragma once

#include <array>
#include <vector>

constexpr int SIZE = 15;
constexpr int CELLS = SIZE * SIZE;
enum Content { FREE, A, B, TRAP };

inline Content rival_of(Content stone) { return stone == A ? B : A; }

using Line = std::array<int, 3>;  // line[A] is how many of A's stones it holds

struct Board {
    explicit Board(const int rows[SIZE][SIZE]);
    bool would_win(int cell, Content stone) const;
    void place(int cell, Content stone);
    void take_back(int cell);

    std::array<Content, CELLS> cells;
    std::vector<Line> lines;
    std::array<std::vector<int>, CELLS> lines_through;  // indices into `lines`
};
