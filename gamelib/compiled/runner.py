"""Run a compiled kernel within its budget, in a way that "interrupt kernel" can stop."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from functools import cache
from random import Random
from time import perf_counter
from typing import Any

import numba
import numpy
from numba import types
from numba.core import cgutils
from numba.core.errors import NumbaError, UnsupportedBytecodeError
from numba.extending import intrinsic
from numba.typed import Dict, List

from gamelib.compiled import games
from gamelib.compiled.audition import check_not_a_wrapper, check_state, explained
from gamelib.compiled.functions import compiled_form
from gamelib.compiled.generators import generator_like
from gamelib.compiled.interrupts import uninterrupted
from gamelib.compiled.lists import NumberList
from gamelib.compiled.records import is_record, lent
from gamelib.core.game import Game, Move, State
from gamelib.core.referee import OutOfBudget, unwrapped

_GLANCE = 0.005  # seconds between looks at the clock
_KINDS = {int: types.int64, float: types.float64, bool: types.int64}


class CompiledRunner:
    """See `Runner`, in search/runners.py, for what each method does."""

    def __init__(self, game: Game, root: State, evaluate: Callable[..., Any], raising: bool):
        # Referees and restrictions are peeled off the game, and applied through the meter.
        game, self._budgets, only = unwrapped(game)
        self._only_move = only[0] if only else games.ANY_MOVE
        self._game, self._root = game, root
        check_not_a_wrapper(game)
        check_state(game, root)
        with self._compiling():
            self._stand_in = games.stand_in(game, evaluate, raising)

    def table(self, key: Any, value: Any) -> Any:
        with self._compiling():
            return Dict.empty(numba.typeof(key), numba.typeof(value))

    def counts(self, length: int) -> Any:
        return numpy.zeros(length, numpy.int64)

    numbers = counts

    def counters(self, *names: str) -> Any:
        return numpy.zeros(1, [(name, numpy.int64) for name in names]).view(numpy.recarray)[0]

    def moves(self, length: int) -> Any:
        return numpy.full(length, games.ANY_MOVE, numpy.int64)

    def totals(self, length: int) -> Any:
        return numpy.zeros(length)

    def empty(self, kind: Any) -> Any:
        if kind in _KINDS:
            return NumberList(_KINDS[kind])
        with self._compiling():
            return List.empty_list(types.List(types.int64))

    def generator(self, seed: int) -> Any:
        return generator_like(Random(seed))

    def function(self, function: Callable[..., Any]) -> Any:
        with self._compiling():
            return compiled_form(function)

    def line(self, moves: Any) -> tuple[Move, ...]:
        return tuple(moves.tolist())

    def run(self, kernel: Callable[..., Any], *arguments: Any) -> Any:
        start = arguments[0].state if is_record(arguments[0]) else arguments[0]
        loans = ExitStack()
        try:
            with self._compiling():
                given = tuple(
                    loans.enter_context(lent(each, numba.typeof(self._root)))
                    if is_record(each)
                    else each
                    for each in arguments
                )
            return self._run(kernel, given, at_root=start is self._root)
        finally:
            with self._compiling():
                loans.close()

    def _run(self, kernel: Callable[..., Any], arguments: tuple[Any, ...], at_root: bool) -> Any:
        with self._compiling():
            function = _entrance(kernel, self._stand_in, numba.typeof(arguments))
        meter = self.counts(4)
        room = min(budget.max_nodes - budget.nodes for budget in self._budgets)
        meter[games.LIMIT] = 0 if self._is_late() else min(room, 2**62)
        meter[games.ONLY_MOVE] = self._only_move if at_root else games.ANY_MOVE
        # Compiled code hears neither clocks nor interruptions, so it runs in a thread of its
        # own while this one listens for both.
        with ThreadPoolExecutor(1) as thread:
            try:
                running = thread.submit(function, meter, arguments)
                while not wait([running], _GLANCE).done and not self._is_late():
                    pass
            finally:
                meter[games.LIMIT] = 0
        for budget in self._budgets:
            budget.nodes += int(meter[games.NODES])
        if meter[games.SPENT]:
            raise OutOfBudget
        return _whole(running.result())

    def _is_late(self) -> bool:
        return any(budget.is_late() for budget in self._budgets)

    @contextmanager
    def _compiling(self) -> Iterator[None]:
        """Compiling is not searching, so the clocks stop for it."""
        started = perf_counter()
        try:
            with uninterrupted():
                yield
        except (NumbaError, UnsupportedBytecodeError) as error:
            raise explained(error, self._game) from None
        for budget in self._budgets:
            budget.started += perf_counter() - started


def _whole(answer: Any) -> Any:
    """A variable that may hold infinity is a float in compiled code. Give 3.0 back as 3."""
    if isinstance(answer, tuple):
        return tuple(map(_whole, answer))
    return int(answer) if isinstance(answer, float) and answer.is_integer() else answer


@cache
def _entrance(kernel: Callable[..., Any], stand_in: Any, argument_types: Any) -> Any:
    """The kernel as Python calls it: with a meter, and a tuple of its other arguments."""
    compiled = compiled_form(kernel)

    def entrance(meter: Any, arguments: Any) -> Any:
        return compiled(stand_in(meter.ctypes.data), *_borrowed(arguments))

    return numba.njit((types.int64[::1], argument_types), nogil=True)(entrance)


@intrinsic
def _borrowed(_typing: Any, arguments: Any) -> Any:
    """The same arguments, with reference counting switched off for their containers.

    Python keeps them alive throughout the run, and counting them at every call is slow.
    """

    def borrow(context: Any, builder: Any, kind: Any, value: Any) -> Any:
        if isinstance(kind, types.BaseTuple):
            members = zip(kind, cgutils.unpack_tuple(builder, value), strict=True)
            return context.make_tuple(
                builder, kind, [borrow(context, builder, *m) for m in members]
            )
        if isinstance(
            kind, types.Array | types.DictType | types.ListType | types.NumPyRandomGeneratorType
        ):
            container = context.make_helper(builder, kind, value)
            container.meminfo = container.meminfo.type(None)
            return container._getvalue()
        context.nrt.incref(builder, kind, value)
        return value

    return arguments(arguments), lambda c, b, _signature, values: borrow(c, b, arguments, values[0])
