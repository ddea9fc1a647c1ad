"""A board on which to play against an engine."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from html import escape
from math import inf
from random import Random

import ipywidgets

from gamelib.arena.games import MAX_PLIES, repetition
from gamelib.arena.opinions import NoValues, has_opinion, searches_by_move
from gamelib.arena.players import Player, check_player, consult, legal_move
from gamelib.core.arguments import check_count, check_switch, starting_state
from gamelib.core.game import CHANCE, Game, Move, State
from gamelib.core.optional import move_text
from gamelib.core.referee import OutOfBudget, Referee
from gamelib.core.turns import is_chance, player_count, roll, side_of, two_take_turns
from gamelib.recording.watchdog import Runaway, time_limit
from gamelib.view.boards.board import Scene
from gamelib.view.boards.registry import board_for, draw_board, is_bare_node
from gamelib.view.drawing.html import paragraph
from gamelib.view.drawing.svg import Picture, captioned
from gamelib.view.drawing.words import played, player_name, status, written_notes
from gamelib.view.pictures.show import show_tree
from gamelib.view.widgets.panel import Panel, checkbox

_GRACE = 2  # seconds in which an engine that is out of time may still answer
_MOST_TOLD = 60  # of the moves since yours


def play(
    game: Game,
    engine: Player | None = None,
    state: State | None = None,
    *,
    side: int | None = None,
    opinions: bool = False,
    seconds: float = 20,
    seed: int = 0,
    kanji: bool = False,
) -> "PlayPanel":
    """A board to click. You play `side` (by default, the side to move); with no engine, all.

    `opinions` starts with the engine's value for each move showing. An engine that thinks for
    more than `seconds` is stopped. `kanji` is as for `show`. `seed` also rolls any dice.
    """
    start = starting_state(game, state)
    return PlayPanel(
        game, engine, start, side, opinions, seconds, seed, check_switch("kanji", kanji)
    )


class PlayPanel(Panel):
    _opponent = "The engine"

    def __init__(
        self,
        game: Game,
        engine: Player | None,
        start: State,
        side: int | None,
        opinions: bool,
        seconds: float,
        seed: int,
        kanji: bool = False,
    ):
        super().__init__()
        self._kanji = kanji
        self._game, self._engine, self._seconds, self._seed = game, engine, seconds, seed
        self._rules = Referee(game)
        Referee(game, seconds=seconds)  # checks `seconds` now, and not at the first click
        self._states: list[State] = [start]
        self._moves: list[Move] = []
        self._by_engine: list[bool] = []  # for each move, since the sides may change later
        self._chosen: int | None = None  # the cell clicked, where a move takes a second click
        # For each position, the values that the engine finished, and why any others are missing.
        self._values: dict[State, tuple[dict[Move, float], str]] = {}
        self._dice = Random(f"rolls {seed}")
        players = player_count(game)
        side = side_of(game, start) if side is None else check_count("side", side, 0, players - 1)
        sides = [(f"You play {player_name(game, player)}", player) for player in range(players)]
        self._side = ipywidgets.Dropdown(options=sides, value=side, layout={"width": "auto"})
        self._opinions = checkbox("Show the engine's opinion", opinions)
        self._controls = [self._button("Undo", self._undo), self._button("Restart", self._restart)]
        if engine is not None:
            check_player(engine)
            self._controls += [
                self._watch(self._side, self._reply),
                self._watch(self._opinions, self._reply),
            ]
        self._do(self._reply)

    @property
    def state(self) -> State:
        """The position on the board now."""
        return self._states[-1]

    def _is_yours(self) -> bool:
        mover = self._game.to_move(self.state)
        return mover != CHANCE and (self._engine is None or mover == self._side.value)

    def _legal(self) -> list[Move]:
        over = self._game.is_terminal(self.state) or repetition(self._game, self._states)
        return [] if over else list(self._rules.actions(self.state))

    def _status(self) -> str:
        if ruling := repetition(self._game, self._states):
            return f"The game is {ruling[1]}."
        return status(self._game, self.state)

    def _push(self, move: Move) -> None:
        child = self._rules.result(self.state, move)
        self._by_engine.append(not (self._is_yours() or is_chance(self._game, self.state)))
        self._states.append(child)
        self._moves.append(move)

    def _click(self, key: str) -> None:
        # A key names its ply too, so that a click on an outdated picture plays nothing.
        ply, _, index = key.partition(":")
        if int(ply) != len(self._moves) or not self._is_yours():
            return
        if index.startswith("@"):
            self._chosen = int(index[1:])
        else:
            self._push(self._legal()[int(index)])
            self._reply()

    def _reply(self) -> None:
        """Let the engine and chance move until it is your turn, and then give any opinion."""
        self._chosen, most = None, len(self._moves) + MAX_PLIES
        while self._legal() and not self._is_yours():
            if len(self._moves) == most:
                raise ValueError(
                    f"{MAX_PLIES:,} plies have gone by, and it is still not your turn."
                )
            if self._engine is None or is_chance(self._game, self.state):
                self._push(roll(self._rules, self.state, self._dice))
            else:
                self._push(self._engines_move(self._engine))
        if self._engine is None:
            return
        if self._opinions.value and self._legal() and self.state not in self._values:
            self._values[self.state] = self._rate_moves(self._engine)

    @contextmanager
    def _thinking(self, words: str) -> Iterator[Game]:
        """Say so, and start a clock, since "interrupt kernel" may not reach a widget's code."""
        said = paragraph(self._after_last_move(words), "thinking")
        self._canvas.html = self._picture().svg + said
        with time_limit(inf if self._seconds is None else self._seconds + _GRACE):
            yield Referee(self._game, seconds=self._seconds)

    def _engines_move(self, engine: Player) -> Move:
        self._seed += 1
        try:
            with self._thinking("The engine is thinking…") as timed:
                answer = consult(engine, timed, self.state, self._seed)
        except OutOfBudget:
            raise TimeoutError(self._stopped()) from None
        except Runaway:
            raise TimeoutError(self._stuck()) from None
        return legal_move(answer, self._game, self.state)

    def _stopped(self) -> str:
        return (
            f"The engine was stopped after {self._seconds:g} seconds. Give it a small depth, as in "
            "partial(alphabeta, depth=2), or more time with "
            f"play(..., seconds={max(60, 3 * self._seconds):g})."
        )

    def _stuck(self) -> str:
        return (
            f"The engine was stopped, since it ran on past its {self._seconds:g} seconds. Is there "
            "a loop that never ends, or a search of some other game than the one it was given?"
        )

    def _rate_moves(self, engine: Player) -> tuple[dict[Move, float], str]:
        if not all(isinstance(move, Hashable) for move in self._legal()):
            return {}, "To show opinions, each move must be a number, a string or a tuple."
        values, why = {}, "Its own limits left it no room to search the others."
        try:
            with self._thinking("The engine is thinking about each of your moves…") as timed:
                for move, result in searches_by_move(engine, timed, self.state):
                    if has_opinion(result):
                        values[move] = result.value
        except NoValues:
            return {}, "This engine has no opinions to show: it only picks a move."
        except OutOfBudget:
            why = self._stopped()
        except Runaway:
            why = self._stuck()
        legal = len(self._legal())
        if len(values) == legal:
            return values, ""
        warning = ", so the best move may have no number" if values else ""
        return values, f"Moves rated: {len(values)} of {legal}{warning}. {why}"

    def _opinion(self) -> tuple[dict[Move, float], str]:
        wanted = self._opinions.value and self._is_yours() and self._legal()
        return self._values.get(self.state, ({}, "")) if wanted else ({}, "")

    def _undo(self) -> None:
        while self._moves and self._chosen is None:  # of half a move, only that is undone
            self._moves.pop()
            self._by_engine.pop()
            self._states.pop()
            if self._is_yours():
                break
        self._reply()

    def _restart(self) -> None:
        del self._states[1:], self._moves[:], self._by_engine[:]
        self._reply()

    def _notes(self) -> dict[Move, float]:
        return {move: round(value, 2) for move, value in self._opinion()[0].items()}  # to fit

    def _picture(self, keys: str | None = None, live: bool = True) -> Picture:
        if is_bare_node(self.state):
            return show_tree(self._game, self.state)
        last = (self._states[-2], self._moves[-1]) if self._moves else None
        notes = self._notes()
        if notes:  # a move's button has its note, so the board need not
            moves, board = self._legal(), board_for(self._game, self.state)
            for index in board.needing_buttons(self._game, self.state, moves):
                notes.pop(moves[index], None)
        scene = Scene(self._game, self.state, notes, last, keys, self._chosen, kanji=self._kanji)
        return draw_board(replace(scene, in_a_game=live or last is not None))

    def _html(self) -> str:
        game, board, keys = self._game, board_for(self._game, self.state), f"{len(self._moves)}:"
        moves, notes = self._legal() if self._is_yours() else [], written_notes(self._notes())
        html = self._picture(keys if moves else None).svg
        for index in board.needing_buttons(game, self.state, moves) if moves else ():
            move = moves[index]
            name = move_text(game, self.state, move)
            name += f" (worth {notes[move]})" if notes and move in notes else ""
            html += f'<button data-key="{keys}{index}">{escape(name)}</button>'
        words = self._status()
        if moves:
            words += f" {board.invitation(game, self.state, self._chosen)}"
        if notes:
            words += " The numbers are how the engine would rate each move in your place."
            words += f" {board.notes_hint}" if board.notes_hint else ""
        return html + paragraph(self._after_last_move(words)) + paragraph(self._opinion()[1])

    def _after_last_move(self, words: str) -> str:
        """`words`, after the last move; or where turns do not alternate, all since your last."""
        game, told = self._game, list[str]()
        for ply in reversed(range(len(self._moves))):
            before, by_engine = self._states[ply], self._by_engine[ply]
            who = player_name(game, game.to_move(before))
            is_named = by_engine and not (ply and self._is_same_turn(ply))
            told.append(
                played(
                    game,
                    before,
                    self._moves[ply],
                    f"{self._opponent} as {who}" if is_named else who,
                )
            )
            if two_take_turns(game) or not (by_engine or is_chance(game, before)):
                break
        if len(told) > _MOST_TOLD:
            told[_MOST_TOLD:] = ["…"]
        return " ".join([*reversed(told), words])

    def _is_same_turn(self, ply: int) -> bool:
        """Was this move's player also the last to have chosen one?"""
        movers = (self._game.to_move(state) for state in reversed(self._states[:ply]))
        last = next((mover for mover in movers if mover != CHANCE), None)
        return last == self._game.to_move(self._states[ply])

    def _still(self) -> Picture:
        return captioned(
            self._picture(live=False), f"{status(self._game, self.state)}\nRun this cell to play."
        )
