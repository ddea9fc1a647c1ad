"""The checks behind the exercise sheets: shared machinery, and one file to a sheet.

The names below are what a file of checks is written with: see docs/writing_exercises.md.
"""

from gamelib.checking.by_hand import ByHand, Question
from gamelib.checking.cases import late_tictactoe, small_trees
from gamelib.checking.in_code import Case, InCode
from gamelib.checking.sheet import exercises_of

__all__ = ["ByHand", "Case", "InCode", "Question", "exercises_of", "late_tictactoe", "small_trees"]
