"""What any sheet must notice or allow, whatever the exercise."""

import re
import subprocess
import sys

import numpy as np
import pytest
from bs4 import BeautifulSoup
from sheets import PROJECT, SHEETS, cell, judge, sheet_of, source

from gamelib.checking import diagnoses
from gamelib.checking.in_code import written
from gamelib.checking.sheet import exercises_of
from gamelib.checking.verdict import NOT_YET, Verdict

CHECKED = [name for sheet in SHEETS if sheet != PROJECT for name in exercises_of(sheet)]
CODED = [name for name in CHECKED if "def " in source(name)]
TO_MEND = [
    name
    for name in CODED
    if any(f"def buggy_{name}(" in each.source for each in sheet_of(name).worked.cells)
]


def altered(exercise, old, new, seed=0):
    assert old in source(exercise)
    return judge(exercise, source(exercise).replace(old, new), seed)


@pytest.mark.parametrize("exercise", CODED)
def test_an_answer_below_the_stubs_raise_is_told_to_delete_it(exercise):
    verdict = altered(exercise, "### BEGIN SOLUTION", "raise NotImplementedError()")
    assert verdict.diagnosis == diagnoses.RAISE_LEFT_IN and "Delete it" in verdict.advice


def test_so_is_an_engine():
    def engine(game, state, max_nodes):
        raise NotImplementedError()
        return game.actions(state)[0]

    def stub(game, state, max_nodes):
        raise NotImplementedError()

    rung = exercises_of(PROJECT)["random"]
    assert rung.judge(engine, 0, 0).diagnosis == diagnoses.RAISE_LEFT_IN
    assert rung.judge(stub, 0, 0).status == "Not attempted"


def test_a_class_that_is_begun_is_told_which_method_is_not():
    stub = cell(sheet_of("kayles").blank, "kayles-answer").source
    verdict = judge("kayles", stub.replace("raise NotImplementedError()", "self.initial = 0", 1))
    assert "Write to_move" in verdict.advice


@pytest.mark.parametrize("exercise", TO_MEND)
def test_an_answer_that_calls_the_original_is_told_so(exercise):
    verdict = judge(exercise, f"def {exercise}(*given): return buggy_{exercise}(*given)")
    assert f"still calls buggy_{exercise}" in verdict.advice and "buggy" not in verdict.diagnosis


@pytest.mark.parametrize("exercise", ["all_best", "table_value", "soonest", "quiesce", "extended"])
def test_a_window_that_is_not_swapped_is_seen(exercise):
    verdict = altered(exercise, "-beta, -max(alpha, best)", "-max(alpha, best), -beta")
    assert "does not swap its ends" in verdict.advice


SKIPS_DOWN = """
import sys
def deep_value(game, state):
    sys.setrecursionlimit(50_000)
    sign = 1
    while SKIPS and len(game.actions(state)) == 1:
        state, sign = game.result(state, game.actions(state)[0]), -sign
    if game.is_terminal(state):
        return sign * game.utility(state, game.to_move(state))
    return sign * max([-deep_value(game, game.result(state, m)) for m in game.actions(state)])
"""


@pytest.mark.parametrize("skips", ["False", "True"])
def test_a_raised_limit_does_not_make_recursion_pass(skips):
    limit = sys.getrecursionlimit()
    assert "own stack" in judge("no_recursion", SKIPS_DOWN.replace("SKIPS", skips)).advice
    assert sys.getrecursionlimit() == limit


def test_a_stack_that_makes_each_child_twice_passes():
    twice = 'path.append(game.result(node["state"], node["moves"][-1]) and entry('
    assert altered("no_recursion", "path.append(entry(", twice).status == "Passed"


@pytest.mark.parametrize("seed", range(4))
def test_a_formula_that_is_nearly_right_fails_on_any_seed(seed):
    assert "N + 1" in altered("choose_child", "log(above)", "log(above + 1)", seed).advice


def test_a_sign_that_depends_on_the_length_of_the_playout_fails():
    code = source("uct_move").replace(
        "node, mover in path", "up, (node, _) in enumerate(path[::-1])"
    )
    code = code.replace("(state, mover)", "(state, game.to_move(state)) * (-1) ** (up + 1)")
    assert "odd or an even" in judge("uct_move", code).advice


def test_a_prover_that_waits_only_for_a_proof_is_told_so():
    verdict = altered("is_won", 'root["proof"] and root["disproof"]', 'root["proof"]')
    assert "root is disproven" in verdict.advice


def test_bounds_that_are_stored_the_wrong_way_round_are_recognised():
    code = source("soonest").replace("lower = best", "upper= best")
    assert (
        "wrong way round" in judge("soonest", code.replace("upper = best", "lower = best")).advice
    )


def test_a_bound_is_taken_for_a_tie_by_a_fail_hard_search():
    code = source("all_best").replace("best - 1", "best")
    code = code.replace("        return best\n", "        return max(alpha, min(beta, best))\n")
    assert "only a bound" in judge("all_best", code).advice


def test_an_unknown_mistake_is_followed_down_to_where_it_begins():
    verdict = altered("playout_mean", "/ len(means)", "/ len(means) + (len(means) == 3)")
    assert verdict.diagnosis == diagnoses.UNKNOWN and verdict.stepper
    assert re.match("Every move here ends|Called on each unfinished", verdict.advice)


def test_a_runaway_is_advised_with_no_backticks():
    code = "from gamelib.recording.watchdog import Runaway\n"
    verdict = judge("best_moves", code + "def best_moves(game, state):\n    raise Runaway")
    shown = BeautifulSoup(verdict._repr_html_(), "html.parser")
    assert shown.code.text == "except:" and "`" not in shown.text


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("A child's `value` is the parent's, if `a < b`.", ["value", "a < b"]),
        ('Write `"<b>"`, and not "<i>" or `x`.', ['"<b>"', "x"]),
        ("your function returned 'a `b` <i>', and one ` more.", []),
        (r"Look at the `return` in this line: say(f'it\'s `a`')  # not `b` <i>", ["return"]),
    ],
)
def test_backticks_mark_code_but_a_students_own_stay_text(words, code):
    shown = BeautifulSoup(Verdict(NOT_YET, words, words)._repr_html_(), "html.parser")
    assert [each.text for each in shown("code")] == 2 * code and not shown("i")
    for each in shown("code"):
        each.replace_with(f"`{each.text}`")
    assert shown.text == f"✗ Not yet: {words}{words}"


def test_what_was_printed_on_the_failing_case_is_shown_and_cut_short():
    code = "def best_moves(game, state):\n    print('<b>mine', state)\n    return [99]"
    verdict = judge("best_moves", code)
    assert repr(verdict).count("<b>mine") == 1 and "&lt;b&gt;mine" in verdict._repr_html_()
    assert "mine" not in verdict.diagnosis
    flood = judge("best_moves", code.replace("'<b>mine'", "'x' * 10**6")).printed
    assert len(flood) < 2100 and flood.endswith("not shown.")


@pytest.mark.parametrize("exercise", ["best_line", "fastest", "has_five", "arrange", "halving"])
def test_numpys_numbers_are_accepted(exercise):
    wrapper = f"""
import numpy
def numpys(x):
    return type(x)(map(numpys, x)) if type(x) in (list, tuple) else numpy.array(x)[()]
{exercise} = lambda *given, inner={exercise}: numpys(inner(*given))
"""
    assert judge(exercise, source(exercise) + wrapper).status == "Passed"


def test_and_by_hand():
    by_hand = exercises_of("03_alpha_beta")["prune"]
    answer = {key: np.array(part)[()] for key, part in by_hand.question(0).answer.items()}
    assert by_hand.judge(answer, 0, 0).status == "Passed"


def test_a_listing_can_be_pasted_into_a_sheet(tmp_path):
    program = """
import gamelib
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance(ipython_dir=__import__("sys").argv[1])
shell.run_cell(__import__("sys").argv[2]).raise_error()
shell.run_cell(repr(gamelib.show_source(gamelib.alphabeta_value))).raise_error()
"""
    setup = cell(SHEETS["03_alpha_beta"].blank, "setup").source
    subprocess.run([sys.executable, "-c", program, str(tmp_path), setup], check=True)


def wrapped(exercise, result):
    """The worked answer, with `result` returned in place of its `answer`."""
    return f"""
from itertools import accumulate
exec({source(exercise)!r}, worked := dict(globals()))
calls = []
def {exercise}(*given):
    calls.append(answer := worked[{exercise!r}](*given))
    return {result}
"""


@pytest.mark.parametrize(
    ("exercise", "result", "words"),
    [
        ("best_line", "(0, answer)", "The last item"),
        ("best_line", "(answer, 0)", "The first item"),
        ("best_line", "iter(answer)", "Put them in a list"),
        ("best_line", "[*accumulate(answer, given[0].result, initial=given[1])]", "the positions"),
        ("best_moves", "[*answer, object()]", "Work this case by hand"),
        ("proof_size", "[answer]", "Return the item"),
        ("ending", "answer.capitalize()", "capital letters"),
        ("exchange", "-answer", "but for their sign"),
        ("exchange", "answer + len(calls)", "outlives the call"),
        ("exchange", "-inf", "start value"),
        ("tally", "(0, 0, 0) + tuple(answer)", "always has 3 items"),
        ("playout_mean", "round(answer, 3)", "Do not round"),
        ("win_chance", "100 * answer", "100 times too large"),
        ("tally", "dict(enumerate(answer))", "asks for a tuple or a list"),
        ("can_reach", "3 * answer - 1", "asks for True or False"),
        ("best_moves", "[*map(given[0].actions(given[1]).index, answer)]", "move's place"),
        ("safe_trap", "given[0].actions(given[1]).index(answer)", "move's place"),
        ("fastest", "answer[0], answer[1] and 100 * (-1) ** (answer[1] < 0) - answer[1]", "score"),
        ("tally", "given[0].terminal_test(given[1])", "Every game has these methods"),
        ("tally", "given[0].utility(given[1])", "say for whom"),
        ("real_choices", "answer + 1", "there should be eight"),
    ],
)
def test_a_right_answer_that_is_spoilt_on_its_way_out_is_told_how(exercise, result, words):
    verdict = judge(exercise, wrapped(exercise, result))
    assert verdict.status == "Not yet" and words in repr(verdict), verdict


@pytest.mark.parametrize("exercise", ["too_slow", "has_control"])
def test_an_empty_list_will_do_for_false_but_a_full_one_not_for_true(exercise):
    assert judge(exercise, wrapped(exercise, "answer or []")).status == "Passed"
    assert judge(exercise, wrapped(exercise, "[answer]")).status == "Not yet"


def test_an_argument_too_many_is_told_to_have_a_default():
    assert "default" in judge("tally", "def tally(game, state, depth): return 0").advice
    inner = "def tally(game, state): return (lambda one, two: 0)(1)"
    assert "default" not in judge("tally", inner).advice


def test_a_stack_must_also_value_a_game_that_is_over():
    spoilt = "\ndeep_value = lambda g, s, f=deep_value: f(g, s) * bool(g.actions(s))"
    assert "already over" in judge("no_recursion", source("no_recursion") + spoilt).finding


def test_a_tuple_of_one_is_not_written_as_a_number_in_brackets():
    assert [written(each) for each in [(), (1,), (1, 2)]] == ["()", "(1,)", "(1, 2)"]
