"""Record a selective search: which rule dropped each move, and which went past the horizon.

The real driver and kernels run. They are copies in which each kernel's name stands for a wrapper,
and the wrapper notes what the kernel asks of the game and of its guide.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

from gamelib.core.arguments import check_count
from gamelib.core.game import Game, Line, Move, State
from gamelib.core.optional import offers
from gamelib.core.result import SearchResult
from gamelib.core.threats import FindsThreats
from gamelib.recording.search_call import SearchCall, rebound
from gamelib.search.engine import iterative_deepening
from gamelib.search.selective.driver import Kernel, deepen
from gamelib.search.selective.focus import focused_value
from gamelib.search.selective.guide import Scored
from gamelib.search.selective.quiescence import horizon_value, quiescence_value
from gamelib.search.selective.static import static_value
from gamelib.search.selective.threat import threat_search, threat_value

MAX_NODES = 20_000
FUTILITY, IDLE, SLOW, CUT_OFF = "futility", "pruning 1", "pruning 2", "cut-off"
CHECK_EXTENSION = "check extension"
SELECT = "select"
_PAST_THE_HORIZON: dict[Kernel, tuple[Kernel, str]] = {
    horizon_value: (quiescence_value, "quiescence"),
    threat_value: (static_value, "static search"),
    focused_value: (static_value, "static search"),
}


@dataclass
class Visit:
    """One node, as the search left it. Values are for the side to move."""

    state: State
    move: Move | None = None  # that led here
    value: float = -inf
    bound: int = 0  # 1 if the value may be higher, and -1 if it may be lower
    children: list["Visit"] = field(default_factory=list)
    dropped: dict[str, list[Move]] = field(default_factory=dict)  # by the rule that did it
    estimate: float | None = None  # what stood for the dropped moves, or for making none
    extension: str = ""  # the rule that searched on from here, further than the depth allowed
    reduced: int = 0  # by how many plies the search below it was cut short


class Selection(NamedTuple):
    game: Game
    root: Visit  # of the deepest search that was finished
    depth: int
    answer: Any  # what the search returned
    stopped: str  # why the recording ends before the search would have, or ""
    line: Line  # the best
    nodes: int


def is_selective(call: SearchCall) -> bool:
    if call.function is iterative_deepening:
        return bool(call.keywords.get("quiescence") or call.keywords.get("futility"))
    return call.function is threat_search and offers(call.game, FindsThreats)


def record_selection(call: SearchCall) -> Selection:
    """Run a call for which `is_selective` holds."""
    search, game, state, options = call.function, call.game, call.state, call.keywords
    asked = call.arguments()["max_nodes"]
    capped = asked is None or check_count("max_nodes", asked) > MAX_NODES
    watcher = _Watcher(game, state)
    limit = {"max_nodes": MAX_NODES} if capped else {}
    driver = rebound(search, search.__globals__ | {"deepen": watcher.deepen})
    answer = driver(game, state, **options | limit)
    depth = answer.depth or min(watcher.roots, default=0)
    root = watcher.roots.get(depth, Visit(state))
    root.value = answer.value
    cut_short = capped and answer.nodes >= MAX_NODES
    stopped = f"The recording stops at its limit of {MAX_NODES:,} nodes." if cut_short else ""
    return Selection(game, root, depth, answer, stopped, answer.line, answer.nodes)


class _Spy:
    """Behaves like `target`, and reports each call of a method."""

    def __init__(self, target: Any, report: Callable[[str, tuple[Any, ...], Any], None]):
        self._target, self._report = target, report

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._target, name)

        def method(*arguments: Any) -> Any:
            answer = found(*arguments)
            self._report(name, arguments, answer)
            return answer

        return method if callable(found) else found


class _Watcher:
    def __init__(self, game: Any, state: State):
        self.roots: dict[int, Visit] = {}  # by the depth of the search
        self._game, self._start = game, state
        self._path: list[Visit] = []
        self._answers: list[dict[str, Any]] = [{}]  # to each open call's latest questions
        self._move: Move | None = None

    def deepen(
        self, main: Kernel, referee: Any, state: State, depth: int | None, guide: Any
    ) -> SearchResult:
        self._main, self._guide = main, guide
        beyond, self._beyond_name = _PAST_THE_HORIZON[main]
        wrappers = {kernel.__name__: self._wrapped(kernel) for kernel in (main, beyond)}
        self._copies = {k: rebound(k, k.__globals__ | wrappers) for k in (main, beyond)}
        game: Any = _Spy(referee, self._note)
        return deepen(wrappers[main.__name__], game, state, depth, guide)

    def _note(self, name: str, arguments: tuple[Any, ...], answer: Any) -> None:
        self._answers[-1][name] = answer
        if name == "result":
            self._move = arguments[1]
        if name == "plan":  # what it has left out, which is known only before the moves are made
            self._answers[-1]["planned"] = [move for move, _ in self._guide.plan(*arguments)]
        if name == "too_slow" and answer:
            self._path[-1].dropped.setdefault(SLOW, []).append(arguments[1])

    def _wrapped(self, kernel: Kernel) -> Kernel:
        def wrapper(
            game: Any, state: State, depth: int, ply: int, alpha: float, beta: float, guide: Any
        ) -> Scored:
            if guide is self._guide:  # so the caller is the driver
                self._path = [self.roots.setdefault(guide.depth, Visit(self._start))]
                self._answers[-1]["depth"] = guide.depth
                guide = _Spy(guide, self._note)
            is_new = len(self._path) == ply  # or else one kernel is handing a node to the other
            if is_new:
                self._path.append(Visit(state, self._move))
                if kernel is focused_value and ply:
                    above = self._answers[-1]
                    full = above["depth"] + above.get("check_extension", 0) - 1
                    self._path[-1].reduced = max(full, 0) - max(depth, 0)
            self._answers.append({"depth": depth})
            scored: Scored = self._copies[kernel](game, state, depth, ply, alpha, beta, guide)
            visit, answers = self._path[-1], self._answers.pop()
            visit.value = scored[0]
            if kernel is not self._main:
                self._explain_beyond(visit, answers, depth, alpha, beta)
            elif answers.keys() & {"in_order", "idle_value", "plan"}:
                self._explain(visit, answers, alpha, beta)
            if is_new:
                siblings = self._path[-2].children
                if siblings and siblings[-1].move == visit.move:  # it has been searched again
                    siblings.pop()
                siblings.append(visit)
                self._path.pop()
            return scored

        return wrapper

    def _explain(self, visit: Visit, answers: dict[str, Any], alpha: float, beta: float) -> None:
        """Account for every legal move of a node of the main search."""
        visit.bound = (visit.value >= beta) - (visit.value <= alpha)
        visit.estimate = answers.get("idle_value")
        if answers.get("extension"):
            visit.extension = f"extension {answers['extension']}"
        elif answers.get("check_extension"):
            visit.extension = CHECK_EXTENSION
        if "plan" in answers:
            self._drop(visit, IDLE, [*answers["planned"], *self._guide.not_idle(visit.state)])
            self._drop(visit, FUTILITY, [*answers["planned"], *visit.dropped.get(IDLE, ())])
        elif "noisy_actions" in answers:
            visit.estimate = answers["evaluate"] + self._guide.margin
            self._drop(visit, FUTILITY, answers["noisy_actions"])
        elif "in_order" not in answers:
            kept = self._guide.not_idle(visit.state) if "not_idle" in answers else ()
            self._drop(visit, IDLE, kept)
        dropped = [move for moves in visit.dropped.values() for move in moves]
        self._drop(visit, CUT_OFF, [*dropped, *(child.move for child in visit.children)])

    def _drop(self, visit: Visit, rule: str, kept: Iterable[Move]) -> None:
        spared = list(kept)
        if moves := [move for move in self._game.actions(visit.state) if move not in spared]:
            visit.dropped[rule] = moves

    def _explain_beyond(
        self, visit: Visit, answers: dict[str, Any], depth: int, alpha: float, beta: float
    ) -> None:
        if depth and not answers["is_terminal"]:
            visit.bound = (visit.value >= beta) - (visit.value <= alpha and bool(visit.children))
        standing = answers.get("standing_value")
        if visit.children or (
            standing is not None and standing != self._guide.evaluate(visit.state)
        ):
            visit.extension = self._beyond_name
            visit.estimate = answers.get("evaluate", standing)
