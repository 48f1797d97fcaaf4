import pytest

from turnkit.games.samurai.rules import HOMES, NOBODY, ORDER, SIZE, Position, Reason, Samurai, struck_squares

CENTRE = (7, 7)


def arranged(samurai, owners={}):
    position = Position.start()
    for samurai_id, each in samurai.items():
        position.samurai[samurai_id] = each
    for (x, y), owner in owners.items():
        position.owners[y * SIZE + x] = owner
    return position


def shown(x, y):
    return Samurai((x, y))


def hidden(x, y):
    return Samurai((x, y), hidden=True)


@pytest.mark.parametrize(
    ("weapon", "code", "picture"),
    [
        (0, 1, "S X X X X"),
        (0, 2, "SXXXX"),
        (0, 3, "X X X X S"),
        (0, 4, "XXXXS"),
        (1, 1, "SXX XX. X.."),
        (1, 2, "X.. XX. SXX"),
        (1, 3, "..X .XX XXS"),
        (1, 4, "XXS .XX ..X"),
        (2, 1, "X.X XSX XXX"),
        (2, 2, "XXX .SX XXX"),
        (2, 3, "XXX XSX X.X"),
        (2, 4, "XXX XS. XXX"),
    ],
)
def test_weapon_shapes(weapon, code, picture):
    marks = {(x, y): mark for y, row in enumerate(picture.split()) for x, mark in enumerate(row)}
    left, top = next(square for square, mark in marks.items() if mark == "S")
    expected = {(7 + x - left, 7 + y - top) for (x, y), mark in marks.items() if mark == "X"}
    assert set(struck_squares(weapon, CENTRE, code)) == expected


@pytest.mark.parametrize(
    ("samurai", "owners", "codes", "done", "reason"),
    [
        ({0: shown(7, 7)}, {}, [1, 5, 9], 3, None),
        ({0: shown(7, 7)}, {}, [5, 6, 7, 8], 3, Reason.OVER_BUDGET),
        ({0: shown(7, 7)}, {}, [1, 2, 5], 1, Reason.OVER_BUDGET),
        ({0: shown(7, 7)}, {}, [5, 11, 5], 1, Reason.UNKNOWN_CODE),
        ({0: shown(7, 7)}, {}, [-1], 0, Reason.UNKNOWN_CODE),
        ({}, {}, [8], 0, Reason.OFF_FIELD),
        ({0: shown(0, 13), 1: shown(7, 7)}, {}, [5], 0, Reason.OTHERS_HOME),
        ({0: shown(4, 0)}, {}, [6], 0, Reason.OTHERS_HOME),
        ({0: shown(1, 5)}, {}, [8], 1, None),
        ({0: hidden(1, 5)}, {(1, 5): 0}, [8], 0, Reason.HIDDEN_OFF_TERRITORY),
        ({0: hidden(7, 7)}, {(7, 8): 3}, [5], 0, Reason.HIDDEN_OFF_TERRITORY),
        ({0: hidden(7, 7), 3: shown(7, 8)}, {(7, 8): 2}, [5, 10], 1, Reason.SHOW_UNDER_ANOTHER),
        ({0: shown(7, 7), 1: shown(7, 8)}, {}, [5], 0, Reason.SQUARE_FILLED),
        ({0: shown(7, 7), 3: hidden(7, 8)}, {(7, 8): 3}, [5], 1, None),
        ({0: shown(7, 7), 3: shown(7, 8)}, {}, [1, 5], 2, None),
        ({0: hidden(7, 7)}, {}, [1], 0, Reason.OCCUPY_HIDDEN),
        ({0: hidden(7, 7)}, {}, [9], 0, Reason.ALREADY_HIDDEN),
        ({0: hidden(7, 7), 1: hidden(7, 7)}, {}, [10, 1, 5], 3, None),
        ({0: shown(7, 7)}, {(7, 7): 4}, [9], 0, Reason.HIDE_OFF_TERRITORY),
        ({}, {}, [9], 0, Reason.HIDE_OFF_TERRITORY),
        ({}, {}, [10], 0, Reason.ALREADY_SHOWN),
    ],
)
def test_actions_stop_at_the_first_refusal(samurai, owners, codes, done, reason):
    count, refusal = arranged(samurai, owners).act(0, codes)
    assert (count, refusal and refusal.reason) == (done, reason)


def test_an_occupation_injures_enemies_and_spares_friends():
    position = arranged(
        {0: shown(7, 7), 1: hidden(7, 8), 3: hidden(7, 9), 4: shown(7, 11)}, {(7, 8): 1, (7, 9): 3}
    )
    position.act(12, [1])
    assert position.samurai[1] == hidden(7, 8)
    assert position.samurai[3:5] == [Samurai(HOMES[3], recovered_at=32), Samurai(HOMES[4], recovered_at=32)]
    assert position.points() == [5, 1, 1, 1, 1, 1]


def test_a_home_is_neither_taken_nor_struck_nor_a_shield():
    position = arranged({0: shown(3, 0)})
    position.act(0, [2])
    assert [position.owner((x, 0)) for x in range(3, 9)] == [NOBODY, 0, NOBODY, 0, 0, NOBODY]
    assert position.samurai[5] == Samurai(HOMES[5])


def test_an_injured_samurai_acts_again_twenty_turns_later():
    position = arranged({0: shown(7, 7), 3: shown(7, 8)})
    position.act(7, [1])
    assert ORDER[25 % 12] == ORDER[30 % 12] == 3
    assert position.samurai[3].recovery(25) == 2
    assert position.act(25, [8])[1].reason is Reason.RECOVERING
    assert position.act(30, [8]) == (1, None)
    assert arranged({0: Samurai(CENTRE, recovered_at=24)}).act(24, [5]) == (1, None)


def test_the_bonus_goes_to_the_larger_side_or_is_shared():
    assert Position.start().final_scores() == [151] * 6
    assert arranged({}, {(1, 1): 0, (2, 2): 3, (3, 3): 4}).final_scores() == [2, 1, 1, 302, 302, 301]
    assert arranged({}, {(1, 1): 2}).final_scores() == [301, 301, 302, 1, 1, 1]
