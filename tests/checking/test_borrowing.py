"""An answer may use the package's games, features and pictures, but none of its searches."""

import pytest

import gamelib as g
from gamelib.checking.borrowing import ready_made_search
from gamelib.search.driver import search_to_depth

SEARCHES = [g.minimax, g.alphabeta_value, g.mcts, g.play_out, g.uct.select, g.pn.prove, g.match]
SEARCHES += [
    g.solve,
    g.learned_evaluation,
    g.exact_odds,
    g.ladder.table_of_bounds,
    g.ladder.canonical,
    search_to_depth,
]
TOOLS = [g.open_threes, g.random_move, g.random_tree, g.show, g.trace, g.ladder.turned]
TOOLS += [g.ConnectFour, g.ConnectFour.result, g.solved_positions, g.step_through]


def calling(thing):
    return lambda game, state: thing(game, state)


@pytest.mark.parametrize("search", SEARCHES, ids=lambda each: each.__name__)
def test_a_search_is_named(search):
    assert ready_made_search(calling(search)) == search.__name__


def test_a_tool_is_not():
    assert [ready_made_search(calling(tool)) for tool in TOOLS] == [""] * len(TOOLS)


def test_a_function_of_ones_own_may_share_a_name_with_a_search():
    names = {}
    exec(
        "import gamelib\n"
        "def solve(game, state): return 0\n"
        "def own(game, state): return solve(game, state) == gamelib.WIN\n"
        "def borrowed(game, state): return [gamelib.solve(game, s) for s in [state]]\n"
        "def imported(game, state):\n    from gamelib import solve as s\n    return s(game, state)",
        names,
    )
    found = [ready_made_search(names[name]) for name in ("own", "borrowed", "imported")]
    assert found == ["", "solve", "solve"]


def test_the_learned_evaluation_is_named_even_if_it_was_loaded_beforehand():
    assert ready_made_search(calling(g.learned_evaluation())) == "learned_evaluation"
