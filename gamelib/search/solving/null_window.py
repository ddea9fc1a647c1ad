"""Answer "is it worth at least this much?", and ask until only one value is left."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from gamelib.core.game import Game, Move, State
from gamelib.core.scores import outcome
from gamelib.search.solving.flat_table import FAR, look_up, store

NEAR_THE_ROOT = 18  # plies


class Hints(NamedTuple):
    """What the game knows, or else a stand-in that suits any game. See hints.py."""

    bounds: Callable[[Game, State], tuple[int, int]]
    key: Callable[[Game, State, Any], int]
    moves: Callable[[Game, State], Sequence[Move]]
    numbering: Any  # what `key` needs, in a game that has no keys of its own


def null_window_value(
    game: Game, state: State, target: int, ply: int, hints: Hints, table: Any
) -> int:
    """A lower bound on the score that is `target` or more, or else an upper bound that is less."""
    # 1. What is already known may answer the question.
    lower, upper = known_bounds(game, state, target, ply, hints, table)
    if lower >= target or upper < target:
        return lower if lower >= target else upper
    # 2. So may what is known of a child. Near the root, that is worth a look before any search.
    score, mover = lower, game.to_move(state)
    if ply < NEAR_THE_ROOT:
        for move in hints.moves(game, state):
            child = game.result(state, move)
            if game.to_move(child) != mover:
                _, theirs = known_bounds(game, child, 1 - target, ply + 1, hints, table)
                if -theirs >= target:
                    return -theirs
    # 3. One move that reaches the target is enough.
    for move in hints.moves(game, state):
        child = game.result(state, move)
        if game.to_move(child) == mover:  # an extra turn
            score = max(score, null_window_value(game, child, target, ply + 1, hints, table))
        else:
            score = max(score, -null_window_value(game, child, 1 - target, ply + 1, hints, table))
        if score >= target:
            break
    store(table, hints.key(game, state, hints.numbering), ply, score, score < target)
    return score


def known_bounds(
    game: Game, state: State, target: int, ply: int, hints: Hints, table: Any
) -> tuple[int, int]:
    """The least and the most that `state` can be worth, from the rules, the hints or the table."""
    if game.is_terminal(state):
        score = int(outcome(game, state)) * (FAR - ply)
        return score, score
    worst, best = hints.bounds(game, state)
    lower, upper = score_of(worst, ply), score_of(best, ply)
    if lower >= target or upper < target:  # reading the table is slow, so avoid it if possible
        return lower, upper
    at_least, at_most = look_up(table, hints.key(game, state, hints.numbering), ply)
    return max(lower, at_least), min(upper, at_most)


def score_of(win_in: int, ply: int) -> int:
    """The score for a win in so many plies, or if that is negative a loss, or if 0 a draw."""
    return FAR - ply - win_in if win_in > 0 else ply - win_in - FAR if win_in < 0 else 0


def close_in(
    game: Game, root: State, moves: Any, horizons: Any, known: Any, hints: Hints, table: Any
) -> None:
    """Bring `known.lower` and `known.upper` together. `moves[known.best]` achieves the lower."""
    # Who wins? Ask about quick wins first, since such a question needs only a shallow search.
    for plies in horizons:
        for target in FAR - plies, plies - FAR + 1:
            if known.lower <= 0 <= known.upper and known.lower < target <= known.upper:
                ask(game, root, moves, target, known, hints, table)
    # How soon?
    while known.lower < known.upper and not known.lower <= 0 <= known.upper:
        target = (known.lower + known.upper + 1) // 2
        if abs(target) < FAR - horizons[-1]:  # that is further than we may look
            return
        ask(game, root, moves, target, known, hints, table)


def ask(
    game: Game, root: State, moves: Any, target: int, known: Any, hints: Hints, table: Any
) -> None:
    """One null-window search of the root, from the best move so far. It moves one of the bounds."""
    most = -FAR
    for step in range(len(moves)):
        index = (known.best + step) % len(moves)
        child = game.result(root, moves[index])
        sign = 1 if game.to_move(child) == game.to_move(root) else -1
        needed = target if sign == 1 else 1 - target
        score = sign * null_window_value(game, child, needed, 1, hints, table)
        if score >= target:
            known.lower, known.best = score, index
            return
        most = max(most, score)
    known.upper = most
