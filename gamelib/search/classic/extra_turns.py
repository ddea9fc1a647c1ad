"""Minimax and alpha-beta for a game in which a player may move twice running.

Negamax changes a value's sign at every ply, because every ply changes the player. Here the sign
changes only if the player does.
"""

from math import inf

from gamelib.core.game import Game, Line, State
from gamelib.search.driver import Score


def minimax_turns(game: Game, state: State, depth: float, score: Score) -> tuple[float, Line]:
    """`minimax_line`, with extra turns."""
    if depth == 0 or game.is_terminal(state):
        return score(game, state), ()
    best = -inf
    best_line: Line = ()
    for move in game.actions(state):
        child = game.result(state, move)
        value, line = minimax_turns(game, child, depth - 1, score)
        if game.to_move(child) != game.to_move(state):
            value = -value
        if value > best:
            best, best_line = value, (move, *line)
    return best, best_line


def alphabeta_turns(
    game: Game, state: State, depth: float, score: Score, alpha: float = -inf, beta: float = inf
) -> tuple[float, Line]:
    """`alphabeta_line`, with extra turns. The window changes sides only when the value does."""
    if depth == 0 or game.is_terminal(state):
        return score(game, state), ()
    best = -inf
    best_line: Line = ()
    for move in game.actions(state):
        child = game.result(state, move)
        if game.to_move(child) == game.to_move(state):
            value, line = alphabeta_turns(game, child, depth - 1, score, alpha, beta)
        else:
            value, line = alphabeta_turns(game, child, depth - 1, score, -beta, -alpha)
            value = -value
        if value > best:
            best, best_line = value, (move, *line)
        if best >= beta:
            break
        alpha = max(alpha, best)
    return best, best_line
