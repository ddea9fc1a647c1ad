"""Lesson 9b's recorded experiment is complete, and is what today's code would record."""

import random
import subprocess
import sys
from functools import partial, reduce

import pytest
from helpers import ROOT, table_rows

from gamelib import HybridPlayer, LinesOfAction, endgames, iterative_deepening, play_game
from gamelib.studies.endgames import CONTESTANTS, PAPER, SCALED, recorded_runs
from gamelib.studies.endgames.contest import HYBRID_NODES
from gamelib.studies.endgames.recorded import POSITIONS

LOA, WINS = LinesOfAction(), endgames.positions()
MAIN_CONTESTANTS = {"alpha-beta", "PN", "PN2", "PN*", "df-pn"}


def test_there_are_116_wins_from_different_games():
    assert len(set(WINS)) == len({row["seed"] for row in table_rows(POSITIONS)}) == 116
    assert CONTESTANTS.keys() - recorded_runs(PAPER).keys() == {"PN2, a = 2N", "PN*, not recursive"}
    runs = recorded_runs(PAPER).values()
    assert all(any(each[number].solved for each in runs) for number in range(116))


def test_the_positions_come_from_their_seeds():
    pytest.importorskip("numba")
    from scripts.find_forced_wins import candidate

    for row in table_rows(POSITIONS)[::40]:
        assert candidate(int(row["seed"])) == row["position"]


@pytest.mark.parametrize("limits", [SCALED, PAPER])
def test_the_record_is_complete_and_consistent(limits):
    runs, shortest = recorded_runs(limits), recorded_runs(PAPER)["alpha-beta"]
    assert set(runs) >= (set(CONTESTANTS) if limits == SCALED else MAIN_CONTESTANTS)
    for each in runs.values():
        for run, exact in zip(each, shortest, strict=True):
            assert run.nodes <= limits.max_nodes and run.stored <= limits.max_stored
            assert not (run.solved and exact.solved) or run.plies >= exact.plies


@pytest.mark.parametrize("name", CONTESTANTS)
def test_a_sample_run_again_gives_the_recorded_nodes(name):
    for limits in SCALED, PAPER:
        runs = recorded_runs(limits).get(name, [])
        quick = [number for number, run in enumerate(runs) if 5000 < run.nodes < 50_000]
        for number in random.Random(name).sample(quick, 3 if runs else 0):
            assert endgames.run(name, WINS[number], limits) == runs[number]


def test_the_recorded_games_are_whole_and_every_proof_was_converted():
    games = endgames.recorded_games()
    assert [game.hybrid for game in games] == [0, 1] * 50
    for game in games:
        end = reduce(LOA.result, game.moves, game.start)
        assert game.winner is None or LOA.utility(end, game.winner) == 1
        assert game.proof_ply is None or game.winner == game.hybrid


@pytest.mark.full
def test_a_recorded_game_played_again_is_the_same():
    game = min(endgames.recorded_games()[::2], key=lambda game: len(game.moves))
    players = (
        HybridPlayer(max_nodes=HYBRID_NODES),
        partial(iterative_deepening, max_nodes=HYBRID_NODES),
    )
    assert play_game(LOA, *players, game.start).moves == game.moves


def test_the_script_takes_any_limits_and_resumes(tmp_path):
    out = tmp_path / "runs.tsv"
    command = [sys.executable, ROOT / "benchmarks" / "provers.py", "--limits", "200", "90"]
    command += ["--only", "PN", "--out", out]
    subprocess.run(command, check=True)
    whole, lines = table_rows(out), out.read_text().splitlines(keepends=True)
    out.write_text("".join(lines[:50] + lines[60:]))
    subprocess.run(command, check=True)
    resumed = table_rows(out)
    assert resumed[:49] == whole[:49]  # with their times, so they were not run again
    assert [row | {"seconds": 0} for row in resumed] == [row | {"seconds": 0} for row in whole]


def test_unknown_names_and_limits_are_explained():
    with pytest.raises(ValueError, match="Choose from 'alpha-beta'"):
        endgames.run("PDS", WINS[0])
    with pytest.raises(ValueError, match="Ask for SCALED or PAPER"):
        recorded_runs(endgames.Limits(5, 5))
