"""A transposition table that is one array of whole numbers, and never grows.

A key has one slot, which it shares with many others, so the entry must say whose it is. An entry
is 63 bits: small enough for one read of memory, and that is most of what a probe costs.

    | the key: 52 bits | the score + 512: 10 bits | 1 for an upper bound, 0 for a lower |

An empty slot is 0. That reads as "at least -512", which is true of any position.
"""

from math import isqrt
from typing import Any

FAR = 500  # a win in n plies scores FAR - n, which must fit in an entry
KEYS = 2**52


def look_up(table: Any, key: int, ply: int) -> tuple[int, int]:
    """The least and the most that the position can be worth, as far as the table knows."""
    entry = table[key % len(table)]
    score = (entry >> 1 & 1023) - 512
    # The entry may be another position's, or its win too far from the root to have a score.
    if entry >> 11 != key or 0 < abs(score) <= ply:
        return -FAR, FAR
    score = nearer(score, -ply)
    return (-FAR, score) if entry & 1 else (score, FAR)


def store(table: Any, key: int, ply: int, score: int, is_upper: bool) -> None:
    """The newest entry always takes the slot."""
    table[key % len(table)] = key << 11 | (nearer(score, ply) + 512) << 1 | is_upper


def nearer(score: int, plies: int) -> int:
    """The search counts a win's plies from the root, and the table from the position itself."""
    return score + plies if score > 0 else score - plies if score < 0 else 0


def slots_within(most: int) -> int:
    """A prime. With a power of two, say, a key's slot would depend on only its lowest bits."""
    while any(most % factor == 0 for factor in range(2, isqrt(most) + 1)):
        most -= 1
    return most
