"""The instructor's worked sheet: its answers for this class, and whether it passes its tests."""

import re
import sys
import threading
from copy import deepcopy
from math import isinf
from typing import Any

from nbgrader import utils

from gamelib.checking import Question, diagnoses
from gamelib.commands.files import CourseError
from gamelib.commands.grading.marking import Item, mark
from gamelib.commands.processes import Allowance
from gamelib.commands.submissions.cells import Cell
from gamelib.commands.submissions.reading import Submission
from gamelib.commands.worked import WorkedSheet, grade_id

# The whole solution, and the first name that it sets.
_SOLUTION = re.compile(r"(?ms)BEGIN SOLUTION[^\n]*\n(.*?^(\w+) *=.*?)\n[# ]*END SOLUTION")


def questions_of(sheet: WorkedSheet) -> dict[str, Question]:
    """The sheet's questions to work by hand, with the class's numbers."""
    return {name: sheet.question(name, sheet.seed or 0) for name in sheet.by_hand}


def with_class_answers(sheet: WorkedSheet) -> Any:
    """The worked notebook, with the answers by hand that this class's numbers lead to."""
    notebook = deepcopy(sheet.worked)
    cells = {grade_id(cell): cell for cell in notebook.cells}
    for name, question in questions_of(sheet).items():
        test = cells.get(f"{name}-check", {}).get("source", "")
        checked = re.search(rf"""["']{re.escape(name)}["'],\s*(\w+)\s*[,)]""", test)
        cell = cells.get(f"{name}-answer")
        if cell and (region := _SOLUTION.search(cell.source)):
            variable = checked[1] if checked else region[2]
            before, after = cell.source[: region.start(1)], cell.source[region.end(1) :]
            cell.source = f"{before}{variable} = {_as_code(question.answer)}{after}"
    return notebook


def _as_code(part: Any) -> str:
    """Like repr, whose `inf` is a name that the sheet may not have."""
    if isinstance(part, dict):
        return "{" + ", ".join(f"{key!r}: {_as_code(each)}" for key, each in part.items()) + "}"
    if isinstance(part, list):
        return f"[{', '.join(map(_as_code, part))}]"
    if isinstance(part, float):
        return f"float('{part}')" if isinf(part) else str(part)
    return repr(part)


def check_key(sheet: WorkedSheet, allowance: Allowance) -> None:
    """Mark the worked sheet as if it were handed in. It must earn every automatic point."""
    questions = questions_of(sheet)  # first, so that a fault in the checks is reported by itself
    marked = mark(handed_in(sheet), sheet, allowance, threading.Event(), shown="everything")
    worth, faults = sheet.points, []
    for item in marked["items"]:
        if item["points"] is None or item["points"] >= worth[item["name"]]:
            continue
        if sheet.seed and item["diagnosis"] == diagnoses.NO_CLEAR_WIN:
            # The seed chooses a match's openings, so a sound engine can be unlucky.
            print(
                f"With this seed, the worked engine of {sheet.name} misses {item['name']}. "
                "Luck has a part in a match, and will for the students too.",
                file=sys.stderr,
            )
        else:
            faults.append(item)
    if faults:
        lines = [
            f"the key {sheet.name}.ipynb does not pass its own tests, so it cannot mark others.",
            *(f"  {item['name']}: {_error(item)}" for item in faults),
            *(
                f"  The answer that {name} expects is {question.answer}."
                for name, question in questions.items()
                if any(item["name"] == f"{name}-check" for item in faults)
            ),
            _remedy({item["diagnosis"] for item in faults}, allowance),
        ]
        raise CourseError("\n".join(lines))


def handed_in(sheet: WorkedSheet) -> Submission:
    worked = with_class_answers(sheet) if sheet.seed else sheet.worked
    answers = {grade_id(cell): cell.source for cell in worked.cells if utils.is_solution(cell)}
    return Submission(
        [
            Cell(cell.cell_type, answers.get(grade_id(cell), cell.source), grade_id(cell), "")
            for cell in sheet.blank.cells
        ]
    )


def _error(item: Item) -> str:
    said = [" ".join(text.split())[:300] for kind, text in item["blocks"] if kind == "text"]
    return " | ".join(list(dict.fromkeys(said))[-3:]) or item["diagnosis"]


def _remedy(found: set[str], allowance: Allowance) -> str:
    if diagnoses.OUT_OF_TIME in found:
        return (
            f"The key itself needs more than {allowance.seconds:g} seconds for a cell, so right "
            "answers would fail too. Unless it has an endless loop, give a larger --timeout."
        )
    if diagnoses.OUT_OF_MEMORY in found:
        return (
            f"The key itself needs more than {allowance.megabytes:,} MB, so right answers would "
            "fail too. Give a larger --memory."
        )
    return "Mend the answer or the test. A sheet is run in an empty folder, with no other files."
