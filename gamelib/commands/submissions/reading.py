"""Among all that a student handed in, choose the copy of each sheet that is to be graded."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from nbgrader import utils

from gamelib.commands.lms.unpacking import Refused, Upload
from gamelib.commands.submissions.cells import Cell, Places, read_cells
from gamelib.commands.worked import WorkedSheet, grade_id, question_seed, skipped_in

MOST_TOTAL_BYTES = 300_000_000  # of all of a student's notebooks
MOST_TOTAL_CELLS = 20_000

_NOTEBOOK = re.compile(r"(?i)\.ipynb(\.\w+)?$|\.json$")
_KEY_ONLY = re.compile(r"(?m)^\W*BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)")
_SEED = re.compile(r"(?<=QUESTION_SEED = )\d+")
_NOT_READ = " was not read: it "
_MOST_LISTED = 10


@dataclass
class Submission:
    """What one student handed in for one sheet."""

    cells: list[Cell] = field(default_factory=list)
    status: str = "graded"  # or "missing", or "unreadable" if any of the file was lost
    notes: list[str] = field(default_factory=list)


class _Copy(NamedTuple):
    upload: Upload
    submission: Submission
    is_sheet: bool  # it has some of the sheet's cells
    answers: int  # how many of the cells for answers differ from the blank sheet's
    changes: int  # the same, with given code and cells of the student's own
    is_key: bool

    def rank(self) -> tuple[int, ...]:
        """The latest attempt; in that, the most work; of equals, the latest download."""
        number = re.search(r"(?:\(|-|Copy)(\d{1,3})\)?\.ipynb$", self.upload.name)
        return (
            self.is_sheet,
            -self.upload.age,
            self.changes > 0,
            not self.is_key,
            self.answers,
            self.changes,
            self.submission.status == "graded",
            "my-course/" in self.upload.name,
            int(number[1]) if number else 0,
        )


def sort_uploads(
    uploads: list[Upload], sheets: dict[str, WorkedSheet]
) -> tuple[dict[str, Submission], list[str]]:
    """One student's submission for each sheet that they handed in, and their other files."""
    places = {name: Places(sheet) for name, sheet in sheets.items()}
    copies: dict[str, list[_Copy]] = {}
    strays: list[str] = []
    unread: list[str] = []
    course, total_bytes, total_cells = _course_folders(uploads), 0, 0
    for upload in uploads:
        folder = PurePosixPath(upload.name).parent
        if not upload.problem and not _NOTEBOOK.search(upload.name):
            strays.append(upload.name)
            continue
        try:
            content = upload.read()
            total_bytes += len(content)
            if total_bytes > MOST_TOTAL_BYTES:
                return _too_much()
            cells, whole = read_cells(content)
        except Refused as refusal:
            reason = f"{upload.name}{_NOT_READ}{refusal}"
            if name := _named(upload.name, list(sheets)):
                lost = Submission([], "unreadable", [f"{reason}."])
                copies.setdefault(name, []).append(_Copy(upload, lost, False, 0, 0, False))
            else:
                unread.append(reason)
            continue
        total_cells += len(cells)
        if total_cells > MOST_TOTAL_CELLS:
            return _too_much()
        if (name := _sheet_of(upload.name, cells, places)) is None:
            strays.append(upload.name)
            continue
        copy = _copy(upload, cells, whole, sheets[name], places[name])
        if folder.name == "solutions" and (copy.is_key or folder.parent in course):
            strays.insert(0, f"{upload.name} (the course's solutions are never graded)")
        elif folder.parent in course and folder.name == "notebooks" and not copy.is_sheet:
            strays.append(f"{upload.name} (a lesson)")
        else:
            copies.setdefault(name, []).append(copy)
    # A copy of the course has every sheet in it, and only those with work in them are meant.
    for name in list(copies) if len(copies) > 1 else []:
        if all(_is_untouched(copy) for copy in copies[name]):
            strays[:0] = [f"{copy.upload.name} (untouched)" for copy in copies.pop(name)]
    work = {name: _best_of(found) for name, found in copies.items()}
    for submission in work.values():
        submission.notes += [f"{each}." for each in unread[:_MOST_LISTED]]
    return work, unread + strays


def _too_much() -> tuple[dict[str, Submission], list[str]]:
    limits = f"{MOST_TOTAL_BYTES // 10**6} MB or {MOST_TOTAL_CELLS:,} cells"
    return {}, [f"The submission{_NOT_READ}has notebooks that together pass the limit of {limits}"]


def lacking(strays: list[str], sheet: str, is_only_sheet: bool) -> Submission:
    """What stands for a sheet that `sort_uploads` did not find among a student's files."""
    unread = [each for each in strays if _NOT_READ in each]
    others = [each for each in strays if _NOT_READ not in each]
    others.sort(key=lambda each: sheet not in each)  # a clone has hundreds, and few are listed
    notes = [f"{each}." for each in unread[:_MOST_LISTED]]
    notes += [f"Not taken as this sheet: {_listed(others)}."] if others else []
    is_unknown = is_only_sheet and any(re.search(r"(?i)\.ipynb(\.\w+)?$", each) for each in others)
    return Submission([], "unreadable" if unread or is_unknown else "missing", notes)


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return ", ".join(names[:_MOST_LISTED]) + more


def _course_folders(uploads: list[Upload]) -> set[PurePosixPath]:
    """The folders that are a clone of the course, a bundle, or a student's `my-course`."""
    paths = [PurePosixPath(upload.name) for upload in uploads]
    return {path.parent.parent for path in paths if path.parent.name == "exercises"} | {
        path.parent for path in paths if path.name == "start.py"
    }


def _is_untouched(copy: _Copy) -> bool:
    is_whole = copy.submission.status == "graded"
    return is_whole and not copy.changes and "/exercises/" in copy.upload.name


def _named(file: str, sheets: list[str]) -> str | None:
    plain = re.sub(r"[\W_]", "", PurePosixPath(file).name).lower()
    named = [each for each in sheets if re.sub(r"[\W_]", "", each).lower() in plain]
    return max(named, key=len, default=None)


def _sheet_of(file: str, cells: list[Cell], places: dict[str, Places]) -> str | None:
    likeness = {name: each.likeness(cells) for name, each in places.items()}
    best = max(likeness, key=lambda each: sum(likeness[each]))
    if 2 * likeness[best][1] >= places[best].count:
        return best
    return _named(file, list(places)) or (best if likeness[best][1] >= 3 else None)


def _copy(
    upload: Upload, cells: list[Cell], whole: bool, sheet: WorkedSheet, places: Places
) -> _Copy:
    found = [places.of(cell) for cell in cells]
    is_sheet = any(place is not None for place in found)
    submission = Submission(cells, "graded" if whole and is_sheet else "unreadable")
    if not whole:
        rescued = f"{len(cells)} of its cells were rescued" if cells else "no cell could be read"
        submission.notes.append(f"{upload.name} is not a whole notebook: {rescued}.")
    elif not is_sheet:
        submission.notes.append(
            f"{upload.name} has none of the sheet's cells. Is it the lesson, and not the sheet?"
        )
    # Another seed, or another edition's wording, is no work of the student's.
    blank = sheet.blank.cells
    given = {_SEED.sub("", cell.source).strip() for cell in blank} | {""}
    answers, changes = set(), set()
    for cell, place in zip(cells, found, strict=True):
        if _SEED.sub("", cell.source).strip() not in given:
            if place is not None and utils.is_solution(blank[place]):
                answers.add(place)
            if place is None or place in answers or cell.kind == "code":
                changes.add(place)
    is_key = any(
        _KEY_ONLY.search(cell.source) for cell in cells if cell.source.strip() not in given
    )
    if is_key:
        submission.notes.append(
            f"{upload.name} has lines that only the worked sheet has, such as BEGIN SOLUTION. "
            "It was graded as it is."
        )
    return _Copy(upload, submission, is_sheet, len(answers), len(changes), is_key)


def check_numbers(submission: Submission, sheet: WorkedSheet) -> bool | None:
    """Whether its questions have the class's numbers, if that is known. If not, it gets a note."""
    seed = question_seed([cell.source for cell in submission.cells])
    if seed is None or sheet.seed is None:
        return None
    if seed != sheet.seed:
        submission.notes.append(
            "This copy's questions have other numbers than the sheet that the class was given. "
            "Answers worked by hand were marked against the class's numbers, so they may fail "
            "here though they pass in this copy."
        )
    return seed == sheet.seed


def check_skipped(submission: Submission, sheet: WorkedSheet) -> bool:
    """Whether the same exercises are left out of it as of the sheet. If not, it gets a note."""
    marked = set(skipped_in([cell.source for cell in submission.cells]))
    # A student may have deleted the notice, so only the exercise's own cells show that it is there.
    names = {cell.grade_id or cell.id for cell in submission.cells}
    names -= set(map(grade_id, sheet.blank.cells))  # sheet 01 has a cell, and an exercise, `ending`
    present = [name for name in sheet.skipped if names & {name, f"{name}-check", f"{name}-written"}]
    absent = sorted(marked - {*sheet.skipped})[:_MOST_LISTED]
    if absent:
        submission.notes.append(
            f"This copy says that the instructor left out {', '.join(absent)}. It was marked "
            "against a sheet from which that is not left out, so those points count."
        )
    if present:
        submission.notes.append(
            f"This copy has {', '.join(present)}, which the instructor left out. That counts "
            "towards neither the score nor the maximum."
        )
    return not (absent or present)


def _best_of(copies: list[_Copy]) -> Submission:
    best = max(copies, key=_Copy.rank)
    others = [copy for copy in copies if copy is not best and not _is_untouched(copy)]
    notes = best.submission.notes
    if others:
        notes.append(
            f"Graded {best.upload.name}, and not {_listed([c.upload.name for c in others])}."
        )
    if best.upload.age:
        notes.append(
            f"The latest attempt has no readable copy of this sheet, so {best.upload.name} "
            "was taken from an earlier one."
        )
    for copy in others[:_MOST_LISTED]:
        notes += [] if copy.submission.cells else copy.submission.notes  # why it has no cells
        if copy.upload.age > best.upload.age and copy.answers > best.answers:
            notes.append(f"The earlier attempt {copy.upload.name} has more answers in it.")
    return best.submission
