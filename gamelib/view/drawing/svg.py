"""Pictures as SVG text, and the colours that every picture in the course shares."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from math import atan2, degrees, dist, fsum
from pathlib import Path
from typing import Any

from gamelib.view.drawing.files import FileName, converted, picture_path, write_new

PAPER, INK, MUTED, FAINT = "#ffffff", "#1f2933", "#5f6b76", "#c3cad1"
BLUE, PALE_BLUE = "#0b62a4", "#dcecf9"  # player 0, such as X
ORANGE, PALE_ORANGE = "#b85400", "#fde8d4"  # player 1, such as O
GREEN, RED, YELLOW, GREY = "#17794a", "#c62828", "#ffe27a", "#f1f3f5"
FONT = "Helvetica, Arial, sans-serif"
_PAGE = 880  # pixels: the width of a notebook on a laptop


def tag(name: str, content: str = "", /, **attributes: Any) -> str:
    """An element. `stroke_width=2` is written stroke-width="2", and None is left out."""
    written = "".join(
        f' {key.replace("_", "-")}="{_attribute(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{content}</{name}>"


def _attribute(value: Any) -> str:
    return f"{round(value, 1):g}" if isinstance(value, float) else escape(str(value))


def text(x: float, y: float, words: str, size: float = 13, fill: str = INK, **more: Any) -> str:
    """`words`, centred on (x, y) unless `text_anchor` says otherwise."""
    return tag("text", escape(words), x=x, y=y + size * 0.35, font_size=size, fill=fill, **more)


def text_width(words: str, size: float = 13) -> float:
    """A generous guess, since only the browser knows the font."""
    widths = (0.3 if c in " .,:;'()[]ilI" else 0.95 if c in "WM→" else 0.6 for c in words)
    return size * fsum(widths)  # the rounding of `sum` depends on the version of Python


def moved(x: float, y: float, content: str) -> str:
    return tag("g", content, transform=f"translate({x:.1f} {y:.1f})")


def clickable(key: str, label: str, content: str) -> str:
    """`content` as a button, for the mouse or the keyboard. A Canvas reports `key`."""
    return tag("g", content, data_key=key, role="button", tabindex=0, aria_label=label)


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawing that shows itself in a notebook. `description` is its alternative text."""

    body: str
    width: float
    height: float
    description: str

    @property
    def svg(self) -> str:
        width, height = round(self.width), round(self.height)
        paper = tag("rect", width=width, height=height, rx=6, fill=PAPER)
        scrolls = width >= 1.6 * _PAGE  # shrunk to the page, it would be too small to read
        shrink = _PAGE / width if width > _PAGE and not scrolls else 1
        return tag(
            "svg",
            paper + self.body,
            xmlns="http://www.w3.org/2000/svg",
            width=round(width * shrink),
            height=round(height * shrink),
            viewBox=f"0 0 {width} {height}",
            font_family=FONT,
            text_anchor="middle",
            role="group" if "data-key" in self.body else "img",
            aria_label=self.description,
            data_scrolls="" if scrolls else None,  # for commands/styles/custom.css
        )

    def save(self, path: FileName) -> Path:
        """Write a new file, whose name ends in .svg, .png or .pdf."""
        path, kind = picture_path(path)
        return write_new(path, converted(self.svg, kind, self.width * self.height))

    def __repr__(self) -> str:
        return self.description

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"image/svg+xml": self.svg, "text/plain": self.description}
        return data, {"image/svg+xml": {"alt": self.description}}


class Pictured(ABC):
    """Something that is shown, and saved, as its picture."""

    @abstractmethod
    def picture(self) -> Picture: ...

    def save(self, path: FileName) -> Path:
        """Write a new file, whose name ends in .svg, .png or .pdf."""
        return self.picture().save(path)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.picture()._repr_mimebundle_()


def captioned(picture: Picture, caption: str, colour: str = INK) -> Picture:
    """`picture` with `caption` below it, wrapped to a width that suits the picture."""
    room, lines = max(picture.width - 16, 150), []
    for paragraph in caption.split("\n"):
        lines.append("")
        for word in paragraph.split(" "):
            if lines[-1] and text_width(f"{lines[-1]} {word}") > room:
                lines.append("")
            lines[-1] = f"{lines[-1]} {word}".strip()
    width = max(picture.width, *(text_width(line) + 16 for line in lines))
    body = moved((width - picture.width) / 2, 0, picture.body)
    for number, line in enumerate(lines):
        body += text(width / 2, picture.height + 8 + 17 * number, line, fill=colour)
    description = f"{picture.description} {caption}".replace("\n", " ")
    return Picture(body, width, picture.height + 17 * len(lines) + 8, description)


def side_by_side(*pictures: Picture, width: float = _PAGE) -> Picture:
    """Several pictures as one, in rows of at most `width` pixels."""
    if not pictures or not all(isinstance(picture, Picture) for picture in pictures):
        raise ValueError("Give one or more pictures, such as show(game, state) returns.")
    body, x, y, right, bottom = "", 0.0, 0.0, 0.0, 0.0
    for picture in pictures:
        if x and x + picture.width > width:
            x, y = 0, bottom
        body += moved(x, y, picture.body)
        right, bottom = max(right, x + picture.width), max(bottom, y + picture.height)
        x += picture.width + 12
    return Picture(body, right, bottom, "\n".join(picture.description for picture in pictures))


def polyline(points: Sequence[tuple[float, float]], stroke: str, width: float, **more: Any) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return tag("polyline", points=path, fill="none", stroke=stroke, stroke_width=width, **more)


def cross(x: float, y: float, reach: float, stroke: str, width: float) -> str:
    span = f"{2 * reach:.1f}"
    path = f"M{x - reach:.1f} {y - reach:.1f}l{span} {span}m0 -{span}l-{span} {span}"
    return tag("path", d=path, stroke=stroke, stroke_width=width, stroke_linecap="round")


def arrow(
    start: tuple[float, float],
    end: tuple[float, float],
    colour: str,
    gap: float,
    pen: float = 2.2,
    halo: bool = False,
) -> str:
    """An arrow that starts `gap` after `start`, and stops a little before `end`.

    A `halo` sets it off from anything of its own colour.
    """
    if halo:
        return arrow(start, end, PAPER, gap, pen + 2) + arrow(start, end, colour, gap, pen)
    length, turn = dist(start, end), degrees(atan2(end[1] - start[1], end[0] - start[0]))
    tip = length - gap / 3
    shaft = tag("path", d=f"M{gap:.1f} 0H{tip - 7:.1f}", stroke=colour, stroke_width=pen)
    barb = round(pen + 2.3, 1)
    head = tag("path", d=f"M{tip:.1f} 0l-9 -{barb:g}v{2 * barb:g}z", fill=colour)
    return moved(*start, tag("g", shaft + head, transform=f"rotate({turn:.0f})"))
