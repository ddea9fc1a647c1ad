"""Take the code that a lesson builds out of its notebook, to test it or to run it for longer."""

import ast
import sys
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import nbformat

ROOT = Path(__file__).resolve().parents[1]
KEPT = ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef


@cache
def definitions(lesson: str) -> Any:
    """A module of the lesson's imports, functions, classes and CONSTANTS. Nothing else is run.

    `lesson` is the part of the file's name before the first underscore. Of two definitions of one
    name the later counts, as it does for a reader.
    """
    (path,) = ROOT.glob(f"notebooks/{lesson}_*.ipynb")
    module = sys.modules[path.stem] = ModuleType(path.stem)  # dataclasses look their module up
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code" and not cell.source.startswith("%"):
            kept = [each for each in ast.parse(cell.source).body if _is_definition(each)]
            exec(compile(ast.Module(kept, []), path.name, "exec"), vars(module))
    return module


def _is_definition(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign):
        return all(ast.unparse(target).isupper() for target in statement.targets)
    return isinstance(statement, KEPT)
