"""Finds code that would behave differently once its files are gone, so that the build can refuse it."""

from __future__ import annotations

import ast
import os
import re
from collections.abc import Iterator
from pathlib import Path

from turnkit.bundle.module import Module
from turnkit.bundle.program import Program
from turnkit.bundle.results import BundleError
from turnkit.bundle.scaffold import BODY, HANDLE
from turnkit.bundle.syntax import text_of
from turnkit.bundle.top_level import SEE_LOCALS

_FILE_VARIABLES = ("__file__", "__path__", "__spec__", "__loader__", "__cached__")
_LOADS_FROM_FILES = (
    "importlib.machinery.SourceFileLoader",
    "importlib.util.spec_from_file_location",
    "pkgutil.get_data",
    "pkgutil.iter_modules",
    "pkgutil.resolve_name",
    "pkgutil.walk_packages",
    "runpy.run_module",
    "runpy.run_path",
    "site.addsitedir",
    *(
        f"importlib.resources.{name}"
        for name in ("files", "open_binary", "open_text", "read_binary", "read_text")
    ),
)
_INSPECTS_MODULES = (
    "importlib.reload",
    "importlib.util.find_spec",
    "sys.meta_path",
    "sys.path_hooks",
    *(f"inspect.{name}" for name in ("getfile", "getsource", "getsourcefile", "getsourcelines")),
)
_READING_METHODS = frozenset(
    {
        "exists",
        "glob",
        "isdir",
        "isfile",
        "is_file",
        "iterdir",
        "listdir",
        "read_bytes",
        "read_text",
        "scandir",
    }
)
_READING_MODULES = (
    "configparser",
    "ctypes",
    "dbm",
    "fileinput",
    "shelve",
    "sqlite3",
    "tarfile",
    "xml",
    "zipfile",
)
_PATH_BUILDERS = _READING_METHODS | {"join", "joinpath", "open", "Path", "with_name"}
_LONGEST_PATH = 255


def hazards(program: Program) -> Iterator[BundleError]:
    if program.imports_any(*_READING_MODULES) or any(map(_reads_files, program.sources)):
        yield from _data_files(program)
    for module in program.sources:
        for node in module.references(*_LOADS_FROM_FILES, *(_INSPECTS_MODULES if program.locations else ())):
            if not _asks_about_outside_module(program, module, node):
                message = f"{module.meaning(node)} works on the bot's files, which the judge will not have"
                yield module.refusal(node, message, "Use plain imports, and keep data in a module.")
        yield from _imports_in_strings(program, module)
        for function in () if module.is_entry else module.references(*SEE_LOCALS):
            if isinstance(module.parent[function], ast.Assign) and module.scope_of(function) is module.tree:
                message = f"{ast.unparse(function)} would not see this module's names under another name"
                yield module.refusal(function, message, "Call it directly.")
        if program.locations:
            yield from _file_variables(program, module)
            for name in (HANDLE, BODY):
                for binder in module.binders(name):
                    message = f"bundles reserve the name {name}"
                    yield module.refusal(binder, message, "Import the original files, not a bundle of them.")


def _asks_about_outside_module(program: Program, module: Module, function: ast.expr) -> bool:
    """`find_spec("numpy")` is a fair question anywhere."""
    call = module.call_of(function)
    name = text_of(call.args[0]) if call and call.args else None
    is_probe = module.meaning(function).endswith("find_spec")
    return bool(is_probe and name and not program.finder.top_level(name.partition(".")[0]))


def _imports_in_strings(program: Program, module: Module) -> Iterator[BundleError]:
    for function in module.references("builtins.exec", "builtins.eval"):
        for node in module.within(module.call_of(function) or function):
            for name in re.findall(
                r"(?:\bfrom\s+|\bimport\s+|import\w*\(['\"])(\w+|\Z)", text_of(node) or ""
            ):
                if not name or program.finder.top_level(name):
                    yield module.refusal(
                        function, "this imports from inside a string", "Use an import statement."
                    )


def _file_variables(program: Program, module: Module) -> Iterator[BundleError]:
    uses: list[ast.expr] = [use for name in _FILE_VARIABLES for use in module.uses(name)]
    if module.is_entry:  # It does have a file, beside which it may write.
        uses = [use for use in uses if _reaches_folder(module, use) and not _is_only_written(module, use)]
    else:  # As in globals().get("__file__").
        uses += [node for node in module.find(ast.Constant) if text_of(node) == "__file__"]
    for node in module.find(ast.Attribute):
        if node.attr in _FILE_VARIABLES:
            owner = module.meaning(node.value)
            is_outside = owner and owner[0] != "." and owner.partition(".")[0] not in program.locations
            uses += [] if is_outside else [node]
        elif node.attr == "f_locals" and not module.is_entry and module.scope_of(node) is module.tree:
            yield module.refusal(node, "f_locals is empty at a bundled module's top level", "Use globals().")
    for use in uses:
        name = use.id if isinstance(use, ast.Name) else getattr(use, "attr", "__file__")
        message = f"{name} points to a file that the judge will not have"
        yield module.refusal(use, message, "Keep data in a module, and use __name__ to name this one.")


def _reaches_folder(module: Module, use: ast.expr) -> bool:
    holder = module.parent[use]
    is_shown = isinstance(holder, ast.Call) and module.meaning(holder.func) in (
        "builtins.print",
        "os.path.basename",
    )
    return not (is_shown or isinstance(holder, ast.List))


def _opens_to_write(call: ast.AST) -> bool:
    if not isinstance(call, ast.Call):
        return False
    modes = [text_of(each) or "" for each in [*call.args, *(keyword.value for keyword in call.keywords)]]
    name = _called_name(call)
    return name.startswith("write_") or (name == "open" and any(re.fullmatch("[wax][bt]?", m) for m in modes))


def _called_name(call: ast.AST) -> str:
    function = getattr(call, "func", None)
    return getattr(function, "attr", None) or getattr(function, "id", "")


def _is_only_written(module: Module, node: ast.AST, depth: int = 3) -> bool:
    """Whether a part of a path goes nowhere but into files opened for writing."""
    if any(_opens_to_write(outer) for outer, _ in module.ancestors(node)):
        return True
    match module.statement_of(node):
        case ast.Assign([ast.Name(name)]) if depth and module.uses(name):
            return all(_is_only_written(module, use, depth - 1) for use in module.uses(name))
    return False


def _reads_files(module: Module) -> bool:
    return any(
        (name := _called_name(call)) in _READING_METHODS or (name == "open" and not _opens_to_write(call))
        for call in module.find(ast.Call)
    )


def _data_files(program: Program) -> Iterator[BundleError]:
    """In a bot that reads files, a string that names one of its neighbours is taken to be read."""
    code_folders = {folder for module in program.sources for folder in module.path.resolve().parents}
    for module in program.sources:
        for node in module.find(ast.Constant, ast.JoinedStr):
            pattern = _path_pattern(module, node)
            for folder in dict.fromkeys([module.path.parent, program.finder.home]) if pattern else ():
                for path in _matches(folder, pattern):
                    if path.resolve() not in code_folders and not _is_only_written(module, node):
                        yield module.refusal(
                            node,
                            f"the bot reads {os.path.relpath(path, folder)}, which the judge will not have",
                            "Put the data in a module, as a literal.",
                        )


def _path_pattern(module: Module, node: ast.expr) -> str:
    """The relative path that a string may be, with * for the parts that are filled in at run time."""
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    text = "".join("*" if isinstance(part, ast.FormattedValue) else text_of(part) or "" for part in parts)
    if not text or len(text) > _LONGEST_PATH or not text.isprintable():
        return ""
    holder = module.parent[node]
    if isinstance(holder, ast.BinOp) and holder.right is node:
        text = text.lstrip("/")
    text = re.sub(r"(\*|%\d*[ds]|\{\w*\})+", "*", text).removeprefix("*/")
    has_suffix = re.search(r"\.\w+\Z", text)
    is_path_part = isinstance(getattr(holder, "op", None), ast.Div) or _called_name(holder) in _PATH_BUILDERS
    if os.path.isabs(text) or not (has_suffix or ("*" not in text and (is_path_part or "/" in text))):
        return ""
    return text


def _matches(folder: Path, pattern: str) -> list[Path]:
    if "*" in pattern:
        return sorted(path for path in folder.glob(pattern) if path.suffix != ".py")
    return [folder / pattern] if os.path.exists(folder / pattern) else []
