"""Checks that work from recorded answers, so that students need not be given the functions.

The visible cases are the same for everyone, so what the reference and each wrong function say on
them can be worked out beforehand. Grading has the whole file, and tries further cases.
Copies that a class already has import `withheld` and `with_answers`, so both must keep working.
"""

import base64
import pickle
import zlib
from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields, is_dataclass, replace
from functools import cache, partial
from typing import Any, NoReturn

from gamelib.checking.by_hand import ByHand, Question
from gamelib.checking.in_code import Case, InCode, cases_for
from gamelib.checking.sheet import SHOWN
from gamelib.checking.verdict import Exercise
from gamelib.games.tree import TreeGame
from gamelib.view.drawing.svg import Picture


def withheld(*_: Any, **__: Any) -> NoReturn:
    """In the students' copy, this stands for whatever was taken out."""
    raise LookupError("this needs code that is marked as a solution, and so is not handed out.")


def record(exercise: InCode | ByHand, question_seed: int) -> bytes:
    facts: tuple[Any, ...]
    if isinstance(exercise, ByHand):
        question = exercise.question(question_seed)
        pictures = filter(None, (question.picture, question.worked_picture()))
        words = question.answer, dict(question.mistakes), question.advice, question.working
        facts = question_seed, [astuple(each) for each in pictures], words
    else:
        cases = cases_for(exercise.cases, SHOWN)
        functions = {"": exercise.right, **exercise.mistakes}
        answers = {say: [list(each(case)) for case in cases] for say, each in functions.items()}
        facts = _fingerprint(cases), answers
    return pickle.dumps(facts, protocol=4)


def packed(records: dict[str, bytes]) -> str:
    """As text that gives nothing away at a glance. It is no secret from one who unpacks it."""
    return base64.encodebytes(zlib.compress(pickle.dumps(records, protocol=4))).decode()


def with_answers(exercises: dict[str, Any], text: str) -> dict[str, Exercise]:
    """The last line of a students' copy calls this, with what `packed` wrote."""
    exercises = dict(exercises)
    for name, each in pickle.loads(zlib.decompress(base64.b64decode(text))).items():
        restore = _one_question if isinstance(exercises[name], ByHand) else _answered
        exercises[name] = restore(exercises[name], *pickle.loads(each))
    return exercises


@dataclass(frozen=True)
class _OneQuestion(ByHand):
    seed: int

    def question(self, seed: int) -> Question:
        if seed != self.seed:
            raise ValueError(
                f"these checks were handed out for the sheet with QUESTION_SEED = {self.seed}."
            )
        return super().question(seed)


def _one_question(_: ByHand, seed: int, pictures: list[Any], words: Any) -> ByHand:
    picture, *worked = (Picture(*each) for each in pictures)
    question = Question(picture, *words)._replace(worked=(lambda: worked[0]) if worked else None)
    return _OneQuestion(lambda _: question, seed)


def _answered(exercise: InCode, fingerprint: int, answers: dict[str, list[Any]]) -> InCode:
    places: dict[int, int] = {}  # of each case, by its identity

    @cache
    def cases(seed: int) -> Sequence[Case]:
        if seed != SHOWN:
            withheld()
        made = cases_for(exercise.cases, seed)
        # Answers to other cases would fail a right function.
        if _fingerprint(made) != fingerprint:
            raise ValueError(
                "the cases are not those whose answers were recorded. They must depend on the "
                "seed alone, and not on the clock, the computer or the order of a set."
            )
        places.update({id(case): place for place, case in enumerate(made)})
        return made

    def look_up(say: str, case: Case) -> Any:
        return answers[say][places[id(case)]]

    mistakes = {say: partial(look_up, say) for say in exercise.mistakes}
    right = partial(look_up, "")
    return replace(exercise, cases=cases, right=right, mistakes=mistakes, descends=False)


def _fingerprint(cases: Sequence[Case]) -> int:
    # A tree's state is only the number of a node, so the tree counts as well.
    trees = [case.game.tree if isinstance(case.game, TreeGame) else None for case in cases]
    return zlib.crc32(_text([trees, [(case.state, case.extra) for case in cases]]).encode())


def _text(thing: Any) -> str:
    """Like repr, but the same in every process: no addresses, and sets in order."""
    if isinstance(thing, set | frozenset | dict):
        items = thing.items() if isinstance(thing, dict) else thing
        return str(sorted(map(_text, items)))
    if isinstance(thing, list | tuple):
        return f"[{','.join(map(_text, thing))}]"
    if is_dataclass(thing) and not isinstance(thing, type):
        return _text([getattr(thing, each.name) for each in fields(thing) if each.compare])
    if isinstance(thing, float):
        return f"{thing:.9g}"  # computers differ in the last digits
    return repr(thing) if isinstance(thing, int | str) else ""
