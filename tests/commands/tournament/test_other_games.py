"""`gamelib tournament --game NAME --nodes N`."""

import json

import pytest
from entries import FIRST, hand_in, hold, ratings
from helpers import random_states
from lab import chromium

from gamelib import play_game, project, random_player
from gamelib.commands.pages import write_page
from gamelib.commands.processes import Allowance
from gamelib.commands.tournament.games import GAMES, game_named, opponents
from gamelib.commands.tournament.leaderboard import _game_link
from gamelib.commands.tournament.pairings import Rules
from gamelib.commands.tournament.remote import Entrant
from gamelib.commands.tournament.saved import SavedMatch, add_match, read_matches

SPENDS = "[type(game)().result(state, game.actions(state)[0]) for _ in range({})]; " + FIRST


@pytest.fixture(autouse=True)
def one_opponent(monkeypatch):
    monkeypatch.setattr("gamelib.commands.tournament.games.OPPONENTS", ["random", "centrist"])


@pytest.mark.parametrize("name", GAMES)
def test_an_engine_may_spend_its_budget_and_no_more(name, tmp_path, capsys):
    hand_in(tmp_path / "in", "exact", "assert max_nodes == 7; " + SPENDS.format(7))
    hand_in(tmp_path / "in", "over", SPENDS.format(8))
    assert hold(tmp_path, "--game", name, "--nodes", "7") == 0
    rows = ratings(tmp_path / "out")
    forfeited = {student: int(row["forfeited"]) for student, row in rows.items()}
    assert forfeited.pop("over") == 2 * len(forfeited) and not any(forfeited.values())
    assert ("centrist (ladder)" in rows) == (name == "connect-four")
    assert "more than 7 times" in (tmp_path / "out/notes.txt").read_text("utf-8")
    page = (tmp_path / "out/index.html").read_text("utf-8")
    assert f"{GAMES[name].title}, at 7 nodes a move" in page
    assert hold(tmp_path, "--game", name, "--nodes", "7") == 0
    assert " 0 still to play" in capsys.readouterr().out and ratings(tmp_path / "out") == rows


def test_games_and_budgets_in_one_folder_are_never_mixed(tmp_path, capsys):
    hand_in(tmp_path / "in", "ada", SPENDS.format(20))
    assert hold(tmp_path) == 0
    first, saved = ratings(tmp_path / "out"), (tmp_path / "out/games.jsonl").read_bytes()
    assert hold(tmp_path, "--nodes=10") == 0
    assert "3 matches, 3 still to play" in (said := capsys.readouterr().out).split("Left out")[1]
    assert "3 of its matches, which were played with --game connect-four --nodes 500" in said
    assert (first["ada"]["forfeited"], ratings(tmp_path / "out")["ada"]["forfeited"]) == ("0", "4")
    assert hold(tmp_path, "--game=TicTacToe") == 0
    assert "1 still to play" in capsys.readouterr().out
    assert not list(tmp_path.glob("out/engines/centrist*"))
    assert hold(tmp_path) == 0 and " 0 still to play" in capsys.readouterr().out
    assert ratings(tmp_path / "out") == first
    assert (tmp_path / "out/games.jsonl").read_bytes().startswith(saved)


@pytest.mark.parametrize("name", GAMES)
def test_the_ladder_can_play_and_an_engine_is_sent_the_very_position(name, monkeypatch):
    monkeypatch.undo()
    game = GAMES[name].game
    for opponent in opponents(name):
        player = project.OPPONENTS[opponent]
        assert not play_game(game, player, player, max_plies=6).forfeited
    for seed in range(3):
        assert all(game.parse(game.format(each)) == each for each in random_states(game, seed))


@pytest.mark.parametrize("name", GAMES)
def test_a_saved_match_is_read_back_whole_and_a_damaged_one_not_at_all(name, tmp_path):
    game, path = GAMES[name].game, tmp_path / "games.jsonl"
    records = [play_game(game, random_player, random_player, seed=seed) for seed in range(4)]
    match = SavedMatch(("a", "b"), records, False)
    add_match(path, (Entrant("a"), Entrant("b")), Rules(4, "", Allowance(5, 9), game=name), match)
    line = json.loads(path.read_bytes()) | {"key": "another"}
    wrong = [{"game": []}, {"nodes": None}, {"games": [line["games"][0] | {"moves": ["?"]}]}]
    with path.open("a") as file:
        print(*(json.dumps(line | each) for each in wrong), "[1]", "7", sep="\n", file=file)
    assert list(read_matches(path, name).values()) == [match]
    assert not any(read_matches(path, other) for other in GAMES if other != name)


def test_an_engine_that_moves_again_is_asked_again_with_a_new_budget(tmp_path):
    spends = SPENDS.format("max_nodes").replace(FIRST, "return game.ordered_actions(state)[0]")
    hand_in(tmp_path / "in", "ada", spends)
    assert hold(tmp_path, "--game=kalah") == 0
    game, [match] = (
        GAMES["kalah"].game,
        read_matches(tmp_path / "out/games.jsonl", "kalah").values(),
    )
    for side, record in enumerate(match.records):
        *states, end = record.states(game)
        assert game.is_terminal(end) and game.utility(end, record.winner or 0) >= 0
        assert f"{side}{side}" in "".join(str(game.to_move(state)) for state in states)
        for state, move in zip(states, record.moves, strict=True):
            assert game.to_move(state) != side or move == game.ordered_actions(state)[0]


def test_a_game_is_named_in_any_spelling_and_an_unknown_one_is_refused(tmp_path, capsys):
    assert {game_named(each) for each in ("LinesOfAction", "lines_of action")} == {
        "lines-of-action"
    }
    for wrong in "--game=chess", "--nodes=0":
        with pytest.raises(SystemExit):
            hold(tmp_path, wrong)
    errors = capsys.readouterr().err
    assert "'chess'" in errors and "pentago" in errors and "more than 0" in errors


@pytest.mark.browser
def test_every_game_is_replayed_to_its_end(tmp_path):
    write_page(tmp_path / "replay.html", "replay.html", is_public=False)
    with chromium() as page:
        for name in GAMES.keys() - {"connect-four"}:
            game = GAMES[name].game
            record = play_game(game, random_player, random_player, seed=1, max_plies=150)
            page.goto("about:blank")
            fragment = _game_link(game, "a", "b", 0, record)[1]
            page.goto(f"{(tmp_path / 'replay.html').as_uri()}#{fragment}")
            page.wait_for_selector("td")
            page.get_by_role("button", name="End").click()
            *_, before, end = record.states(game)
            words, cells = page.inner_text("#words"), page.locator("td").all_inner_texts()
            assert f"played {game.format_move(before, record.moves[-1])}." in words
            assert {0: "a wins.", 1: "b wins.", None: "A draw."}[record.winner] in words
            if hasattr(game, "rows"):
                assert "".join(cell or "." for cell in cells) == "".join(game.rows(end))
            elif name == "kalah":  # North's store and pits run from right to left
                assert [*map(int, cells[7:] + cells[6::-1])] == list(end.board)
            elif name == "shogi":
                pieces = [each for each in game.format(end).split()[0] if each.isalpha()]
                assert "".join(cells).replace("+", "") == "".join(pieces).upper()
                assert page.locator(".ringed").count() == sum(map(str.islower, pieces))
