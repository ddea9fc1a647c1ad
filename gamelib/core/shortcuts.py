"""Pieces of ordinary Python that have names, so that compiled code can supply its own."""

from gamelib.core.game import Line, Move

# make_state(Kind, (a, b)) makes the same NamedTuple as Kind(a, b), in half the time.
make_state = tuple.__new__


class _EmptyLine(tuple[Move, ...]):
    """Equal to (), but the compiler can tell it from an empty tuple of anything else."""


NO_LINE: Line = _EmptyLine()


def starting_with(move: Move, rest: Line) -> Line:
    """The line in which `move` is played first, and then the moves of `rest`."""
    return (move, *rest)


# A ranking puts a few moves in order. Compiled, it holds at most 7, each from 0 to 7, with ranks
# from 0 to 30, and it needs no memory of its own. That is much of a fast solver's time saved.
Ranking = tuple[tuple[int, int], ...]


class _EmptyRanking(tuple[tuple[int, int], ...]):
    """Equal to (), as NO_LINE is."""


NO_RANKING: Ranking = _EmptyRanking()


def ranked(ranking: Ranking, move: int, rank: int) -> Ranking:
    """`ranking`, with one more move."""
    return (*ranking, (move, rank))


def best_first(ranking: Ranking) -> list[int]:
    """The moves, from the highest rank down. Those of one rank stay in the order that they came."""
    return [move for move, _ in sorted(ranking, key=lambda pair: -pair[1])]
