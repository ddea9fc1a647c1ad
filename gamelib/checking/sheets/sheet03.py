"""Checks for 03_alpha_beta."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import Any

from gamelib.checking import ByHand, Case, InCode, Question, cases, flaws
from gamelib.checking.in_code import plain, written
from gamelib.checking.verdict import Exercise
from gamelib.core.game import Game, Move, State
from gamelib.core.referee import Referee
from gamelib.games.tree import random_tree
from gamelib.search.classic.alphabeta import alphabeta, alphabeta_value
from gamelib.view.pictures.show import show
from gamelib.view.recorders import trace


def _leaves_seen(
    tree: Any, cutters: Sequence[bool] = (True, False), deep: bool = True
) -> list[int]:
    """The leaves that alpha-beta looks at. `cutters` says at whose nodes it cuts: True for MAX."""
    seen = []

    def search(node: Any, sign: int, alpha: float, beta: float) -> float:
        if isinstance(node, int):
            seen.append(node)
            return sign * node
        best = -inf
        for child in node:
            best = max(best, -search(child, -sign, -beta if deep else -inf, -max(alpha, best)))
            if best >= beta and (sign == 1) in cutters:
                break
        return best

    search(tree, 1, -inf, inf)
    return seen


def _prune(generator: random.Random) -> Question:
    tree = random_tree(2, 4, generator.getrandbits(32)).tree
    game = cases.named(tree)

    def skipped(**how: Any) -> dict[str, list[int]]:
        return {"skipped": sorted(set(range(1, 17)) - set(_leaves_seen(tree, **how)))}

    return Question(
        show(game),
        {"value": flaws.value(game, game.initial), **skipped()},
        {
            "You cut off only at MIN's nodes. MAX cuts off too, when it reaches β.": skipped(
                cutters=[False]
            ),
            "You cut off only at MAX's nodes. MIN cuts off too, when it falls to α.": skipped(
                cutters=[True]
            ),
            "You missed a deep cut-off. α and β come from anywhere on the path to the root, and "
            "not only from the parent.": skipped(deep=False),
        },
        "Go from left to right, and write [α, β] beside each node as you arrive. A node's first "
        "child is always searched. When a branch is pruned, so is every leaf below it.",
        "Each node stops as soon as its best so far leaves the window with which it was entered.",
        lambda: trace(alphabeta, game).picture(),
    )


def _nodes(case: Case, search: Callable[[Game], object]) -> int:
    referee = Referee(case.game)
    search(referee)
    return referee.nodes


def _with_targets(seed: int) -> list[Case]:
    generator, found = random.Random(seed), []
    for case in cases.smallest_first(
        [*cases.trees(seed, range(-3, 4), 300), *cases.tictactoe(seed, 100)]
    ):
        target = int(flaws.value(case.game, case.state)) + generator.randint(-1, 2)

        def search(game: Game, state: State = case.state, target: int = target) -> float:
            return alphabeta_value(game, state, target - 1, target)

        note = f"with a target of {target}"
        found.append(case._replace(extra=(target,), note=note, allowed=_nodes(case, search)))
    return found


def _can_reach(case: Case, flaw: str = "") -> list[bool]:
    return [flaws.value(case.game, case.state, flaw) >= case.extra[0]]


def _reach_by(game: Game, state: State, target: int, theirs: Callable[[int], int]) -> bool:
    if game.is_terminal(state):
        return game.utility(state, game.to_move(state)) >= target
    after = cases.children(game, state).values()
    return any(not _reach_by(game, child, theirs(target), theirs) for child in after)


def _root_scores(game: Game, state: State, margin: int, swap: bool = True) -> dict[Move, float]:
    """What a root learns of each move, if it keeps alpha `margin` below its best so far."""
    scores: dict[Move, float] = {}
    for move, child in cases.children(game, state).items():
        alpha = max(scores.values(), default=-inf) - margin
        window = (-inf, -alpha) if swap else (alpha, inf)
        scores[move] = -alphabeta_value(game, child, *window)
    return scores


def _root_choices(case: Case, margin: int, swap: bool = True) -> list[tuple[Move, ...]]:
    return [tuple(flaws.highest(_root_scores(case.game, case.state, margin, swap)))]


def _ties_with_bounds(case: Case) -> list[tuple[Move, ...]]:
    # A fail-hard search returns α itself for every move that is no better than the best so far.
    moves = list(case.game.actions(case.state))
    first_best = moves.index(flaws.best_moves(case.game, case.state)[0])
    return list(dict.fromkeys([*_root_choices(case, margin=0), tuple(moves[first_best:])]))


def _with_ties(seed: int) -> list[Case]:
    small = cases.smallest_first([*cases.tictactoe(seed, 250), *cases.trees(seed, range(-2, 3))])
    shapes = [(3, 2), (3, 3), (4, 4)]
    trees = [random_tree(*shape, 5 * seed + n, largest=20) for shape in shapes for n in range(5)]
    large = [cases.tree_case(each.tree) for each in trees]
    return small + [
        case._replace(allowed=_nodes(case, lambda game: _root_scores(game, game.initial, 1)))
        for case in large
    ]


def _trusting_bounds(case: Case, stores: Callable[[float, float, float], bool]) -> list[float]:
    """Alpha-beta with a table that takes a result for a value if stores(alpha, result, beta)."""
    game, table = case.game, dict[State, float]()

    def search(state: State, alpha: float, beta: float) -> float:
        if game.is_terminal(state):
            return game.utility(state, game.to_move(state))
        if state not in table:
            best = -inf
            for child in cases.children(game, state).values():
                best = max(best, -search(child, -beta, -max(alpha, best)))
                if best >= beta:
                    break
            if not stores(alpha, best, beta):
                return best
            table[state] = best
        return table[state]

    return [search(case.state, -inf, inf)]


def _bounds_swapped(case: Case) -> list[float]:
    return sorted(
        {flaws.with_bounds_swapped(case.game, case.state, narrows) for narrows in (True, False)}
    )


def _with_transpositions(seed: int) -> list[Case]:
    traps = [
        {"A": ["B", "C"], "B": [3, "S"], "C": ["S"], "S": [4, 9]},  # a result above beta
        {"A": [[[5, ["S"]], [["S"]]]], "S": [[4, 1]]},  # below alpha
        {"A": ["B", "C"], "B": [4, "S"], "C": ["S"], "S": [4, 9]},  # equal to beta
        {"A": [[[4, ["S"]], "S"]], "S": [[4, -1]]},  # equal to alpha
    ]
    found = [*map(cases.tree_case, traps), *cases.graphs(seed, range(10), 600)]
    small = cases.smallest_first([*found, *cases.tictactoe(seed, 200)])
    # Both moves lead to one state. Its first search is exact, so a table must spare the second.
    doubled = {"A": [0, "B"], "B": ["C", "C"], "C": ["D", "D"], "D": [2, 1]}
    prunable = [cases.tree_case([[5, 6], [first, 9, 8]], allowed=5) for first in (3, 5)]
    return [*small, cases.tree_case(doubled, allowed=8), *prunable]


def _unordered(tree: Any) -> Any:
    return tuple(sorted(map(_unordered, tree), key=str)) if isinstance(tree, tuple) else tree


def _to_arrange(seed: int) -> list[Case]:
    shapes = [(2, 2), (3, 2), (2, 3), (3, 3), (2, 5), (4, 4)]
    trees = [random_tree(*shape, 6 * seed + n).tree for shape in shapes for n in range(6)]
    return [cases.tree_case(tree, extra=(tree,)) for tree in trees]


def _arranged(case: Case, both_maximise: bool = False, flaw: str = "") -> list[Any]:
    """The tree with each player's best move first."""
    game = case.game

    def rebuilt(state: State) -> Any:
        if game.is_terminal(state):
            return game.utility(state, 0)
        worths = flaws.worths(game, state, flaw, me=0)
        backwards = both_maximise and game.to_move(state) == 1
        moves = sorted(worths, key=worths.__getitem__, reverse=not backwards)
        return [rebuilt(game.result(state, move)) for move in moves]

    return [_summary(rebuilt(case.state))]


def _root_arranged(case: Case) -> list[Any]:
    worths, [tree] = flaws.worths(case.game, case.state), case.extra
    return [_summary([tree[move] for move in sorted(worths, key=lambda move: -worths[move])])]


def _summary(tree: Any) -> Any:
    """All that matters about an arrangement: which tree it is, and how many leaves are seen."""
    try:
        return _unordered(plain(tree)), len(_leaves_seen(tree))
    except (TypeError, RecursionError):
        return tree


def _badly_arranged(case: Case, answer: Any, right: Sequence[Any]) -> str:
    if not isinstance(answer, tuple) or answer[:1] != right[0][:1]:
        return (
            "what you returned is not this tree in another order. Print it: it should be the "
            "nested lists alone, with no value beside them."
        )
    return (
        f"given this tree, you arranged it so that alpha-beta sees {written(answer[1])} leaves. "
        f"The least is {right[0][1]}."
    )


_AS_EXACT = (
    "A result from a pruned search is stored as if it were exact. Outside the window it is only a "
    "bound, and the same state may come up again with another window."
)

EXERCISES: dict[str, Exercise] = {
    "prune": ByHand(_prune),
    "can_reach": InCode(
        _with_targets,
        _can_reach,
        {
            "Reaching the target exactly is enough. Is a > in place of a >=?": lambda case: [
                flaws.value(case.game, case.state) > case.extra[0],
                _reach_by(case.game, case.state, case.extra[0] + 1, lambda target: 3 - target),
            ],
            "The opponent's target is off by one. If they can hold you to exactly your target, "
            "you have still reached it. What must they reach to stop you?": lambda case: [
                _reach_by(case.game, case.state, case.extra[0], lambda target: -target)
            ],
            "The opponent needs a target of their own, on their side's scale.": lambda case: [
                _reach_by(case.game, case.state, case.extra[0], lambda target: target)
            ],
            **flaws.usual_mistakes(_can_reach),
        },
        too_slow="You need not find the value. Stop at the first move that reaches the target, "
        "and make each child only when you come to search it.",
    ),
    "all_best": InCode(
        _with_ties,
        flaws.all_best,
        {
            'After a cut-off a value is only a bound. Does your root treat "equal to the best so '
            'far" as just as good?': _ties_with_bounds,
            "Your α is above the best so far, and not below it. Mind the brackets when you negate "
            "it: -(best - 1) is not -best - 1.": partial(_root_choices, margin=-1),
            "The child is given the root's own window. Negate its ends, and swap them.": partial(
                _root_choices, margin=1, swap=False
            ),
            "Every move that truly ties with the best belongs in the list.": lambda case: [
                (move,) for move in flaws.best_moves(case.game, case.state)
            ],
            flaws.KEEPS_THE_BEATEN: flaws.best_so_far,
            **flaws.usual_mistakes(flaws.all_best),
        },
        flaws.listed_wrongly,
        flaws.in_order,
        too_slow="Let each move profit from the ones before it: the best so far should decide "
        "its window. Cut off on equality (best >= beta), and search each move only once.",
    ),
    "table_value": InCode(
        _with_transpositions,
        flaws.mover_value,
        {
            _AS_EXACT: partial(_trusting_bounds, stores=lambda alpha, best, beta: True),
            "When no move gets above α, the result is only a bound too.": partial(
                _trusting_bounds, stores=lambda alpha, best, beta: best < beta
            ),
            "After a cut-off the result is only a bound: that much or more.": partial(
                _trusting_bounds, stores=lambda alpha, best, beta: alpha < best
            ),
            "A result on the very edge of the window is only a bound too.": lambda case: [
                *_trusting_bounds(case, lambda alpha, best, beta: alpha <= best <= beta),
                *_trusting_bounds(case, lambda alpha, best, beta: alpha <= best < beta),
                *_trusting_bounds(case, lambda alpha, best, beta: alpha < best <= beta),
            ],
            flaws.BOUNDS_SWAPPED: _bounds_swapped,
            **flaws.usual_mistakes(flaws.mover_value),
        },
        too_slow="Keep the table and the cut-offs. Do you stop when best >= beta? Do you store "
        "exact values, and look them up? To tell which are exact, compare the result with the α "
        "that you were given, and not one that has since risen.",
        if_repeating={_AS_EXACT: flaws.BOUNDS_SWAPPED},
    ),
    "arrange": InCode(
        _to_arrange,
        _arranged,
        {
            "Best first means the smallest first where MIN is to move.": lambda case: [
                *_arranged(case, both_maximise=True),
                *_arranged(case, both_maximise=True, flaw=flaws.COOPERATES),
            ],
            "Only the root's children are put in order. Arrange each child too.": _root_arranged,
        },
        _badly_arranged,
        _summary,
        draw=lambda case: show(case.game, caption=f"arrange({case.extra[0]})"),
        call=lambda function, game, state, tree: function(tree),
    ),
}
