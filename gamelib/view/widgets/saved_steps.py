"""A stepper's steps as still pictures, made from the HTML that it shows."""

import re
from collections.abc import Iterator
from html import unescape

from gamelib.view.drawing import svg
from gamelib.view.drawing.svg import Picture

_NARROWEST = 560  # pixels, which leaves room for a sentence
_MARGIN, _LINE = 10, 17


def step_pictures(steps: list[str]) -> list[Picture]:
    """They are all of one size, with the tree first, so that nothing jumps from slide to slide."""
    parts = [list(_pictures(html))[::-1] for html in steps]
    listings = [_listing(html) for html in steps]
    width = max(
        [_NARROWEST, *(each.width for each in listings), *(p.width for e in parts for p in e)]
    )
    tallest = max((pictures[0].height for pictures in parts if pictures), default=0)
    drawn = []
    for html, pictures, listing in zip(steps, parts, listings, strict=True):
        body, y = "", 0.0
        sentences = "\n".join(_texts(r"<p\b[^>]*>(.*?)</p>", html))
        words = svg.captioned(Picture("", width, _MARGIN, ""), sentences)
        for picture in *pictures[:1], words, *pictures[1:], listing:
            body += svg.moved((width - picture.width) / 2, y, picture.body)
            y = max(y + picture.height, tallest)
        drawn.append((body, y, words.description.strip()))
    height = max(y for _, y, _ in drawn)
    return [Picture(body, width, height, description) for body, _, description in drawn]


def _pictures(html: str) -> Iterator[Picture]:
    """The reverse of `Picture.svg`. A game's own drawing may be an <svg> inside another."""
    opened = []
    for found in re.finditer(r"<svg\b[^>]*>|</svg>", html):
        if found[0] != "</svg>":
            opened.append(found)
        elif (start := opened.pop()) and not opened:
            width, height = re.findall(r'viewBox="0 0 (\d+) (\d+)"', start[0])[0]
            yield Picture(html[start.end() : found.start()], int(width), int(height), "")


def _texts(pattern: str, html: str) -> list[str]:
    return [unescape(re.sub(r"<[^>]*>", "", each)) for each in re.findall(pattern, html, re.S)]


def _listing(html: str) -> Picture:
    """The statement that is running, its variables, and any table, in letters of equal width."""
    lines = _texts(r'<div class="running"[^>]*>(.*?)</div>', html)
    for block in re.findall(r'<div class="variables">(.*?)</div>', html, re.S):
        lines.append("   ".join(_texts(r"<span>(.*?)</span>", block)))
    for row in re.findall(r"<tr\b.*?</tr>", html, re.S):
        lines.append("".join(f" {cell:>9}" for cell in _texts(r"<t[dh]\b[^>]*>(.*?)</t", row)))
    style = {"font_family": "monospace", "text_anchor": "start", "style": "white-space:pre"}
    body = "".join(
        svg.text(_MARGIN, _LINE * (number + 0.5), line, 12, **style)
        for number, line in enumerate(lines)
    )
    width = 7.3 * max(map(len, lines), default=0) + 2 * _MARGIN
    return Picture(body, width, _LINE * len(lines) + _MARGIN, "")
