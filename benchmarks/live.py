"""The live site: its size, the time to a first result, and its speed against this Python.

python benchmarks/live.py [--repeats N] [--notebooks]
"""

import argparse
import platform
import subprocess
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path
from statistics import median
from typing import Any

import nbformat

ROOT = Path(__file__).resolve().parents[1]
FIRST = "notebooks/01_games_as_trees.ipynb"
SEARCHES = {
    "minimax, tic-tac-toe": "game = TicTacToe(); minimax(game, game.initial)",
    "alphabeta, Connect Four": "game = ConnectFour(); alphabeta(game, game.initial, depth=7)",
    "mcts, Connect Four": "game = ConnectFour(); mcts(game, game.initial, playouts=5000, seed=0)",
    "perft, shogi": "game = Shogi(); perft(game, game.initial, 4)",
}
TIMED = """from gamelib import *
from time import perf_counter
started = perf_counter(); {}; print(perf_counter() - started)"""


def first_result(page: Any, site: str, lab: Any) -> float:
    """Seconds from following the link to a board that can be played."""
    started = time.perf_counter()
    page.goto(f"{site}/live/lab/index.html?path={FIRST}")
    page.wait_for_function(f"{lab.PANEL}?.sessionContext?.session?.kernel")
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    page.get_by_label("Play b2").first.wait_for(timeout=600_000)
    return time.perf_counter() - started


def compare(page: Any, live: Any, repeats: int) -> None:
    there = live.evaluate(page, "import platform; print(platform.python_version())")
    print(f"Python {there} in the browser, against {platform.python_version()} here:")
    for name, search in SEARCHES.items():
        code = TIMED.format(search)
        command = [sys.executable, "-c", code]
        native = median(float(subprocess.check_output(command, cwd=ROOT)) for _ in range(repeats))
        browser = median(float(live.evaluate(page, code)) for _ in range(repeats))
        print(f"  {name}: {browser:.2f} s against {native:.2f} s, {browser / native:.1f} times")


def time_notebooks(site: str, lab: Any, live: Any) -> None:
    for path in sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("solutions/*.ipynb")]):
        with lab.chromium() as page:
            live.open_copy(page, site, nbformat.read(path, 4))
            started = time.perf_counter()
            errors = live.errors(live.run_notebook(page))
            print(f"{path.parent.name}/{path.stem}: {time.perf_counter() - started:.0f} s", *errors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3, help="each figure is their median")
    parser.add_argument("--notebooks", action="store_true", help="also time every notebook")
    options = parser.parse_args()
    sys.path.insert(0, str(ROOT / "tests" / "support"))
    lab, live = import_module("lab"), import_module("live")
    with tempfile.TemporaryDirectory() as folder, live.served(folder) as address:
        live.build(Path(folder, "course"))  # it prints the size
        site, first, again = f"{address}/course", [], []
        for repeat in range(options.repeats):
            with lab.chromium() as page:
                page.on("dialog", lambda dialog: dialog.accept())
                live.Handler.sent.clear()
                first.append(first_result(page, site, lab))
                megabytes = sum(live.Handler.sent) / 1e6
                again.append(first_result(page, site, lab))
                if repeat == 0:
                    compare(page, live, options.repeats)
        print(f"A first visit fetches {megabytes:.0f} MB, uncompressed.")
        print(f"First result: {median(first):.1f} s, and {median(again):.1f} s on the next visit.")
        if options.notebooks:
            time_notebooks(site, lab, live)


if __name__ == "__main__":
    main()
