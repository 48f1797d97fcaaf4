// The entry: reads the rival's move and the legal ones, and answers. The judge ends it after the game.
#pragma GCC optimize("O2")  // CodinGame is thought to compile with no -O
#include <iostream>
#include <vector>

#include "rules.hpp"
#include "strategy.hpp"

int main() {
    Board board;
    Cell last;
    while (std::cin >> last.row >> last.column) {
        if (last.row >= 0) board.at(last) = RIVAL;
        int count;
        std::cin >> count;
        std::vector<Cell> legal(count);
        for (Cell &cell : legal) std::cin >> cell.row >> cell.column;
        Cell cell = choose(board, legal);
        board.at(cell) = ME;
        std::cout << cell.row << ' ' << cell.column << std::endl;
    }
}
