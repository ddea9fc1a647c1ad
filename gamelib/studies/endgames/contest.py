"""Who takes part, and how one contestant is run on one position."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from gamelib.core.arguments import check_name
from gamelib.core.game import Game, State
from gamelib.core.result import SearchResult
from gamelib.games.lines_of_action.rules import LinesOfAction
from gamelib.search.engine import iterative_deepening
from gamelib.search.proof.dfpn import dfpn
from gamelib.search.proof.pn import pn_search
from gamelib.search.proof.pn2 import ROOM, A, pn2_search
from gamelib.search.proof.pn_star import pn_star
from gamelib.search.proof.proofs import ProofResult, ProofTable

GAME = LinesOfAction()


class Limits(NamedTuple):
    max_nodes: int
    max_stored: int


PAPER = Limits(50_000_000, 900_000)
SCALED = Limits(500_000, 9_000)  # a hundredth of each
HYBRID_NODES = 40_000  # for each move of the match between the hybrid and alpha-beta


@dataclass(frozen=True)
class Run:
    plies: int | None  # the length of the win that was found, or None if none was
    nodes: int
    stored: int
    seconds: float = field(compare=False, repr=False)

    @property
    def solved(self) -> bool:
        return self.plies is not None


def _pn_with_a_table(game: Game, state: State, **limits: Any) -> ProofResult:
    return pn_search(game, state, proven=ProofTable(game), **limits)


def _pn2_in_proportion(game: Game, state: State, **limits: Any) -> ProofResult:
    return pn2_search(game, state, a=A * limits["max_stored"] / ROOM, **limits)


CONTESTANTS: dict[str, Callable[..., Any]] = {
    "alpha-beta": iterative_deepening,
    "PN": pn_search,
    "PN, no mobility": partial(pn_search, mobility=False),
    "PN, table": _pn_with_a_table,
    "PN2": pn2_search,
    "PN2, no deleting": partial(pn2_search, delete_solved=False),
    "PN2, caching": partial(pn2_search, cache=True),
    "PN2, leaving early": partial(pn2_search, leave_early=True),
    "PN2, a = 2N": _pn2_in_proportion,
    "PN*": pn_star,
    "PN*, not recursive": partial(pn_star, recursive=False),
    "df-pn": dfpn,
    "df-pn, epsilon 0": partial(dfpn, epsilon=0),
}


def run(name: str, state: State, limits: Limits = SCALED, *, compiled: bool = False) -> Run:
    """One contestant on one position."""
    check_name("contestant", name, CONTESTANTS)
    found = CONTESTANTS[name](GAME, state, **Limits(*limits)._asdict(), compiled=compiled)
    if isinstance(found, SearchResult):
        plies = found.win_in if found.win_in and found.win_in > 0 else None
    else:
        plies = found.plies
    return Run(plies, found.nodes, found.stored or 0, found.seconds)
