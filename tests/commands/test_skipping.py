"""`--skip` takes an exercise out of the sheet and the marks, and only the instructor can."""

import re
import zipfile
from copy import deepcopy

import nbformat
import pytest
from private_course import Course, without_kernels
from sheets import SHEETS, filled

from gamelib.commands.cli import main
from gamelib.commands.files import CourseError
from gamelib.commands.grading import running
from gamelib.commands.grading.key import check_key, handed_in
from gamelib.commands.processes import Allowance
from gamelib.commands.skipping import report_skipped, without
from gamelib.commands.submissions.reading import check_skipped
from gamelib.commands.worked import exercise_of, grade_id

NAME = "02_minimax"


def text_of(notebook):
    return "\n".join(each.source for each in notebook.cells)


def test_a_bundle_leaves_it_out_and_grading_counts_neither_points_nor_maximum(tmp_path, capsys):
    skip = ["--skip", "no_recursion", "2:last_word,back_up"]
    assert main(["bundle", str(tmp_path / "a.zip"), "--lessons", "02", *skip]) == 0
    assert "02_minimax is worth 7 points without back_up, last_word" in capsys.readouterr().out
    with zipfile.ZipFile(tmp_path / "a.zip") as packed:
        blank = nbformat.reads(packed.read(f"game-search-course/exercises/{NAME}.ipynb"), 4)
    nbformat.validate(blank)
    assert "worth 7 points, and takes about 35 minutes" in text_of(blank)
    assert re.findall(r"(?m)^## (\d)", text_of(blank)) == list("123456")
    assert "deep_value" not in text_of(blank) and "progress(without=" in text_of(blank)

    short = without(SHEETS, skip[1:])[NAME]
    assert text_of(short.blank).count("left out") == text_of(blank).count("left out") == 3
    for student, sheet in ("given", short), ("whole", SHEETS[NAME]):
        (tmp_path / "in" / student).mkdir(parents=True)
        nbformat.write(filled(sheet), tmp_path / "in" / student / f"{NAME}.ipynb")
    assert main(["grade", str(tmp_path / "in"), f"--out={tmp_path / 'out'}", *skip]) == 0
    assert (tmp_path / "out/grades.csv").read_text().split()[1:] == [
        f"given,{NAME},7,7,0,graded,,",
        f"whole,{NAME},7,7,0,graded,,",
    ]
    assert "whole, 02_minimax: This copy has back_up" in (tmp_path / "out/notes.txt").read_text()


@pytest.fixture
def course(tmp_path, monkeypatch):
    without_kernels(monkeypatch)
    mark = running.mark

    def mark_what_is_left(submission, sheet, *limits):
        marked = mark(submission, sheet, *limits)
        return marked | {"items": [i for i in marked["items"] if i["name"] in sheet.points]}

    monkeypatch.setattr(running, "mark", mark_what_is_left)
    return Course(tmp_path)


def hand_in(course, student, skip=None, place="in", is_tidied=False):
    notebook = filled(without({"quiz": course.sheet}, skip)["quiz"])
    if is_tidied:
        notebook.cells = [each for each in notebook.cells if "left out" not in each.source]
    (course.folder / place / student).mkdir(parents=True)
    nbformat.write(notebook, course.folder / place / student / "quiz.ipynb")


def maxima(course):
    return {row[0]: row[3] for row in course.table("grades.csv")[1:]}


@pytest.mark.parametrize(("given", "graded"), [(["why"], []), (None, ["--skip", "why"])])
def test_the_wrong_skip_stops_the_run_before_any_mark(course, capsys, given, graded):
    for student in "ab":
        hand_in(course, student, given)
    assert main([*course.arguments(), *graded]) == 1
    assert "Give the --skip that you gave" in capsys.readouterr().err
    assert not (course.out / "grades.csv").exists()


def test_a_student_cannot_drop_an_exercise_even_alone_in_a_late_download(course, capsys):
    for student in "ab":
        hand_in(course, student)
    hand_in(course, "sly", ["why"])
    hand_in(course, "late", ["why"], place="later")
    for place in "in", "later":
        course.grade(place)
        assert "1 LEFT OUT OTHER EXERCISES" in capsys.readouterr().out
    assert maxima(course) == dict.fromkeys(["a", "b", "late", "sly"], "5")
    assert "sly, quiz: This copy says" in (course.out / "notes.txt").read_text()


def test_a_forgotten_skip_is_noticed_in_late_work_and_a_deleted_notice_is_harmless(course):
    hand_in(course, "tidy", ["why"], is_tidied=True)
    hand_in(course, "late", ["why"], place="later")
    assert main([*course.arguments(), "--skip", "why"]) == 0
    assert main(course.arguments("later")) == 1
    assert maxima(course) == {"tidy": "2"}


@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        (["no_recursoin"], "(?s)no exercise 'no_recursoin'.*02_minimax: back_up best_moves"),
        (["03:back_up"], "no exercise 'back_up'"),
        (["back_up"], "Write 02_minimax:back_up or twin:back_up"),
        (["centre_score"], "own_engine uses `centre_score`"),
        (["random,blocker,sampler,centrist,champion,report"], "leaves nothing of 12_capstone"),
    ],
)
def test_what_cannot_be_skipped_is_refused(wanted, words):
    with pytest.raises(CourseError, match=words):
        without(SHEETS | {"twin": SHEETS[NAME]}, wanted)


def test_a_task_that_points_to_a_skipped_one_is_reported(capsys):
    report_skipped(list(without(SHEETS, ["top_ranks", "all_best"]).values()))
    assert re.findall(r"(\w+) mentions (\w+)", capsys.readouterr().out) == [
        ("too_slow", "top_ranks")
    ]


def each_left_out(sheet):
    for name, points in sheet.points.items():
        exercise = exercise_of(name, sheet)
        try:
            yield exercise, points, without({sheet.name: sheet}, [exercise])[sheet.name]
        except CourseError as error:
            assert "Skip both" in str(error)


@pytest.mark.parametrize("sheet", SHEETS.values(), ids=list(SHEETS))
def test_any_exercise_goes_with_its_points_and_takes_nothing_else(sheet):
    before = deepcopy(sheet.worked)
    for exercise, points, short in each_left_out(sheet):
        assert f"worth {sum(sheet.points.values()) - points:g} points" in text_of(short.blank)
        gone = set(map(grade_id, sheet.worked.cells)) - set(map(grade_id, short.worked.cells))
        assert all(each.startswith(f"{exercise}-") for each in gone)
        assert short.skipped == [exercise] and len(short.points) == len(sheet.points) - 1
        assert check_skipped(handed_in(short), short)
        assert not check_skipped(handed_in(short), sheet)
        assert not check_skipped(handed_in(sheet), short)
    assert sheet.worked == before


@pytest.mark.full
@pytest.mark.parametrize("sheet", SHEETS.values(), ids=list(SHEETS))
def test_a_key_passes_without_every_other_exercise(sheet):
    names = [exercise for exercise, _, _ in each_left_out(sheet)]
    for half in names[::2], names[1::2]:
        check_key(without({sheet.name: sheet}, half)[sheet.name], Allowance(300, 2000))
