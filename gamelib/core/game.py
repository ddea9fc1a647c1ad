"""What a game is: six things that every search in the course relies on.

A game may offer more than these six. The extras are in optional.py.
"""

from collections.abc import Sequence
from typing import Any, Protocol

State = Any  # immutable and hashable: the position and the side to move, but no history
Move = Any
Line = tuple[Move, ...]  # moves that are played one after another

CHANCE = -1  # in a game with dice or cards, what `to_move` returns when nobody chooses


class Game(Protocol):
    """A game for two players who take turns, see everything, and want opposite things.

    Extra turns, chance and more players are among the extras.
    """

    @property
    def initial(self) -> State:
        """The state in which the game starts."""

    def to_move(self, state: State) -> int:
        """Whose turn it is: 0 or 1. Player 0 starts, and turns strictly alternate."""

    def actions(self, state: State) -> Sequence[Move]:
        """The legal moves, in a fixed order."""

    def result(self, state: State, move: Move) -> State:
        """The new state after a legal move. The old state is left as it was."""

    def is_terminal(self, state: State) -> bool:
        """Is the game over?"""

    def utility(self, state: State, player: int) -> float:
        """What a finished game is worth to `player`: +1 for a win, 0 a draw, -1 a loss."""
