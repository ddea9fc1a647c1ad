"""An answer counts wherever it was typed, and a note says that it was not in its own cell."""

import json
import threading

import nbformat
import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as text
from private_course import Course, graded
from sheets import SHEETS, cell, filled

from gamelib.commands.grading import marking
from gamelib.commands.processes import Allowance
from gamelib.commands.submissions.cells import read_cells
from gamelib.commands.submissions.reading import Submission
from gamelib.commands.submissions.restoring import restore
from gamelib.commands.worked import load_sheets

RIGHT, WRONG = "def double(x):\n    return 2 * x", "def double(x):\n    return 3 * x"
HALF = "def double(x):\n    if x == 0:\n        return 0\n    raise NotImplementedError()"
LEFTOVER = (
    "def double(x):\n    if x: return 2 * x\n    else: return 0\n    raise NotImplementedError"
)


class InProcess:
    """Stands in for the kernel, since only the order of the cells is in question."""

    def __init__(self, *_):
        self.names = {}

    def run(self, source):
        try:
            exec(source, self.names)
        except Exception as error:
            return [nbformat.v4.new_output("error", ename=type(error).__name__, evalue="")]
        return []

    def close(self):
        pass


def marked(sheet, notebook):
    submission = Submission(read_cells(json.dumps(notebook).encode())[0])
    return marking.mark(submission, sheet, Allowance(60, 2000), threading.Event())


@pytest.fixture
def quiz(tmp_path, monkeypatch):
    """Marks the blank quiz (task, stub, test, written) after edits, and insertions by place."""
    monkeypatch.setattr(marking, "Kernel", InProcess)
    sheet = Course(tmp_path).sheet

    def hand_in(edits, insertions):
        notebook = nbformat.from_dict(sheet.blank)
        for place, edit in edits.items():
            notebook.cells[place].update({"source": edit} if isinstance(edit, str) else edit)
        for place in sorted(insertions, reverse=True):
            notebook.cells[place:place] = insertions[place]
        return marked(sheet, notebook)

    return hand_in


@pytest.mark.parametrize("place", range(5))
@pytest.mark.parametrize("stub", [None, HALF, "def double(x):\n    y = 1", "def double(x):\n  if"])
def test_an_answer_in_a_new_cell_counts_anywhere(quiz, place, stub):
    cells = [code("TWO = 2"), code(RIGHT.replace("2", "TWO"))]
    result = quiz({1: stub} if stub else {}, {place: cells})
    assert result["items"][0]["points"] == 2
    assert result["notes"] == [
        "double: `double` was taken from another cell than the one that was meant for it."
    ]


@pytest.mark.parametrize(
    ("edits", "insertions", "points"),
    [
        ({}, {1: [text(f"My answer:\n```python\n{RIGHT}\n```")]}, 2),
        ({1: {"cell_type": "raw", "source": RIGHT}}, {}, 2),
        ({2: RIGHT}, {}, 2),
        ({1: RIGHT}, {2: [code(HALF)]}, 2),
        ({}, {1: [code(RIGHT), code(HALF)]}, 2),
        ({1: RIGHT}, {1: [code(WRONG)], 4: [code(WRONG)]}, 2),
        ({1: LEFTOVER}, {1: [code(WRONG)]}, 2),
        ({1: WRONG}, {1: [code(RIGHT)]}, 0),
        ({}, {1: [code("def double(x:")]}, 0),
    ],
)
def test_which_of_several_counts(quiz, edits, insertions, points):
    result = quiz(edits, insertions)
    assert result["items"][0]["points"] == points
    assert points or result["notes"]


@pytest.mark.parametrize(
    ("edits", "insertions"),
    [
        ({0: "Double a number.\n\nIt is even."}, {}),
        ({}, {1: [text("It is even.")]}),
        ({}, {4: [text("It is even.")]}),
        ({}, {4: [code("# It is even.")]}),
        ({}, {3: [code("It is even.")]}),
    ],
)
def test_a_written_answer_is_found_anywhere(quiz, edits, insertions):
    result = quiz(edits, insertions)
    assert "It is even." in result["items"][1]["answer"]
    assert "why: its cell was left blank" in result["notes"][-1]


def test_a_name_that_every_question_uses_is_not_carried_over(tmp_path, monkeypatch):
    monkeypatch.setattr(marking, "Kernel", InProcess)
    cells = []
    for name in "ab":
        stub = "answer = ...\n### BEGIN SOLUTION\nanswer = 1\n### END SOLUTION"
        cells += [graded(code(stub), name, True)]
        cells += [graded(code("assert answer == 1"), f"{name}-test", False, 1)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "quiz.ipynb")
    sheet = load_sheets(tmp_path, None)["quiz"]
    notebook = nbformat.from_dict(sheet.blank)
    notebook.cells.insert(0, code("answer = 1"))
    assert [item["points"] for item in marked(sheet, notebook)["items"]] == [1, 0]


def test_a_real_sheet_with_every_answer_above_its_stub_earns_every_point():
    sheet = SHEETS["02_minimax"]
    notebook, answers = nbformat.from_dict(sheet.blank), filled(sheet)
    for each in list(notebook.cells):
        name = each.metadata.nbgrader.grade_id
        if name.endswith("-answer"):
            notebook.cells.insert(notebook.cells.index(each), code(cell(answers, name).source))
    assert sum(item["points"] or 0 for item in marked(sheet, notebook)["items"]) == 12


@pytest.mark.parametrize("sheet", SHEETS.values(), ids=SHEETS)
def test_answers_in_their_own_cells_need_no_note(sheet):
    for notebook in filled(sheet), sheet.blank:
        assert restore(read_cells(json.dumps(notebook).encode())[0], sheet)[2] == []
