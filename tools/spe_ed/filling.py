"""How long the bot survives alone in closed regions of logged games."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from time import process_time
from typing import Any, NamedTuple

from turnbots.spe_ed.engine.bot import Bot
from turnbots.spe_ed.engine.budget import CpuDeadline
from turnbots.spe_ed.engine.chambers import walk_bound
from turnbots.spe_ed.engine.grid import Grid, count, grid_of
from turnbots.spe_ed.protocol import State
from turnkit.games.spe_ed.referee import SpeEdReferee
from turnkit.games.spe_ed.rules import COLLISION, FREE, Answer, Board, Player
from turnkit.games.spe_ed.wire import StateWriter
from turnkit.judge.replay import Replayer

LEAST_CELLS = 20


class Region(NamedTuple):
    board: Board
    """The player alone, with every cell outside its room filled."""
    cells: int
    bound: int


def fill_figures(logs: Sequence[Path], cpu_ms: float, seed: int) -> dict[str, Any]:
    random.seed(seed)
    regions = [region for log in logs for region in closed_regions(log)]
    if not regions:
        raise SystemExit(f"in these logs nobody is ever alone in {LEAST_CELLS} cells or more")
    rounds = [survive(region.board, cpu_ms) for region in regions]
    bounds, cells = [region.bound for region in regions], [region.cells for region in regions]
    shares = [survived / bound for survived, bound in zip(rounds, bounds, strict=True)]
    return {
        "regions": len(regions),
        "cells": [min(cells), max(cells)],
        "share_of_walk_bound": round(sum(rounds) / sum(bounds), 4),
        "share_of_free_cells": round(sum(rounds) / sum(cells), 4),
        "worst_share": round(min(shares), 4),
        "regions_at_95_percent": sum(share >= 0.95 for share in shares),
        "rounds_bound_cells": list(zip(rounds, bounds, cells, strict=True)),
    }


def closed_regions(log: Path) -> Iterator[Region]:
    """For each player, the first room that it has to itself while at speed 1."""
    replayer = Replayer(log)
    seen: set[int] = set()
    referee = replayer.referee
    if not isinstance(referee, SpeEdReferee):
        raise SystemExit(f"{log} is not a game of spe_ed")
    grid = grid_of(referee.board.width, referee.board.height)
    for _ in replayer:
        for seat in set(referee.board.active_seats()) - seen:
            state = State(referee.states.running(seat, ""))
            head = grid.head(state.me)
            room = grid.room(head, grid.free_cells(state))
            shared = any(grid.beside(1 << grid.cell(other.x, other.y)) & room for other in state.opponents)
            if state.me.speed == 1 and not shared and count(room) >= LEAST_CELLS:
                seen.add(seat)
                board = _alone(referee.board, seat, grid, room)
                yield Region(board, count(room), walk_bound(grid, head >> 6, room))


def _alone(board: Board, seat: int, grid: Grid, room: int) -> Board:
    cells = [
        [FREE if room >> grid.cell(x, y) & 1 else COLLISION for x in range(board.width)]
        for y in range(board.height)
    ]
    player = board.players[seat]
    alone = Board(cells, [Player(player.x, player.y, player.direction)])
    alone.rounds_played = board.rounds_played
    return alone


def survive(board: Board, cpu_ms: float) -> int:
    """The rounds that the board's only player survives, by the referee's rules."""
    bot, states, first_round = Bot(board.width, board.height), StateWriter(board), board.rounds_played
    while board.active_seats():
        state = State(states.running(0, ""))
        state.round = board.rounds_played + 1
        board.play_round({0: Answer(bot.choose(state, CpuDeadline(process_time(), cpu_ms)))})
        states.note_round(y for _, y in board.marked.get(0, ()))
    return board.rounds_played - first_round - 1
