"""What a board is. This plain one writes the position as text, and so suits any game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gamelib.core.game import Game, Move, State
from gamelib.core.optional import move_text, state_text
from gamelib.core.threats import THE_KING, AnalysesThreats, Threat
from gamelib.view.drawing import svg
from gamelib.view.drawing.svg import Picture, tag, text
from gamelib.view.drawing.words import short_state, written_notes

MARGIN = 24


@dataclass(frozen=True)
class Scene:
    """A position, and whatever else a full-size board is to show.

    With `keys`, the board can be clicked. A click on a move must report `keys` and then the move's
    index among the legal ones. Where a move takes two clicks, the first reports `keys`, `@` and
    any number. The board is then drawn again, with that number as `chosen`.
    """

    game: Game
    state: State
    notes: Mapping[Move, Any] = field(default_factory=dict)  # a number or a word for some moves
    last: tuple[State, Move] | None = None  # the position before, and the move that was played
    keys: str | None = None
    chosen: int | None = None
    heat: bool = False  # the notes are counts, by which to shade the cells
    kanji: bool = False
    in_a_game: bool = False  # the board keeps one size from the first move to the last

    @property
    def last_move(self) -> Move | None:
        return self.last[1] if self.last else None

    @property
    def description(self) -> str:
        return f"The position {state_text(self.game, self.state)}."

    @property
    def listed_notes(self) -> list[str]:
        notes = written_notes(self.notes).items()
        return [f"{move_text(self.game, self.state, move)}: {note}" for move, note in notes]


class Board:
    """How one kind of state is drawn. A subclass replaces whichever of these it can do better."""

    clickable = False  # does `draw` heed `keys`?
    notes_hint = ""  # how to read the notes, where one cell stands for several moves

    def draw(self, scene: Scene) -> Picture:
        """The position at full size."""
        lines = state_text(scene.game, scene.state)[:2000].splitlines() or [""]
        width = max(map(len, lines)) * 9.7 + 2 * MARGIN
        style = {"font_family": "monospace", "text_anchor": "start", "style": "white-space:pre"}
        body = "".join(
            text(MARGIN, 22 + 20 * number, line, 16, **style) for number, line in enumerate(lines)
        )
        return with_notes_below(
            Picture(body, width, 20 * len(lines) + 22, scene.description), scene
        )

    def small(self, game: Game, state: State, before: State | None) -> Picture:
        """The position at the size of a tree's node. What is new since `before` may be lit."""
        words = short_state(game, state)
        width = svg.text_width(words, 11) + 6
        paper = tag("rect", width=width, height=15, fill=svg.PAPER)
        return Picture(paper + text(width / 2, 7, words, 11), width, 15, words)

    def close_ups(self, scenes: Sequence[Scene], threats: bool) -> list[Picture]:
        """The positions of a tree that has room for large boards. They may mark the `threats`."""
        return [self.small(s.game, s.state, s.last[0] if s.last else None) for s in scenes]

    def needing_buttons(self, game: Game, state: State, moves: list[Move]) -> list[int]:
        """The indices of the moves that have no place of their own on which to click."""
        return [] if self.clickable else list(range(len(moves)))

    def invitation(self, game: Game, state: State, chosen: int | None) -> str:
        """What the player should click next."""
        return "Click a move."

    def draw_threats(self, game: AnalysesThreats, state: State) -> Picture | None:
        """The position with its threats marked on it, if this board can mark them."""
        return None

    def threat_text(self, threat: Threat) -> str:
        return threat.rank if threat.target == THE_KING else f"{threat.rank} on {threat.target}"


def with_notes_below(picture: Picture, scene: Scene) -> Picture:
    return svg.captioned(picture, "\n".join(scene.listed_notes)) if scene.notes else picture


def piece_invitation(chosen: int | None) -> str:
    """For a board on which pieces move."""
    if chosen is None:
        return "Click a piece, and then where it should go."
    return "Now click a marked square, or another piece."
