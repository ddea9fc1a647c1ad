"""Record lesson 9b's experiment, on every core. A stopped run resumes.

python benchmarks/provers.py [PART ...]
python benchmarks/provers.py --limits NODES STORED [--only NAME ...] [--out FILE]

The parts are `scaled`, `paper` and `hybrid`. Only what the file lacks is run, so to repeat
something, first delete its lines.
"""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import process_time
from typing import Any

from recording import Row, complete

from gamelib import HybridPlayer, SearchResult, iterative_deepening, play_game
from gamelib.arena.schedule import paired_games
from gamelib.studies.endgames import CONTESTANTS, PAPER, SCALED, Limits, positions, run
from gamelib.studies.endgames.contest import GAME, HYBRID_NODES
from gamelib.studies.endgames.recorded import GAMES, RUNS

# Two variants that are not the paper's are left out for their cost.
AT_FULL_SIZE = [name for name in CONTESTANTS if name not in ("PN2, a = 2N", "PN*, not recursive")]
HYBRID_GAMES, OPENING_PLIES, MAX_PLIES = 100, 4, 200


def one_run(max_nodes: int, max_stored: int, contestant: str, position: int) -> Row:
    """The seconds are the processor's, without compiling, so the machine need not be idle."""
    attempt = partial(run, contestant, positions()[position], compiled=True)
    attempt(Limits(1000, max_stored))
    started = process_time()
    found = attempt(Limits(max_nodes, max_stored))
    return vars(found) | {"seconds": f"{process_time() - started:.3g}"}


def contest(limits: Limits, names: Sequence[str], path: Path = RUNS) -> None:
    pairs = [(name, number) for name in names for number in range(len(positions()))]
    complete(path, one_run, (limits._asdict() | {"contestant": c, "position": p} for c, p in pairs))


@dataclass
class Watched:
    """A hybrid that notes the first position in which it had a proof."""

    player: HybridPlayer
    first_proof: Any = None

    def __call__(self, game: Any, state: Any) -> SearchResult:
        found = self.player(game, state)
        if self.first_proof is None and state in (self.player.proven or ()):
            self.first_proof = state
        return found


def one_game(game: int) -> Row:
    hybrid = Watched(HybridPlayer(max_nodes=HYBRID_NODES))
    plain = partial(iterative_deepening, max_nodes=HYBRID_NODES, compiled=True)
    fixtures = paired_games(GAME, hybrid, plain, HYBRID_GAMES, OPENING_PLIES, seed=0)
    first, second, start, _ = fixtures[game]
    record = play_game(GAME, first, second, start, max_plies=MAX_PLIES)
    if record.forfeited:
        raise RuntimeError(record.reason)
    states = record.states(GAME)
    return {
        "hybrid": game % 2,
        "winner": record.winner,
        "proof_ply": states.index(hybrid.first_proof) if hybrid.first_proof else None,
        "start": GAME.format(start),
        "moves": " ".join(map(GAME.format_move, states, record.moves)),
    }


PARTS: dict[str, Callable[[], None]] = {
    "scaled": lambda: contest(SCALED, list(CONTESTANTS)),
    "paper": lambda: contest(PAPER, AT_FULL_SIZE),
    "hybrid": lambda: complete(GAMES, one_game, ({"game": n} for n in range(HYBRID_GAMES))),
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Record lesson 9b's experiment.")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--limits", nargs=2, type=int, metavar=("NODES", "STORED"))
    parser.add_argument("--only", nargs="+", choices=CONTESTANTS, metavar="NAME")
    parser.add_argument("--out", type=Path, default=RUNS)
    given = parser.parse_args()
    if not set(given.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    if given.limits and not given.parts:
        contest(Limits(*given.limits), given.only or list(CONTESTANTS), given.out)
    elif given.limits or given.only or given.out != RUNS:
        parser.error("--only and --out go with --limits, and the named parts do not")
    else:
        for name in given.parts or PARTS:
            PARTS[name]()


if __name__ == "__main__":
    main()
