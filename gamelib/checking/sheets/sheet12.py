"""Checks for 12_capstone: each is a match against one of the project's opponents."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from gamelib.arena.games import GameRecord, forfeit_cause
from gamelib.arena.matches import MatchResult, forfeits
from gamelib.checking import diagnoses
from gamelib.checking.borrowing import ready_made_search
from gamelib.checking.running import Mishap, Printed, run
from gamelib.checking.verdict import NOT_YET, PASSED, UNTOUCHED, Exercise, Verdict
from gamelib.core.game import Move, State
from gamelib.search.engine import iterative_deepening
from gamelib.studies.project import GAME, as_player, challenge, check_engine
from gamelib.view.pictures.show import show


def _winning(state: Any) -> list[Move]:
    return [move for move in GAME.actions(state) if GAME.result(state, move).winner == state.player]


def _blunders(result: MatchResult) -> Iterator[tuple[State, Move, Move, str]]:
    """The moves that two plies of search would have avoided, each with a better one."""
    for number, record in enumerate(result.records):
        for state, move in zip(record.states(GAME), record.moves, strict=False):
            if state.player == number % 2 and record.winner == 1 - state.player:
                safe = [m for m in GAME.actions(state) if not _winning(GAME.result(state, m))]
                if wins := _winning(state):
                    yield state, move, wins[0], "missed a win in one move"
                elif safe and move not in safe:
                    rescue = iterative_deepening(GAME, state, depth=6)
                    if (rescue.win_in or 0) >= 0:  # or else it was lost already
                        yield state, move, rescue.move, "let its opponent win in one move"


def _forfeited(engine: Any, lost: list[GameRecord]) -> Verdict:
    state, reason = lost[0].states(GAME)[-1], forfeit_cause(lost[0])
    printed = Printed()
    advice = "Count every call of `result`, and stop before you make one too many."
    diagnosis = diagnoses.TOO_MANY_NODES
    if not reason.startswith("OverBudget"):
        advice = "A move is a column that is not full, counted from 0. Pictures count from 1."
        diagnosis = "Forfeits a game, by an illegal move or an error"
        try:
            # Once more, to find the line that fails.
            run(as_player(engine), GAME, state, printed=printed)
        except NotImplementedError:
            return UNTOUCHED
        except Mishap as mishap:
            reason, advice, diagnosis = mishap.finding, mishap.advice, mishap.diagnosis
        if "NameError" in reason:
            advice = "Is it spelt right, and defined in a cell above the first check?"
    finding = f"your engine forfeited {len(lost)} of its games. In the position below: {reason}"
    return Verdict(NOT_YET, finding, advice, show(GAME, state), None, diagnosis, printed.shown())


@dataclass(frozen=True)
class Challenge:
    """Passed by a score whose whole interval is above 50%.

    Only the question's seed counts, so grading plays the very games that the student saw.
    """

    opponent: str
    advice: str

    def judge(self, answer: Any, question_seed: int, case_seed: int) -> Verdict:
        try:
            check_engine(answer)
            if name := ready_made_search(answer):
                advice = "Write that part yourself: that is the project."
                finding = f"your engine relies on the package's {name}."
                return Verdict(NOT_YET, finding, advice, diagnosis=diagnoses.BORROWED)
            result = run(lambda: challenge(answer, self.opponent, seed=question_seed))
        except ValueError as error:
            return Verdict(NOT_YET, str(error), diagnosis=diagnoses.WRONG_FORM)
        except Mishap as mishap:
            return Verdict(NOT_YET, mishap.finding, mishap.advice, diagnosis=mishap.diagnosis)
        if lost := forfeits(result, 0):
            return _forfeited(answer, lost)
        finding = f"against {self.opponent}, your engine {repr(result).splitlines()[0]}."
        if result.interval[0] > 0.5:
            return Verdict(PASSED, finding)
        finding += " The whole interval must be above 50%."
        for state, move, better, slip in _blunders(result):
            advice = f"In this position it {slip}. Does it always finish a search of two plies?"
            picture = show(GAME, state, {move: "played", better: "better"})
            return Verdict(NOT_YET, finding, advice, picture, diagnosis=f"The engine {slip}")
        return Verdict(NOT_YET, finding, self.advice, diagnosis=diagnoses.NO_CLEAR_WIN)


_DEEPER = "Get more from your nodes: cut-offs, the middle columns first, and iterative deepening."
_WISER = "An evaluation makes no nodes, so it is free to be as good as you can make it."

EXERCISES: dict[str, Exercise] = {
    "random": Challenge("random", "Take a win when there is one, and stop your opponent's."),
    "blocker": Challenge(
        "blocker", "It makes no slip of one move. See further, or prefer the middle."
    ),
    "sampler": Challenge("sampler", _DEEPER),
    "centrist": Challenge("centrist", f"{_DEEPER} Does it lose slowly, as in lesson 5?"),
    "champion": Challenge(
        "champion", f"{_WISER} One idea will hardly be enough: try the two hints together."
    ),
}
