import threading
from functools import partial

import pytest

import gamelib as g
from gamelib.arena.profiler import costs

TTT = g.TicTacToe()


def test_random_play_has_the_known_odds():
    odds = g.exact_odds(TTT, g.random_player, g.random_player)
    assert odds == pytest.approx((737 / 1260, 8 / 63, 121 / 420))


def test_expectimax_earns_what_it_expects():
    odds = g.exact_odds(TTT, g.expectimax, g.uniform_policy)
    assert odds.first_wins - odds.second_wins == pytest.approx(g.expectimax(TTT, TTT.initial).value)


def test_a_match_is_paired_and_seeded():
    run = partial(g.match, TTT, g.alphabeta, g.random_player, games=20)
    result = run(seed=1)
    starts = [record.start for record in result.records]
    assert starts[::2] == starts[1::2] and len(set(starts)) == 10
    assert result == run(seed=1) != run(seed=2)
    assert result.wins > result.losses
    assert result.interval[0] < result.score < result.interval[1]


def test_the_interval_is_wilsons():
    assert g.MatchResult(8, 0, 2, (None,) * 10).interval == pytest.approx(
        (0.4902, 0.9433), abs=1e-4
    )


@pytest.mark.parametrize(
    ("player", "words"), [(lambda game, state: 99, "illegal"), (lambda game, state: 1 / 0, "Zero")]
)
def test_a_faulty_player_forfeits_and_the_result_says_why(player, words):
    result = g.match(TTT, player, g.random_player, games=2)
    assert result.losses == 2 and words in repr(result)
    assert "first-named player forfeited 2" in repr(result) and "second-named" not in repr(result)


def test_an_endless_game_is_drawn():
    game = g.TreeGame({"A": ["B"], "B": ["A"]})
    record = g.play_game(game, g.random_player, g.random_player, max_plies=9)
    assert (record.winner, len(record.moves)) == (None, 9)


def test_move_values_are_each_searchs_own():
    game = g.TreeGame([[3, 5], [0, 10], [-20, 12]])
    assert g.move_values(g.alphabeta, game) == {0: 3, 1: 0, 2: -20}
    assert g.move_values(g.iterative_deepening, game) == {0: 3, 1: 0, 2: -20}
    assert g.move_values(g.expectimax, game) == {0: 4, 1: 5, 2: -4}
    assert g.move_values(g.maximax, game) == {0: 5, 1: 10, 2: 12}


def test_a_profile_counts_calls_and_charges_libraries_to_their_own_rows():
    from gamelib import ladder

    game, state = g.Pentago(), ladder.TASKS[2].state
    found = costs(lambda: ladder.RUNGS[1](game, state))
    assert found["rotate"].calls == found["deepcopy"].calls == found["result"].calls == 8
    assert not any(name.startswith("<") for name in found)
    assert "result: 8 calls" in repr(g.profile(g.minimax, game, state, depth=1))


def test_a_profile_leaves_out_other_threads():
    game, done = g.TicTacToe(), threading.Event()

    def chatter():
        return done.wait(0.001)

    def chat():
        while not chatter():
            pass

    thread = threading.Thread(target=chat)
    thread.start()
    try:
        found = costs(lambda: g.alphabeta(game, game.initial))
    finally:
        done.set()
        thread.join()
    assert "chatter" not in found and found["result"].calls == 18_296
