"""Give plain cells the labels that nbgrader's format needs, so that nobody has to edit metadata.

An exercise begins at a heading such as `## Count the leaves (leaves, 3 points)`. What each cell
below it is for shows in its text.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from gamelib.commands.submissions.definitions import parsed

_HEADING = re.compile(r"\s*(#+) (?!BEGIN )(.*)")
NAME_AND_POINTS = re.compile(r"\(\s*`?(\w+)`?\s*,\s*(\d+(?:\.\d+)?)\s*points?\s*\)\s*$", re.ASCII)
_EXAMPLE = "`## Count the leaves (leaves, 3 points)`"
_FOR_AN_EXERCISE = re.compile(r"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)|\bsheet\.check\(")
_MARKER = re.compile(r"(BEGIN|END) (SOLUTION|HIDDEN TESTS|MARK SCHEME)")
_MEANT_AS_MARKER = re.compile(
    r"(?im)^\s*(#+|<!--)\s*(begin|end)[\s_-]*(solution|hidden[\s_-]*test|mark(ing)?[\s_-]*scheme)"
)
_HOMES = {
    "HIDDEN TESTS": ("check", "its hidden tests in the cell with the check, apart from the answer"),
    "MARK SCHEME": ("worked", "its mark scheme in a Markdown cell of its own"),
}


class Malformed(Exception):
    """The cells do not make up an exercise."""


def has_plain_solutions(cells: list[Any]) -> bool:
    plain = (cell.source for cell in cells if "nbgrader" not in cell.metadata)
    return any("BEGIN SOLUTION" in source or _MEANT_AS_MARKER.search(source) for source in plain)


def names_in(source: str, method: str) -> list[str]:
    """The exercises for which this code calls a method of the sheet, such as `check`."""
    return re.findall(rf"(?m)^[^#\n]*\bsheet\.{method}\(\s*[\"']([^\"']+)", source)


def label(cells: list[Any]) -> None:
    """Cells that have labels keep them. Each check gets its hidden test, if it has none."""
    names = {cell.metadata.get("nbgrader", {}).get("grade_id", "") for cell in cells}
    exercises = list(_exercises(cells))
    owners = {id(cell): f"exercise {name}" for name, _, group in exercises for cell in group}
    for number, cell in enumerate(cells, 1):
        _check_markers(cell.source, owners.get(id(cell), f"cell {number}"))
    for name, points, group in exercises:
        if f"{name}-task" in names:
            raise Malformed(f"exercise {name}: two exercises have this name.")
        names.add(f"{name}-task")
        _label(name, points, group)
    for number, cell in enumerate(cells, 1):
        role = cell.metadata.get("nbgrader", {})
        if cell.cell_type == "code" and role.get("grade") and not role.get("solution"):
            cell.source = _with_hidden_tests(cell.source)
        if "nbgrader" not in cell.metadata and (found := _FOR_AN_EXERCISE.search(cell.source)):
            raise Malformed(
                f"cell {number}: it has `{found[0]}`, but belongs to no exercise. Above it, begin "
                f"a Markdown cell with a heading such as {_EXAMPLE}."
            )


def _check_markers(source: str, place: str) -> None:
    """nbgrader passes over a marker that is misspelt, and so hands out what it was to hide."""
    opened = ""
    for line in source.split("\n"):
        if not (found := _MARKER.search(line)):
            if _MEANT_AS_MARKER.match(line):
                raise Malformed(
                    f"{place}: `{line.strip()}` would hide nothing. Write BEGIN or END, one space, "
                    "and SOLUTION, HIDDEN TESTS or MARK SCHEME, all in capitals."
                )
        elif opened and found[0] != f"END {opened}":
            break
        elif not opened and found[1] == "END":
            raise Malformed(f"{place}: `{found[0]}` has no `BEGIN {found[2]}` above it.")
        else:
            opened = "" if opened else found[2]
    if opened:
        raise Malformed(f"{place}: `BEGIN {opened}` needs its `END {opened}`, in the same cell.")


def _exercises(cells: list[Any]) -> Iterator[tuple[str, float, list[Any]]]:
    for start, cell in enumerate(cells):
        level, title = _heading(cell)
        if "nbgrader" not in cell.metadata and (found := NAME_AND_POINTS.search(title)):
            group = [cell]
            for later in cells[start + 1 :]:
                depth, words = _heading(later)
                is_next = 0 < depth <= level or NAME_AND_POINTS.search(words)
                if is_next or "nbgrader" in later.metadata or ".progress(" in later.source:
                    break
                group.append(later)
            yield found[1], float(found[2]), group


def _heading(cell: Any) -> tuple[int, str]:
    found = _HEADING.match(cell.source) if cell.cell_type == "markdown" else None
    return (len(found[1]), found[2]) if found else (0, "")


def _role(cell: Any) -> str:
    is_solution = "BEGIN SOLUTION" in cell.source
    if cell.cell_type != "code":
        return "written" if is_solution else "worked" if "MARK SCHEME" in cell.source else "text"
    if is_solution:
        return "answer"
    if re.search(r"\bsheet\.check\(|BEGIN HIDDEN TESTS", cell.source):
        return "check"
    return "picture" if ".question(" in cell.source else "given"


def _label(name: str, points: float, group: list[Any]) -> None:
    roles = ["task", *map(_role, group[1:])]
    if _FOR_AN_EXERCISE.search(group[0].source):
        raise Malformed(f"exercise {name}: put its solution in a cell apart from the task.")
    for words, (home, remedy) in _HOMES.items():
        places = zip(roles, group, strict=True)
        if any(f"BEGIN {words}" in cell.source and role != home for role, cell in places):
            raise Malformed(f"exercise {name}: put {remedy}.")
    code = "\n".join(cell.source for cell in group if cell.cell_type == "code")
    for asked in names_in(code, "question"):
        if asked != name and asked in names_in(code, "check"):
            raise Malformed(
                f"exercise {name}: it asks the question {asked!r}, so its heading needs that name."
            )
    if (scored := roles.count("check") + roles.count("written")) != 1:
        raise Malformed(
            f"exercise {name}: it needs one cell that earns the points, and has {scored}. That is "
            "a cell with `sheet.check(...)` and no solution in it, or a Markdown cell with a "
            f"solution. The next exercise needs a heading of its own, such as {_EXAMPLE}."
        )
    if "check" in roles and "answer" not in roles[: roles.index("check")]:
        raise Malformed(
            f"exercise {name}: above its check it needs a cell with your answer between "
            "`### BEGIN SOLUTION` and `### END SOLUTION`."
        )
    if not points:
        raise Malformed(f"exercise {name}: it must be worth more than 0 points.")
    seen = Counter[str]()
    for role, cell in zip(roles, group, strict=True):
        seen[role] += 1
        is_answer, is_scored = role in ("answer", "written"), role in ("check", "written")
        cell.metadata["nbgrader"] = {
            "grade_id": f"{name}-{role}{seen[role] if seen[role] > 1 else ''}",
            "schema_version": 3,
            "solution": is_answer,
            "locked": not is_answer,
            "grade": is_scored,
            "task": role == "worked",
        }
        if is_scored or role == "worked":
            cell.metadata.nbgrader["points"] = points if is_scored else 0


def _with_hidden_tests(source: str) -> str:
    """`check` only gives feedback. Without `require` after it, any answer would earn the points."""
    tree = parsed(source)
    lines = []
    for statement in tree.body if tree and ".require(" not in source else ():
        match statement:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name("sheet"), "check"), given, named)):
                arguments = ", ".join(ast.unparse(each) for each in [*given, *named])
                lines.append(f"sheet.require({arguments}, seed=HIDDEN_SEED)")
    hidden = ["### BEGIN HIDDEN TESTS", "HIDDEN_SEED = 1", *lines, "### END HIDDEN TESTS"]
    return "\n".join([source.rstrip(), *hidden]) if lines else source
