"""Checks for 11_threat_analysis."""

import random
from collections.abc import Sequence
from functools import cache, partial
from itertools import combinations, product
from math import inf
from typing import Any

from gamelib.checking import ByHand, Case, InCode, Question, cases
from gamelib.checking.flaws import in_order
from gamelib.checking.in_code import as_truth, plain, without_the_game, written
from gamelib.checking.verdict import Exercise
from gamelib.core.threats import Threat, ThreatOrder, Threats
from gamelib.games.shogi.threats import ORDER
from gamelib.view.drawing import svg
from gamelib.view.drawing.svg import Picture
from gamelib.view.pictures.orders import show_order

_NOT_ABOVE = '"Not above" is not the same as "below". Two ranks may be equal, or incomparable.'
_DIRECT = "One rank is below another if any path leads down to it, and not only a single line."


def _as_threats(ranks: Sequence[str]) -> list[Threat]:
    return [Threat(rank, number, 0) for number, rank in enumerate(ranks, start=1)]


def _page(lines: Sequence[str]) -> Picture:
    written_out = (
        svg.text(12, 22 + 23 * number, line, 14, text_anchor="start")
        for number, line in enumerate(lines)
    )
    return Picture("".join(written_out), 430, 23 * len(lines) + 20, " ".join(lines))


def _reading(generator: random.Random) -> Question | None:
    ranks = [rank for rank in ORDER.edges if rank[0] != "T"]
    yours, mine = (_as_threats(generator.sample(ranks, count)) for count in (4, 2))
    asked, top = generator.choice(ranks[3:]), ORDER.top(yours)
    if len(top) < 2:
        return None
    moves: list[tuple[Threat | None, str | None]] = [(None, None)]  # what it resolves, and makes
    moves += [(generator.choice(some), None) for some in (top, [t for t in yours if t not in top])]
    moves += [(None, rank) for rank in generator.sample(ranks, 3)]
    generator.shuffle(moves)

    def pruned(not_above: bool = False, defences: bool = False, idle: bool = True) -> list[int]:
        def slow(resolved: Threat | None, new: str | None) -> bool:
            if new is None:
                return (defences or resolved not in top) and (idle or resolved is not None)
            if not_above:
                return not any(ORDER.below(threat.rank, new) for threat in top)
            return ORDER.outranked(new, top)

        return [number for number, move in enumerate(moves, start=1) if slow(*move)]

    sides = {"M": Threats(mine, yours), "O": Threats(yours, mine)}
    answer = {
        "ranks below": sum(ORDER.below(rank, asked) for rank in ORDER.ranks),
        "top": [threat.target for threat in top],
        "control": next((side for side in sides if ORDER.has_control(sides[side])), "N"),
        "pruned": pruned(),
    }
    lines = [f"How many ranks are below {asked}?", "", "The opponent's threats:"]
    lines += [f"Number {threat.target} is {threat.rank}." for threat in yours]
    lines += ["", f"The mover's threats are {mine[0].rank} and {mine[1].rank}.", ""]
    for number, (resolved, new) in enumerate(moves, start=1):
        does = f"defends against number {resolved.target}" if resolved else "defends nothing"
        lines.append(f"Move {number} {does}, and makes {f'a new {new}' if new else 'no threat'}.")
    picture = svg.side_by_side(show_order(ORDER), _page(lines))
    return Question(
        picture,
        answer,
        {
            _DIRECT: {"ranks below": len(ORDER.edges[asked])},
            "The top is every threat that no other outranks. There may be more than one.": {
                "top": [top[0].target]
            },
            _NOT_ABOVE: {"pruned": pruned(not_above=True)},
            "A defence against a top threat is spared.": {"pruned": pruned(defences=True)},
            "Doing nothing at all is the slowest move there is.": {"pruned": pruned(idle=False)},
        },
        "Follow the lines downwards. Control needs one threat that is above all of the other "
        "side's. A move is spared if it defends against a top threat, or makes a threat that is "
        "below neither of them.",
        f"The top threats are {top[0].rank} and {top[1].rank}, and no path joins them.",
        lambda: picture,
    )


def _edges(generator: random.Random, size: int) -> dict[str, list[str]]:
    names = generator.sample("abcdefg"[:size], size)  # so that sorting by name is no answer
    return {
        name: sorted(lower for lower in names[max(0, n - 3) : n] if generator.random() < 0.55)
        for n, name in enumerate(names)
    }


def _ordered_case(edges: dict[str, list[str]], **lists: list[str]) -> Case:
    note = "with " + ", ".join(f"{name} = {ranks}" for name, ranks in lists.items())
    return Case(cases.TICTACTOE, cases.TICTACTOE.initial, (edges, *lists.values()), note)


@cache
def _two_lists(seed: int) -> list[Case]:
    """Small orders, each with two lists of its ranks."""
    generator, drawn = random.Random(seed), list[Any]()
    for number in range(400):
        edges, most = _edges(generator, 2 + number // 67), 3 if number >= 67 else 2
        drawn.append(
            (edges, *(generator.sample([*edges], generator.randint(0, most)) for _ in "12"))
        )
    # Two separate chains expose mistakes that other orders hide, and are seldom drawn at random.
    chains = {"a": ["b"], "b": [], "c": ["d"], "d": []}
    drawn[200:200] = [(chains, [*x], [*y]) for x, y in product(combinations(chains, 2), repeat=2)]
    return [_ordered_case(edges, mine=mine, yours=yours) for edges, mine, yours in drawn]


def _one_list(seed: int) -> list[Case]:
    return [_ordered_case(case.extra[0], ranks=case.extra[1]) for case in _two_lists(seed)]


def _moves(seed: int) -> list[Case]:
    found = []
    for number, case in enumerate(_two_lists(seed)):
        edges, _, new = case.extra
        top = list(_top(case)[0])
        found.append(
            _ordered_case(edges, top=top, resolved=top[:1] if number % 5 == 0 else [], new=new)
        )
        if len(top) > 1:
            found.append(_ordered_case(edges, top=top, resolved=[], new=new[:1]))
    return found


def _with_below(function: Any, game: Any, state: Any, edges: Any, *lists: Any) -> Any:
    return function(ThreatOrder(edges).below, *lists)


def _diagram(case: Case) -> Picture:
    return show_order(ThreatOrder(case.extra[0]))


def _top(case: Case, how: str = "") -> list[tuple[str, ...]]:
    below, ranks = ThreatOrder(case.extra[0]).below, sorted(case.extra[1])
    if how == "above all":
        return [tuple(a for a in ranks if all(a == b or below(b, a) for b in ranks))]
    if how == "bottom":
        return [tuple(a for a in ranks if not any(below(b, a) for b in ranks))]
    top = tuple(a for a in ranks if not any(below(a, b) for b in ranks))
    return [(rank,) for rank in top] or [()] if how == "one" else [top]


def _control(case: Case, how: str = "") -> list[bool]:
    edges, mine, yours = case.extra
    order = ThreatOrder(edges)

    def beats(one: str, other: str) -> bool:
        if how == "direct":
            return other in edges[one]
        if how == "not below":
            return not order.below(one, other)
        return order.below(other, one) or (how == "equal" and one == other)

    if how == "between them":
        return [bool(mine) and all(any(beats(m, y) for m in mine) for y in yours)]
    if how == "each of yours":
        return [all(any(beats(m, y) for m in mine) for y in yours)]
    if how == "all of mine":
        return [bool(mine) and all(beats(m, y) for m in mine for y in yours)]
    return [any(all(beats(m, y) for y in yours) for m in mine)]


_SLOW_FLAWS = {
    "no threat": "With no threat against the mover, no move is too slow.",
    "defences": "A defence need make no threat. Spare a move that resolves a top threat.",
    "not above": _NOT_ABOVE,
}


def _slow(case: Case, flaws: Sequence[str] = ()) -> list[bool]:
    edges, top, resolved, new = case.extra
    below = ThreatOrder(edges).below
    if (not top and "no threat" not in flaws) or (resolved and "defences" not in flaws):
        return [False]
    if "not above" in flaws:
        return [not any(below(threat, rank) for threat in top for rank in new)]
    enough = all if "below all" in flaws else any
    return [all(enough(below(rank, threat) for threat in top) for rank in new)]


_WAYS = (0, 1), (1, 0), (1, 1), (1, -1)


@cache
def _crowded_boards(seed: int) -> list[Case]:
    generator = random.Random(seed)
    states = [cases.connect_four(generator, 5 + number // 8) for number in range(200)]
    return [Case(cases.CONNECT_FOUR, state) for state in states]


def _four_threats(case: Case, how: str = "") -> list[Any]:
    rows = cases.CONNECT_FOUR.rows(case.state)
    marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
    found: dict[str, list[Threat]] = {"X": [], "O": []}
    for (row, column), (down, across) in product(marks, _WAYS[: 3 if how == "slant" else 4]):
        line = [(row + n * down, column + n * across) for n in range(4)]
        stones = [marks.get(cell, "?") for cell in line]
        for mark, threats in found.items():
            if sorted(stones) == [".", mark, mark, mark]:
                gap = line[stones.index(".")]
                now = marks.get((gap[0] + 1, gap[1])) != "." or how == "all now"
                threat = Threat("now", gap, inf) if now else Threat("later", gap, 0)
                missed = how == "ends" and stones.index(".") in (1, 2)
                ends = [(row + n * down, column + n * across) for n in (-1, 4)]
                missed |= how == "exactly" and mark in map(marks.get, ends)
                if not missed and threat not in threats:
                    threats.append(threat)
    sides = "XO" if case.state.player == 0 or how == "X first" else "OX"
    return [_both_sorted([found[mark] for mark in sides])]


def _both_sorted(answer: Any) -> Any:
    return tuple(map(in_order, plain(answer))) if isinstance(answer, list | tuple) else answer


def _wrong_threats(case: Case, answer: Any, right: Sequence[Any]) -> str:
    pair = isinstance(answer, tuple) and len(answer) == 2
    if not (pair and all(isinstance(side, tuple) for side in answer)):
        return f"your function returned {written(answer)}, and not Threats(mine, yours)."
    for name, given, wanted in zip(Threats._fields, answer, right[0], strict=True):
        if missing := [threat for threat in wanted if threat not in given]:
            near = [each for each in given if isinstance(each, tuple) and missing[0][1] in each]
            instead = f" For that cell, it has {written(near[0])}." if near else ""
            return f"`{name}` lacks the threat {written(missing[0])}.{instead}"
        if extra := [each for each in given if given.count(each) > wanted.count(each)]:
            finding = f"`{name}` has a threat too many: {written(extra[0])}."
            if extra[0] in wanted:
                finding += " A cell that completes two lines is still one threat."
            return finding
    raise AssertionError("the answer is right")


EXERCISES: dict[str, Exercise] = {
    "reading": ByHand(_reading),
    "top_ranks": InCode(
        _one_list,
        _top,
        cases.flawed(
            _top,
            {
                "above all": "A top rank need not be above all the others. It is enough that none "
                "is above it.",
                "bottom": "Those are the weakest. below(a, b) means that a is the weaker.",
                "one": "There may be several top ranks, so one pass that keeps the best so far "
                "will not do.",
            },
        ),
        tidy=in_order,
        call=_with_below,
        draw=_diagram,
        mishaps=dict.fromkeys(("IndexError", "empty"), "There may be no threats at all."),
    ),
    "has_control": InCode(
        _two_lists,
        _control,
        cases.flawed(
            _control,
            {
                "direct": _DIRECT,
                "not below": _NOT_ABOVE,
                "equal": "A rank is not above itself.",
                "between them": "One single threat of mine must be above all of yours. Two cannot "
                "share the work.",
                "each of yours": "You ask whether each threat of yours is below some threat of "
                "mine. Ask whether I have one single threat that is above them all.",
                "all of mine": "One threat of mine is enough. My weaker ones do not matter.",
            },
        ),
        tidy=as_truth,
        call=without_the_game,
        barred=[ThreatOrder],
        draw=_diagram,
    ),
    "too_slow": InCode(
        _moves,
        _slow,
        {
            " ".join(_SLOW_FLAWS[flaw] for flaw in flaws): partial(_slow, flaws=flaws)
            for count in (1, 2, 3)
            for flaws in combinations(_SLOW_FLAWS, count)
        }
        | {
            "A new threat is too weak if any one top threat is above it.": partial(
                _slow, flaws=["below all"]
            )
        },
        tidy=as_truth,
        call=_with_below,
        draw=_diagram,
    ),
    "four_threats": InCode(
        _crowded_boards,
        _four_threats,
        cases.flawed(
            _four_threats,
            {
                "X first": "`mine` are the threats of the side to move, who may be O.",
                "ends": "The empty cell may be in the middle of the four.",
                "exactly": "A cell that makes five or more in a row completes a four too.",
                "slant": "Diagonals slant both ways.",
                "all now": 'A threat with an empty cell under it is only "later".',
            },
        ),
        _wrong_threats,
        tidy=_both_sorted,
        has_endings=False,
        mishaps={"IndexError": "A line may run off the board, and the bottom row has none below."},
    ),
}
