"""Train lesson 15's networks for longer, with the code in the lesson's own cells.

python -m scripts.self_play [NETWORK ...]

With no name it trains "shipped", and writes the weights of `learned_evaluation`. No solved position
is ever looked at. The seeds are fixed, but another processor rounds differently, and so ends with
other weights. A stopped run resumes from .self-play/, so delete that folder to start again.
"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from tqdm import trange

from gamelib import ConnectFour, Pentago
from gamelib.studies.learning.evaluation import WEIGHTS
from scripts import pentago_inputs as pentago
from scripts.lessons import ROOT, definitions

LESSON = definitions("15")
FOLDER = ROOT / ".self-play"


def four_stones(game: Any, states: Any) -> Any:
    return LESSON.four_inputs(game, states)[:, : 2 * 42]


class Recipe(NamedTuple):
    game: Any
    inputs: Callable[[Any, Any], Any]
    hidden: tuple[int, ...]
    rounds: int
    games: int = 50  # in a round
    rate: float = 0.003
    batch_size: int = 64
    longest_opening: int = 4
    vary: Callable[[Any, Any], Any] | None = None  # gives symmetric images of the inputs

    def values(self, network: Any, states: Any) -> Any:
        return LESSON.values_of(network, self.inputs(self.game, states))


_FOUR, _PENTAGO = ConnectFour(), Pentago()
RECIPES = {
    "shipped": Recipe(
        _FOUR, LESSON.four_inputs, (384, 128), 3000, 250, 0.001, 256, 12, vary=LESSON.some_mirrored
    ),
    "four": Recipe(_FOUR, LESSON.four_inputs, (96, 32), 700, vary=LESSON.some_mirrored),
    "four-stones": Recipe(_FOUR, four_stones, (96, 32), 700, vary=LESSON.some_mirrored),
    "pentago-stones": Recipe(_PENTAGO, pentago.stones, (64, 32), 200),
    "pentago-symmetries": Recipe(_PENTAGO, pentago.stones, (64, 32), 200, vary=pentago.any_image),
    "pentago-lines": Recipe(
        _PENTAGO, pentago.stones_and_lines, (64, 32), 200, vary=pentago.any_image
    ),
}


def train(recipe: Recipe, checkpoint: Path) -> Any:
    game = recipe.game
    sizes = [recipe.inputs(game, [game.initial]).shape[1], *recipe.hidden, 1]
    network = LESSON.new_network(sizes, np.random.default_rng(0))
    adam, done = LESSON.Adam(network), 0
    arrays = [*network, *adam.means, *adam.squares]
    if checkpoint.exists():
        with np.load(checkpoint) as saved:
            done, adam.steps = saved["counts"].tolist()
            for number, array in enumerate(arrays):
                array[:] = saved[f"arr_{number}"]
    for number in trange(done, recipe.rounds, desc=checkpoint.stem, mininterval=10):
        generator = np.random.default_rng([1, number])
        options = {"games": recipe.games, "longest_opening": recipe.longest_opening}
        states, targets = LESSON.self_play(
            game, partial(recipe.values, network), generator, **options
        )
        inputs, rate = recipe.inputs(game, states), recipe.rate * (1 - number / recipe.rounds)
        examples = recipe.vary(inputs, generator) if recipe.vary else inputs, targets
        LESSON.fit(adam, LESSON.value_gradient, examples, rate, generator, recipe.batch_size)
        if (number + 1) % 20 == 0:
            unfinished = checkpoint.with_suffix(".tmp.npz")
            np.savez(unfinished, *arrays, counts=[number + 1, adam.steps])
            unfinished.replace(checkpoint)
    return network


def trained(name: str) -> Any:
    FOLDER.mkdir(exist_ok=True)
    return train(RECIPES[name], FOLDER / f"{name}.npz")


def main(names: list[str]) -> None:
    if unknown := set(names) - set(RECIPES):
        sys.exit(f"There is no network {min(unknown)}. Choose from {', '.join(RECIPES)}.")
    for name in names or ["shipped"]:
        network = trained(name)
        if name == "shipped":
            np.savez(WEIGHTS, *network)


if __name__ == "__main__":
    main(sys.argv[1:])
