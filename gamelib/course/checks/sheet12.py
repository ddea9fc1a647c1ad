"""Checks for 12_capstone: each is a match against one of the ladder's opponents."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from gamelib.arena.matches import MatchResult, forfeits
from gamelib.course.checks.borrowing import ready_made_search
from gamelib.course.checks.running import Mishap, run
from gamelib.course.checks.verdict import NOT_YET, PASSED, UNTOUCHED, Exercise, Verdict
from gamelib.games.game import Move, State
from gamelib.project import GAME, challenge, check_engine
from gamelib.view.show import show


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
                    yield state, move, safe[0], "let its opponent win in one move"


@dataclass(frozen=True)
class Rung:
    """Passed by a score whose whole interval is above 50%.

    Only the question's seed counts, so grading plays the very games that the student saw.
    """

    opponent: str
    advice: str

    def judge(self, answer: Any, question_seed: int, case_seed: int) -> Verdict:
        try:
            check_engine(answer)
            if name := ready_made_search(answer):
                advice = "Write the search yourself: that is the project."
                return Verdict(NOT_YET, f"your engine relies on the package's {name}.", advice)
            result = run(lambda: challenge(answer, self.opponent, seed=question_seed))
        except ValueError as error:
            return Verdict(NOT_YET, str(error))
        except Mishap as mishap:
            return Verdict(NOT_YET, mishap.finding, mishap.advice)
        if lost := forfeits(result, 0):
            reason = lost[0].reason.partition("forfeited. ")[2]
            if reason.startswith("NotImplementedError"):
                return UNTOUCHED
            finding = f"your engine forfeited {len(lost)} of its games. One is below. {reason}"
            advice = "It must return a legal move every time, and within its nodes."
            return Verdict(NOT_YET, finding, advice, show(GAME, lost[0].states(GAME)[-1]))
        finding = f"against {self.opponent}, your engine {repr(result).splitlines()[0]}."
        if result.interval[0] > 0.5:
            return Verdict(PASSED, finding)
        finding += " The whole interval must be above 50%."
        for state, move, better, slip in _blunders(result):
            advice = f"In this position it {slip}. Does it always finish a search of two plies?"
            return Verdict(NOT_YET, finding, advice, show(GAME, state, {move: "?", better: "!"}))
        return Verdict(NOT_YET, finding, self.advice)


_DEEPER = "Get more from your nodes: cut-offs, the middle columns first, and iterative deepening."
_WISER = "Your evaluation is free, since it makes no nodes. Teach it what lesson 4 found."

EXERCISES: dict[str, Exercise] = {
    "random": Rung("random", "Take a win when there is one, and stop your opponent's."),
    "blocker": Rung("blocker", "It makes no slip of one move. See further, or prefer the middle."),
    "sampler": Rung("sampler", _DEEPER),
    "centrist": Rung("centrist", f"{_DEEPER} {_WISER}"),
    "champion": Rung("champion", f"{_WISER} Then replay your losses, and look for a pattern."),
}
