"""Shogi's positions, and its legal moves.

A move is `2 * (81 * source + target)`, plus 1 if it promotes. A drop's source is HAND + its kind.
So `move // 162` is its source, `move // 2 % 81` its target, and `move % 2` says if it promotes.
The busiest functions write those out, where the others call `parts`.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from gamelib.core.shortcuts import make_state
from gamelib.games.shogi.bits import (
    ALIVE,
    BETWEEN,
    BITS,
    EVERY_SQUARE,
    FILES,
    GOLD,
    IN_HAND,
    KING,
    PAWN,
    PROMOTED,
    REACH,
    SIGHT,
    STEPS,
    WHITE,
    ZONES,
    attacks,
    kind_of,
    sight,
    squares_in,
)

HAND = 80
NO_KING = -1


class ShogiState(NamedTuple):
    board: bytes  # the piece on each square
    hands: bytes  # for each piece, how many of it its player holds
    player: int  # who is to move: 0 for Black, 1 for White
    mine: int  # the squares of that player's pieces; `board` says so too, but this is quicker
    yours: int  # and those of the other's


def parts(move: int) -> tuple[int, int, bool]:
    """Its source, its target, and whether it promotes."""
    return move // 162, move // 2 % 81, move % 2 == 1


def played(state: ShogiState, move: int) -> ShogiState:
    before, hands, player, mine, yours = state
    source, target, board = move // 162, move // 2 % 81, bytearray(before)
    if source > HAND:
        board[target] = source - HAND + WHITE * player
        hands = _changed(hands, board[target], -1)
    else:
        if before[target]:
            hands = _changed(hands, kind_of(before[target]) + WHITE * player, +1)
            yours ^= BITS[target]
        board[source], board[target] = 0, before[source] + PROMOTED * (move % 2)
        mine ^= BITS[source]
    return make_state(ShogiState, (bytes(board), hands, 1 - player, yours, mine | BITS[target]))


def _changed(hands: bytes, piece: int, change: int) -> bytes:
    counts = bytearray(hands)
    counts[piece] += change
    return bytes(counts)


def king_square(state: ShogiState, player: int) -> int:
    return state.board.find(KING + WHITE * player)


def is_attacked(board: bytes, square: int, by: int, occupied: int) -> bool:
    """Does any of the pieces on the squares `by` attack this one?"""
    suspects = by & SIGHT[square]
    while suspects:
        source = suspects.bit_length() - 1
        suspects ^= BITS[source]
        if REACH[board[source]][source] & BITS[square] and not (
            BETWEEN[square].get(source, 0) & occupied
        ):
            return True
    return False


def in_check(state: ShogiState) -> bool:
    board, _, player, mine, yours = state
    king = king_square(state, player)
    return king != NO_KING and is_attacked(board, king, yours, mine | yours)


def _checks_and_pins(state: ShogiState, king: int) -> tuple[int, dict[int, int]]:
    """Where a piece must go to answer a check; and for each pinned piece, where it must stay."""
    board, _, _, mine, yours = state
    answers, pins = EVERY_SQUARE, {}
    for source in squares_in(yours & SIGHT[king] if king != NO_KING else 0):
        if REACH[board[source]][source] & BITS[king]:
            line = BETWEEN[king].get(source, 0)
            blockers = line & (mine | yours)
            if not blockers:
                answers &= line | BITS[source]  # no one square answers two checks
            elif blockers.bit_count() == 1:
                pins[blockers.bit_length() - 1] = line | BITS[source]
    return answers, pins


@lru_cache(maxsize=2**17)
def _moves_to(piece: int, source: int, targets: int) -> tuple[int, ...]:
    """Promoting comes first. A piece may decline, unless it could then never move again."""
    zone, moves = ZONES[piece // WHITE] if piece % WHITE < GOLD else 0, []
    for target in squares_in(targets):
        if (BITS[source] | BITS[target]) & zone:
            moves.append(162 * source + 2 * target + 1)
        if BITS[target] & ALIVE[piece]:
            moves.append(162 * source + 2 * target)
    return tuple(moves)


def move_groups(
    state: ShogiState, likely_checks: bool = False, onto: int = EVERY_SQUARE
) -> Iterator[Sequence[int]]:
    """The legal moves, a piece at a time, so that a caller who needs only one can stop early.

    With `likely_checks`, most of the moves that cannot give check are left out. So is every move
    that does not end on one of the squares `onto`.
    """
    board, hands, player, mine, yours = state
    occupied, king, enemy = mine | yours, king_square(state, player), king_square(state, 1 - player)
    answers, pins = _checks_and_pins(state, king)
    answers &= onto
    wanted = sight(enemy, occupied) if likely_checks else EVERY_SQUARE
    free, waiting = answers & ~mine, mine if king == NO_KING else mine ^ BITS[king]
    if onto.bit_count() == 1:
        waiting &= SIGHT[onto.bit_length() - 1]  # no other piece could get there
    while waiting:
        source = waiting.bit_length() - 1
        waiting ^= BITS[source]
        targets = attacks(board[source], source, occupied) & free
        if pins and source in pins:
            targets &= pins[source]
        # A piece that leaves a line to the enemy king may uncover a check, wherever it goes.
        if likely_checks and not BITS[source] & wanted:
            targets &= wanted
        if targets:
            yield _moves_to(board[source], source, targets)
    for kind in IN_HAND if answers & ~occupied and any(hands) else ():  # the drops
        if hands[piece := kind + WHITE * player]:
            targets = answers & ALIVE[piece] & ~occupied
            if likely_checks:
                targets &= attacks(piece ^ WHITE, enemy, occupied)
            if kind == PAWN:
                targets = _pawn_drops(state, targets, enemy)
            if targets:
                yield [162 * (HAND + kind) + 2 * target for target in squares_in(targets)]
    # Last, the king, which may step anywhere that is not attacked.
    for target in squares_in(STEPS[KING][king] & ~mine & onto if king != NO_KING else 0):
        if not is_attacked(board, target, yours, occupied ^ BITS[king]):
            yield (162 * king + 2 * target,)


def _pawn_drops(state: ShogiState, targets: int, enemy: int) -> int:
    """Not on a file that has one of our unpromoted pawns, and not to give mate."""
    pawn = PAWN + WHITE * state.player
    for column, file in enumerate(FILES):
        if pawn in state.board[column::9]:
            targets &= ~file
    if enemy != NO_KING and (check := STEPS[pawn ^ WHITE][enemy] & targets):
        drop = 162 * (HAND + PAWN) + 2 * (check.bit_length() - 1)
        if not any(move_groups(played(state, drop))):
            targets ^= check
    return targets
