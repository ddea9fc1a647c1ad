"""Checks for 09_proofs_in_bounded_memory."""

import random
from collections.abc import Sequence
from functools import cache, partial
from math import inf
from typing import Any

from gamelib.checking import ByHand, Case, InCode, Question, cases, circles
from gamelib.checking.in_code import without_the_game, written
from gamelib.checking.verdict import Exercise
from gamelib.core.game import State
from gamelib.view.drawing.layout import Box
from gamelib.view.drawing.svg import MUTED, Picture, captioned
from gamelib.view.drawing.trees import draw_tree
from gamelib.view.pictures.proof_trees import LEGEND, number_text, numbers_text

Pair = tuple[Any, Any]  # a proof number and a disproof number, or the limits on them


def _handed_down(
    children: Sequence[Pair],
    is_or: bool,
    limits: Pair,
    beyond: int = 1,
    capped: bool = True,
    others: str = "subtracted",
) -> tuple[int, Any, Any]:
    """The child that df-pn searches, and its two limits."""
    one, every = (0, 1) if is_or else (1, 0)
    best = min(range(len(children)), key=lambda index: children[index][one])
    rest = [child for index, child in enumerate(children) if index != best]
    overtaken = min((child[one] for child in rest), default=inf) + beyond
    taken = {"subtracted": rest, "ignored": [], "with itself": children}[others]
    new = {
        one: min(limits[one], overtaken) if capped else overtaken,
        every: limits[every] - sum(child[every] for child in taken),
    }
    return best, new[0], new[1]


def _box(numbers: Pair, is_or: bool, name: str = "", move: str = "") -> Box:
    return Box("max" if is_or else "min", numbers_text(*numbers), name=name, move=move, room=76)


def _total(children: Sequence[Pair], is_or: bool) -> Pair:
    proofs, disproofs = zip(*children, strict=True)
    return (min(proofs), sum(disproofs)) if is_or else (sum(proofs), min(disproofs))


def _two_calls(generator: random.Random) -> Question | None:
    def pair(least: int, most: int) -> Pair:
        return generator.randint(least, most), generator.randint(1, 9)

    lower = [pair(1, 4) for _ in range(3)]
    upper = generator.sample([_total(lower, False), pair(8, 16), pair(8, 16)], 3)
    root = _total(upper, True)
    limits = root[0] + generator.randint(6, 12), root[1] + generator.randint(4, 9)
    best, *first = _handed_down(upper, True, limits)
    tied = (
        sorted(p for p, _ in upper)[1] == root[0]
        or sorted(d for _, d in lower)[1] == upper[best][1]
    )
    if upper[best] != _total(lower, False) or tied:
        return None

    def answer(below_is_or: bool = False, **flaw: Any) -> dict[str, Any]:
        _, proof, disproof = _handed_down(upper, True, limits, **flaw)
        _, *second = _handed_down(lower, below_is_or, (proof, disproof), **flaw)
        keys = "proof limit", "disproof limit", "next proof limit", "next disproof limit"
        return dict(zip(keys, (proof, disproof, *second), strict=True))

    top = _box(root, True, "A")
    top.children = [_box(each, False, name) for each, name in zip(upper, "BCD", strict=True)]
    top.children[best].children = [
        _box(e, True, name) for e, name in zip(lower, "EFG", strict=True)
    ]
    words = f"An OR node A with the children {upper}. The best of them has the children {lower}."
    caption = f"{LEGEND} A's proof limit is {limits[0]}, and its disproof limit is {limits[1]}."
    picture = captioned(draw_tree(top, words, ("OR", "AND")), caption)
    below = _handed_down(lower, False, (first[0], first[1]))[0]
    return Question(
        picture,
        answer(),
        {
            "A child that only draws level with its rival is still as good. Its limit is the "
            "rival's number plus one.": answer(beyond=0),
            "The other children use up part of the sum. Take their numbers off the limit that "
            "you hand down.": answer(others="ignored"),
            "Take only the other children's numbers off the limit, and not the chosen child's "
            "own.": answer(others="with itself"),
            "The second call is made from an AND node, where the two numbers swap roles: it "
            "chooses by disproof number, and its proof number is a sum.": answer(below_is_or=True),
        },
        "For the number that is a minimum, hand down the runner-up's number plus one, or the "
        "node's own limit if that is less. For the number that is a sum, hand down the node's "
        "limit less the other children's numbers.",
        f"A searches {'BCD'[best]}, which has the smallest proof number. That searches "
        f"{'EFG'[below]}, which has the smallest disproof number.",
        lambda: picture,
    )


@cache
def _proofs(seed: int) -> list[Case]:
    """Each node at which the attacker is to move and win, with the table of such wins."""
    found = []
    for case in circles.graphs(seed, 250):
        plies = circles.distances(case.game, case.state)
        named = {s: n for s, n in plies.items() if not case.game.is_terminal(s)}
        table = ", ".join(f"{circles.name(case.game, s)}: {n}" for s, n in named.items())
        found += [
            Case(case.game, state, (named,), f"with the table {{{table}}}")
            for state in named
            if case.game.to_move(state) == case.game.to_move(case.state)
        ]
    return found


def _converting(case: Case, progress: bool = True, least: int = 1) -> list[int]:
    game, plies = case.game, case.extra[0]

    def will_do(child: State) -> bool:
        if game.is_terminal(child):
            return game.utility(child, game.to_move(case.state)) >= least
        return child in plies and (plies[child] < plies[case.state] or not progress)

    return [move for move, child in cases.children(game, case.state).items() if will_do(child)]


def _by_the_table_alone(case: Case) -> list[int]:
    below = cases.children(case.game, case.state)
    return [min(below, key=lambda move: case.extra[0].get(below[move], inf))]


def _no_progress(case: Case, move: Any, right: Sequence[Any]) -> str:
    chosen, better = cases.move_name(case, move), cases.move_names(case, right)
    return f"your function chose move {chosen}, which is no nearer to the win. Move {better} is."


def _rows_of_children(seed: int) -> list[Case]:
    generator, found = random.Random(seed), []
    for number in range(400):
        count, is_or = 1 + (number + 40) // 60 - (number % 50 == 49), number % 2 == 0
        columns = [generator.sample(range(1, 13), count) for _ in range(2)]
        children = list(zip(*columns, strict=True))
        total = _total(children, is_or)
        limits = [n + generator.choice((1, 2, 3, 8, inf)) for n in total]
        note = f"with children = {children}, is_or = {is_or} and the limits "
        note += " and ".join(map(number_text, limits))
        extra = children, is_or, *limits
        found.append(Case(cases.TICTACTOE, cases.TICTACTOE.initial, extra, note))
    return found


def _limits(case: Case, is_or: bool | None = None, **flaw: Any) -> list[tuple[int, Any, Any]]:
    children, given, proof, disproof = case.extra
    return [_handed_down(children, given if is_or is None else is_or, (proof, disproof), **flaw)]


def _row(case: Case) -> Picture:
    children, is_or = case.extra[:2]
    top = _box(_total(children, is_or), is_or)
    top.children = [_box(each, not is_or, move=f"child {n}") for n, each in enumerate(children)]
    levels = ("OR", "AND") if is_or else ("AND", "OR")
    return captioned(draw_tree(top, f"A node with the children {children}.", levels), LEGEND, MUTED)


def _searched(
    case: Case, stores_circles: bool = False, circle: bool = False, least: int = 1
) -> list[bool]:
    """Depth-first search with a table, as it is often written."""
    game, known, me = case.game, dict[State, bool](), case.game.to_move(case.state)
    if not stores_circles:
        return [case.state in circles.distances(game, case.state, least)]

    def wins(state: State, path: tuple[State, ...]) -> bool:
        if game.is_terminal(state):
            return game.utility(state, me) > 0
        if state in path:
            return circle
        if state not in known:
            below = (wins(child, (*path, state)) for child in cases.children(game, state).values())
            known[state] = any(below) if game.to_move(state) == me else all(below)
        return known[state]

    return [wins(case.state, ())]


@cache
def _tangles(seed: int) -> list[Case]:
    """Few random graphs fool a table that stores repetitions, so keep every one that does."""
    many = circles.graphs(seed, 4000)
    traps = [case for case in many if _searched(case) != _searched(case, stores_circles=True)]
    found = [case for number, case in enumerate(many) if number % 20 == 0 or case in traps]
    trap: dict[str, list[Any]] = {
        "root": ["R"],
        "R": ["A", "B"],
        "A": ["C", 1],
        "B": ["D"],
        "C": ["B"],
        "D": ["A"],
    }
    for at_b in ["D"], ["D", 0], [0, "D"]:  # the repetition may come first, or last
        found += [cases.tree_case(trap | {"B": at_b}), circles.for_min(trap | {"B": at_b})]
    for ending in 1, 0:  # long chains: few states, but a great many lines
        chain = {f"N{n}": [f"N{n + 1}"] * 3 for n in range(20)}
        note = "in a long game with few states and no circles"
        found.append(cases.tree_case(chain | {"N20": [ending]}, note=note, allowed=500))
    return found


def _shortest(case: Case, **flaw: Any) -> list[float]:
    return [circles.distances(case.game, case.state, **flaw).get(case.state, inf)]


def _why_too_short(case: Case, answer: Any, right: Sequence[Any]) -> str:
    if not isinstance(answer, int) or answer >= right[0]:
        return ""
    if right[0] == inf:
        return "Beware that all([]) is True, and a finished game has no children."
    return "Is a state that is marked in one round being used in the same round?"


@cache
def _webs(seed: int) -> list[Case]:
    generator, found = random.Random(seed), list(circles.graphs(seed, 300))
    for _ in range(6):
        graph: dict[str, list[Any]] = {
            f"N{n}": [f"N{generator.randrange(1 - n % 2, 60, 2)}" for _ in range(3 - n % 2)]
            for n in range(60)
        }
        for n in generator.sample(range(2, 60, 2), 6):
            graph[f"N{n}"].append(1)
        found.append(cases.tree_case(graph, note="in a tangled game of 60 nodes", allowed=12_000))
    return found


_DRAWS = "A draw is not a win."
_NOT_IN_THE_TABLE = "Not every child is in the table. A finished game never is, even a win."

EXERCISES: dict[str, Exercise] = {
    "two_calls": ByHand(_two_calls),
    "convert": InCode(
        _proofs,
        _converting,
        {
            "That child is won too, but its win is no shorter. A player who is content with that "
            "can go round in a circle for ever.": partial(_converting, progress=False),
            _DRAWS: partial(_converting, least=0),
            _NOT_IN_THE_TABLE: _by_the_table_alone,
            "That move ends the game, but not with a win.": partial(_converting, least=-1),
        },
        _no_progress,
        draw=circles.draw,
        mishaps=dict.fromkeys(
            ("KeyError", "returned None", "empty", "StopIteration"),
            _NOT_IN_THE_TABLE,
        ),
    ),
    "hand_down": InCode(
        _rows_of_children,
        _limits,
        {
            "The child may draw level with the runner-up. Its limit is one more.": partial(
                _limits, beyond=0
            ),
            "A child's limit can never be above its parent's. Take the smaller.": partial(
                _limits, capped=False
            ),
            "The other children use up part of the sum. Take their numbers off the limit.": partial(
                _limits, others="ignored"
            ),
            "Take only the other children's numbers off the limit, and not the chosen child's "
            "own.": partial(_limits, others="with itself"),
            "At an AND node the two numbers swap roles.": partial(_limits, is_or=True),
        },
        call=without_the_game,
        draw=_row,
        mishaps=dict.fromkeys(
            ("IndexError", "empty", "unpack", "OverflowError"),
            "An only child has no runner-up: take that as inf, and do not pass it to `int`.",
        ),
    ),
    "can_win": InCode(
        _tangles,
        _searched,
        {
            "A node that failed only because it led back to the current line has been stored as "
            "lost. Reached by another line, it wins.": partial(_searched, stores_circles=True),
            "Going round in a circle is not a win.": partial(
                _searched, stores_circles=True, circle=True
            ),
            _DRAWS: partial(_searched, least=0),
        },
        lambda case, answer, right: (
            f"your function returned {written(answer)}, but the attacker "
            f"{'can' if right[0] else 'cannot'} force a win."
        ),
        too_slow="Keep the table. Every win can be stored, and so can every failure that did not "
        "run into a repetition.",
        draw=circles.draw,
        mishaps={"kept calling itself": "This game has a circle. Keep the test for the path."},
    ),
    "shortest_win": InCode(
        _webs,
        _shortest,
        {
            "A defender's node is won only when all of its children are, and it takes as long as "
            "the slowest of them.": partial(_shortest, defences=any),
            _DRAWS: partial(_shortest, least=0),
            "Count plies, and not the attacker's moves.": lambda case: [
                (_shortest(case)[0] + 1) // 2 if _shortest(case)[0] < inf else inf
            ],
        },
        guess=_why_too_short,
        too_slow="Do not follow lines: there are far too many. List each state and its children "
        "once, and then work back from the wins.",
        draw=circles.draw,
        mishaps={"kept calling itself": "This game has a circle. Work back from the wins instead."},
    ),
}
