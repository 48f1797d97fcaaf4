import re

import pytest

from turnkit.bundle import locate

FILES = {
    "main.py": '''
        """A bot.
        """
        from __future__ import annotations
        from kit.deep import (
            crash,
        )
    ''',
    "kit/deep.py": '''
        from typing import TYPE_CHECKING
        if TYPE_CHECKING:
            import numpy



        DECOY = """
        # turnkit: "wrong.py" lines 1-99
        """
        def crash(x: dict[
            int, int
        ]) -> None:
            1 / x
        crash(0)
    ''',
}


def frames(text):
    return re.findall(r'File "(main\.py|kit/deep\.py|wrong\.py)", line (\d+), in (\S+)', text)


@pytest.mark.parametrize("minor", [6, 13])
@pytest.mark.parametrize("heading", ["", "# Team 7\n\n"])
def test_a_crash_is_reported_at_the_original_lines(minor, heading, project, python3):
    source = heading + project.write(FILES).bundle().source
    project.upload.write_text(source)
    located = locate(project.run(project.upload, python3(minor)).stderr, source, "upload.py")
    assert frames(located) == [
        ("main.py", "4", "<module>"),
        ("kit/deep.py", "14", "<module>"),
        ("kit/deep.py", "13", "crash"),
    ]
    assert "upload.py" not in located


def test_a_lone_file_that_lost_lines_is_mapped_too(project):
    source = project.write(main="import typing\n\n1 / 0").bundle().source
    located = locate(project.run(project.upload).stderr, source, "upload.py")
    assert frames(located) == [("main.py", "3", "<module>")]


def test_other_text_is_left_alone(project):
    source = project.write(FILES).bundle().source
    last = source.count("\n")
    text = (
        f'  File "/usr/lib/python3.6/random.py", line {last}, in choice\n'
        f'  File "not_random.py", line {last}, in f\n'
        '  File "random.py", line 99999, in f\n'
    )
    assert locate(text, source, "random.py") == text
    assert locate(text, "print(1)", "random.py") == text
    windows = f'  File "C:\\judge\\random.py", line {last}, in <module>\r\n'
    assert locate(windows, source, "random.py") == '  File "main.py", line 4, in <module>\r\n'
