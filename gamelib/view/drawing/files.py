"""Pictures as SVG, PNG and PDF files. No file that exists is ever replaced."""

from collections.abc import Iterable
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from gamelib.core import browser
from gamelib.core.errors import quote

FileName = str | PathLike[str]
SHARPNESS = 3  # a PNG's pixels across, for each one on the screen: about 300 to the inch
_MOST_PIXELS = 50_000_000


def picture_path(name: FileName) -> tuple[Path, str]:
    """The path, and the kind of file that its ending asks for."""
    if not isinstance(name, str | PathLike):
        raise ValueError(f'Give the name of a file, such as "tree.png", not {quote(name)}.')
    path = Path(name).expanduser()
    if (kind := path.suffix.lower()[1:]) not in ("svg", "png", "pdf"):
        raise ValueError(f"The file's name must end in .svg, .png or .pdf, unlike {path.name!r}.")
    return path, kind


def check_new(paths: Iterable[Path]) -> None:
    for path in paths:
        if path.exists():
            raise FileExistsError(
                f"{path} is already there, so nothing was saved. Delete it, or choose another name."
            )


def write_new(path: Path, content: bytes) -> Path:
    check_new([path])
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # half a picture would stand in the way of the next attempt
        raise
    return path


def converted(svg: str, kind: str, pixels: float) -> bytes:
    """The contents of the file, for a picture that covers `pixels` on the screen."""
    # Only browsers know the first way to say that spaces matter.
    svg = svg.replace('style="white-space:pre"', 'style="white-space:pre" xml:space="preserve"')
    if kind == "svg":
        return svg.encode()
    if browser.IN_BROWSER:
        raise ImportError(f"In a browser, this picture can be saved as .svg, but not as .{kind}.")
    converter = _converter()
    _check_letters(svg)
    if kind == "pdf":
        return bytes(converter.svg_to_pdf(svg))
    if pixels > _MOST_PIXELS:
        raise ValueError("This picture is too large for a PNG. Save it as .svg or .pdf.")
    scale = min(SHARPNESS, (_MOST_PIXELS / max(pixels, 1)) ** 0.5)
    return bytes(converter.svg_to_png(svg, ppi=72 * scale))


@cache
def _converter() -> Any:
    try:
        import vl_convert
    except ImportError:
        raise ImportError(
            "To save this picture as .png or .pdf, first run `%pip install vl-convert-python` in "
            "a cell. Saving it as .svg needs nothing more."
        ) from None
    vl_convert.register_font_directory(str(_dejavu()))
    return vl_convert


def _dejavu() -> Path:
    """matplotlib's fonts, which have the signs that a computer's own may lack."""
    import matplotlib

    return Path(matplotlib.get_data_path(), "fonts", "ttf")


def _check_letters(svg: str) -> None:
    """The converter would draw an empty box for a letter that no font has, and say nothing."""
    if missing := sorted(c for c in set(svg) if not c.isascii() and not _has_font(c)):
        raise ValueError(
            f"No font on this computer has {' '.join(missing[:15])}. Install one, such as Noto "
            "Sans CJK for kanji, and restart the kernel. Or else save the picture as .svg."
        )


@cache
def _has_font(letter: str) -> bool:
    from matplotlib.font_manager import findSystemFonts
    from matplotlib.ft2font import FT2Font

    def has_it(font: str) -> bool:
        try:
            return FT2Font(font).get_char_index(ord(letter)) != 0
        except (OSError, RuntimeError):  # not every installed font can be read
            return False

    return has_it(str(_dejavu() / "DejaVuSans.ttf")) or any(map(has_it, findSystemFonts()))
