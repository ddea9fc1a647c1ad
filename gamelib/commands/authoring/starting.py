"""`gamelib new-sheet`: a sheet and its checks, with a working exercise of each kind."""

import re
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from gamelib.checking.own_checks import SUFFIX
from gamelib.commands.files import CourseError, check_new, write_text

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def start_sheet(path: Path) -> None:
    name = path.name.removesuffix(".ipynb")
    if not re.fullmatch(r"\w[\w-]{0,59}", name) or path.is_dir():
        raise CourseError(
            f"{path} cannot be a sheet. Give a folder and a new name, such as private/week1.ipynb, "
            "with up to 60 letters, digits, _ and - in the name."
        )
    sheet, checks = path.with_name(f"{name}.ipynb"), path.with_name(name + SUFFIX)
    check_new(sheet, checks)
    _, *parts = re.split(r"(?m)^%% (code|markdown)\n", _example("sheet", name))
    cells = [
        new_code_cell(source.strip()) if kind == "code" else new_markdown_cell(source.strip())
        for kind, source in zip(parts[::2], parts[1::2], strict=True)
    ]
    write_text(checks, _example("checks", name))
    write_text(sheet, nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": _KERNEL})))
    print(f"The worked sheet: {sheet}\nIts checks: {checks}")
    print(f'Edit the two, then run: gamelib check-sheet "{sheet}"')


def _example(part: str, name: str) -> str:
    text = Path(__file__).with_name(f"example_{part}.txt").read_text(encoding="utf-8")
    return text.replace("$name", name)
