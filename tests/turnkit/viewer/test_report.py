import json
import shutil

import pytest

from turnkit.errors import InputError
from turnkit.viewer import write_report
from turnkit.viewer.report_data import History

NAME = "</script><i>[red]x"


@pytest.fixture
def run(turnkit_cli, pebbles):
    """Plays into the folder `run`, and returns what the command printed."""
    return lambda command, *words: (
        turnkit_cli(command, "pebbles", *words, "--seed", 1, "--jobs", 1, "--out", "run", "--json").json
    )


def show(tab, path):
    tab.goto(path.as_uri())
    tab.wait_for_selector("body.ready")


def rows(tab, card):
    return [row.locator("td").all_text_contents() for row in tab.locator(f"#{card} tbody tr").all()]


def test_a_match_ends_with_a_report_whose_links_open_the_losses(run, tmp_path, tab):
    summary = run("match", "random", f"+name={NAME}", "greedy", "--games", 8)
    record = [str(summary[key]) for key in ("wins", "draws", "losses")]
    show(tab, tmp_path / "run/report.html")
    assert [row[:4] for row in rows(tab, "standings")] == [[NAME, *record], ["greedy", *record[::-1]]]
    assert tab.locator("#cross small").first.text_content() == "\N{EN DASH}".join(record)
    elo = tab.locator("#figures b").first.text_content().replace("\N{MINUS SIGN}", "-")
    assert float(elo) == pytest.approx(summary["elo"], abs=0.5)
    assert tab.get_attribute("#history .chart .line", "d").count("L") == 3  # four pairs
    assert tab.locator("i").count() == 0
    losses = rows(tab, "losses")
    assert len(losses) == summary["losses"] > 0
    for index, (_, seat, _, _, outcome) in enumerate(losses[:2]):
        tab.locator("#losses a").nth(index).click()
        tab.wait_for_selector("body.ready #board")
        tab.keyboard.press("End")
        assert tab.text_content("#outcome") == outcome
        assert f"{seat}{NAME}02nd" in tab.text_content("#seats tbody")
        show(tab, tmp_path / "run/report.html")


def test_a_tournament_report_agrees_with_the_command(run, turnkit_cli, tmp_path, tab):
    summary = run("tournament", "greedy", "random", "random", "+name=other", "--rounds", 2)
    shutil.rmtree(tmp_path / "run/replays", ignore_errors=True)
    assert turnkit_cli("report", "run", "--bot", "other", "--losses", 2).stdout == "run/report.html\n"
    show(tab, tmp_path / "run/report.html")
    standings = summary["standings"]
    assert [(row[1], int(row[-2])) for row in rows(tab, "standings")] == [
        (r["bot"], r["elo"]) for r in standings
    ]
    cross = [summary["cross_table"][a["bot"]][b["bot"]] for a in standings for b in standings if a is not b]
    shown = tab.locator("#cross small").all_text_contents()
    assert [list(map(int, text.split("\N{EN DASH}"))) for text in shown] == cross
    assert tab.locator("#history .chart .line").count() == tab.locator(".histogram").count() == 3
    lines = map(json.loads, (tmp_path / "run/results.jsonl").read_text().splitlines())
    seats = [seat for line in lines for seat in line.get("seats", ()) if seat["bot"] == standings[0]["bot"]]
    turns = sum(count for seat in seats for _, count in seat["turn_times"])
    assert f"{turns} turns" in tab.locator(".histogram").first.text_content()
    assert len(list((tmp_path / "run/replays").iterdir())) == tab.locator("#losses a").count() == 2


def test_a_knockout_report_shows_the_bracket(turnkit_cli, tmp_path, tab):
    settings = ("--format", "double-elimination", "--turns", 9, "--time-ms", 5000, "--json")
    summary = turnkit_cli("tournament", "coderunner", "greedy", "random", "--out", "run", *settings).json
    show(tab, tmp_path / "run/report.html")
    shown = [(stage, advanced.split()[0]) for stage, _, _, advanced in rows(tab, "bracket")]
    assert shown == [(match["stage"], match["advanced"]) for match in summary["bracket"]] != []


@pytest.mark.parametrize("command", ["match", "tournament"])
def test_an_unfinished_run_without_its_records_still_gets_a_report(run, tmp_path, tab, command):
    run(command, "random", "greedy", "--games" if command == "match" else "--rounds", 4)
    log = tmp_path / "run/results.jsonl"
    lines = log.read_text().splitlines(keepends=True)
    shutil.rmtree(tmp_path / "run/games")
    for games in (0, 1, 3):
        log.write_text("".join(lines[: games + 1]) + lines[games + 1][:30])
        show(tab, write_report(tmp_path / "run"))
        assert "has not finished" in tab.text_content("#notices")
        assert tab.text_content("#source").startswith(f"{games} game")
    assert "No replay" in tab.text_content("#losses")
    assert tab.locator("#losses a").count() == 0


def test_bad_requests_and_damaged_results_are_refused_with_the_cause(run, tmp_path):
    with pytest.raises(InputError, match="not a run folder"):
        write_report(tmp_path)
    run("match", "random", "greedy", "--games", 2)
    with pytest.raises(InputError, match="Its bots are: random, greedy"):
        write_report(tmp_path / "run", bot="nobody")
    with pytest.raises(InputError, match="--losses takes"):
        write_report(tmp_path / "run", losses=-1)
    log = tmp_path / "run/results.jsonl"
    text = log.read_text()
    log.write_text(text.replace('"bot":"greedy"', '"bot":"stranger"'))
    with pytest.raises(InputError, match="game 1 names 'stranger'"):
        write_report(tmp_path / "run")
    log.write_text(text.replace('"turn_times":[[', '"turn_times":[[99'))
    with pytest.raises(InputError, match=r"results\.jsonl.*do not fit together"):
        write_report(tmp_path / "run")


def test_the_history_of_a_long_run_is_bounded_even_and_ends_at_the_last_game():
    history = History(lambda: history.games, stride=2, most=10)
    for _ in range(1001):
        history.count_game()
    assert history.samples() == [(games, games) for games in (*range(128, 1001, 128), 1001)]
