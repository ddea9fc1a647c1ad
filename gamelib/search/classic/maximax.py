"""Maximax: the best play against an opponent who is trying to help."""

from gamelib.core.game import Game, State
from gamelib.core.result import SearchResult
from gamelib.core.turns import check_suits
from gamelib.search.driver import search_each_move


def maximax_value(game: Game, state: State, me: int, known: dict[State, float]) -> float:
    """My utility from `state`, if both players do what is best for me."""
    if game.is_terminal(state):
        return game.utility(state, me)
    if state not in known:
        children = [game.result(state, move) for move in game.actions(state)]
        known[state] = max(maximax_value(game, child, me, known) for child in children)
    return known[state]


def maximax(game: Game, state: State) -> SearchResult:
    """The first move after which the mover's best outcome is still possible."""
    check_suits("maximax", game, extra_turns=True)
    known: dict[State, float] = {}
    return search_each_move(
        lambda game, child: maximax_value(game, child, game.to_move(state), known), game, state
    )
