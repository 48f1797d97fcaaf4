"""Turns a second of the CodeRunner bot's simulator, with both runners playing at random on the maps given."""

from __future__ import annotations

from random import Random
from time import process_time

import click

from turnbots.coderunner.engine.enemies import ChaseGraph, first_states
from turnbots.coderunner.engine.terrain import Terrain
from turnbots.coderunner.engine.world import World
from turnbots.coderunner.protocol import COMMANDS, Opening
from turnkit.games.coderunner import wire
from turnkit.games.coderunner.map_file import load_map

GAMES = 20
TURNS = 700


@click.command(help=__doc__)
@click.argument("maps", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False))
def main(maps: tuple[str, ...]) -> None:
    random, spent_s = Random(0), 0.0
    for path in maps:
        opening = Opening(iter(wire.opening(load_map(path), TURNS, 0).splitlines()))
        terrain = Terrain(opening)
        first = World(terrain, first_states(ChaseGraph(terrain), opening))
        for _ in range(GAMES):
            pairs = [random.choices(range(len(COMMANDS)), k=2) for _ in range(TURNS)]
            world, started_s = first, process_time()
            for mine, theirs in pairs:
                world = world.step(mine, theirs)
            spent_s += process_time() - started_s
    click.echo(f"{len(maps) * GAMES * TURNS / spent_s:,.0f} whole turns a CPU second")


if __name__ == "__main__":
    main()
