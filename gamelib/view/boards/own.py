"""A board that a game draws for itself, as SVG. Its `data-move` elements can be clicked."""

from collections.abc import Iterable
from html import escape
from math import inf
from typing import Any
from xml.etree import ElementTree

from gamelib.core.errors import GameError, quote
from gamelib.core.game import Game, Move, State
from gamelib.core.optional import DrawsItselfSmall, move_text, offers, state_text
from gamelib.view.boards.board import Board, Scene
from gamelib.view.drawing import svg
from gamelib.view.drawing.svg import Picture
from gamelib.view.drawing.words import written_notes

MOST_CHARACTERS, MOST_LEVELS = 1_000_000, 100
_LARGE, _SMALL = (120, 640), (0, 120)  # the least and the most pixels along the longer side
_SHRUNK = 0, 80  # the same, for a full-size drawing that has to serve as a tree's node
_OF_THE_FRAME = "viewBox", "width", "height", "x", "y", "version", "preserveAspectRatio"
_PADDING = 8


class OwnBoard(Board):
    clickable = True

    def draw(self, scene: Scene) -> Picture:
        game, state = scene.game, scene.state
        drawing = _Drawing(game, "board_svg", state)
        names = _names(scene)
        keys = {
            name: f"{scene.keys}{index}"
            for index, name in enumerate(names if scene.keys is not None else ())
            if names.count(name) == 1
        }
        notes = {move_text(game, state, m): n for m, n in written_notes(scene.notes).items()}
        picture = drawing.picture(_LARGE, _PADDING, scene.description, keys, notes)
        if notes.keys() - drawing.marked("data-note"):
            return svg.captioned(picture, "\n".join(scene.listed_notes))
        listed = f" Moves: {', '.join(scene.listed_notes)}." if notes else ""
        return Picture(picture.body, picture.width, picture.height, picture.description + listed)

    def small(self, game: Game, state: State, before: State | None) -> Picture:
        has_one = offers(game, DrawsItselfSmall)
        drawing = _Drawing(game, "small_svg" if has_one else "board_svg", state)
        return drawing.picture(_SMALL if has_one else _SHRUNK, 0, state_text(game, state), {}, {})

    def needing_buttons(self, game: Game, state: State, moves: list[Move]) -> list[int]:
        drawn = _Drawing(game, "board_svg", state).marked("data-move")
        names = [move_text(game, state, move) for move in moves]
        return [n for n, name in enumerate(names) if name not in drawn or names.count(name) > 1]


def _names(scene: Scene) -> list[str]:
    game, state = scene.game, scene.state
    moves = () if game.is_terminal(state) else game.actions(state)
    return [move_text(game, state, move) for move in moves]


class _Drawing:
    """What one of the game's methods returned, read as XML."""

    def __init__(self, game: Any, method: str, state: State):
        text = getattr(game, method)(state)
        start = f"In {quote(state, 80)}, {method} returned"
        if not isinstance(text, str):
            raise GameError(f"{start} {quote(text)}. It must return the text of an <svg>.")
        if len(text) > MOST_CHARACTERS:
            raise GameError(f"{start} {len(text):,} characters. The limit is {MOST_CHARACTERS:,}.")
        try:
            self._root = ElementTree.fromstring(text.strip())
        except ElementTree.ParseError as error:
            raise GameError(
                f"{start} text that is not SVG: {error}. Put it all in one <svg>, close every tag, "
                "quote every attribute, and write & and < in words as &amp; and &lt;."
            ) from None
        given = self._root.attrib
        box = given.get("viewBox", f"0 0 {given.get('width')} {given.get('height')}")
        try:
            self._x, self._y, self._width, self._height = _numbers(box)
            self._wanted = next(iter(_numbers(given.get("width", "").replace("100%", ""))), None)
        except ValueError:
            self._width = self._height = 0
        if _plain(self._root.tag) != "svg" or not (
            0 < self._width < inf and 0 < self._height < inf
        ):
            raise GameError(f'{start} no size in pixels. Begin with <svg viewBox="0 0 300 200">.')

    def marked(self, attribute: str) -> set[str]:
        return {each.attrib[attribute] for each in self._root.iter() if attribute in each.attrib}

    def picture(
        self,
        pixels: tuple[int, int],
        padding: float,
        description: str,
        keys: dict[str, str],
        notes: dict[str, str],
    ) -> Picture:
        longer = max(self._width, self._height)
        wanted = longer * (self._wanted or self._width) / self._width
        scale = min(max(wanted, pixels[0]), pixels[1]) / longer
        style = {k: v for k, v in self._root.attrib.items() if k not in _OF_THE_FRAME}
        # A Picture centres its text, and a drawing expects SVG's own default. And only the moves
        # take clicks, so that a label that lies over one does not get in the way.
        style = {"text-anchor": "start", "pointer-events": "none"} | style
        body = _element("g", style, _inside(self._root, keys, notes, 0))
        place = f"translate({padding} {padding}) scale({scale:.4g}) "
        body = svg.tag("g", body, transform=f"{place}translate({-self._x:g} {-self._y:g})")
        width, height = (side * scale + 2 * padding for side in (self._width, self._height))
        return Picture(body, width, height, description)


def _inside(parent: Any, keys: dict[str, str], notes: dict[str, str], level: int) -> str:
    """The contents of an element, with its notes written in and its legal moves made clickable."""
    if level > MOST_LEVELS:
        raise GameError(f"The game's SVG is nested more than {MOST_LEVELS} deep.")
    body = escape(notes.get(parent.get("data-note"), parent.text or ""))
    for child in parent:
        part = _element(child.tag, child.attrib, _inside(child, keys, notes, level + 1))
        if (move := child.get("data-move")) in keys:
            part = svg.tag("g", part, pointer_events="all")  # even where the shape has no fill
            part = svg.clickable(keys[move], f"Play {move}", part)
        body += part + escape(child.tail or "")
    return body


def _element(name: str, attributes: dict[str, str], content: str) -> str:
    return svg.tag(_plain(name), content, **{_plain(k): v for k, v in attributes.items()})


def _plain(name: str) -> str:
    """A name, without the namespace that ElementTree puts before it."""
    return name.rpartition("}")[2]


def _numbers(text: str) -> Iterable[float]:
    return [float(word) for word in text.replace("px", "").replace(",", " ").split()]
