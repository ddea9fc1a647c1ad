"""`gamelib tournament`, on a class whose engines go wrong in every way."""

import json
import shutil
import subprocess
import sys
import time

import psutil
import pytest
from entries import FIRST, hand_in, hold, ratings
from helpers import ROOT
from lab import chromium

from gamelib import project
from gamelib.commands.cli import main
from gamelib.commands.processes import Allowance
from gamelib.commands.tournament.pairings import Rules, match_key
from gamelib.commands.tournament.remote import Entrant
from gamelib.commands.tournament.saved import read_matches

TROUBLE = {  # the engine's body, and the reason for its forfeits
    "hangs": ("while True: pass", "more than 1 seconds"),
    "dies": ("import os; os._exit(3)", "process died"),
    "raises": ("return 1 / 0", "ZeroDivisionError"),
    "asks": ("input()", "EOFError"),
    "hoards": ("kept = b'x' * 10**9\n    while True: pass", "500 MB"),
    "cheats": (
        "from gamelib import ConnectFour; move = game.actions(state)[0]\n"
        f"    [ConnectFour().result(state, move) for _ in range(501)]; {FIRST}",
        "more than 500 times",
    ),
    "borrows": ("from gamelib import mcts; return mcts(game, state, playouts=1)", "package's mcts"),
    "garbles": ("return (", "SyntaxError"),
}
ODD_NAME = "=Zoë &#1" if sys.platform == "win32" else "=Zoë <b>&#1"  # no folder there holds a <


@pytest.fixture
def one_opponent(monkeypatch):
    monkeypatch.setattr("gamelib.commands.tournament.games.OPPONENTS", ["blocker"])


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """Two students and all the opponents."""
    folder = tmp_path_factory.mktemp("small")
    helper = "%time 1\nproject.challenge(lambda g, s, max_nodes: input(), 'champion', games=400)"
    helper += "\nimport random\npick = random.choice\nprint('x' * 10**6)\n1 / 0"
    hand_in(folder / "in", ODD_NAME, "return pick(game.actions(state))", helper)
    hand_in(folder / "in", "first", FIRST)
    hand_in(folder / "in", "blank", "")
    (folder / "in/other").mkdir()
    shutil.copy(ROOT / "exercises/02_minimax.ipynb", folder / "in/other")
    assert hold(folder) == 0
    return folder


def test_everyone_with_an_engine_plays_everyone(small):
    rows, notes = ratings(small / "out"), (small / "out/notes.txt").read_text("utf-8")
    assert set(rows) == {"'" + ODD_NAME, "first", *(f"{n} (ladder)" for n in project.OPPONENTS)}
    for row in rows.values():
        assert sum(int(row[n]) for n in ("won", "drew", "lost")) == 12 and row["forfeited"] == "0"
        assert int(row["elo_low"]) < int(row["elo"]) < int(row["elo_high"])
    assert int(rows["champion (ladder)"]["elo"]) > int(rows["first"]["elo"])
    matches = read_matches(small / "out/games.jsonl").values()
    assert len({match.records[0].start for match in matches}) > 15
    assert "blank: handed in no engine" in notes and "other: handed in no copy" in notes


@pytest.mark.parametrize("student", TROUBLE)
def test_an_engine_in_trouble_forfeits_its_own_games_only(student, tmp_path, one_opponent):
    body, reason = TROUBLE[student]
    hand_in(tmp_path / "in", student, body)
    assert hold(tmp_path, "--timeout", "1" if student == "hangs" else "30", "--memory", "500") == 0
    rows = ratings(tmp_path / "out")
    assert (rows[student]["forfeited"], rows["blocker (ladder)"]["won"]) == ("2", "2")
    assert reason in (tmp_path / "out/notes.txt").read_text("utf-8")


def test_it_resumes_from_a_file_cut_short_and_replays_only_a_changed_engine(
    small, tmp_path, capsys
):
    shutil.copytree(small, tmp_path, dirs_exist_ok=True)
    saved = tmp_path / "out/games.jsonl"
    saved.write_bytes(saved.read_bytes()[:-30])
    shutil.make_archive(tmp_path / "class", "zip", tmp_path / "in")
    command = ["tournament", str(tmp_path / "class.zip"), "--out", str(tmp_path / "out")]
    assert main([*command, "--games", "2"]) == 0 and "1 still to play" in capsys.readouterr().out
    assert read_matches(saved) == read_matches(small / "out/games.jsonl")
    assert ratings(tmp_path / "out") == ratings(small / "out")
    hand_in(tmp_path / "in", "first", FIRST.replace("0", "-1"))
    assert hold(tmp_path) == 0 and "6 still to play" in capsys.readouterr().out


def test_a_tournament_saved_in_format_1_is_read_whole_and_recognised():
    matches = read_matches(ROOT / "tests/data/tournament_format_1.jsonl")
    pairing = (Entrant(f"{name} (ladder)", opponent=name) for name in ("random", "blocker"))
    records = matches[match_key(tuple(pairing), Rules(2, "", Allowance(5, 2000)))].records
    assert [record.winner for record in records] == [1, 0] and all(r.moves for r in records)


def test_a_cluster_gives_the_same_games(small, tmp_path, one_opponent):
    distributed = pytest.importorskip("distributed", reason="the dask extra is not installed")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        assert hold(small, "--cluster", cluster.scheduler_address, out="cluster") == 0
        assert cluster.scheduler.n_tasks > 0
    there, here = (read_matches(small / out / "games.jsonl") for out in ("cluster", "out"))
    assert len(there) == 3 and all(here[k] == there[k] for k in there)


def test_a_killed_tournament_leaves_no_engine_running(tmp_path):
    sign = tmp_path / "hanging"
    hand_in(tmp_path / "in", "hangs", f"open({str(sign)!r}, 'w')\n    while True: pass")
    command = [sys.executable, "-m", "gamelib", "tournament", "in", "--out=out", "--timeout=300"]
    with subprocess.Popen([*command, "--jobs=1"], cwd=tmp_path) as running:
        while not sign.exists():
            assert running.poll() is None
            time.sleep(0.1)
        engines = psutil.Process(running.pid).children(recursive=True)
        running.kill()
    alive = psutil.wait_procs(engines, 10)[1]
    assert engines and all(each.status() == psutil.STATUS_ZOMBIE for each in alive)


def test_bad_input_is_explained_and_nothing_is_lost(small, tmp_path, capsys):
    hand_in(tmp_path / "in", "blank", "")
    assert hold(tmp_path) == hold(tmp_path, out="in/out") == 1
    (small / "newer").mkdir()
    (small / "newer/games.jsonl").write_text(json.dumps({"format": 2}))
    assert hold(small, out="newer") == 1
    with pytest.raises(SystemExit):
        hold(small, "--games", "3")
    errors = capsys.readouterr().err
    assert all(each in errors for each in ("nobody in", "inside the", "newer version", "even"))


@pytest.mark.browser
def test_the_leaderboard_leads_to_a_replay(small):
    with chromium() as page:
        page.goto((small / "out/index.html").as_uri())
        page.get_by_role("link", name=ODD_NAME).click()
        page.locator("tr", has_text="champion").get_by_role("link").first.click()
        page.wait_for_selector("td span")
        assert page.inner_text("h1") == f"{ODD_NAME} (X) against champion (ladder) (O)"
        page.keyboard.press("ArrowRight")
        assert page.locator("td span").count() == 5
        page.get_by_role("button", name="End").click()
        assert page.inner_text("#words").endswith("champion (ladder) wins.")


def test_the_released_versions_tournament_resumes_with_no_game_replayed(tmp_path, capsys):
    """The file is what commit 3535e48 wrote for this class, in which one engine has a `! line`."""
    hand_in(tmp_path / "in", "Twin_11_assignsubmission_file", FIRST, "%time 1")
    hand_in(tmp_path / "in", "Twin_2_assignsubmission_file", f"! true\n    {FIRST}")
    (tmp_path / "out").mkdir()
    released = ROOT / "tests/data/tournament_released_class.jsonl"
    saved = shutil.copy(released, tmp_path / "out/games.jsonl")
    assert hold(tmp_path) == 0 and "21 matches, 0 still to play" in capsys.readouterr().out
    assert saved.read_bytes() == released.read_bytes()
    rows, notes = ratings(tmp_path / "out"), (tmp_path / "out/notes.txt").read_text("utf-8")
    assert (rows["Twin (11)"]["forfeited"], rows["Twin (2)"]["forfeited"]) == ("0", "12")
    assert "Twin (2): forfeited saved games over a line with !" in notes
