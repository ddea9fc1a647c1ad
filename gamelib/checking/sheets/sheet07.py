"""Checks for 07_monte_carlo_tree_search."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import product
from math import ceil, inf, log, log2, log10, sqrt
from typing import Any

from gamelib.checking import ByHand, Case, InCode, Question, cases, flaws
from gamelib.checking.diagnoses import WRONG_FORM
from gamelib.checking.in_code import draw_case, without_the_game, written
from gamelib.checking.running import Mishap
from gamelib.checking.verdict import Exercise
from gamelib.core.errors import quote
from gamelib.core.game import Game, State
from gamelib.games.tree import TreeGame
from gamelib.view.drawing.layout import Box
from gamelib.view.drawing.svg import MUTED, Picture, captioned
from gamelib.view.drawing.trees import draw_tree
from gamelib.view.drawing.words import counted, listed, signed
from gamelib.view.pictures.show import show, show_tree

Children = Sequence[tuple[int, int]]  # the total and the visits of each
_RESULTS = (-1, 0, 1)


def _scores(
    children: Children, c: float, average: bool = True, logarithm: Any = log
) -> list[float]:
    above = sum(visits for _, visits in children)
    return [
        total / (visits if average else 1) + c * sqrt(logarithm(above) / visits) if visits else inf
        for total, visits in children
    ]


def _highest(scores: Sequence[float]) -> list[int]:
    return [index for index, score in enumerate(scores) if score >= max(scores) - 1e-9]


def _row(children: Children, caption: str) -> Picture:
    root = Box("max", note=counted(sum(visits for _, visits in children), "visit"))
    for index, (total, visits) in enumerate(children):
        note, move = counted(visits, "visit"), f"move {index}"
        root.children.append(Box("min", signed(total, "g"), note=note, move=move, room=70))
    words = f"A root whose children have these totals and visits: {list(children)}."
    tree = draw_tree(root, words, ("MAX", "MIN"), notes=True)
    return captioned(tree, f"In each child: its total. {caption}".strip())


def _one_round(generator: random.Random) -> Question | None:
    children = [(generator.randint(-n, n), n) for n in generator.sample(range(2, 16), 3)]
    scores, result = _scores(children, 1.4), generator.choice((-1, 1))
    chosen = scores.index(max(scores))
    if max(scores) - sorted(scores)[-2] < 0.1:
        return None

    def answer(move: int) -> dict[str, int]:
        total, visits = children[move]
        return {"move": move, "visits": visits + 1, "total": total + result, "new total": -result}

    right, winner = answer(chosen), "MAX" if result > 0 else "MIN"
    after = [
        (right["total"], right["visits"]) if n == chosen else c for n, c in enumerate(children)
    ]
    greedy = _highest(_scores(children, 0))[0]
    curious = min(range(3), key=lambda move: children[move][1])
    return Question(
        _row(children, f"The next playout is won by {winner}."),
        right,
        {
            "That child has the best mean. Add the bonus to each before you compare.": answer(
                greedy
            ),
            "That child has the largest bonus. Add the mean to each before you compare.": answer(
                curious
            ),
            "MIN makes the move into the new node, so its total is counted for MIN.": {
                "new total": result
            },
            "MAX makes the move into the root's child, so its total is counted for MAX.": {
                "total": children[chosen][0] - result,
                "new total": result,
            },
            "You count only wins. A loss adds −1, or it would look as good as a draw.": {
                "total": children[chosen][0] + max(result, 0),
                "new total": max(-result, 0),
            },
        },
        "A child's score is total / visits + 1.4 √(ln N / visits), where N is the root's visits. "
        "The child gains a visit, and each total gains +1 if the player who moved into that node "
        "won, and −1 if they lost.",
        f"The scores are {', '.join(map(signed, scores))}. {winner} won, so the child's total "
        f"gains {signed(result, 'g')}, and MIN's new node {signed(-result, 'g')}.",
        lambda: _row(after, "This is after the backup."),
    )


def _rows_of_children(seed: int) -> list[Case]:
    generator, found = random.Random(seed), []
    for number in range(540):
        counts = [
            generator.randint(number % 5 > 0, 3 + number // 20) for _ in range(2 + number // 200)
        ]
        children = [(generator.randint(-n, n), n) for n in counts]
        found.append((children, generator.choice((0, 0.5, 1.4, 3))))
    return [
        Case(
            cases.TICTACTOE,
            cases.TICTACTOE.initial,
            (children, c),
            f"with children = {children} and c = {c}",
        )
        for children, c in found + _close_calls()
    ]


@cache
def _close_calls() -> list[tuple[list[tuple[int, int]], float]]:
    """Pairs whose scores all but tie, so that a formula that is nearly right fails on any seed."""
    generator, found = random.Random(0), list[tuple[list[tuple[int, int]], float]]()
    while len(found) < 60:
        children = [(generator.randint(-n, n), n) for n in generator.sample(range(1, 9), 2)]
        means, scores = _scores(children, 0), _scores(children, 1)
        lead = means[0] - means[1]
        tie = lead / (lead - scores[0] + scores[1])  # the c at which the scores are equal
        if 0.5 < tie < 4:
            found += [(children, round(tie * factor, 3)) for factor in (0.995, 1.005)]
    generator.shuffle(found)
    return found


def _selected(case: Case, c: float | None = None, **flaw: Any) -> list[int]:
    children, given = case.extra
    return _highest(_scores(children, given if c is None else c, **flaw))


def _skipping_the_unvisited(case: Case) -> list[int]:
    return _highest([-inf if score == inf else score for score in _scores(*case.extra)])


def _wrong_child(case: Case, answer: Any, right: Sequence[Any]) -> str:
    if isinstance(answer, tuple):
        return f"your function returned {written(answer)}. Return the child's index."
    scores = ", ".join("∞" if s == inf else signed(s, ".3f") for s in _scores(*case.extra))
    return f"your function returned {written(answer)}, but the scores are {scores}."


def _playout_mean(case: Case, sign: int = -1, lowest: int = -1) -> list[float]:
    game, me = case.game, case.game.to_move(case.state)

    def mean(state: State) -> float:
        if game.is_terminal(state):
            turn = 1 if game.to_move(state) == me else -1
            return turn * max(lowest, game.utility(state, me))
        below = [sign * mean(child) for child in cases.children(game, state).values()]
        return sum(below) / len(below)

    return [float(mean(case.state))]


def _mean_of_all_games(case: Case) -> list[float]:
    def endings(state: State) -> list[float]:
        if case.game.is_terminal(state):
            return [case.game.utility(state, case.game.to_move(case.state))]
        return [u for child in cases.children(case.game, state).values() for u in endings(child)]

    return [sum(endings(case.state)) / len(endings(case.state))]


def _small_games(seed: int) -> list[Case]:
    return cases.smallest_first([*cases.trees(seed, _RESULTS), *cases.tictactoe(seed, 100)])


@cache
def _quickly_solved(seed: int) -> list[Case]:
    """Games so small that any correct UCT finds the best move."""
    generator, parse = random.Random(seed), cases.TICTACTOE.parse
    found = [cases.tree_case([[1, 1, -1], [0]]), Case(cases.TICTACTOE, parse("..O/OXX/XXO o"))]
    while len(found) < 82:
        tree = [
            generator.choices(_RESULTS, k=generator.randint(1, 3))
            for _ in range(2 + len(found) % 2)
        ]
        if len(set(map(min, tree))) > 1:
            game = TreeGame([tree] if len(found) % 3 else tree)  # so that either player may start
            found.append(
                Case(game, game.result(game.initial, 0) if len(found) % 3 else game.initial)
            )
    small = [case._replace(extra=(300,)) for case in cases.smallest_first(found)]
    return small + [
        _settled_early(results, plies, mover)
        for results, mover in (((-1, 1), 0), ((-1, 0, 1), 1))
        for plies in (6, 7, 8, 9)
    ]


def _settled_early(results: Sequence[int], plies: int, mover: int) -> Case:
    """The first move settles the result, but only a playout can find that out."""
    graph: dict[str, list[Any]] = {"start": ["root"]} if mover else {}
    graph["root"] = [f"{move}.1" for move in range(len(results))]
    for move, result in enumerate(results):
        for ply in range(1, plies):
            graph[f"{move}.{ply}"] = [f"{move}.{ply + 1}" if ply + 1 < plies else result] * 3
    game = TreeGame(graph)
    note = f"in a game of {plies} plies whose first move settles the result"
    return Case(game, game.result(game.initial, 0) if mover else game.initial, (40,), note)


def _is_settled_early(case: Case) -> bool:
    return bool(case.note)


def _safest(case: Case) -> list[int]:
    return _best_moves(case, lambda game, child: min(_outcomes(game, child)))


def _misreading_playouts(case: Case) -> Sequence[int]:
    return case.game.actions(case.state) if _is_settled_early(case) else _safest(case)


def _draw_for_uct(case: Case) -> Picture:
    if not _is_settled_early(case):
        return draw_case(case)
    worths = flaws.worths(case.game, case.state)
    endings = {1: "wins", 0: "draws", -1: "loses"}
    said = listed([f"move {move} {endings[int(worth)]}" for move, worth in worths.items()])
    return captioned(show_tree(case.game, case.state, 1), f"Whatever follows, {said}.")


def _best_moves(case: Case, worth: Callable[[Game, State], float]) -> list[int]:
    worths = {m: worth(case.game, s) for m, s in cases.children(case.game, case.state).items()}
    return flaws.highest(worths)


def _outcomes(game: Game, child: State) -> list[float]:
    """What each of the opponent's replies is worth to the player who moved into `child`."""
    return [flaws.value(game, state) for state in cases.children(game, child).values()]


def _as_if_player_0(case: Case) -> list[int]:
    sign = 1 - 2 * case.game.to_move(case.state)
    return _best_moves(case, lambda game, child: min(sign * u for u in _outcomes(game, child)))


def _wrong_move(case: Case, move: Any, right: Sequence[Any]) -> str:
    chosen, better = cases.move_name(case, move), cases.move_names(case, right)
    return f"your search chose move {chosen}, but {better} is better."


def _machines(seed: int) -> list[Case]:
    """Each of the root's children is a machine, and its leaves are what its pulls give."""
    generator, found = random.Random(seed), list[Case]()
    while len(found) < 200:
        count = 2 + len(found) // 25
        budget = ceil(log2(count)) * count * generator.randint(1, 2) + generator.randint(0, 2)
        tree = [generator.sample(range(-20, 21), 3) for _ in range(count)]
        note = f"with {count} machines and a budget of {budget}"
        case = cases.tree_case(tree, extra=(budget,), note=note)
        if _halved(case) == _halved(case, ties=-1):
            found.append(case)
    return found


def _halved(
    case: Case,
    extra: int = 1,
    memory: bool = True,
    best: int = 1,
    fixed_rounds: bool = False,
    ties: int = 1,
) -> Any:
    """Of equal machines the lowest comes first, or the highest, or with ties=0 the last leader."""
    tree, budget = getattr(case.game, "tree", []), case.extra[0]
    left, rounds = list(range(len(tree))), ceil(log2(len(tree)))
    pulls, totals = [0] * len(tree), [0] * len(tree)
    for _ in range(rounds):
        if len(left) == 1 and not fixed_rounds:
            break
        for machine in left:
            totals[machine] *= memory
            for _ in range(budget // (rounds * len(left))):
                totals[machine] += tree[machine][pulls[machine] % 3]
                pulls[machine] += 1
        left.sort(key=lambda machine: (-best * totals[machine], ties * machine))
        del left[max(1, (len(left) + extra) // 2) :]
    return [(left[0], tuple(pulls))]


def _misjudged(case: Case, **flaw: Any) -> list[Any]:
    """A mistake can bring ties, and a lone machine with rounds to go. Students differ on both."""
    ways = product((False, True), (1, -1, 0))
    return [_halved(case, fixed_rounds=fixed, ties=ties, **flaw)[0] for fixed, ties in ways]


def _pulling(function: Any, game: Any, state: State, budget: int) -> Any:
    pulls = [0] * len(game.tree)

    def pull(machine: int) -> Any:
        if machine not in range(len(pulls)):
            raise Mishap(
                f"your function pulled {quote(machine)}, which is not a machine's number.",
                "",
                "Pulls a machine that does not exist",
            )
        pulls[machine] += 1
        if sum(pulls) > 10 * budget:
            raise Mishap(
                "your function went far over its budget.",
                "Does its loop ever end?",
                "Goes far over its budget of pulls",
            )
        return game.tree[machine][(pulls[machine] - 1) % 3]

    winner = function(len(pulls), pull, budget)
    if isinstance(winner, list | tuple | set):
        raise Mishap(
            f"your function returned {quote(winner)}. Return the machine's number alone.",
            "",
            WRONG_FORM,
        )
    return None if winner is None else (winner, pulls)


def _wrong_pulls(case: Case, answer: Any, right: Sequence[Any]) -> str:
    return (
        f"your function pulled the machines {written(answer[1])} times and chose "
        f"{written(answer[0])}. It should pull them {written(right[0][1])} times, and choose "
        f"{right[0][0]}."
    )


EXERCISES: dict[str, Exercise] = {
    "one_round": ByHand(_one_round),
    "choose_child": InCode(
        _rows_of_children,
        _selected,
        {
            "You choose by the mean alone. Add the bonus.": partial(_selected, c=0),
            "Use the argument c, and not the lesson's 1.4.": partial(_selected, c=1.4),
            "The bonus is not multiplied by c.": partial(_selected, c=1),
            "The first term is the mean: divide the total by the visits.": partial(
                _selected, average=False
            ),
            "The bonus takes the logarithm of N, and not N itself.": partial(
                _selected, logarithm=float
            ),
            **{
                f"The formula's ln is the natural logarithm: `log`, and not `{other.__name__}`.": (
                    partial(_selected, logarithm=other)
                )
                for other in (log2, log10)
            },
            "Some books put a 2 under the square root. Here c takes its place.": partial(
                _selected, logarithm=lambda above: 2 * log(above)
            ),
            "N is the sum of the visits, with nothing added. Your logarithm is of N + 1.": partial(
                _selected, logarithm=lambda above: log(above + 1)
            ),
            "A child with no visits must come first, or it is never tried at all.": (
                _skipping_the_unvisited
            ),
        },
        _wrong_child,
        call=without_the_game,
        draw=lambda case: _row(case.extra[0], ""),
        mishaps=dict.fromkeys(
            ("ZeroDivisionError", "math domain", "expected a positive"),
            "A child with no visits has no mean. Look for one before you work out any score.",
        ),
    ),
    "playout_mean": InCode(
        _small_games,
        _playout_mean,
        {
            "A child's mean is for the opponent. Is the minus sign missing?": partial(
                _playout_mean, sign=1
            ),
            "You count only wins. A loss is −1.": partial(_playout_mean, lowest=0),
            "You give every finished game the same weight. But a playout is likelier to reach an "
            "ending that has fewer choices on the way. Average over the moves at each node.": (
                _mean_of_all_games
            ),
            "That is the minimax value. In a playout nobody chooses: both sides move at "
            "random.": lambda case: [float(flaws.value(case.game, case.state))],
        },
    ),
    "uct_move": InCode(
        _quickly_solved,
        _safest,
        {
            "Your search expects the opponent to help: every level maximises the same player's "
            "reward. Count each node's total for the player who moved into it.": partial(
                _best_moves, worth=lambda game, child: max(_outcomes(game, child))
            ),
            "Your search counts only wins, so a draw looks no better than a loss. Add the "
            "utility itself: +1, 0 or −1.": partial(
                _best_moves, worth=lambda game, child: min(_outcomes(game, child)) > 0
            ),
            "Each side is choosing what is best for the other. A node's total is for the player "
            "who moved into it, and not for the side to move there.": partial(
                _best_moves, worth=lambda game, child: max(_outcomes(game, child)) < 1
            ),
            "Your search is right only when player 0 is to move at the root. Ask game.utility "
            "for the result of the player who made each move.": _as_if_player_0,
            "Your search is right on games that fit in its tree, and wrong when a playout has to "
            "finish the game. Whose result does the playout give? It may last an odd or an even "
            "number of plies, so ask game.utility for the player who made each move.": (
                _misreading_playouts
            ),
        },
        _wrong_move,
        steppable=False,
        draw=_draw_for_uct,
        can_be_masked=True,
    ),
    "halving": InCode(
        _machines,
        _halved,
        {
            "With an odd number left, keep the larger half: 3 of 5.": partial(_misjudged, extra=0),
            "You start each round's means afresh. Keep what the earlier pulls told you.": partial(
                _misjudged, memory=False
            ),
            "You keep the worse half. `sorted` puts the lowest first.": partial(
                _misjudged, best=-1
            ),
        },
        _wrong_pulls,
        call=_pulling,
        draw=lambda case: captioned(
            replace(show(case.game, case.state), description=f"{case.game}."),
            "Each circle is a machine, numbered from 0. Its pulls give the numbers below it, from "
            "the left, over and over.",
            MUTED,
        ),
    ),
}
