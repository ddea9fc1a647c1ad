"""Alpha-beta: minimax's answer, without the branches that cannot change it."""

from math import inf

from gamelib.core.game import Game, Line, State
from gamelib.core.result import SearchResult
from gamelib.core.scores import Evaluation
from gamelib.core.turns import check_suits, has_extra_turns
from gamelib.search.classic.extra_turns import alphabeta_turns
from gamelib.search.driver import Score, search_to_depth


def alphabeta_value(game: Game, state: State, alpha: float = -inf, beta: float = inf) -> float:
    """The value of `state` for the side to move, if it lies between alpha and beta.

    Otherwise a bound: a result <= alpha is an upper bound, and one >= beta a lower bound.
    """
    if game.is_terminal(state):
        return game.utility(state, game.to_move(state))
    best = -inf
    for move in game.actions(state):
        child = game.result(state, move)
        best = max(best, -alphabeta_value(game, child, -beta, -alpha))
        if best >= beta:  # the opponent can already avoid coming here
            break
        alpha = max(alpha, best)
    return best


def alphabeta_line(
    game: Game, state: State, depth: float, score: Score, alpha: float = -inf, beta: float = inf
) -> tuple[float, Line]:
    """Alpha-beta that looks only `depth` plies ahead, and also returns the best line."""
    if depth == 0 or game.is_terminal(state):  # the cut-off test
        return score(game, state), ()
    best = -inf
    best_line: Line = ()
    for move in game.actions(state):
        child = game.result(state, move)
        value, line = alphabeta_line(game, child, depth - 1, score, -beta, -alpha)
        if -value > best:  # not >=, because a tie may be only a bound
            best, best_line = -value, (move, *line)
        if best >= beta:
            break
        alpha = max(alpha, best)
    return best, best_line


def alphabeta(
    game: Game, state: State, depth: int | None = None, evaluate: Evaluation | None = None
) -> SearchResult:
    """The same move, value and line as `minimax` with the same arguments, in fewer nodes."""
    check_suits("alphabeta", game, extra_turns=True)
    kernel = alphabeta_turns if has_extra_turns(game) else alphabeta_line
    return search_to_depth(kernel, game, state, depth, evaluate)
