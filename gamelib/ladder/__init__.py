"""Lesson 6's case study: twelve Pentago programs, each one change faster than the last."""

from gamelib.games.pentago_bits import CHANGES, fives, turned
from gamelib.ladder.boards import (
    DistinctPentago,
    FlatPentago,
    NestedPentago,
    OnePassPentago,
    centres,
)
from gamelib.ladder.post import BOARDS, PUBLISHED, TASKS
from gamelib.ladder.recorded import recorded_runs
from gamelib.ladder.rungs import RUNGS, Rung
from gamelib.ladder.searches import (
    best_move,
    leaf_value,
    plain_minimax,
    prune_after,
    prune_before,
    prune_everywhere,
    table_of_bounds,
    table_of_values,
)
from gamelib.ladder.symmetry import canonical
from gamelib.search.deepening import deepening_value
from gamelib.search.table import shifted

__all__ = [
    "BOARDS",
    "CHANGES",
    "DistinctPentago",
    "FlatPentago",
    "NestedPentago",
    "OnePassPentago",
    "PUBLISHED",
    "RUNGS",
    "Rung",
    "TASKS",
    "best_move",
    "canonical",
    "centres",
    "deepening_value",
    "fives",
    "leaf_value",
    "plain_minimax",
    "prune_after",
    "prune_before",
    "prune_everywhere",
    "recorded_runs",
    "shifted",
    "table_of_bounds",
    "table_of_values",
    "turned",
]
