"""What a student's function relies on, found without running it."""

import dis
import inspect
from collections.abc import Iterator, Sequence
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any

import gamelib
from gamelib.core.declarations import UNWATCHED

# An answer may call these, and whatever is declared `unwatched`, such as the features. Any other
# function of the package would do the student's work, so a new search needs no mention here.
_MAY_BE_USED = {
    *("random_move", "random_player", "random_tree", "solved_positions", "uniform_policy"),
    *("centres", "fives", "turned", "recorded_runs"),  # from lesson 6
    *("positions", "recorded_games", "run"),  # from lesson 9
    *("attempt", "problems", "recorded_attempts", "recorded_matches"),  # from lessons 10 and 11
    *("as_player", "challenge"),  # from lesson 12
    "solved_openings",  # from lesson 14
    *("progress_bar", "recorded_learning"),  # from lesson 15
    *("cross_table", "format_seconds", "format_speedup", "line_chart", "profile", "table"),
    *("proof_history", "shogi_pieces", "side_by_side", "timing", "trace", "visit_map"),
    *("show", "show_graph", "show_order", "show_sieges", "show_source", "show_threats"),
    *(
        "backup_drill",
        "chance_drill",
        "proving_drill",
        "pruning_drill",
        "selection_drill",
        "show_tree",
    ),
    *("defend", "exploration_slider", "play", "replay_game", "step_through", "weight_sliders"),
}


def _is_ours(function: FunctionType) -> bool:
    return str(function.__module__).partition(".")[0] == gamelib.__name__


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)


def _attributes_in(code: CodeType) -> Iterator[str]:
    """The names that follow a dot, or `from ... import`."""
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM"):
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _attributes_in(instruction.argval)


def things_used(function: Any) -> list[tuple[str, Any]]:
    """What `function` refers to by name, directly or through the student's other functions."""
    found: list[tuple[str, Any]] = [(getattr(function, "__name__", "it"), function)]
    for _, thing in found:  # the list grows
        inner = getattr(thing, "__wrapped__", None) or getattr(thing, "func", None)
        more = [(getattr(inner, "__name__", "it"), inner)] if callable(inner) else []
        if isinstance(thing, type) and thing.__module__ == getattr(function, "__module__", None):
            more += [(name, each) for name, each in vars(thing).items() if callable(each)]
        if isinstance(thing, FunctionType) and not _is_ours(thing):
            names, known = list(names_in(thing.__code__)), thing.__globals__
            more += [(name, known[name]) for name in names if name in known]
            more += [("a default argument", each) for each in thing.__defaults__ or ()]
            for name, cell in zip(thing.__code__.co_freevars, thing.__closure__ or (), strict=True):
                with suppress(ValueError):  # it has no value yet
                    more.append((name, cell.cell_contents))
            modules = [each.__name__ for _, each in more if isinstance(each, ModuleType)]
            if any(name.split(".")[0] == "gamelib" for name in [*names, *modules]):
                taken = list(_attributes_in(thing.__code__))  # a `solve` of their own is not ours
                for module in gamelib, gamelib.ladder:
                    more += [(n, getattr(module, n)) for n in taken if n in module.__all__]
        found += [each for each in more if not any(each[1] is old for _, old in found)]
    return found


def own_source(function: Any) -> tuple[str, dict[str, Any]]:
    """The source of `function` and its helpers, and the names that they share."""
    shared, sources = inspect.unwrap(function).__globals__, []
    for _, thing in things_used(function):
        is_theirs = isinstance(thing, FunctionType) and thing.__globals__ is shared
        if is_theirs and thing.__qualname__.isidentifier():  # no method, lambda or inner function
            sources.append(inspect.getsource(thing))
    return "\n".join(reversed(sources)), shared


def ready_made_search(function: Any, barred: Sequence[type] = ()) -> str:
    """The name of a search from the package, or a barred class, that `function` uses, or ""."""
    for _, thing in things_used(function):
        if any(thing is each for each in barred):
            return str(thing.__name__)
        if not (isinstance(thing, FunctionType) and _is_ours(thing)):
            continue
        is_inner = "." in thing.__qualname__  # a method, or the player that `as_player` makes
        if not (is_inner or thing.__name__ in _MAY_BE_USED or thing.__code__ in UNWATCHED):
            return str(thing.__name__)
    return ""
