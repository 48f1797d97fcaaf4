#include <iostream>
#include <vector>
#include "battle_base.h"
using namespace std;

void play_games(int step, int rival_decision_x, int rival_decision_y) {
    int board[MAX_M][MAX_N], stones = 0;
    read_ckbd(step / 2, board);
    for (auto &row : board)
        for (int value : row) stones += value == 1 || value == 2;
    cout << "step " << step << " rival " << rival_decision_x << " " << rival_decision_y << " older " << stones << "\n";
    read_ckbd(step - 1, board);
    vector<pair<int, int>> free_cells;
    for (int x = 0; x < MAX_M; x++)
        for (int y = 0; y < MAX_N; y++)
            if (board[x][y] == 0) free_cells.emplace_back(x, y);
    save_decision(free_cells[0].first, free_cells[0].second);
}
