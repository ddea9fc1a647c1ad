"""Recognise a search that backs up a number for every player, as max^n does."""

from collections.abc import Sequence
from typing import Any

from gamelib.core.turns import declares_players, player_count, utilities
from gamelib.recording.returned import is_number, parts
from gamelib.recording.tracer import Recording
from gamelib.search.classic.horizon import Vector
from gamelib.search.classic.maxn import MaxnResult, maxn_line


def vector_in(returned: Any, players: int, below: Sequence[Vector | None] = ()) -> Vector | None:
    """The vector that was returned, by itself or beside other things such as a move.

    A line of moves can look like one too, so one of the vectors `below` is preferred.
    """
    if isinstance(returned, MaxnResult):
        return returned.values
    found = [
        tuple(each)
        for each in (returned, *parts(returned).values())
        if isinstance(each, tuple | list) and len(each) == players and all(map(is_number, each))
    ]
    return max(found, key=lambda vector: vector in below, default=None)


def returns_vectors(recording: Recording) -> bool:
    """A pair such as (value, move) can look like a vector, but not in a finished game."""
    game, players = recording.game, player_count(recording.game)
    returns = [step for step in recording.steps if step.kind == "return" and not step.is_errand]
    if any(step.source.code is maxn_line.__code__ for step in returns):
        return True
    below = [step for step in returns if step.path] if declares_players(game) else []
    found = [(recording.positions[step.path], vector_in(step.outcome, players)) for step in below]
    return bool(found) and all(
        vector is not None and (position.moves or vector == utilities(game, position.state))
        for position, vector in found
    )
