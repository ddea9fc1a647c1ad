"""An exercise whose answer is a few numbers, worked out by hand from a seeded picture."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import isclose
from typing import Any, NamedTuple

from gamelib.arena.games import seeded_globals
from gamelib.checking.diagnoses import UNFINISHED, UNKNOWN, WRONG_FORM
from gamelib.checking.running import without_numpy
from gamelib.checking.verdict import NOT_ATTEMPTED, NOT_YET, PASSED, Verdict
from gamelib.core.errors import quote
from gamelib.view.drawing.svg import Picture
from gamelib.view.drawing.words import listed

_MOST_DRAWS = 20_000  # for one question


def _is_number(given: Any) -> bool:
    return isinstance(given, int | float | Fraction)


def _are_numbers(given: Any) -> bool:
    return isinstance(given, list | tuple | set) and all(map(_is_number, given))


_KINDS: dict[type, tuple[Callable[[Any], bool], str]] = {
    list: (_are_numbers, "a list of numbers"),
    str: (lambda given: isinstance(given, str), 'a letter in quotation marks, such as "A"'),
}


class Question(NamedTuple):
    picture: Picture
    answer: dict[str, Any]  # each part is a number, a letter, or a list of numbers in any order
    mistakes: Mapping[str, dict[str, Any]] = {}  # by its advice, the wrong parts that it gives
    advice: str = ""  # for any other wrong answer
    working: str = ""  # shown once the answer is right, and in the key
    worked: Callable[[], Picture] | None = None  # draws a picture to go with the working

    def worked_picture(self) -> Picture | None:
        return self.worked() if self.worked else None


def _check_form(question: Any) -> None:
    if not isinstance(question, Question):
        raise ValueError(f"a by-hand generator must return a Question, not {quote(question)}.")
    if not isinstance(question.picture, Picture):
        raise ValueError("a Question begins with a picture, such as show(game, state) returns.")
    if not isinstance(question.answer, dict) or not question.answer:
        raise ValueError('the answer must be a dict of its parts, such as {"value": 3}.')
    for key, part in question.answer.items():
        if not (isinstance(part, int | float | str | list) and _same(part, part)):
            raise ValueError(f"{key!r} must be a number, a string or a list of numbers.")
    if not isinstance(question.mistakes, Mapping):
        raise ValueError('the mistakes must be a dict, as in {"Your advice.": {"value": 4}}.')
    if not (question.worked is None or callable(question.worked)):
        raise ValueError("`worked` must be a function that draws, as in `lambda: show(game)`.")
    for advice, parts in question.mistakes.items():
        if not isinstance(parts, dict) or not parts.keys() <= question.answer.keys():
            raise ValueError(f"the mistake {advice!r} must be a dict with the answer's keys.")


def _same(given: Any, expected: Any) -> bool:
    if isinstance(expected, list):
        return _are_numbers(given) and sorted(given) == sorted(expected)
    if isinstance(expected, str):
        return isinstance(given, str) and given.strip().upper() == expected.strip().upper()
    if isinstance(given, Fraction) and abs(given) < 1e300:
        given = float(given)
    if isinstance(given, float) and _is_number(expected):  # 0.1 + 0.2 is not quite 0.3
        return isclose(given, expected, rel_tol=0, abs_tol=1e-9)
    return _is_number(given) and given == expected


@dataclass(frozen=True)
class ByHand:
    make: Callable[[random.Random], Question | None]  # None, if the numbers drawn would be dull

    def __post_init__(self) -> None:
        if not callable(self.make):
            raise ValueError("ByHand takes a function that makes a Question. Do not call it.")

    def question(self, seed: int) -> Question:
        """A question on which each known mistake gives a wrong answer of its own."""
        generator = random.Random(seed)
        with seeded_globals(seed):
            for _ in range(_MOST_DRAWS):
                if (question := self.make(generator)) is not None:
                    _check_form(question)
                    answers = [question.answer | each for each in [{}, *question.mistakes.values()]]
                    if all(answers.count(each) == 1 for each in answers):
                        return question
        raise ValueError(
            f"in {_MOST_DRAWS:,} draws there was no Question on which the right answer and those "
            "of the mistakes all differ."
        )

    def judge(self, answer: Any, question_seed: int, case_seed: int) -> Verdict:
        question = self.question(question_seed)
        if not isinstance(answer, Mapping) or set(answer) != set(question.answer):
            keys = listed([repr(key) for key in question.answer])
            return Verdict(
                NOT_YET, f"the answer must be a dict with the keys {keys}.", diagnosis=WRONG_FORM
            )
        answer = {key: without_numpy(part) for key, part in answer.items()}
        blank = [key for key in question.answer if answer[key] is ...]
        if len(blank) == len(answer):
            finding = "replace each ... in the cell above, run it, then run this."
            return Verdict(NOT_ATTEMPTED, finding, diagnosis=NOT_ATTEMPTED)
        for key, right in question.answer.items():
            fits, wanted = _KINDS.get(type(right), (_is_number, "a number"))
            if isinstance(right, str) and len(right) > 1:
                wanted = "text in quotation marks"
            if key not in blank and not fits(answer[key]):
                finding = f"{key!r} must be {wanted}, not {quote(answer[key])}."
                return Verdict(NOT_YET, finding, diagnosis=WRONG_FORM)
        wrong = [key for key, right in question.answer.items() if not _same(answer[key], right)]
        if not wrong:
            return Verdict(PASSED, "all correct.", question.working, question.worked_picture())
        if blank == wrong:
            finding = f"right so far. Still blank: {listed([*map(repr, blank)])}."
            return Verdict(NOT_YET, finding, diagnosis=UNFINISHED)
        wrong = [key for key in wrong if key not in blank]

        def matches(parts: dict[str, Any]) -> int:
            return sum(key in parts and _same(answer[key], parts[key]) for key in wrong)

        def fit(advice: str) -> tuple[int, bool]:
            parts = question.mistakes[advice]
            return matches(parts), all(_same(answer[key], parts[key]) for key in parts)

        likely = max(question.mistakes, key=fit, default="")
        parts = question.mistakes.get(likely, {})
        escaped = [k for k in parts.keys() - {*wrong, *blank} if not _same(answer[k], parts[k])]
        explains = 2 * matches(parts) > len(wrong) and matches(parts) >= len(escaped)
        finding = f"look again at {listed([*map(repr, wrong)])}."
        advice, diagnosis = (likely, likely) if explains else (question.advice, UNKNOWN)
        return Verdict(NOT_YET, finding, advice, question.picture, diagnosis=diagnosis)
