// Finds the lines of five, and keeps their counts as stones come and go.
#include "board.hpp"

static const int DIRECTIONS[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};

Board::Board(const int rows[SIZE][SIZE]) {
    for (int cell = 0; cell < CELLS; cell++) cells[cell] = Content(rows[cell / SIZE][cell % SIZE]);
    for (const auto &direction : DIRECTIONS) {
        int stride = direction[0] * SIZE + direction[1];
        for (int first = 0; first < CELLS; first++) {
            int last_x = first / SIZE + 4 * direction[0], last_y = first % SIZE + 4 * direction[1];
            if (last_x >= SIZE || last_y < 0 || last_y >= SIZE) continue;
            int counts[4] = {};
            for (int index = 0; index < 5; index++) counts[cells[first + index * stride]]++;
            if (counts[TRAP]) continue;
            for (int index = 0; index < 5; index++) lines_through[first + index * stride].push_back(lines.size());
            lines.push_back({{0, counts[A], counts[B]}});
        }
    }
}

bool Board::would_win(int cell, Content stone) const {
    for (int line : lines_through[cell]) {
        if (lines[line][stone] == 4) return true;
    }
    return false;
}

void Board::place(int cell, Content stone) {
    cells[cell] = stone;
    for (int line : lines_through[cell]) lines[line][stone]++;
}

void Board::take_back(int cell) {
    for (int line : lines_through[cell]) lines[line][cells[cell]]--;
    cells[cell] = FREE;
}
