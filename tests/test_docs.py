"""The docs' examples run, their links lead somewhere, and they keep up with the package."""

import doctest
import re

import nbformat
import pytest
from helpers import ROOT

import gamelib
from scripts import draw_cover

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
INTERFACE = [f"docs/{name}.md" for name in ("interface", "games", "searches", "pictures")]
# A reader needs these to go on to a textbook or a paper.
STANDARD_TERMS = [
    *("O(b^d)", "fail-soft", "fail-hard", "null window", "principal variation", "anytime"),
    *("rollout", "simulation", "backpropagation", "UCB1", "regret", "static exchange evaluation"),
]


def read(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["README.md", *INTERFACE[:3]])
def test_the_examples_run(name):
    failed, tried = doctest.testfile(str(ROOT / name), module_relative=False, encoding="utf-8")
    assert tried and not failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", read(page)):
        text = read(page.parent / file if file else page)
        titles = re.findall(r"(?m)^#+ (.*)", text)
        headings = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in titles]
        assert not anchor or anchor in headings


def test_every_public_name_and_lesson_is_listed():
    words = {word for name in INTERFACE for word in re.findall(r"\w+", read(ROOT / name))}
    modules = gamelib, gamelib.ladder, gamelib.endgames, gamelib.tactics
    modules += gamelib.project, gamelib.uct, gamelib.pn, gamelib.pn2
    assert {name for each in modules for name in each.__all__} - words == set()
    assert all(path.name in read(PAGES[0]) for path in ROOT.glob("notebooks/*.ipynb"))


def glossary():
    """Each row's names, and the number of its lesson."""
    return re.findall(r"(?m)^\| (.+?) \|.*\| (\d+b?) \|$", read(ROOT / "docs/glossary.md"))


def test_each_term_of_the_glossary_is_in_its_lesson():
    rows = glossary()
    paths = ROOT.glob("notebooks/*.ipynb")
    lessons = {path.name.split("_")[0].lstrip("0"): read(path).lower() for path in paths}
    assert len(rows) > 50
    assert [term for term, n in rows if term.split(",")[0].lower() not in lessons[n]] == []


@pytest.mark.parametrize("term", STANDARD_TERMS)
def test_a_standard_term_is_in_the_glossary_and_is_defined_in_the_lesson_that_it_names(term):
    (number,) = [number for names, number in glossary() if term in names.split(", ")]
    lessons = {path.name.split("_")[0].lstrip("0"): path for path in ROOT.glob("notebooks/*.ipynb")}
    cells = nbformat.read(lessons[number], 4).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert re.search(rf"(?i)(\*\*|\$){re.escape(term)}\.?\1", prose), "not in bold or as a formula"


def test_the_cover_is_what_the_package_draws():
    assert draw_cover.FILE.read_bytes() == draw_cover.cover(), "run scripts/draw_cover.py"
