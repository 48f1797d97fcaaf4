"""The comments that tie a bundle's lines to the original files, and tracebacks read through them.

A marker such as `# turnkit: "kit/board.py" lines 1-4,7-90` gives the origin of each line under it.
It counts from where it stands, so a heading added above it does no harm.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from pathlib import Path

from turnkit.bundle.module import Line, Module
from turnkit.bundle.scaffold import BODY
from turnkit.errors import InputError

HEADING = "# Bundled by turnkit (format 1). Edit the original files, not this one."

_MARKER = r'\s*# turnkit: ("(?:[^"\\]|\\["\\bfnrt]|\\u[0-9a-f]{4})*") lines ([\d,-]+)\s*'
_FRAME = r'(?m)^([ |]*File ")([^"\n]*)", line (\d{1,9})(, in [^\r\n]*)?(\r?\n(?:    (?![ |]*File ").*\n)*)?'


def marked(label: str, lines: list[Line], indent: str = "") -> list[str]:
    """The lines under their marker."""
    runs: list[list[int]] = []
    for line in lines:
        if runs and runs[-1][1] + 1 == line.origin:
            runs[-1][1] = line.origin
        else:
            runs.append([line.origin, line.origin])
    spans = ",".join(str(first) if first == last else f"{first}-{last}" for first, last in runs)
    marker = f"{indent}# turnkit: {json.dumps(label)} lines {spans}"
    return [marker, *(line.text for line in lines)] if lines else []


def is_bundle(source: str) -> bool:
    """Whether the heading is among the comments that the file starts with."""
    for line in source.split("\n"):
        if line.strip() == HEADING:
            return True
        if line.strip() and not line.startswith("#"):
            break
    return False


def read_bundle(path: Path) -> str:
    source = Module(path.stem, path, path.name).text
    if not is_bundle(source):
        raise InputError("this is not a bundle of other files; give the file that you uploaded", path)
    return source


def origins(source: str) -> Iterator[tuple[int, str, int]]:
    """Each line of a bundle that has an origin: its number, then the original file and line."""
    lines = source.split("\n")
    number = 0
    while number < len(lines):
        marker = re.fullmatch(_MARKER, lines[number]) if "# turnkit: " in lines[number] else None
        number += 1
        for first, last in re.findall(r"(\d{1,9})(?:-(\d{1,9}))?", marker[2]) if marker else ():
            label = json.loads(marker[1], strict=False) if marker else ""
            for origin in range(int(first), int(last or first) + 1)[: len(lines) - number]:
                number += 1
                yield number, label, origin


def locate(text: str, source: str, file_name: str) -> str:
    """Rewrite the traceback lines in `text` that name `file_name`, a bundle with this source.

    Folders are ignored, since the judge ran the file from one of its own.
    """
    if HEADING not in source:
        return text
    places = {number: (label, origin) for number, label, origin in origins(source)}

    def relocated(frame: re.Match[str]) -> str:
        opening, path, number, function, quoted_code = frame.groups("")
        if _last_part(path) != _last_part(file_name) or (file_name != path and _is_library(path)):
            return frame[0]
        if int(number) not in places:  # Python hides the frames of its own import system too.
            return "" if int(number) < max(places, default=0) else frame[0]
        label, origin = places[int(number)]
        function = ", in <module>" if function == f", in {BODY}" else function
        return f'{opening}{label}", line {origin}{function}{quoted_code}'

    return re.sub(_FRAME, relocated, text)


def _last_part(path: str) -> str:
    return re.split(r"[/\\]", path)[-1]


def _is_library(path: str) -> bool:
    """A bundle may share its name with a standard module, as random.py does."""
    return bool(re.search(r"[/\\](lib(64)?[/\\]python[\d.]+|Lib)[/\\]", path))
