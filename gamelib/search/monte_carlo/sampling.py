"""The chores that the Monte Carlo searches share: checks, the budget, and the result."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from inspect import signature
from random import Random
from sys import maxsize
from typing import Any

from gamelib.core.arguments import check_count, check_position
from gamelib.core.errors import GameError, quote
from gamelib.core.game import CHANCE, Game, Line, Move, State
from gamelib.core.optional import PicksAtRandom, members_of
from gamelib.core.referee import OutOfBudget, Referee, unwrapped
from gamelib.core.result import SearchResult
from gamelib.core.scores import format_score
from gamelib.core.turns import has_chance, is_chance, roll, side_of
from gamelib.search.monte_carlo.playouts import PlayoutPolicy, informed_move, random_move
from gamelib.search.runners import runner_for

USUAL_PLAYOUTS = 1000  # for a search that is given no limit at all

Tally = tuple[Move, int, float]  # a move, its visits, and the total of their results


@dataclass(frozen=True, repr=False)
class MonteCarloResult(SearchResult):
    """`value` is the mean utility of the chosen move's playouts, or its value if that is proven."""

    playouts: int = 0
    visits: dict[Move, int] = field(default_factory=dict, hash=False)  # for each move tried
    means: dict[Move, float] = field(default_factory=dict, hash=False)  # for the side to move
    # The exact value of each move that MCTS-Solver has settled, for the side to move.
    proven: dict[Move, float] = field(default_factory=dict, hash=False, kw_only=True)

    def __repr__(self) -> str:
        proof = f", solved=True, win_in={self.win_in}" if self.solved and self.proven else ""
        return (
            f"MonteCarloResult(move={self.move!r}, value={format_score(self.value)}, "
            f"line={self.line!r}, nodes={self.nodes}, playouts={self.playouts}{proof})"
        )


class IllegalPlayout(ValueError):
    """Compiled code cannot build text, so it raises this with the move, and `str` words it."""

    def __str__(self) -> str:
        return (
            f"The playout policy returned {quote(self.args[0])}, which is not a legal move. It "
            "must return one of game.actions(state)."
        )


class Sampling:
    """One Monte Carlo search, from its arguments to its result."""

    def __init__(
        self,
        game: Game,
        state: State,
        limits: tuple[int | None, int | None, float | None],  # playouts, nodes, seconds
        seed: int,
        policy: PlayoutPolicy,
        max_plies: int,
        compiled: bool,
        zero_sum: bool = False,
    ):
        check_position(game, state)
        playouts, max_nodes, seconds = limits
        if playouts is None:
            playouts = USUAL_PLAYOUTS if max_nodes is None and seconds is None else maxsize
        self._playouts = min(check_count("playouts", playouts), maxsize)
        self._state, self._referee = state, Referee(game, max_nodes, seconds, zero_sum=zero_sum)
        self.moves = [] if game.is_terminal(state) else list(self._referee.actions(state))
        _check_moves(self.moves)
        self.runner = runner_for(self._referee, state, compiled, stops_by_raising=True)
        self._settings = (
            self.runner.function(_rolling_dice(_checked(policy, game), game)),
            self.runner.generator(check_count("seed", seed)),
            min(check_count("max_plies", max_plies), maxsize),
        )

    def run(self, kernel: Callable[..., None], *arguments: Any) -> None:
        """`kernel(game, state, playouts, *arguments, policy, generator, max_plies)`."""
        playouts = self._playouts if self.moves else 0
        with suppress(OutOfBudget):
            self.runner.run(kernel, self._state, playouts, *arguments, *self._settings)

    def result(self, tallies: Iterable[Tally], line: Line) -> MonteCarloResult:
        """With no playouts to go on, `line` is empty, and the first move is played."""
        referee, state = self._referee, self._state
        counts, totals = dict.fromkeys(self.moves, 0), dict.fromkeys(self.moves, 0.0)
        for move, count, total in tallies:
            counts[move] += int(count)
            totals[move] += float(total)
        visits = {move: count for move, count in counts.items() if count}
        means = {move: totals[move] / count for move, count in visits.items()}
        line = line or tuple(self.moves[:1])
        if not self.moves:
            value = referee.utility(state, side_of(referee, state))
        elif is_chance(referee, state):  # there is no move to choose, so all the playouts count
            line, value = (), sum(totals.values()) / max(1, sum(visits.values()))
        else:
            value = means.get(line[0], 0)
        move = line[0] if line else None
        return MonteCarloResult(
            move,
            value,
            line,
            referee.nodes,
            referee.seconds,
            depth=None,
            solved=not self.moves,  # only a finished game's value is exact
            playouts=sum(visits.values()),
            visits=visits,
            means=means,
        )


def _check_moves(moves: list[Move]) -> None:
    try:
        set(moves)
    except TypeError:
        raise GameError(
            f"This search keeps its counts in a dict by move, and {quote(moves[0])} is unhashable. "
            "Make each move a number, a string or a tuple."
        ) from None


def _games_own_random_move(game: Any, state: State, generator: Random) -> Move:
    return game.random_action(state, generator)


def _rolling_dice(policy: PlayoutPolicy, game: Game) -> PlayoutPolicy:
    """`policy` for the players' moves, and the game's own probabilities for chance's."""

    def rolling(game: Game, state: State, generator: Random) -> Move:
        return (roll if game.to_move(state) == CHANCE else policy)(game, state, generator)

    return rolling if has_chance(game) else policy


def _checked(policy: PlayoutPolicy, game: Game) -> PlayoutPolicy:
    """`policy` with its moves checked, unless it is one of ours."""
    # A subclass may have changed the rules, so an inherited random_action will not do.
    own_members = vars(type(unwrapped(game)[0]))
    if policy is random_move and all(name in own_members for name in members_of(PicksAtRandom)):
        return _games_own_random_move
    if policy in (random_move, informed_move):
        return policy
    try:
        signature(policy).bind("game", "state", "generator")
    except TypeError:
        raise ValueError(
            "policy must be a function (game, state, generator) that returns a move, such as "
            f"random_move, and {quote(getattr(policy, '__name__', policy))} is not."
        ) from None

    def checked(game: Game, state: State, generator: Random) -> Move:
        move = policy(game, state, generator)
        if move not in game.actions(state):
            raise IllegalPlayout(move)
        return move

    return checked
