"""Read the tables of positions and recorded results that ship with the package."""

import csv
from pathlib import Path


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def number_or_none(text: str) -> int | None:
    return int(text) if text else None
