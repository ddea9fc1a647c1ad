"""Formulas as MathML that fits a phone, and a font that draws them where none is installed."""

import io
import re
from html import unescape
from pathlib import Path
from string import ascii_letters
from xml.etree.ElementTree import Element, tostring

import matplotlib
from fontTools import subset, ttLib
from latex2mathml.converter import convert_to_element

from gamelib.commands.files import CourseError

_OPENING, _CLOSING = set("([{⌈⌊"), set(")]}⌉⌋")
_RELATIONS = set("=<>≤≥⇔")
# A browser draws the variable x as the character "mathematical italic x". The h is out of line.
_ITALICS = {letter: chr(0x1D434 + place) for place, letter in enumerate(sorted(ascii_letters))}
_ITALICS["h"] = "\N{PLANCK CONSTANT}"
# The font's own values for these put scripts and fractions out of line. In ems.
_SHIFTS = {
    "SubscriptShiftDown": 0.2,
    "SuperscriptShiftUp": 0.4,
    "SuperscriptShiftUpCramped": 0.32,
    "SuperscriptBottomMin": 0.12,
    "SuperscriptBaselineDropMax": 0.4,
    "RadicalVerticalGap": 0.1,
    "LowerLimitGapMin": 0.15,
    "UpperLimitGapMin": 0.15,
    "FractionNumeratorDisplayStyleShiftUp": 0.72,
    "FractionDenominatorDisplayStyleShiftDown": 0.72,
}


def mathml(latex: str, is_displayed: bool) -> str:
    latex = latex.replace("{aligned}", "{align*}")  # the converter knows only the second
    try:
        formula = convert_to_element(latex, display="block" if is_displayed else "inline")
    except Exception as error:  # the converter's errors have no other base class
        raise CourseError(
            f"the formula ${latex}$ cannot be drawn ({type(error).__name__}). "
            "If a dollar sign there is only text, write it as \\$."
        ) from None
    for item in formula.iter():
        item.text = unescape(item.text or "")
    for row in formula.iter():
        _space(row)
    if not is_displayed:
        return _html(formula)
    # A browser never breaks a formula, so each piece that may start a line is one of its own.
    pieces = "<wbr>".join(map(_html, _pieces(formula[0])))
    return f'<span class="formula">{pieces}</span>'


def _html(formula: Element) -> str:
    return tostring(formula, "unicode", short_empty_elements=False)


def _space(row: Element) -> None:
    """Do what TeX does by itself, and MathML must be told."""
    items = list(row)
    for before, item, after in zip([None, *items], items, [*items[1:], None], strict=False):
        text = item.text or ""
        if item.tag == "mi" and len(text) == 1 and text not in _ITALICS:
            item.set("mathvariant", "normal")  # the font has no italic Greek
        elif text == "−" and before is not None and before.text in {*_OPENING, *_RELATIONS, ","}:
            item.set("form", "prefix")
        elif text in ("/", ".") and item.tag == "mo":
            item.attrib |= {"lspace": "0", "rspace": "0"}
        elif item.tag in ("mi", "mo") and len(text) > 1 and text.isalpha():  # such as ln or max
            is_tight = after is None or after.text in _OPENING
            item.tag = "mo"
            item.attrib |= {"lspace": "0", "rspace": "0" if is_tight else "0.17em"}
        elif item.tag == "mtable":
            item.set("class", "aligned")
            if before is not None and before.text == "{":
                row.remove(before)  # the style sheet draws a brace that fits the rows as they wrap
                item.set("class", "cases")
        elif item.get("maxsize") == "1.2em":  # from \big. The font's next size is twice as tall.
            item.attrib = {"stretchy": "false"}


def _pieces(row: Element) -> list[Element]:
    """Cut outside all brackets: at the widest spaces, or if there are none, after each relation."""
    widest = max(map(_gap, row), default=0)
    pieces, depth = [Element("math", displaystyle="true")], 0
    for item in row:
        pieces[-1].append(item)
        depth += (item.text in _OPENING) - (item.text in _CLOSING)
        if depth == 0 and (_gap(item) == widest if widest else item.text in _RELATIONS):
            pieces[-1].append(Element("mi"))  # so that a relation keeps the space on its right
            pieces.append(Element("math", displaystyle="true"))
    return pieces


def _gap(item: Element) -> int:
    return {"1em": 1, "2em": 2}.get(item.get("width", ""), 0)


def font_for(formulas: list[str]) -> bytes:
    """As much of matplotlib's DejaVu Serif as these need, as WOFF.

    A root sign or a bracket stretches only in a font that has a table for mathematics.
    """
    path = Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSerif.ttf")
    font = ttLib.TTFont(path, recalcTimestamp=False)
    for name, ems in _SHIFTS.items():
        getattr(font["MATH"].table.MathConstants, name).Value = round(ems * font["head"].unitsPerEm)
    text = unescape(re.sub("<.*?>", "", "".join(formulas))) + "√"
    options = subset.Options(hinting=False, name_IDs=["*"])  # the names include its licence
    options.drop_tables += ["FFTM"]
    cutter = subset.Subsetter(options)
    cutter.populate(text=text + text.translate(str.maketrans(_ITALICS)))
    cutter.subset(font)
    font.flavor, packed = "woff", io.BytesIO()
    font.save(packed)
    return packed.getvalue()
