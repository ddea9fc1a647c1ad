"""Go back and forth through a finished game."""

from gamelib.arena.games import GameRecord
from gamelib.arena.records import UNFINISHED, read_record
from gamelib.core.arguments import starting_state
from gamelib.core.errors import quote
from gamelib.core.game import Game
from gamelib.view.boards.board import Scene
from gamelib.view.boards.registry import draw_board
from gamelib.view.drawing.html import paragraph
from gamelib.view.drawing.svg import Picture, captioned
from gamelib.view.drawing.words import played, player_name, status
from gamelib.view.slides.slides import Slides
from gamelib.view.widgets.stepper import Stepper


def replay_game(game: Game, record: GameRecord | str) -> Stepper:
    """The game in `record`, a move at a time. Text is read by `read_record`."""
    record = read_record(game, record) if isinstance(record, str) else record
    if not isinstance(record, GameRecord):
        raise ValueError(
            f"Give one game, such as result.records[0] or a file's text, not {quote(record)}."
        )
    return Stepper(GameSlides(game, record))


class GameSlides(Slides):
    jump, first = "End", 0

    def __init__(self, game: Game, record: GameRecord):
        self._game, self._record = game, record
        self._states = [starting_state(game, record.start)]
        for move in record.moves:
            if game.is_terminal(self._states[-1]) or move not in game.actions(self._states[-1]):
                raise ValueError(f"That record is of another game: {quote(move)} is illegal here.")
            self._states.append(game.result(self._states[-1], move))
        self.stops = [False] * len(self._states)

    def _at(self, ply: int) -> tuple[Picture, str]:
        game, record, state = self._game, self._record, self._states[ply]
        last = (self._states[ply - 1], record.moves[ply - 1]) if ply else None
        words = self._ending() if ply == len(record.moves) else status(game, state)
        if last:
            words = f"Ply {ply}: {played(game, *last)} {words}"
        return draw_board(Scene(game, state, last=last, in_a_game=True)), words

    def _ending(self) -> str:
        game, record = self._game, self._record
        if record.reason == UNFINISHED:
            return f"{status(game, self._states[-1])} The record stops here."
        if record.reason.startswith(("drawn ", "lost by ", "won by ")):
            return f"The game is {record.reason}."
        if record.forfeited and record.winner is None:
            return record.reason
        if not record.reason:
            return status(game, self._states[-1])
        winner = "A draw" if record.winner is None else f"{player_name(game, record.winner)} wins"
        return f"{winner}: {record.reason}"

    def html(self, index: int, switched: bool) -> str:
        picture, words = self._at(index)
        return picture.svg + paragraph(words)

    def still(self) -> Picture:
        return captioned(*self._at(len(self._record.moves)))
