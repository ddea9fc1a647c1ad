"""A file reads the same in whichever encoding a spreadsheet saved it."""

import pytest

from gamelib.commands.files import CourseError
from gamelib.commands.spreadsheet import doubt_about_encoding, read_rows, write_rows

ENGLISH = "Because the best move comes first, and so the rest are cut off."
COMMENTS = {
    "cp1250": "dobrze, świetnie, żółć",
    "cp1251": "Отлично",
    "cp1252": "Très bien – it’s “fine”",
    "cp1253": "Πολύ καλά",
    "cp1254": "çok iyi, doğru",
    "cp932": "よくできました",
    "gbk": "很好,但是缺少例子",
    "utf-8": "😀 ∞≥≤ ▓▒░\x07 Ã©",
    "utf-8-sig": "\x1b[0m é",
    "utf-16": "Отлично 😀",
}


@pytest.mark.parametrize("others", [0, 5000])
@pytest.mark.parametrize("encoding", COMMENTS)
def test_one_comment_among_many_english_answers(tmp_path, encoding, others):
    lines = ["answer;comment", *[f"{ENGLISH};"] * others, f"Because.;{COMMENTS[encoding]}"]
    (tmp_path / "a.csv").write_bytes("\r\n".join(lines).encode(encoding))
    rows = read_rows(tmp_path / "a.csv", ["answer"])
    assert len(rows) == others + 1 and rows[-1]["comment"] == COMMENTS[encoding]
    assert bool(doubt_about_encoding(tmp_path / "a.csv")) != encoding.startswith("utf")


@pytest.mark.parametrize("comment", ["don’t", "it’s fine", "Good – but", "½ mark", "MAX’s move"])
def test_english_with_one_typeset_character_as_windows_saves_it(tmp_path, comment):
    (tmp_path / "a.csv").write_bytes(f"answer,comment\n{ENGLISH[:7]},{comment}".encode("cp1252"))
    assert read_rows(tmp_path / "a.csv", ["answer"])[0]["comment"] == comment


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-x", "@a", " =1", "\t1", "'=1", "O'Neil", "'quoted"]
)
def test_a_cell_is_never_a_formula_and_reads_back_as_it_was(tmp_path, text):
    write_rows(tmp_path / "a.csv", ["a", "b"], [{"a": text, "b": "x"}])
    assert (tmp_path / "a.csv").read_text().splitlines()[1].lstrip('" \t')[0] not in "=+-@"
    assert read_rows(tmp_path / "a.csv", ["a"])[0]["a"] == text


def test_an_old_chardet_is_named_and_guesses_nothing(tmp_path, monkeypatch):
    monkeypatch.delattr("chardet.EncodingEra")
    (tmp_path / "a.csv").write_text("answer\n")
    with pytest.raises(CourseError, match="pip install --upgrade chardet"):
        read_rows(tmp_path / "a.csv", ["answer"])
