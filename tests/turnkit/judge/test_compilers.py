import shutil

import pytest

from turnkit import api
from turnkit.errors import InputError

SOURCES = {
    "bot.c": (
        "gcc",
        '#include <stdio.h>\nint main(void) { int n; while (scanf("%d", &n) == 1) '
        '{ printf("%d\\n", n % 4 ? n % 4 : 1); fflush(stdout); } }\n',
    ),
    "My Bot.CPP": (
        "g++",
        "#include <iostream>\nint main() { for (int n; std::cin >> n;) "
        "std::cout << (n % 4 ? n % 4 : 1) << std::endl; }\n",
    ),
    "named-otherwise.java": (
        "javac",
        "package bots;\n// public class Decoy\nclass Helper {}\npublic class Taker { static class Inner {}\n"
        "public static void main(String[] a) { var in = new java.util.Scanner(System.in);\n"
        "while (in.hasNextInt()) { int n = in.nextInt(); System.out.println(n % 4 > 0 ? n % 4 : 1); } } }\n",
    ),
}


@pytest.fixture(params=SOURCES)
def source(request, tmp_path):
    compiler, text = SOURCES[request.param]
    if shutil.which(compiler) is None:
        pytest.skip(f"{compiler} is not installed")
    path = tmp_path / request.param
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    return path


def test_source_is_compiled_and_plays(pebbles, source, leftovers):
    seat = api.play("pebbles", [source], pile=21, time_ms=60_000).seats[0]
    assert (seat.verdict, seat.score) == ("ok", 1)
    assert leftovers.everything() == []


def test_a_compile_error_is_the_bots_fault_and_names_the_line(pebbles, source):
    source.write_text("\n\nthis is no program\n")
    seat = api.play("pebbles", [source]).seats[0]
    assert (seat.verdict, seat.score) == ("build_error", 0)
    assert f"{source}:3" in seat.detail


def test_a_missing_compiler_is_named(pebbles, source, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match="needs a compiler: install"):
        api.play("pebbles", [source])
