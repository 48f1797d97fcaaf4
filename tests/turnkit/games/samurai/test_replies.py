import random

import pytest

from turnkit.games.samurai.replies import (
    HUGE_CODE,
    AcknowledgementFraming,
    ActionsFraming,
    first_integers,
    is_readable,
)


@pytest.mark.parametrize(
    ("output", "integers", "left"),
    [
        (b"1 6 9 0\n", [1, 6, 9, 0], b""),
        (b"0\r\n0\n", [0], b"0\n"),
        (b"05\n\t+5\v\f10 00 ", [5, 5, 10, 0], b" "),
        (b"# 0 is no code here\n5#x 0\n-0#y\n", [5, 0], b"#y\n"),
        (b"5-3+2 0x", [5, -3, 2, 0], b"x"),
        (b"- 4294967297 0\n", [HUGE_CODE, HUGE_CODE, 0], b""),
        (b"9" * 5000 + b" " + b"0" * 5000 + b"5 0\n", [HUGE_CODE, 5, 0], b""),
        (b"#\xff\r0\n0\n", [0], b""),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_reply_runs_to_the_first_zero(output, integers, left):
    length = ActionsFraming()(bytearray(output), False)
    assert is_readable(output[:length])
    assert (first_integers(output[:length]), output[length:]) == (integers, left)


@pytest.mark.parametrize("output", [b"", b"5 6\n", b"5 0", b"5 # 0\n", b"10 20\n", b"-", b"# 0 "])
def test_an_unfinished_reply_is_waited_for(output):
    assert ActionsFraming()(bytearray(output), False) == 0


@pytest.mark.parametrize(("output", "length"), [(b"5 0", 3), (b"5 ", 0), (b"5", 0), (b"#0", 0), (b"", 0)])
def test_the_end_of_output_completes_an_integer(output, length):
    assert ActionsFraming()(bytearray(output), True) == length


@pytest.mark.parametrize(
    ("output", "length"),
    [(b"x", 1), (b"5,6 0\n", 2), (b"5.0\n", 2), (b"\xef\xbb\xbf0\n", 1), (b"5 \x1c0\n", 3)],
)
def test_unreadable_text_ends_the_reply_at_once(output, length):
    assert ActionsFraming()(bytearray(output), False) == length
    assert not is_readable(output[:length])


def test_the_acknowledgement_is_one_integer():
    assert AcknowledgementFraming()(bytearray(b"# hello\n7 0\n"), False) == 9
    assert AcknowledgementFraming()(bytearray(b"0"), False) == 0


@pytest.mark.parametrize("framing", [AcknowledgementFraming, ActionsFraming])
def test_output_in_pieces_is_framed_like_output_that_came_whole(framing):
    chance = random.Random(1)
    for _ in range(2000):
        stream = bytes(chance.choices(b"000159+-# \n\nx", k=14))
        scanner, output = framing(), bytearray()
        while stream:
            size = chance.randint(1, 3)
            output += stream[:size]
            stream = stream[size:]
            length = scanner(output, False)
            assert length == framing()(output, False), output
            del output[:length]


@pytest.mark.parametrize(("start", "piece"), [(b"", b"5 "), (b"#", b"xx"), (b"", b"00"), (b"", b"12")])
def test_a_flood_is_read_only_once(start, piece):
    class Counted(bytearray):
        read_bytes = 0

        def __getitem__(self, span):
            part = super().__getitem__(span)
            self.read_bytes += len(part)
            return part

    scanner, output = ActionsFraming(), Counted(start)
    for _ in range(500):
        output += piece * 10
        assert scanner(output, False) == 0
    assert output.read_bytes == len(output)
