import pytest

from tests.turnkit.games.coderunner.scenes import Scene

DEAD = (-1, -1)


def test_bricks_and_the_edge_stop_a_runner():
    scene = Scene(".R=.", "=")
    assert scene.track(scene.red, "RBTLL") == [(14, 1), (14, 1), (14, 1), (14, 0), (14, 0)]


def test_the_bottom_row_has_a_floor_that_cannot_be_dug():
    scene = Scene(".R")
    assert scene.track(scene.red, ".B>R") == [(15, 1), (15, 1), (15, 1), (15, 2)]
    assert scene.red.dig_delay == 0


def test_a_fall_starts_a_turn_after_the_ledge_and_cannot_be_steered():
    scene = Scene("R", "=.", ".", "=")
    assert scene.track(scene.red, "RRRR") == [(12, 1), (13, 1), (14, 1), (14, 2)]


def test_a_ladder_is_climbed_to_its_top_and_no_higher():
    scene = Scene(".H", "RH", "=")
    assert scene.track(scene.red, "RTTT.B") == [(14, 1), (13, 1), (12, 1), (12, 1), (12, 1), (13, 1)]


def test_a_ladder_stops_a_fall_and_can_be_left_at_its_foot():
    scene = Scene("R", ".", "H", ".", ".", "=")
    assert scene.track(scene.red, "..BB.") == [(11, 0), (11, 0), (12, 0), (13, 0), (14, 0)]


def test_a_hole_shows_for_25_snapshots():
    scene = Scene("R", "=").play(">")
    assert scene.terrain(15, 1) == scene.wait_until(25).terrain(15, 1) == "-"
    assert scene.wait_until(26).terrain(15, 1) == "="


def test_the_next_dig_works_ten_turns_later():
    scene = Scene(".R", "=").play(">")
    assert scene.red.dig_delay == 9
    assert scene.wait_until(9).play("<").terrain(15, 0) == "="
    assert scene.play("<").terrain(15, 0) == "-"


@pytest.mark.parametrize(
    "rows",
    [("R=.", "="), ("RH", "="), ("R", "=H"), ("R", "=."), ("R", ".=")],
    ids=["brick beside", "ladder beside", "ladder as target", "nothing to dig", "in mid-air"],
)
def test_a_failed_dig_starts_no_delay(rows):
    scene = Scene(*rows).play(">")
    assert (scene.red.dig_delay, scene.red.succeeded, scene.world.holes) == (0, False, {})


def test_a_runner_digs_from_a_ladder_and_under_gold():
    assert Scene("RH*", "=.=.").play("R>").terrain(15, 2) == "-"


def test_a_runner_drops_through_a_hole_over_open_space():
    scene = Scene("R", "=", ".", "=")
    assert scene.track(scene.red, ">R..") == [(12, 0), (12, 1), (13, 1), (14, 1)]


def test_ones_own_hole_kills_for_50_turns_and_pays_nobody():
    scene = Scene("R", "=").play(">R.T").wait_until(25)
    assert scene.red.position == (15, 1)
    assert scene.wait_until(26).red.position == scene.wait_until(75).red.position == DEAD
    assert scene.wait_until(76).red.position == (14, 0)
    assert scene.referee.scores() == [3, 1]


def test_a_move_on_the_closing_turn_escapes():
    scene = Scene("R", "==.").play(">R").wait_until(25).play("R")
    assert scene.red.position == (15, 2)


def test_crushing_the_opponent_pays_300():
    scene = Scene("...........R.", "=").play(">", ".L").wait_until(26)
    assert scene.blue.position == DEAD
    assert scene.referee.scores() == [301, 3]


def test_in_a_joint_hole_only_the_other_digger_is_paid():
    scene = Scene("...........R.", "=").play(">", "<L").wait_until(26)
    assert scene.referee.scores() == [301, 3]


def test_first_visits_are_shared_and_start_with_the_spawn():
    scene = Scene("...........R.", "=")
    assert scene.referee.scores() == [0, 0]
    assert scene.play("R", "L").referee.scores() == [2, 2]
    assert scene.play("RR").referee.scores() == [3, 2]


def test_gold_pays_both_and_is_away_for_150_snapshots():
    scene = Scene("...........R*", "=").play("RL", "LR")
    assert scene.referee.scores() == [102, 102]
    assert scene.wait_until(150).terrain(14, 12) == "."
    assert scene.wait_until(151).terrain(14, 12) == "*"


def test_a_waiting_runner_takes_returning_gold_unseen():
    scene = Scene("R*", "=").play("R").wait_until(151)
    assert (scene.red.score, scene.terrain(14, 1)) == (202, ".")


def test_an_enemy_rests_on_turn_0_and_then_moves_every_other_turn():
    scene = Scene("R", "=", enemies=[(14, 9, "RRLL")])
    assert [column for _, column in scene.track(scene.enemies[0], "." * 8)] == [9, 10, 10, 11, 11, 10, 10, 9]


def test_the_mirrored_enemy_does_the_opposite():
    scene = Scene("R", "=", enemies=[(14, 9, "RL")]).play("..")
    assert [enemy.position for enemy in scene.enemies] == [(14, 10), (14, 14)]


def test_an_enemy_falls_at_full_speed_and_then_rests():
    scene = Scene("........H", "R.......H", "=", enemies=[(12, 8, "RBBLTT")])
    assert scene.track(scene.enemies[0], "." * 6) == [(12, 8), (12, 9), (13, 9), (14, 9), (14, 9), (14, 8)]


@pytest.mark.parametrize(("column", "after"), [(5, 4), (6, 7)])
def test_a_chase_starts_at_five_steps(column, after):
    scene = Scene("R", "=", enemies=[(14, column, "RL")]).play("..")
    assert scene.enemies[0].position == (14, after)


@pytest.mark.parametrize(
    ("master", "column", "after"), [(0, 4, 3), (0, 5, 6), (1, 8, 7), (1, 9, 10)], ids=str
)
def test_the_master_is_chased_from_four_steps_and_the_other_from_eight(master, column, after):
    scene = Scene("R", "=", enemies=[(14, column, "RL")])
    scene.enemies[0].master = master
    assert scene.play("..").enemies[0].position == (14, after)


def test_a_chase_never_uses_a_fall():
    scene = Scene(".R==.", "=", enemies=[(13, 2, "RL")])
    assert scene.play("..").enemies[0].position == (13, 3)


def test_a_runner_in_a_hole_is_not_chased():
    scene = Scene("R", "=", enemies=[(14, 6, "RL")]).play(">R..")
    assert scene.red.position == (15, 1)
    assert not scene.enemies[0].chase_steps


def test_a_chase_is_undone_before_the_patrol_goes_on():
    scene = Scene("R", "=", enemies=[(14, 2, "RL")])
    columns = [column for _, column in scene.track(scene.enemies[0], "." * 10)][1::2]
    assert columns == [1, 0, 1, 2, 3]


def test_between_equal_ways_an_enemy_prefers_up():
    scene = Scene("..R", ".HHH", ".H=H", ".HHH", "=", enemies=[(14, 1, "RL")])
    assert scene.play("..").enemies[0].position == (13, 1)


def test_between_left_and_right_the_spawn_side_decides():
    scene = Scene("..R", ".HHH", ".H=H", ".HHH", "=", enemies=[(14, 2, "LR")]).play("..")
    assert [enemy.position for enemy in scene.enemies] == [(14, 3), (14, 21)]


def test_swapping_with_an_enemy_kills_before_the_gold():
    scene = Scene("R*", "=", enemies=[(14, 1, "RL")]).play(".R")
    assert (scene.red.position, scene.red.score) == (DEAD, 1)


def test_gold_under_a_resting_enemy_is_taken_before_dying():
    scene = Scene("R*", "=", enemies=[(14, 1, "RL")]).play("R")
    assert (scene.red.position, scene.red.score) == (DEAD, 102)


def test_digging_under_an_adjacent_enemy_saves_only_while_it_rests():
    assert Scene("R", "=", enemies=[(14, 1, "RL")]).play(".>").red.position == DEAD
    assert Scene("R", "=", enemies=[(14, 1, "RL")]).play(">.").red.position == (14, 0)


def test_a_crushed_enemy_pays_20_gets_a_master_and_acts_on_revival():
    scene = Scene("R", "=", enemies=[(14, 2, "RL")]).play(">")
    enemy = scene.enemies[0]
    assert (scene.wait_until(25).red.score, enemy.position, enemy.master) == (1, (15, 1), -1)
    assert (scene.wait_until(26).red.score, enemy.position, enemy.master) == (21, DEAD, 0)
    assert scene.wait_until(50) and enemy.position == DEAD
    assert scene.track(enemy, "..") == [(14, 2), (14, 1)]


def test_a_joint_kill_pays_both_for_each_enemy_and_leaves_no_master():
    scene = Scene("...........HH", "...........R.", "=", enemies=[(13, 11, "RL")])
    for enemy in scene.enemies:
        enemy.cell, enemy.master = scene.red.spawn + 1, 1
    scene.play(">", "<").wait_until(26)
    assert scene.referee.scores() == [41, 41]
    assert [enemy.master for enemy in scene.enemies] == [-1, -1]


def test_a_plugged_hole_is_walked_over_but_gives_no_footing_for_a_dig():
    scene = Scene("R", "=", enemies=[(14, 2, "RL")]).play(">").wait_until(10)
    assert scene.track(scene.red, "RB>R") == [(14, 1), (14, 1), (14, 1), (14, 2)]
    assert scene.terrain(15, 2) == "="


def test_entering_a_plugged_hole_from_the_side_kills():
    scene = Scene("..R", "===", enemies=[(14, 4, "RL")]).play(">").wait_until(10).play("L>R.")
    assert scene.red.position == (15, 2)
    assert scene.play("R").red.position == DEAD


def test_a_runner_revived_under_an_enemy_dies_again():
    scene = Scene("R", "=", enemies=[(14, 1, "LR")]).play("..").wait_until(51)
    scene.enemies[0].cell, scene.enemies[0].last_acted_turn = scene.red.spawn, 50
    assert scene.play(".").red.position == DEAD
    assert [event.kind for event in scene.world.events if event.seats == (0,)] == [
        "runner_revived",
        "runner_caught",
    ]
    assert scene.red in scene.world.revivals[101]


def test_the_game_runs_its_turns_and_equal_scores_tie():
    scene = Scene("R", "=", turns=3).play("..")
    assert not scene.referee.over
    assert scene.play(".").referee.over
    assert scene.referee.places() == [1, 1]
    assert "tie" in scene.referee.outcome()
