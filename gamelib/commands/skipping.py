"""`--skip`: take exercises out of the sheets, with their points.

Only the instructor's option decides what counts. A student's copy shows what was left out of it,
but that serves only to notice an option that was forgotten.
"""

import ast
import re
import symtable
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from typing import Any

from nbformat import from_dict

from gamelib.commands.files import CourseError, choose
from gamelib.commands.submissions.definitions import definitions, parsed
from gamelib.commands.worked import LEFT_OUT, WorkedSheet, blank_of, exercise_of, grade_id

_TOTAL = re.compile(r"(?<=This sheet is worth )[\d.]+ points?(, and takes about (\d+) minutes)?")


def without(sheets: dict[str, WorkedSheet], wanted: list[str] | None) -> dict[str, WorkedSheet]:
    """Each is named as `arrange`, or as `03:arrange`, or with others as `arrange,prune`."""
    skipped: dict[str, set[str]] = {}
    for word in (part.strip() for each in wanted or () for part in each.split(",")):
        if word:
            sheet, exercise = _find(word, sheets)
            skipped.setdefault(sheet, set()).add(exercise)
    return sheets | {name: _without(sheets[name], gone) for name, gone in skipped.items()}


def _names(sheet: WorkedSheet) -> list[str]:
    """As exercises.csv has them."""
    return [*dict.fromkeys(re.sub(r"-(check|written)$", "", each) for each in sheet.points)]


def _find(word: str, sheets: dict[str, WorkedSheet]) -> tuple[str, str]:
    prefix, _, exercise = word.rpartition(":")
    among = choose([prefix], sheets) if prefix else list(sheets)
    found = [name for name in among if exercise in _names(sheets[name])]
    if not found:
        known = "".join(f"\n  {name}: {' '.join(_names(sheets[name]))}" for name in among)
        raise CourseError(f"--skip: there is no exercise {exercise!r}. Choose from:{known}")
    if len(found) > 1:
        either = " or ".join(f"{name}:{exercise}" for name in found)
        raise CourseError(f"--skip: several sheets have {exercise}. Write {either}.")
    return found[0], exercise


def _without(sheet: WorkedSheet, gone: set[str]) -> WorkedSheet:
    if gone >= set(_names(sheet)):
        raise CourseError(f"--skip leaves nothing of {sheet.name}. Leave out the whole sheet.")
    worked, kept = deepcopy(sheet.worked), []
    removed: dict[str, list[Any]] = {}
    for place, cell in enumerate(worked.cells):
        name = exercise_of(grade_id(cell), sheet)
        if name not in gone:
            kept.append(cell)
            continue
        if name not in removed:
            kept.append(_notice(name, cell, place))
        removed.setdefault(name, []).append(cell)
    _check_unneeded(sheet, removed, kept)
    worked.cells = kept
    left = replace(sheet, worked=worked)
    tasks = " ".join(cells[0].source for cells in removed.values())
    minutes = sum(map(int, re.findall(r"· about (\d+) minutes", tasks)))

    def total(found: re.Match[str]) -> str:
        time = f", and takes about {int(found[2]) - minutes} minutes" if found[1] else ""
        return f"{sum(left.points.values()):g} points{time}"

    for cell in kept:
        if cell.cell_type == "markdown":
            cell.source = _TOTAL.sub(total, cell.source)
        else:
            cell.source = cell.source.replace(".progress()", f".progress(without={[*removed]})")
    return replace(left, blank=blank_of(worked))


def _notice(name: str, first: Any, place: int) -> Any:
    """It keeps the exercise's heading, so that the others keep their numbers."""
    title = re.match(r"#+ .*", first.source) if first.cell_type == "markdown" else None
    heading = re.sub(r"\s*\([^()]*points?\s*\)\s*$", "", title[0]) + "\n\n" if title else ""
    role = {"grade_id": f"{name}-skipped", "schema_version": 3}
    role |= {"grade": False, "solution": False, "task": False, "locked": True}
    cell = {"cell_type": "markdown", "metadata": {"nbgrader": role}}
    cell |= {"id": f"skipped-{place}"} if "id" in first else {}
    return from_dict(cell | {"source": heading + LEFT_OUT.format(name)})


def _check_unneeded(sheet: WorkedSheet, removed: dict[str, list[Any]], kept: list[Any]) -> None:
    """An exercise that builds on one that is gone could not be done."""
    still = _defined(kept)
    for name, cells in removed.items():
        lost = _defined(cells) - still
        for cell in (cell for cell in kept if cell.cell_type == "code"):
            if needed := sorted(lost.intersection(_globals_used(cell.source))):
                other = exercise_of(grade_id(cell), sheet)
                raise CourseError(
                    f"--skip: in {sheet.name}, {other or 'the rest of the sheet'} uses "
                    f"`{needed[0]}`, which comes from {name}. Skip both, or neither."
                )


def _defined(cells: list[Any]) -> set[str]:
    return {name for cell in cells if cell.cell_type == "code" for name in definitions(cell.source)}


def _globals_used(source: str) -> Iterator[str]:
    tree = parsed(source)
    scopes = [symtable.symtable(ast.unparse(tree), "cell", "exec")] if tree else []
    for scope in scopes:  # the list grows
        scopes += scope.get_children()
        for symbol in scope.get_symbols():
            if symbol.is_global() and symbol.is_referenced() and not symbol.is_assigned():
                yield symbol.get_name()


def report_skipped(sheets: list[WorkedSheet]) -> None:
    for sheet in (sheet for sheet in sheets if sheet.skipped):
        print(
            f"{sheet.name} is worth {sum(sheet.points.values()):g} points without "
            f"{', '.join(sheet.skipped)}. Give the same --skip when you grade it."
        )
        for warning in _mentions(sheet):
            print(warning)


def _mentions(sheet: WorkedSheet) -> Iterator[str]:
    """Warnings about the text that is left, where it points to an exercise that is gone."""
    for name in sheet.skipped:
        [notice] = [cell for cell in sheet.blank.cells if grade_id(cell) == f"{name}-skipped"]
        number = re.match(r"#+ (\d+)\.", notice.source)
        pattern = rf"`{re.escape(name)}[`(]"
        pattern += rf"|[Ee]xercises? (\d+(, | and | to ))*{number[1]}\b(?!:)" if number else ""
        for cell in sheet.blank.cells:
            if cell is not notice and re.search(pattern, cell.source):
                where = exercise_of(grade_id(cell), sheet) or "the introduction"
                yield f"In {sheet.name}, {where} mentions {name}, which is left out. Read it over."
