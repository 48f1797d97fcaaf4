from battle_base import read_ckbd, save_decision


def play_games(step, rival_x, rival_y):
    cells = [cell for row in read_ckbd(step - 1) for cell in row]
    save_decision(*divmod(cells.index(0), 15))
