"""What a search thinks of every move, and not only of its favourite."""

from collections.abc import Iterator
from warnings import warn

from gamelib.arena.players import Player, check_player, consult, fresh
from gamelib.core.arguments import starting_state
from gamelib.core.errors import quote
from gamelib.core.game import Game, Move, State
from gamelib.core.optional import move_text
from gamelib.core.referee import OutOfBudget, Referee, unwrapped
from gamelib.core.result import SearchResult
from gamelib.core.turns import is_chance
from gamelib.core.wrappers import Restricted
from gamelib.search.monte_carlo.sampling import MonteCarloResult


class NoValues(ValueError):
    """The player answers with a bare move."""


def move_values(search: Player, game: Game, state: State | None = None) -> dict[Move, float]:
    """For each legal move, the value that `search` gives `state` if that is the only move.

    If a search met its limit with nothing to say, a warning names its move.
    """
    check_player(search)
    state = starting_state(game, state)
    searched = dict(searches_by_move(search, game, state))
    if unrated := [move for move, result in searched.items() if not has_opinion(result)]:
        names = ", ".join(move_text(game, state, move) for move in unrated)
        warn(
            f"The numbers for these moves mean nothing, since the search met its limit before it "
            f"had a value for them: {names}. A 0 there is no draw. Give the search a higher limit.",
            stacklevel=2,
        )
    return {move: result.value for move, result in searched.items()}


def has_opinion(result: SearchResult) -> bool:
    """If not, its value is a stand-in, such as 0, which says nothing about its move."""
    return result.playouts > 0 if isinstance(result, MonteCarloResult) else result.depth != 0


def searches_by_move(
    search: Player, game: Game, state: State
) -> Iterator[tuple[Move, SearchResult]]:
    """Each move with its search, as it finishes. If `game` runs out of time, raises OutOfBudget."""
    if is_chance(game, state):
        raise ValueError("Chance is to move here, so nobody has moves to compare.")
    referee, budgets = Referee(game), unwrapped(game)[1]
    for move in () if game.is_terminal(state) else referee.actions(state):
        # What a player learnt with only this move allowed would be false in the real game.
        answer = consult(fresh(search), Restricted(referee, state, move), state, 0)
        if not isinstance(answer, SearchResult):
            raise NoValues(
                f"This player gives no values: it returned {quote(answer)}, where a search such "
                "as minimax returns a SearchResult."
            )
        # Many searches answer even when they are cut short, with whatever they have so far.
        if any(budget.is_late() for budget in budgets):
            raise OutOfBudget
        yield move, answer
