"""What the provers have in common: their question, their answer, and a table of proofs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from gamelib.core.arguments import check_game, check_position
from gamelib.core.errors import quote
from gamelib.core.game import Game, Move, State
from gamelib.core.optional import offers
from gamelib.core.referee import OutOfBudget, check_equality, unwrapped
from gamelib.core.turns import check_suits


class Outcome(StrEnum):
    PROVEN = "proven"  # the player to move can force a win
    DISPROVEN = "disproven"  # that player cannot: the best to hope for is a draw, or a loss
    UNKNOWN = "unknown"  # the nodes, the time or the memory ran out

    def __repr__(self) -> str:
        return repr(self.value)


@dataclass(frozen=True)
class ProofResult:
    """A prover's answer. Only a proven win has a `move`, a `line` and `plies`."""

    outcome: Outcome
    move: Move
    line: tuple[Move, ...]  # the win against the stubbornest defence, as far as the budget allowed
    plies: int | None  # this proof wins within so many plies; a quicker win may exist
    nodes: int  # calls of game.result
    stored: int  # the most nodes held at once
    seconds: float = field(compare=False, repr=False)


class Proof(NamedTuple):
    """From this position, `winner` can force a win within `plies`."""

    winner: int
    plies: int
    move: Move  # the winner's move, or the loser's stubbornest defence


class ProofTable(dict[State, Proof]):
    """The positions of one game that are known to be won. A prover reads it, and adds to it.

    Each of the winner's moves leads to a proof with fewer plies, and so does every defence.
    That is why following the table must end in a win, and cannot go round in circles.
    """

    def __init__(self, game: Game):
        check_game(game)
        self.game = unwrapped(game)[0]

    def __repr__(self) -> str:
        return f"<ProofTable of {len(self):,} positions>"

    def is_for(self, game: Game) -> bool:
        ours, theirs = self.game, unwrapped(game)[0]
        comparable = type(ours) is type(theirs) and hasattr(ours, "__dict__")
        return ours is theirs or (comparable and vars(ours) == vars(theirs))

    def strategy(self, state: State) -> dict[State, Move]:
        """The winner's move in every position that any defence can bring about from `state`."""
        game = self.game
        check_position(game, state)
        check_equality(game, state)
        strategy, waiting, seen = {}, [state], {state}
        while waiting:
            if game.is_terminal(state := waiting.pop()):
                continue
            if state not in self:
                raise ValueError(
                    "This table holds no proof of that position. First pass the table to a prover, "
                    "as in pn_search(game, state, proven=table), and see that it says 'proven'."
                )
            if game.to_move(state) == self[state].winner:
                strategy[state] = self[state].move
            for move in [strategy[state]] if state in strategy else game.actions(state):
                if (child := game.result(state, move)) not in seen:
                    seen.add(child)
                    waiting.append(child)
        return strategy


def record(proven: dict[State, Proof], state: State, proof: Proof) -> None:
    """Keep the shorter of two proofs, since the entries that lead here count on its length."""
    if state not in proven or proof.plies < proven[state].plies:
        proven[state] = proof


def check_question(game: Game, state: State, proven: Any) -> None:
    """The arguments that every prover has: the position, and any table of proofs."""
    check_position(game, state)
    check_suits("A prover", game, extra_turns=True)
    if proven is None:
        return
    if not isinstance(proven, ProofTable):
        raise ValueError(f"proven must be a table, from ProofTable(game), not {quote(proven)}.")
    if not proven.is_for(game):
        raise ValueError("That table is for another game. Make a new one with ProofTable(game).")
    check_equality(game, state)


class WatchesProver(Protocol):
    """A stand-in for a game that is recording the search, as `proof_history` does."""

    def watch_prover(self, gauges: Callable[[], tuple[float, ...]]) -> None: ...


def show_gauges(game: Game, gauges: Callable[[], tuple[float, ...]]) -> None:
    """`gauges()` gives the nodes held now, and the root's numbers if they are known."""
    if offers(game, WatchesProver):
        game.watch_prover(gauges)


def follow(game: Game, state: State, next_move: Callable[[State], Move]) -> tuple[Move, ...]:
    """The moves that `next_move` plays out from `state`, until the game or the budget ends."""
    line = []
    try:
        while not game.is_terminal(state):
            line.append(next_move(state))
            state = game.result(state, line[-1])
    except OutOfBudget:
        pass
    return tuple(line)
