"""Which lessons and blank sheets a class is given, in a bundle or on a site."""

import posixpath
import re
from copy import deepcopy
from pathlib import Path
from typing import Any

import nbformat

from gamelib.checking.own_checks import HANDED_OUT
from gamelib.commands.files import CourseError, choose, course_folder, lettered_number

ROOT = Path(__file__).resolve().parents[2]
_LINK = re.compile(r"\[([^\]]+)\]\(([\w./]+\.ipynb)(?:#[^)\s]*)?\)")
# What Python, editors and file managers leave behind. .gitignore keeps the same out of a wheel.
_CLUTTER = re.compile(
    r"\..*|#.*#|.*~|.*\.(pyc|pyo|bak|orig|rej|swp|tmp)|__pycache__|Thumbs\.db|desktop\.ini"
)


def course_notebooks(kind: str) -> dict[str, Any]:
    """The course's own `notebooks` or `exercises`, by name."""
    paths = sorted(course_folder(kind).glob("*.ipynb"))
    return {path.stem: nbformat.read(path, 4) for path in paths}


def chosen_notebooks(wanted: list[str] | None, blanks: dict[str, Any]) -> dict[str, Any]:
    """By path, such as `exercises/02_minimax.ipynb`. A link to any other becomes plain text."""
    lessons = course_notebooks("notebooks")
    names = choose(wanted, {*lessons, *blanks}) if wanted else sorted({*lessons, *blanks})
    if not names:
        raise CourseError("--lessons names no lesson. Give numbers, such as 01 02 03b.")
    notebooks = {f"notebooks/{n}.ipynb": lessons[n] for n in names if n in lessons}
    notebooks |= {f"exercises/{n}.ipynb": deepcopy(blanks[n]) for n in names if n in blanks}
    for name, notebook in notebooks.items():
        _unlink_what_is_absent(notebook, name.split("/")[0], set(notebooks))
    return notebooks


def sheet_names(notebooks: dict[str, Any]) -> list[str]:
    return [Path(name).stem for name in notebooks if name.startswith("exercises/")]


def warn_of_missing_sheets(notebooks: dict[str, Any], blanks: dict[str, Any], whole: str) -> None:
    names = sorted({Path(name).stem for name in notebooks})
    # A companion lesson, such as 09b, never has one.
    if without_sheet := [n for n in names if n not in blanks and not lettered_number(n)]:
        print(f"These lessons have NO SHEET in the {whole}:", *without_sheet, sep="\n  ")
        print(
            "Only the sheets in the --solutions folder are used. To hand out one of the course's "
            f"own as well, copy it there from `solutions`, and make the {whole} again."
        )
        if unchosen := sorted(set(blanks) - set(names)):
            print(f"That folder also has {', '.join(unchosen)}, which --lessons did not name.")


def package_files(checks: dict[str, bytes] | None = None) -> dict[str, bytes]:
    """The instructor's `checks` go inside it. There any sheet finds them, and they get updated."""
    folder = HANDED_OUT.resolve().relative_to(ROOT).as_posix()
    added = {f"{folder}/{name}": content for name, content in (checks or {}).items()}
    paths = (each.relative_to(ROOT) for each in (ROOT / "gamelib").rglob("*") if each.is_file())
    wanted = sorted(path for path in paths if not any(map(_CLUTTER.fullmatch, path.parts)))
    return {path.as_posix(): (ROOT / path).read_bytes() for path in wanted} | added


def _unlink_what_is_absent(notebook: Any, folder: str, present: set[str]) -> None:
    def link(found: re.Match[str]) -> str:
        return found[0] if posixpath.normpath(f"{folder}/{found[2]}") in present else found[1]

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _LINK.sub(link, cell.source)
