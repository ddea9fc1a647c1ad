"""Checks for 10_the_horizon_effect."""

import random
from collections.abc import Sequence
from functools import cache, partial
from itertools import accumulate, chain, zip_longest
from math import inf
from typing import Any

from gamelib.checking import ByHand, Case, InCode, Question, cases, noisy_trees
from gamelib.checking.in_code import returned, without_the_game, written
from gamelib.checking.noisy_trees import Spot, random_spot, walk
from gamelib.checking.verdict import Exercise
from gamelib.core.game import State
from gamelib.core.referee import Referee
from gamelib.view.drawing.layout import Box
from gamelib.view.drawing.svg import MUTED, Picture, captioned
from gamelib.view.drawing.trees import draw_tree
from gamelib.view.drawing.words import value_text

_MUST_CAPTURE = "Nobody has to capture. The mover may always stand pat, and keep the evaluation."
_QUIET_TOO = "Follow only the noisy moves. Standing pat takes the place of the quiet ones."
_ONE_PLY = "Do not stop after one capture. The reply may be a capture too, and so may the next."


def _settled(
    game: Any,
    state: State,
    alpha: float = -inf,
    beta: float = inf,
    plies: float = inf,
    **flaw: bool,
) -> float:
    moves = game.actions(state) if flaw.get("quiet_too") else game.noisy_actions(state)
    best = -inf if flaw.get("forced") and moves else game.evaluate(state)
    for move in moves if plies else ():
        if best >= beta:
            break
        child = game.result(state, move)
        best = max(best, -_settled(game, child, -beta, -max(alpha, best), plies - 1, **flaw))
    return best


def _stand_pat(generator: random.Random) -> Question | None:
    tops = [random_spot(generator, 3, (0, 1, 1, 2))._replace(noisy=False) for _ in range(3)]
    if not 13 <= sum(1 for top in tops for _ in walk(top)) <= 17:
        return None

    def answer(**flaw: Any) -> dict[str, Any]:
        starts = [noisy_trees.case(top, 1) for top in tops]
        values = {n: -_settled(*start[:2], **flaw) for n, start in zip("BCD", starts, strict=True)}
        return values | {"move": max(values, key=values.__getitem__)}

    right, hasty = answer(), answer(plies=0)
    if right["move"] == hasty["move"] or len({right[name] for name in "BCD"}) < 3:
        return None
    root = Box("max", name="A", children=[noisy_trees.boxes(top, False) for top in tops])
    for box, name in zip(root.children, "BCD", strict=True):
        box.name = name
    words = " ".join(f"{n}: {noisy_trees.described(t)}." for n, t in zip("BCD", tops, strict=True))
    picture = captioned(draw_tree(root, words, ("MAX", "MIN"), horizon=1), noisy_trees.KEY)
    return Question(
        picture,
        right,
        {
            _MUST_CAPTURE: answer(forced=True),
            _QUIET_TOO: answer(quiet_too=True),
            _ONE_PLY: answer(plies=1),
        },
        "Work upwards. A node's value is the best, for its mover, of its own evaluation and the "
        "values of the children along thick lines. MIN wants the lowest.",
        f"Without quiescence, MAX would have chosen {hasty['move']}.",
        lambda: picture,
    )


@cache
def _exchanges(seed: int) -> list[Case]:
    generator, found = random.Random(seed), []
    for number in range(300):
        mine, yours = (
            generator.choices((1, 3, 5, 8, 9), k=generator.randint(0, 1 + number // 75))
            for _ in range(2)
        )
        victim = generator.choice((1, 3, 5, 8, 9))
        note = f"with victim = {victim}, mine = {mine} and yours = {yours}"
        found.append(Case(cases.TICTACTOE, cases.TICTACTOE.initial, (victim, mine, yours), note))
    return sorted(found, key=lambda case: len(case.extra[1] + case.extra[2]))


def _balances(case: Case, cheapest_first: bool = True) -> list[int]:
    """What I have won after each capture, if both sides go on for as long as they can."""
    victim, *sides = case.extra
    mine, yours = map(sorted, sides) if cheapest_first else sides
    takers: list[Any] = [*chain.from_iterable(zip_longest(mine, yours)), None]
    taken = [victim, *takers][: takers.index(None)]
    return list(
        accumulate((-worth if n % 2 else worth for n, worth in enumerate(taken)), initial=0)
    )


def _exchanged(
    case: Case, must: tuple[int, ...] = (), first: bool = False, **flaw: Any
) -> list[int]:
    """The players in `must` cannot stop, and with `first`, I cannot decline to begin."""
    *earlier, value = _balances(case, **flaw)
    for ply, balance in reversed(list(enumerate(earlier))):
        if not (first if ply == 0 else ply % 2 in must):
            value = (min if ply % 2 else max)(value, balance)
    return [value]


def _chain(case: Case) -> Picture:
    balances = _balances(case)
    nodes = [Box("min" if n % 2 else "max", value_text(each)) for n, each in enumerate(balances)]
    for parent, child in zip(nodes, nodes[1:], strict=False):
        parent.children = [child]
    picture = draw_tree(nodes[0], f"The balances are {balances}.", ("I", "you"))
    return captioned(picture, "What I have won after each capture. Either of us may stop.", MUTED)


def _with_allowance(case: Case, search: Any) -> Case:
    """Allow half as many nodes again as `search` makes."""
    counted = Referee(case.game)
    search(counted, case.state, *case.extra)
    return case._replace(allowed=3 * counted.nodes // 2 + 5)


@cache
def _skirmishes(seed: int) -> list[Case]:
    generator, window = random.Random(seed), (-inf, inf)
    small = [random_spot(generator, 1 + n % 4, (0, 1, 2, 2)) for n in range(200)]
    small.sort(key=lambda spot: len([*walk(spot)]))
    large = [random_spot(generator, 5, (4,), noise=0.9, largest=999) for _ in range(12)]
    found = [noisy_trees.case(spot, n % 2, extra=window) for n, spot in enumerate(small + large)]
    return found[:200] + [_with_allowance(case, _settled) for case in found[200:]]


def _quiet_value(case: Case, **flaw: Any) -> list[float]:
    return [_settled(case.game, case.state, **flaw)]


@cache
def _frontiers(seed: int) -> list[Case]:
    """One ply. A quiet move gains at most the margin, unless it gets out of check."""
    generator, found = random.Random(seed), []
    for number in range(300):
        player, margin, score = number % 2, generator.randint(1, 3), generator.randint(-4, 4)
        sign, in_check, children = -1 if player else 1, generator.random() < 0.3, []
        for _ in range(1 + number // 75):
            noisy = generator.random() < 0.4
            gain = generator.randint(-5, 9 if noisy or in_check else margin)
            children.append(Spot(sign * (score + gain), noisy=noisy))
        alpha = score + generator.randint(-2, 7)
        futile = score + margin <= alpha and not in_check
        details = {"extra": (alpha, margin), "note": f"with alpha = {alpha} and margin = {margin}"}
        root = Spot(sign * score, tuple(children), in_check=in_check)
        allowed = sum(child.noisy for child in children) if futile else None
        found.append(noisy_trees.case(root, player, allowed=allowed, **details))
    return found


def _last_ply(
    case: Case,
    hopes: bool = True,
    even_in_check: bool = False,
    captures: bool = True,
    gains: bool = True,
) -> list[float]:
    game: Any = case.game
    alpha, margin = case.extra
    hope, moves, floor = game.evaluate(case.state) + margin, game.actions(case.state), []
    if hope <= alpha and (even_in_check or not game.in_check(case.state)):
        moves = game.noisy_actions(case.state) if captures else []
        floor = [hope if gains else hope - margin] if hopes else []
    values = [-game.evaluate(game.result(case.state, move)) for move in moves]
    return [max(values + floor, default=-inf)]


def _true_of_last_ply(case: Case) -> list[int]:
    game: Any = case.game
    value = max(-game.evaluate(child) for child in cases.children(game, case.state).values())
    return list(range(value, max(value, case.extra[0]) + 1))


def _not_a_bound(case: Case, answer: Any, right: Sequence[Any]) -> str:
    if len(right) == 1:
        return returned(case, answer, right)
    return (
        f"your function returned {written(answer)}. The true value is {right[0]}, so an upper "
        f"bound must be from {right[0]} to alpha."
    )


def _extending(
    game: Any,
    state: State,
    depth: int,
    spare: float,
    alpha: float = -inf,
    beta: float = inf,
    replies: bool = False,
    shared: bool = False,
) -> float:
    if depth == 0 or game.is_terminal(state):
        return float(game.evaluate(state))
    best = -inf
    for move in game.actions(state):
        child = game.result(state, move)
        free = spare > 0 and game.in_check(state if replies else child)
        rest = depth - 1 + free, spare - free, -beta, -max(alpha, best), replies, shared
        best = max(best, -_extending(game, child, *rest))
        spare -= free and shared
        if best >= beta:
            break
    return best


@cache
def _checking_games(seed: int) -> list[Case]:
    generator, found = random.Random(seed), []
    for number in range(306):
        if number < 300:
            root = random_spot(generator, 2 + number % 4, (1, 1, 2), noise=0, checks=0.5)
            depth, spare = generator.randint(1, 2), generator.randint(0, 2)
        else:
            root = random_spot(generator, 6, (4,), noise=0, checks=0.4, largest=999)
            depth, spare = 4, 2
        note = f"with depth = {depth} and spare = {spare}"
        found.append(noisy_trees.case(root, number % 2, extra=(depth, spare), note=note))
    large = [_with_allowance(case, _extending) for case in found[300:]]
    return cases.smallest_first(found[:300]) + large


def _extended(case: Case, spare: float | None = None, **flaw: Any) -> list[float]:
    depth, given = case.extra
    return [_extending(case.game, case.state, depth, given if spare is None else spare, **flaw)]


_FORGETS = (
    "The quiet moves were skipped, but they are still there, and may be better than any noisy one. "
    "What is the most that they could be worth?"
)
_IN_CHECK = "In check, a quiet move can gain more than the margin. Skip nothing there."

EXERCISES: dict[str, Exercise] = {
    "stand_pat": ByHand(_stand_pat),
    "exchange": InCode(
        _exchanges,
        _exchanged,
        {
            "I need not begin an exchange that loses. The answer is never below 0.": partial(
                _exchanged, first=True
            ),
            "Either side may stop at any point. A recapture that loses is not played.": partial(
                _exchanged, must=(0, 1)
            ),
            "Nobody has to capture, at the start or later. Let each side choose between going on "
            "and stopping.": partial(_exchanged, must=(0, 1), first=True),
            "Each side captures with its cheapest piece first. The lists are not sorted.": partial(
                _exchanged, cheapest_first=False
            ),
        },
        call=without_the_game,
        draw=_chain,
        mishaps=dict.fromkeys(("IndexError", "empty", "unpack"), "A side may have no piece left."),
    ),
    "quiesce": InCode(
        _skirmishes,
        _quiet_value,
        {
            _MUST_CAPTURE: partial(_quiet_value, forced=True),
            _QUIET_TOO: partial(_quiet_value, quiet_too=True),
            _ONE_PLY: partial(_quiet_value, plies=1),
        },
        too_slow="Keep the cut-offs. Standing pat counts as the first move: it may reach beta by "
        "itself, and otherwise it may raise alpha.",
        has_endings=False,
        draw=noisy_trees.draw,
    ),
    "last_ply": InCode(
        _frontiers,
        _true_of_last_ply,
        {
            _FORGETS: partial(_last_ply, hopes=False),
            _IN_CHECK: partial(_last_ply, even_in_check=True),
            f"Both bugs are still there. {_FORGETS} {_IN_CHECK}": partial(
                _last_ply, hopes=False, even_in_check=True
            ),
            "You count the skipped moves as worth the evaluation, but each may gain up to the "
            "margin on top of it.": partial(_last_ply, gains=False),
            "A noisy move can gain more than the margin, so those must still be tried.": partial(
                _last_ply, captures=False
            ),
        },
        _not_a_bound,
        too_slow="Keep the pruning. When the hope is no more than alpha, and the mover is not in "
        "check, make only the noisy moves.",
        has_endings=False,
        draw=noisy_trees.draw,
    ),
    "extended": InCode(
        _checking_games,
        _extended,
        {
            "Nothing is extended. A move that gives check must cost no depth.": partial(
                _extended, spare=0
            ),
            "There is no limit on the extensions. Each one uses up one of `spare`.": partial(
                _extended, spare=inf
            ),
            "It is the move that gives check that is free, and not the reply. Ask whether the "
            "child is in check.": partial(_extended, replies=True),
            "One move's extension must cost its siblings nothing. Hand down `spare - 1`, and leave "
            "`spare` itself alone.": partial(_extended, shared=True),
        },
        too_slow="Add alpha and beta, as arguments with defaults or in an inner function.",
        draw=noisy_trees.draw,
    ),
}
