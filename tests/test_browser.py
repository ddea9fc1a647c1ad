"""The lessons, in a real JupyterLab."""

from itertools import count

import pytest
from every_widget import WIDGETS, work_by_keyboard
from helpers import ROOT
from lab import PANEL, command, jupyterlab, open_notebook, run_all, wait_for_kernel
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
expect.set_options(timeout=60_000)
PROBLEMS = '.gamelib .error, [data-mime-type="application/vnd.jupyter.stderr"]'
NEW_NOTEBOOKS = count()


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("lab")) as page:
        yield page


def test_the_first_lesson_opens_with_a_board_on_the_first_screen(page):
    expect(page.locator("h1").first).to_contain_text("Games as trees")
    expect(page.locator(".jp-OutputArea img").first).to_be_in_viewport(ratio=1)


def test_play_a_move_and_step_through_a_search(page):
    lesson = open_notebook(page, "notebooks/02_minimax.ipynb")
    run_all(page)
    board = lesson.locator(".jp-OutputArea", has=page.locator("button", has_text="Undo")).first
    board.get_by_label("Play b3").click()
    expect(board).to_contain_text("X played b1")
    board.get_by_label("Play a1").press("Enter")
    expect(board).to_contain_text("X played c3")
    board.get_by_text("Restart").click()
    expect(board).not_to_contain_text("X played")

    stepper = lesson.locator(".jp-OutputArea", has=page.locator(".running")).first
    stepper.get_by_text("Forward").click()
    expect(stepper.locator(".running")).to_contain_text("if game.is_terminal(state)")
    stepper.get_by_text("Next value").click()
    expect(stepper.locator(".sentence")).to_contain_text("max_value returns 5")
    stepper.get_by_text("Back").click()
    expect(stepper.locator(".sentence")).to_contain_text("is true")
    stepper.locator(".widget-play button").first.click()
    expect(stepper.locator(".sentence")).not_to_contain_text("is true")
    stepper.locator(".widget-play button").first.click()
    expect(lesson.locator(PROBLEMS)).to_have_count(0)


def new_cell(page):
    """The first cell of a new notebook."""
    name = f"Untitled{next(NEW_NOTEBOOKS) or ''}.ipynb"
    command(page, "notebook:create-new", kernelName="python3", cwd="/")
    return open_notebook(page, name).locator(".jp-CodeCell").first


def test_an_interrupt_leaves_everything_usable(page):
    cell = new_cell(page)
    code = "from gamelib import *; game = ConnectFour()\n"
    cell.locator(".cm-content").fill(
        code + "print('started', flush=True); minimax(game, game.initial)"
    )
    page.keyboard.press("Control+Enter")
    expect(cell.locator(".jp-OutputArea")).to_contain_text("started")
    command(page, "notebook:interrupt-kernel")
    expect(cell).to_contain_text("KeyboardInterrupt")
    wait_for_kernel(page)
    cell.locator(".cm-content").fill(code + "play(game, minimax, seconds=0.2)")
    page.keyboard.press("Control+Enter")
    cell.get_by_label("Play 4").click()
    expect(cell.locator(".error")).to_contain_text("The engine was stopped")


def test_pentago_by_mouse_and_keyboard_and_an_interrupt_of_compiled_code(page):
    pytest.importorskip("numba", reason="numba is not installed")
    cell = new_cell(page)
    code = "from gamelib import *; game = Pentago()\n"
    cell.locator(".cm-content").fill(
        code + "perft(game, game.initial, 1, compiled=True); print('started', flush=True)\n"
        "perft(game, game.initial, 20, compiled=True)"
    )
    page.keyboard.press("Control+Enter")
    expect(cell.locator(".jp-OutputArea")).to_contain_text("started")
    command(page, "notebook:interrupt-kernel")
    expect(cell).to_contain_text("KeyboardInterrupt")
    wait_for_kernel(page)
    cell.locator(".cm-content").fill(code + "play(game)")
    page.keyboard.press("Control+Enter")
    cell.get_by_label("Place at e4").click()
    cell.get_by_label("Play e4 BL ccw").click()
    expect(cell).to_contain_text("X played e4 BL ccw")
    cell.get_by_label("Place at a6").press("Enter")
    expect(cell.get_by_label("Play a6 TL cw")).to_be_focused()
    page.keyboard.press("Enter")
    expect(cell).to_contain_text("O played a6 TL cw")


def test_lines_of_action_by_mouse_and_keyboard(page):
    cell = new_cell(page)
    cell.locator(".cm-content").fill("from gamelib import *; play(LinesOfAction())")
    page.keyboard.press("Control+Enter")
    cell.get_by_label("Pick up c8").click()
    cell.get_by_label("Play c8xa6").click()
    expect(cell).to_contain_text("X played c8xa6")
    cell.get_by_label("Pick up h2").press("Enter")
    expect(cell.get_by_label("Play h2-").first).to_be_focused()
    page.keyboard.press("Enter")
    expect(cell).to_contain_text("O played h2-")


def test_shogi_with_a_promotion_and_a_drop(page):
    cell = new_cell(page)
    code = "from gamelib import *; game = Shogi()\n"
    cell.locator(".cm-content").fill(
        code + "play(game, None, game.parse('startpos moves 7g7f 3c3d'))"
    )
    page.keyboard.press("Control+Enter")
    for label in "Pick up 8h", "Go to 2b", "Play 8h2b+", "Pick up 3a", "Play 3a2b":
        cell.get_by_label(label, exact=True).click()
    cell.get_by_label("Pick up a bishop").press("Enter")
    expect(cell.get_by_label("Play B*").first).to_be_focused()
    page.keyboard.press("Enter")
    expect(cell).to_contain_text("Black played B*")


def test_a_double_click_plays_one_move_and_the_keyboard_keeps_its_place(page):
    cell = new_cell(page)
    cell.locator(".cm-content").fill(
        "from gamelib import *; import time; game = ConnectFour()\n"
        "display(play(game), play(game, lambda game, state: time.sleep(1) or 0))"
    )
    page.keyboard.press("Control+Enter")
    alone, against = cell.locator(".gamelib").nth(0), cell.locator(".gamelib").nth(1)
    alone.get_by_label("Play 4").click()
    expect(alone).to_contain_text("X played 4")
    page.mouse.down(click_count=2)  # the second half of a double click, on the redrawn board
    page.mouse.up(click_count=2)
    alone.get_by_label("Play 5").press("Enter")
    expect(alone).to_contain_text("O played 5")

    against.get_by_label("Play 6").press("Enter")
    expect(against).to_contain_text("The engine is thinking")
    expect(against).to_contain_text("O played 1")
    expect(against.get_by_label("Play 6")).to_be_focused()


def test_a_saved_notebook_reopens_with_still_pictures(page):
    cell = new_cell(page)
    cell.locator(".cm-content").fill(
        "from gamelib import *; from gamelib.view.widgets.panel import Offer; game = TicTacToe()\n"
        "match(game, random_player, random_player, games=2, progress=True)\n"
        "display(Offer('Offered', print, 'In words'), backup_drill()); play(game)"
    )
    page.keyboard.press("Control+Enter")
    expect(cell.get_by_label("Play b2")).to_be_visible()
    path = page.evaluate(f"{PANEL}.context.path")
    page.evaluate(f"{PANEL}.context.save()")
    cell.get_by_label("Play b2").click()
    expect(cell).to_contain_text("X played b2")  # saving leaves the board alive
    page.evaluate(f"{PANEL}.context.save()")
    page.evaluate(f"{PANEL}.sessionContext.shutdown()")
    page.evaluate(f"{PANEL}.dispose()")
    reopened = open_notebook(page, path)
    expect(reopened.locator(".jp-OutputArea img")).to_have_count(2)
    expect(reopened.locator(".jp-OutputArea")).to_contain_text("In words")
    expect(reopened.locator(".jp-OutputArea")).not_to_contain_text("widget")


def test_a_board_says_that_its_kernel_has_restarted(page):
    cell = new_cell(page)
    cell.locator(".cm-content").fill("from gamelib import *; play(TicTacToe())")
    page.keyboard.press("Control+Enter")
    cell.get_by_label("Play b2").click()
    expect(cell).to_contain_text("X played b2")
    expect(cell.locator(PROBLEMS)).to_have_count(0)
    page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
    expect(cell.locator(PROBLEMS)).to_contain_text("The kernel has restarted")


def test_a_picture_fits_a_narrow_window_unless_it_is_huge(page):
    cell = new_cell(page)
    cell.locator(".cm-content").fill(
        "from gamelib import *; display(*(show_tree(random_tree(3, n), limit=200) for n in (3, 4)))"
    )
    page.keyboard.press("Control+Enter")
    expect(cell.locator(".jp-OutputArea img")).to_have_count(2)
    size = page.viewport_size
    page.set_viewport_size({**size, "width": 900})
    try:
        wide, huge = cell.locator(".jp-OutputArea img").element_handles()
        page.wait_for_function("e => e.width > 0 && e.width <= e.parentNode.clientWidth", arg=wide)
        page.wait_for_function("e => e.width > 2000", arg=huge)
    finally:
        page.set_viewport_size(size)


def test_a_match_of_notebook_functions_on_two_workers_and_its_replay(page):
    cell = new_cell(page)
    cell.locator(".cm-content").fill(
        "from gamelib import *; game = TicTacToe(); first = lambda g, s: g.actions(s)[0]\n"
        "replay_game(game, match(game, first, mcts, games=2, jobs=2).records[0])"
    )
    page.keyboard.press("Control+Enter")
    cell.get_by_role("button", name="End").click()
    expect(cell).to_contain_text("O has won")
    expect(cell.locator(PROBLEMS)).to_have_count(0)


@pytest.mark.full
@pytest.mark.parametrize("code", WIDGETS)
def test_every_kind_of_widget_answers_to_the_keyboard(code, page):
    cell = new_cell(page)
    cell.locator(".cm-content").fill(f"from gamelib import *; {code}")
    page.keyboard.press("Control+Enter")
    work_by_keyboard(cell, WIDGETS[code])
    expect(cell.locator(PROBLEMS)).to_have_count(0)
    command(page, "kernelmenu:shutdown")


@pytest.mark.full
@pytest.mark.parametrize("name", sorted(path.name for path in ROOT.glob("notebooks/*.ipynb")))
def test_every_lesson_runs(name, page):
    lesson = open_notebook(page, f"notebooks/{name}")
    command(page, "notebook:clear-all-cell-outputs")
    run_all(page)
    assert lesson.locator(PROBLEMS).all_text_contents() == []
    is_companion = name[2] != "_"  # it reports an experiment, and need have nothing to click
    picture = ".jp-OutputArea-output img" if is_companion else ".gamelib svg"
    expect(lesson.locator(picture).first).to_be_attached()
    expect(lesson.locator(PROBLEMS)).to_have_count(0)


def test_a_failed_check_offers_a_stepper_on_the_students_function(page):
    sheet = open_notebook(page, "exercises/02_minimax.ipynb")
    answer = "def best_moves(game, state):\n    return game.actions(state)[:1]"
    sheet.locator(".jp-CodeCell", has_text="def best_moves").locator(".cm-content").fill(answer)
    run_all(page)
    expect(sheet).to_contain_text("Not yet: the moves that you listed")
    offer = sheet.get_by_role("button", name="Step through my function")
    offer.press("Enter")
    expect(sheet.locator(".running")).to_contain_text("def best_moves")
    expect(offer).to_be_focused()
    expect(sheet.locator(PROBLEMS)).to_have_count(0)
