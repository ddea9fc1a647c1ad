"""Try an instructor's checks on the mistakes that they list."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from gamelib.checking import ByHand, Case, InCode
from gamelib.checking.in_code import Answers, cases_for
from gamelib.checking.own_checks import ChecksFile
from gamelib.checking.sheet import FORGIVEN, SHOWN
from gamelib.checking.verdict import PASSED, Verdict
from gamelib.core.errors import quote

_QUESTIONS = 20  # how many seeds a question is tried with, beside the class's own


def audit(file: ChecksFile, name: str, exercise: Any, seeds: Sequence[int]) -> None:
    """Raise ChecksError unless each mistake fails, and gets its own advice."""
    if isinstance(exercise, ByHand):
        verdicts = _by_hand(file, name, exercise, seeds)
    else:
        verdicts = _in_code(file, name, exercise)
    with file.blamed(name):
        for advice, verdict in verdicts:
            if verdict.status == PASSED:
                raise file.fault(
                    name,
                    f"the mistake {advice!r} passes the check. Add a case on which it goes wrong.",
                )
            if advice not in verdict.advice:
                raise file.fault(
                    name,
                    f"the mistake {advice!r} does not get its advice. The student would be told: "
                    f"{' '.join(repr(verdict).split())}\nIf that is another mistake's advice, add "
                    "a case on which the two differ, or make them one.",
                )


def question_seeds(class_seed: int) -> list[int]:
    return list(dict.fromkeys([class_seed, *range(_QUESTIONS)]))


def _by_hand(
    file: ChecksFile, name: str, exercise: ByHand, seeds: Sequence[int]
) -> Iterator[tuple[str, Verdict]]:
    for seed in seeds:
        question = exercise.question(seed)
        if exercise.question(seed)[:2] != question[:2]:
            words = "one seed gives two questions. Draw every number from the generator given."
            raise file.fault(name, words)
        question.worked_picture()
        for advice, parts in question.mistakes.items():
            yield advice, exercise.judge(question.answer | parts, seed, SHOWN)


def _in_code(file: ChecksFile, name: str, exercise: InCode) -> Iterator[tuple[str, Verdict]]:
    cases = cases_for(exercise.cases, SHOWN)
    for advice, answers in {"": exercise.right, **exercise.mistakes}.items():
        whose = f"the mistake {advice!r}" if advice else "the reference"
        with file.blamed(name, f"{whose} must give an answer on every case, but raised "):
            found = [answers(case) for case in cases]
        for each in found:
            # With a string or a tuple, `answer in each` would work, and mean something else.
            if not isinstance(each, list) or not (each or advice):
                words = f"{whose} must give a list of every answer that counts, not {quote(each)}."
                raise file.fault(name, words)
            if any(answer is None for answer in each):
                raise file.fault(
                    name,
                    f"{whose} returns None on some case. A check takes that for a missing "
                    "`return`, so ask for another answer there, such as -1 or an empty list.",
                )
    exercise.draw(cases[0])  # with no mistake listed, a student would be the first to try it
    # The stand-in's answers are tidy already, and it is called in the usual way.
    plain = replace(exercise, call=None, tidy=lambda answer: answer)
    for advice, answers in exercise.mistakes.items():
        yield advice, plain.judge(_StandIn(exercise.right, answers, cases), 0, SHOWN)


class _StandIn:
    """Answers as a student who has made one mistake would."""

    def __init__(self, right: Answers, wrong: Answers, cases: Sequence[Case]):
        self._right, self._wrong = right, wrong
        self._cases: dict[tuple[int, Any], list[Case]] = {}
        for case in cases:
            self._cases.setdefault((id(case.game), case.state), []).append(case)

    def __call__(self, watched: Any, state: Any, *extra: Any) -> Any:
        game = vars(watched)["_game"]
        known = (each for each in self._cases.get((id(game), state), []) if each.extra == extra)
        case = next(known, Case(game, state, extra))
        right, given = self._right(case), self._wrong(case)
        return next((each for each in given if each not in right), right[0])


def can_be_learnt(exercise: InCode) -> bool:
    """Would a table of the visible answers, with one guess for the rest, pass in grading?"""

    def key(case: Case) -> str:
        return repr((getattr(case.game, "tree", case.game), case.state, case.extra))

    shown = set(map(key, cases_for(exercise.cases, SHOWN)))
    fresh = [case for case in cases_for(exercise.cases, SHOWN + 1) if key(case) not in shown]
    guesses = Counter(answer for case in fresh for answer in set(map(repr, exercise.right(case))))
    return len(fresh) - max(guesses.values(), default=0) <= FORGIVEN
