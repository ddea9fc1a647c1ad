"""The static search, which is threat analysis's counterpart to quiescence search."""

from math import inf

from gamelib.core.game import Game, State
from gamelib.core.shortcuts import NO_LINE
from gamelib.search.selective.guide import Scored
from gamelib.search.selective.threat_rules import ThreatGuide, once_each


def static_value(
    game: Game, state: State, depth: int, ply: int, alpha: float, beta: float, guide: ThreatGuide
) -> Scored:
    """Empty the threat sets, for at most `depth` more plies, before trusting the evaluation."""
    if game.is_terminal(state):
        return guide.final_score(state, ply), NO_LINE
    if depth == 0:
        return guide.evaluate(state), NO_LINE
    best, line = guide.standing_value(state, depth), NO_LINE
    if best >= beta:
        return best, line
    forced = best == -inf  # a threat that cannot be ignored: every answer must be tried
    moves = guide.in_order(state, ply) if forced else guide.static_moves(state, depth, alpha)
    for move in once_each(moves):
        child, floor = game.result(state, move), max(alpha, best)
        value, rest = static_value(game, child, depth - 1, ply + 1, -beta, -floor, guide)
        if -value > best:
            best, line = -value, (move, *rest)
        if best >= beta:
            break
    return best, line
