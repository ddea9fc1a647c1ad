"""A neural network that judges Connect Four positions. Lesson 15 explains it, and its training."""

from functools import cache
from pathlib import Path
from typing import Any

from gamelib.core.errors import GameError, quote
from gamelib.core.game import State
from gamelib.core.scores import Evaluation
from gamelib.games.connect_four.rules import ConnectFourState

WEIGHTS = Path(__file__).with_name("connect_four.npz")  # written by scripts/self_play.py


def learned_evaluation() -> Evaluation:
    """An evaluation for `ConnectFour()`, from -1 to +1, that was learned by self-play alone."""
    _network()
    return learned_value


def learned_value(game: Any, state: State) -> float:
    import numpy

    if not isinstance(state, ConnectFourState) or (game.width, game.height) != (7, 6):
        raise GameError(f"The network knows only Connect Four on 7 by 6, and not {quote(game)}.")
    mine, yours, player, _ = state
    if game.is_terminal(state):  # it was never trained on these
        return float(game.utility(state, player))
    stones = mine | yours
    threats = [game.completing(each) & game.cells & ~stones for each in (mine, yours)]
    boards = [mine, yours, stones + game.bottom_row, *threats, player * game.cells]
    bits = numpy.unpackbits(numpy.array(boards, "<i8").view(numpy.uint8), bitorder="little")
    layer = bits.reshape(6, 64)[:, :49].reshape(6, 7, 7)[:, :, :6].ravel()  # less the spare bits
    *hidden, last = _network()
    for weights in hidden:
        layer = numpy.maximum(layer @ weights[:-1] + weights[-1], 0)
    return float(numpy.tanh(layer @ last[:-1, 0] + last[-1, 0]))


learned_value.__name__ = "learned_evaluation"  # in messages, the name by which a student knows it


@cache
def _network() -> list[Any]:
    import numpy

    with numpy.load(WEIGHTS, allow_pickle=False) as layers:
        return list(layers.values())
