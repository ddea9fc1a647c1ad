"""Solve Connect Four's empty board, and the position after each first move, for lesson 14.

python scripts/solve_openings.py

It needs numba, and a quiet computer, since it records times. A stopped run resumes. To start
again, delete gamelib/studies/openings.tsv.
"""

from gamelib import ConnectFour, solve
from gamelib.studies.solved import OPENINGS_FILE, solved_openings
from gamelib.studies.tsv import append, line

SLOTS = 2**24  # 128 MB


def record(*cells: object) -> None:
    append(OPENINGS_FILE, cells)
    print(line(cells), end="", flush=True)


def main() -> None:
    game = ConnectFour()
    if not OPENINGS_FILE.exists():
        record("columns", "best column", "win_in", "nodes", "seconds")
    for columns in "", *"1234567":
        if columns not in solved_openings():
            state = game.parse(columns)
            found = solve(game, state, max_stored=SLOTS, compiled=True)
            best = game.format_move(state, found.move)
            record(columns, best, found.win_in, found.nodes, f"{found.seconds:.1f}")


if __name__ == "__main__":
    main()
