"""The right copy of a sheet is graded, and what is beyond the limits is refused by name."""

import json
import tracemalloc
import zipfile

import pytest
from private_course import Course, zipped
from sheets import SHEETS, cell, filled

from gamelib.commands.lms import unpacking
from gamelib.commands.lms.collecting import collect
from gamelib.commands.submissions import reading
from gamelib.commands.submissions.cells import read_cells
from gamelib.commands.submissions.reading import check_numbers, lacking, sort_uploads
from gamelib.commands.submissions.restoring import restore
from gamelib.commands.worked import notebook_bytes

NAME, OTHER = "03_alpha_beta", "02_minimax"
FILE, SHEET = f"{NAME}.ipynb", SHEETS[NAME]
FULL, BLANK, KEY = map(notebook_bytes, (filled(SHEET), SHEET.blank, SHEET.worked))
LESSON = json.dumps({"cells": [{"cell_type": "markdown", "source": "A lesson"}]})


def begun():
    notebook = json.loads(BLANK)
    answer = next(each for each in notebook["cells"] if each["id"] == "can_reach-answer")
    answer["source"] = "mine = 1"
    return json.dumps(notebook).encode()


def handed_in(folder, files):
    """The first student's copy of the sheet, and the names of all the sheets that they have."""
    (folder / "class.zip").write_bytes(zipped(files))
    uploads = collect(folder / "class.zip", list(SHEETS))[0].uploads
    work, strays = sort_uploads(uploads, SHEETS)
    return work.get(NAME) or lacking(strays, NAME, True), list(work)


def clone(own):
    files = {"start.py": "", f".venv/lib/site-packages/gamelib/commands/exercises/{FILE}": FULL}
    for name in NAME, OTHER:
        blank = notebook_bytes(SHEETS[name].blank)
        reseeded = blank.replace(b"QUESTION_SEED = ", b"QUESTION_SEED = 7")
        files |= {f"exercises/{name}.ipynb": blank, f"my-course/exercises/{name}.ipynb": reseeded}
        files |= {f"solutions/{name}.ipynb": notebook_bytes(SHEETS[name].worked)}
        files |= {f"notebooks/{name}.ipynb": LESSON, f"my-course/notebooks/{name}.ipynb": LESSON}
    return {
        "a/work.zip": zipped({f"repo/{n}": each for n, each in (files | own).items()}),
        "b/": "",
    }


@pytest.mark.parametrize(
    "where", [f"my-course/exercises/{FILE}", f"exercises/{FILE}", "mine.ipynb"]
)
def test_a_clone_is_graded_on_the_students_work_alone(tmp_path, where):
    submission, sheets = handed_in(tmp_path, clone({where: begun()}))
    assert submission.cells == read_cells(begun())[0] and submission.notes == []
    assert sheets == [NAME]


@pytest.mark.parametrize("solutions", [KEY, FULL], ids=["as they are", "without their markers"])
def test_a_clone_with_no_work_earns_nothing_and_says_why(tmp_path, solutions):
    submission, _ = handed_in(tmp_path, clone({f"solutions/{FILE}": solutions}))
    assert submission.status == "missing"
    assert "untouched" in submission.notes[0] and "never graded" in submission.notes[0]


def test_ones_own_folder_may_be_called_solutions(tmp_path):
    assert handed_in(tmp_path, {f"a/solutions/{FILE}": FULL})[0].cells == read_cells(FULL)[0]


def test_the_worked_sheet_is_noted_and_yields_to_ones_own(tmp_path):
    assert "only the worked sheet" in handed_in(tmp_path, {f"a/{FILE}": KEY})[0].notes[0]
    both, _ = handed_in(tmp_path, {f"a/{FILE}": KEY, "a/mine.ipynb": begun()})
    assert both.cells == read_cells(begun())[0]


@pytest.mark.parametrize(
    "name, content, graded, words",
    [
        (FILE, begun(), begun(), "has more answers"),
        (FILE, b"", FULL, "from an earlier one"),
        ("report.pdf", b"%PDF", FULL, "from an earlier one"),
        ("other.ipynb", notebook_bytes(filled(SHEETS[OTHER])), FULL, "from an earlier one"),
    ],
    ids=["less work", "an empty file", "no notebook", "another sheet"],
)
def test_the_latest_attempt_that_holds_the_sheet_counts(tmp_path, name, content, graded, words):
    earlier, later = (f"1-2 - A - {day}, 2030 100 PM - " for day in ("Jan 31", "Feb 1"))
    submission, _ = handed_in(tmp_path, {earlier + FILE: FULL, later + name: content})
    assert submission.cells == read_cells(graded)[0] and words in " ".join(submission.notes)


def test_a_notebook_full_of_pictures_is_within_the_limits(tmp_path):
    notebook = filled(SHEET)
    cell(notebook, "can_reach-answer").outputs = [{"data": {"image/png": "A" * 200_000}}] * 100
    assert handed_in(tmp_path, {f"a/{FILE}": json.dumps(notebook)})[0].status == "graded"


def nested(depth):
    return {"inner.zip": zipped(nested(depth - 1))} if depth else {FILE: FULL}


def test_zips_may_be_nested_as_far_as_the_limit(tmp_path):
    assert handed_in(tmp_path, {"a.zip": zipped(nested(2)), "b/": ""})[0].status == "graded"


BEYOND = {
    "3 deep": lambda: {"a.zip": zipped(nested(3))},
    "10,000 files": lambda: {"a.zip": zipped({f"{n}.txt": "" for n in range(10_001)})},
    "2,000 cells": lambda: {f"a/{FILE}": json.dumps({"cells": [{"cell_type": "code"}] * 2001})},
    "brackets": lambda: {"a/mine.ipynb": "[" * 5_000_001},
    "20,000 cells": lambda: {f"a/{n}.json": json.dumps({"cells": [{}] * 2000}) for n in range(11)},
    "damaged": lambda: {"a.zip": zipped({FILE: FULL})[:-30]},
    "not a zip": lambda: {"a.tar.gz": "packed"},
}


@pytest.mark.parametrize("reason", BEYOND)
def test_what_cannot_be_read_is_unreadable_with_the_reason(tmp_path, reason):
    submission, _ = handed_in(tmp_path, BEYOND[reason]() | {f"b/{FILE}": FULL})
    assert submission.status == "unreadable" and reason in submission.notes[0]


@pytest.mark.parametrize(
    "module, limit",
    [(unpacking, "MOST_ZIP_BYTES"), (unpacking, "MOST_INDEX_BYTES"), (reading, "MOST_TOTAL_BYTES")],
)
def test_the_limits_that_are_too_large_to_reach_here(tmp_path, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 50)
    submission, _ = handed_in(tmp_path, {"a.zip": zipped({FILE: FULL}), "b/": ""})
    assert submission.status == "unreadable" and "limit" in submission.notes[0]


def test_a_huge_notebook_is_never_loaded_and_the_class_is_still_graded(tmp_path):
    course = Course(tmp_path)
    course.hand_in("a")
    with (tmp_path / "in" / "huge.ipynb").open("wb") as file:
        file.truncate(unpacking.MOST_BYTES + 1)
    with zipfile.ZipFile(tmp_path / "in" / "deep.zip", "w") as archive:
        archive.writestr("inner.zip", zipped(nested(3)))
    tracemalloc.start()
    for handin in collect(tmp_path / "in", ["quiz"]):
        sort_uploads(handin.uploads, {"quiz": course.sheet})
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000_000
    refused = ("0", "0", "unreadable")
    assert course.grade() == {"a": ("2", "3", "graded"), "deep": refused, "huge": refused}
    assert "huge.ipynb was not read" in (course.out / "notes.txt").read_text("utf-8")


def test_the_worked_sheet_is_not_said_to_have_edited_tests():
    assert restore(read_cells(KEY)[0], SHEET)[2] == []


@pytest.mark.parametrize(
    ("line", "agrees"), [(b"SEED = ", True), (b"SEED = 7", False), (b"", None)]
)
def test_only_a_copy_with_other_numbers_is_told_so(tmp_path, line, agrees):
    submission, _ = handed_in(tmp_path, {f"a/{FILE}": FULL.replace(b"SEED = ", line)})
    assert check_numbers(submission, SHEET) is agrees
    assert ("other numbers" in "".join(submission.notes)) == (agrees is False)
