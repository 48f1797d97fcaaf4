"""The page of a match or a tournament, and the replay pages that it links to."""

from __future__ import annotations

import os
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from turnkit.errors import InputError
from turnkit.files import require_writable, write_file
from turnkit.viewer.document import WEB, render
from turnkit.viewer.replay_page import write_page

REPORT_NAME = "report.html"
DEFAULT_LOSSES = 10
MOST_LOSSES = 1000
_REPLAYS = "replays"


def write_report(
    run_folder: str | os.PathLike[str], *, bot: str | None = None, losses: int = DEFAULT_LOSSES
) -> Path:
    """Write report.html into the folder of a match or a tournament, finished or not, and return its path.

    It links to replay pages of at most `losses` games that `bot` lost. That is the first bot unless named.
    """
    # Imported here, so that `play --html` does not pay for the arena.
    from turnkit.arena.run_log import read_run
    from turnkit.viewer.report_data import report_data

    if not 0 <= losses <= MOST_LOSSES:
        raise InputError(f"--losses takes a whole number from 0 to {MOST_LOSSES}, not {losses}")
    run = read_run(run_folder)
    path = run.folder / REPORT_NAME
    require_writable(path)
    try:
        data = report_data(run, bot, losses)
        for loss in data["losses"]["listed"]:
            loss |= _replay_link(run.folder, loss.pop("record"))
        page = render("report", data["title"], [WEB / "report_charts.js"], data)
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise InputError(f"the results do not fit together ({error!r})", run.log_path) from None
    write_file(path, page)
    return path


def _replay_link(folder: Path, record: str | None) -> dict[str, Any]:
    """A record that was deleted or damaged costs only its own link."""
    if record is None:
        return {"problem": "no record was kept"}
    if (folder / (output := record.removesuffix("jsonl.gz") + "output.txt")).is_file():  # it has no turns
        return {"link": f"games/{quote(PurePath(output).name)}"}
    name = PurePath(record).name.partition(".")[0] + ".html"
    try:
        (folder / _REPLAYS).mkdir(exist_ok=True)
        write_page(folder / record, folder / _REPLAYS / name)
    except (InputError, OSError) as error:
        return {"problem": str(error)}
    return {"link": f"{_REPLAYS}/{quote(name)}"}
