"""What a capture in shogi wins once the recaptures are over, worked out without playing them."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, pairwise

from gamelib.games.shogi.bits import BETWEEN, BITS, KING, PROMOTED, REACH, SIGHT, WHITE, kind_of
from gamelib.games.shogi.evaluation import HELD
from gamelib.games.shogi.moves import HAND, ShogiState, move_groups, parts
from gamelib.games.shogi.survey import WORTH

# A capture counts twice: one side loses the piece, and the other gains it in hand.
SWING = [WORTH[piece] + HELD.get(kind_of(piece), 0) if piece else 0 for piece in range(2 * WHITE)]
SWING[KING] = SWING[KING + WHITE] = 100_000


def aimed_at(board: bytes, target: int, occupied: int) -> list[int]:
    """The squares of the pieces that would attack `target` on an empty board, cheapest first."""
    found, suspects, bit = [], occupied & SIGHT[target], BITS[target]
    while suspects:
        source = suspects.bit_length() - 1
        suspects ^= BITS[source]
        if REACH[board[source]][source] & bit:
            found.append(source)
    if len(found) > 1:
        found.sort(key=lambda source: SWING[board[source]])
    return found


def cheapest(aimed: list[int], target: int, side: int, occupied: int) -> int | None:
    """The first of `aimed` that is on the squares `side` and has nothing in its way."""
    for source in aimed:
        if BITS[source] & side & occupied and not BETWEEN[target].get(source, 0) & occupied:
            return source
    return None


def exchange(
    board: bytes, aimed: list[int], target: int, victim: int, side: int, occupied: int
) -> int:
    """What `side` wins by capturing `victim` on `target`, if each side recaptures only to gain."""
    source = cheapest(aimed, target, side, occupied)
    if source is None:
        return 0
    lost = exchange(board, aimed, target, board[source], ~side, occupied ^ BITS[source])
    return max(0, SWING[victim] - lost)


def gain(state: ShogiState, move: int) -> int:
    """The material that any legal move wins, or loses, on the square that it goes to."""
    board, (source, target, promotes) = state.board, parts(move)
    occupied = state.mine | state.yours
    if source > HAND:
        piece, won = source - HAND, 0
    else:
        piece = board[source] + PROMOTED if promotes else board[source]
        occupied ^= BITS[source]
        won = SWING[board[target]] + WORTH[piece] - WORTH[board[source]]
    aimed = aimed_at(board, target, occupied)
    return won - exchange(board, aimed, target, piece, state.yours, occupied)


def _promoting(moves: list[int]) -> list[int]:
    """Leave out each move that declines to promote.

    A promotion is an odd number, listed just before the same move unpromoted, which is 1 less.
    """
    return [move for before, move in pairwise([0, *moves]) if move % 2 or before != move + 1]


@lru_cache(maxsize=64)
def moves_onto(state: ShogiState, squares: int) -> list[int]:
    """The legal moves that end on `squares`, promoting wherever they can."""
    return _promoting(list(chain.from_iterable(move_groups(state, onto=squares))))


def best_first(state: ShogiState, moves: Iterable[int]) -> list[int]:
    """Those of `moves` that do not lose the exchange, the best first."""
    gains = {move: gain(state, move) for move in moves}
    return sorted((move for move in gains if gains[move] >= 0), key=lambda move: -gains[move])


def _noisy(state: ShogiState, moves: list[int]) -> list[int]:
    board = state.board
    return best_first(state, [m for m in _promoting(moves) if m % 2 or board[m // 2 % 81]])


def noisy_moves(state: ShogiState) -> list[int]:
    """The captures and promotions that do not lose the exchange."""
    without_drops = state._replace(hands=bytes(len(state.hands)))
    return _noisy(state, list(chain.from_iterable(move_groups(without_drops))))


def likely_first(state: ShogiState) -> list[int]:
    """Every legal move, the noisy ones first."""
    moves = list(chain.from_iterable(move_groups(state)))
    noisy = _noisy(state, moves)
    return noisy + [move for move in moves if move not in noisy]
