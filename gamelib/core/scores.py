"""The scale on which depth-limited searches score positions.

-WIN ... -WIN + n        evaluations        WIN - n ... WIN
lost in n plies           (0: level)        won in n plies
"""

from collections.abc import Callable
from numbers import Real

from gamelib.core.errors import GameError, quote
from gamelib.core.game import Game, State
from gamelib.core.optional import Evaluates, ListsLeaves, keeps_score, offers

WIN = 10**15
DECISIVE = WIN - 10**6  # any score this far from zero is a win or a loss
LARGEST_EVALUATION = WIN // 4
_ROUNDING_ERROR = 1e-13  # in floats, an average such as 1/2 - 1/3 - 1/6 is not quite 0

Evaluation = Callable[[Game, State], float]


def check_evaluation(evaluate: object) -> None:
    if evaluate is not None and not callable(evaluate):
        raise ValueError(f"evaluate must be a function (game, state), not {quote(evaluate)}.")


def safe_evaluation(game: Game, evaluate: Evaluation | None) -> Callable[[State], float]:
    """`evaluate`, or the game's stock evaluation, made unable to outrank a win."""
    check_evaluation(evaluate)
    stock = game.evaluate if offers(game, Evaluates) else lambda state: 0

    def evaluation(state: State) -> float:
        value = stock(state) if evaluate is None else evaluate(game, state)
        if type(value) is int and -1_000_000 < value < 1_000_000:  # the usual case, made quick
            return value
        if type(value) is not float and not isinstance(value, Real):
            raise ValueError(f"The evaluation returned {quote(value)}. It must return a number.")
        return below_a_win(value)

    return evaluation


def below_a_win(value: float) -> float:
    """Squeeze enormous values into the room that is left below WIN, keeping their order."""
    if -LARGEST_EVALUATION <= value <= LARGEST_EVALUATION:
        return value
    if value != value:  # only nan is unequal to itself
        raise ValueError("The evaluation returned nan. It must return a number.")
    squeezed = LARGEST_EVALUATION * (2 - LARGEST_EVALUATION / abs(value))
    return squeezed if value > 0 else -squeezed


def win_distance(value: float) -> int | None:
    """n for the score of a win in n plies, -n for a loss in n, otherwise None."""
    if not DECISIVE <= abs(value) < WIN:
        return None
    return int(WIN - value) if value > 0 else -int(WIN + value)


def format_score(value: float) -> str:
    """A score as people read it: `WIN-3` and not 999999999999997."""
    if DECISIVE <= abs(value) <= WIN:
        plies = int(WIN - abs(value))
        if value > 0:
            return f"WIN-{plies}" if plies else "WIN"
        return f"-WIN+{plies}" if plies else "-WIN"
    if abs(value) < _ROUNDING_ERROR:
        return "0"
    if abs(value) < 10**9 and value == int(value):
        return str(int(value))
    return f"{float(value):.3g}" if abs(value) < 100 else f"{float(value):.5g}"


class NotAnOutcome(GameError):
    """Compiled code cannot build text, so it raises this with the number, and `str` words it."""

    def __str__(self) -> str:
        return (
            f"utility returned {self.args[0]}, but this search needs +1, 0 or -1. "
            "If your game has real scores, give it the attribute `keeps_score = True`."
        )


def outcome(game: Game, state: State) -> float:
    """+1, 0 or -1: how a finished game went for the side to move."""
    utility = game.utility(state, game.to_move(state))
    if utility not in (1, 0, -1):
        raise NotAnOutcome(utility)
    return utility


def only_wins_and_losses(game: Game) -> bool:
    """Is every utility +1, 0 or -1? It is in a TreeGame too, if those are its only leaves."""
    return not keeps_score(game) or (offers(game, ListsLeaves) and set(game.leaves) <= {1, 0, -1})
