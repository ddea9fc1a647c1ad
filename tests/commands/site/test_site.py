"""`gamelib site`: every page, link and picture is there, and nothing comes from elsewhere."""

import base64
import io
import re
from html import unescape
from urllib.parse import unquote
from xml.etree import ElementTree

import nbformat
import pytest
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont
from helpers import ROOT
from lab import chromium
from nbconvert import HTMLExporter
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from gamelib import Sheet
from gamelib.commands.cli import main
from gamelib.commands.files import CourseError
from gamelib.commands.site import page as site_page
from gamelib.commands.site.sheets import run_given_cells
from gamelib.commands.worked import load_sheets
from gamelib.view.drawing.svg import Picture, captioned

NOTEBOOKS = sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("exercises/*.ipynb")])


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "mon cours"
    assert main(["site", str(folder)]) == 0
    return folder


def read(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def test_the_contents_lead_to_every_page(site):
    links = {link["href"] for link in read(site / "index.html").select("a")}
    assert links == {f"{path.parent.name}/{path.stem}.html" for path in NOTEBOOKS}


@pytest.mark.parametrize("source", NOTEBOOKS, ids=lambda path: f"{path.parent.name} {path.stem}")
def test_a_page_is_whole(source, site):
    path = site / source.parent.name / f"{source.stem}.html"
    page, cells = read(path), nbformat.read(source, 4).cells
    links = [link["href"] for link in page.select("a[href]") if not link["href"].startswith("#")]
    files = [link.partition("#")[0] for link in links if "://" not in link]
    assert all((path.parent / unquote(file)).is_file() for file in files)
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    pictures = [data["text/plain"] for data in outputs if {"image/png", "image/svg+xml"} & {*data}]
    if source.parent.name == "notebooks":  # a sheet stores none
        stills = [re.sub(r"Run this cell to [a-z ]+\.", "", each) for each in pictures]
        assert [image["alt"] for image in page.select("img[src^='data:']")] == stills
        assert len(page.select(".still")) == sum("Run this cell" in str(each) for each in outputs)
    for drawn in map(ElementTree.fromstring, pictures_on(path)):
        assert "this cell" not in " ".join([*drawn.itertext(), drawn.get("aria-label", "")])
    assert not page.select("script, link, [src^='http']")
    prose = " ".join(each.text for each in page.select(".jp-RenderedMarkdown"))
    assert not re.search(r"\$|\\[a-z]+|FORMULA|SOLUTION", prose)
    assert not any("&" in formula.text for formula in page.select("math"))
    assert all(pre.select(".line") for pre in page.select("pre") if pre.text)
    code = [cell.source.strip() for cell in cells if cell.cell_type == "code"]
    assert [pre.text.strip() for pre in page.select(".jp-Editor pre")] == code
    cases = sum(cell.source.count(r"\begin{cases}") for cell in cells)
    assert len(page.select("mtable.cases")) == cases


def test_it_overwrites_only_its_own_pages(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main(["site", str(tmp_path), "--lessons", "09b"]) == 1
    assert "another folder" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    for _ in range(2):
        assert main(["site", str(tmp_path / "site"), "--lessons", "09b"]) == 0


def pictures_on(path):
    sources = (image["src"] for image in read(path).select("img[src^='data:image/svg']"))
    return [base64.b64decode(source.partition(",")[2]).decode() for source in sources]


def test_every_question_to_work_by_hand_has_its_picture(site):
    asked = 0
    for source in ROOT.glob("exercises/*.ipynb"):
        code = "\n".join(cell.source for cell in nbformat.read(source, 4).cells)
        shown = pictures_on(site / "exercises" / f"{source.stem}.html")
        for name in re.findall(r'sheet\.question\("(\w+)"\)', code):
            assert Sheet(source.stem).question(name).svg in shown
            asked += 1
    assert asked >= 12


def test_an_instructors_sheet_has_the_pictures_of_its_seed_and_none_of_its_answers(tmp_path):
    worked = nbformat.read(ROOT / "solutions/02_minimax.ipynb", 4)
    answer = next(cell for cell in worked.cells if cell.id == "back_up-answer")
    answer.source = answer.source.replace("### END", "secret = 'SECRET'\nprint(secret)\n### END")
    given = "from gamelib import show\nshow(TicTacToe(), caption='Our own')", "print(secret)"
    worked.cells += map(new_code_cell, given)
    nbformat.write(worked, tmp_path / "ours.ipynb")
    options = [f"--solutions={tmp_path}", "--seed=autumn", "--lessons", "ours"]
    assert main(["site", str(tmp_path / "site"), *options]) == 0
    page, seed = tmp_path / "site/exercises/ours.html", load_sheets(tmp_path, "autumn")["ours"].seed
    question, own = pictures_on(page)
    assert seed and question == Sheet("02_minimax", seed).question("back_up").svg
    assert "Our own" in own and "SECRET" not in page.read_text("utf-8")


def test_a_given_cell_that_fails_is_reported_and_shows_no_traceback(capsys):
    first, second = (
        new_notebook(cells=[new_code_cell(code) for code in cells])
        for cells in (["left = 1", "1 / 0", "print('on')"], ["left"])
    )
    run_given_cells({"first": first, "second": second})
    assert [[each.text for each in cell.outputs] for cell in first.cells] == [[], [], ["on\n"]]
    assert second.cells[0].outputs == []  # nothing is left over from the first sheet
    [report] = capsys.readouterr().err.splitlines()
    assert "first" in report and "`1 / 0`" in report and "ZeroDivisionError" in report


CUT_OFF = """() => {
  document.querySelectorAll("details").forEach((hint) => { hint.open = true; });
  const clips = (e) => e.tagName === "HTML" || getComputedStyle(e).overflowX !== "visible";
  return [...document.querySelectorAll("html, body *")]
    .filter((e) => e.scrollWidth > e.clientWidth + 1 && clips(e))
    .map((e) => e.innerText.slice(0, 80));
}"""


@pytest.fixture(scope="module")
def phone():
    with chromium() as page:
        yield page.context.browser.new_page(viewport={"width": 390, "height": 800}, is_mobile=True)


@pytest.mark.browser
def test_on_a_phone_no_page_overflows_or_clips(site, phone):
    for path in sorted(site.rglob("*.html")):
        phone.goto(path.as_uri())
        phone.evaluate("document.fonts.ready.then(() => {})")
        assert (path.name, phone.evaluate(CUT_OFF)) == (path.name, [])
        assert phone.evaluate("innerWidth") == 390, f"{path.name} has no viewport, or outgrows it"


@pytest.mark.browser
def test_on_a_phone_a_wide_picture_can_be_given_its_full_size(site, phone):
    phone.goto((site / "exercises/11_threat_analysis.html").as_uri())
    shrunk = "image => image.width < image.naturalWidth"
    assert phone.locator("img").first.evaluate(shrunk)
    phone.get_by_label("Full size").first.check()
    assert not phone.locator("img").first.evaluate(shrunk)


@pytest.mark.browser
def test_the_ucb_formula_is_drawn_in_the_pages_own_font(site, phone):
    phone.goto((site / "notebooks/07_monte_carlo_tree_search.html").as_uri())
    phone.evaluate("document.fonts.ready.then(() => {})")
    tools, fonts = phone.context.new_cdp_session(phone), []
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    tools.send("CSS.enable")
    wanted = {"nodeId": root, "selector": ".formula :is(mi, mn, mo, mtext)"}
    for node in tools.send("DOM.querySelectorAll", wanted)["nodeIds"]:
        fonts += tools.send("CSS.getPlatformFontsForNode", {"nodeId": node})["fonts"]
    assert fonts and all(font["isCustomFont"] for font in fonts)


def test_a_page_carries_a_font_with_all_of_its_signs_and_a_root_that_stretches(site):
    pages = [path.read_text("utf-8") for path in site.rglob("*.html")]
    pages = [page for page in pages if "<math" in page]
    assert pages
    for page in pages:
        font = TTFont(io.BytesIO(base64.b64decode(re.search(r"font/woff;base64,([^)]*)", page)[1])))
        signs = unescape("".join(re.findall(r"<(?:mi|mn|mo|mtext)\b[^>]*>([^<]*)", page)))
        assert [sign for sign in signs if ord(sign) not in font.getBestCmap()] == []
        assert (
            font.getBestCmap()[ord("√")] in font["MATH"].table.MathVariants.VertGlyphCoverage.glyphs
        )


def as_page(text):
    notebook = new_notebook(cells=[new_markdown_cell(f"# Title\n\n{text}")])
    return BeautifulSoup(site_page.page(HTMLExporter(), notebook, ""), "html.parser")


@pytest.mark.parametrize(
    ("live", "advice"),
    [
        (None, "This is a still picture. To try the drill, run the course in Jupyter."),
        ("live/here", "To try the drill, run this notebook in your browser."),
    ],
)
def test_a_still_picture_says_where_it_can_be_used(live, advice, tmp_path):
    narrow = captioned(
        Picture("", 20, 20, "A tree."), "Your turn.\nRun this cell to try the drill."
    )
    assert narrow.svg.count("<text") == 3, "the last sentence should wrap"
    output = new_output("display_data", {"image/svg+xml": narrow.svg})
    notebook = new_notebook(cells=[new_markdown_cell("# Title"), new_code_cell(outputs=[output])])
    path = tmp_path / "page.html"
    path.write_text(site_page.page(HTMLExporter(), notebook, "", live), "utf-8")
    [drawn], [note] = pictures_on(path), read(path).select(".still")
    assert "".join(ElementTree.fromstring(drawn).itertext()) == "Your turn."
    assert note.text == advice
    assert [link["href"] for link in note.select("a")] == ([f"../{live}"] if live else [])


def test_an_instructors_formulas_may_hold_any_sign_and_a_faulty_one_is_named():
    page = as_page(r"$\text{a<b} \le 1$ costs \$5, or \$6.")
    assert [formula.text for formula in page.select("math")] == ["a<b≤1"]
    assert "costs $5, or $6." in page.text
    with pytest.raises(CourseError, match=r"formula \$x\^\$"):
        as_page("$x^$")
