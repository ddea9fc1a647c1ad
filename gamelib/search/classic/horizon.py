"""Where `expectiminimax` and `maxn` stop, and how they score what they find there.

They take averages, so a win cannot be worth WIN: the slightest chance of one would swamp all else.
Finished games keep their utilities, and an evaluation must be on the same scale.
"""

from collections.abc import Callable, Mapping, Sized
from numbers import Real
from typing import Any
from warnings import warn

from gamelib.core.arguments import check_count
from gamelib.core.declarations import unwatched
from gamelib.core.errors import GameError, quote
from gamelib.core.game import Game, State
from gamelib.core.optional import Evaluates, keeps_score, offers
from gamelib.core.scores import check_evaluation
from gamelib.core.turns import player_count, utilities
from gamelib.search.driver import Score

Vector = tuple[float, ...]  # a number for each player

LONGEST = 300  # moves. With a roll after each, that is within Python's stack.
_OUTRANKS_A_WIN = (
    "The evaluation goes beyond +1 or -1, so this search may prefer an unfinished game to a win. "
    "Scale it to lie between those. If your game has real scores, give it keeps_score = True."
)


@unwatched
class Horizon:
    def __init__(self, game: Any, depth: int | None, evaluate: Callable[..., Any] | None):
        check_evaluation(evaluate)
        self.depth = None if depth is None else check_count("depth", depth, 0, LONGEST)
        self.plies = LONGEST if self.depth is None else self.depth
        self.guessed = False  # has any position been evaluated?
        self._game, self._evaluate, self._players = game, evaluate, player_count(game)
        self._may_warn = self._players == 2 and not keeps_score(game)

    def scores(self, game: Game, state: State) -> Vector:
        if game.is_terminal(state):
            return utilities(game, state)
        if self.depth is None:
            raise GameError(
                f"This game is still not over after {LONGEST} moves, and may go on for ever, so it "
                "cannot be searched to its end. Give the search a depth, or use mcts."
            )
        self.guessed = True
        values = self._as_vector(self._estimate(state), state)
        if self._may_warn and max(map(abs, values)) > 1:
            self._may_warn = False
            warn(_OUTRANKS_A_WIN, stacklevel=1)
        return values

    def score_for(self, player: int) -> Score:
        @unwatched
        def score(game: Game, state: State) -> float:
            return self.scores(game, state)[player]

        return score

    def _estimate(self, state: State) -> Any:
        if self._evaluate is not None:
            return self._evaluate(self._game, state)
        return self._game.evaluate(state) if offers(self._game, Evaluates) else [0] * self._players

    def _as_vector(self, given: Any, state: State) -> Vector:
        """With one player or two, a number for the side to move says it all."""
        values: Any = given
        if isinstance(given, Real) and self._players <= 2:
            sides = range(self._players)
            values = [given if side == self._game.to_move(state) else -given for side in sides]
        fits = isinstance(values, Sized) and len(values) == self._players
        if fits and not isinstance(values, Mapping | set):
            vector = tuple(values)
            if all(isinstance(value, Real) and value == value for value in vector):  # nan is not
                return vector
        wanted = "a number for the side to move, or " if self._players <= 2 else ""
        raise ValueError(
            f"The evaluation returned {quote(given)}. It must return {wanted}a tuple with a number "
            f"for each of the {self._players} players."
        )
