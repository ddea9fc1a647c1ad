"""Policies: functions that say how likely a player is to choose each move."""

from collections.abc import Callable, Mapping
from math import isclose

from gamelib.core.arguments import not_among
from gamelib.core.errors import quote
from gamelib.core.game import Game, Move, State

Policy = Callable[[Game, State], Mapping[Move, float]]


def uniform_policy(game: Game, state: State) -> dict[Move, float]:
    """Every legal move is as likely as any other."""
    moves = list(game.actions(state))
    return {move: 1 / len(moves) for move in moves}


def check_chances(game: Game, state: State, chances: Mapping[Move, float]) -> None:
    if not isinstance(chances, Mapping):
        raise ValueError(f"A policy must return a dict {{move: chance}}, not {quote(chances)}.")
    if illegal := not_among(chances, game.actions(state)):
        raise ValueError(f"The policy gave a chance to {quote(illegal[0])}, which is not legal.")
    for move, chance in chances.items():
        if not chance >= 0:
            raise ValueError(f"The policy gave {quote(move)} a chance of {chance}, below 0.")
    if not isclose(total := sum(chances.values()), 1, abs_tol=1e-7):
        raise ValueError(f"The policy's chances add up to {float(total):g}. They must add up to 1.")


def checked_policy(game: Game, policy: Policy) -> Policy:
    """`policy`, with its answers checked. What it looks at does not count as nodes."""

    def checked(_referee: Game, state: State) -> Mapping[Move, float]:
        chances = policy(game, state)
        check_chances(game, state, chances)
        return chances

    return checked
