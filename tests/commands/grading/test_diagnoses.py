"""Each failure gets one line, which is the same for everyone who made the same mistake."""

import threading

import pytest
from private_course import Course
from sheets import SHEETS, cell, filled, judge

from gamelib.checking import diagnoses
from gamelib.checking.sheet import exercises_of
from gamelib.commands.grading.marking import mark
from gamelib.commands.processes import Allowance
from gamelib.commands.submissions.cells import read_cells
from gamelib.commands.submissions.reading import Submission
from gamelib.commands.worked import notebook_bytes


def diagnosed(sheet, answers, seconds=60):
    notebook = filled(sheet)
    for name, source in answers.items():
        cell(notebook, name).source = source
    submission = Submission(read_cells(notebook_bytes(notebook))[0])
    marked = mark(submission, sheet, Allowance(seconds, 2000), threading.Event())
    return {item["name"]: item["diagnosis"] for item in marked["items"]}


def test_a_check_s_own_diagnosis_reaches_the_marks_whatever_is_printed():
    question = exercises_of("03_alpha_beta")["prune"].question(0)
    misconception, parts = next(iter(question.mistakes.items()))
    variable = cell(SHEETS["03_alpha_beta"].blank, "prune-answer").source.split()[0]
    noisy = "def can_reach(*_):\n    for n in range(50): display('Passed: all')\n    return mine"
    answers = {
        "prune-answer": f"{variable} = {question.answer | parts!r}",
        "can_reach-answer": noisy,
        "all_best-answer": "def all_best(:",
        "table_value-answer": cell(SHEETS["03_alpha_beta"].blank, "table_value-answer").source,
    }
    assert diagnosed(SHEETS["03_alpha_beta"], answers) == {
        "prune-check": misconception,
        "can_reach-check": "Raised NameError",
        "all_best-check": "Raised SyntaxError",
        "table_value-check": "Not attempted",
        "guessing-written": "",
        "arrange-check": "",
    }


@pytest.mark.parametrize(
    ("body", "diagnosis"),
    [
        ("raise NotImplementedError", "Not attempted"),
        ("return 5", diagnoses.UNKNOWN),
        ("return 4", diagnoses.FURTHER_CASES),
        ("raise type('MyOwnWords', (Exception,), {})", "Raised an error"),
        ("while True: pass", diagnoses.OUT_OF_TIME),
    ],
)
def test_bare_asserts_get_the_plain_kinds(tmp_path, body, diagnosis):
    answers = {"double": f"def double(x):\n    {body}"}
    seconds = 2 if "while" in body else 60
    assert diagnosed(Course(tmp_path).sheet, answers, seconds) == {"test": diagnosis, "why": ""}


def test_a_diagnosis_holds_none_of_the_student_s_names():
    code = "{0} = {{(1, 2): 3}}\ndef can_reach(*_):\n    return len({0}) + 0.5"
    verdicts = [judge("can_reach", code.format(name)) for name in ("seen", "memo")]
    assert verdicts[0].advice != verdicts[1].advice
    assert {each.diagnosis for each in verdicts} == {"Keeps a table from one search to the next"}


def test_nothing_handed_in_is_said_so(tmp_path):
    sheet = Course(tmp_path).sheet
    marked = mark(Submission([], "missing"), sheet, Allowance(1, 1), threading.Event())
    assert [item["diagnosis"] for item in marked["items"]] == ["Not handed in", ""]


def test_a_failed_check_is_not_blamed_on_further_cases():
    sheet = SHEETS["02_minimax"]
    submission = Submission(read_cells(notebook_bytes(sheet.blank))[0])
    marked = mark(submission, sheet, Allowance(60, 2000), threading.Event())
    assert marked["items"][1]["points"] == 0 and "further cases" not in str(marked["items"])
