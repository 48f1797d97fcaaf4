import random
from contextlib import suppress

import pytest

from tests.shared_data import shared_files
from turnkit.errors import InputError
from turnkit.games.coderunner import GAME
from turnkit.games.coderunner.generator import generate_map
from turnkit.games.coderunner.grid import GOLD, LETTER_STEPS, cell_at, grid_of
from turnkit.games.coderunner.map_choice import SHIPPED_MAPS, shipped_map
from turnkit.games.coderunner.map_file import MAP_LIMIT_BYTES, load_map, parse_map
from turnkit.games.coderunner.routes import explore, is_footing, running_ways

CLEAN = shipped_map("aqueduct").to_text()


def setup_for(seed=0, **typed):
    return GAME.setup(seed, 2, GAME.parse_options(typed))


def with_line(number, text):
    lines = CLEAN.splitlines()
    lines[number - 1] = text
    return "\n".join(lines)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN,
        "\n" + CLEAN.replace("\n", " \t\n\n"),
        CLEAN.lower(),
        CLEAN.replace(" ", "\n"),
        CLEAN.rstrip(),
        CLEAN + "anything after the last enemy\n",
    ],
    ids=["crlf", "cr", "bom", "blanks", "lower case", "item a line", "no line end", "trailer"],
)
def test_a_map_as_people_save_it_reads_the_same(tmp_path, text):
    path = tmp_path / "map.txt"
    path.write_bytes(text.encode())
    assert load_map(str(path)).to_text() == CLEAN


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "ends after 0"),
        (CLEAN[: 26 * 5], 5, "ends after 5"),
        (CLEAN[26:], 16, "has 15 rows"),
        ("." * 25 + "\n" + CLEAN, 17, "number of enemies"),
        ("\n\n" + with_line(4, "." * 24), 6, "24 characters"),
        (with_line(1, "-" * 25), 1, "'-' at row 0, column 0"),
        (with_line(1, "ß" + "." * 23), 1, "24 characters"),
        (with_line(4, "=" + "." * 24), 4, "not symmetric"),
        (with_line(2, "." * 25), 1, "no R"),
        (with_line(1, "R" + "." * 24), 2, "second R"),
        (with_line(2, "RB" + "." * 23), 2, "belongs at row 1, column 24"),
        (with_line(17, "5"), 21, "ends before the row of enemy 5"),
        (with_line(17, "101"), 17, "may list 100"),
        (with_line(19, "one 8 RL"), 19, "the row of enemy 2"),
        (with_line(19, "16 8 RL"), 19, "outside the grid"),
        (with_line(19, "1 12 RL"), 19, "middle column"),
        (with_line(19, "2 8 RL"), 19, "inside brick"),
        (with_line(19, "1 23 RL"), 19, "where a runner does"),
        (with_line(19, "1 8 RU"), 19, "'U' as letter 2"),
        (with_line(19, "1 8 RTBL"), 19, "letter 2 of its program, T: at row 1, column 9"),
        (with_line(19, "0 8 RL"), 19, "falling"),
        (with_line(19, "1 8 RRL"), 19, "ends its program at row 1, column 9"),
        (with_line(19, "1 8 " + "RL" * 2501), 19, "5002 letters"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_broken_map_names_file_line_and_cause(text, line, cause):
    with pytest.raises(InputError, match=cause) as raised:
        parse_map(text, "map.txt")
    assert str(raised.value).startswith(f"map.txt:{line}: ")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b" " * (MAP_LIMIT_BYTES + 1), "64 KB"), (CLEAN.encode("utf-16"), "UTF-8")],
    ids=["big", "utf-16"],
)
def test_a_file_that_is_no_map_is_refused(tmp_path, content, cause):
    (tmp_path / "map.txt").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        setup_for(map=tmp_path / "map.txt")


def test_a_damaged_map_is_read_or_refused_but_never_crashes():
    rng = random.Random(1)
    for _ in range(1000):
        at = rng.randrange(len(CLEAN))
        text = CLEAN[:at] + rng.choice(["", *"RBH=*-09 \n²\0"]) + CLEAN[at + rng.choice((0, 1, 1, 26)) :]
        with suppress(InputError):
            layout = parse_map(text, "map.txt")
            assert GAME.referee({**layout.to_data(""), "turns": 1}).layout.to_text() == layout.to_text()


@pytest.mark.parametrize("path", shared_files("judges/coderunner/maps/*/*.txt"))
def test_the_contests_maps_load(path):
    assert load_map(str(path)).to_text().split() == path.read_text().split()


def test_the_seed_picks_among_eight_maps_of_700_turns():
    setups = [setup_for(seed) for seed in range(8)]
    assert len({str(setup["grid"]) for setup in setups}) == 8
    assert [(setup["map"], setup["turns"]) for setup in setups] == [(name, 700) for name in SHIPPED_MAPS]


def test_the_map_option_takes_a_file_a_name_or_random(tmp_path):
    (tmp_path / "mine.txt").write_text(CLEAN)
    assert setup_for(3, map=tmp_path / "mine.txt") == {**setup_for(0), "map": "mine.txt"}
    assert setup_for(3, map="Aqueduct") == setup_for(0)
    assert setup_for(3, map="random") == setup_for(9, map="random:3") != setup_for(4, map="random")


@pytest.mark.parametrize(
    "typed",
    [{"map": "nowhere"}, {"map": "."}, {"map": ""}, {"map": "random:x"}, {"turns": "0"}, {"turns": 1201}],
)
def test_a_bad_option_is_refused(typed):
    with pytest.raises(InputError, match=f"--{next(iter(typed))}"):
        setup_for(**typed)


def falls(grid, patrol):
    cell, cells = cell_at(patrol.row, patrol.column), []
    for letter in patrol.program:
        cells.append(cell := cell + LETTER_STEPS[letter])
    return not all(is_footing(grid, cell) for cell in cells)


@pytest.mark.parametrize("name", [*SHIPPED_MAPS, *range(40)])
def test_our_maps_have_reachable_gold_and_real_patrols(name):
    layout = shipped_map(name) if name in SHIPPED_MAPS else generate_map(name)
    grid = grid_of(layout.rows)
    ways = running_ways(grid)
    gold = {cell for cell, terrain in enumerate(grid) if terrain == GOLD}
    assert 17 <= len(gold) <= 31 and 6 <= len(layout.patrols) <= 16
    for start in [*gold, *(cell_at(*spawn) for spawn in layout.spawns)]:
        assert gold <= explore(ways, start).keys()
    assert any("T" in patrol.program and falls(grid, patrol) for patrol in layout.patrols)


def test_generated_maps_differ_by_seed_alone():
    maps = [generate_map(seed) for seed in range(20)]
    assert len({str(layout.rows) for layout in maps}) == 20
    assert generate_map(7).to_text() == maps[7].to_text()


def test_the_hard_setup_is_crowded_and_long_unless_options_say_otherwise():
    ((_, setup),) = GAME.hard_setups(1, {})
    assert (len(GAME.referee(setup).world.enemies), setup["turns"]) == (20, 1200)
    ((_, setup),) = GAME.hard_setups(1, GAME.parse_options({"map": "vault", "turns": 50}))
    assert (setup["map"], setup["turns"]) == ("vault", 50)
