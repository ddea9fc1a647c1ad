"""The two ways to run a kernel: as plain Python, or compiled. The kernel cannot tell which."""

from array import array
from collections.abc import Callable
from random import Random
from time import perf_counter
from types import FunctionType, SimpleNamespace
from typing import Any, Protocol

from gamelib.compiled.interrupts import uninterrupted
from gamelib.core import browser
from gamelib.core.arguments import check_switch
from gamelib.core.errors import CompileError, quote
from gamelib.core.game import Line, State
from gamelib.core.optional import Evaluates, OrdersMoves, move_order, offers
from gamelib.core.referee import Referee, unwrapped
from gamelib.core.scores import Evaluation, below_a_win, safe_evaluation
from gamelib.core.turns import has_chance
from gamelib.search.evaluation import WeightedFeatures


class GuidedGame(OrdersMoves, Evaluates, Protocol):
    """The game as a runner hands it to a kernel.

    It always has `ordered_actions`, and its `evaluate` is the one that the search was given.
    """


class Runner(Protocol):
    """Compiled code needs containers of its own kind, so a driver gets them from its runner."""

    def table(self, key: Any, value: Any) -> Any:
        """An empty dict, for keys and values like these."""

    def counts(self, length: int) -> Any:
        """A list of zeros."""

    def numbers(self, length: int) -> Any:
        """The same, in 8 bytes each, for a list so long that its memory matters."""

    def counters(self, *names: str) -> Any:
        """An object with these attributes. Each is a whole number, and starts at 0."""

    def moves(self, length: int) -> Any:
        """A list of places for moves. None of them holds a move yet."""

    def totals(self, length: int) -> Any:
        """A list of zeros that can hold fractions."""

    def empty(self, kind: Any) -> Any:
        """A list that can grow, of int, float, bool or list[int]. Only a kernel may read it."""

    def generator(self, seed: int) -> Any:
        """The numbers of random.Random(seed), by `random()`, `randrange(n)` and `choice(list)`."""

    def function(self, function: Callable[..., Any]) -> Any:
        """`function`, as an argument for a kernel."""

    def line(self, moves: Any) -> Line:
        """A line that a kernel returned, as an ordinary tuple."""

    def run(self, kernel: Callable[..., Any], *arguments: Any) -> Any:
        """`kernel(game, *arguments)`. This may raise OutOfBudget."""


class _PlainGame:
    """A GuidedGame. It copies the game's members, since a Wrapper would slow every look-up."""

    def __init__(self, referee: Referee, evaluate: Evaluation | None):
        rules = unwrapped(referee)[0]
        for name in dir(rules):  # a playout policy may use anything that its game has
            if not name.startswith("_") and not isinstance(getattr(type(rules), name, 0), property):
                setattr(self, name, getattr(rules, name))
        self.to_move, self.actions, self.result = referee.to_move, referee.actions, referee.result
        self.is_terminal, self.utility = referee.is_terminal, referee.utility
        if has_chance(referee):
            self.chances = referee.chances
        self.ordered_actions = move_order(referee)
        self.evaluate = safe_evaluation(referee.game, evaluate)


class PlainRunner:
    def __init__(self, referee: Referee, evaluate: Evaluation | None):
        self._game = _PlainGame(referee, evaluate)

    def table(self, key: Any, value: Any) -> Any:
        return {}

    def counts(self, length: int) -> Any:
        return [0] * length

    def numbers(self, length: int) -> Any:
        return array("q", [0]) * length

    def counters(self, *names: str) -> Any:
        return SimpleNamespace(**dict.fromkeys(names, 0))

    def moves(self, length: int) -> Any:
        return [None] * length

    def totals(self, length: int) -> Any:
        return [0.0] * length

    def empty(self, kind: Any) -> Any:
        return []

    def generator(self, seed: int) -> Any:
        return Random(seed)

    def function(self, function: Callable[..., Any]) -> Any:
        return function

    def line(self, moves: Any) -> Line:
        return tuple(moves)

    def run(self, kernel: Callable[..., Any], *arguments: Any) -> Any:
        return kernel(self._game, *arguments)


def runner_for(
    referee: Referee,
    root: State,
    compiled: bool,
    evaluate: Evaluation | None = None,
    *,
    stops_by_raising: bool = False,
) -> Runner:
    """The runner for a search from `root`.

    Out of budget, compiled code treats every game as drawn until the kernel has returned, so what
    the kernel stores from then on is false. A kernel whose containers must stay true asks for
    `stops_by_raising`. It must hold no list of its own making, which an exception would leak.
    """
    if not check_switch("compiled", compiled):
        return PlainRunner(referee, evaluate)
    if has_chance(referee):
        raise CompileError("A game with chance runs in plain Python: leave out compiled=True.")
    if browser.IN_BROWSER:
        raise CompileError(
            "compiled=True needs numba, which does not run in a browser. Without compiled=True the "
            "answer is the same."
        )
    started = perf_counter()
    try:
        with uninterrupted():
            from gamelib.compiled.runner import CompiledRunner
    except ImportError as error:
        raise CompileError(
            f"compiled=True needs numba, which Python could not load ({error}). Run "
            "`%pip install numba` in a cell, or leave out compiled=True: the answer is the same."
        ) from None
    referee.budget.started += perf_counter() - started  # loading numba is not searching
    evaluate = _compilable_evaluation(referee.game, root, evaluate)
    return CompiledRunner(referee, root, evaluate, stops_by_raising)


def _compilable_evaluation(game: Any, root: State, evaluate: Evaluation | None) -> Evaluation:
    """What `safe_evaluation` does, except that the type of the value is checked only once."""
    checked = safe_evaluation(game, evaluate)
    if not game.is_terminal(root):
        checked(root)
    if evaluate is None and offers(game, Evaluates):
        return lambda game, state: below_a_win(game.evaluate(state))  # type: ignore[attr-defined]
    if evaluate is None:
        return lambda game, state: 0
    function = evaluate._as_function() if isinstance(evaluate, WeightedFeatures) else evaluate
    if not isinstance(function, FunctionType):
        raise CompileError(
            f"The evaluation {quote(evaluate)} cannot be compiled. Write it as a plain function "
            "with `def`, or leave out compiled=True."
        )
    return lambda game, state: below_a_win(function(game, state))
