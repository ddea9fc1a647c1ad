"""An exercise whose answer is a function, judged by how it behaves on many cases."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import islice, permutations
from math import isclose, isnan
from numbers import Real
from typing import Any, NamedTuple, Self

from gamelib.arena.games import seeded_globals
from gamelib.checking import diagnoses, repairs, slips
from gamelib.checking.borrowing import ready_made_search
from gamelib.checking.running import Mishap, Printed, Watched, run, without_numpy
from gamelib.checking.verdict import NOT_YET, PASSED, UNTOUCHED, Verdict
from gamelib.core.errors import quote
from gamelib.core.game import Game, State
from gamelib.core.optional import move_text
from gamelib.games.tictactoe import TicTacToe
from gamelib.games.tree import TreeGame
from gamelib.view.drawing.svg import MUTED, Picture, captioned
from gamelib.view.drawing.words import counted, listed, value_text
from gamelib.view.pictures.show import show

_EVIDENCE = 200  # further cases to try, to tell one misconception from another
_NEEDS_NO_MORE = diagnoses.RAISE_LEFT_IN, diagnoses.UNFINISHED, diagnoses.OUT_OF_TIME
# Different code can give the same answers, so a diagnosis claims no more than this.
FITS = "Your answers fit a common mistake. "
_BY_HAND = "Work this case by hand, and find the first place where your code disagrees."


class Case(NamedTuple):
    game: Game
    state: State
    extra: tuple[Any, ...] = ()  # the function's other arguments
    note: str = ""  # those arguments, in words
    allowed: int | None = None  # the most nodes that an efficient answer makes


Answers = Callable[[Case], Sequence[Any]]  # every answer that counts as right


def plain(answer: Any) -> Any:
    """The answer with its lists made into tuples, so that a student may return either."""
    return tuple(map(plain, answer)) if isinstance(answer, list | tuple) else answer


def written(answer: Any) -> str:
    if isinstance(answer, tuple):
        more = ", ..." if len(answer) > 12 else "," if len(answer) == 1 else ""
        return f"({', '.join(map(written, answer[:12]))}{more})"
    if isinstance(answer, float) and not isnan(answer):
        return value_text(answer)
    return quote(answer)


def returned(case: Case, answer: Any, right: Sequence[Any]) -> str:
    given, wanted = written(answer), written(right[0])
    if given == wanted:  # they differ only in later digits
        return f"your function returned {quote(answer)}, but the answer is {quote(right[0])}."
    return f"your function returned {given}, but the answer is {wanted}."


def as_truth(answer: Any) -> Any:
    """`a & b` gives a number for true or false, and `items and test` an empty list for false."""
    is_empty = isinstance(answer, list | tuple | set) and not answer
    return bool(answer) if is_empty or isinstance(answer, int) else plain(answer)


def without_the_game(function: Any, game: Game, state: State, *extra: Any) -> Any:
    return function(*extra)


def _among(answer: Any, right: Sequence[Any]) -> bool:
    if isinstance(answer, Real) and isinstance(right[0] if right else None, float):
        return any(isclose(answer, each, abs_tol=1e-9) for each in right)
    try:
        return answer in right
    except ValueError:  # an array, which will not say whether it equals anything
        return False


def _is_over(case: Case, game: Watched) -> bool:
    return case.allowed is not None and game.nodes > case.allowed


@lru_cache(maxsize=16)
def cases_for(cases: Callable[[int], Sequence[Case]], seed: int) -> Sequence[Case]:
    with seeded_globals(seed):
        made = list(cases(seed))
    if not made or not all(isinstance(case, Case) for case in made):
        raise ValueError(f"cases(seed) must give a list of Case(game, state), not {quote(made)}.")
    if not all(isinstance(case.extra, tuple) for case in made):
        raise ValueError("a case's `extra` must be a tuple, such as (depth,).")
    return made


def draw_case(case: Case) -> Picture:
    picture = show(case.game, case.state)
    if not isinstance(case.game, TreeGame):
        return picture
    key = "Moves are numbered from the left, starting at 0."
    if isinstance(case.game.tree, Mapping):
        key += " Nodes with the same name, on levels with the same mover, are one state."
    return captioned(picture, key, MUTED)


def _check_functions(right: Any, mistakes: Any) -> None:
    if not callable(right):
        raise ValueError(f"the right answer must be given as a function, not {quote(right)}.")
    if not isinstance(mistakes, Mapping) or not all(
        isinstance(advice, str) and advice.strip() and callable(wrong)
        for advice, wrong in mistakes.items()
    ):
        raise ValueError('the mistakes must be a dict, as in {"Your advice.": wrong_function}.')


@dataclass(frozen=True)
class InCode:
    """The answer is a function, called as function(game, state, *case.extra)."""

    cases: Callable[[int], Sequence[Case]]  # from a seed; the smallest first
    right: Answers
    # For each misconception: what to tell the student, and the answers to which it leads.
    mistakes: Mapping[str, Answers] = field(default_factory=dict)
    complain: Callable[[Case, Any, Sequence[Any]], str] = returned
    tidy: Callable[[Any], Any] = plain
    # Advice from one wrong answer alone, for when nothing better is known. It may be "".
    guess: Callable[[Case, Any, Sequence[Any]], str] | None = None
    too_slow: str = ""  # advice for an answer that makes more nodes than a case allows
    call: Callable[..., Any] | None = None  # call(function, game, state), if it is not as above
    steppable: bool = True  # is the tree small enough to step through?
    draw: Callable[[Case], Picture | None] = draw_case
    mishaps: Mapping[str, str] = field(default_factory=dict)  # advice, by words in the finding
    # Advice for a function that never gets to the end when this is the answer, and otherwise does.
    stuck_on: Mapping[Any, str] = field(default_factory=dict)
    runaway: int = 20_000  # nodes, far more than any right answer makes on one case
    # Two misconceptions may give the same answers. The second is the one that searches again.
    if_repeating: Mapping[str, str] = field(default_factory=dict)
    has_endings: bool = True  # must an answer ask whether the game is over?
    can_be_masked: bool = False  # might a change to an innocent line hide a mistake from the cases?
    barred: Sequence[type] = ()  # the package's classes that the sheet says to do without
    descends: bool = True  # may a wrong answer be followed down, to states that are not cases?

    def __post_init__(self) -> None:
        if not callable(self.cases):
            raise ValueError("`cases` must be a function of a seed. Give it without calling it.")
        _check_functions(self.right, self.mistakes)
        if not all(isinstance(words, str) for words in self.mishaps):
            raise ValueError('`mishaps` goes by words in quotes, as in {"KeyError": "Advice."}.')

    @classmethod
    def from_functions(
        cls,
        cases: Callable[[int], Sequence[Case]],
        reference: Callable[..., Any],
        mistakes: Mapping[str, Callable[..., Any]] | None = None,
        **options: Any,
    ) -> Self:
        """The reference and the wrong functions are written just as a student's answer is."""

        def answers(function: Callable[..., Any], case: Case) -> list[Any]:
            call = partial(made.call, function) if made.call else function
            answer = call(case.game, case.state, *deepcopy(case.extra))
            return [made.tidy(without_numpy(answer))]

        _check_functions(reference, mistakes := mistakes or {})
        # Nothing is known of the task, so the advice assumes nothing about it.
        options = {"has_endings": False, "descends": False} | options
        made = cls(cases, partial(answers, reference), **options)
        wrong = {advice: partial(answers, each) for advice, each in mistakes.items()}
        return replace(made, mistakes=wrong)

    def judge(self, answer: Any, question_seed: int, case_seed: int) -> Verdict:
        if not callable(answer):
            finding = f"the answer must be a function, not {quote(answer)}."
            return Verdict(NOT_YET, finding, diagnosis=diagnoses.WRONG_FORM)
        if name := ready_made_search(answer, self.barred):
            advice = "Write that part yourself: that is the exercise."
            finding = f"your function relies on the package's {name}."
            return Verdict(NOT_YET, finding, advice, diagnosis=diagnoses.BORROWED)
        try:
            with seeded_globals(case_seed):
                return self._try_cases(answer, cases_for(self.cases, case_seed))
        except NotImplementedError:
            return UNTOUCHED

    def misses(self, function: Any, seed: int, most: int) -> int:
        """On how many of the seed's cases the function fails, counting no further than `most`."""
        failed = (
            case for case in cases_for(self.cases, seed) if not self._is_right(function, case)
        )
        try:
            with seeded_globals(seed):
                return len(list(islice(failed, most)))
        except (Mishap, NotImplementedError):
            return most

    def _is_right(self, function: Any, case: Case) -> bool:
        """Raises Mishap only for an interrupt."""
        game = self._watched(case) if case.allowed is None else Watched(case.game, case.allowed + 1)
        try:
            answer = self._ask(function, case, game)
        except Mishap as mishap:
            if mishap.diagnosis == diagnoses.OUT_OF_TIME:
                raise
            return False
        return _among(answer, self.right(case)) and not _is_over(case, game)

    def _try_cases(self, function: Any, cases: Sequence[Case]) -> Verdict:
        slow = None  # the first case that took too many nodes. A wrong answer matters more.
        for number, case in enumerate(cases):
            game, printed = self._watched(case), Printed()
            try:
                answer = self._ask(function, case, game, printed)
            except Mishap as mishap:
                is_interrupt = mishap.diagnosis == diagnoses.OUT_OF_TIME
                if is_interrupt or not (slow or _is_over(case, game)):
                    return self._no_answer(function, cases, number, mishap, printed)
                finding = mishap.finding
                if "stopped at its budget" in finding and not slow:
                    finding = f"your function went far over the {case.allowed:,} nodes allowed."
                slow = slow or (number, finding, printed)
                break
            if not _among(answer, self.right(case)):
                return self._wrong_answer(function, cases, number, answer, printed)
            if _is_over(case, game) and not slow:
                finding = f"the answer is right, but took {counted(game.nodes, 'node')}. "
                slow = number, f"{finding}This case allows {case.allowed:,}.", printed
        if not slow:
            return Verdict(PASSED, f"right on all {len(cases):,} cases.")
        number, finding, printed = slow
        why = slips.calls_the_original(function)
        if not why:
            line = self._line_at_fault(function, cases, number)
            # A small change may get under the budget by luck, so the rule is stated as well.
            advice = f"{self.too_slow}\n{line[0]}".strip() if line else self.too_slow
            why = advice, diagnoses.TOO_MANY_NODES
        return self._failure(function, cases[number], finding, why, printed)

    def _watched(self, case: Case) -> Watched:
        return Watched(case.game, max(self.runaway, 2 * (case.allowed or 0)))

    def _ask(
        self, function: Any, case: Case, game: Watched | None = None, printed: Printed | None = None
    ) -> Any:
        extra, game = deepcopy(case.extra), game or self._watched(case)
        call = partial(self.call, function) if self.call else function
        answer = run(call, game, case.state, *extra, printed=printed)
        if extra != case.extra:
            advice = "Build a new one, and leave the caller's as it was."
            raise Mishap(
                "your function changed the argument that it was given.",
                advice,
                "Changes the argument that it is given",
            )
        try:
            return self.tidy(without_numpy(answer))
        except RecursionError:
            finding = "your function returned a list that holds itself, or is nested without end."
            raise Mishap(finding, "", diagnoses.WRONG_FORM) from None
        except (TypeError, ValueError):  # as when `tidy` is `sorted`, and the answer is a number
            finding = f"your function returned {quote(answer)}, which is not the kind of answer "
            advice = "Read what the task says to return."
            raise Mishap(f"{finding}asked for.", advice, diagnoses.WRONG_FORM) from None

    def _line_at_fault(
        self, function: Any, cases: Sequence[Case], failed: int, thorough: bool = True
    ) -> slips.Explanation | None:
        def is_right(variant: Any, number: int) -> bool:
            return self._is_right(variant, cases[number])

        return repairs.line_at_fault(function, is_right, len(cases), failed, thorough)

    def _reshaped(
        self, function: Any, cases: Sequence[Case], failed: int
    ) -> slips.Explanation | None:
        """Does it work out the right thing, and hand it back in the wrong form?"""

        def reshaped(reshape: Callable[[Any], Any], *arguments: Any) -> Any:
            return reshape(function(*arguments))

        def by_place(*arguments: Any) -> Any:
            return slips.by_place(arguments[0], arguments[1], function(*arguments))

        variants: dict[str, Any] = {
            say: partial(reshaped, reshape) for say, reshape in slips.RESHAPINGS.items()
        }
        variants["You give a move's place in game.actions(state). Give the move itself."] = by_place
        with suppress(Mishap):
            for say, variant in variants.items():
                if all(self._is_right(variant, case) for case in (cases[failed], *cases)):
                    return say, diagnoses.WRONG_FORM
        return None

    def _wrong_answer(
        self, function: Any, cases: Sequence[Case], number: int, answer: Any, printed: Printed
    ) -> Verdict:
        case = cases[number]
        why = slips.calls_the_original(function) or slips.method_not_called(function)
        why = why or slips.window_not_swapped(partial(self._ask, function, case))
        if not why:
            known, fits_fully = self._misconception(function, case, answer, cases)
            if known and known[0] in self.if_repeating and self._repeats_moves(function, case):
                known = self.if_repeating[known[0]], self.if_repeating[known[0]]
            known = known and (FITS + known[0], known[1])
            line = None
            if not self.can_be_masked:
                line = self._line_at_fault(function, cases, number, thorough=not fits_fully)
            if known and fits_fully and line:
                line = f"{known[0]}\n{line[0]}", known[1]
            why = (
                line or (known if fits_fully else self._reshaped(function, cases, number)) or known
            )
            why = why or slips.keeps_a_table(function) or self._never_ends(function)
            why = why or slips.remembers(answer, partial(self._ask, function, case))
            why = why or slips.result_dropped(function)
            why = why or slips.in_the_answer(answer, self.right(case)[0], self._usual(cases))
            if not why and self.guess and (say := self.guess(case, answer, self.right(case))):
                why = say, diagnoses.UNKNOWN
        if not why:
            return self._deepest_failure(function, case, answer, printed)
        finding = self.complain(case, answer, self.right(case))
        return self._failure(function, case, finding, why, printed)

    def _no_answer(
        self, function: Any, cases: Sequence[Case], number: int, mishap: Mishap, printed: Printed
    ) -> Verdict:
        why: slips.Explanation | None = mishap.advice, mishap.diagnosis
        # After an interrupt, the function is not run again: it would hang once more.
        if mishap.diagnosis not in _NEEDS_NO_MORE:
            why = self._stuck(function, cases, number)
            if not why and (line := self._line_at_fault(function, cases, number)):
                why = line[0], mishap.diagnosis
            if mishap.diagnosis != diagnoses.ILLEGAL_MOVE:
                why = why or self._never_ends(function)
        if not why:
            special = [say for words, say in self.mishaps.items() if words in mishap.finding]
            why = mishap.advice, mishap.diagnosis
            if special:
                why = special[0], f"{mishap.diagnosis}. {special[0]}"
        return self._failure(function, cases[number], mishap.finding, why, printed)

    def _usual(self, cases: Sequence[Case]) -> Iterator[Any]:
        return (answer for case in cases for answer in self.right(case))

    def _never_ends(self, function: Any) -> slips.Explanation | None:
        return slips.ignores_the_end(function) if self.has_endings and not self.call else None

    def _repeats_moves(self, function: Any, case: Case) -> bool:
        """Does it search a state again, other than by making every child twice?"""
        game, made = self._watched(case), Counter[tuple[State, Any]]()
        play = game.result

        def result(state: State, move: Any) -> State:
            made[state, move] += 1
            return play(state, move)

        vars(game)["result"] = result
        with suppress(Mishap):
            self._ask(function, case, game)
        return len(set(made.values())) > 1

    def _stuck(self, function: Any, cases: Sequence[Case], failed: int) -> slips.Explanation | None:
        for answer, say in self.stuck_on.items():
            if answer in self.right(cases[failed]) and self._is_stuck_on(answer, function, cases):
                return say, say
        return None

    def _is_stuck_on(self, answer: Any, function: Any, cases: Sequence[Case]) -> bool:
        def finishes(case: Case) -> bool:
            with suppress(Mishap):
                self._ask(function, case, Watched(case.game, 500))
                return True
            return False

        such = (case for case in cases if answer in self.right(case))
        others = (case for case in cases if answer not in self.right(case))
        return not any(map(finishes, islice(such, 3))) and all(map(finishes, islice(others, 20)))

    def _misconception(
        self, function: Any, failed: Case, answer: Any, cases: Sequence[Case]
    ) -> tuple[slips.Explanation | None, bool]:
        """The one behind this wrong answer and most of the others. Is it behind all of them?"""
        suspects = [say for say, wrong in self.mistakes.items() if _among(answer, wrong(failed))]
        sample = list(cases[:: 1 + len(cases) // _EVIDENCE]) if suspects else []

        def tells_apart(case: Case, one: str, other: str) -> bool:
            excused = self.mistakes[other](case)
            return any(not _among(each, excused) for each in self.mistakes[one](case))

        for pair in permutations(suspects, 2):  # two flaws may differ on only a rare case
            if not any(tells_apart(case, *pair) for case in sample):
                sample += islice((case for case in cases if tells_apart(case, *pair)), 1)
        evidence = []
        for case in sample:
            try:
                evidence.append((case, self._ask(function, case)))
            except Mishap as mishap:
                if mishap.diagnosis == diagnoses.OUT_OF_TIME:  # it might hang on all the rest
                    return None, False

        def agreement(advice: str) -> int:
            return sum(_among(given, self.mistakes[advice](case)) for case, given in evidence)

        def fits_the_passes(advice: str) -> bool:
            passed = cases[: cases.index(failed)]
            wrong = self.mistakes[advice]
            return all(any(_among(each, self.right(c)) for each in wrong(c)) for c in passed)

        likely = max(suspects, key=lambda say: (agreement(say), fits_the_passes(say)), default="")
        if likely and agreement(likely) >= 0.9 * len(evidence) and fits_the_passes(likely):
            # A rare flaw gives the right answer on most cases, so agreeing on those proves little.
            # It must also agree where it, or the student, is wrong.
            flawed = self.mistakes[likely]
            telling = [
                _among(given, flawed(case))
                for case, given in evidence
                if not any(_among(each, self.right(case)) for each in flawed(case))
                or not _among(given, self.right(case))
            ]
            if sum(telling) >= 0.6 * len(telling):
                return (likely, likely), agreement(likely) == len(sample)
        return None, False

    def _deepest_failure(self, function: Any, case: Case, answer: Any, printed: Printed) -> Verdict:
        """Follow a wrong answer down the tree, to a position whose children are all got right."""
        advice, seen = _BY_HAND, {case.state}
        while self._can_start_anywhere(case):
            game, rights, wrong = case.game, [], None
            children = {m: game.result(case.state, m) for m in game.actions(case.state)}
            going = {m: child for m, child in children.items() if not game.is_terminal(child)}
            for move, child in going.items():
                below, output = case._replace(state=child), Printed()
                try:
                    given = self._ask(function, below, printed=output)
                except Mishap as mishap:
                    if mishap.diagnosis == diagnoses.OUT_OF_TIME:
                        break
                    continue
                if _among(given, self.right(below)):
                    name = move_text(game, case.state, move)
                    rights.append(f"{written(given)} after move {name}")
                elif child not in seen:
                    wrong = below, given, output
                    break
            if wrong:
                case, answer, printed = wrong
                seen.add(case.state)
                continue
            if not children:
                advice = f"This game is already over, so no search is needed. {_BY_HAND}"
            elif not going:
                advice = f"Every move here ends the game, so it goes wrong in one ply. {_BY_HAND}"
            elif len(rights) == len(going):
                advice = (
                    "Called on each unfinished position one move later, your function is right: "
                    f"it gives {listed(rights)}. So it goes wrong only when it starts from here. "
                    f"{_BY_HAND}"
                )
            break
        finding = self.complain(case, answer, self.right(case))
        return self._failure(function, case, finding, (advice, diagnoses.UNKNOWN), printed)

    def _can_start_anywhere(self, case: Case) -> bool:
        """Is the same question a fair one at any other state of this game?"""
        is_small = type(case.game) in (TreeGame, TicTacToe) and self.steppable and self.descends
        return is_small and not self.call and all(isinstance(each, int) for each in case.extra)

    def _failure(
        self, function: Any, case: Case, finding: str, why: slips.Explanation, printed: Printed
    ) -> Verdict:
        def stepper() -> Any:
            from gamelib.view.widgets.stepper import step_through

            return step_through(function, case.game, case.state, *deepcopy(case.extra))

        finding = f"{case.note}, {finding}" if case.note else finding
        offer = stepper if self.steppable and not self.call else None
        advice, diagnosis = why
        return Verdict(NOT_YET, finding, advice, self.draw(case), offer, diagnosis, printed.shown())
