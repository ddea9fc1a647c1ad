"""Play lesson 15's networks against the stock evaluations, and record the matches.

python -m benchmarks.learning [NETWORK ...] [--timed]

A network that is not in .self-play/ is trained first, except the shipped one. Only the matches
that the record lacks are played. --timed adds one at equal time, which needs a quiet computer.
"""

import os
import sys
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from gamelib import ConnectFour, alphabeta, iterative_deepening, learned_evaluation, match, mcts
from gamelib.studies.learning.recorded import FILE, recorded_learning
from gamelib.studies.tsv import line
from scripts.self_play import RECIPES, trained


def record(name: str, limit: str, ours: Any, theirs: Any, games: int = 200) -> None:
    if any((each.network, each.limit) == (name, limit) for each in recorded_learning()):
        return
    recipe = RECIPES[name]
    result = match(recipe.game, ours, theirs, games=games, opening_plies=4)
    row = name, recipe.rounds * recipe.games, limit, result.wins, result.draws, result.losses
    with FILE.open("a", encoding="utf-8", newline="\n") as file:
        file.write(line(row))
    print(name, limit, result, flush=True)


def at_depth(name: str, evaluate: Any, depth: int, games: int = 200) -> None:
    search = partial(alphabeta, depth=depth)
    record(name, f"depth {depth}", partial(search, evaluate=evaluate), search, games)


def shipped(timed: bool) -> None:
    for depth in 2, 4:
        at_depth("shipped", learned_evaluation(), depth)
    ours = partial(alphabeta, depth=2, evaluate=learned_evaluation())
    record("shipped", "depth 2, against 1,000 playouts of MCTS", ours, mcts)
    if timed:
        search = partial(iterative_deepening, seconds=0.02)
        record("shipped", "20 ms a move", partial(search, evaluate=learned_evaluation()), search)
    if folder := os.environ.get("GAMELIB_REFERENCE"):
        game, words = ConnectFour(), Path(folder, "connect4", "Test_L2_R1").read_text().split()
        decided = [(game.parse(c), int(s)) for c, s in zip(words[::2], words[1::2], strict=True)]
        decided = [(state, score) for state, score in decided if score]
        for name, evaluate in ("learned", learned_evaluation()), ("stock", ConnectFour.evaluate):
            right = sum(evaluate(game, state) * score > 0 for state, score in decided)
            print(f"{name}: the right sign on {right} of L2_R1's {len(decided)} decided positions")


def other(name: str) -> None:
    recipe, network = RECIPES[name], trained(name)
    evaluate = lru_cache(100_000)(lambda game, state: float(recipe.values(network, [state])[0]))
    at_depth(name, evaluate, 2 if isinstance(recipe.game, ConnectFour) else 1)
    if name == "pentago-lines":  # the others are too weak to be worth the time
        at_depth(name, evaluate, 2, games=40)


if __name__ == "__main__":
    if not FILE.exists():
        FILE.write_text(line(["network", "trained_on", "limit", "wins", "draws", "losses"]))
    for each in [word for word in sys.argv[1:] if word != "--timed"] or RECIPES:
        shipped("--timed" in sys.argv) if each == "shipped" else other(each)
