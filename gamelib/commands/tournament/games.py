"""The games that a tournament can be held in, and the ladder's opponents for each."""

from typing import Any, NamedTuple

from gamelib.games.connect_four.rules import ConnectFour
from gamelib.games.kalah import Kalah
from gamelib.games.lines_of_action.rules import LinesOfAction
from gamelib.games.pentago.rules import Pentago
from gamelib.games.shogi.rules import Shogi
from gamelib.games.tictactoe import TicTacToe
from gamelib.studies.project import NODES, OPPONENTS


class TournamentGame(NamedTuple):
    title: str
    game: Any  # it must read and write its states and moves


# Saved tournaments hold these names, so none may change.
GAMES = {
    "connect-four": TournamentGame("Connect Four", ConnectFour()),
    "kalah": TournamentGame("Kalah", Kalah()),
    "lines-of-action": TournamentGame("Lines of Action", LinesOfAction()),
    "pentago": TournamentGame("Pentago", Pentago()),
    "shogi": TournamentGame("Shogi", Shogi()),
    "tic-tac-toe": TournamentGame("Tic-tac-toe", TicTacToe()),
}
SHEETS_GAME, SHEETS_NODES = "connect-four", NODES


def game_named(text: str) -> str:
    """`lines-of-action` for `LinesOfAction` or `Lines of Action`. Other text is left as it is."""

    def letters(name: str) -> str:
        return "".join(filter(str.isalnum, name)).lower()

    return next((name for name in GAMES if letters(name) == letters(text)), text)


def opponents(game: str) -> list[str]:
    """The centrist counts the stones in Connect Four's middle column, and knows no other game."""
    return [name for name in OPPONENTS if name != "centrist" or game == SHEETS_GAME]
