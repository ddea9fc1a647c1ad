"""CSV files that go through a spreadsheet and come back."""

import codecs
import csv
import io
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

import chardet

from gamelib.commands.files import CourseError, write_whole

Row = dict[str, str]

MOST_BYTES = 200_000_000  # 200 students' written answers for a term come to about 5 MB
_MOST_TITLE_ROWS = 20
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")
_NUMBER = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,3})?")
_NOT_ASCII = re.compile(rb"(?s)\w{0,12}(?:[\x80-\xff].?)+\w{0,12}")  # a word with such a byte
# A column with a repeated heading, or none, is keyed by its heading, this, and its place.
_PLACE = "\0"


class Spreadsheet(NamedTuple):
    above: list[list[str]]  # any title rows
    columns: list[str]
    rows: list[Row]


def read_text(path: Path) -> str:
    if path.stat().st_size > MOST_BYTES:
        raise CourseError(f"{path} is larger than {MOST_BYTES // 10**6} MB. Is it the right file?")
    if not hasattr(chardet, "EncodingEra"):  # a student may keep an older one, as on Colab
        raise CourseError(f"reading {path} needs chardet 7. Run: pip install --upgrade chardet")
    content = path.read_bytes()
    # Among pages of English answers, a few Cyrillic names would be taken for accented Latin ones.
    words = b" ".join(_NOT_ASCII.findall(content))
    # With older encodings to choose from, Windows's curly apostrophe would be taken for a letter.
    encoding = chardet.detect(words, encoding_era=chardet.EncodingEra.MODERN_WEB)["encoding"]
    return content.decode(encoding or "utf-8", errors="replace")


def doubt_about_encoding(path: Path) -> list[str]:
    """A note, if the file is not in Unicode, so that some of its characters are a guess."""
    text = read_text(path) if path.is_file() else ""
    if text.isascii() or text.encode() == path.read_bytes().removeprefix(codecs.BOM_UTF8):
        return []
    if path.read_bytes().startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return []
    words = dict.fromkeys(word for word in re.split(r'[\s,;"]', text) if not word.isascii())
    return [
        f'{path} was not saved as "CSV UTF-8", so its encoding was guessed. Check that it gave '
        f"the right words, such as: {', '.join(word[:30] for word in list(words)[:8])}"
    ]


def read_spreadsheet(path: Path, needed: Sequence[str], known: Sequence[str] = ()) -> Spreadsheet:
    """Every cell, with any separator. The `needed` and `known` headings may be in any case.

    A file that is missing or empty has no rows.
    """
    text = read_text(path) if path.exists() else ""
    if not text.strip():
        return Spreadsheet([], [], [])
    for separator in ",;\t|":
        try:
            reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator)
            lines = [list(map(_restored, line)) for line in reader]
        except csv.Error:
            continue
        for number, headings in enumerate(lines[: _MOST_TITLE_ROWS + 1]):
            if set(needed) <= set(map(_plain, headings)):
                body = [line for line in lines[number + 1 :] if any(map(str.strip, line))]
                above = [line for line in lines[:number] if not _is_separator_hint(line)]
                return Spreadsheet(above, *_keyed(path, headings, body, [*needed, *known]))
    raise CourseError(
        f"{path} is not a CSV file with the columns {', '.join(needed)}. It is untouched: "
        "save it as CSV with those headings, or move it away."
    )


def read_rows(path: Path, needed: Sequence[str]) -> list[Row]:
    return read_spreadsheet(path, needed).rows


def _is_separator_hint(line: list[str]) -> bool:
    return "".join(line).lower().startswith("sep=")


def _plain(heading: str) -> str:
    return re.sub(r"[\s_-]+", "_", heading.strip().lower())


def _keyed(
    path: Path, headings: list[str], body: list[list[str]], ours: list[str]
) -> tuple[list[str], list[Row]]:
    """Give every column a key of its own, so that no cell can overwrite another."""
    width = max(map(len, [headings, *body]))
    keys = [heading.strip() for heading in headings] + [""] * (width - len(headings))
    for name in ours:  # of `points` and `Points`, the first is ours and the other the reader's
        places = [n for n, key in enumerate(keys) if key == name]
        places = places or [n for n, key in enumerate(keys) if _plain(key) == name]
        if len(places) > 1:
            raise CourseError(
                f"{path} has {len(places)} columns headed {name!r}, and it is not clear which "
                "counts. It is untouched: give all but one of them another heading."
            )
        for place in places:
            keys[place] = name
    keys = [k if k and k not in keys[:n] else f"{k}{_PLACE}{n}" for n, k in enumerate(keys)]
    rows = [dict(zip(keys, line + [""] * (width - len(line)), strict=True)) for line in body]
    used = [key for key in keys if heading_of(key) or any(row[key].strip() for row in rows)]
    return used, [{key: row[key] for key in used} for row in rows]


def heading_of(column: str) -> str:
    return column.partition(_PLACE)[0]


def write_rows(
    path: Path,
    columns: Sequence[str],
    rows: Sequence[Mapping[str, Any]],
    above: Sequence[Sequence[str]] = (),
) -> None:
    """Write `columns`, and after them any others that the rows have, such as an instructor's own.

    The file starts with a byte-order mark, without which Excel garbles names that are not ASCII.
    """
    columns = list(dict.fromkeys([*columns, *(column for row in rows for column in row)]))
    body = ([row.get(column, "") for column in columns] for row in rows)
    text = io.StringIO()
    for line in *above, list(map(heading_of, columns)), *body:
        csv.writer(text).writerow(map(_harmless, line))
    write_whole(path, text.getvalue().encode("utf-8-sig", errors="replace"))


def _harmless(cell: Any) -> Any:
    """A cell that a spreadsheet would run as a formula gets a leading apostrophe."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _restored(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def number_text(number: float) -> str:
    return f"{round(number, 4) + 0:.10g}"


def _decimal(text: str) -> Decimal | None:
    plain = text.strip().replace(",", ".").replace("−", "-")
    return Decimal(plain) if _NUMBER.fullmatch(plain) else None


def read_number(text: str) -> float | None:
    """The number in a cell, with a decimal point or comma; or None if it holds something else."""
    number = _decimal(text)
    return None if number is None or abs(number) > 10**9 else float(number)


def may_be(shown: str, written: str) -> bool:
    """Could a spreadsheet have turned `written` into `shown`, as it turns 00123 into 123?"""
    if shown.strip().casefold() == written.strip().casefold():
        return True
    new, old = _decimal(shown), _decimal(written)
    if new is None or old is None:
        return False
    # A long number keeps 15 digits, or with an exponent only those that are shown.
    digits = len(new.as_tuple().digits) if "e" in shown.lower() else 15
    return new == old or abs(new - old) < Decimal(10) ** (old.adjusted() + 1 - digits)
