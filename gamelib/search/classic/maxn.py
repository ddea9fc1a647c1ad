"""Max^n, by Luckhardt and Irani (1986): every player takes what is best for that player."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from gamelib.core.game import CHANCE, Game, Line, State
from gamelib.core.result import SearchResult
from gamelib.core.scores import format_score
from gamelib.core.turns import side_of
from gamelib.search.classic.horizon import Horizon, Vector
from gamelib.search.driver import refereed


@dataclass(frozen=True, repr=False)
class MaxnResult(SearchResult):
    values: Vector = field(kw_only=True)  # for each player; `value` is the mover's

    def __repr__(self) -> str:
        return (
            f"MaxnResult(move={self.move!r}, values=({', '.join(map(format_score, self.values))}), "
            f"line={self.line!r}, nodes={self.nodes}, depth={self.depth}, solved={self.solved})"
        )


def maxn_line(
    game: Any, state: State, depth: int, scores: Callable[[Game, State], Vector]
) -> tuple[Vector, Line]:
    """What `state` is worth to each player, and the best moves as far as chance's next turn."""
    mover = game.to_move(state)
    if game.is_terminal(state) or (depth == 0 and mover != CHANCE):
        return scores(game, state), ()
    if mover == CHANCE:
        shares = []
        for outcome, probability in game.chances(state).items():
            child = game.result(state, outcome)
            values, line = maxn_line(game, child, depth, scores)
            shares.append([probability * value for value in values])
        return tuple(sum(column) for column in zip(*shares, strict=True)), ()
    best: Vector = ()
    best_line: Line = ()
    for move in game.actions(state):
        child = game.result(state, move)
        values, line = maxn_line(game, child, depth - 1, scores)
        if not best or values[mover] > best[mover]:
            best, best_line = values, (move, *line)
    return best, best_line


def maxn(
    game: Game,
    state: State,
    depth: int | None = None,
    evaluate: Callable[[Game, State], Any] | None = None,
) -> MaxnResult:
    """The best move, for any number of players, with or without chance. Of equal moves, the first.

    `depth` is as in `expectiminimax`. `evaluate` estimates every player's utility, as a tuple.
    """
    with refereed(game, state) as referee:
        horizon = Horizon(game, depth, evaluate)
        values, line = maxn_line(referee, state, horizon.plies, horizon.scores)
    move, value = line[0] if line else None, values[side_of(game, state)]
    costs = referee.nodes, referee.seconds
    return MaxnResult(move, value, line, *costs, horizon.depth, not horizon.guessed, values=values)
