"""A referee that runs the bots itself. We see only what it prints."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from turnkit.judge.interface import Options
from turnkit.judge.languages import language_of
from turnkit.judge.match import Match
from turnkit.judge.outside.judge_file import FileJudge, JudgeFile
from turnkit.judge.outside.program import OUTPUT_LIMIT_BYTES, RefereeProgram
from turnkit.judge.programs import Bot, hash_seed, seed_text
from turnkit.judge.record import Record, SeatResult
from turnkit.judge.referee import Setup, places_by
from turnkit.judge.system import describe_machine
from turnkit.judge.system.commands import launcher
from turnkit.judge.system.workspace import Workspace
from turnkit.judge.verdicts import Fault, Verdict

USUAL_GAME_LIMIT_S = 600

_LONE_NUMBER = r"(?m)^[ \t]*([-+]?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?)[ \t\r]*$"
_ECHOED_SEED = re.compile(r"(?mi)^\s*seed\s*[=:]\s*(-?\d+)\s*$")


class CommandJudge(FileJudge):
    keys = {
        "referee": (str, "a command"),
        "score": (str, "a regular expression"),
        "better": (str, '"higher" or "lower"'),
    }

    def __init__(self, file: JudgeFile, name: str) -> None:
        super().__init__(file, name)
        if file.get("better", "higher").lower() not in ("higher", "lower"):
            raise file.error("better", 'better takes "higher" or "lower"')
        self._sign = -1 if file.get("better", "").lower() == "lower" else 1
        try:
            self._score = re.compile(file.get("score", _LONE_NUMBER), re.MULTILINE)
        except re.error as error:
            raise file.error("score", f"score is not a regular expression: {error}") from None
        if self._score.groups > 1:
            raise file.error("score", "score may have only one group, which holds the number")
        if file.path:
            self._check_placeholders(file.get("referee"))
            self.referee_argv(file.get("referee"))

    def setup(self, seed: int, seat_count: int, options: Options) -> Setup:
        return self.shared_setup(seed, seat_count)

    def play_match(self, match: Match, cores: int) -> Record:
        faults = [bot.program.fault for bot in match.bots]
        with Workspace() as workspace:
            log = Path(workspace.folder, "log")
            bots = [
                _one_word(workspace, bot, seed_text(match.seed, seat)) for seat, bot in enumerate(match.bots)
            ]
            words = {"seed": [str(match.seed)], "log": [str(log)], "bots": bots}
            words |= {f"bot{number}": [word] for number, word in enumerate(bots, 1)}
            argv = self.referee_argv(self.file.get("referee"), words)
            with closing(RefereeProgram(workspace, argv, self.file.folder)) as program:
                printed = program.run_to_end(
                    b"", self.file.get("referee_limit_s", USUAL_GAME_LIMIT_S)
                ).decode(errors="replace")
                ending = program.ending()
            errors = program.log.take(last_words=True)
            scores, failed = self._scores(printed, errors, len(bots))
            if not scores:
                raise program.failure(
                    f"{ending}, and printed no {len(bots)} scores: {printed.strip()[-300:]!r}"
                )
            kept = {"output.txt": (printed + errors).encode()}
            with suppress(OSError), log.open("rb") as file:
                kept["log"] = file.read(OUTPUT_LIMIT_BYTES)
        faults = [
            fault or self._fault(score, seat in failed)
            for seat, (fault, score) in enumerate(zip(faults, scores, strict=True))
        ]
        places = places_by(
            [-math.inf if fault else self._sign * score for fault, score in zip(faults, scores, strict=True)]
        )
        seats = [
            SeatResult(bot.name, score, place, *(fault or (Verdict.OK, "")), None, 0, 0, 0, 0, 0, 0, None, "")
            for bot, score, place, fault in zip(match.bots, scores, places, faults, strict=True)
        ]
        outcome = f"The referee's score{'s are' if len(seats) > 1 else ' is'} {', '.join(map(str, scores))}."
        record = Record(
            self.name,
            match.seed,
            match.setup,
            {},
            match.seat_limits(),
            describe_machine(),
            [],
            0,
            seats,
            outcome,
        )
        return record._replace(warning=_seed_warning(printed + "\n" + errors, match.seed), attachments=kept)

    def _check_placeholders(self, command: str) -> None:
        known = {"seed", "log", "bots", *(f"bot{number}" for number in range(1, self.seat_counts[0] + 1))}
        used = set(re.findall(r"(?<!\$)\{(\w+)\}", command))
        if unknown := sorted(used - known):
            raise self.file.error("referee", f"{{{unknown[0]}}} is none of {', '.join(sorted(known))}")
        if "bots" not in used and f"bot{self.seat_counts[-1]}" not in used:
            raise self.file.error(
                "referee", "the command must start every bot: {bot1}, {bot2} ..., or {bots}"
            )

    def _scores(self, printed: str, errors: str, count: int) -> tuple[list[int], list[int]]:
        """By seat, and the seats that it says have failed. Some testers score on standard error."""
        if "score" not in self.file.values and (ranked := self._psyleague_result(printed, count)):
            return ranked
        for text in (printed, errors):
            with suppress(ValueError):
                scores = [_number(word) for word in self._score.findall(text)[-count:]]
                if len(scores) == count:
                    return scores, []
        return [], []

    def _psyleague_result(self, printed: str, count: int) -> tuple[list[int], list[int]] | None:
        """A seat scores the number of those that it beat."""
        start = max(printed.rfind("\n{"), 0)
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            result, _ = json.JSONDecoder().raw_decode(printed[start:].lstrip())
            if len(ranks := result["ranks"]) == count:
                failed = [seat for seat, error in enumerate(result.get("errors") or ()) if error]
                return [self._sign * sum(other > rank for other in ranks) for rank in ranks], failed
        return None

    def _fault(self, score: float, has_failed: bool) -> Fault | None:
        if has_failed or score <= self.file.get("fault_at_most", -math.inf):
            return Fault(
                Verdict.ILLEGAL,
                "the referee reports an error" if has_failed else f"the referee gave it {score}",
            )
        return None


def _number(word: str) -> int:
    """A fraction stays one, though a score is declared whole."""
    with suppress(ValueError):
        return int(word)
    if not math.isfinite(value := float(word)):
        raise ValueError(word)
    return value  # type: ignore[return-value]


def _one_word(workspace: Workspace, bot: Bot, seeded_by: str) -> str:
    program = bot.program
    folder = workspace.install({**program.data, **program.files}) if program.files else str(Path.cwd())
    argv: Sequence[str] = () if program.fault else language_of(program).launch(program).argv
    name, script = launcher(argv, folder, {"PYTHONHASHSEED": hash_seed(seeded_by)})
    return str(Path(workspace.install({name: script}), name))


def _seed_warning(output: str, seed: int) -> str:
    if (echoed := _ECHOED_SEED.findall(output)) and str(seed) not in echoed:
        return (
            "the referee echoes another seed than it was given, so a pair's games differ in set-up. "
            "Older jars take `-d seed={seed}`, and newer ones `-seed {seed}`"
        )
    return ""
