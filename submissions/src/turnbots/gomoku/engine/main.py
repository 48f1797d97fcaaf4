"""The Trap Gomoku bot's entry."""

from __future__ import annotations

import random
from math import exp
from time import perf_counter, process_time

import battle_base
from turnbots.common import fallback, overlay
from turnbots.common.clock import Deadline, turn_limit_ms
from turnbots.gomoku.engine.decide import Decision
from turnbots.gomoku.engine.grid import CELLS, SIZE, UNKNOWN, symmetry
from turnbots.gomoku.engine.table import PROVED, WIN

JUDGE_LIMIT_MS = 1000
# The search ends by this share of the limit, less the time to exit. The rest is the safety margin.
LIMIT_SHARE, EXIT_MS = 0.78, 20
# Start-up is charged at the CPU time used so far, with half as much again for waiting. More than the
# cap means that the process had another life before this call.
START_UP_FACTOR, MAX_START_UP_MS = 1.5, 300

_is_new_process = True


def play_games(step: int, rival_x: int, rival_y: int) -> None:
    deadline = Deadline(perf_counter(), _budget_ms())
    rows = battle_base.read_ckbd(step - 1)
    board = bytes(content for row in rows for content in row)
    side = (step - 1) % 2
    # The search is deterministic. Turning the board at random makes it break ties another way each time.
    real_cells = symmetry(random.randrange(8))
    known = step > 1 and 0 <= rival_x < SIZE and 0 <= rival_y < SIZE
    last = real_cells.index(rival_x * SIZE + rival_y) if known else UNKNOWN
    decision = Decision(bytes(board[cell] for cell in real_cells), side, last, UNKNOWN)
    try:
        decision.improve(deadline)
        if overlay.ENABLED:
            _draw(decision, real_cells)
    except Exception as error:  # any legal move is better than a crash
        fallback.report(error)
    battle_base.save_decision(*divmod(real_cells[decision.move], SIZE))


def _budget_ms() -> float:
    global _is_new_process
    start_up_ms = min(START_UP_FACTOR * 1000 * process_time(), MAX_START_UP_MS) if _is_new_process else 0
    _is_new_process = False
    return LIMIT_SHARE * turn_limit_ms(JUDGE_LIMIT_MS) - EXIT_MS - start_up_ms


def _draw(decision: Decision, real_cells: list[int]) -> None:
    search = decision.search
    if search is None:
        overlay.note("no five is possible: playing for the longest line")
        return
    places = [(cell % SIZE, cell // SIZE) for cell in real_cells]
    if abs(search.score) > PROVED:
        verdict = f"{'wins' if search.score > 0 else 'loses'} in about {WIN - abs(search.score)} plies"
    elif search.depth:
        verdict = f"expects {1 / (1 + exp(-search.score / 256)):.0%}"
    else:
        verdict = "no search"
    overlay.note(f"{verdict}, depth {search.depth}, {search.nodes} nodes")
    if search.depth:
        overlay.value("chance of winning", 1 / (1 + exp(-max(-5000, search.score) / 256)))
    top = max(search.priors)
    likely = [cell for cell in range(CELLS) if search.priors[cell] > max(0, top - 32)]
    overlay.heat("prior", ((*places[cell], exp((search.priors[cell] - top) / 8)) for cell in likely))
    if decision.move == search.move:
        overlay.path("expected line", (places[cell] for cell in search.expected_line()))
    if search.threatened:
        overlay.cells("defences", (places[cell] for cell in range(CELLS) if search.priors[cell]))
