"""`save`, on pictures, charts and steppers."""

import io
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from matplotlib.image import imread

from gamelib import (
    ConnectFour,
    LinesOfAction,
    Pentago,
    Shogi,
    TicTacToe,
    TreeGame,
    alphabeta,
    dfpn,
    line_chart,
    mcts,
    pn_search,
    proof_history,
    random_tree,
    show,
    step_through,
    threat_search,
    trace,
)
from gamelib.core import browser
from gamelib.view.drawing import files, svg
from gamelib.view.drawing.svg import Picture
from gamelib.view.reports import charts

GAME = TicTacToe()
LATE = GAME.parse("XO./.X./..O x")
SIGNS = "≤≥∞−αβε→√"
PICTURES = {
    **{
        type(g).__name__: show(g)
        for g in (GAME, ConnectFour(), Pentago(), LinesOfAction(), Shogi())
    },
    "alphabeta": trace(alphabeta, random_tree(2, 3)).picture(),
    "mcts": trace(mcts, GAME, LATE, playouts=5).picture(),
    "pn_search": trace(pn_search, GAME, LATE).picture(depth=1),
}


@pytest.fixture
def converter():
    pytest.importorskip("vl_convert", reason="the pictures extra is not installed")


def words(path):
    return " ".join(ElementTree.parse(path).getroot().itertext())


def test_what_shows_itself_as_a_picture_is_saved_as_that_picture(tmp_path):
    traces = [trace(search, GAME, LATE) for search in (alphabeta, pn_search)]
    traces += [trace(mcts, GAME, LATE, playouts=5), trace(threat_search, Shogi(), depth=1)]
    for number, each in enumerate(traces):
        assert words(each.save(tmp_path / f"{number}.svg")) == words(
            each.picture().save(tmp_path / f"{number}b.svg")
        )
    chart = proof_history(pn_search, GAME, LATE).save(tmp_path / "history.svg")
    assert "nodes held in memory" in chart.read_text("utf-8")


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_is_saved_in_each_form(name, tmp_path, converter):
    picture = PICTURES[name]
    drawn = ElementTree.parse(picture.save(tmp_path / "new folder/a.SVG")).getroot()
    assert drawn.get("aria-label").split() == picture.description.split()
    pixels = imread(picture.save(str(tmp_path / "a.png")))
    assert pixels.shape[:2] == (3 * int(drawn.get("height")), 3 * int(drawn.get("width")))
    assert 0.005 < (pixels[..., :3].min(axis=2) < 0.5).mean() < 0.5
    assert picture.save(tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler is not installed")
def test_the_signs_in_a_pdf_can_be_read_by_another_program(tmp_path, converter):
    path = show(GAME, caption=f"{SIGNS} <b>&").save(tmp_path / "a.pdf")
    read = subprocess.check_output(["pdftotext", "-enc", "UTF-8", path, "-"], encoding="utf-8")
    assert set(SIGNS) <= set(read) and "<b>&" in read


def test_each_sign_has_a_shape_of_its_own_and_a_letter_with_no_font_is_refused(tmp_path, converter):
    signs = SIGNS + "✓✗⋮⌊⌋ "
    pictures = [Picture(svg.text(10, 10, sign), 20, 20, "") for sign in signs]
    saved = [each.save(tmp_path / f"{n}.png").read_bytes() for n, each in enumerate(pictures)]
    assert len({imread(io.BytesIO(each)).tobytes() for each in saved}) == len(signs)
    unassigned = show(GAME, caption="\U000cabcd")
    with pytest.raises(ValueError, match="No font on this computer"):
        unassigned.save(tmp_path / "a.pdf")
    assert unassigned.save(tmp_path / "a.svg").exists() and not (tmp_path / "a.pdf").exists()


def test_a_picture_too_large_for_a_png_is_refused(tmp_path, converter):
    with pytest.raises(ValueError, match="too large"):
        Picture("", 100_000, 1000, "").save(tmp_path / "a.png")


@pytest.mark.parametrize(("in_browser", "advice"), [(False, "pip install"), (True, "In a browser")])
def test_with_no_converter_svg_and_charts_still_work(in_browser, advice, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "vl_convert", None)
    monkeypatch.setattr(browser, "IN_BROWSER", in_browser)
    files._converter.cache_clear()
    for name in "a.png", "a.pdf":
        with pytest.raises(ImportError, match=advice):
            show(GAME).save(tmp_path / name)
    assert not list(tmp_path.iterdir()) and "X to move" in words(
        show(GAME).save(tmp_path / "a.svg")
    )
    chart = line_chart({"a": {1: 2, 2: 3}}, "x", "y")
    for kind, start in {"png": b"\x89PNG", "pdf": b"%PDF", "svg": b"<?xml"}.items():
        assert chart.save(tmp_path / f"chart.{kind}").read_bytes().startswith(start)


def test_a_chart_that_was_not_drawn_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(charts, "can_draw", lambda: False)
    with pytest.raises(ImportError, match="without matplotlib"):
        line_chart({"a": {1: 2}}, "x", "y").save(tmp_path / "a.svg")


def test_nothing_is_overwritten_and_a_wrong_name_is_explained(tmp_path):
    mine = [tmp_path / "a.svg", tmp_path / "a-003.svg"]
    for path in mine:
        path.write_text("mine")
    chart, stepper = line_chart({"a": {1: 2}}, "x", "y"), step_through(alphabeta, TreeGame([1, 2]))
    for each in show(GAME), chart, stepper:
        with pytest.raises(FileExistsError, match="already there"):
            each.save(tmp_path / "a.svg")
        for wrong in tmp_path / "a.jpg", tmp_path / "a", "", None:
            with pytest.raises(ValueError, match=r"\.png"):
                each.save(wrong)
    assert set(tmp_path.iterdir()) == set(mine) and {each.read_text() for each in mine} == {"mine"}


@pytest.mark.parametrize(
    ("search", "options", "expected"),
    [
        (alphabeta, {}, ["alpha = ", "return"]),
        (mcts, {"playouts": 8}, ["Backpropagation", "bonus", "back_up("]),
        (pn_search, {}, ["most-proving node", "expand("]),
        (dfpn, {}, ["The root gets"]),
    ],
)
def test_every_step_is_a_numbered_picture_of_one_size(search, options, expected, tmp_path):
    stepper = step_through(search, GAME, GAME.parse("XO./XO./O.X x"), **options)
    paths, slider = stepper.save(tmp_path / "step.svg"), stepper._slider
    assert [p.name for p in paths] == [
        f"step-{n:03}.svg" for n in range(slider.min, slider.max + 1)
    ]
    assert len({ElementTree.parse(path).getroot().get("viewBox") for path in paths}) == 1
    assert all(phrase in " ".join(map(words, paths)) for phrase in expected)
    assert len({path.read_bytes() for path in paths}) > len(paths) / 2


def test_steps_can_be_chosen(tmp_path, converter):
    stepper = step_through(mcts, GAME, playouts=3)
    paths = stepper.save(tmp_path / "v1.2.png", [2, 1, 2])
    assert [path.name for path in paths] == ["v1.2-001.png", "v1.2-002.png"]
    ends = stepper.save(tmp_path / "end.svg", jumps=True)
    assert len(ends) == 3 and all("Backpropagation" in words(path) for path in ends)
    for wrong in [0], [13], [], 3, "12":
        with pytest.raises(ValueError, match="step"):
            stepper.save(tmp_path / "wrong.svg", wrong)
    with pytest.raises(ValueError, match="1 to 500 steps"):
        step_through(alphabeta, GAME, GAME.parse("XO./.../... x")).save(tmp_path / "wrong.svg")
    assert not list(tmp_path.glob("wrong*"))
