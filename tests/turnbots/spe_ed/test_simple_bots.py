import copy
import random

from turnbots.spe_ed import greedy, random_bot
from turnbots.spe_ed.moves import safe_moves
from turnbots.spe_ed.protocol import ACTIONS, COLLISION, State
from turnkit.games.spe_ed import GAME
from turnkit.games.spe_ed.rules import Answer


def view(referee, seat):
    state = State(referee.states.running(seat, ""))
    state.round = referee.turn
    return state


def test_safe_moves_agree_with_the_referee():
    random.seed(1)
    jumps = 0
    for seed in range(8):
        referee = GAME.referee(GAME.setup(seed, 4, {"size": [24, 18]}))
        while not referee.over:
            seats = referee.board.active_seats()
            state = view(referee, seats[0])
            assert list(state.cells) == [
                COLLISION if c < 0 else c for row in referee.board.cells for c in row
            ]
            survived = {}
            for action in ACTIONS:
                board = copy.deepcopy(referee.board)
                board.play_round({**dict.fromkeys(seats, Answer(None)), seats[0]: Answer(action)})
                if board.active_seats():
                    survived[action] = [y * board.width + x for x, y in board.marked[seats[0]]]
                    jumps += len(survived[action]) < board.players[seats[0]].speed
            assert safe_moves(state, state.me) == survived
            referee.play({seat: random_bot.choose(view(referee, seat)) for seat in seats})
    assert jumps > 5


def test_greedy_beats_random():
    random.seed(1)
    wins = 0
    for seed in range(40):
        referee = GAME.referee(GAME.setup(seed, 2, {"size": [30, 30]}))
        bots = {seed % 2: greedy, 1 - seed % 2: random_bot}
        while not referee.over:
            referee.play({seat: bot.choose(view(referee, seat)) for seat, bot in bots.items()})
        wins += referee.scores()[seed % 2]
    assert wins >= 35
