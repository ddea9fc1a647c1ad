"""The compiled form of a ranking: up to seven moves in one integer, so that it needs no memory.

Each move has a byte, with the best in the lowest. A byte is 8 * (rank + 1) + move.
"""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model


def ranked(ranking: int, move: int, rank: int) -> int:
    first_of_rank, place = 8 * (rank + 1), 0
    while ranking >> place & 255 >= first_of_rank:
        place += 8
    better = ranking & (1 << place) - 1
    return better | (first_of_rank + move) << place | (ranking ^ better) << 8


class _Unread(types.SimpleIteratorType):  # type: ignore[misc]
    """Points at the bytes that a loop has still to read."""


class _Moves(types.SimpleIterableType):  # type: ignore[misc]
    """The integer, as something to loop over."""


_UNREAD = _Unread("UnreadMoves", types.int64)
_MOVES = _Moves("RankedMoves", _UNREAD)
register_model(_Moves)(lambda manager, _: models.IntegerModel(manager, types.int64))
register_model(_Unread)(
    lambda manager, _: models.PointerModel(manager, types.CPointer(types.int64))
)


@intrinsic
def best_first(_typing: Any, ranking: Any) -> Any:
    return _MOVES(types.int64), lambda _context, _builder, _signature, values: values[0]


@lower_builtin("getiter", _Moves)
def _begin(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    return cgutils.alloca_once_value(builder, values[0])


@lower_builtin("iternext", _Unread)
@iternext_impl(RefType.UNTRACKED)
def _next(_context: Any, builder: Any, _signature: Any, values: Any, result: Any) -> None:
    unread = builder.load(values[0])
    result.set_valid(builder.icmp_signed("!=", unread, unread.type(0)))
    result.yield_(builder.and_(unread, unread.type(7)))
    builder.store(builder.lshr(unread, unread.type(8)), values[0])
