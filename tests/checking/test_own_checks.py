"""An instructor's file of checks gives the course's feedback, and its faults are named."""

from fractions import Fraction

import pytest

from gamelib import Sheet, TreeGame, show
from gamelib.checking import ByHand, Case, InCode, Question, exercises_of, small_trees
from gamelib.checking.own_checks import ChecksError

START = """\
from gamelib import show, random_tree
from gamelib.checking import *
def width(game, state):
    return len(game.actions(state))
"""


def sheet_with(entries, folder, monkeypatch, name="mine", encoding="utf-8"):
    monkeypatch.chdir(folder)
    (folder / f"{name}_checks.py").write_text(f"{START}EXERCISES = {entries}\n", encoding)
    return Sheet(name)


def width(game, state):
    return len(game.actions(state))


def test_wrong_functions_give_their_advice_and_other_wrong_answers_get_none_of_it():
    mistakes = {
        "Too many.": lambda game, state: width(game, state) + 1,
        "Not always two.": lambda game, state: 2,
    }
    exercise = InCode.from_functions(small_trees, width, mistakes)
    assert exercise.judge(width, 0, 0).status == "Passed"
    for advice, wrong in mistakes.items():
        verdict = exercise.judge(wrong, 0, 0)
        assert verdict.diagnosis == advice and advice in verdict.advice and verdict.picture
    assert exercise.judge(lambda game, state: 77, 0, 0).diagnosis not in mistakes


def test_the_reference_is_tidied_and_called_as_the_answer_is():
    def cases(seed):
        return (case._replace(extra=([9],)) for case in small_trees(seed))

    def reference(game, state, more):
        more += game.actions(state)  # the case's own list must survive this
        return more

    exercise = InCode.from_functions(cases, reference, tidy=sorted)
    assert exercise.judge(lambda g, s, more: (*g.actions(s), *more), 0, 0).status == "Passed"
    assert "not the kind of answer" in exercise.judge(lambda g, s, more: 5, 0, 0).finding


def test_a_question_needs_only_a_picture_and_an_answer():
    picture = show(TreeGame([1, 2]))
    exercise = ByHand(lambda generator: Question(picture, {"who": "max", "mean": 0.1 + 0.2}))
    assert exercise.judge({"who": "MAX", "mean": 0.3}, 0, 0).status == "Passed"
    assert exercise.judge({"who": "MAX", "mean": Fraction(3, 10)}, 0, 0).status == "Passed"
    assert exercise.judge({"who": "min", "mean": 0.3}, 0, 0).finding == "look again at 'who'."
    assert exercise.judge({"who": "max", "mean": 0.31}, 0, 0).finding == "look again at 'mean'."


def test_cases_drawn_from_the_global_generator_still_follow_the_seed():
    import random

    def maker():
        return lambda seed: [Case(game := TreeGame([random.random()]), game.initial)]

    first, second = (InCode.from_functions(maker(), lambda g, s: g.leaves[0]) for _ in "12")
    findings = {each.judge(lambda game, state: 5, 0, 3).finding for each in (first, second)}
    assert len(findings) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_may_extend_the_sheet_whose_name_it_has(tmp_path, monkeypatch, capsys, encoding):
    entries = 'exercises_of("02_minimax") | {"wide": InCode.from_functions(small_trees, width)}'
    sheet = sheet_with(entries, tmp_path, monkeypatch, "02_minimax", encoding)
    sheet.require("wide", width, 5)
    sheet.progress(without=["back_up"])
    listed = [line.split(":")[0] for line in capsys.readouterr().out.splitlines()]
    assert listed == [*list(exercises_of("02_minimax"))[1:], "wide"]


def test_a_stub_is_not_attempted_though_the_file_calls_it(tmp_path, monkeypatch, capsys):
    def stub(state):
        raise NotImplementedError

    entries = '{"x": InCode.from_functions(small_trees, str, call=lambda f, game, state: f(state))}'
    sheet_with(entries, tmp_path, monkeypatch).check("x", stub)
    assert "Not attempted" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        ("{", "line 5: SyntaxError"),
        ("[]", ": it must set EXERCISES"),
        ('{}\nEXERCISES["y"] = ByHand(\nnothing)', "line 7, exercise y: NameError"),
        ('{"x": width}', "exercise x: give a name"),
        ('{\n"x": InCode.from_functions(small_trees, widht)}', "line 6, exercise x: NameError"),
        ('{"x": InCode(small_trees(0), width)}', "exercise x: .*without calling it"),
        ('{"x": InCode.from_functions(small_trees, width, {width: "No."})}', "x: .*Your advice"),
        ('{"x": ByHand(width),\n"x": ByHand(width)}', "line 6, exercise x: 'x' is in EXERCISES"),
        ('{"x": InCode.from_functions(lambda seed: [], width)}', "exercise x: .*list of Case"),
        ('{"x": InCode.from_functions(small_trees, lambda g, s: 1 / 0)}', "5, exercise x: .*Zero"),
        ('{"x": ByHand(lambda r: None)}', "exercise x: .*20,000 draws"),
        ('{"x": ByHand(lambda r: Question("Text", {"a": 1}))}', "exercise x: .*a picture"),
        ('{"x": ByHand(lambda r: Question(show(random_tree(2, 1)), 3))}', "x: .*must be a dict"),
    ],
)
def test_a_fault_names_the_file_and_the_exercise(tmp_path, monkeypatch, entries, words):
    with pytest.raises(ChecksError, match=f"^mine_checks.py.*{words}"):
        sheet_with(entries, tmp_path, monkeypatch).check("x", width)


def test_a_missing_file_is_named():
    with pytest.raises(ValueError, match="needs the file week9_checks.py beside it"):
        Sheet("week9")
