"""One pass over a shogi board, for all that the evaluation and the threats need to know.

A move changes little, so the board is cut into three bands, and the work on each is kept for the
next position. Only the sliding pieces are looked at afresh: any move may block them or free them.

The counts of all 81 squares are held in one integer, a byte to each, so that one `+` adds them all.
"""

from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from gamelib.core.shortcuts import make_state
from gamelib.games.shogi.bits import KING, REACH, STEPS, WHITE, attacks, squares_in
from gamelib.games.shogi.moves import ShogiState

# In hundredths of a pawn, in the order of the pieces' numbers. A king is never captured.
WORTH = (0, 100, 300, 350, 500, 800, 950, 550, 0, 550, 550, 550, 550, 1050, 1250, 0) * 2


class Survey(NamedTuple):
    lead: int  # the worth of Black's pieces on the board, less White's
    counts: tuple[bytes, bytes]  # for each player and square: its attackers, leaving out the king


@lru_cache(maxsize=2**14)
def _counts(piece: int, square: int, blockers: int) -> int:
    """A count of 1 on each square that the piece attacks. White's counts come after Black's."""
    first = 81 * (piece // WHITE)
    return sum(1 << 8 * (first + each) for each in squares_in(attacks(piece, square, blockers)))


@lru_cache(maxsize=2**13)
def _band(first: int, pieces: bytes) -> tuple[int, int, list[tuple[int, int, int]]]:
    """For three ranks: Black's lead, the counts of the pieces that step, and those that slide."""
    lead, counts, sliders = 0, 0, []
    for square in compress(range(first, first + 27), pieces):
        piece = pieces[square - first]
        lead += WORTH[piece] if piece < WHITE else -WORTH[piece]
        if REACH[piece][square] != STEPS[piece][square]:
            sliders.append((piece, square, REACH[piece][square]))
        elif piece % WHITE != KING:
            counts += _counts(piece, square, 0)
    return lead, counts, sliders


@lru_cache(maxsize=64)
def survey(state: ShogiState) -> Survey:
    board, occupied, lead, counts = state.board, state.mine | state.yours, 0, 0
    for first in 0, 27, 54:
        band_lead, band_counts, sliders = _band(first, board[first : first + 27])
        lead, counts = lead + band_lead, counts + band_counts
        for piece, square, lines in sliders:
            counts += _counts(piece, square, occupied & lines)
    both = counts.to_bytes(2 * 81, "little")
    return make_state(Survey, (lead, (both[:81], both[81:])))
