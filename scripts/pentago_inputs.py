"""Pentago positions as a network's inputs, for scripts/self_play.py."""

from itertools import chain
from typing import Any

import numpy as np

from gamelib.games.pentago.bits import BITS, LINES, turned

_SHIFTS = np.array([bit.bit_length() - 1 for bit in BITS])
_GRID = np.arange(36).reshape(6, 6)
# For each of the board's eight symmetries: the cell from which each cell takes its contents.
IMAGES = np.array([np.rot90(grid, n).ravel() for grid in (_GRID, _GRID.T) for n in range(4)])


def _cells(boards: Any) -> Any:
    return (np.asarray(boards, np.int64)[..., None] >> _SHIFTS & 1).astype(np.float32)


# The 32 lines, and then the sets of five cells that one turn would make into a line.
_TURNED = sorted({turned(line, turn) for line in LINES for turn in range(8)} - set(LINES))
_LINES = _cells([*LINES, *_TURNED])
# Two lines are of one kind if a symmetry takes one to the other.
_NAMES = [min(line[image].tobytes() for image in IMAGES) for line in _LINES]
_KINDS = np.array([[name == kind for kind in sorted(set(_NAMES))] for name in _NAMES], np.float32)


def stones(game: Any, states: Any) -> Any:
    """The mover's 36 cells, and the opponent's."""
    fields = np.fromiter(chain(*states), np.int64).reshape(-1, 4)
    return _cells(fields[:, :2]).reshape(-1, 72)


def stones_and_lines(game: Any, states: Any) -> Any:
    """Also, for each player and kind of line: how many hold 2, 3, 4 or 5 of theirs and no other."""
    board = stones(game, states)
    held = board.reshape(-1, 36) @ _LINES.T
    pairs = held.reshape(len(board), 2, -1)
    alone = (pairs * (pairs[:, ::-1] == 0)).reshape(held.shape)
    counts = [(alone == n).astype(np.float32) @ _KINDS for n in (2, 3, 4, 5)]
    return np.hstack([board, np.sqrt(np.hstack(counts)).reshape(len(board), -1)])


def any_image(inputs: Any, generator: Any) -> Any:
    """Each row's stones, turned or reflected at random. That changes no count of lines."""
    images = IMAGES[generator.integers(8, size=len(inputs))]
    moved = np.take_along_axis(inputs, np.hstack([images, images + 36]), axis=1)
    return np.hstack([moved, inputs[:, 72:]])
