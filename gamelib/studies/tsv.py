"""Read and write the tables of positions and recorded results that ship with the package."""

import csv
from collections.abc import Iterable
from pathlib import Path
from typing import Any


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def number_or_none(text: str) -> int | None:
    return int(text) if text else None


def line(cells: Iterable[object]) -> str:
    return "\t".join("" if cell is None else str(cell) for cell in cells) + "\n"


def append(path: Path, cells: Iterable[object]) -> None:
    with path.open("a", encoding="utf-8", newline="\n") as file:
        file.write(line(cells))


def check_whole(path: Path, numbers: Iterable[str]) -> None:
    """A run that was stopped leaves its rows out of order, and some of them missing."""
    if any(int(number) != place for place, number in enumerate(numbers)):
        raise ValueError(f"The record in {path.name} is unfinished. Run its benchmark to the end.")


def parse_line(game: Any, state: Any, text: str) -> tuple[Any, ...]:
    """The moves in `text`, played from `state`. Spaces separate them."""
    moves = []
    for written in text.split():
        moves.append(game.parse_move(state, written))
        state = game.result(state, moves[-1])
    return tuple(moves)
