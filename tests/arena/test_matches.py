from functools import partial

import pytest

import gamelib as g

TTT = g.TicTacToe()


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


def test_a_move_that_was_not_solved_is_not_passed_off_as_a_draw():
    game = g.ConnectFour()
    state = game.parse("7616643644144146732217")
    true = g.move_values(g.solve, game, state)
    with pytest.warns(UserWarning, match="mean nothing.*: 1, 2, 3, 6, 7[.] "):
        values = g.move_values(partial(g.solve, max_nodes=60, max_stored=1000), game, state)
    assert 0 not in true.values() and values[4] == true[4]


@pytest.mark.parametrize("search", [g.iterative_deepening, g.mcts, g.solve])
def test_a_search_that_never_began_warns_and_still_lists_every_move(search):
    with pytest.warns(UserWarning, match="higher limit"):
        assert list(g.move_values(partial(search, max_nodes=0), TTT)) == list(range(9))


@pytest.mark.filterwarnings("error")
def test_an_estimate_of_0_is_a_value_like_any_other():
    assert g.move_values(partial(g.alphabeta, depth=1), TTT) == dict.fromkeys(range(9), 0)


def test_move_values_are_each_searchs_own():
    game = g.TreeGame([[3, 5], [0, 10], [-20, 12]])
    assert g.move_values(g.alphabeta, game) == {0: 3, 1: 0, 2: -20}
    assert g.move_values(g.iterative_deepening, game) == {0: 3, 1: 0, 2: -20}
    assert g.move_values(g.expectimax, game) == {0: 4, 1: 5, 2: -4}
    assert g.move_values(g.maximax, game) == {0: 5, 1: 10, 2: 12}
