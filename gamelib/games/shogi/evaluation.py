"""Shogi's stock evaluation: material, and the attack and defence round each king."""

from functools import lru_cache
from typing import NamedTuple

from gamelib.core.shortcuts import make_state
from gamelib.games.shogi.bits import GOLD, IN_HAND, KING, REACH, SILVER, STEPS, WHITE, listed
from gamelib.games.shogi.moves import NO_KING, ShogiState, king_square
from gamelib.games.shogi.survey import WORTH, survey

HELD = {kind: round(1.1 * WORTH[kind]) for kind in IN_HAND}  # a piece in hand can go anywhere
ATTACK, DEFENCE, GUARD = 40, 15, 30
_GUARDS = (GOLD, SILVER), (GOLD + WHITE, SILVER + WHITE)


class Siege(NamedTuple):
    """How things stand on the eight squares round one king."""

    attack: int  # the attacks on those squares, one for each square and enemy piece but the king
    defence: int  # the same count for the friendly pieces
    guards: int  # the golds and silvers that stand on one of them, and defend another


def sieges(state: ShogiState) -> tuple[Siege, Siege]:
    """Round Black's king, and round White's."""
    board, counts, rings = state.board, survey(state).counts, (ring(state, 0), ring(state, 1))
    found, both = [], rings[0] | rings[1]
    for player in 0, 1:
        ours, theirs, attack, defence, guards = counts[player], counts[1 - player], 0, 0, 0
        for square in listed(rings[player]):
            attack += theirs[square]
            defence += ours[square]
            if board[square] in _GUARDS[player] and REACH[board[square]][square] & both:
                guards += 1
        found.append(make_state(Siege, (attack, defence, guards)))
    return found[0], found[1]


def ring(state: ShogiState, player: int) -> int:
    """The squares round `player`'s king."""
    king = king_square(state, player)
    return 0 if king == NO_KING else STEPS[KING][king]


@lru_cache(maxsize=4096)
def _in_hand(hands: bytes) -> int:
    return sum(worth * (hands[kind] - hands[kind + WHITE]) for kind, worth in HELD.items())


def material(state: ShogiState) -> int:
    """For the side to move."""
    total = survey(state).lead + _in_hand(state.hands)
    return -total if state.player else total


def evaluation(state: ShogiState) -> int:
    black, white = sieges(state)
    safety = (
        DEFENCE * (black.defence - white.defence)
        + GUARD * (black.guards - white.guards)
        - ATTACK * (black.attack - white.attack)
    )
    return material(state) + (-safety if state.player else safety)
