"""An instructor's own checks, with the reference withheld, in the browser's Python."""

import zipfile

import pytest
from lab import PANEL, chromium
from live import build, errors, run_notebook, served, visit
from sheets import cell

from gamelib.commands.cli import main
from gamelib.commands.worked import load_sheet

pytestmark = [pytest.mark.browser, pytest.mark.full]


def test_a_private_sheet_diagnoses_on_a_live_site(tmp_path):
    path = tmp_path / "private" / "week1.ipynb"
    assert main(["new-sheet", str(path)]) == 0
    options = f"--solutions={path.parent}", "--seed=autumn", "--skip=growth"
    build(tmp_path / "site", "--lessons=week1", *options)
    [wheel] = (tmp_path / "site").rglob("game_search_course*.whl")
    with zipfile.ZipFile(wheel) as packed:
        assert b"sum(" not in packed.read("gamelib/checking/sheets/week1_checks.py")

    sheet = load_sheet(path, "autumn")
    answers = {
        "two_plies": f"root = {sheet.question('two_plies', sheet.seed).answer}",
        "leaves": "def count_leaves(game, state):\n    return len(game.actions(state))",
    }
    with served(tmp_path) as address, chromium() as page:
        visit(page, f"{address}/site", "exercises/week1.ipynb")
        for name, text in answers.items():
            place = sheet.blank.cells.index(cell(sheet.blank, f"{name}-answer"))
            type_in = f"([i, text]) => {PANEL}.model.cells.get(i).sharedModel.setSource(text)"
            page.evaluate(type_in, [place, text])
        ran = run_notebook(page)
    assert errors(ran) == [] and "Passed" in str(cell(ran, "two_plies-check").outputs)
    assert "You count the root" in str(cell(ran, "leaves-check").outputs)
    assert "left out" in cell(ran, "growth-skipped").source
