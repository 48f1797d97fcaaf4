"""Python: the bundle is what plays."""

from __future__ import annotations

from pathlib import Path

from turnkit.errors import InputError
from turnkit.judge.interface import Judge
from turnkit.judge.languages.interface import Recipe, SourceLanguage
from turnkit.judge.programs import PYTHON_FILE, Launch, Program, python_argv
from turnkit.judge.system.commands import real_interpreter
from turnkit.judge.verdicts import Fault, Verdict

TIME_DEFINE = "turnbots.common.clock.TURN_LIMIT_MS"
OVERLAY_DEFINE = "turnbots.common.overlay.ENABLED"

_LAUNCHER = Path(__file__).with_name("launcher.py")
_MOST_FINDINGS = 20


class Python(SourceLanguage):
    name = "python"
    interpreted = True

    def prepare(self, judge: Judge, entry: Path, recipe: Recipe) -> Program:
        from turnkit.bundle import BundleError, bundle

        interpreter = () if recipe.python is None else (_interpreter(recipe.python),)
        optional = kit_defines(recipe.time_ms, recipe.overlays)
        try:
            built = bundle(entry, judge.profile, recipe.defines, optional, recipe.for_upload)
        except BundleError as error:
            return Program(self.name, interpreter, fault=Fault(Verdict.BUILD_ERROR, str(error)))
        fault = None
        if built.findings:
            findings = sorted(built.findings, key=lambda finding: not finding.forbidden)
            verdict = Verdict.FORBIDDEN if findings[0].forbidden else Verdict.BUILD_ERROR
            fault = Fault(verdict, "\n".join(map(str, findings[:_MOST_FINDINGS])))
        files = {PYTHON_FILE: built.source.encode()}
        return Program(self.name, interpreter, files, fault, entry.name, OVERLAY_DEFINE in built.defined)

    def launch(self, program: Program) -> Launch:
        return Launch(python_argv(program, _LAUNCHER))


def kit_defines(time_ms: float | None, overlays: bool) -> dict[str, str]:
    """The constants of `turnbots.common` to set, in a bot that imports them."""
    defines = {} if time_ms is None else {TIME_DEFINE: repr(time_ms)}
    return {**defines, OVERLAY_DEFINE: "True"} if overlays else defines


def _interpreter(python: str) -> str:
    found = real_interpreter(python)
    if found is None:
        raise InputError(f"--python: '{python}' is not a Python 3 interpreter that runs here")
    return found
