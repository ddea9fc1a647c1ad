"""What a game may offer besides its six members. Each extra is a small protocol.

A game need not name these protocols: having the members is enough. Code that wants an extra asks
`offers(game, Protocol)`, or calls one of the functions at the end, which fall back on a default.
"""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple, Protocol, TypeGuard, TypeVar

from gamelib.core.declarations import unwatched
from gamelib.core.game import Game, Line, Move, State

# About the rules.


class GivesExtraTurns(Game, Protocol):
    @property
    def alternates(self) -> bool:
        """False if whoever `to_move` names moves next, even twice running."""


class CountsPlayers(Game, Protocol):
    @property
    def players(self) -> int:
        """`to_move` gives a number below this, and the utilities need not sum to zero."""


class RollsDice(Game, Protocol):
    def chances(self, state: State) -> Mapping[Move, float]:
        """Where `to_move` gives CHANCE: the probability of each outcome that `actions` lists."""


class KeepsScore(Game, Protocol):
    @property
    def keeps_score(self) -> bool:
        """True if utilities may be any numbers that sum to zero, and not only +1, 0 and -1."""


class ListsLeaves(Game, Protocol):
    @property
    def leaves(self) -> Sequence[float]:
        """Player 0's utility in every finished game, as a TreeGame can list them."""


class LimitsRepetition(Game, Protocol):
    @property
    def repetitions(self) -> int | None:
        """The game ends when one state has come up this many times."""


class JudgesRepetition(Game, Protocol):
    def repetition_winner(self, states: Sequence[State]) -> int | None:
        """Who wins by repetition? `states` starts where the state first came up. None draws."""


class KnowsCheck(Game, Protocol):
    def in_check(self, state: State) -> bool:
        """Must the side to move answer an attack at once?"""


# Advice for the searches. What threat analysis asks for is in threats.py.


class Evaluates(Game, Protocol):
    def evaluate(self, state: State) -> float:
        """The stock evaluation, for the side to move."""


class OrdersMoves(Game, Protocol):
    def ordered_actions(self, state: State) -> Sequence[Move]:
        """The moves that are worth trying, the likely ones first."""


class PicksAtRandom(Game, Protocol):
    def random_action(self, state: State, generator: Random) -> Move:
        """A random legal move, found more quickly than by listing them all."""


class HasNoisyMoves(Game, Protocol):
    def noisy_actions(self, state: State) -> Sequence[Move]:
        """The few moves, such as captures, that change the evaluation by a lot."""


# What makes `solve` fast. Each is asked only about an unfinished game.


class HasKeys(Game, Protocol):
    def table_key(self, state: State) -> int:
        """From 0 to 2**52 - 1. States may share a key only if they are worth exactly the same."""


class KnowsSafeMoves(Game, Protocol):
    def safe_actions(self, state: State) -> Sequence[Move]:
        """The moves that do not lose at once, the likely ones first. A best move must be there."""


class BoundsTheResult(Game, Protocol):
    def win_in_bounds(self, state: State) -> tuple[int, int]:
        """The worst and the best that the mover can get: n to win in n plies, -n to lose, or 0."""


# Reading, writing and drawing.


class ReadsStates(Game, Protocol):
    def parse(self, text: str) -> State: ...


class ReadsMoves(Game, Protocol):
    def parse_move(self, state: State, text: str) -> Move: ...


class Transcript(NamedTuple):
    """A game as someone wrote it down."""

    start: State
    moves: Line
    winner: int | None  # if it names one
    reason: str  # why the game ended, or "" if it does not say


class ReadsGames(Game, Protocol):
    def parse_game(self, text: str) -> Transcript: ...


class WritesStates(Game, Protocol):
    def format(self, state: State) -> str: ...


class WritesMoves(Game, Protocol):
    def format_move(self, state: State, move: Move) -> str: ...


class HasRows(Game, Protocol):
    def rows(self, state: State) -> Sequence[str]:
        """The board from the top row down, written with X, O and `.`."""


class PlacesMoves(Game, Protocol):
    def move_cell(self, state: State, move: Move) -> tuple[int, int] | None:
        """The row and the column, in `rows`, of the cell on which to click for this move."""


class DrawsItself(Game, Protocol):
    def board_svg(self, state: State) -> str:
        """An <svg> with a viewBox. A click on an element with data-move="..." plays that move."""


class DrawsItselfSmall(Game, Protocol):
    def small_svg(self, state: State) -> str:
        """The same, at the size of a tree's node."""


class NamesPlayers(Game, Protocol):
    @property
    def player_names(self) -> Sequence[str]:
        """What pictures call the players, from player 0 on."""


class NamesStates(Game, Protocol):
    def name(self, state: State) -> str:
        """What pictures call this node of a TreeGame, or "" if it has no name."""


Extra = TypeVar("Extra")


def members_of(protocol: type) -> tuple[str, ...]:
    """The names that `protocol` adds to those that it inherits."""
    return tuple(name for name in vars(protocol) if not name.startswith("_"))


def offers(game: object, protocol: type[Extra]) -> TypeGuard[Extra]:
    """Does `game` have the members of `protocol`?

    `isinstance` would not do: from Python 3.12, it cannot see the members of a wrapped game.
    """
    return all(hasattr(game, name) for name in members_of(protocol))


def keeps_score(game: Game) -> bool:
    """Are this game's utilities scores in their own right, not just win, draw and loss?"""
    return offers(game, KeepsScore) and bool(game.keeps_score)


def move_order(game: Game) -> Callable[[State], Sequence[Move]]:
    """The game's `ordered_actions`, or its `actions` if it suggests no order."""
    return game.ordered_actions if offers(game, OrdersMoves) else game.actions


def in_check_of(game: Game) -> Callable[[State], bool]:
    """The game's `in_check`. In a game without one, nobody is ever in check."""
    return game.in_check if offers(game, KnowsCheck) else lambda state: False


@unwatched
def state_text(game: Game, state: State) -> str:
    """The state in the game's notation, or as Python prints it if the game has none."""
    return str(game.format(state) if offers(game, WritesStates) else state)


@unwatched
def move_text(game: Game, state: State, move: Move) -> str:
    """The move in the game's notation, or as Python prints it if the game has none."""
    return str(game.format_move(state, move) if offers(game, WritesMoves) else move)
