"""Who takes part, and how one contestant is run on one problem."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gamelib.core.arguments import check_name
from gamelib.core.errors import quote
from gamelib.core.game import Move, State
from gamelib.core.result import SearchResult
from gamelib.games.shogi.rules import Shogi
from gamelib.search.engine import iterative_deepening
from gamelib.search.selective.threat import threat_search
from gamelib.search.selective.threat_rules import ThreatRules
from gamelib.studies.tactics.control import capture_search

GAME = Shogi()
SECONDS, TUNING_SECONDS, NODES = 2, 0.5, 4_000  # for each problem
MATCH_NODES, MATCH_GAMES, OPENING_PLIES, MAX_PLIES = 1_000, 100, 4, 256
BLIND_SECONDS, MATCH_SECONDS, TIMED_GAMES = 1, 0.1, 200  # for a problem, for a move, and in a match

_FULL = partial(threat_search, **ThreatRules()._asdict())
_LEAN = partial(_FULL, prune_slow=False, extend_root=False, extend_major=False)

CONTESTANTS: dict[str, Callable[..., SearchResult]] = {
    "plain": iterative_deepening,
    "futility": partial(iterative_deepening, futility=True),
    "quiescence": partial(iterative_deepening, quiescence=True),
    "quiescence and futility": partial(iterative_deepening, quiescence=True, futility=True),
    "partial": partial(_FULL, extend_root=False, extend_major=False),  # as in the paper
    "full": _FULL,
    **{f"full without {rule}": partial(_FULL, **{rule: False}) for rule in ThreatRules._fields},
    "tuned": partial(_LEAN, extend_root=True),
    # "tuned" was the best of "partial", "full" and these, on the tuning problems.
    "lean": _LEAN,
    "lean without prune_idle": partial(_LEAN, prune_idle=False),
    "lean without static_search": partial(_LEAN, static_search=False),
    "lean with extend_root": partial(_LEAN, extend_root=True),
    "lean with extend_major": partial(_LEAN, extend_major=True),
    "focused": partial(_LEAN, focus=True),  # fixed before the blind problems were made
    "control": capture_search,
}


class Problem(NamedTuple):
    state: State
    best: Move  # engine-labelled
    gap: int  # by how many hundredths of a pawn the engine prefers it to the next best


class Attempt(NamedTuple):
    solved: bool  # did the search choose the labelled move?
    depth: int  # the depth that it completed
    nodes: int


def attempt(
    name: str, problem: Problem, *, max_nodes: int | None = None, seconds: float | None = None
) -> Attempt:
    """One contestant on one problem."""
    check_name("contestant", name, CONTESTANTS)
    if not isinstance(problem, Problem):
        raise ValueError(f"{quote(problem)} is not a Problem. Take one from problems().")
    if max_nodes is None and seconds is None:
        raise ValueError("Give max_nodes or seconds: with neither, the search would never end.")
    found = CONTESTANTS[name](GAME, problem.state, max_nodes=max_nodes, seconds=seconds)
    return Attempt(found.move == problem.best, found.depth or 0, found.nodes)
