"""`gamelib quiz`."""

import base64
import re
import shutil
from xml.etree import ElementTree

import nbformat
import pytest
from bs4 import BeautifulSoup
from lab import chromium
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from private_course import graded

from gamelib.commands.cli import _parser
from gamelib.commands.files import CourseError
from gamelib.commands.quiz.writing import versions_of
from gamelib.commands.worked import blank_sheets

SHEETS = {name: sheet for name, sheet in blank_sheets().items() if sheet.by_hand}
QUESTIONS = sum(len(sheet.by_hand) for sheet in SHEETS.values())
CHECKS = """\
from gamelib import TreeGame, show
from gamelib.checking import ByHand, Question
def largest(generator):
    leaves = generator.sample(range(1, {}), 2)
    picture = show(TreeGame(leaves))
    return Question(picture, {{"<i>": max(leaves)}}, working="Take the <larger>.", {})
EXERCISES = {{"largest": ByHand(largest)}}
"""


def quiz(folder, *more):
    options = _parser().parse_args(["quiz", str(folder), *map(str, more)])
    options.run(options)  # not `main`, which would swallow a CourseError
    return folder


def page(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.html")}


def pictures(element):
    return [base64.b64decode(each["src"].split(",")[1]).decode() for each in element("img")]


def own_sheet(folder, task="## 1. Mine\n\nWhat is it worth?", top=99, more="", name="largest-task"):
    cells = [
        new_code_cell('from gamelib import Sheet\nsheet = Sheet("mine")'),
        graded(new_markdown_cell(task), name, False),
        new_code_cell('sheet.question("largest")'),
        graded(new_code_cell('sheet.check("largest", found)'), "largest-check", False, 1.5),
    ]
    (folder / "own").mkdir(exist_ok=True)
    nbformat.write(new_notebook(cells=cells), folder / "own/mine.ipynb")
    (folder / "own/mine_checks.py").write_text(CHECKS.format(top, more))
    return "--sheet=mine", "--solutions", folder / "own"


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    return quiz(tmp_path_factory.mktemp("quiz"), "--sheet", *SHEETS, "--versions=2", "--seed=hush")


def test_the_papers_speak_of_no_notebook_and_give_nothing_away(everything, tmp_path, capsys):
    papers = page(everything / "papers/all.html")
    assert len(papers("section")) == 2 * QUESTIONS >= 24
    assert not re.search('Hint|minutes|spare cell|quotation|"[MON]"|Your search|hush', papers.text)
    assert "hush" not in str(contents(everything / "papers"))
    assert not papers("script") and not papers("a")
    assert all("(2 points)" in heading.text for heading in papers("h2"))
    quiz(tmp_path, "--sheet", *SHEETS, "--versions=1")
    assert "Check the wording" not in capsys.readouterr().out


def test_no_picture_has_or_names_a_colour(everything):
    for file in "papers/all.html", "key/key.html":
        for svg in pictures(page(everything / file)):
            assert all(len({*bytes.fromhex(c)}) == 1 for c in re.findall(r'"#(\w{6})"', svg))
            assert not re.search(r"(?i)\b(green|red|blue|orange|yellow)\b", svg)


def test_the_key_agrees_with_minimax_on_the_numbers_that_are_printed(tmp_path):
    quiz(tmp_path, "--sheet=3", "--versions=10", "--seed=1")
    rows = page(tmp_path / "key/key.html")("tr")[1:]
    assert len({row.text.split(maxsplit=4)[4] for row in rows}) == len(rows) == 10
    for number, row in enumerate(rows, 1):
        paper = page(tmp_path / f"papers/version-{number:02}.html")
        texts = ElementTree.fromstring(pictures(paper)[0]).iterfind(".//{*}text")
        leaves = sorted((float(t.get("x")), int(t.text)) for t in texts if t.text.isdigit())
        values = [value for _, value in leaves]
        for best in min, max, min, max:
            values = list(map(best, values[::2], values[1::2]))
        assert row.th.text == paper.header.b.text and values == [int(row.td.text)]


@pytest.mark.parametrize("name", SHEETS)
def test_versions_differ_from_each_other_and_from_the_sheet(name):
    sheet = SHEETS[name]
    for exercise in sheet.by_hand:
        versions = versions_of(sheet, exercise, 5, "seed")
        assert len({q.picture for q in [*versions, sheet.question(exercise, 0)]}) == 6
        assert len({str(question.answer) for question in versions}) == 5


def test_a_seed_gives_the_same_papers_and_no_seed_gives_new_ones(tmp_path, capsys):
    def first(name, *more):
        return (quiz(tmp_path / name, "--sheet=02", *more) / "papers/version-1.html").read_bytes()

    paper = first("a")
    [seed] = re.findall(r"seed was '(\w+)'", capsys.readouterr().out)
    assert first("b", "--seed", seed, "--versions=7") == paper != first("c")


def test_nothing_is_overwritten_and_bad_input_is_explained(everything, tmp_path):
    folder = shutil.copytree(everything, tmp_path / "used")
    for lacking in "nothing", "key":
        shutil.rmtree(folder / lacking, ignore_errors=True)
        before = contents(folder)
        with pytest.raises(CourseError, match="is in use"):
            quiz(folder, "--sheet=02")
        assert contents(folder) == before
    wrong = {"12": "no question to work", "99": "nothing called", ",": "names no sheet"}
    for sheet, words in wrong.items():
        with pytest.raises(CourseError, match=words):
            quiz(tmp_path / "new", "--sheet", sheet)
    for versions in "0", "201", "two":
        with pytest.raises(SystemExit):
            quiz(tmp_path / "new", "--sheet=02", "--versions", versions)
    assert not (tmp_path / "new").exists()


def test_a_private_question_keeps_its_formula_and_its_text_stays_text(tmp_path, capsys):
    task = "## 7. Mine\n\nFind $\\sqrt{x}$, as in [it](a.ipynb).\n\n<details>A hint</details>"
    paper = page(quiz(tmp_path / "a", *own_sheet(tmp_path, task)) / "papers/version-1.html")
    assert "Mine" in paper.h2.text and "1.5 points" in paper.h2.text and paper.msqrt
    assert "as in it." in paper.text and "hint" not in paper.text and "<i>" in paper.text
    assert "Take the <larger>." in page(tmp_path / "a/key/key.html").text
    assert "Check the wording" not in capsys.readouterr().out


def test_a_notebooks_wording_is_pointed_out_and_can_be_replaced(tmp_path, capsys):
    quiz(tmp_path / "a", *own_sheet(tmp_path, task := "Fill in the cell below."))
    assert "largest in mine.ipynb: it or its picture says 'cell below'" in capsys.readouterr().out
    quiz(tmp_path / "b", *own_sheet(tmp_path, task + "\n<!-- ON PAPER: Fill in the **box**. -->"))
    text = page(tmp_path / "b/papers/all.html").text
    assert (
        "Fill in the box." in text
        and "cell" not in text + capsys.readouterr().out.split("seed")[-1]
    )


def test_neighbours_share_no_answer_even_when_there_are_few(tmp_path):
    quiz(tmp_path / "a", *own_sheet(tmp_path, top=6), "--versions=8", "--seed=1")
    answers = [cell.text for cell in page(tmp_path / "a/key/key.html")("td")]
    assert len(answers) == 8 and all(a != b for a, b in zip(answers, answers[1:], strict=False))


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"top": 3}, "largest, in the sheet mine, .* at most --versions 1"),
        ({"top": 1}, "mine_checks.py.*largest"),
        ({"more": "worked=lambda: 1 / 0"}, "mine_checks.py.*largest"),
        ({"name": "other"}, "largest in mine.ipynb has no text"),
        ({"task": "![a](a.png)"}, "largest in mine.ipynb shows a picture"),
        ({"task": "![a](attachment:a.png)"}, "largest in mine.ipynb: missing attachment"),
        ({"task": "$a^$"}, "largest in mine.ipynb: the formula"),
    ],
)
def test_a_fault_in_a_private_sheet_is_named_and_nothing_is_written(fault, words, tmp_path):
    with pytest.raises(CourseError, match=words):
        quiz(tmp_path / "a", *own_sheet(tmp_path, **fault))
    assert not (tmp_path / "a").exists()


@pytest.mark.browser
def test_each_question_fits_one_page_of_either_size(everything):
    with chromium() as browser:
        browser.goto((everything / "papers/all.html").as_uri())
        assert browser.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        for size in "A4", "Letter":
            assert len(re.findall(rb"/Type /Page\b", browser.pdf(format=size))) == 2 * QUESTIONS
