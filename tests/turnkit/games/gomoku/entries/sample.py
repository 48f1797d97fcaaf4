from battle_base import MAX_M, MAX_N, read_ckbd, save_decision


def play_games(step, rival_decision_x, rival_decision_y):
    board = read_ckbd(step - 1)
    stones = sum(value in (1, 2) for row in read_ckbd(step // 2) for value in row)
    print("step", step, "rival", rival_decision_x, rival_decision_y, "older", stones)
    for x in range(MAX_M):
        for y in range(MAX_N):
            if board[x][y] == 0:
                save_decision(x, y)
                return
