"""`gamelib check-sheet`: all that should be true of a sheet before a class gets it."""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from bs4 import BeautifulSoup
from nbconvert.filters import markdown2html

from gamelib.checking import ByHand, InCode
from gamelib.checking.in_code import Answers, cases_for
from gamelib.checking.own_checks import SUFFIX, ChecksError, ChecksFile
from gamelib.checking.sheet import SHOWN
from gamelib.commands.authoring.auditing import audit, can_be_learnt, question_seeds
from gamelib.commands.authoring.labelling import names_in
from gamelib.commands.authoring.withholding import own_exercises, students_copy, without_solutions
from gamelib.commands.files import CourseError
from gamelib.commands.grading.kernel import Kernel, Stopped, carried_diagnosis
from gamelib.commands.grading.key import check_key, handed_in
from gamelib.commands.grading.marking import mark
from gamelib.commands.processes import Allowance
from gamelib.commands.submissions.cells import Cell
from gamelib.commands.submissions.reading import Submission
from gamelib.commands.worked import WorkedSheet, exercise_of, grade_id, is_test, load_sheet
from gamelib.view.drawing.words import counted

_IN_THEIR_COPY = (
    "That happens only with the students' copy of the checks. If it needs something that is marked "
    "as a solution, move that outside the markers."
)


def check_sheet(path: Path, seed: str | None, allowance: Allowance) -> None:
    name = path.name.removesuffix(SUFFIX).removesuffix(".ipynb")
    if path.is_dir() or not name:
        raise CourseError(f"{path} is a folder. Name one sheet in it, such as week1.ipynb.")
    sheet = load_sheet(path.with_name(f"{name}.ipynb"), seed)
    checks_to_hand_out([sheet], allowance)
    if not sheet.checks:
        _check_blank(sheet, allowance)
    total = sum(sheet.points.values())
    print(f"The key passes, and the blank sheet earns none of the {total:g} points.")


def checks_to_hand_out(sheets: list[WorkedSheet], allowance: Allowance) -> dict[str, bytes]:
    """Check each sheet. Returns the students' copies of their files of checks, by name."""
    files = {}
    for sheet in sheets:
        print(f"Checking the key {sheet.name}.ipynb", flush=True)
        _warn_of_picture_files(sheet)
        if sheet.checks:
            _check_names(sheet)
        with sheet.blamed(""):
            copy = sheet.checks and _audited_copy(sheet, sheet.checks)
        check_key(sheet, allowance)
        if copy:
            _check_blank(sheet, allowance)
            _check_copy(sheet, copy, allowance)
            files[copy.path.name] = copy.source.encode()
    return files


def _warn_of_picture_files(sheet: WorkedSheet) -> None:
    """Only the notebook is handed out, so a picture must be inside it or on the web."""
    for cell in (cell for cell in sheet.blank.cells if cell.cell_type == "markdown"):
        html = markdown2html(cell.source.replace("attachment:", "data:"))  # both are inside it
        for picture in BeautifulSoup(html, "html.parser").select("img[src]"):
            if not re.match("(?i)data:|(https?:)?//", file := unquote(str(picture["src"]))):
                print(
                    f"  The picture {file} is NOT HANDED OUT with {sheet.name}.ipynb, so students "
                    "will see a broken image. Paste the picture itself into its Markdown cell."
                )


def _check_names(sheet: WorkedSheet) -> None:
    """A picture earns no points, so the key could pass without one."""
    by_hand = [name for name, each in sheet.exercises.items() if isinstance(each, ByHand)]
    for cell in (cell for cell in sheet.blank.cells if cell.cell_type == "code"):
        place = f"{sheet.name}.ipynb, exercise {exercise_of(grade_id(cell), sheet)}"
        place = place.removesuffix(", exercise ")
        for method, known in ("question", by_hand), ("check", list(sheet.exercises)):
            for name in names_in(cell.source, method):
                if name not in known:
                    raise CourseError(
                        f"{place}: {sheet.name}{SUFFIX} has no {method} {name!r}. "
                        f"It has {', '.join(known) or 'none'}."
                    )
                if name in by_hand and name not in sheet.by_hand:
                    raise CourseError(f'{place}: it needs a cell with `sheet.question("{name}")`.')


def _audited_copy(sheet: WorkedSheet, file: ChecksFile) -> ChecksFile:
    own, seed = own_exercises(sheet.exercises), sheet.seed or 0
    for name, exercise in own.items():
        audit(file, name, exercise, question_seeds(seed))
    copy = students_copy(file, seed)
    try:
        bare = without_solutions(file).run()
        if copy != file:
            theirs = copy.run()
            for name in own:
                if name not in theirs:
                    raise file.fault(name, "it is not in EXERCISES.")
                audit(copy, name, theirs[name], [seed])
    except ChecksError as error:
        raise CourseError(f"{error}\n{_IN_THEIR_COPY}") from None
    for name, exercise in own.items():
        with file.blamed(name):
            print(f"  {name}: {' '.join(_remarks(sheet, name, exercise, bare[name]))}", flush=True)
    return copy


def _remarks(sheet: WorkedSheet, name: str, exercise: InCode | ByHand, bare: Any) -> Iterator[str]:
    """`bare` is the exercise with its solutions taken out. What still works there can be read."""
    whole = exercise.question(sheet.seed or 0) if isinstance(exercise, ByHand) else exercise
    count = len(whole.mistakes)
    yield f"{counted(count, 'mistake')}, with the right advice." if count else "no mistakes listed."
    if isinstance(exercise, ByHand):
        if _works(partial(bare.question, sheet.seed or 0)):
            yield "Students can read the code that makes the question and its answer."
        if sheet.seed is None:
            yield "--seed CANNOT CHANGE ITS NUMBERS, since no line begins `QUESTION_SEED = `."
    else:

        def is_readable(answers: Answers) -> bool:
            return _works(lambda: [answers(case) for case in cases_for(bare.cases, SHOWN)])

        if is_readable(bare.right):
            yield "Students CAN READ the reference."
        else:
            yield "The reference is kept from students."
        if readable := sum(map(is_readable, bare.mistakes.values())):
            yield f"They can read {counted(readable, 'wrong function')}."
        if can_be_learnt(exercise):
            yield "Other seeds give TOO FEW NEW CASES to fail a table of the visible answers."
    if name not in sheet.skipped and not any(
        f"{mark}{name}{mark}" in cell.source
        for cell in filter(is_test, sheet.blank.cells)
        for mark in "'\""
    ):
        yield "It is NOT ON THE SHEET."


def _works(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except Exception:
        return False
    return True


def _check_blank(sheet: WorkedSheet, allowance: Allowance) -> None:
    cells = [Cell(cell.cell_type, cell.source, grade_id(cell), "") for cell in sheet.blank.cells]
    marked = mark(Submission(cells), sheet, allowance, threading.Event())
    if free := [item["name"] for item in marked["items"] if item["points"]]:
        raise CourseError(
            f"{sheet.name}.ipynb, exercise {free[0].removesuffix('-check')}: the blank sheet earns "
            "its points. Is all of the answer between BEGIN SOLUTION and END SOLUTION? Does the "
            "test look at that answer, and raise an error if it is wrong?"
        )


def _check_copy(sheet: WorkedSheet, copy: ChecksFile, allowance: Allowance) -> None:
    """Run the key as a student would. In a process of its own, so that unstable cases show."""
    if copy == sheet.checks:
        return
    files = {copy.path.name: copy.source.encode()}
    with closing(Kernel(allowance, threading.Event(), files)) as kernel:
        for cell in (cell for cell in handed_in(sheet).cells if cell.kind == "code"):
            try:
                faults = [_fault(output) for output in kernel.run(cell.source)]
            except Stopped as stop:
                faults = [f"the cell {stop}."]
            if cell.grade_id in sheet.tests and any(faults):
                raise CourseError(
                    f"{sheet.name}.ipynb, exercise {cell.grade_id.removesuffix('-check')}: "
                    f"{next(filter(None, faults))}\n{_IN_THEIR_COPY}"
                )


def _fault(output: Any) -> str:
    if output.output_type == "error":
        return f"{output.ename}: {output.evalue}"
    return str(output.data["text/plain"]) if carried_diagnosis(output) else ""
