"""Pictures and matches of games with extra turns, chance, more players or their own board."""

import re
from functools import partial
from math import inf
from xml.etree import ElementTree

import pytest
from helpers import Nim
from lots import Lottery, plain_values

import gamelib as g
from gamelib import CHANCE, GameError, Kalah, Pig, TurnTree
from gamelib.recording.search_call import SearchCall
from gamelib.view.recorders import slides_of

GAMBLE = TurnTree({0: [3, {CHANCE: [(1 / 3, {1: [9, 12]}), (2 / 3, {0: [0, 3]})]}]})
TRIO = TurnTree({0: [{1: [(1, 2, 6), (4, 3, 2)]}, {2: [(6, 1, 2), (2, 4, 3)]}]})


def texts(picture):
    return [each.text for each in ElementTree.fromstring(picture.svg).iter() if each.text]


def sentences(search, game, state, **options):
    slides = slides_of(SearchCall(search, game, state, (), options))
    pages = [slides.html(index, False) for index in range(len(slides.stops))]
    return " ".join(re.search(r'class="sentence"[^>]*>(.*?)</', page)[1] for page in pages)


def keys(panel):
    return re.findall(r'data-key="([^"]*)"', panel._canvas.html)


def test_chance_has_its_own_shape_and_its_probabilities():
    picture = g.show_tree(GAMBLE)
    assert picture.svg.count("<polygon") == 1
    assert {"1/3", "2/3", "Chance", "MAX", "MIN"} <= set(texts(picture))
    assert "3 (1/6)" in texts(g.show_tree(Pig(), depth=2))


def test_a_description_gives_the_probabilities():
    pictures = g.trace(g.expectiminimax, GAMBLE), g.trace(g.mcts, GAMBLE, playouts=30)
    for picture in g.show_tree(GAMBLE), *(each.picture() for each in pictures):
        assert picture.description.endswith("The chance node has the probabilities 1/3 and 2/3.")
    two = TurnTree({0: [{CHANCE: [(0.9, 2), (0.1, 3)]}, {CHANCE: [(0.25, 1), (0.75, 4)]}]})
    assert g.show_tree(two).description.endswith("probabilities 0.9 and 0.1; 0.25 and 0.75.")
    die = "Each chance node has the probabilities 1/6, 1/6, 1/6, 1/6, 1/6 and 1/6."
    assert g.show_tree(Pig(), depth=4).description.endswith(die)
    for picture in g.show_tree(TRIO), g.show_tree(GAMBLE, depth=1):  # they have none on an edge
        assert "probabilit" not in picture.description


def test_an_even_gamble_is_written_as_0():
    game = TurnTree({0: [{CHANCE: [(1 / 2, 1), (1 / 3, -1), (1 / 6, -1)]}]})
    assert "value=0," in repr(g.expectiminimax(game, game.initial))
    assert texts(g.trace(g.expectiminimax, game).picture()).count("0") == 2


def test_more_players_have_vectors_and_names_and_no_max():
    for picture in g.show_tree(TRIO), g.trace(g.maxn, TRIO).picture():
        assert {"(4, 3, 2)", "P0", "P1", "P2"} <= set(texts(picture))
        assert "MAX" not in picture.svg and "MIN" not in picture.svg
    assert repr(g.trace(g.maxn, TRIO)).endswith("gives the root (4, 3, 2).")
    assert g.trace(g.maxn, TRIO).to_networkx().nodes[()]["value"] == (4, 3, 2)
    assert "MIN" not in g.show_tree(TurnTree({0: [(3, 3), {1: [(0, 2), (1, -1)]}]})).svg


def line_then_vector(game, state):
    if game.is_terminal(state):
        return (), tuple(game.utility(state, player) for player in range(3))
    found = []
    for move in game.actions(state):
        line, vector = line_then_vector(game, game.result(state, move))
        found.append(((move, *line), vector))
    return max(found, key=lambda pair: pair[1][game.to_move(state)])


@pytest.mark.parametrize("search", [g.maxn, line_then_vector])
def test_a_line_of_three_moves_is_not_taken_for_a_vector(search):
    game = TurnTree({0: [{1: [{2: [(7, 8, 9)]}]}]})
    assert repr(g.trace(search, game)).endswith("gives the root (7, 8, 9).")


def negamax_with_dice(game, state, last=0):
    """At a chance node, the value is for the last player to have chosen."""
    side = last if game.to_move(state) == CHANCE else game.to_move(state)
    if game.is_terminal(state):
        return game.utility(state, side)
    values = []
    for move in game.actions(state):
        child = game.result(state, move)
        value = negamax_with_dice(game, child, side)
        values.append(value if game.to_move(child) in (side, CHANCE) else -value)
    if game.to_move(state) == CHANCE:
        return sum(p * value for p, value in zip(game.chances(state).values(), values, strict=True))
    return max(values)


@pytest.mark.parametrize(
    ("search", "dice"),
    [
        (g.minimax, False),
        (g.alphabeta, False),
        (g.expectiminimax, True),
        (negamax_with_dice, True),
    ],
)
def test_every_number_in_a_trace_is_true(search, dice):
    for seed in range(40):
        game = Lottery(seed, dice=dice, scores=True, size=16)
        found = g.trace(search, game)
        assert "not all minimax" not in repr(found), seed
        for _, node in found.to_networkx().nodes(data=True):
            truth, value = plain_values(game, node["state"])[0], node["value"]
            low, high = {"": (value, value), "≥": (value, inf), "≤": (-inf, value)}[node["bound"]]
            assert low - 1e-9 <= truth <= high + 1e-9, seed


def test_a_wrong_search_is_not_passed_off_as_right():
    def unweighted(game, state):
        if game.is_terminal(state):
            return game.utility(state, 0)
        values = []
        for move in game.actions(state):
            values.append(unweighted(game, game.result(state, move)))
        return {0: max(values), 1: min(values), CHANCE: sum(values) / len(values)}[state.player]

    assert "which is not the children" in sentences(unweighted, GAMBLE, GAMBLE.initial)
    extra = TurnTree({0: [{0: [5, 7]}, 1]})
    assert "not all minimax" in repr(g.trace(g.minimax_value, extra))


def test_the_stepper_says_who_moves():
    said = sentences(g.expectiminimax, GAMBLE, GAMBLE.initial)
    assert "Chance tries outcome 1" in said and "returns 5: the children" in said
    assert "none is better for Player 2" in sentences(g.maxn, TRIO, TRIO.initial)


@pytest.mark.parametrize("game", [GAMBLE, TRIO, Pig(3, 8), Kalah(2, 2), Lottery(1, 3, True)])
def test_mcts_is_drawn_and_stepped_as_it_ran(game):
    assert g.trace(g.mcts, game, playouts=25).answer == g.mcts(game, game.initial, playouts=25)
    assert texts(g.trace(g.mcts, game, playouts=25).picture())
    said = sentences(g.mcts, game, game.initial, playouts=25)
    assert said.count("Backpropagation") == 25 and "That is the cap" not in said


@pytest.mark.parametrize("search", [g.pn_search, g.dfpn, g.pn_star, g.iterative_deepening])
def test_the_other_searches_are_stepped_with_extra_turns(search):
    game = Kalah(2, 1)
    assert "pass" not in sentences(search, game, game.initial).split()


def test_or_rows_follow_the_mover():
    game = TurnTree({0: [{0: [{1: [1, 1]}]}]})
    labels = [each for each in texts(g.trace(g.pn_search, game).picture()) if each in ("OR", "AND")]
    assert labels == ["OR", "OR", "AND"]


def test_the_engine_takes_all_of_its_turns_and_undo_takes_them_back():
    game = Kalah()
    panel = g.play(game, lambda game, state: game.ordered_actions(state)[0], side=1)
    assert game.to_move(panel.state) == 1 and len(panel._moves) == 2
    assert "as South played 3. South played 6." in panel._canvas.html
    before = panel.state
    panel._do(partial(panel._click, keys(panel)[-1]))
    panel._do(panel._undo)
    assert panel.state == before


@pytest.mark.parametrize("engine", [None, partial(g.maxn, depth=1)])
def test_a_game_of_pig_can_be_clicked_to_its_end(engine):
    game = Pig(3, 15)
    panel = g.play(game, engine, opinions=True)
    while keys(panel):
        panel._do(partial(panel._click, keys(panel)[0]))
    assert game.is_terminal(panel.state) and "has won" in panel._canvas.html


def test_an_opinion_that_is_on_a_button_is_not_also_listed():
    html = g.play(Pig(), partial(g.expectiminimax, depth=1), opinions=True)._canvas.html
    assert "roll (worth 0.07)" in html and "roll: " not in html


def hold_at_20(game, state):
    return "roll" if state.at_stake < 20 and "roll" in game.actions(state) else "hold"


def test_matches_roll_fair_seeded_dice():
    results = [g.match(Pig(), hold_at_20, hold_at_20, games=60, seed=seed) for seed in (1, 1, 2)]
    assert results[0] == results[1] != results[2] and results[0].draws == 0
    rolls = [move for record in results[0].records for move in record.moves if move in range(7)]
    assert all(abs(rolls.count(face) / len(rolls) - 1 / 6) < 0.02 for face in range(1, 7))
    loaded = TurnTree({CHANCE: [(0.9, 1), (0.1, -1)]})
    winners = [g.play_game(loaded, *[g.random_player] * 2, seed=n).winner for n in range(300)]
    assert 255 <= winners.count(0) <= 285


def test_three_players_play_a_game_and_it_replays():
    game = Pig(3)
    records = [
        g.play_game(game, hold_at_20, hold_at_20, others=[hold_at_20], seed=n) for n in range(12)
    ]
    assert {record.winner for record in records} == {0, 1, 2}
    assert all(game.utility(each.states(game)[-1], each.winner) == 1 for each in records)
    assert f"{'ABC'[records[0].winner]} has won" in repr(g.replay_game(game, records[0]))
    with pytest.raises(ValueError, match=r"others=\[third\]"):
        g.play_game(game, hold_at_20, hold_at_20, hold_at_20)
    with pytest.raises(GameError, match="A match needs two players"):
        g.match(game, hold_at_20, hold_at_20)


class GridNim(Nim):
    def rows(self, state):
        return ["X" * state[0] + "." * (5 - state[0])]

    def move_cell(self, state, move):
        return None if move == 3 else (0, state[0] - move)


class DrawnNim(Nim):
    def board_svg(self, state):
        stones = "".join(
            f'<circle cx="{20 * n}" cy="10" r="8" data-move="{n}"/><text data-note="{n}"/>'
            for n in range(1, min(state[0], 2) + 1)
        )
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 20">{stones}</svg>'


@pytest.mark.parametrize("game", [GridNim(), DrawnNim()])
def test_an_own_board_is_clicked_and_a_move_with_no_place_gets_a_button(game):
    panel = g.play(game)
    assert sorted(keys(panel)) == ["0:0", "0:1", "0:2"] and panel._canvas.html.count("<button") == 1
    panel._do(partial(panel._click, "0:1"))
    assert panel.state == (3, 1)
    assert "<b>" in texts(g.show(game, notes={1: "<b>"}))
    assert "3: 7" in texts(g.show(game, notes={3: 7}))
    record = g.play_game(game, g.random_player, g.random_player)
    for picture in g.show_tree(game, depth=1), g.replay_game(game, record)._still():
        assert "(5, 0)" not in texts(picture) and "data-key" not in picture.svg


def test_rows_that_are_lists_of_marks_are_drawn_as_strings_are():
    class Listed(GridNim):
        def rows(self, state):
            return [list(row) for row in super().rows(state)]

    assert g.show_tree(Listed(), depth=1).svg == g.show_tree(GridNim(), depth=1).svg


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"board_svg": lambda *_: None}, "must return the text"),
        ({"board_svg": lambda *_: "<svg><g></svg>"}, "not SVG: mismatched tag"),
        ({"board_svg": lambda *_: "<svg/>"}, "viewBox"),
        (
            {
                "board_svg": lambda *_: (
                    '<svg viewBox="0 0 9 9">' + "<g>" * 200 + "</g>" * 200 + "</svg>"
                )
            },
            "nested",
        ),
        ({"rows": GridNim.rows, "move_cell": lambda *_: (3, 0)}, r"\(row, column\)"),
        ({"rows": GridNim.rows, "move_cell": lambda *_: 2}, r"\(row, column\)"),
        ({"move_cell": GridNim.move_cell}, "needs rows"),
        ({"rows": lambda *_: "X.O"}, "a string for each row"),
        ({"rows": lambda *_: [[0, 1], [1, 0]]}, "a string for each row"),
        ({"rows": lambda *_: [1, 2]}, "a string for each row"),
        ({"rows": lambda *_: None}, "a string for each row"),
    ],
)
def test_a_bad_board_is_explained(members, words):
    with pytest.raises(GameError, match=words):
        g.show(type("Own", (Nim,), members)())


@pytest.mark.parametrize("seed", range(9))
def test_the_chance_drill_agrees_with_the_search(seed):
    drill = g.chance_drill(seed)
    best = g.expectiminimax(drill.game, drill.game.initial)
    drill._do(partial(drill._click, str((best.move + 1) % 3)))
    assert "Try again" in drill._canvas.html
    drill._do(partial(drill._click, str(best.move)))
    assert "Correct." in drill._canvas.html and f"= {best.value:.3g}<" in drill._canvas.html
