"""Holds an upload to its judge's limit on size."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from turnkit.bundle.linemap import origins
from turnkit.bundle.results import Finding, encoded
from turnkit.profile import Profile

_PARTS_NAMED = 3


def size_findings(
    upload: Mapping[str, str], inputs: Sequence[Path], profile: Profile, is_minified: bool
) -> list[Finding]:
    """`upload` holds the texts by file name."""
    for limit, unit, size_of in (
        (profile.max_bytes, "bytes", _bytes),
        (profile.max_chars, "characters", _chars),
    ):
        if limit is None or (size := sum(map(size_of, upload.values()))) <= limit:
            continue
        parts: Counter[str] = Counter()
        for name, text in upload.items():
            lines = text.split("\n")
            for number, label, _ in origins(text):
                parts[label] += size_of(lines[number - 1]) + 1
            if not parts or len(upload) > 1:
                parts[name] = size_of(text)
        largest = parts.most_common(_PARTS_NAMED)
        ending = os.path.normpath(largest[0][0]).lstrip("./\\")
        path = next((each for each in inputs if str(each).endswith(ending)), inputs[0])
        named = ", ".join(f"{label} ({part:,})" for label, part in largest)
        advice = "Shorten them" if is_minified else "Try `turnkit bundle --minify`, or shorten them"
        message = f"the bundle has {size:,} {unit} and the judge takes {limit:,}"
        return [Finding(str(path), 1, message, f"Its largest parts are {named}. {advice}.")]
    return []


def _bytes(text: str) -> int:
    return len(encoded(text))


def _chars(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
