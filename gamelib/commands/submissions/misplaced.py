"""Find answers that a student typed somewhere other than the cell that was meant for them.

The notebook's own order decides between finished answers, as it does when the student runs it.
So nobody gains by handing in several guesses.
"""

import re
from typing import Any, NamedTuple

from nbgrader import utils

from gamelib.commands.submissions.cells import Cell
from gamelib.commands.submissions.definitions import BROKEN, FINISHED, definitions, is_prose
from gamelib.commands.worked import WorkedSheet, grade_id, is_test


class Part(NamedTuple):
    """One cell of the blank sheet, with the student's work that belongs to it."""

    blank: Any
    added: list[Cell]  # the student's own cells, that came just before it
    versions: list[Cell]  # the cell as they changed it: more than one, if they duplicated it


class _Definition(NamedTuple):
    cell: Cell
    place: int  # of the part that holds it
    is_added: bool
    progress: int


def as_code(cell: Cell) -> Cell:
    """The cell as code. Of a Markdown cell with fenced blocks, that is those blocks."""
    fenced = re.findall(r"(?ms)^```\w*\n(.*?)^```", cell.source) if cell.kind != "code" else []
    return cell._replace(kind="code", source="\n".join(fenced) or cell.source)


def gather_code(parts: list[Part], last_cells: list[Cell], sheet: WorkedSheet) -> list[str]:
    """Arrange that each test meets the student's answer and not a stub. Returns notes."""
    groups = [*parts, Part(None, last_cells, [])]
    tests = [place for place, part in enumerate(parts) if is_test(part.blank)]
    worked = {grade_id(cell): cell.source for cell in sheet.worked.cells}
    asked = []
    for place, part in enumerate(parts):
        later = [each for each in tests if each > place]
        if later and utils.is_solution(part.blank) and part.blank.cell_type == "code":
            tested = re.findall(r"\w+", " ".join(worked[grade_id(parts[n].blank)] for n in later))
            names = definitions(worked[grade_id(part.blank)]).keys() & {
                *tested,
                *definitions(part.blank.source),
            }
            asked += [(place, later[0], name) for name in sorted(names)]
    notes = []
    for place, test, name in asked:
        found = _definitions_of(name, groups, place)
        if sum(other == name for _, _, other in asked) > 1:  # the rest answer other questions
            start = max((each for each in tests if each < place), default=-1)
            found = [each for each in found if start < each.place <= test]
        if note := _settle(name, found, groups, place, test):
            notes.append(f"{grade_id(parts[place].blank)}: {note}")
    return notes


def _definitions_of(name: str, groups: list[Part], own: int) -> list[_Definition]:
    found = []
    for place, part in enumerate(groups):
        is_given = place != own and part.versions and name in definitions(part.blank.source)
        for is_added, cells in (True, part.added), (False, [] if is_given else part.versions):
            for cell in cells:
                progress = definitions(as_code(cell).source).get(name)
                if progress is not None and (cell.kind == "code" or progress != BROKEN):
                    found.append(_Definition(cell, place, is_added, progress))
    return found


def _settle(name: str, found: list[_Definition], groups: list[Part], own: int, test: int) -> str:
    def is_home(each: _Definition) -> bool:
        return each.place == own and not each.is_added

    def reaches_test(each: _Definition) -> bool:
        runs = each.cell.kind == "code" and each.progress != BROKEN
        before = each.place < test or each.place == test and each.is_added
        stub_runs = not groups[own].versions and name in definitions(groups[own].blank.source)
        return runs and before and not (stub_runs and each.place <= own)

    if not found:
        return ""
    standing = next(filter(reaches_test, reversed(found)), None)
    best = max(reversed(found), key=lambda each: (each.progress, each.cell.kind == "code"))
    if standing and standing.progress >= best.progress:
        best = standing
    elif standing or not is_home(best):
        _bring(best, groups, test if standing and standing.place > own else own + 1, own)
    if not is_home(best):
        return f"`{name}` was taken from another cell than the one that was meant for it."
    if any(each.progress == FINISHED and not is_home(each) for each in found):
        return f"`{name}` is also defined in another cell. The one in the answer's cell counted."
    return ""


def _bring(answer: _Definition, groups: list[Part], place: int, own: int) -> None:
    """Run the answer just before the part at `place`, with the helpers that stand beside it."""
    beside = groups[answer.place].added if answer.is_added else [answer.cell]
    cells = [each for each in beside if each.kind == "code" or each is answer.cell]
    if answer.place == own and not groups[own].versions:  # nothing needs them any earlier
        beside[:] = [each for each in beside if each not in cells]
    # The answer goes last as well, if an unfinished copy follows it.
    names = definitions(as_code(answer.cell).source).keys()
    if any(
        names & definitions(each.source).keys() for each in cells[cells.index(answer.cell) + 1 :]
    ):
        cells.append(answer.cell)
    groups[place].added.extend(map(as_code, cells))


def stray_prose(parts: list[Part], last_cells: list[Cell]) -> list[str]:
    """All the words that a student wrote outside the cells for answers."""
    found = []
    for part in [*parts, Part(None, last_cells, [])]:
        found += [c.source for c in part.added if c.kind == "markdown" or is_prose(c.source)]
        if (
            part.versions
            and part.blank.cell_type == "markdown"
            and not utils.is_solution(part.blank)
        ):
            given = set(part.blank.source.splitlines())
            lines = (line for cell in part.versions for line in cell.source.splitlines())
            found.append("\n".join(line for line in lines if line not in given))
    return [text for text in found if text.strip()]
