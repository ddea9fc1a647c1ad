"""Record a search as it runs, with no help from the search itself.

The search is handed a stand-in for the game, which notes every call of `result`. Python's
`sys.settrace` reports every function call. A call counts as a visit to a node when one of its
arguments is the very object that `result` returned, or failing that a copy of a child that the
caller has just made. Equality alone would not do: in a game with transpositions, equal states
turn up at different places in the tree. A recursive function that is passed no state may hold it
instead, in a node object or on a stack.
"""

import inspect
import operator
import sys
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, is_dataclass
from itertools import chain
from numbers import Real
from types import CodeType, FrameType, SimpleNamespace
from typing import Any, NamedTuple

from gamelib.core.arguments import METHODS
from gamelib.core.declarations import UNWATCHED, unwatched
from gamelib.core.errors import GameError, quote
from gamelib.core.game import Game, Move, State
from gamelib.core.referee import Referee
from gamelib.core.turns import player_count
from gamelib.recording import watchdog
from gamelib.recording.holders import held
from gamelib.recording.search_call import SearchCall
from gamelib.recording.source import Source, Statement

MAX_NODES = 2_000
MAX_PLIES = 100
MAX_STEPS = 50_000
MAX_LINES_RUN = 500_000

_HOW_TO_CALL = (
    "The search is called as search(game, state, ...), with the game first. If yours takes them "
    "otherwise, wrap it: trace(lambda game, state: search(state, game), game), or for a class "
    "that holds its game, trace(lambda game, state: Searcher(game).search(state), game)."
)

Path = tuple[int, ...]  # a node's address: the index of each move on the way from the root


class Position(NamedTuple):
    state: State
    player: int
    moves: tuple[Move, ...]  # empty if the game is over


class Step(NamedTuple):
    """One thing that has just happened."""

    kind: str  # "make" a node, "enter" one, run a "line", or "return"
    path: Path
    source: Source
    statement: Statement
    variables: dict[str, Any]  # the function's simple local variables, afterwards
    outcome: Any = None  # for a return, what was returned; for a line, the next statement
    # Is this the entry or return of a call that does only a part of the node's work, such as
    # making its children or scoring one move? What that returns is not the node's value.
    is_errand: bool = False

    @property
    def home(self) -> Path:
        """The node that the running function is working on."""
        return self.path[:-1] if self.kind == "make" else self.path


@dataclass(frozen=True)
class Recording:
    game: Game
    positions: dict[Path, Position]
    steps: tuple[Step, ...]
    nodes: int  # calls of game.result
    answer: Any  # what the search returned
    stopped: str  # why the recording ends before the search did, or ""
    error: Exception | None  # what the search raised
    scored: frozenset[Path] = frozenset()  # the nodes whose utility it asked for
    is_unmatched: bool = False  # did it work on a node that was not that of the call in progress?
    lost_calls: bool = False  # did it search a state that could not be placed in the tree?


def record(call: SearchCall) -> Recording:
    """Run the search, and note everything that it does."""
    _check_signature(call)
    game, state = call.game, call.state
    tracer = _Tracer(game, state)
    stand_in = _StandIn(tracer)
    answer, stopped, error = None, "", None
    previous = sys.gettrace()
    sys._getframe().f_trace_opcodes = True  # Python 3.12 reports none unless asked beforehand
    try:
        with watchdog.time_limit(watchdog.PATIENCE):
            sys.settrace(tracer.on_call)
            try:
                answer = call.search(stand_in, state, *call.args, **call.options)
            finally:
                sys.settrace(previous)
    except _Enough as limit:
        stopped = f"The recording stops here, at its limit of {limit}."
    except watchdog.Runaway as runaway:
        if not tracer.steps:
            raise
        answer, stopped = None, str(runaway)
    except Exception as raised:
        if not tracer.game_used and _may_be_misordered(call, raised):
            raise ValueError(f"{_HOW_TO_CALL} It raised {raised!r}.") from raised
        if isinstance(raised, GameError) or not tracer.steps or not tracer.game_used:
            raise
        stopped, error = f"The search raised {type(raised).__name__}: {raised}", raised
    if not (stopped or tracer.game_used) and tracer.positions[()].moves:
        raise ValueError(
            "The search never used the game that it was given, so there is nothing to record. "
            "Call the methods of its first argument, not those of a global variable, and empty "
            f"any cache that it keeps. {_HOW_TO_CALL}"
        )
    return Recording(
        game,
        tracer.positions,
        tracer.telling_steps(),
        tracer.game.nodes,
        answer,
        stopped,
        error,
        frozenset(tracer.scored),
        tracer.is_unmatched,
        tracer.lost_calls,
    )


def _may_be_misordered(call: SearchCall, raised: Exception) -> bool:
    first = next(iter(inspect.signature(call.search).parameters), "")
    return first != "game" and isinstance(raised, AttributeError | TypeError)


def _check_signature(call: SearchCall) -> None:
    signature = inspect.signature(call.search)
    if list(signature.parameters)[1:2] == ["game"]:
        raise ValueError(_HOW_TO_CALL)
    try:
        signature.bind("game", "state", *call.args, **call.options)
    except TypeError as error:
        raise ValueError(
            f"The search cannot take its arguments: {error}. {_HOW_TO_CALL} "
            "Put any further arguments after the state: trace(search, game, state, depth=2)."
        ) from None


class _Enough(BaseException):
    """A limit is reached. Not an Exception, so that the search cannot catch it by accident."""


@dataclass
class _Visit:
    """A call in progress that is working on a node."""

    frame: FrameType
    path: Path
    source: Source
    statement: Statement  # the one that is running
    first_step: int
    is_helper: bool  # was it called by a function that is working on the same node?
    is_first: bool  # is it the first call about this node since the node was made?
    arguments: dict[str, Any]
    children: dict[Path, State] = field(default_factory=dict)  # made here, newest last
    entered: set[Path] = field(default_factory=set)
    descended: bool = False  # has it, or a helper, searched a child, and not merely scored it?
    # Its calls on children that made nothing: the child, the function, and the call's steps.
    glances: list[tuple[Path, Source, range]] = field(default_factory=list)


@unwatched
class _StandIn:
    """Plays like the tracer's game, and keeps the tracer out of the game's own code."""

    def __init__(self, tracer: "_Tracer"):
        self._tracer = tracer

    def __copy__(self) -> "_StandIn":
        return self  # a game never changes, and what is played on a copy must be noted too

    def __deepcopy__(self, _memo: Any) -> "_StandIn":
        return self

    def __getattr__(self, name: str) -> Any:
        tracer = self._tracer
        found = getattr(tracer if name in ("result", "utility") else tracer.game, name)
        if not callable(found):
            return found

        def untraced(*args: Any, **options: Any) -> Any:
            tracer.game_used, watcher = True, sys.gettrace()
            sys.settrace(None)
            try:
                return found(*args, **options)
            finally:
                sys.settrace(watcher)

        return untraced


class _Tracer:
    def __init__(self, game: Game, state: State):
        self.game = Referee(game)
        self._players = player_count(game)
        self.game_used = False
        self.positions: dict[Path, Position] = {(): self._position(state)}
        self.steps: list[Step] = []
        self.searching: set[Source] = set()  # functions seen to make nodes, or to go down to them
        self.scored: set[Path] = set()
        self.is_unmatched = False
        self.lost_calls = False
        self._dropped: set[int] = set()  # steps that scored children only to put them in order
        self._move_names: dict[Source, set[str]] = {}  # parameters that held the one move made
        self._sources: dict[CodeType, Source] = {}
        self._stack: list[_Visit] = []
        self._made: list[tuple[Path, State]] = [((), state)]
        self._lines_run = 0
        self._raising = False
        self._stepping_over = False

    def _position(self, state: State) -> Position:
        moves = () if self.game.is_terminal(state) else tuple(self.game.actions(state))
        return Position(state, self.game.to_move(state), moves)

    def telling_steps(self) -> tuple[Step, ...]:
        """The steps, less those that are no part of the search itself."""
        return tuple(
            step._replace(is_errand=True) if self._move_names.get(step.source) else step
            for number, step in enumerate(self.steps)
            if number not in self._dropped
            and (step.kind != "line" or step.source in self.searching)
        )

    def utility(self, state: State, player: int) -> float:
        if self._stack:
            made = self._stack[-1].children.items()
            self.scored.update(path for path, child in made if child is state)
        return self.game.utility(state, player)

    def result(self, state: State, move: Move) -> State:
        if self.game.nodes >= MAX_NODES:
            raise _Enough(f"{MAX_NODES:,} nodes")
        parent = self._find_parent(state)
        if parent is None or not self._stack:
            self.lost_calls = True
            return self.game.result(state, move)
        if len(parent) >= MAX_PLIES:
            raise _Enough(f"{MAX_PLIES} plies")
        moves = self.positions[parent].moves
        if move not in moves:
            legal = f"The legal moves are {quote(list(moves))}." if moves else "The game is over."
            raise ValueError(f"game.result was given the illegal move {quote(move)}. {legal}")
        child, path = self.game.result(state, move), (*parent, moves.index(move))
        watchdog.note_progress()
        self.is_unmatched |= parent != self._stack[-1].path and path not in self.positions
        self.positions[path] = self._position(child)
        self._made.append((path, child))
        for visit in reversed(self._stack):  # a helper may hand the child back to its caller
            visit.children.pop(path, None)
            visit.children[path] = child
            visit.entered.discard(path)
            if not visit.is_helper:
                break
        self.searching.add(self._stack[-1].source)
        self._add("make", self._stack[-1], path=path)
        return child

    def _find_parent(self, state: State) -> Path | None:
        if self._stack and state == self.positions[self._stack[-1].path].state:
            return self._stack[-1].path
        same = (path for path, made in reversed(self._made) if made is state)
        copied = (path for path, made in reversed(self._made) if _is_copy(state, made))
        return next(chain(same, copied), None)

    def _find_node(self, arguments: list[Any]) -> Path | None:
        """The node that a call with these arguments is about: a child, or the current node."""
        if not self._stack:
            root = self._made[0][1]
            return () if any(each is root or _is_copy(each, root) for each in arguments) else None
        visit = self._stack[-1]
        for matches in operator.is_, _is_copy:
            for argument in arguments:
                paths = [path for path, child in visit.children.items() if matches(argument, child)]
                if paths:  # more than one, if two moves lead to equal states
                    return next((path for path in paths if path not in visit.entered), paths[-1])
                if matches(argument, self.positions[visit.path].state):
                    return visit.path
        return None

    def _find_held_node(self, frame: FrameType) -> Path | None:
        """The same, for a call that is passed no state. A board may hold the parent's as well."""
        found = {id(each) for each in held(frame)}
        if not self._stack:
            return () if id(self._made[0][1]) in found else None
        visit = self._stack[-1]
        paths = [path for path, child in visit.children.items() if id(child) in found]
        if len(paths) == 1:
            return paths[0]
        if not paths and id(self.positions[visit.path].state) in found:
            return visit.path
        # The search has gone down to a node of an earlier visit, as MCTS does.
        self.is_unmatched |= bool(found) and any(
            each.frame.f_code is frame.f_code for each in self._stack
        )
        return None

    def on_call(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        code = frame.f_code
        if self._stepping_over:
            return None
        if code in UNWATCHED:
            self._stepping_over, frame.f_trace_lines = True, False
            return self._step_over
        if (
            code.co_name.startswith("<")  # a lambda or a comprehension belongs to its caller
            or (code.co_name[:2] == code.co_name[-2:] == "__" and code.co_name != "__call__")
            or code.co_flags & inspect.CO_GENERATOR
            or code.co_name in METHODS
            or frame.f_globals is copy.__globals__  # copying a state is no visit to it
        ):
            return None
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        arguments = {name: frame.f_locals.get(name) for name in names}
        path = self._find_node(list(arguments.values()))
        if path is None:
            if any(type(each) is type(self._made[0][1]) for each in arguments.values()):
                self.lost_calls |= any(visit.frame.f_code is code for visit in self._stack)
                return None
            if (path := self._find_held_node(frame)) is None:
                return None
        if code not in self._sources:
            self._sources[code] = Source(code)
        source, caller = self._sources[code], self._stack[-1] if self._stack else None
        is_helper = caller is not None and caller.path == path
        is_first = caller is None or not (is_helper or path in caller.entered)
        if caller and not is_helper:
            caller.entered.add(path)
            self.searching.add(caller.source)
        statement = source.statement(frame.f_lineno)
        visit = _Visit(
            frame, path, source, statement, len(self.steps), is_helper, is_first, arguments
        )
        if source.inline:
            frame.f_trace = self._on_event  # Python 3.13 ignores the next line without this
            frame.f_trace_opcodes = True
        self._stack.append(visit)
        self._add("enter", visit)
        return self._on_event

    def _step_over(self, _frame: FrameType, event: str, _argument: Any) -> Any:
        """Nothing is recorded until the unwatched function returns, whatever it calls."""
        self._stepping_over = event != "return"
        return self._step_over

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        visit = self._stack[-1]
        if event == "line":
            self._on_line(visit, visit.source.statement(frame.f_lineno, frame.f_lasti))
        elif event == "opcode":
            inline = visit.source.inline.get(frame.f_lasti, visit.statement)
            if inline != visit.statement and not self._raising:
                self._on_line(visit, inline)
        elif event == "return":
            self._on_return(self._stack.pop(), argument)
        elif event == "exception" and not issubclass(argument[0], StopIteration):
            if not (self._raising or issubclass(argument[0], _Enough)):
                self._add("line", visit)
                self.searching.add(visit.source)
            self._raising = True
        return self._on_event

    def _on_return(self, visit: _Visit, returned: Any) -> None:
        is_search = visit.is_first or visit.children or visit.source in self.searching
        if not is_search and (isinstance(returned, str | None) or not self._follows_glance(visit)):
            del self.steps[visit.first_step :]  # it only looked, as an evaluation does
            return
        if self._raising:
            return
        self._add("return", visit, outcome=_snapshot(returned))
        if visit.is_helper and visit.children and not visit.descended:
            for number in visit.first_step, -1:
                self.steps[number] = self.steps[number]._replace(is_errand=True)
        moves = self.positions[visit.path].moves
        if visit.children and len(moves) > 1:
            (path, *others), names = visit.children, set()
            if not others and path[:-1] == visit.path:
                move = moves[path[-1]]
                given = visit.arguments.items()
                names = {name for name, each in given if each is move or _is_copy(each, move)}
            self._move_names[visit.source] = self._move_names.get(visit.source, names) & names
        if self._stack and not visit.is_helper:
            self._note_glance(visit)

    def _follows_glance(self, visit: _Visit) -> bool:
        """Is this a search of a child that was scored before, by some other function?"""
        return not visit.is_helper and any(
            path == visit.path and source is not visit.source
            for path, source, _ in self._stack[-1].glances
        )

    def _note_glance(self, visit: _Visit) -> None:
        """A child that is scored and then searched was scored only to order the moves."""
        caller = self._stack[-1]
        earlier = {source for path, source, _ in caller.glances if path == visit.path}
        for _, source, numbers in caller.glances:
            if source in earlier and source is not visit.source:
                self._dropped.update(numbers)
        is_glance = not (visit.children or visit.source in self.searching)
        for each in reversed(self._stack):  # a helper may do the ordering for its caller
            each.descended |= not is_glance
            if is_glance:
                numbers = range(visit.first_step, len(self.steps))
                each.glances.append((visit.path, visit.source, numbers))
            if not each.is_helper:
                break

    def _on_line(self, visit: _Visit, following: Statement) -> None:
        """Python reports a line before it runs, which is when the one before has finished."""
        self._lines_run += 1
        if self._lines_run > MAX_LINES_RUN:
            raise _Enough(f"{MAX_LINES_RUN:,} lines run")
        self._raising = False
        finished = visit.statement
        if following == finished:
            return
        if missed := visit.source.break_between(finished, following):
            self._on_line(visit, missed)
            finished = missed
        last = self.steps[-1]
        already_told = last.kind == "make" and last.statement is finished
        if not already_told and finished.kind != "FunctionDef":
            self._add("line", visit, outcome=following)
        visit.statement = following

    def _add(self, kind: str, visit: _Visit, path: Path | None = None, outcome: Any = None) -> None:
        if len(self.steps) >= MAX_STEPS:
            raise _Enough(f"{MAX_STEPS:,} steps")
        variables = {
            name: list(value) if type(value) is list else value
            for name, value in visit.frame.f_locals.items()
            if name == "move"
            or (name not in visit.frame.f_code.co_freevars and _is_simple(value, self._players))
        }
        path = visit.path if path is None else path
        self.steps.append(Step(kind, path, visit.source, visit.statement, variables, outcome))


def _is_copy(one: Any, other: Any) -> bool:
    return type(one) is type(other) and not isinstance(one, Real) and bool(one == other)


def _snapshot(returned: Any) -> Any:
    """What was returned, safe from a caller that goes on to change it, say by negating a score."""
    if isinstance(returned, dict | list | SimpleNamespace) or is_dataclass(returned):
        return copy(returned)
    if hasattr(returned, "__dict__") and "__eq__" not in vars(type(returned)):
        with suppress(Exception):  # not everything can be copied
            return copy(returned)
    return returned


def _is_simple(value: Any, players: int) -> bool:
    if type(value) is list or (type(value) is tuple and len(value) == players > 2):
        return len(value) <= 12 and all(isinstance(each, Real) for each in value)
    return value is None or isinstance(value, Real)
