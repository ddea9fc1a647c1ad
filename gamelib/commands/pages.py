"""Self-contained HTML pages from `templates/`, in which what a student wrote is only ever text."""

import base64
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from gamelib.checking.verdict import with_code
from gamelib.commands.files import write_text
from gamelib.commands.spreadsheet import number_text

TEMPLATES = Path(__file__).with_name("templates")


class InlineImage(NamedTuple):
    """What picture.html shows."""

    kind: str  # such as "image/png"
    content: bytes
    description: str
    width: int | None = None


def inline_image(kind: str, stored: str, description: str, width: int | None = None) -> InlineImage:
    """From the form in which a notebook stores it: an SVG as text, and a PNG in base 64."""
    content = base64.b64decode(stored) if kind == "image/png" else stored.encode(errors="replace")
    return InlineImage(kind, content, description, width)


def _verbatim(name: str) -> Markup:
    """A style sheet or a script. Jinja's `include` would take some of its braces for tags."""
    return Markup((TEMPLATES / name).read_text(encoding="utf-8"))


_JINJA = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_JINJA.globals["verbatim"] = _verbatim
_JINJA.filters["base64"] = lambda content: base64.b64encode(content).decode()
_JINJA.filters["number"] = number_text
_JINJA.filters["with_code"] = lambda text: Markup(with_code(str(text)))


def render(template: str, /, **facts: Any) -> str:
    return _JINJA.get_template(template).render(facts)


def write_page(path: Path, template: str, /, **facts: Any) -> None:
    write_text(path, render(template, **facts))
