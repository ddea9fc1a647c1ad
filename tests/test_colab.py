"""The course among the versions that Google Colab has. Colab itself is not tried.

The front end is the classic notebook, which speaks ipywidgets 7 as Colab does.
"""

import os
import subprocess
import sys

import nbformat
import pytest
from dependencies import COLAB
from every_widget import WIDGETS, work_by_keyboard
from helpers import ROOT
from lab import TOKEN, chromium, server
from playwright.sync_api import expect

pytestmark = pytest.mark.full
expect.set_options(timeout=60_000)
PROBLEMS = ".gamelib .error, .output_error, .output_stderr"


def run(*command):
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("colab")
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)
        patch.setenv("JUPYTER_DATA_DIR", str(folder / "data"))
        patch.setenv("PATH", str(folder / "env/bin"), prepend=os.pathsep)
        yield folder


@pytest.fixture(scope="module")
def python(folder):
    """A Python with Colab's packages and then the course, which must have changed none of them."""
    if sys.platform != "linux" or sys.version_info >= (3, 14):
        pytest.skip("Colab's versions are for Linux, and for Python up to 3.13")
    uv, python = [sys.executable, "-m", "uv", "--no-config"], folder / "env/bin/python"
    found = subprocess.run([*uv, "python", "find", "3.13"], capture_output=True, text=True)
    run(*uv, "venv", "--seed", f"--python={found.stdout.strip() or sys.executable}", folder / "env")
    run(*uv, "pip", "install", f"--python={python}", "-r", COLAB)
    pip = [python, "-m", "pip"]
    before = set(run(*pip, "freeze", "--all").splitlines())
    run(*pip, "install", "--no-compile", f"game-search-course @ {ROOT.as_uri()}")
    assert "ipywidgets==7.7.1" in before
    assert before - set(run(*pip, "freeze", "--all").splitlines()) == set()
    run(*pip, "check")
    run(folder / "env/bin/gamelib", "open", folder / "course", "--copy-only")
    return python


@pytest.fixture(scope="module")
def run_in_browser(folder, python):
    """A function that runs all of a notebook, and returns its code cells on the page."""
    with server(folder, python, ("nbclassic", "--allow-root")) as address, chromium() as page:

        def run_all(name, notebook):
            nbformat.write(notebook, folder / "course" / name)
            page.goto(f"{address}/notebooks/{name}?token={TOKEN}")
            page.wait_for_function("window.Jupyter?.notebook?.kernel?.widget_manager")
            page.wait_for_function("Jupyter.notebook.kernel.info_reply.status === 'ok'")
            page.evaluate("window.onbeforeunload = null; Jupyter.notebook.clear_all_output()")
            page.evaluate("Jupyter.notebook.execute_all_cells()")
            expect(page.locator(".code_cell.running")).to_have_count(0)
            return page.locator(".code_cell")

        yield run_all


def test_a_worked_sheet_passes_and_a_lesson_draws_its_charts(folder, python):
    # The sheet's own tests raise an error if a check fails.
    notebooks = ROOT / "solutions/03_alpha_beta.ipynb", *folder.glob("course/notebooks/04*")
    run(python.with_name("jupyter-execute"), *notebooks)


@pytest.mark.browser
def test_a_lesson_runs_and_its_board_answers_to_a_click(run_in_browser):
    lesson = nbformat.read(ROOT / "notebooks/02_minimax.ipynb", 4)
    cells = run_in_browser("lesson.ipynb", lesson)
    board = cells.filter(has=cells.page.get_by_role("button", name="Undo")).first
    board.get_by_label("Play b3").click()
    expect(board).to_contain_text("X played b1")
    expect(cells.locator(PROBLEMS)).to_have_count(0)


@pytest.mark.browser
def test_every_kind_of_widget_answers(run_in_browser):
    codes = [
        *(f"from gamelib import *; {code}" for code in WIDGETS),
        "proving_drill(limits=True)",
        "t = TicTacToe(); m = match(t, random_player, random_player, games=2, progress=True)\n"
        "replay_game(t, m.records[0])",
        "def wrong(game, state):\n    return game.actions(state)[:1]\n"
        "Sheet('02_minimax').check('best_moves', wrong)",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in codes])
    cells = run_in_browser("widgets.ipynb", notebook)
    cells.last.get_by_role("button", name="Step through my function").click()
    for number, control in enumerate([*WIDGETS.values(), "Another", "End", "Forward"]):
        work_by_keyboard(cells.nth(number), control)
    expect(cells.locator(PROBLEMS)).to_have_count(0)
