"""Round robins, workers and repetition."""

import random
import threading
from functools import partial

import joblib
import numpy
import pytest

import gamelib as g

TTT = g.TicTacToe()


def entrants():
    """Closures, which like a notebook's functions cannot be imported by a worker."""

    def by_numpy(game, state):
        return numpy.random.choice(game.actions(state))

    def unreliable(game, state):
        return 1 / 0 if random.random() < 0.2 else game.actions(state)[0]

    return {"mcts": partial(g.mcts, playouts=30), "numpy": by_numpy, "unreliable": unreliable}


@pytest.fixture(scope="module")
def event():
    return g.round_robin(TTT, entrants(), games=12, seed=5)


def test_a_round_robin_is_a_match_for_each_pair_and_survives_forfeits(event):
    players = entrants()
    assert event.matches["mcts", "numpy"] == g.match(
        TTT, players["mcts"], players["numpy"], games=12, seed=5
    )
    for (a, b), result in event.matches.items():
        assert (result.wins, result.draws) == (
            event.matches[b, a].losses,
            event.matches[b, a].draws,
        )
    assert next(iter(event.ratings)) == "mcts" and "ZeroDivisionError" in repr(event)
    rows = {row[0]: row for row in g.cross_table(event).rows}
    assert "forfeited" in str(rows["unreliable"]) and "forfeited" not in str(rows["mcts"])


def test_workers_change_nothing(event):
    assert g.round_robin(TTT, entrants(), games=12, seed=5, jobs=2) == event


def test_the_same_call_runs_on_a_dask_cluster(tmp_path):
    distributed = pytest.importorskip("distributed", reason="the dask extra is not installed")

    def unreliable(game, state, seed):  # Dask's own thread draws from the global `random`
        return 1 / 0 if random.Random(seed).random() < 0.2 else game.actions(state)[0]

    players = entrants() | {"unreliable": unreliable}
    event = g.round_robin(TTT, players, games=12, seed=5)
    assert "ZeroDivisionError" in repr(event)
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        local_directory=str(tmp_path),
    )
    with cluster, distributed.Client(cluster) as client, joblib.parallel_config(backend="dask"):
        assert g.round_robin(TTT, players, games=12, seed=5, jobs=-1) == event

        def only_on_a_worker(game, state):
            from distributed import get_worker

            get_worker()
            return game.actions(state)[0]

        result = g.match(TTT, only_on_a_worker, g.random_player, games=4)
        assert not any(record.forfeited for record in result.records)
        assert len(client.nthreads()) == 2


def test_a_match_leaves_the_global_generators_as_they_were():
    before = random.getstate(), numpy.random.get_state()[1].tolist()
    g.match(TTT, *list(entrants().values())[1:], games=2)
    assert (random.getstate(), numpy.random.get_state()[1].tolist()) == before


def test_what_cannot_reach_a_worker_is_explained():
    lock = threading.Lock()
    with pytest.raises(ValueError, match="jobs=1"):
        g.match(TTT, lambda game, state: lock and 0, g.random_player, jobs=2)


class Circle(g.TreeGame):
    repetitions = 3


def test_repetition_draws_or_loses_as_the_game_says():
    game = Circle({"A": ["B"], "B": ["A"]})
    record = g.play_game(game, g.random_player, g.random_player)
    assert (record.winner, len(record.moves)) == (None, 4) and "repetition" in record.reason
    game.repetition_winner = lambda states: 1 if len(states) == 5 else 0
    assert g.play_game(game, g.random_player, g.random_player).winner == 1


def test_a_match_of_repeated_games_says_that_its_interval_is_too_narrow():
    assert "Only 2 of the 20" in repr(
        g.match(TTT, g.alphabeta, g.alphabeta, opening_plies=0, games=20)
    )


@pytest.mark.parametrize(
    ("players", "options", "words"),
    [
        ([g.random_player] * 2, {}, "must be a dict"),
        ({"a": g.random_player}, {}, "two or more"),
        ({"a": g.random_player, "b": 3}, {}, "must be a function"),
        (entrants(), {"games": 3}, "even"),
        (entrants(), {"jobs": 0}, "-1 for every core"),
        ({"a": g.mcts, "b": partial(g.mcts, playout=5)}, {}, "keyword argument 'playout'"),
        ({"a": g.mcts, "b": g.random_move}, {}, "random_move cannot be.*generator"),
        (entrants(), {"opening_plies": 9}, "Lower opening_plies"),
    ],
)
def test_bad_arguments_are_named(players, options, words):
    with pytest.raises(ValueError, match=words):
        g.round_robin(TTT, players, **options)
