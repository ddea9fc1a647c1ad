"""A stand-in for a game that counts nodes, enforces a budget, and checks the game's promises.

Searches stay free of counters and checks because they are handed a referee in place of the game.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from numbers import Real
from sys import maxsize
from time import perf_counter
from typing import Any

from gamelib.core import turns
from gamelib.core.arguments import check_count, check_hashable, not_among
from gamelib.core.declarations import BUILT_IN, unwatched
from gamelib.core.errors import GameError, quote
from gamelib.core.game import CHANCE, Game, Move, State
from gamelib.core.optional import OrdersMoves, offers
from gamelib.core.wrappers import Restricted, Wrapper

# The optional methods that list some of the legal moves. A referee checks that they are legal.
SUGGESTIONS = "noisy_actions", "carry_out", "defences", "provocations", "safe_actions"
_WATCHED_NODES = 200
_UNCHANGING = tuple, str, int  # chance may return such a state as it is, to mean "roll again"
_DECLARE = "give the game the attribute `alternates = False`."


class OutOfBudget(Exception):
    """The search has used up its nodes or its time."""


class Budget:
    """How many nodes a search has made, and when it must stop."""

    def __init__(self, max_nodes: int | None, seconds: float | None):
        if seconds is not None and not (isinstance(seconds, Real) and seconds >= 0):
            raise ValueError(f"seconds must be a number, 0 or more, not {quote(seconds)}.")
        self.nodes = 0
        self.max_nodes = maxsize if max_nodes is None else check_count("max_nodes", max_nodes)
        self.max_seconds = seconds
        self.started = perf_counter()

    @property
    def seconds(self) -> float:
        return perf_counter() - self.started

    def is_late(self) -> bool:
        return self.max_seconds is not None and perf_counter() - self.started >= self.max_seconds

    def charging(self, play: Callable[[State, Move], State]) -> Callable[[State, Move], State]:
        """A version of `play` that counts each call as a node, and stops at the limits."""
        capped, timed = self.max_nodes < maxsize, self.max_seconds is not None

        def result(state: State, move: Move) -> State:
            if (capped and self.nodes >= self.max_nodes) or (timed and self.is_late()):
                raise OutOfBudget
            self.nodes += 1
            return play(state, move)

        return result


@unwatched
class Referee(Wrapper):
    """Plays exactly like `game`. `nodes` is the number of calls of `result` so far.

    A game that declares its `players` need not be zero-sum, unless the search asks for `zero_sum`.
    """

    def __init__(
        self,
        game: Game,
        max_nodes: int | None = None,
        seconds: float | None = None,
        *,
        zero_sum: bool = False,
    ):
        super().__init__(game)
        trusted = is_trusted(game)  # if so, checking every move would only slow the search down
        self.budget = Budget(max_nodes, seconds)
        self.initial = game.initial
        self.to_move = game.to_move
        self.is_terminal = game.is_terminal
        self.actions = game.actions if trusted else self._checked_actions
        is_free = turns.declares_players(game)
        self._zero_sum = zero_sum or not is_free
        needs_no_check = trusted and not (zero_sum and is_free)
        self.utility = game.utility if needs_no_check else self._checked_utility
        self.result = self.budget.charging(game.result if trusted else self._checked_result)
        for name in () if trusted else SUGGESTIONS:
            if hasattr(game, name):
                setattr(self, name, partial(self._checked_suggestions, name))
        if not trusted and offers(game, OrdersMoves):
            self.ordered_actions = self._checked_order
        if not trusted:
            self._two_take_turns = turns.two_take_turns(game)
            self._may_move_twice = turns.has_extra_turns(game) or turns.player_count(game) == 1
            if turns.has_chance(game):
                self.chances = self._checked_chances

    @property
    def nodes(self) -> int:
        return self.budget.nodes

    @property
    def seconds(self) -> float:
        return self.budget.seconds

    def _checked_actions(self, state: State) -> Sequence[Move]:
        given = self.game.actions(state)
        if isinstance(given, Real) and given:
            raise GameError(f"actions returned {quote(given)}. It must return a list of moves.")
        moves = [] if given is None or isinstance(given, Real) else list(given)
        if not moves and not self.game.is_terminal(state):
            raise GameError(
                f"There are no moves in {quote(state)}, yet is_terminal says the game is not over. "
                "Either end the game there, or give the player a 'pass' move."
            )
        return moves

    def _checked_suggestions(self, name: str, state: State, *more: Any) -> Sequence[Move]:
        given = getattr(self.game, name)(state, *more)
        if not hasattr(given, "__iter__") or isinstance(given, str):
            raise GameError(f"{name} returned {quote(given)}. It must return a list of moves.")
        moves = list(given)
        if illegal := not_among(moves, self.game.actions(state)):
            raise GameError(
                f"{name} lists {quote(illegal[0])}, which is illegal in {quote(state)}."
            )
        return moves

    def _checked_order(self, state: State) -> Sequence[Move]:
        """Leaving out the moves that lose may leave none, and a search must still choose one."""
        return self._checked_suggestions("ordered_actions", state) or self.actions(state)

    def _checked_result(self, state: State, move: Move) -> State:
        mover, before = self.to_move(state), self._signs(state)
        child = self.game.result(state, move)
        if child is None:
            raise GameError("result returned None. It must return the new state.")
        check_hashable(child)
        is_reused = child is state and not (mover == CHANCE and isinstance(state, _UNCHANGING))
        if is_reused or self.to_move(state) != mover or self._signs(state) != before:
            raise GameError(
                "result changed the state that it was given, or returned that same state. A search "
                "comes back to old states, so never change one in place: make a new state, or a "
                "deep copy, and return that. A shallow copy shares its lists with the old state."
            )
        if (next_mover := self.to_move(child)) != 1 - mover or not self._two_take_turns:
            self._check_turn(state, move, child, next_mover)
        return child

    def _check_turn(self, state: State, move: Move, child: State, next_mover: int) -> None:
        mover, is_over = self.to_move(state), self.game.is_terminal(child)
        fault = turns.mover_fault(self.game, next_mover)
        if not fault and (next_mover != mover or mover == CHANCE or self._may_move_twice):
            return
        after = f"After the move {quote(move)} in {quote(state)}"
        if is_over:
            fix = f": {1 - mover}." if self._two_take_turns else f". {fault}"
            again = "" if fault else f" If that is an extra turn, {_DECLARE}"
            raise GameError(
                f"{after} the game is over, and to_move returns {quote(next_mover)}. Even in a "
                f"finished game it must name the player who would move next{fix.rstrip()}{again}"
            )
        twice = f"Turns must alternate: no player may move twice. To allow extra turns, {_DECLARE}"
        if turns.has_chance(self.game):
            twice += " If the dice are to be rolled there, it must return CHANCE."
        raise GameError(f"{after}, to_move returns {quote(next_mover)}. {fault or twice}")

    def _checked_chances(self, state: State) -> Mapping[Move, float]:
        chances: Mapping[Move, float] = self.game.chances(state)  # type: ignore[attr-defined]
        turns.check_probabilities(chances, self._checked_actions(state), quote(state, 200))
        return chances

    def _signs(self, state: State) -> tuple[bool, int] | None:
        """What would show that an object's insides had changed. It is slow, so it soon stops."""
        if isinstance(state, _UNCHANGING) or self.nodes > _WATCHED_NODES:
            return None
        over = bool(self.game.is_terminal(state))
        return over, 0 if over else len(self._checked_actions(state))

    def _checked_utility(self, state: State, player: int) -> float:
        utility = self.game.utility(state, player)
        if not isinstance(utility, Real) or utility != utility:  # only nan is unequal to itself
            raise GameError(f"utility returned {quote(utility)}. It must return a number.")
        if self._zero_sum and (other := self.game.utility(state, 1 - player)) != -utility:
            raise GameError(
                f"In {quote(state)}, utility is {utility} for player {player} and {other} for "
                "the other. One player's gain must be the other's loss: +1 and -1, or 0 and 0. "
                "Only maxn and mcts can do without that, in a game that declares `players = 2`."
            )
        return utility


def is_trusted(game: Game) -> bool:
    """Are these rules known to keep their promises? They are if built in, or already refereed."""
    while isinstance(game, Wrapper) and type(game) in BUILT_IN and not isinstance(game, Referee):
        game = game.game  # one of our own wrappers, which is as sound as the game inside it
    return isinstance(game, Referee) or type(game) in BUILT_IN


def unwrapped(game: Game) -> tuple[Game, list[Budget], list[Move]]:
    """The game inside any referees and restrictions, their budgets, and a list of moves.

    The list has the one move that a restriction allows, or is empty. A search that uses the rules
    directly, as compiled code does, must keep to those budgets and to that move by itself.
    """
    budgets, only = [], []
    while isinstance(game, Referee | Restricted):
        if isinstance(game, Referee):
            budgets.append(game.budget)
        else:
            only = [game.move]
        game = game.game
    return game, budgets, only


def check_equality(game: Game, state: State) -> None:
    """For code that looks a state up by its contents: the same move must give equal states."""
    rules = unwrapped(game)[0]
    if is_trusted(rules) or rules.is_terminal(state):
        return
    referee = Referee(rules)
    move = referee.actions(state)[0]
    if len({referee.result(state, move), referee.result(state, move)}) > 1:
        raise GameError(
            "Playing the same move twice gave two states that are not equal, so no position can be "
            "recognised when it comes up again. Make the states tuples, NamedTuples or "
            "@dataclass(frozen=True), or give them __eq__ and __hash__."
        )
