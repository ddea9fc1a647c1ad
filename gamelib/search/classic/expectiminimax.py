"""Expectiminimax: minimax, with an average wherever chance decides."""

from math import inf
from typing import Any

from gamelib.core.arguments import check_position
from gamelib.core.game import CHANCE, Game, Line, State
from gamelib.core.result import SearchResult
from gamelib.core.scores import Evaluation
from gamelib.core.turns import check_suits, has_chance, side_of
from gamelib.search.classic.horizon import Horizon
from gamelib.search.classic.minimax import minimax
from gamelib.search.driver import Score, refereed


def expectiminimax_line(
    game: Any, state: State, me: int, depth: int, score: Score
) -> tuple[float, Line]:
    """What `state` is worth to `me` on average, and the best moves as far as chance's next turn."""
    mover = game.to_move(state)
    if game.is_terminal(state) or (depth == 0 and mover != CHANCE):
        return score(game, state), ()
    if mover == CHANCE:
        average = 0
        for outcome, probability in game.chances(state).items():
            child = game.result(state, outcome)
            value, line = expectiminimax_line(game, child, me, depth, score)
            average += probability * value
        return average, ()
    best = -inf if mover == me else inf
    best_line: Line = ()
    for move in game.actions(state):
        child = game.result(state, move)
        value, line = expectiminimax_line(game, child, me, depth - 1, score)
        if not best_line or (value > best if mover == me else value < best):
            best, best_line = value, (move, *line)
    return best, best_line


def expectiminimax(
    game: Game, state: State, depth: int | None = None, evaluate: Evaluation | None = None
) -> SearchResult:
    """The move with the best expected utility, in a two-player game with chance.

    `depth` counts the players' moves, and not chance's. A finished game scores its utility, and
    is averaged with evaluations, so `evaluate` must estimate the utility, on the same scale.
    """
    check_position(game, state)
    check_suits("expectiminimax", game, extra_turns=True, chance=True)
    if not has_chance(game):
        return minimax(game, state, depth, evaluate)
    horizon, me = Horizon(game, depth, evaluate), side_of(game, state)
    with refereed(game, state, zero_sum=True) as referee:
        value, line = expectiminimax_line(referee, state, me, horizon.plies, horizon.score_for(me))
    move, costs = line[0] if line else None, (referee.nodes, referee.seconds)
    return SearchResult(move, value, line, *costs, horizon.depth, solved=not horizon.guessed)
