"""How each network of lesson 15's long runs scored against its game's stock evaluation."""

from pathlib import Path
from typing import NamedTuple

from gamelib.studies.tsv import rows

FILE = Path(__file__).with_name("matches.tsv")  # written by benchmarks/learning.py


class LearningMatch(NamedTuple):
    network: str
    trained_on: int  # games
    limit: str  # on both sides' searches, in words
    wins: int
    draws: int
    losses: int


def recorded_learning() -> list[LearningMatch]:
    return [
        LearningMatch(
            row["network"],
            int(row["trained_on"]),
            row["limit"],
            *(int(row[name]) for name in ("wins", "draws", "losses")),
        )
        for row in rows(FILE)
    ]
