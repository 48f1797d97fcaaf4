#include <stdio.h>
#include "battle_base.h"

int board[MAX_M][MAX_N];

void play_games(int step, int rival_decision_x, int rival_decision_y) {
    int stones = 0;
    read_ckbd(step / 2, board);
    for (int x = 0; x < MAX_M; x++)
        for (int y = 0; y < MAX_N; y++) stones += board[x][y] == 1 || board[x][y] == 2;
    printf("step %d rival %d %d older %d\n", step, rival_decision_x, rival_decision_y, stones);
    read_ckbd(step - 1, board);
    for (int x = 0; x < MAX_M; x++)
        for (int y = 0; y < MAX_N; y++)
            if (board[x][y] == 0) {
                save_decision(x, y);
                return;
            }
}
