"""What a trace cannot read, and what it tells the student about that."""

import re
from collections import defaultdict

from gamelib.recording.returned import is_number, parts
from gamelib.recording.source import Source
from gamelib.recording.tracer import Path, Recording
from gamelib.search.solving.null_window import null_window_value

_AS_GOOD_AS_INFINITE = 10**6

HOW_TO_READ = (
    "Values are read when each state, as game.result returned it, is passed to a function "
    "written with def, which returns its value."
)
_SAMPLES = (
    "No values or cut-offs are shown: this search follows one move a visit, as playouts do, and "
    "a playout's result is not a node's value. For a tree of visits, trace gamelib's mcts."
)
_PROVES = (
    "No values or cut-offs are shown: this search seems to work with proof numbers, which are "
    "not values. For a tree of those, trace gamelib's pn_search."
)
_SOLVES = (
    "No values or cut-offs are shown: solve asks about a node many times, and each answer is only "
    "a bound, on a scale of its own. To watch one such question, trace lesson 14's probe."
)
_UNMATCHED = (
    "No values or cut-offs are shown: the search's calls could not be matched with its nodes. "
    "That happens with playouts, a loop in place of recursion, a tree that is built before it is "
    f"scored, or a state that is overwritten by its child. {HOW_TO_READ} For a tree of visits or "
    "of proof numbers, trace gamelib's mcts or pn_search."
)
LOST = (
    "Some calls are missing: the search works on states that could not be placed in the tree. "
    f"Use only the game that the search is given. {HOW_TO_READ}"
)
UNCALLED = (
    "A blank node's value could not be read: no call on it was seen, as happens when a cache "
    f"answers, or the parent scores it. {HOW_TO_READ}"
)
NO_NUMBER = (
    "A blank node's value could not be read from what was returned. Return a number, or a "
    "tuple or a dict that always has the value in the same place."
)
DOUBTFUL = (
    "A number with ? was returned, but need be neither the node's value nor a bound on it, "
    "since moves that could change it were not searched."
)
SELECTIVE = (
    "Some moves were left out with no cut-off, as in quiescence search. The numbers are those "
    "that the search returned, and take no account of those moves."
)
AT_ODDS = (
    "The numbers are those that the search returned. They are not all minimax values: somewhere "
    "one is not the best of the node's children, or is at odds with a finished game."
)
HELPED = (
    "These are not minimax values: the rows marked ALLY take the child that is best for the other "
    "player, as if to help. In minimax they would take the one that is worst for that player."
)
NO_WINDOW = (
    "No window was found. If the search has one, name its ends alpha and beta, so that its "
    "bounds can be told from values."
)


def why_unreadable(recording: Recording, windowed: set[Source]) -> str:
    """Why none of the search's numbers can be taken for a node's value; or "".

    `windowed` holds the functions that have an alpha and a beta.
    """
    if any(step.source.code is null_window_value.__code__ for step in recording.steps):
        return _SOLVES
    if _proves(recording, windowed):
        return _PROVES
    if recording.is_unmatched:
        return _UNMATCHED
    return _SAMPLES if _samples(recording, windowed) else ""


def _proves(recording: Recording, windowed: set[Source]) -> bool:
    """Does it name disproof numbers, or score every finished game as 0 and ∞, in either order?"""
    sources = {step.source for step in recording.steps} - windowed
    if any(re.search(r"disproof|\bdn\b", line) for each in sources for line in each.lines):
        return True
    endings = [
        sorted(filter(is_number, parts(step.outcome).values()))
        for step in recording.steps
        if step.kind == "return" and not recording.positions[step.path].moves
    ]
    return bool(endings) and all(
        len(pair) == 2 and pair[0] == 0 and pair[1] >= _AS_GOOD_AS_INFINITE for pair in endings
    )


def _samples(recording: Recording, windowed: set[Source]) -> bool:
    """Does a function make, or follow, one move on each visit to a node, and not the same one?"""
    children: dict[tuple[str, Source, Path], list[set[Path]]] = defaultdict(list)
    for step in recording.steps:
        if step.kind not in ("make", "enter") or step.is_errand or step.source in windowed:
            continue
        if step.path and (visits := children[step.kind, step.source, step.path[:-1]]):
            visits[-1].add(step.path)
        for kind in ("make", "enter") if step.kind == "enter" else ():
            children[kind, step.source, step.path].append(set())
    return any(
        len(set().union(*visits)) > 1 and all(len(each) <= 1 for each in visits)
        for visits in children.values()
    )
