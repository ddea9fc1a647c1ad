"""Which board draws which kind of state. Register a new one here."""

from gamelib.core.game import Game, State
from gamelib.core.optional import DrawsItself, NamesStates, PlacesMoves, offers
from gamelib.games.connect_four.rules import ConnectFourState
from gamelib.games.lines_of_action.rules import LinesOfActionState
from gamelib.games.pentago.rules import PentagoState
from gamelib.games.shogi.moves import ShogiState
from gamelib.games.tictactoe import TicTacToeState
from gamelib.games.tree import TreeState
from gamelib.view.boards.board import Board, Scene
from gamelib.view.boards.connect_four import ConnectFourBoard
from gamelib.view.boards.grid import GridBoard, OwnGridBoard, PlacingBoard
from gamelib.view.boards.lines_of_action import LinesOfActionBoard
from gamelib.view.boards.own import OwnBoard
from gamelib.view.boards.pentago import PentagoBoard
from gamelib.view.boards.shogi.board import ShogiBoard
from gamelib.view.drawing.svg import Picture

BOARDS: dict[type, Board] = {
    TicTacToeState: PlacingBoard(),
    ConnectFourState: ConnectFourBoard(),
    PentagoState: PentagoBoard(),
    LinesOfActionState: LinesOfActionBoard(),
    ShogiState: ShogiBoard(),
    object: GridBoard(),  # any other game: its `rows` if it has them, or else its text
}


def board_for(game: Game, state: State) -> Board:
    """A game that says how to draw it has the last word."""
    if offers(game, DrawsItself):
        return OwnBoard()
    if offers(game, PlacesMoves):
        return OwnGridBoard()
    return next(BOARDS[kind] for kind in type(state).__mro__ if kind in BOARDS)


def draw_board(scene: Scene) -> Picture:
    return board_for(scene.game, scene.state).draw(scene)


def small_board(game: Game, state: State, before: State | None = None) -> Picture:
    return board_for(game, state).small(game, state, before)


def is_bare_node(state: State) -> bool:
    """A TreeGame's states have no board. Pictures show the tree below them instead."""
    return isinstance(state, TreeState)


def node_name(game: Game, state: State) -> str:
    """The name of a bare node, or "" if it has none or is a real position."""
    return game.name(state) if is_bare_node(state) and offers(game, NamesStates) else ""
