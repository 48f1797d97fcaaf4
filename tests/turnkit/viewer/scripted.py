"""Records of games whose moves a test writes out."""

import json

from turnkit import games
from turnkit.judge.logs import LogFile
from turnkit.judge.record import Record
from turnkit.judge.record_file import encode_record


def scripted_log(game, setup, lines, bots=("one", "two")):
    """`lines` follow the header. A turn needs only its moves."""
    empty = Record(game, 1, setup, {}, [games.load(game).limits] * len(bots), {}, [], 0, [], "")
    header = json.loads(encode_record(empty).splitlines()[0]) | {"bots": bots}
    values = [header, *({"facts": {}, "seats": {}} | line if "moves" in line else line for line in lines)]
    return LogFile("game.jsonl", "".join(json.dumps(value) + "\n" for value in values))
