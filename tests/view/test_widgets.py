"""The widgets, worked through the same messages that a browser sends."""

import re
import sys
from functools import partial
from types import SimpleNamespace

import pytest
from clicking import click, page, press
from helpers import TEXTBOOK, Nim, true_value

import gamelib as g
from gamelib.arena.players import consult, fresh
from gamelib.commands.saving import WIDGET_VIEW
from gamelib.core import referee
from gamelib.view.widgets.panel import Offer

TTT, C4 = g.TicTacToe(), g.ConnectFour()


def play(board, name):
    click(board, re.search(f'data-key="([^"]*)"[^>]*aria-label="Play {name}"', page(board))[1])


def test_play_undo_restart_and_change_sides():
    board = g.play(TTT, g.alphabeta)
    play(board, "a3")
    assert TTT.format(board.state) == "X../.O./... x" and "O played b2" in page(board)
    play(board, "b3")
    press(board, "Undo")
    assert TTT.format(board.state) == "X../.O./... x"
    press(board, "Restart")
    assert board.state == TTT.initial
    board._side.value = 1
    press(board, "Undo")
    assert TTT.format(board.state) == "X../.../... o"


def test_changing_sides_does_not_change_who_played():
    board = g.play(TTT, g.minimax, TTT.parse("XX./OO./... x"))
    play(board, "c3")
    board._side.value = 1
    assert ">X played c3" in page(board)
    press(board, "Undo")
    board._side.value = 0
    assert ">The engine as X played" in page(board)


def test_a_click_on_an_outdated_picture_plays_nothing():
    board = g.play(C4)
    click(board, "0:3")
    click(board, "0:3")
    assert board.state == C4.parse("4")


def test_pentago_takes_a_cell_and_then_a_turn():
    game = g.Pentago()
    board = g.play(game)

    def place(square):
        click(board, re.search(f'data-key="([^"]*)"[^>]*"Place at {square}"', page(board))[1])

    assert page(board).count("Place at") == 36 and '"Play ' not in page(board)
    place("f1")
    place("a6")
    assert page(board).count('"Play a6') == 8 and board.state == game.initial
    play(board, "a6 TL cw")
    assert game.rows(board.state)[0] == "..X..." and "X played a6 TL cw" in page(board)
    place("b2")
    press(board, "Undo")
    assert game.rows(board.state)[0] == "..X..." and '"Play ' not in page(board)
    press(board, "Undo")
    assert board.state == game.initial


def test_a_winning_stone_in_pentago_takes_one_click():
    game = g.Pentago()
    state = game.parse("X...../X...../X...../X...../....../...... x")
    board = g.play(game, lambda *a: g.iterative_deepening(*a, depth=1), state, opinions=True)
    assert "The best moves: a2: WIN−1" in page(board)
    play(board, "a2")
    assert "X has won" in page(board) and "data-key" not in page(board)


def test_opinions_follow_the_game():
    board = g.play(TTT, g.minimax, TTT.parse(".../XXO/OXO x"))
    board._opinions.value = True
    assert "a3: −1, b3: 1, c3: 0" in page(board)
    play(board, "b3")
    assert "X has won" in page(board) and "data-key" not in page(board)


def giving_up_quietly(game, state):
    try:
        return g.alphabeta(game, state, depth=3)
    except Exception:
        return g.SearchResult(game.actions(state)[0], 77, (), 0, 0, 3, False)


@pytest.mark.parametrize(
    "engine",
    [
        partial(g.alphabeta, depth=3),
        partial(g.iterative_deepening, depth=3),
        partial(g.iterative_deepening, depth=3, quiescence=True),
        partial(g.mcts, playouts=5, max_plies=10),
        g.HybridPlayer(max_nodes=100),
        giving_up_quietly,
    ],
)
def test_when_the_clock_runs_out_only_finished_opinions_are_shown(engine, monkeypatch):
    game, asked = g.Shogi(), []
    state = game.parse("4k4/9/9/9/9/9/9/4p4/4K4 b -")
    true = g.move_values(engine, game, state)

    def slow_on_the_third_move(game, state, seed=0):
        asked.append(state)
        return consult(fresh(engine), game, state, seed)

    monkeypatch.setattr(referee, "perf_counter", lambda: 100 * (len(asked) > 2))
    board = g.play(game, slow_on_the_third_move, state, opinions=True)
    assert board._notes() == {move: round(true[move], 2) for move in list(true)[:2]}
    assert "Moves rated: 2 of 5" in page(board) and "stopped after 20 seconds" in page(board)


@pytest.mark.parametrize("search", [g.iterative_deepening, g.mcts, g.solve])
def test_a_search_that_never_began_has_no_opinion(search):
    board = g.play(C4, partial(search, max_nodes=0), opinions=True)
    assert not board._notes() and "Moves rated: 0 of 7. Its own limits" in page(board)


def test_opinions_neither_mislead_nor_are_misled_by_an_engine_that_remembers():
    engine, state = g.HybridPlayer(max_nodes=20_000), TTT.parse("OO./XX./... x")
    board = g.play(TTT, engine, state, opinions=True)
    assert board._notes() == g.move_values(g.iterative_deepening, TTT, state)
    board._side.value = 1
    assert "X has won" in page(board)


@pytest.mark.parametrize("game", [C4, g.Pentago(), g.LinesOfAction(), g.Shogi()])
def test_a_board_keeps_its_size_while_the_engine_thinks(game):
    sizes = set()

    def engine(game, state):
        sizes.add(re.search('viewBox="(.*?)"', page(board))[1])
        return game.actions(state)[0]

    board = g.play(game, engine)
    board._side.value = 1
    assert sizes == {re.search('viewBox="(.*?)"', page(board))[1]}


def test_the_board_says_what_the_engine_is_thinking_about():
    seen = []

    def engine(game, state):
        seen.append(page(board))
        return g.alphabeta(game, state, depth=1)

    board = g.play(TTT, engine)
    board._opinions.value = True
    assert "thinking about each of your moves" in seen[0]
    play(board, "b2")
    assert "X played b2. The engine is thinking…" in seen[9]
    assert "O played a3. The engine is thinking about" in seen[10]
    assert "thinking" not in page(board) and not any("data-key" in each for each in seen)


def test_a_students_game_gets_buttons():
    board = g.play(Nim(), g.minimax, opinions=True)
    assert "1 (worth 1)</button>" in page(board)
    click(board, "0:0")
    assert board.state == (3, 0)


def interrupted(game, state):
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("engine", "words"),
    [
        (lambda game, state: 1 / 0, "ZeroDivisionError"),
        (lambda game, state: None, "None is illegal"),
        (interrupted, "Interrupted"),
        (g.minimax, "stopped after 0.05 seconds"),
    ],
)
def test_an_engines_failure_is_shown_and_the_board_lives_on(engine, words):
    board = g.play(C4, engine, seconds=0.05)
    play(board, "4")
    assert words in page(board) and "<svg" in page(board)
    press(board, "Undo")
    assert board.state == C4.initial and words not in page(board)


def test_the_stepper_moves_both_ways_and_explains_a_cut_off():
    stepper = g.step_through(g.alphabeta_value, g.TreeGame(TEXTBOOK))
    first = page(stepper)
    press(stepper, "Back")
    press(stepper, "Forward")
    assert page(stepper) != first
    press(stepper, "Back")
    assert page(stepper) == first
    for _ in range(6):
        press(stepper, "Next value")
    assert "only a bound" in page(stepper) and "worth 2 or less" in page(stepper)
    press(stepper, "Back")
    assert "2 moves never tried" in page(stepper)
    assert "break" in re.search('class="running".*?</div>', page(stepper))[0]


def back_up(drill, state, path, swap=False):
    game = drill.game
    children = [game.result(state, move) for move in game.actions(state)]
    for index, child in enumerate(children):
        back_up(drill, child, (*path, index), swap)
    if children:
        values = [true_value(game, child) for child in children]
        choose = max if (game.to_move(state) == 0) != swap else min
        click(drill, ".".join(map(str, (*path, values.index(choose(values))))))


def test_the_backup_drill():
    drill = g.backup_drill()
    click(drill, "0")
    assert "no number yet" in page(drill)
    press(drill, "Check")
    assert "Still to do: A, B" in page(drill)
    back_up(drill, drill.game.initial, (), swap=True)
    press(drill, "Check")
    assert "Not yet" in page(drill) and "MAX takes the largest" in page(drill)
    first = drill.game.tree
    press(drill, "Another")
    back_up(drill, drill.game.initial, ())
    press(drill, "Check")
    assert drill.game.tree != first and "All correct" in page(drill)


@pytest.mark.parametrize("shape", [(3, 2), (2, 3), (2, 4), (3, 3)])
def test_the_pruning_drill(shape):
    drill = g.pruning_drill(*shape)
    for _ in range(10):
        press(drill, "Check")
        assert "first slip" in page(drill) and "rules out" not in page(drill)
        press(drill, "Check")
        assert "Not yet" in page(drill) and "MIN finds" in page(drill)
        assert shape[1] == 2 or "MAX finds" in page(drill)
        seen = g.trace(g.alphabeta, drill.game).to_networkx()
        for key in re.findall('data-key="(.*?)"', page(drill)):
            if tuple(map(int, key.split("."))) not in seen:
                click(drill, key)
        press(drill, "Check")
        assert "All correct" in page(drill)
        press(drill, "Another")


def test_sliders_redraw_and_show_errors():
    def draw(evaluate):
        return g.show(C4, caption=f"score {1 / evaluate(C4, C4.parse('4'))}")

    sliders = g.weight_sliders(g.WeightedFeatures({g.middle_stones: 1}), draw)
    sliders._controls[0].value = 4
    assert "score -0.25" in page(sliders) and sliders.evaluation.weights == {g.middle_stones: 4}
    sliders._controls[0].value = 0
    assert "ZeroDivisionError" in page(sliders)


def test_an_engine_with_no_values_is_no_error():
    board = g.play(TTT, g.random_player, opinions=True)
    assert "only picks a move" in page(board) and "Error" not in page(board)


def sentences(search):
    stepper = g.step_through(search, g.TreeGame([[5, 9, 6], [3, 15, 12]]))
    return " ".join(stepper._go(step) or page(stepper) for step in range(stepper._slider.max + 1))


def test_the_stepper_does_not_vouch_for_a_wrong_search():
    def no_minus(game, state):
        if game.is_terminal(state):
            return game.utility(state, game.to_move(state))
        return max(no_minus(game, game.result(state, move)) for move in game.actions(state))

    def too_soon(game, state):
        for move in game.actions(state):
            return -too_soon(game, game.result(state, move))
        return game.utility(state, game.to_move(state))

    assert "An opponent would take the child that is worth 5" in sentences(no_minus)
    assert "2 moves never tried" in sentences(too_soon) and "prun" not in sentences(too_soon)


def test_a_choice_that_is_not_the_best_is_marked():
    def second(game, state):
        g.minimax_value(game, state)
        return 1

    assert "its choice" in g.trace(second, g.TreeGame([[5], [3]])).picture().svg


@pytest.mark.parametrize("opinions", [False, True])
def test_a_game_whose_moves_are_lists_can_be_played(opinions):
    class Listed(Nim):
        def actions(self, state):
            return [[move] for move in super().actions(state)]

        def result(self, state, move):
            return super().result(state, move[0])

    board = g.play(Listed(), g.minimax, (5, 0), opinions=opinions)
    click(board, "0:1")
    assert "played [3]" in page(board) and "Error" not in page(board)


def test_on_colab_a_widget_asks_for_the_manager_that_can_draw_it(monkeypatch):
    """Colab adds this itself to what `display` shows, but not to the value of a cell."""
    manager = SimpleNamespace(_installed_url="manager.js")
    colab = SimpleNamespace(enable_custom_widget_manager=lambda: None, _widgets=manager)
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    for widget in g.play(TTT), Offer("Open", g.backup_drill, "In words"):
        data, metadata = widget._repr_mimebundle_()
        assert metadata[WIDGET_VIEW] == {"colab": {"custom_widget_manager": {"url": "manager.js"}}}
        assert data[WIDGET_VIEW]["model_id"] and data["text/plain"]
