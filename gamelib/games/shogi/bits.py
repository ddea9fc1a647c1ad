"""Shogi's pieces and squares as numbers, and the tables that say what a piece attacks.

The squares are 0 to 80 in reading order, so 0 is 9a at the top left and 80 is 1i. Player 0,
Black, moves up the board. A set of squares is one integer, with a bit for each.

A piece is its kind, plus PROMOTED if it is promoted, plus WHITE if it is player 1's.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

EMPTY, PAWN, LANCE, KNIGHT, SILVER, BISHOP, ROOK, GOLD, KING = range(9)
PROMOTED, WHITE = 8, 16  # only the kinds before GOLD can promote
LETTERS = ".PLNSBRGK"
NAMES = ("", "pawn", "lance", "knight", "silver", "bishop", "rook", "gold", "king")
IN_HAND = (ROOK, BISHOP, GOLD, SILVER, KNIGHT, LANCE, PAWN)  # the usual order for writing a hand

BITS = tuple(1 << square for square in range(81))
EVERY_SQUARE = (1 << 81) - 1
FILES = tuple(sum(BITS[column::9]) for column in range(9))

# Directions as (down, right), from Black's side.
_UP = ((-1, 0),)
_STRAIGHT = ((-1, 0), (1, 0), (0, -1), (0, 1))
_DIAGONAL = ((-1, -1), (1, 1), (-1, 1), (1, -1))
_GOLD = (*_STRAIGHT, (-1, -1), (-1, 1))
_STEPS = {
    PAWN: _UP,
    KNIGHT: ((-2, -1), (-2, 1)),
    SILVER: _UP + _DIAGONAL,
    GOLD: _GOLD,
    KING: _STRAIGHT + _DIAGONAL,
    **dict.fromkeys(range(PAWN + PROMOTED, BISHOP + PROMOTED), _GOLD),
    BISHOP + PROMOTED: _STRAIGHT,
    ROOK + PROMOTED: _DIAGONAL,
}
_SLIDES = {
    LANCE: _UP,
    **dict.fromkeys((BISHOP, BISHOP + PROMOTED), _DIAGONAL),
    **dict.fromkeys((ROOK, ROOK + PROMOTED), _STRAIGHT),
}


def kind_of(piece: int) -> int:
    """What it is when it is unpromoted, as it would be in a hand."""
    return (piece - 1) % PROMOTED + 1


def is_promoted(piece: int) -> bool:
    return piece % WHITE > KING


def squares_in(squares: int) -> Iterator[int]:
    while squares:
        square = squares.bit_length() - 1
        squares ^= BITS[square]
        yield square


@lru_cache(maxsize=2**14)
def listed(squares: int) -> tuple[int, ...]:
    """`squares_in`, kept for a set that comes up again and again."""
    return tuple(squares_in(squares))


def far_ranks(player: int, count: int) -> int:
    """The `count` ranks at the opponent's end."""
    return sum(BITS[81 - 9 * count :] if player else BITS[: 9 * count])


@cache
def _ray(square: int, down: int, right: int) -> list[int]:
    places = [(square // 9 + n * down, square % 9 + n * right) for n in range(1, 9)]
    return [BITS[9 * row + column] for row, column in places if 0 <= row < 9 and 0 <= column < 9]


def _rays(piece: int, square: int, ways: dict[int, tuple[tuple[int, int], ...]]) -> list[list[int]]:
    facing = -1 if piece >= WHITE else 1
    return [_ray(square, facing * down, right) for down, right in ways.get(piece % WHITE, ())]


class _Slides(dict[int, int]):
    """A table for one line through one square: from the pieces on it, to the squares reached.

    There are too many cases to work out in advance, so each is filled in when it is first wanted.
    """

    def __init__(self, rays: list[list[int]]):
        self.rays, self.line = rays, sum(map(sum, rays))

    def __missing__(self, blockers: int) -> int:
        reached = 0
        for ray in self.rays:
            for bit in ray:
                reached |= bit
                if bit & blockers:
                    break
        self[blockers] = reached
        return reached


def _lines(piece: int, square: int) -> tuple[_Slides, _Slides] | None:
    rays = _rays(piece, square, _SLIDES)
    return (_Slides(rays[:2]), _Slides(rays[2:])) if rays else None


_PIECES, _SQUARES = range(2 * WHITE), range(81)
STEPS = [[sum(sum(ray[:1]) for ray in _rays(p, s, _STEPS)) for s in _SQUARES] for p in _PIECES]
_LINES = [[_lines(piece, square) for square in _SQUARES] for piece in _PIECES]


def attacks(piece: int, square: int, occupied: int) -> int:
    """The squares that it attacks or defends from `square`."""
    if lines := _LINES[piece][square]:
        one, other = lines
        return STEPS[piece][square] | one[occupied & one.line] | other[occupied & other.line]
    return STEPS[piece][square]


def sight(square: int, occupied: int) -> int:
    """The squares from which a piece of some kind could attack this one."""
    jumps = STEPS[KNIGHT][square] | STEPS[KNIGHT + WHITE][square]
    return jumps | attacks(ROOK, square, occupied) | attacks(BISHOP, square, occupied)


def _between(square: int) -> dict[int, int]:
    rays = _rays(ROOK, square, _SLIDES) + _rays(BISHOP, square, _SLIDES)
    return {bit.bit_length() - 1: sum(ray[:n]) for ray in rays for n, bit in enumerate(ray)}


# What each piece attacks from each square, and where it could be attacked from, on an empty board.
REACH = [[attacks(piece, square, 0) for square in _SQUARES] for piece in _PIECES]
SIGHT = [sight(square, 0) for square in _SQUARES]
# BETWEEN[one][other]: the squares between two that share a rank, a file or a diagonal.
BETWEEN = [_between(square) for square in _SQUARES]

# For each piece, the squares where it may stand: those from which it could still move.
ALIVE = [sum(BITS[square] for square in _SQUARES if row[square]) for row in REACH]
ZONES = far_ranks(0, 3), far_ranks(1, 3)  # where each player may promote
