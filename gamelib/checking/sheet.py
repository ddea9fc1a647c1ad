"""The object through which an exercise sheet asks its questions and checks the answers."""

import __future__

import os
from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from math import inf
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from gamelib.checking.by_hand import ByHand
from gamelib.checking.diagnoses import METADATA_KEY
from gamelib.checking.in_code import InCode
from gamelib.checking.own_checks import SUFFIX, find_checks
from gamelib.checking.verdict import NOT_YET, PASSED, Exercise, Verdict
from gamelib.core.arguments import check_count
from gamelib.core.errors import quote
from gamelib.recording.watchdog import time_limit
from gamelib.view.drawing.svg import Picture

# Each sheet's module in `sheets/`. It is imported only when that sheet is opened.
CHECKS = {
    "01_games_as_trees": "sheet01",
    "02_minimax": "sheet02",
    "03_alpha_beta": "sheet03",
    "03b_first_engine": "sheet03b",
    "04_heuristic_evaluation": "sheet04",
    "05_depth_penalised_scores": "sheet05",
    "06_making_search_fast": "sheet06",
    "07_monte_carlo_tree_search": "sheet07",
    "08_proof_number_search": "sheet08",
    "09_proofs_in_bounded_memory": "sheet09",
    "10_the_horizon_effect": "sheet10",
    "11_threat_analysis": "sheet11",
    "12_capstone": "sheet12",
    "13_dice_and_more_players": "sheet13",
    "14_solving_connect_four": "sheet14",
    "15_learning_by_self_play": "sheet15",
}
_NOTHING = object()
SHOWN = 0  # the seed of the cases in a visible check, which are the same for every class
# An answer that passes the visible cases may miss this many of the grader's, which are drawn in the
# same way. A rare bug misses more less than one time in 8,000. A table of answers misses far more.
FORGIVEN = 12


def exercises_of(name: str) -> dict[str, Exercise]:
    """The checks of one of the course's own sheets, by the names of its exercises."""
    if name not in CHECKS:
        raise ValueError(f"There is no sheet {quote(name)}. Choose from {', '.join(CHECKS)}.")
    return dict(import_module(f".sheets.{CHECKS[name]}", __package__).EXERCISES)


class Sheet:
    """The checks for one sheet. `seed` sets the numbers in the questions to work by hand."""

    def __init__(self, name: str, seed: int = 0):
        self._file = find_checks(name)
        if self._file is None and name not in CHECKS:
            raise ValueError(
                f"There is no sheet {quote(name)}. Choose from {', '.join(CHECKS)}. "
                f"An instructor's own sheet needs the file {name}{SUFFIX} beside it."
            )
        self._exercises = self._file.run() if self._file else exercises_of(name)
        self._seed = check_count("seed", seed)
        self._verdicts: dict[str, Verdict] = {}
        self._passed: dict[str, Any] = {}  # the answers that passed their latest check
        if compiler := getattr(get_ipython(), "compile", None):
            # The lessons' listings are annotated with names such as Game, which a sheet does not
            # import. So that they can be pasted, later cells leave annotations unevaluated.
            compiler.flags |= __future__.annotations.compiler_flag

    def _exercise(self, name: str) -> Exercise:
        if name not in self._exercises:
            known = ", ".join(self._exercises)
            raise ValueError(f"This sheet has no exercise {quote(name)}. It has {known}.")
        return self._exercises[name]

    def _blamed(self, name: str) -> AbstractContextManager[None]:
        """A student's errors become verdicts, so one that gets this far is the check's own."""
        return self._file.blamed(name, "the check itself failed. ") if self._file else nullcontext()

    def _judge(self, name: str, answer: Any) -> Verdict:
        exercise = self._exercise(name)
        with self._blamed(name):
            return exercise.judge(answer, self._seed, SHOWN)

    def question(self, name: str) -> Picture:
        """The picture for an exercise to work by hand."""
        exercise = self._exercise(name)
        if not isinstance(exercise, ByHand):
            raise ValueError(f"{name} is not worked by hand, so it has no picture.")
        with self._blamed(name):
            return exercise.question(self._seed).picture

    def check(self, name: str, answer: Any) -> None:
        """Show how an answer did. A wrong answer raises no error, but for `nbgrader validate`."""
        with time_limit(inf):  # each case has its own, and it is slow to start watching each time
            verdict = self._verdicts[name] = self._judge(name, answer)
        self._passed[name] = answer if verdict.status == PASSED else _NOTHING
        unseen = {} if verdict.status == PASSED else {METADATA_KEY: verdict.diagnosis}
        display(verdict, metadata=unseen)
        if verdict.picture:
            display(verdict.picture)
        if verdict.stepper:
            from gamelib.view.widgets.panel import Offer

            hint = f'To watch your function on this case, run sheet.step_through("{name}").'
            display(Offer("Step through my function on this case", verdict.stepper, hint))
        if verdict.status != PASSED and os.environ.get("NBGRADER_VALIDATING"):
            raise AssertionError(repr(verdict))  # an error is all that it looks for

    def step_through(self, name: str) -> Any:
        """A stepper for the case on which the last check of this exercise failed."""
        self._exercise(name)
        verdict = self._verdicts.get(name)
        if verdict is None or verdict.stepper is None:
            raise ValueError(
                f"There is no failed search to step through. Run the check for {name}."
            )
        return verdict.stepper()

    def require(self, name: str, answer: Any, seed: int) -> None:
        """Raise AssertionError if the answer fails its check, or knows only that check's cases."""
        exercise = self._exercise(name)
        if self._passed.get(name, _NOTHING) is not answer:  # or else it has only just passed
            verdict = self._judge(name, answer)
            if verdict.status != PASSED:
                raise AssertionError(f"{name}: {verdict.status}")
        with self._blamed(name):
            misses = (
                exercise.misses(answer, seed, FORGIVEN + 1) if isinstance(exercise, InCode) else 0
            )
        if misses > FORGIVEN:
            raise AssertionError(f"{name}: {NOT_YET}")

    def progress(self, without: Collection[str] = ()) -> None:
        """Print how each exercise, but for those named, did when it was last checked."""
        for name in (name for name in self._exercises if name not in without):
            verdict = self._verdicts.get(name)
            print(f"{name}: {verdict.status if verdict else 'Not checked'}")
