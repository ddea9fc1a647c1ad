"""Compile a plain function, and every function that it calls, without changing any of them.

numba compiles a function only if all that it refers to is compiled too. So each function is
copied, and in the copy each name is bound to the compiled form of what it meant.
"""

from collections.abc import Callable, Hashable, Iterator
from types import CellType, CodeType, FunctionType
from typing import Any

import numba
import numpy
from numba.core import cgutils
from numba.extending import intrinsic, overload, overload_method

from gamelib.compiled import rankings
from gamelib.core.shortcuts import (
    NO_LINE,
    NO_RANKING,
    best_first,
    make_state,
    ranked,
    starting_with,
)

_LONGEST_TUPLE = 16  # a longer one is far quicker, to compile and to index, as an array
_compiled: dict[Hashable, Any] = {}


def compiled_form(thing: Any) -> Any:
    """A function, compiled (at its first call); a table, as an array; or anything else as it is."""
    if thing is make_state:
        return _make_state
    if thing is NO_LINE:
        return _NO_LINE
    if thing is starting_with:
        return compiled_form(_starting_with)
    if thing is NO_RANKING:
        return 0
    if thing is ranked:
        return compiled_form(rankings.ranked)
    if thing is best_first:
        return rankings.best_first
    if isinstance(thing, FunctionType):
        key = fingerprint(thing)
        if key not in _compiled:
            # numba reads the names when it first compiles, so they can be bound afterwards.
            # That lets a recursive function find itself. Never add cache=True: it goes on
            # serving the old rules after an edit.
            copy = _copy(thing)
            _compiled[key] = numba.njit(**options_for(thing))(copy)
            _rebind(copy)
        return _compiled[key]
    is_table = type(thing) is tuple and (len(thing) > _LONGEST_TUPLE or tuple in map(type, thing))
    return _as_array(thing) if is_table or type(thing) is list else thing


def _as_array(table: Any) -> Any:
    try:
        array = numpy.array(table)
    except ValueError:  # its rows differ in length
        return table
    leaves = {type(leaf) for leaf in numpy.array(table, dtype=object).flat}
    return array if leaves in ({int}, {float}) else table


def options_for(function: Callable[..., Any]) -> dict[str, bool]:
    """Only compiled code calls it. A student's bad index must raise an error, and not crash."""
    return {
        "no_cpython_wrapper": True,
        "no_cfunc_wrapper": True,
        "boundscheck": not _is_ours(function),
        # Our functions are short, so a call costs more than the work, and hides repeated work.
        "forceinline": _is_ours(function) and function.__name__ not in function.__code__.co_names,
    }


def _is_ours(function: Callable[..., Any]) -> bool:
    return str(function.__module__).startswith("gamelib.")


def fingerprint(thing: Any, around: tuple[Any, ...] = ()) -> Hashable:
    """Equal for things that compile alike. It changes when a student edits a helper or a weight."""
    if isinstance(thing, FunctionType):
        if thing in around or (_is_ours(thing) and not thing.__closure__):
            return thing.__code__
        cells = [cell.cell_contents for cell in thing.__closure__ or ()]
        used = [*cells, *_globals_used(thing).values(), thing.__defaults__]
        return thing.__code__, tuple(fingerprint(each, (*around, thing)) for each in used)
    if isinstance(thing, numpy.ndarray):
        return thing.dtype, thing.shape, thing.tobytes()
    if isinstance(thing, tuple | list):
        return type(thing), tuple(fingerprint(each, around) for each in thing)
    return (type(thing), thing) if isinstance(thing, Hashable) else id(thing)


def _names_in(code: CodeType) -> Iterator[str]:
    """The globals and the attributes that this code mentions."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _globals_used(function: FunctionType) -> dict[str, Any]:
    known = function.__globals__
    return {name: known[name] for name in _names_in(function.__code__) if name in known}


def _copy(function: FunctionType) -> FunctionType:
    names = {"__name__": function.__module__, **_globals_used(function)}
    cells = tuple(CellType(cell.cell_contents) for cell in function.__closure__ or ())
    return FunctionType(function.__code__, names, None, function.__defaults__, cells)


def _rebind(copy: FunctionType) -> None:
    for name, thing in list(copy.__globals__.items()):
        copy.__globals__[name] = compiled_form(thing)
    for cell in copy.__closure__ or ():
        cell.cell_contents = compiled_form(cell.cell_contents)


# What the games and the kernels use, and numba lacks. A compiled tuple has a fixed length, so a
# line of play is an array.

_NO_LINE = numpy.zeros(0, numpy.int64)


def _starting_with(move: int, rest: Any) -> Any:
    line = numpy.empty(len(rest) + 1, numpy.int64)
    line[0] = move
    for index in range(len(rest)):
        line[index + 1] = rest[index]
    return line


def _make_state(kind: Any, fields: Any) -> Any:
    return kind(*fields)


overload(_make_state, strict=False)(lambda kind, fields: _make_state)


@intrinsic
def _count_bits(_typing: Any, number: Any) -> Any:
    return number(number), lambda _context, builder, _signature, values: builder.ctpop(values[0])


@overload_method(numba.types.Integer, "bit_count", strict=False)
def _bit_count(number: Any) -> Any:
    return lambda number: _count_bits(abs(number))


@intrinsic
def _leading_zeros(_typing: Any, number: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.ctlz(values[0], cgutils.false_bit)

    return number(number), generate


@overload_method(numba.types.Integer, "bit_length", strict=False)
def _bit_length(number: Any) -> Any:
    return lambda number: 64 - _leading_zeros(abs(numpy.int64(number)))
