"""Shogi's threats, after Reijer Grimbergen (2002). The ranks and their tiers are his.

RECONSTRUCTION marks what his slides leave open, and we had to decide.
"""

from functools import lru_cache
from math import inf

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
    listed,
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
_DIGITS = b"0".ljust(256, b"1")  # for each count, the binary digit that says if it is above 0


def reach(state: ShogiState, player: int) -> int:
    """The squares that `player` attacks or defends, with the king too."""
    digits = survey(state).counts[player].translate(_DIGITS)
    return int(digits[::-1], 2) | ring(state, player)  # a number is written highest bit first


def weak_squares(state: ShogiState, player: int) -> int:
    """The squares round `player`'s king with an attacker and no defender, or two against one."""
    counts = survey(state).counts
    defence, attack = counts[player], counts[1 - player]
    return sum([BITS[s] for s in listed(ring(state, player)) if attack[s] > defence[s] < 2])


def threats(state: ShogiState) -> Threats:
    mine = threats_against(state, 1 - state.player)
    return make_state(Threats, (mine, threats_against(state, state.player)))


@lru_cache(maxsize=8192)  # every rule asks, and so does every depth of the search
def threats_against(state: ShogiState, player: int) -> tuple[Threat, ...]:
    """RECONSTRUCTION: a material threat is a capture that wins the exchange. Pins are ignored."""
    board, counts, found = state.board, survey(state).counts, []
    defence, attack, by_the_king = counts[player], counts[1 - player], ring(state, player)
    pieces, occupied = (
        state.mine if player == state.player else state.yours,
        state.mine | state.yours,
    )
    for target in squares_in(pieces & reach(state, 1 - player)):
        victim = board[target]
        if victim % WHITE == KING:
            found.append(CHECK)
            continue
        worth = SWING[victim]
        if defence[target] or BITS[target] & by_the_king:
            if victim % WHITE == PAWN and attack[target] < 2:
                continue  # one attacker cannot gain from a guarded pawn
            aimed = aimed_at(board, target, occupied)
            worth = exchange(board, aimed, target, victim, ~pieces, occupied)
        if worth:
            found.append(make_state(Threat, (MATERIAL[kind_of(victim)], target, worth)))
    if CHECK not in found and (weak := weak_squares(state, player).bit_count()):
        found.append(SIEGES[min(weak, 4) - 1])
    return tuple(sorted(found, key=lambda threat: -threat.worth))
