"""Find the line at fault, by trying small changes to a copy of the student's code."""

import __future__

import ast
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import partial, reduce
from time import monotonic
from typing import Any

from gamelib.checking import diagnoses, mutants
from gamelib.checking.borrowing import own_source, things_used
from gamelib.checking.mutants import NUMBER, RETURN, SIGN, TEST, expression
from gamelib.checking.running import Mishap, run
from gamelib.checking.slips import Explanation
from gamelib.core import browser

# A step is a call, or a turn of a loop. All of them take a few seconds.
_ALL_STEPS, _STEPS_ON_THE_SMALLEST, _MOST_VARIANTS = 800_000, 10_000, 1_000
# A variant that doubles its data at each step would take the kernel down long before that.
_MOST_BYTES, _BETWEEN_LOOKS = 200_000_000, 0.005
_MOST_LINES = 3
_FALSE = "what counts as false (0 and {} do)"
_ADDS = "whether it should add to the old value or replace it"


def _cures(node: Any) -> Iterator[tuple[str, ast.AST]]:
    """The slips, and the changes that undo them."""
    if not isinstance(node, ast.Return):
        yield from mutants.slips(node)
    match node:
        case ast.Expr(value) if not isinstance(value, ast.Constant) or value.value in (0, 1):
            yield RETURN, ast.Return(value)
        case ast.Constant(int(number)) if not isinstance(number, bool):
            yield NUMBER, ast.Constant(number - 1)
            yield from ((NUMBER, expression(f"{sign}1e999")) for sign in ("-", ""))
        case ast.UnaryOp(ast.Not(), ast.Name(name)):
            yield _FALSE, expression(f"{name} is None")
        case ast.BoolOp(ast.Or(), [ast.Name(name), other]):
            yield _FALSE, ast.IfExp(expression(f"{name} is None"), other, expression(name))
        case ast.If(test, body, [ast.If() as second]):
            both = ast.If(ast.Constant(True), [ast.If(test, body, []), second], [])
            yield "whether the `elif` should be an `if`, after the test", both
        case ast.BinOp(left, ast.FloorDiv(), right):
            yield "the division (// rounds down)", ast.BinOp(left, ast.Div(), right)
        case ast.BoolOp(operator, values) if any(isinstance(v, ast.BinOp) for v in values):
            bitwise = ast.BitAnd() if isinstance(operator, ast.And) else ast.BitOr()
            joined = reduce(lambda left, right: ast.BinOp(left, bitwise, right), values)
            yield "`and` and `or`, which do not work bit by bit,", joined
        case ast.For(body=[*before, ast.If(test, body, [ast.Return() as last])], orelse=[]):
            loop = copy(node)
            loop.body = [*before, ast.If(test, body, [])]
            both = ast.If(ast.Constant(True), [loop, last], [])
            yield "the `else` that returns before all are tried, in the loop that begins", both
        case ast.For(body=[*inside, ast.Return() as last], orelse=[]) if inside:
            loop = copy(node)
            loop.body = inside
            both = ast.If(ast.Constant(True), [loop, last], [])
            yield "how far the `return` is indented, in the loop that begins", both


def _first_cures(functions: Sequence[str], node: Any) -> Iterator[tuple[str, ast.AST]]:
    """A minus lost before a search is tried early, or `min` for `max` would take the blame."""
    yield from _cures(node)
    match node:
        case ast.Call(ast.Name(called)) if called in functions:
            yield SIGN, ast.UnaryOp(ast.USub(), node)


def _omissions(variables: Sequence[str], node: Any) -> Iterator[tuple[str, ast.AST]]:
    """A minus, a `not` or a 1 that was left out, or a term too many."""
    match node:
        case ast.Name(name) if name not in (*variables, "inf"):
            pass
        case ast.Name(_, ast.Load()) | ast.Subscript(_, _, ast.Load()) | ast.Call():
            yield SIGN, ast.UnaryOp(ast.USub(), node)
            yield TEST, ast.UnaryOp(ast.Not(), node)
            for operator in ast.Add(), ast.Sub():
                yield "whether a value is off by one", ast.BinOp(node, operator, ast.Constant(1))
        case ast.Constant(int()):
            yield SIGN, ast.UnaryOp(ast.USub(), node)
        case ast.BinOp(left):
            yield "the arithmetic", left
        case ast.Assign([ast.Name() | ast.Subscript() as target], value):
            yield _ADDS, ast.AugAssign(target, ast.Add(), value)
        case ast.AugAssign(target, _, value):
            yield _ADDS, ast.Assign([target], value)


def _other_names(
    names: Sequence[str], spared: set[ast.AST], node: Any
) -> Iterator[tuple[str, ast.AST]]:
    is_read = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
    if is_read and node.id in names and node not in spared:
        yield from (("which variables it uses", expression(n)) for n in names if n != node.id)


def _more_arguments(
    functions: Sequence[str], names: Sequence[str], node: Any
) -> Iterator[tuple[str, ast.AST]]:
    match node:
        case ast.Call(ast.Name(called) as function, given, keywords) if called in functions:
            for name in names:
                longer = ast.Call(function, [*given, expression(name)], keywords)
                yield "whether an argument is missing", longer


def _exponents(tree: ast.AST) -> set[ast.AST]:
    """Another variable in one of these places could make one step take for ever."""
    powers = (node for node in ast.walk(tree) if isinstance(node, ast.BinOp))
    rights = (node.right for node in powers if isinstance(node.op, ast.Pow | ast.LShift))
    return {node for right in rights for node in ast.walk(right)}


def _memory_gauge() -> Callable[[], int]:
    if browser.IN_BROWSER:
        return browser.memory_taken
    from psutil import Process

    process = Process()
    return lambda: int(process.memory_info().rss)


class _Trials:
    """Tries variants within one budget, starting with the cases that have failed the others."""

    def __init__(self, is_right: Callable[[Any, int], bool], count: int, failed: int):
        self._is_right, self._order = is_right, list(dict.fromkeys([0, failed, *range(count)]))
        self.left, self._floor = _ALL_STEPS, 0
        self._memory, self._next_look = _memory_gauge(), 0.0
        self._most_memory = self._memory() + _MOST_BYTES

    def step(self) -> bool:
        self.left -= 1
        if monotonic() > self._next_look:  # it is too slow to look at every step
            self._next_look = monotonic() + _BETWEEN_LOOKS
            if self._memory() > self._most_memory:
                self.left = -1
        if self.left < max(0, self._floor):
            raise Mishap("it ran out of steps.")
        return True

    def passes(self, function: Any) -> bool:
        for place, number in enumerate(self._order):
            self._floor = 0 if number else self.left - _STEPS_ON_THE_SMALLEST
            if not self._is_right(function, number):
                if place > 1:
                    self._order.insert(1, self._order.pop(place))
                return False
        return True


def line_at_fault(
    function: Any, is_right: Callable[[Any, int], bool], count: int, failed: int, thorough: bool
) -> Explanation | None:
    """The lines in which one change makes is_right(function, n) true for all `count` cases.

    A change in one line can make up for a slip in another, so the first found may be innocent.
    """
    try:
        source, shared = own_source(function)
        tree, name = mutants.count_steps(ast.parse(source)), function.__name__
    except (AttributeError, OSError, SyntaxError):  # it is no plain function, or has no source
        return None
    if not any(isinstance(node, ast.FunctionDef) and node.name == name for node in tree.body):
        return None
    trials, used = _Trials(is_right, count, failed), dict(things_used(function))
    variables = {
        node.arg if isinstance(node, ast.arg) else node.id: None
        for node in ast.walk(tree)
        if isinstance(node, ast.arg) or (isinstance(node, ast.Name) and type(node.ctx) is ast.Store)
    }

    def rebuilt() -> Any:
        names = shared | {mutants.STEP: trials.step}
        names |= {key: copy(each) for key, each in used.items() if type(each) in (list, dict, set)}
        exec(compile(tree, "<variant>", "exec", __future__.annotations.compiler_flag), names)
        return names[name]

    def passes() -> bool:
        try:
            variant = run(rebuilt)
        except Mishap as mishap:
            if mishap.diagnosis == diagnoses.OUT_OF_TIME:
                raise
            return False
        return trials.passes(variant)

    functions = [node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    stages: list[mutants.Changes] = [
        partial(_first_cures, functions),
        partial(_more_arguments, functions, [*variables]),
    ]
    if thorough:
        stages.append(partial(_omissions, [*variables]))
        stages.append(partial(_other_names, [*variables], _exponents(tree)))
    found, tries = dict[int, str](), iter(range(_MOST_VARIANTS))  # what to look at, by line
    # Mishap is an interrupt here. And if a fresh copy passes as it is, then no line is to blame.
    with suppress(Mishap, KeyboardInterrupt, NotImplementedError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for stage in [] if passes() else stages:
            for _, (kind, old, _) in zip(tries, mutants.variants(tree, stage), strict=False):
                if trials.left < 0 or len(found) == _MOST_LINES:
                    break
                if old.lineno not in found and passes():
                    found[old.lineno] = kind
            if found or trials.left < 0:
                break
    if not found:
        return None
    lines = source.split("\n")
    places = [f"{kind} in this line: {lines[number - 1].strip()}" for number, kind in found.items()]
    advice = "One small change makes your code pass this whole check. Look at "
    return advice + "\nOr else at ".join(places), f"{diagnoses.ONE_SLIP}: {[*found.values()][0]}"
