"""Everything that depends on the operating system. Bots run on Linux; the rest of the kit runs anywhere."""

from __future__ import annotations

import os
import sys

from turnkit.errors import InputError


def require_supported_system() -> None:
    if sys.platform != "linux":
        raise InputError(
            f"running bots needs Linux, and this is {sys.platform}: use WSL 2, a container or a virtual "
            "machine. `turnkit bundle` and `turnkit replay` work here."
        )


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def describe_machine() -> dict[str, object]:
    """Stored beside every timing."""
    processor = "unknown"
    if sys.platform == "linux":
        with open("/proc/cpuinfo", encoding="utf-8") as lines:
            names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
            processor = next(names, os.uname().machine)
    return {"processor": processor, "cores": core_count(), "python": sys.version.split()[0]}
