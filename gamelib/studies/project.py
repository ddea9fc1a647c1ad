"""The rules of lesson 12's project: the game, the budget, and the five opponents."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from gamelib.arena.matches import MatchResult, match
from gamelib.arena.players import Player, consult, random_player
from gamelib.core.arguments import check_name
from gamelib.core.errors import quote
from gamelib.core.game import Game, Move, State
from gamelib.games.connect_four.features import middle_stones
from gamelib.games.connect_four.rules import ConnectFour
from gamelib.recording.watchdog import note_progress
from gamelib.search.classic.alphabeta import alphabeta
from gamelib.search.engine import iterative_deepening
from gamelib.search.monte_carlo.mcts import mcts

__all__ = ["GAME", "NODES", "OPPONENTS", "as_player", "challenge"]

GAME, NODES = ConnectFour(), 500  # for each move
GAMES, OPENING_PLIES = 40, 4

Engine = Callable[..., Any]  # called as engine(game, state, max_nodes)


def _knows_nothing(game: Game, state: State) -> int:
    return 0


def _likes_the_middle(game: Any, state: State) -> int:
    return middle_stones(game, state)


OPPONENTS: dict[str, Player] = {
    "random": random_player,
    "blocker": partial(alphabeta, depth=2, evaluate=_knows_nothing),
    "sampler": partial(mcts, max_nodes=1000),
    "centrist": partial(iterative_deepening, max_nodes=250, evaluate=_likes_the_middle),
    "champion": partial(iterative_deepening, max_nodes=250),
}


class OverBudget(Exception):
    """An engine made more nodes than it may."""


class _Stop(BaseException):
    """Not an Exception, so that an engine cannot catch it by accident."""


class Meter:
    """Counts the nodes of *every* Connect Four game: an engine may have one of its own."""

    def __init__(self) -> None:
        self.left: float = float("inf")

    @contextmanager
    def installed(self) -> Iterator[None]:
        play = ConnectFour.result

        def result(game: ConnectFour, state: Any, move: int) -> Any:
            self.left -= 1
            if self.left < 0:
                raise _Stop
            note_progress()
            return play(game, state, move)

        rules: Any = ConnectFour
        rules.result = result
        try:
            yield
        finally:
            rules.result = play

    def ask(self, engine: Engine, game: Game, state: State, seed: int) -> Any:
        """The engine's answer, if it keeps to its budget. The meter must be installed."""
        self.left = NODES
        note_progress()
        try:
            answer = consult(partial(engine, max_nodes=NODES), game, state, seed)
        except _Stop:
            answer = None
        finally:
            spent, self.left = NODES - self.left, float("inf")
        if spent > NODES:
            raise OverBudget(f"it called game.result more than {NODES} times for one move.")
        return answer


def check_engine(engine: Any) -> None:
    wanted = "An engine is a function (game, state, max_nodes)"
    if not callable(engine):
        raise ValueError(f"{wanted}, not {quote(engine)}.")
    try:
        inspect.signature(engine).bind_partial("game", "state", max_nodes=NODES)
    except TypeError:
        raise ValueError(f"{wanted}. Give it three parameters, and name the third so.") from None


def as_player(engine: Engine) -> Player:
    """`engine(game, state, max_nodes)` as a player that forfeits if it overspends."""
    check_engine(engine)

    def player(game: Game, state: State, seed: int = 0) -> Move:
        meter = Meter()
        with meter.installed():
            return meter.ask(engine, GAME, state, seed)

    return player


def challenge(engine: Engine, opponent: str, *, games: int = GAMES, seed: int = 0) -> MatchResult:
    """A match against one of the five opponents, by the project's rules."""
    check_name("opponent", opponent, OPPONENTS)
    options = {"games": games, "opening_plies": OPENING_PLIES, "seed": seed}
    return match(GAME, as_player(engine), OPPONENTS[opponent], **options, jobs=1, progress=False)
