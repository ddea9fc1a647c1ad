"""Checks on arguments, with errors that name the cause and the fix."""

from collections.abc import Collection, Iterable
from math import inf
from numbers import Integral, Real
from typing import Any

from gamelib.core.declarations import BUILT_IN_STATES, unwatched
from gamelib.core.errors import GameError, quote
from gamelib.core.game import Game, Move, State
from gamelib.core.optional import ReadsStates, offers
from gamelib.core.turns import mover_fault

METHODS = ("to_move", "actions", "result", "is_terminal", "utility")


@unwatched
def check_count(name: str, value: Any, least: int = 0, most: int | None = None) -> int:
    """`value` as an int, if it is a whole number in the range."""
    whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if not whole or isinstance(value, bool) or value < least or (most is not None and value > most):
        allowed = f", {least} or more" if most is None else f" from {least} to {most}"
        raise ValueError(f"{name} must be a whole number{allowed}, not {quote(value)}.")
    return int(value)


@unwatched
def check_switch(name: str, value: Any) -> bool:
    if value not in (True, False):
        raise ValueError(f"{name} must be True or False, not {quote(value)}.")
    return bool(value)


@unwatched
def check_number(name: str, value: Any, least: float = 0, most: float = inf) -> float:
    """`value` as a float, if it is a finite number in the range."""
    if not (isinstance(value, Real) and least <= float(value) <= most and float(value) < inf):
        allowed = f", {least} or more" if most == inf else f" from {least} to {most}"
        raise ValueError(f"{name} must be a number{allowed}, not {quote(value)}.")
    return float(value)


def check_name(what: str, name: Any, names: Collection[str]) -> None:
    if not isinstance(name, str) or name not in names:
        known = ", ".join(map(repr, names))
        raise ValueError(f"No {what} is named {quote(name)}. Choose from {known}.")


def check_game(game: Game) -> None:
    if isinstance(game, type):
        raise GameError(f"{game.__name__} is a class. Make a game from it: {game.__name__}().")
    missing = [name for name in ("initial", *METHODS) if not hasattr(game, name)]
    if missing:
        raise GameError(
            f"{quote(game)} is not a game: it has no {', '.join(missing)}. "
            f"A game needs initial, {', '.join(METHODS)}."
        )
    if callable(game.initial):
        raise GameError("The game's `initial` is a function. Make it the starting state itself.")


@unwatched
def check_hashable(state: State) -> None:
    try:
        hash(state)
    except TypeError:
        raise GameError(
            f"The state {quote(state)} is unhashable. States must be immutable: "
            "build them from tuples, strings and numbers, not lists, sets or dicts. A class of "
            "your own needs @dataclass(frozen=True), or both __eq__ and __hash__."
        ) from None


def not_among(moves: Iterable[Move], legal: Iterable[Move]) -> list[Move]:
    """Those of `moves` that are not `legal`."""
    moves, legal = list(moves), list(legal)
    try:
        known = set(legal)  # searching the list for each of 20,000 moves would take seconds
        return [move for move in moves if move not in known]
    except TypeError:  # a move may be a list, which no set can hold
        return [move for move in moves if move not in legal]


@unwatched
def check_position(game: Game, state: State) -> None:
    """Make sure that `game` is a game, and `state` one of its states."""
    check_game(game)
    if isinstance(state, str) and not isinstance(game.initial, str):
        fix = "Read it with game.parse(text)." if offers(game, ReadsStates) else "Try game.initial."
        raise ValueError(f"{quote(state)} is text, not a state of this game. {fix}")
    # Other people's games may have states of several types, so only ours are held to one.
    if type(game.initial) in BUILT_IN_STATES and not isinstance(state, type(game.initial)):
        raise ValueError(f"{quote(state)} is not a state of this game. Try game.initial.")
    check_hashable(state)
    if fault := mover_fault(game, player := game.to_move(state)):
        when = " That holds even when the game is over." if game.is_terminal(state) else ""
        raise GameError(f"to_move returned {quote(player)}. {fault}{when}")


@unwatched
def starting_state(game: Game, state: State | None) -> State:
    """`state`, checked; or the game's initial state if there is none."""
    check_game(game)
    state = game.initial if state is None else state
    check_position(game, state)
    return state
