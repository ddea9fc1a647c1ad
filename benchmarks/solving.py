"""`solve` beside BitBully, a solver in C++, on Pons's positions. Every answer is checked.

python benchmarks/solving.py [SET ...]

It needs GAMELIB_REFERENCE, and `pip install bitbully`, which the course never imports. BitBully
has no opening book here. Both start each position with an empty table. Making ours is timed, and
emptying BitBully's is not.
"""

import os
import sys
from pathlib import Path

from bitbully.bitbully_core import BitBullyCore, BoardCore
from side_by_side import print_table, race

from gamelib import ConnectFour, solve

GAME, PEER = ConnectFour(), BitBullyCore()
SETS = "L3_R1", "L2_R1", "L2_R2", "L1_R2", "L1_R3"


def ours(columns: str) -> tuple[int, int]:
    """Pons's score, which is 22 less the winner's stones, and the nodes."""
    found = solve(GAME, GAME.parse(columns), compiled=True)
    plies = found.win_in or 0
    score = 22 - (len(columns) + abs(plies) + 1) // 2
    return score if plies > 0 else -score if plies < 0 else 0, found.nodes


def bitbully(columns: str) -> tuple[int, int]:
    board = BoardCore()
    board.setBoard([int(column) - 1 for column in columns])
    return PEER.mtdf(board, 0), PEER.getNodeCounter()


def empty_the_table(columns: str) -> None:
    PEER.resetTranspositionTable()
    PEER.resetNodeCounter()


def row(name: str) -> list[str]:
    text = Path(os.environ["GAMELIB_REFERENCE"], "connect4", f"Test_{name}").read_text()
    positions, scores = text.split()[::2], [int(score) for score in text.split()[1::2]]
    programs = {"emptying": empty_the_table, "BitBully": bitbully, "solve": ours}
    outcomes = race(programs, positions, repeats=1)
    cells = [name, f"{len(positions):,}"]
    for program in "solve", "BitBully":
        seconds, answers = outcomes[program]
        if [score for score, _ in answers] != scores:
            raise SystemExit(f"{program} is wrong on {name}.")
        cells.append(f"{sum(nodes for _, nodes in answers) / len(positions):,.0f}")
        cells.append(f"{1000 * sum(seconds) / len(positions):,.2f}")
    return [*cells, f"{sum(outcomes['solve'].seconds) / sum(outcomes['BitBully'].seconds):.2f}"]


if __name__ == "__main__":
    ours("44444433333")  # compile
    headings = ["set", "positions", "our nodes", "our ms", "its nodes", "its ms", "ours / its time"]
    for name in sys.argv[1:] or SETS:
        print_table("The mean for a position", headings, [row(name)])
