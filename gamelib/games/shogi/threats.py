"""Shogi's threats, after Reijer Grimbergen (2002). The ranks and their tiers are his.

RECONSTRUCTION marks what his slides leave open, and we had to decide.
"""

from functools import lru_cache
from math import inf
from typing import NamedTuple

from gamelib.core.shortcuts import make_state
from gamelib.core.threats import THE_KING, Threat, ThreatOrder, Threats
from gamelib.games.shogi.bits import (
    BISHOP,
    BITS,
    GOLD,
    KING,
    KNIGHT,
    LANCE,
    PAWN,
    ROOK,
    SILVER,
    WHITE,
    kind_of,
    squares_in,
)
from gamelib.games.shogi.evaluation import ring
from gamelib.games.shogi.exchanges import SWING, aimed_at, exchange
from gamelib.games.shogi.moves import ShogiState
from gamelib.games.shogi.survey import survey

# RECONSTRUCTION: the edges. Each tier is above the whole of the one before. Within a tier the
# dearer piece is higher, and the threat to the king is neither above nor below the other two.
ORDER = ThreatOrder(
    {
        "M1": ["Tmin"],
        "K1": ["Tmin"],
        "M2": ["M1", "K1"],
        "M3": ["M2"],
        "K2": ["M1", "K1"],
        "M4": ["M3", "K2"],
        "M5": ["M4"],
        "K3": ["M3", "K2"],
        "M6": ["M5", "K3"],
        "M7": ["M6"],
        "K4": ["M5", "K3"],
        "Tmax": ["M7", "K4"],
    }
)
# RECONSTRUCTION: a threat above MINOR is pressing. One above MAJOR, so a check, is extended.
MINOR, MAJOR = "M1", "M7"

_KINDS = PAWN, LANCE, KNIGHT, SILVER, GOLD, BISHOP, ROOK
MATERIAL = {kind: f"M{number}" for number, kind in enumerate(_KINDS, start=1)}
# A threat's target is a square, or else THE_KING, wherever it runs.
CHECK = Threat("Tmax", THE_KING, inf)
# RECONSTRUCTION: the rank is the number of weak squares. The evaluation already counts their cost.
SIEGES = [Threat(f"K{number}", THE_KING, 0) for number in (1, 2, 3, 4)]


class Cover(NamedTuple):
    """The squares that one player's pieces attack or defend, leaving out the king."""

    once: int
    twice: int


# From a count to the binary digit that says whether it is at least 1, or at least 2.
_ONCE, _TWICE = b"0".ljust(256, b"1"), b"00".ljust(256, b"1")


@lru_cache(maxsize=64)
def covers(state: ShogiState) -> tuple[Cover, Cover]:
    """Black's and White's."""
    black, white = survey(state).counts
    return _cover(black[::-1]), _cover(white[::-1])  # a number is written highest bit first


def _cover(counts: bytes) -> Cover:
    return make_state(Cover, (int(counts.translate(_ONCE), 2), int(counts.translate(_TWICE), 2)))


def reach(state: ShogiState, player: int) -> int:
    """The squares that `player` attacks or defends, with the king too."""
    return covers(state)[player].once | ring(state, player)


def weak_squares(state: ShogiState, player: int) -> int:
    """The squares round `player`'s king with an attacker and no defender, or two against one."""
    defence, attack = covers(state)[player], covers(state)[1 - player]
    return ring(state, player) & (attack.once & ~defence.once | attack.twice & ~defence.twice)


@lru_cache(maxsize=4096)  # every rule asks, and so does every depth of the search
def threats(state: ShogiState) -> Threats:
    player, reaches = state.player, (reach(state, 0), reach(state, 1))
    mine = _against(state, 1 - player, state.yours, reaches)
    return make_state(Threats, (mine, _against(state, player, state.mine, reaches)))


def _against(
    state: ShogiState, player: int, pieces: int, reaches: tuple[int, int]
) -> tuple[Threat, ...]:
    """RECONSTRUCTION: a material threat is a capture that wins the exchange. Pins are ignored."""
    board, occupied, found = state.board, state.mine | state.yours, []
    for target in squares_in(pieces & reaches[1 - player]):
        victim = board[target]
        if victim % WHITE == KING:
            found.append(CHECK)
            continue
        worth = SWING[victim]
        if BITS[target] & reaches[player]:
            if victim % WHITE == PAWN and not BITS[target] & covers(state)[1 - player].twice:
                continue  # one attacker cannot gain from a guarded pawn
            aimed = aimed_at(board, target, occupied)
            worth = exchange(board, aimed, target, victim, ~pieces, occupied)
        if worth:
            found.append(Threat(MATERIAL[kind_of(victim)], target, worth))
    if CHECK not in found and (weak := weak_squares(state, player).bit_count()):
        found.append(SIEGES[min(weak, 4) - 1])
    return tuple(sorted(found, key=lambda threat: -threat.worth))
