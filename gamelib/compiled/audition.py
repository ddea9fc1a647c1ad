"""Say in plain words why a game cannot be compiled."""

import random
import re
from typing import Any

from gamelib.core.errors import CompileError, quote
from gamelib.core.game import Game, State
from gamelib.core.referee import Referee
from gamelib.core.turns import player_count

_WAY_OUT = "Leave out compiled=True: the answer is the same."
_GAMES, _PLIES = 10, 200


def refusal(what: str, reason: str) -> CompileError:
    return CompileError(f"{what} cannot be compiled: {reason} {_WAY_OUT}")


def _fits(thing: Any) -> bool:
    if isinstance(thing, tuple):
        return all(map(_fits, thing))
    return isinstance(thing, int) and -(2**63) <= thing < 2**63


def check_state(game: Game, state: State) -> None:
    if not _fits(state):
        reason = "a state must be a tuple of whole numbers that each fit in 64 bits with their sign"
        raise refusal(type(game).__name__, f"{reason}, and {quote(state, 60)} is not.")


def check_not_a_wrapper(game: Game) -> None:
    if hasattr(type(game), "__getattr__"):
        reason = "it is wrapped in another object, as it is by trace, step_through and Reordered."
        raise refusal("This game", reason)


def audition(game: Game) -> None:
    """Play a few random games before a referee, since compiled code checks nothing."""
    referee, generator = Referee(game, zero_sum=player_count(game) == 2), random.Random(0)
    for _ in range(_GAMES):
        state = game.initial
        for _ in range(_PLIES):
            check_state(game, state)
            if game.is_terminal(state):
                referee.utility(state, 0)
                break
            move = generator.choice(referee.actions(state))
            if type(move) is not int or not _fits(move):
                reason = f"a move must be one whole number, and {quote(move)} is not."
                raise refusal(type(game).__name__, reason)
            state = referee.result(state, move)


def explained(error: Exception, game: Game) -> CompileError:
    """numba's report runs to pages. Keep the innermost complaint, and the line that it is about."""
    report = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    innermost = re.split(r"During:|File \"", report)[0]
    lines = [line.strip() for line in re.split(r"\(step: [^)]*\)", innermost)[-1].splitlines()]
    complaint = re.sub(r" at 0x[0-9a-f]+", "", " ".join([line for line in lines if line][:2]))
    place = re.search(r"(\S.*)\n *\^", report)
    where = f" That is at `{place[1]}`." if place else ""
    return refusal(
        f"This search of {type(game).__name__}",
        f'numba says "{complaint[:300].rstrip(".")}".{where} Rules and evaluations can use '
        "numbers, tuples, lists of numbers, loops and plain functions, but no other objects.",
    )
