"""A game as replay.js reads it from the address of its page, which knows almost no rules."""

import base64
import json
import zlib
from typing import Any

from gamelib.arena.games import GameRecord
from gamelib.commands.tournament.saved import columns
from gamelib.core.game import State
from gamelib.core.optional import HasRows, offers
from gamelib.core.turns import own_player_names
from gamelib.games.connect_four.rules import ConnectFour
from gamelib.games.kalah import Kalah, KalahState
from gamelib.games.shogi import sfen
from gamelib.games.shogi.bits import IN_HAND, WHITE
from gamelib.games.shogi.moves import ShogiState

Rows = list[list[str]]  # a cell that starts with # is a label, and one with ! is ringed


def replay_facts(game: Any, record: GameRecord) -> dict[str, str]:
    """A class's games are many, so the page drops Connect Four's stones itself, to save room."""
    if isinstance(game, ConnectFour):
        return {"start": game.format(record.start), "moves": columns(record)}
    states, sides = record.states(game), own_player_names(game) or ["player 0", "player 1"]
    played = ["The random opening."] + [
        f"{sides[game.to_move(state)]} played {game.format_move(state, move)}."
        for state, move in zip(states, record.moves, strict=False)
    ]
    frames = [
        [*_diagram(game, state), words, sides[game.to_move(state)]]
        for state, words in zip(states, played, strict=True)
    ]
    packed = zlib.compress(json.dumps([sides, frames], separators=(",", ":")).encode())
    return {"frames": base64.b64encode(packed).decode()}


def _diagram(game: Any, state: State) -> tuple[Rows, str]:
    """The board's cells, and whatever else there is to say of the position."""
    if isinstance(state, ShogiState):
        return _shogi_diagram(state)
    if isinstance(state, KalahState):
        return _kalah_diagram(game, state)
    if not offers(game, HasRows):
        return [], game.format(state)
    rows = game.rows(state)
    letters = [f"#{chr(ord('a') + column)}" for column in range(len(rows[0]))]
    return [*([f"#{len(rows) - n}", *row] for n, row in enumerate(rows)), ["#", *letters]], ""


def _kalah_diagram(game: Kalah, state: KalahState) -> tuple[Rows, str]:
    south, north = ([*map(str, (*game.side(state, p), game.store(state, p)))] for p in (0, 1))
    labels = [*(f"#{pit + 1}" for pit in range(game.pits)), "#store"]
    rows = [labels[::-1], [*north[::-1], "#North"], ["#South", *south], ["#", *labels]]
    return rows, ""


def _shogi_diagram(state: ShogiState) -> tuple[Rows, str]:
    pieces = [sfen.letters(piece) if piece else "." for piece in state.board]
    cells = [f"!{piece.upper()}" if piece.islower() else piece for piece in pieces]
    ranks = [[*cells[9 * n : 9 * n + 9], f"#{letter}"] for n, letter in enumerate("abcdefghi")]
    hands = [
        ", ".join(
            f"{state.hands[kind + side]} {sfen.letters(kind)}"
            for kind in IN_HAND
            if state.hands[kind + side]
        )
        or "nothing"
        for side in (0, WHITE)
    ]
    words = f"Black holds {hands[0]}. White, whose pieces are ringed, holds {hands[1]}."
    return [[f"#{file}" for file in range(9, 0, -1)], *ranks], words
