"""Boards that are a grid of marks, drawn from a game's `rows`."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from gamelib.core.errors import GameError, quote
from gamelib.core.game import Game, Move, State
from gamelib.core.optional import HasRows, move_text, offers, state_text
from gamelib.view.boards import cells
from gamelib.view.boards.board import MARGIN, Board, Scene, with_notes_below
from gamelib.view.drawing import svg
from gamelib.view.drawing.svg import Picture, tag, text
from gamelib.view.drawing.words import written_notes

TOP = 12  # the grid's top left corner is at (MARGIN, TOP)


class GridBoard(Board):
    """It knows the marks but not the moves, so it lists any notes below, and cannot be clicked."""

    discs = False  # are X and O drawn as stones, and not as a cross and a ring?

    def draw(self, scene: Scene) -> Picture:
        rows = _rows(scene.game, scene.state)
        if not rows:
            return super().draw(scene)
        cell, columns = 48 if max(map(len, rows)) <= 3 else 36, max(map(len, rows))
        lit = _new_stone(rows, _rows(scene.game, scene.last[0])) if scene.last else None
        body = svg.moved(MARGIN, TOP, _grid(rows, cell, self.discs, lit) + self.labels(rows, cell))
        width, height = columns * cell + 2 * MARGIN, len(rows) * cell + TOP + MARGIN
        return self.with_moves(Picture(body, width, height, scene.description), scene, rows, cell)

    def small(self, game: Game, state: State, before: State | None) -> Picture:
        rows = _rows(game, state)
        if not rows:
            return super().small(game, state, before)
        columns = max(map(len, rows))
        cell = 13 if columns <= 3 else 9
        lit = None if before is None else _new_stone(rows, _rows(game, before))
        body = _grid(rows, cell, self.discs, lit)
        return Picture(body, columns * cell, len(rows) * cell, state_text(game, state))

    def labels(self, rows: list[str], cell: int) -> str:
        """Letters below the columns, and numbers beside the rows."""
        letters = [chr(ord("a") + column) for column in range(max(map(len, rows)))]
        return below_columns(letters, rows, cell) + "".join(
            text(-11, (row + 0.5) * cell, str(len(rows) - row), 12, svg.MUTED)
            for row in range(len(rows))
        )

    def with_moves(self, picture: Picture, scene: Scene, rows: list[str], cell: int) -> Picture:
        """`picture` with the scene's notes and clicks added. `cell` is a cell's size in pixels."""
        return with_notes_below(picture, scene)


class PlacingBoard(GridBoard):
    """A move puts a mark in one cell, where its note is written and where it is clicked."""

    clickable = True

    def cell_of(self, rows: list[str], move: Move) -> tuple[int, int]:
        """The column, and the row from the top. Here a move is a cell's index in reading order."""
        return move % len(rows[0]), move // len(rows[0])

    def places(self, game: Game, state: State, rows: list[str]) -> dict[int, tuple[int, int]]:
        """The column and row of each move that has a cell, by its index among the legal ones."""
        return {index: self.cell_of(rows, move) for index, move in enumerate(game.actions(state))}

    def rows_to_click(self, rows: list[str], row: int) -> range:
        """In which rows of its column a click plays the move that fills `row`."""
        return range(row, row + 1)

    def with_moves(self, picture: Picture, scene: Scene, rows: list[str], cell: int) -> Picture:
        game, state, notes, body = scene.game, scene.state, written_notes(scene.notes), ""
        moves = list(game.actions(state))
        for index, (column, row) in self.places(game, state, rows).items():
            move = moves[index]
            x, y = (column + 0.5) * cell, (row + 0.5) * cell
            if scene.heat and notes and move in notes:
                body += cells.shade(scene.notes[move] / max(scene.notes.values()), x, y, cell)
            if notes and (note := notes.get(move)):
                body += cells.note(note, x, y, cell)
            if scene.keys is not None:
                span, label = self.rows_to_click(rows, row), f"Play {move_text(game, state, move)}"
                place = {"x": column * cell, "y": span.start * cell}
                area = tag("rect", **place, width=cell, height=len(span) * cell, opacity=0)
                body += svg.clickable(f"{scene.keys}{index}", label, area)
        listed = f" Moves: {', '.join(scene.listed_notes)}." if notes else ""
        body = picture.body + svg.moved(MARGIN, TOP, body)
        return Picture(body, picture.width, picture.height, picture.description + listed)


class OwnGridBoard(PlacingBoard):
    """The game says where its moves are, with `move_cell`. Any others get buttons."""

    def draw(self, scene: Scene) -> Picture:
        if not _rows(scene.game, scene.state):
            raise GameError("A game with move_cell needs rows(state) too: a string for each row.")
        return super().draw(scene)

    def places(self, game: Any, state: State, rows: list[str]) -> dict[int, tuple[int, int]]:
        found = {}
        for index, move in enumerate(() if game.is_terminal(state) else game.actions(state)):
            if (cell := game.move_cell(state, move)) is None:
                continue
            row, column = cell if isinstance(cell, tuple | list) and len(cell) == 2 else (-1, -1)
            if row not in range(len(rows)) or column not in range(len(rows[int(row)])):
                raise GameError(
                    f"For the move {quote(move)}, move_cell returned {quote(cell)}. It must return "
                    f"(row, column), counted from (0, 0) at the top left of {quote(rows)}, or None."
                )
            found[index] = int(column), int(row)
        uses = Counter(found.values())
        return {index: cell for index, cell in found.items() if uses[cell] == 1}

    def needing_buttons(self, game: Game, state: State, moves: list[Move]) -> list[int]:
        placed = self.places(game, state, _rows(game, state))
        return [index for index in range(len(moves)) if index not in placed]

    def with_moves(self, picture: Picture, scene: Scene, rows: list[str], cell: int) -> Picture:
        game, state = scene.game, scene.state
        moves = [] if game.is_terminal(state) else list(game.actions(state))
        others = [moves[index] for index in self.needing_buttons(game, state, moves)]
        notes = {move: scene.notes[move] for move in scene.notes if move in others}
        picture = super().with_moves(picture, scene, rows, cell) if moves else picture
        return with_notes_below(picture, replace(scene, notes=notes))


def below_columns(names: list[str], rows: list[str], cell: int) -> str:
    return "".join(
        text((column + 0.5) * cell, len(rows) * cell + 12, name, 12, svg.MUTED)
        for column, name in enumerate(names)
    )


def _rows(game: Game, state: State) -> list[str]:
    # In many a student's game, `rows` is a number: the height of the board.
    if not (offers(game, HasRows) and callable(game.rows)):
        return []
    given: Any = game.rows(state)
    is_listing = isinstance(given, Iterable) and not isinstance(given, str)
    rows = list(given) if is_listing else []
    if not (is_listing and all(map(_holds_marks, rows))):
        raise GameError(
            f"In {quote(state, 80)}, rows returned {quote(given)}. It must return a list with a "
            'string for each row, such as ["X.", ".O"].'
        )
    # A row may be a list of its marks.
    return ["".join(row) if all(len(mark) == 1 for mark in row) else row for row in rows]


def _holds_marks(row: Any) -> bool:
    return isinstance(row, Iterable) and all(isinstance(mark, str) for mark in row)


def _grid(rows: list[str], cell: float, discs: bool, lit: tuple[int, int] | None) -> str:
    width, height = max(map(len, rows)) * cell, len(rows) * cell
    body = tag("rect", width=width, height=height, fill=svg.PAPER, stroke=svg.MUTED)
    if lit:
        x, y = lit[0] * cell + 0.5, lit[1] * cell + 0.5
        body += tag("rect", x=x, y=y, width=cell - 1, height=cell - 1, fill=svg.YELLOW)
    lines = [f"M{c * cell:g} 0v{height:g}" for c in range(1, round(width / cell))]
    lines += [f"M0 {r * cell:g}h{width:g}" for r in range(1, len(rows))]
    body += tag("path", d="".join(lines), stroke=svg.FAINT, stroke_width=1 if cell > 10 else 0.5)
    for r, row in enumerate(rows):
        for c, mark in enumerate(row):
            body += cells.stone(mark, (c + 0.5) * cell, (r + 0.5) * cell, cell, discs)
    return body


def _new_stone(rows: list[str], before: list[str]) -> tuple[int, int] | None:
    pairs = enumerate(zip(rows, before, strict=False))
    changed = [
        (c, r) for r, (new, old) in pairs for c in range(len(new)) if new[c] != old[c : c + 1]
    ]
    if len(changed) == 2:  # a piece has moved, and left an empty cell behind
        changed = [(c, r) for c, r in changed if rows[r][c] != "."]
    return changed[0] if len(changed) == 1 else None
