"""A student's fortnight on a live site, in Chromium. The tests are in order, and share one page."""

import csv
import json
import shutil
from dataclasses import replace
from types import SimpleNamespace

import nbformat
import pytest
from lab import PANEL, chromium, command
from live import (
    build,
    errors,
    evaluate,
    on_screen,
    run_notebook,
    served,
    visit,
    wait_until_ready,
)
from playwright.sync_api import expect
from sheets import filled

from gamelib.commands.cli import main
from gamelib.commands.grading.key import with_class_answers
from gamelib.commands.live import building
from gamelib.commands.live.downloads import download, pins
from gamelib.commands.live.runtime import LOCK, find_runtime, unpack
from gamelib.commands.worked import load_sheets

pytestmark = pytest.mark.browser
expect.set_options(timeout=60_000)
NAME, SEED = "02_minimax", "autumn"
LESSON, SHEET = f"notebooks/{NAME}.ipynb", f"exercises/{NAME}.ipynb"
WORKED = load_sheets(None, SEED)[NAME]
SOLVED = filled(replace(WORKED, worked=with_class_answers(WORKED)))
ANSWERS = [cell.source for cell in SOLVED.cells]


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder, requests = tmp_path_factory.mktemp("host"), []
    with served(folder) as address, chromium() as page:
        build(folder / "cs 101", "--lessons=02", f"--seed={SEED}")
        page.context.on("request", lambda request: requests.append(request.url))
        page.on("dialog", lambda dialog: dialog.accept())
        site = f"{address}/cs%20101"
        yield SimpleNamespace(
            folder=folder, address=address, site=site, page=page, requests=requests
        )


def sources(page):
    return [cell.source for cell in on_screen(page).cells]


def wait_until_saved(page):
    page.wait_for_function(f"!{PANEL}.model.dirty")


def test_a_page_leads_to_its_lesson_and_the_first_screen_says_where_work_is_kept(host):
    page = host.page
    page.goto(f"{host.site}/notebooks/{NAME}.html")
    page.get_by_text("Run this in your browser").first.click()
    wait_until_ready(page, LESSON)
    for words in "kept only in this browser", "Download", "Restart the kernel":
        expect(page.locator("#course-bar").get_by_text(words).last).to_be_in_viewport()
    expect(page.locator("#course-changed")).to_be_hidden()
    expect(page.locator(".jp-OutputArea img").first).to_be_attached()  # a stored picture


def test_the_lesson_runs_and_its_board_plays(host):
    page = host.page
    assert errors(run_notebook(page)) == []
    cells = on_screen(page).cells
    index = next(i for i, c in enumerate(cells) if c.cell_type == "code" and "play(" in c.source)
    page.evaluate(f"i => {PANEL}.content.scrollToItem(i)", index)
    board = page.locator(".jp-OutputArea", has=page.locator("button", has_text="Undo")).first
    board.get_by_label("Play b3").click()
    expect(board).to_contain_text("X played b1")


def test_what_is_saved_has_still_pictures_and_no_dead_widgets(host):
    wait_until_saved(host.page)
    saved = host.page.evaluate(
        "path => jupyterapp.serviceManager.contents.get(path, {content: true})", LESSON
    )
    assert "widget-view" in str(on_screen(host.page))
    assert "widget-view" not in str(saved) and "image/svg+xml" in str(saved)


def test_a_lesson_and_its_sheet_have_one_name_and_a_kernel_each(host):
    page = host.page
    evaluate(page, "from_the_lesson = 1")
    command(page, "docmanager:open", path=SHEET)
    wait_until_ready(page, SHEET)
    assert evaluate(page, "print('from_the_lesson' in dir())") == "False"
    command(page, "docmanager:open", path=LESSON)
    wait_until_ready(page, LESSON)
    assert evaluate(page, "print(from_the_lesson)") == "1"


def test_their_tabs_can_be_told_apart(host):
    labels = host.page.locator("#jp-main-dock-panel .lm-TabBar-tabLabel", has_text=NAME)
    starts = labels.evaluate_all("all => all.map(e => getComputedStyle(e, '::before').content)")
    assert starts == ['"notebooks/"', '"exercises/"']


def test_a_sheet_is_solved_and_checked(host):
    page = host.page
    visit(page, host.site, SHEET)
    type_in = f"(text, i) => {PANEL}.model.cells.get(i).sharedModel.setSource(text)"
    page.evaluate(f"texts => texts.forEach({type_in})", ANSWERS)
    ran = run_notebook(page)
    checks = [cell for cell in ran.cells if "sheet.check(" in cell.source]
    assert errors(ran) == [] and checks and all("Passed" in str(cell.outputs) for cell in checks)


RUNAWAYS = """
from unittest.mock import patch

def loops(game, state):
    while True:
        try:
            game.result(state, 99)
        except:
            pass

def recurses(game, state):
    return max(recurses(game, state) for move in game.actions(state))

for function, patience in (loops, 0.2), (recurses, 600):
    with patch("gamelib.recording.watchdog.PATIENCE", patience):
        print(sheet._exercise("best_moves").judge(function, 0, 0).diagnosis)
"""


def test_a_check_stops_an_endless_loop_and_the_kernel_survives_endless_recursion(host):
    assert evaluate(host.page, RUNAWAYS).splitlines() == [
        "Ran out of time",
        "Recurses without end, or too deeply",
    ]
    error = evaluate(host.page, "from gamelib import TicTacToe as T; recurses(T(), T().initial)")
    assert "RecursionError" in error


def test_the_button_restarts_a_kernel_that_is_stuck(host):
    page = host.page
    page.evaluate(
        f"""() => new Promise(started => {{
        const code = "print('started', flush=True)\\nwhile True: pass";
        const future = {PANEL}.sessionContext.session.kernel.requestExecute({{code}});
        future.onIOPub = ({{content}}) => content.text && started() }})"""
    )
    page.locator("#course-bar").get_by_role("button", name="Restart the kernel").click()
    page.locator(".jp-Dialog .jp-mod-accept").click()
    wait_until_ready(page, SHEET)
    assert evaluate(page, "import gamelib; print('sheet' in dir())") == "False"
    assert sources(page) == ANSWERS


def test_work_survives_a_reload_without_being_saved_by_hand(host):
    wait_until_saved(host.page)
    host.page.reload()
    host.page.wait_for_function(f"{PANEL}?.context?.path === '{SHEET}' && {PANEL}.context.isReady")
    assert sources(host.page) == ANSWERS


def test_a_tab_that_was_left_behind_catches_up_and_keeps_what_is_unsaved(host):
    page = host.page
    wait_until_ready(page, SHEET)
    wait_until_saved(page)
    save_elsewhere = """async ([path, title]) => {
        const {contents} = jupyterapp.serviceManager;
        const file = await contents.get(path, {content: true});
        file.content.cells[0].source = title;
        await new Promise(later => setTimeout(later, 1000));  // Jupyter allows for skewed clocks
        await contents.save(path, file) }"""
    first = f"{PANEL}.model.cells.get(0).sharedModel"
    page.evaluate(save_elsewhere, [SHEET, "newer"])
    page.evaluate("dispatchEvent(new Event('focus'))")
    page.wait_for_function(f"{first}.source === 'newer'")
    assert sources(page)[1:] == ANSWERS[1:]

    wait_until_saved(page)
    page.evaluate(save_elsewhere, [SHEET, "newest"])
    page.evaluate(f"t => {{ {first}.setSource(t); dispatchEvent(new Event('focus')) }}", ANSWERS[0])
    page.get_by_role("button", name="Overwrite").click()
    wait_until_saved(page)
    assert sources(page) == ANSWERS


def test_the_download_earns_the_same_marks(host, tmp_path):
    with host.page.expect_download() as started:
        host.page.locator("#course-bar").get_by_role("button", name="Download").click()
    started.value.save_as(tmp_path / "in" / "browser" / started.value.suggested_filename)
    (tmp_path / "in" / "desktop").mkdir()
    nbformat.write(SOLVED, tmp_path / "in" / "desktop" / f"{NAME}.ipynb")
    assert main(["grade", str(tmp_path / "in"), f"--out={tmp_path / 'out'}", f"--seed={SEED}"]) == 0
    with (tmp_path / "out" / "grades.csv").open(encoding="utf-8-sig") as file:
        rows = {row.pop("student"): row for row in csv.DictReader(file)}
    assert rows["browser"] == rows["desktop"]
    earned = float(rows["browser"]["score"]) + float(rows["browser"]["pending"])
    assert earned == sum(WORKED.points.values())


def test_next_week_brings_a_lesson_a_package_and_a_corrected_sheet_and_keeps_the_work(
    host, monkeypatch, capsys
):
    page, package = host.page, building.package_files() | {"gamelib/news.py": b"WEEK = 2"}
    monkeypatch.setattr(building, "package_files", lambda checks: package)
    build(host.folder / "cs 101", "--lessons=02,03", "--seed=other numbers")
    assert f"CHANGED since they were published here:\n  {SHEET}\nA" in capsys.readouterr().out
    visit(page, host.site, SHEET)
    assert sources(page) == ANSWERS
    assert evaluate(page, "from gamelib.news import WEEK; print(WEEK)") == "2"
    listing = page.evaluate("jupyterapp.serviceManager.contents.get('notebooks', {content: true})")
    assert "03_alpha_beta.ipynb" in [each["name"] for each in listing["content"]]

    expect(page.locator("#course-changed")).to_be_visible()
    page.evaluate(f"{PANEL}.context.rename('mine.ipynb')")
    expect(page.locator("#course-changed")).to_be_hidden()
    assert sources(page) == ANSWERS
    command(page, "docmanager:open", path=SHEET)
    page.wait_for_function(f"{PANEL}.context.path === '{SHEET}' && {PANEL}.context.isReady")
    assert sources(page) == [c.source for c in load_sheets(None, "other numbers")[NAME].blank.cells]


def test_the_small_runtime_asked_nothing_of_another_site(host):
    fetched = [url for url in host.requests if not url.startswith(("blob:", "data:"))]
    assert any("numpy" in url for url in fetched), "the kernel's own requests were not seen"
    assert [url for url in fetched if not url.startswith(f"{host.address}/")] == []


def test_a_second_course_has_its_own_storage_and_can_take_its_runtime_from_an_address(host):
    page = host.page
    with served(host.folder / "cs 101/live/static") as elsewhere:
        build(host.folder / "cs102", "--lessons=02", runtime=f"{elsewhere}/pyodide/")
        assert not (host.folder / "cs102/live/static").exists()
        visit(page, f"{host.address}/cs102", SHEET)
        assert evaluate(page, "import gamelib, anywidget, numpy; print(numpy.sum([1, 2]))") == "3"
    assert f"{elsewhere}/pyodide/pyodide.asm.wasm" in host.requests
    assert all("//127.0.0.1:" in url for url in host.requests if url.startswith("http"))
    listing = page.evaluate("jupyterapp.serviceManager.contents.get('exercises', {content: true})")
    assert [each["name"] for each in listing["content"]] == [f"{NAME}.ipynb"]
    assert "QUESTION_SEED = 0\n" in "".join(sources(page))


def test_the_full_distribution_lists_what_the_default_runtime_loads(host):
    (archive,) = download(pins()["interpreter"]).values()
    assert set(find_runtime(None).packages) <= set(json.loads(unpack(archive)[LOCK])["packages"])


@pytest.mark.full
def test_work_outlives_its_sheet_and_a_runtime_can_come_from_a_folder(host, tmp_path):
    page = host.page
    copy = shutil.copytree(host.folder / "cs 101/live/static/pyodide", tmp_path / "pyodide")
    build(host.folder / "cs 101", "--lessons=09b", runtime=copy)  # which has no sheet
    visit(page, host.site, "exercises/mine.ipynb")
    assert sources(page) == ANSWERS
    assert evaluate(page, "import gamelib, numpy; print(numpy.sum([1, 2]))") == "3"
