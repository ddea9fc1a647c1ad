"""Connect Four positions whose true values are known, from late in the game and from its start."""

from pathlib import Path
from typing import NamedTuple

from gamelib.games.connect_four.rules import ConnectFour, ConnectFourState
from gamelib.studies.tsv import number_or_none, rows

FILE = Path(__file__).with_suffix(".tsv")  # written by scripts/solve_positions.py
OPENINGS_FILE = FILE.with_name("openings.tsv")  # written by scripts/solve_openings.py


class SolvedPosition(NamedTuple):
    state: ConnectFourState  # on the usual board of 7 by 6
    value: int  # +1, 0 or -1 for the side to move, with perfect play


def solved_positions() -> list[SolvedPosition]:
    """Positions of 22 to 30 stones, each from a different game, in no particular order.

    They are quiet: neither player could make four with their next stone.
    """
    game = ConnectFour()
    return [SolvedPosition(game.parse(row["columns"]), int(row["value"])) for row in rows(FILE)]


class SolvedOpening(NamedTuple):
    move: int
    win_in: int | None  # for the side to move, as in a SearchResult
    nodes: int
    seconds: float


def solved_openings() -> dict[str, SolvedOpening]:
    """What `solve` found for the empty board, "", and after each first move, "1" to "7"."""
    return {
        row["columns"]: SolvedOpening(
            int(row["best column"]) - 1,
            number_or_none(row["win_in"]),
            int(row["nodes"]),
            float(row["seconds"]),
        )
        for row in rows(OPENINGS_FILE)
    }
