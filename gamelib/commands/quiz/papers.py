"""The papers and the key of a quiz, as pages for a black and white printer."""

import hashlib
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from gamelib.checking import Question
from gamelib.commands.maths import font_for
from gamelib.commands.pages import InlineImage, inline_image, render
from gamelib.commands.quiz.wording import PaperTask
from gamelib.view.drawing.svg import MUTED, Picture

_COLOUR = re.compile(r'(?<=fill=")#[0-9a-fA-F]{6}|(?<=stroke=")#[0-9a-fA-F]{6}')
# The captions' names for marks that differ in shape as well as in colour.
_MARKS = {"Thick green:": "Thick line:", "Red cross:": "Cross:"}
_ENLARGED = 1.25  # to leave room to write on a picture. A wide one shrinks to the page.


class _Problem(NamedTuple):
    task: PaperTask
    question: Question
    parts: list[str]


class _Version(NamedTuple):
    label: str
    problems: list[_Problem]


def quiz_pages(
    tasks: list[PaperTask], versions: Sequence[Sequence[Question]], seed: str
) -> dict[str, str]:
    """Each file's text, by its path."""
    papers = [_version(number, tasks, each) for number, each in enumerate(versions, 1)]
    formulas = [formula for task in tasks for formula in task.formulas]
    facts = {"font": font_for(formulas) if formulas else None, "printed": _printed}
    key = render("quiz_key.html", versions=papers, seed=seed, written=_written, **facts)
    pages = {"key/key.html": key, "papers/all.html": render("quiz.html", versions=papers, **facts)}
    for number, paper in enumerate(papers, 1):
        name = f"papers/version-{number:0{len(str(len(papers)))}}.html"
        pages[name] = render("quiz.html", versions=[paper], **facts)
    return pages


def _version(number: int, tasks: list[PaperTask], questions: Sequence[Question]) -> _Version:
    """Its label ends in a digest of its pictures, which another quiz's key will not match."""
    digest = hashlib.sha256(ascii([each.picture.svg for each in questions]).encode())
    problems = [_Problem(t, q, _parts(t, q)) for t, q in zip(tasks, questions, strict=True)]
    return _Version(f"Version {number} · {digest.hexdigest()[:4].upper()}", problems)


def _parts(task: PaperTask, question: Question) -> list[str]:
    named = re.findall(r"[\"']([^\"']+)[\"']\s*:", task.answer_cell) + list(question.answer)
    return sorted(question.answer, key=named.index)


def _written(part: Any) -> str:
    if isinstance(part, list):
        return ", ".join(map(_written, sorted(part))) or "none"
    if isinstance(part, str):
        return part
    return (
        str(round(part, 9) if isinstance(part, float) else part)
        .removesuffix(".0")
        .replace("-", "−")
        .replace("inf", "∞")
    )


def _printed(picture: Picture, scale: float = _ENLARGED) -> InlineImage:
    # Thin lines stay grey, so that the thick ones stand out.
    svg = picture.svg.replace(f'stroke="{MUTED}"', 'stroke="dimgray"')
    svg, description = _COLOUR.sub(lambda found: _grey(found[0]), svg), picture.description
    for old, new in _MARKS.items():
        svg, description = svg.replace(old, new), description.replace(old, new)
    return inline_image("image/svg+xml", svg, description, round(picture.width * scale))


def _grey(colour: str) -> str:
    """A printer makes speckles of a colour. So inks turn black, and pale backgrounds white."""
    red, green, blue = bytes.fromhex(colour[1:])
    lightness = (0.3 * red + 0.59 * green + 0.11 * blue) / 255
    shades = {0.6: "#000000", 0.85: "#777777", 0.9: "#cccccc"}
    return next((grey for limit, grey in shades.items() if lightness < limit), "#ffffff")
