"""Put a student's answers back into the instructor's sheet, so that no accident costs marks."""

from collections import defaultdict

from nbgrader import utils

from gamelib.commands.submissions.cells import Cell, Places
from gamelib.commands.submissions.misplaced import Part, as_code, gather_code
from gamelib.commands.worked import WorkedSheet, grade_id, is_test


def restore(cells: list[Cell], sheet: WorkedSheet) -> tuple[list[Part], list[Cell], list[str]]:
    """The sheet's parts in their proper order, the cells added after the last, and notes."""
    added: dict[int, list[Cell]] = defaultdict(list)
    versions: dict[int, list[Cell]] = defaultdict(list)
    order: list[int] = []
    waiting: list[Cell] = []
    places = Places(sheet)
    for cell in cells:
        place = places.of(cell)
        if place is None:
            waiting += [cell] if cell.source.strip() else []
            continue
        added[place] += waiting
        waiting = []
        order.append(place)
        if cell.source.strip() != sheet.blank.cells[place].source.strip():
            versions[place].append(cell)
    parts = [Part(cell, added[n], versions[n]) for n, cell in enumerate(sheet.blank.cells)]
    # A student's own cell goes with the sheet's next cell. If they deleted a test in between, it
    # would run after that test is put back, so move it to just before the test.
    for number, part in enumerate(parts):
        if number not in order and is_test(part.blank):
            following = min((place for place in order if place > number), default=None)
            stranded = waiting if following is None else parts[following].added
            part.added.extend(stranded)
            stranded.clear()
    notes = _notes(parts, order)
    for part in parts:
        if part.blank.cell_type == "code" and any(each.kind != "code" for each in part.versions):
            part.versions[:] = map(as_code, part.versions)
            if utils.is_solution(part.blank):
                notes.append(f"{grade_id(part.blank)}: a cell of text was run as code.")
    return parts, waiting, notes + gather_code(parts, waiting, sheet)


def _notes(parts: list[Part], order: list[int]) -> list[str]:
    def names(places: list[int]) -> str:
        return ", ".join(grade_id(parts[place].blank) for place in places)

    cells = [n for n, (cell, _, _) in enumerate(parts) if utils.is_solution(cell) or is_test(cell)]
    notes = []
    if absent := [n for n in cells if n not in order]:
        notes.append(f"Cells that were absent, and were put back blank: {names(absent)}.")
    if twice := [n for n in cells if order.count(n) > 1]:
        notes.append(f"Cells that were there more than once: {names(twice)}.")
    # A test with its hidden part is the worked sheet's, which has a note of its own.
    changed = [n for n in cells if any("HIDDEN TESTS" not in v.source for v in parts[n].versions)]
    if edited := [n for n in changed if is_test(parts[n].blank)]:
        notes.append(f"Tests that were edited, and were put back: {names(edited)}.")
    if list(dict.fromkeys(order)) != sorted(set(order)):
        notes.append("The cells were out of order, and were run in the sheet's order.")
    return notes
