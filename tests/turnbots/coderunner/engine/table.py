"""Seats a bot at the kit's referee, in this process and with no clock."""

from time import perf_counter

from turnbots.coderunner.engine.bot import Bot
from turnbots.coderunner.engine.enemies import DEAD_TURNS, ChaseGraph, first_states
from turnbots.coderunner.engine.terrain import ME, RIVAL, Terrain, cell_at
from turnbots.coderunner.engine.world import World
from turnbots.coderunner.protocol import read_opening, read_snapshots
from turnbots.common.clock import Deadline
from turnkit.games.coderunner import wire
from turnkit.games.coderunner.layout import Layout, Patrol
from turnkit.games.coderunner.world import World as RefereeWorld


def layout(left_half, enemies=()):
    """A map from the 13 left columns of its bottom rows. R is mirrored by B."""
    rows = [row + row[-2::-1].replace("R", "B") for row in left_half.split()]
    return Layout(["." * 25] * (16 - len(rows)) + rows, [Patrol(*enemy) for enemy in enemies])


def first_world(opening):
    terrain = Terrain(opening)
    return World(terrain, first_states(ChaseGraph(terrain), opening))


def no_deadline():
    return Deadline(perf_counter(), 1e9)


def parse_snapshot(text, opening):
    return next(read_snapshots(iter(text.splitlines()), opening))


def assert_shows(world, snapshot):
    runners = (snapshot.me, snapshot.opponent)
    where = f"at turn {snapshot.turn}"
    assert world.turn == snapshot.turn
    assert world.tiles() == "".join(snapshot.grid), where
    assert world.cells == [cell_at(runner.position) for runner in runners], where
    assert world.scores == [runner.score for runner in runners], where
    assert world.delays == [runner.dig_delay for runner in runners], where
    for enemy, seen in zip(world.enemies, snapshot.enemies, strict=True):
        assert enemy.cell == cell_at(seen.position), where
        assert enemy.doom > DEAD_TURNS or enemy.master == {-1: 0, 0: ME, 1: RIVAL}[seen.master], where


class Table:
    def __init__(self, board, turns, seat=0):
        self.referee = RefereeWorld(board)
        self.turns = turns
        self.seat = seat
        self.runner, self.rival = self.referee.runners[:: -1 if seat else 1]
        self.opening = read_opening(iter(wire.opening(board, turns, seat).splitlines()))
        self.events = []

    def snapshot(self):
        return parse_snapshot(wire.snapshot(self.referee, self.seat), self.opening)

    def play(self, command, rival_command="NONE"):
        self.referee.play([command, rival_command][:: -1 if self.seat else 1])
        self.events += self.referee.events

    def play_out(self, choose, rival=lambda table: "NONE"):
        while self.referee.turn < self.turns:
            self.play(choose(self.snapshot()), rival(self))
        return self

    def engine(self):
        bot = Bot(self.opening, effort=0.25)
        return lambda snapshot: bot.choose(snapshot, no_deadline())

    def count(self, kind):
        return sum(event.kind == kind and self.seat in event.seats for event in self.events)

    @property
    def deaths(self):
        return self.count("runner_caught") + self.count("runner_crushed")
