"""Reference data that lies beside the checkout, because some of it has no licence."""

from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the reference data in ../shared is absent")


def shared_files(pattern):
    """Parameters for every match of `pattern`, or one skipped parameter where the folder is absent."""
    if not SHARED.is_dir():
        return [pytest.param(None, marks=needs_shared, id="absent")]
    paths = sorted(SHARED.glob(pattern))
    assert paths, f"nothing in {SHARED} matches {pattern}"
    return [pytest.param(path, id=path.name) for path in paths]
