"""Depth-penalised scores: a win is worth less the longer it takes, and a loss costs less."""

from dataclasses import replace
from math import inf

from gamelib.core.game import Game, State
from gamelib.core.optional import keeps_score
from gamelib.core.result import SearchResult
from gamelib.core.scores import WIN, only_wins_and_losses, outcome, win_distance
from gamelib.core.turns import check_suits
from gamelib.search.driver import search_each_move


def penalised_value(game: Game, state: State, win: int, ply: int = 0) -> float:
    """The score of `state` for the side to move, `ply` moves below the root.

    `win` must be more than the length of the longest game.
    """
    if game.is_terminal(state):
        return outcome(game, state) * (win - ply)
    best = -inf
    for move in game.actions(state):
        child = game.result(state, move)
        best = max(best, -penalised_value(game, child, win, ply + 1))
    return best


def penalised_minimax(game: Game, state: State) -> SearchResult:
    """The quickest win, or else a draw, or else the slowest loss. A win in n scores WIN - n."""
    check_suits("penalised_minimax", game)
    if not only_wins_and_losses(game):
        raise ValueError("A depth penalty needs wins, draws and losses: utilities of +1, 0 or -1.")
    found = search_each_move(lambda game, child: -penalised_value(game, child, WIN, 1), game, state)
    if game.is_terminal(state):
        return found if keeps_score(game) else replace(found, value=WIN * found.value)
    value = round(found.value / WIN) if keeps_score(game) else found.value
    return replace(found, value=value, win_in=win_distance(found.value))
