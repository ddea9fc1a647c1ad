"""Write the solved Connect Four positions that lesson 04 uses. A stopped run resumes.

python scripts/solve_positions.py
"""

import random

from gamelib.games.connect_four.rules import NOBODY, ConnectFour, ConnectFourState
from gamelib.search.solving.solve import solve
from gamelib.studies.solved import FILE
from gamelib.studies.tsv import append, rows

POSITIONS = 2000
SLOTS = 2**16  # these positions are easy, and each makes a new table
GAME = ConnectFour()


def winning_moves(state: ConnectFourState) -> list[int]:
    return [move for move in GAME.actions(state) if GAME.result(state, move).winner != NOBODY]


def is_quiet(state: ConnectFourState) -> bool:
    passed = ConnectFourState(state.yours, state.mine, 1 - state.player, state.winner)
    return not (GAME.is_terminal(state) or winning_moves(state) or winning_moves(passed))


def sample(number: int) -> str:
    """The columns of a game that reaches a quiet position.

    Both sides move at random, except that they never allow a win in one. No evaluation has a
    say, so the sample favours none.
    """
    generator = random.Random(number)
    stones = generator.randint(22, 30)
    while True:
        state, columns = GAME.initial, ""
        while len(columns) < stones:
            safe = [m for m in GAME.actions(state) if not winning_moves(GAME.result(state, m))]
            if not safe:
                break
            move = generator.choice(safe)
            state, columns = GAME.result(state, move), columns + GAME.format_move(state, move)
        if len(columns) == stones and is_quiet(state):
            return columns


def value_of(columns: str) -> int:
    plies = solve(GAME, GAME.parse(columns), max_stored=SLOTS).win_in or 0
    return (plies > 0) - (plies < 0)


def main() -> None:
    if not FILE.exists():
        append(FILE, ["columns", "value"])
    for number in range(len(rows(FILE)), POSITIONS):
        columns = sample(number)
        append(FILE, [columns, value_of(columns)])


if __name__ == "__main__":
    main()
