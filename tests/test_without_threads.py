"""The package as a browser has it: no threads, processes, interrupts, psutil, numba or charts."""

import json
import sys
import threading
from functools import partial
from itertools import count

import pytest
from clicking import page
from helpers import ROOT

import gamelib as g
from gamelib.analysis.profiler import Cost
from gamelib.analysis.stopwatch import Measurement
from gamelib.checking import diagnoses, repairs
from gamelib.checking.running import Mishap, Watched, run
from gamelib.checking.sheet import exercises_of
from gamelib.core import browser
from gamelib.recording import watchdog
from gamelib.view.reports.timings import Timing

GAME = g.TicTacToe()
LATE = GAME.parse("OX./X.O/... x")


@pytest.fixture
def in_browser(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(browser, "IN_BROWSER", True)
    monkeypatch.setattr(browser, "memory_taken", lambda: 0)
    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr("tqdm.notebook.tqdm.monitor_interval", 10)
    for name in "psutil", "numba", "matplotlib", "joblib":
        monkeypatch.setitem(sys.modules, name, None)


@pytest.fixture
def watched(in_browser, monkeypatch):
    """The watchdog's clock gains a hundredth of a second whenever it is read."""
    if not hasattr(sys, "monitoring"):
        pytest.skip("the watchdog needs Python 3.12 or later, as Pyodide has")
    monkeypatch.setattr(watchdog, "monotonic", partial(next, count(step=0.01)))
    yield
    assert sys.monitoring.get_events(watchdog._TOOL) == 0


def test_games_take_turns_and_end_as_they_do_on_workers(request, recwarn, monkeypatch):
    play = partial(g.match, GAME, partial(g.mcts, playouts=5), g.random_player, games=6)
    usual = play()
    request.getfixturevalue("in_browser")
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda data, raw: shown.extend(data))
    assert play(jobs=-1) == usual and not recwarn
    assert "application/vnd.jupyter.widget-view+json" in shown  # the progress bar
    with pytest.raises(ValueError, match="jobs"):
        play(jobs=0)


def test_lesson_6_quotes_the_recording_and_times_nothing_as_compiled(in_browser, capsys):
    lesson = json.loads((ROOT / "notebooks/06_making_search_fast.ipynb").read_text("utf-8"))
    cells = ["".join(cell["source"]) for cell in lesson["cells"] if cell["cell_type"] == "code"]
    names = {**vars(g), "partial": partial, "cache": lambda f: f, "game": g.Pentago()}
    names["timing"] = lambda searches, *_, **__: list(searches)
    for words in "def totals", "compiled=True":
        exec(next(cell for cell in cells if words in cell), names)
    said, times = capsys.readouterr().out, g.ladder.recorded_runs()
    before, after = (g.format_seconds(times[rung][g.ladder.TASKS[-1]].seconds) for rung in (11, 12))
    assert "does not run in a browser" in said and f"from {before} to {after}.\n" in said
    assert names["times"] == ["plain"] and "same answers" not in said


def test_a_time_too_short_for_the_clock_gives_no_figure(in_browser):
    times = {"slow": 0.5, "quick": 0.05, "unseen": 0.0}
    timing = Timing({name: Measurement(100, seconds, None) for name, seconds in times.items()})
    assert repr(timing.chart()).replace("\u00a0", " ").splitlines()[-2:] == [
        "quick | 100 | 50 ms | 500 µs | 10 ×",
        "unseen | 100 | under 1 ms |  |",
    ]


def test_a_line_chart_becomes_a_table(in_browser):
    lines = {"a<b": {1: 10, 2: 2000}, "c": {2: 0.5, 3: 7}}
    chart = g.line_chart(lines, "depth", "nodes", log=True, levels={"the room": 9000})
    heading, *rest = repr(chart).splitlines()
    assert "matplotlib" in heading and "nodes" in heading
    assert rest == [
        "depth | a<b | c",
        "1 | 10 | ",
        "2 | 2,000 | 0.5",
        "3 |  | 7",
        "the room: 9,000.",
    ]
    assert "a&lt;b</th>" in chart._repr_mimebundle_()[0]["text/html"]


def test_a_long_line_is_thinned_but_keeps_its_ends_and_extremes(in_browser):
    points = dict.fromkeys(range(1000), 5) | {123: 99, 457: -1}
    rows = repr(g.line_chart({"y": points}, "x", "y")).splitlines()
    assert {"0 | 5", "123 | 99", "457 | -1", "999 | 5"} <= set(rows) and len(rows) < 30
    assert f"{len(rows) - 3} of 1,000 rows" in rows[-1]


def test_a_profile_and_a_proof_history_become_tables(in_browser, monkeypatch):
    found = {"actions": Cost(7, 0.2), "result": Cost(1200, 0.8)}
    monkeypatch.setattr("gamelib.view.reports.profiles.costs", lambda _: found)
    rows = repr(g.profile(g.minimax, GAME)).splitlines()[2:]
    assert rows == [f"result | 1,200 | 80% {'█' * 20}", f"actions | 7 | 20% {'█' * 5}"]
    history = g.proof_history(g.pn_search, GAME, LATE)
    text = history._repr_mimebundle_()[0]["text/plain"]
    assert "proof number | disproof number | nodes held in memory" in text
    assert f"ended {history.answer.outcome} after {history.answer.nodes} nodes" in text


def double(number):
    return number - number


def test_the_line_at_fault_is_found_without_psutil(in_browser):
    advice, _ = repairs.line_at_fault(double, lambda f, n: f(n) == 2 * n, 3, 1, True)
    assert advice.endswith("the signs in this line: return number - number")


def test_a_function_that_hangs_on_other_cases_is_not_run_on_them_all():
    hangs = []

    def best_moves(game, state):
        if len(game.actions(state)) > 3:
            hangs.append(state)
            raise KeyboardInterrupt
        return list(game.actions(state))[:1]

    verdict = exercises_of("02_minimax")["best_moves"].judge(best_moves, 0, 0)
    assert verdict.status == "Not yet" and 1 <= len(hangs) <= 3


def spins(game, state):
    while True:
        pass


def swallows_the_stop(game, state):
    while True:
        try:
            while True:
                game.result(state, game.actions(state)[0])
        except:  # noqa: E722, S112
            continue


def answers_when_stopped(game, state):
    try:
        return spins(game, state)
    except:  # noqa: E722
        return [0]


def searches_another_game(game, state):
    return g.perft(g.ConnectFour(), g.ConnectFour().initial, 30)


RUNAWAYS = spins, swallows_the_stop, answers_when_stopped, searches_another_game


@pytest.mark.parametrize("function", RUNAWAYS)
def test_a_check_stops_a_runaway(watched, function):
    with pytest.raises(Mishap) as caught:
        run(function, Watched(GAME, 50), LATE)
    assert "stopped after 10 seconds" in caught.value.finding
    assert caught.value.diagnosis == diagnoses.OUT_OF_TIME


def test_a_slow_search_is_never_stopped_while_it_makes_nodes(watched):
    def slow(game, state):
        for _ in range(500):  # five seconds at every node
            pass
        return 1 + sum(slow(game, game.result(state, move)) for move in game.actions(state))

    assert run(slow, Watched(GAME, 1000), LATE) == 1 + g.minimax(GAME, LATE).nodes


def test_each_move_of_a_project_engine_has_its_own_time(watched):
    def engine(game, state, max_nodes):
        for _ in range(500):
            pass
        return game.actions(state)[0]

    def challenge():
        return g.project.challenge(engine, "random", games=2)

    assert not any(record.forfeited for record in run(challenge).records)


@pytest.mark.parametrize("function", RUNAWAYS)
def test_a_board_stops_a_runaway_and_plays_nothing_for_it(watched, function):
    board = g.play(GAME, function, side=1, seconds=0)
    assert "The engine was stopped" in page(board) and board.state == GAME.initial


def test_a_trace_keeps_what_came_before_the_runaway(watched):
    def search(game, state):
        game.result(state, game.actions(state)[0])
        return spins(None, None)

    found = g.trace(search, GAME, LATE)
    assert found.nodes == 1 and "stopped after 10 seconds" in found.stopped
