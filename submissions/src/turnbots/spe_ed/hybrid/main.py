"""The design of informatiCup 2021's third-placed team: rollouts, a probability table and minimax.

Their program runs the three in threads. This one divides the round among them.
"""

from __future__ import annotations

from math import dist

from turnbots.common import overlay
from turnbots.common.clock import Deadline
from turnbots.common.collector import stop_collecting
from turnbots.spe_ed.client import play
from turnbots.spe_ed.engine.budget import part_of, round_deadline
from turnbots.spe_ed.engine.grid import grid_of
from turnbots.spe_ed.engine.odds import fill_odds, shades
from turnbots.spe_ed.hybrid.minimax import best_actions
from turnbots.spe_ed.hybrid.rollouts import Rollouts
from turnbots.spe_ed.protocol import ACTIONS, State

# The team's own thresholds. Distances are in cells, divided by speed.
NEAR = 20
VERY_NEAR = 14
WINDOW_CELLS = 8  # minimax also needs a mean probability of LEAST_ODDS within this many cells
LEAST_ODDS = 0.001
# Each part's share of the time that is left when it starts. Scoring the paths gets the rest.
ODDS_SHARE = 0.15
MINIMAX_SHARE = 0.35
RECHECK_SHARE = 0.15
ROLLOUT_SHARE = 0.88
MOST_SCORED_PATHS = 200  # for each action


class Hybrid:
    def __init__(self, width: int, height: int) -> None:
        self.grid = grid_of(width, height)
        self.rollouts = Rollouts(width, height)
        self._kept: list[list[int]] = []  # the long paths that began with the last action

    def choose(self, state: State, deadline: Deadline) -> str:
        grid, me = self.grid, state.me
        free, head = grid.free_cells(state), grid.head(me)
        actions = [move[0] for move in grid.safe_moves(head, free, state.round)]
        if len(actions) < 2:
            return self._take(actions[0] if actions else 0, self._kept)
        gaps = {grid.head(foe): dist((me.x, me.y), (foe.x, foe.y)) / foe.speed for foe in state.opponents}
        near = [foe for foe, gap in gaps.items() if gap < NEAR]
        tables = fill_odds(grid, free, near, state.round, part_of(deadline, ODDS_SHARE)) if near else []
        very_near = [foe for foe in near if gaps[foe] / me.speed < VERY_NEAR]
        if very_near and self._odds_around(state, tables[-1]) >= LEAST_ODDS:
            actions = best_actions(grid, free, head, very_near, state.round, part_of(deadline, MINIMAX_SHARE))
        kept = self._still_open(head, free, state.round, part_of(deadline, RECHECK_SHARE))
        paths = self.rollouts.long_paths(state, kept, part_of(deadline, ROLLOUT_SHARE if tables else 0.97))
        starting = {action: [path for path in paths if path[0] == action] for action in actions}
        risks = self._risks(head, state.round, starting, tables, deadline)
        all_risk = sum(risks.values()) or 1
        if overlay.ENABLED and tables:
            overlay.heat("probability", shades(grid, tables[-1]))
        candidates = [action for action in actions if starting[action]] or actions
        best = min(candidates, key=lambda a: risks[a] / all_risk - len(starting[a]) / max(1, len(paths)))
        return self._take(best, paths)

    def _take(self, action: int, paths: list[list[int]]) -> str:
        self._kept = [path[1:] for path in paths if len(path) > 1 and path[0] == action]
        return ACTIONS[action]

    def _odds_around(self, state: State, table: list[float]) -> float:
        grid, me = self.grid, state.me
        left, right = max(0, me.x - WINDOW_CELLS), min(grid.width, me.x + WINDOW_CELLS + 1)
        rows = range(max(0, me.y - WINDOW_CELLS), min(grid.height, me.y + WINDOW_CELLS + 1))
        reached = [odds for y in rows for odds in table[grid.cell(left, y) : grid.cell(right, y)] if odds]
        return sum(reached) / max(1, len(reached))

    def _still_open(self, start: int, free: int, first_round: int, deadline: Deadline) -> list[list[int]]:
        """The kept paths, each cut where an opponent has since crossed it."""
        tables, paths = self.grid.tables, []
        for path in self._kept:
            head, left, length = start, free, 0
            for action in path:
                for move in tables[(first_round + length) % 6][head]:
                    if move[0] == action:
                        break
                _, head, mask = move
                if mask & left != mask:
                    break
                length += 1
            if length:
                paths.append(path[:length])
            if deadline.passed():
                break
        return paths

    def _risks(
        self,
        start: int,
        first_round: int,
        starting: dict[int, list[list[int]]],
        tables: list[list[float]],
        deadline: Deadline,
    ) -> dict[int, float]:
        """For each action, the mean probability along its paths: the longest, as many as time allows."""
        risks: dict[int, list[float]] = {action: [] for action in starting}
        for rank in range(MOST_SCORED_PATHS if tables else 0):
            for action, paths in starting.items():
                if rank < len(paths):
                    risks[action].append(self._risk(start, first_round, paths[rank], tables))
            if deadline.passed():
                break
        return {action: sum(found) / max(1, len(found)) for action, found in risks.items()}

    def _risk(self, head: int, first_round: int, path: list[int], tables: list[list[float]]) -> float:
        grid, total = self.grid, 0.0
        for ahead, action in enumerate(path):
            for move in grid.tables[(first_round + ahead) % 6][head]:
                if move[0] == action:
                    break
            head = move[1]
            cells = grid.marked(head, first_round + ahead)
            total += sum(map(tables[ahead if ahead < len(tables) else -1].__getitem__, cells)) / len(cells)
        return total / len(path)


def main() -> None:
    stop_collecting()
    bots: list[Hybrid] = []

    def choose(state: State) -> str:
        if not bots:
            bots.append(Hybrid(state.width, state.height))
        return bots[0].choose(state, round_deadline(state))

    play(choose)


if __name__ == "__main__":
    main()
