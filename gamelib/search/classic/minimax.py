"""Minimax: look at every line of play, and assume that both sides choose their best."""

from math import inf

from gamelib.core.game import Game, Line, State
from gamelib.core.result import SearchResult
from gamelib.core.scores import Evaluation
from gamelib.core.turns import check_suits, has_extra_turns
from gamelib.search.classic.extra_turns import minimax_turns
from gamelib.search.driver import Score, search_to_depth


def minimax_value(game: Game, state: State) -> float:
    """The value of `state` for the side to move."""
    if game.is_terminal(state):
        return game.utility(state, game.to_move(state))
    best = -inf
    for move in game.actions(state):
        child = game.result(state, move)
        best = max(best, -minimax_value(game, child))  # your gain is my loss
    return best


def minimax_line(game: Game, state: State, depth: float, score: Score) -> tuple[float, Line]:
    """The value of `state` as seen `depth` plies ahead, and the moves that lead there."""
    if depth == 0 or game.is_terminal(state):
        return score(game, state), ()
    best = -inf
    best_line: Line = ()
    for move in game.actions(state):
        child = game.result(state, move)
        value, line = minimax_line(game, child, depth - 1, score)
        if -value > best:
            best, best_line = -value, (move, *line)
    return best, best_line


def minimax(
    game: Game, state: State, depth: int | None = None, evaluate: Evaluation | None = None
) -> SearchResult:
    """The best move in `state`; of equal moves, the first.

    With no `depth` the value is a utility. With one, a win scores WIN, and a position that
    is unfinished after `depth` plies scores `evaluate(game, state)`, for its side to move.
    """
    check_suits("minimax", game, extra_turns=True)
    kernel = minimax_turns if has_extra_turns(game) else minimax_line
    return search_to_depth(kernel, game, state, depth, evaluate)
