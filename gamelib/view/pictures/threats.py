"""A position, with each side's threats."""

from gamelib.core.arguments import starting_state
from gamelib.core.game import Game, State
from gamelib.core.threats import Threats, check_threats
from gamelib.view.boards.registry import board_for
from gamelib.view.drawing.svg import Picture, captioned
from gamelib.view.drawing.words import player_name, status
from gamelib.view.pictures.show import show


def show_threats(game: Game, state: State | None = None, *, caption: str = "") -> Picture:
    """Draw a position, and list each side's threats. In shogi they are arrows too."""
    state = starting_state(game, state)
    game, board = check_threats(game, state), board_for(game, state)
    order, threats, mover = game.threat_order, game.threats(state), game.to_move(state)
    lines = [str(caption), status(game, state)] if caption else [status(game, state)]
    for player, made in zip((mover, 1 - mover), threats, strict=True):
        seen = threats if player == mover else Threats(*reversed(threats))
        qualities = {"safety": order.has_safety(seen), "control": order.has_control(seen)}
        has = " and ".join(name for name, holds in qualities.items() if holds)
        listed = ", ".join(map(board.threat_text, made)) or "nothing"
        verdict = f", and has {has}" if has else ""
        lines.append(f"{player_name(game, player)} threatens {listed}{verdict}.")
    if marked := board.draw_threats(game, state):
        return captioned(marked, "\n".join(lines))
    return show(game, state, caption="\n".join(lines))
