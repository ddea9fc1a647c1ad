"""Find each student's engine in what the class handed in."""

import re
from pathlib import Path

from gamelib.commands.files import CourseError
from gamelib.commands.lms.collecting import collect, labels
from gamelib.commands.lms.students import Student
from gamelib.commands.submissions.reading import Submission, lacking, sort_uploads
from gamelib.commands.submissions.restoring import restore
from gamelib.commands.tournament.games import opponents
from gamelib.commands.tournament.remote import Entrant
from gamelib.commands.worked import WorkedSheet, blank_sheets, is_test

SHEET = "12_capstone"


def find_entrants(place: Path, game: str) -> tuple[list[Entrant], dict[str, Student], list[str]]:
    """The students' engines, then the opponents; whose each is; and notes on whatever was odd."""
    sheets, entrants, notes = blank_sheets(), [], []
    if SHEET not in sheets:
        raise CourseError(f"this copy of the course has no sheet {SHEET}. Use the whole course.")
    handins = collect(place, list(sheets))
    ladder = [Entrant(f"{name} (ladder)", opponent=name) for name in opponents(game)]
    students, taken = {}, {each.name for each in ladder}
    for student, handin in zip(labels([each.student for each in handins]), handins, strict=True):
        while student in taken:  # results go by name, so two of one name would be merged
            student += " (another)"
        taken.add(student)
        notes += [f"{student}: {note}" for note in handin.notes]
        work, strays = sort_uploads(handin.uploads, sheets)
        submission = work.get(SHEET) or lacking(strays, SHEET, is_only_sheet=False)
        notes += [f"{student}: {note}" for note in submission.notes]
        if cells := _engine_cells(submission, sheets[SHEET]):
            entrants.append(Entrant(student, cells))
            students[student] = handin.student
        else:
            lack = f"no copy of {SHEET}" if submission.status == "missing" else "no engine"
            notes.append(f"{student}: handed in {lack}, and so did not play.")
    if not entrants:
        raise CourseError(f"nobody in {place} has handed in an engine, in the sheet {SHEET}.")
    return entrants + ladder, students, notes


def _engine_cells(submission: Submission, sheet: WorkedSheet) -> tuple[str, ...]:
    """The code above the first check, as grading would run it. Below it are only experiments."""
    cells, is_written = [], False
    for part in restore(submission.cells, sheet)[0]:
        theirs = [cell.source for cell in part.added if cell.kind == "code"]
        if part.blank.cell_type == "code" and not is_test(part.blank):
            theirs += [cell.source for cell in part.versions]
        is_written = is_written or any(re.search(r"\bengine\b", code) for code in theirs)
        cells += theirs
        if is_test(part.blank):
            break
        if part.blank.cell_type == "code" and part.blank.metadata.nbgrader.locked:
            cells.append(part.blank.source)
    return tuple(cells) if is_written else ()
