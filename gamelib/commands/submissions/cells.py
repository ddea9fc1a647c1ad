"""Read a notebook's cells, however damaged it is, and find their places in a sheet."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from gamelib.commands.lms.unpacking import Refused
from gamelib.commands.worked import WorkedSheet, grade_id

MOST_CELLS = 2_000
MOST_BRACKETS = 5_000_000  # each may become a list or a dictionary, many times its size
_MOST_DAMAGED = 50  # cells, after which the rescue stops: each may cost a pass over the file


class Cell(NamedTuple):
    kind: str  # "code" or "markdown"
    source: str
    grade_id: str
    id: str


def read_cells(content: bytes) -> tuple[list[Cell], bool]:
    """The cells that can be read, and whether that is all of them."""
    text = content.decode(json.detect_encoding(content), errors="replace")
    too_many = Refused(f"has more than the limit of {MOST_CELLS:,} cells")
    if text.count('"cell_type"') > MOST_CELLS:
        raise too_many
    if text.count("[") + text.count("{") > MOST_BRACKETS:
        raise Refused(f"has more than the limit of {MOST_BRACKETS:,} brackets")
    try:
        raw, whole = list(json.loads(text, strict=False)["cells"]), True
    except (ValueError, KeyError, TypeError, RecursionError):
        raw, whole = list(_salvage(text)), False
    if len(raw) > MOST_CELLS:
        raise too_many
    return [_cell(each) for each in raw if isinstance(each, dict)], whole


def _salvage(text: str) -> Iterator[Any]:
    """Every cell that is whole, in a file that is cut short or damaged in the middle."""
    decoder, end, damaged = json.JSONDecoder(strict=False), 0, 0
    opening = re.compile(r'\{\s*"(?:attachments|cell_type|id)"\s*:')
    while damaged < _MOST_DAMAGED and (start := opening.search(text, end)):
        try:
            cell, end = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            end, damaged = start.end(), damaged + 1
            continue
        if "cell_type" in cell:
            yield cell


def _cell(raw: dict[str, Any]) -> Cell:
    source = raw.get("source") or ""
    source = "".join(map(str, source)) if isinstance(source, list) else str(source)
    try:
        name = str(raw["metadata"]["nbgrader"]["grade_id"])
    except (KeyError, TypeError):
        name = ""
    source = source.replace("\r\n", "\n").encode(errors="replace").decode()
    return Cell(
        "code" if raw.get("cell_type") == "code" else "markdown", source, name, str(raw.get("id"))
    )


class Places:
    """Which of the blank sheet's cells a cell is. Some editors drop the metadata, or the ids."""

    def __init__(self, sheet: WorkedSheet):
        self.count = len(sheet.blank.cells)
        self._by_name: dict[str, list[int]] = defaultdict(list)
        self._by_id: dict[str, list[int]] = defaultdict(list)
        self._by_source: dict[str, list[int]] = defaultdict(list)
        for place, cell in enumerate(sheet.blank.cells):
            self._by_source[cell.source.strip()].append(place)
            if name := grade_id(cell):
                self._by_name[name].append(place)
                self._by_id[cell.get("id")].append(place)

    def of(self, cell: Cell) -> int | None:
        for matches in (
            self._by_name.get(cell.grade_id, []),
            self._by_id.get(cell.id, []),
            self._by_source.get(cell.source.strip(), []),
        ):
            if len(matches) == 1:
                return matches[0]
        return None

    def likeness(self, cells: list[Cell]) -> tuple[int, int]:
        """How many of the sheet's cells are there word for word, and how many at all."""
        sources = {cell.source.strip() for cell in cells}
        verbatim = sum(len(self._by_source.get(source, [])) for source in sources)
        return verbatim, len({self.of(cell) for cell in cells} - {None})
