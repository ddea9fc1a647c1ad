"""Checks for 05_depth_penalised_scores."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean
from typing import Any

from gamelib.checking import ByHand, Case, InCode, Question, cases, flaws
from gamelib.checking.in_code import written
from gamelib.checking.verdict import Exercise
from gamelib.core.game import Game, Move, State
from gamelib.search.classic.penalised import penalised_value
from gamelib.view.pictures.show import show
from gamelib.view.recorders import trace

_RESULTS = (-1, -1, 0, 1, 1)


def _scored(game: Game, state: State, score: Callable[[float, int], float], ply: int = 0) -> float:
    """The value for the root's mover, if a utility of u after n plies scores score(u, n)."""
    if game.is_terminal(state):
        return score(game.utility(state, (game.to_move(state) + ply) % 2), ply)
    values = [
        _scored(game, child, score, ply + 1) for child in cases.children(game, state).values()
    ]
    return min(values) if ply % 2 else max(values)


def _move_scores(case: Case, score: Callable[[float, int], float]) -> dict[Move, float]:
    after = cases.children(case.game, case.state)
    return {move: _scored(case.game, child, score, 1) for move, child in after.items()}


def _penalise(generator: random.Random) -> Question | None:
    tree = [cases.uneven_tree(generator, 3, _RESULTS) for _ in range(3)]
    case = cases.tree_case(tree)

    def answer(score: Callable[[float, int], float]) -> dict[str, float]:
        return {f"move {move}": value for move, value in _move_scores(case, score).items()}

    right = answer(lambda utility, ply: utility * (10 - ply))
    values = set(right.values())
    if not (20 <= cases.tree_size(case.game, case.state) <= 28 and len(values) == 3):
        return None
    if not min(values) < 0 < max(values):
        return None
    return Question(
        show(case.game),
        right,
        {
            "Count the plies from the root: the move itself is one of them.": answer(
                lambda utility, ply: utility * (11 - ply)
            ),
            "A loss is −(10 − depth), so that a later loss scores higher.": answer(
                lambda utility, ply: 10 * utility - ply * abs(utility)
            ),
            "Those are plain utilities. Score each leaf by its depth first.": answer(
                lambda utility, ply: utility
            ),
        },
        "First write a score on every leaf, and only then back up. MIN prefers the smallest "
        "score, which means MAX's quickest loss or slowest win.",
        "Each leaf scores its utility times (10 − its depth), and the rest is plain minimax.",
        lambda: trace(penalised_value, case.game, win=10).picture(),
    )


def _chain(plies: int, leaf: int) -> Any:
    return [_chain(plies - 1, leaf)] if plies else leaf


def _short_and_long(seed: int) -> list[Case]:
    long = [
        [_chain(12, 1), 0],
        [_chain(19, 1), 0],
        [_chain(14, 1), _chain(12, 1)],
        [_chain(11, -1), _chain(13, -1)],
    ]
    small = [*cases.tictactoe(seed, 300), *cases.trees(seed, _RESULTS)]
    return cases.smallest_first(small) + [cases.tree_case(tree) for tree in long]


def _fastest(case: Case, win: int = 1000) -> list[tuple[Move, int]]:
    scores = _move_scores(case, lambda utility, ply: utility * (win - ply))
    best = int(max(scores.values()))
    plies = win - best if best > 0 else -win - best if best < 0 else 0
    return [(move, plies) for move in flaws.highest(scores)]


def _any_distance(case: Case, moves: Sequence[Move], result: int) -> list[tuple[Move, int]]:
    """The answers of a search that is right but for how soon it gets `result` (+1 or -1)."""
    if flaws.value(case.game, case.state) != result:
        return _fastest(case)
    return [(move, result * plies) for move in moves for plies in range(1, 20)]


def _indifferent(case: Case, results: Sequence[int]) -> list[tuple[Move, int]]:
    moves = flaws.best_moves(case.game, case.state)
    return [answer for result in results for answer in _any_distance(case, moves, result)]


def _not_fastest(case: Case, answer: Any, right: Sequence[Any]) -> str:
    if not (isinstance(answer, tuple) and len(answer) == 2):
        return f"your function returned {written(answer)}, not a pair (move, plies)."
    moves, plies = [move for move, _ in right], right[0][1]
    outcome = f"{'wins' if plies > 0 else 'loses'} in {abs(plies)}" if plies else "draws"
    yours = f"you gave the move {cases.move_name(case, answer[0])} and plies = {written(answer[1])}"
    return (
        f"{yours}. The best is {cases.move_names(case, moves)}, which {outcome}: plies = {plies}."
    )


@cases.remembered
def _average(game: Game, state: State, me: int, how: str) -> float:
    """My prospects against a random opponent. `how` names the measure, and how each side moves."""
    if game.is_terminal(state):
        utility = game.utility(state, me)
        return float(utility if "utility" in how else utility > 0)
    after = cases.children(game, state)
    mine = game.to_move(state) == me
    moves = flaws.best_moves(game, state) if mine and "safely" in how else list(after)
    values = [_average(game, after[move], me, how) for move in moves]
    if mine:
        return fmean(values) if "I am random" in how else max(values)
    return min(values) if "perfect" in how else max(values) if "helpful" in how else fmean(values)


def _chance(case: Case, how: str = "wins") -> list[float]:
    return [_average(case.game, case.state, case.game.to_move(case.state), how)]


def _complement(game: Game, state: State) -> float:
    if game.is_terminal(state):
        return float(game.utility(state, game.to_move(state)) > 0)
    return max(1 - _complement(game, child) for child in cases.children(game, state).values())


def _small(seed: int) -> list[Case]:
    return cases.smallest_first([*cases.tictactoe(seed, 300), *cases.trees(seed, _RESULTS, 300)])


def _with_transpositions(seed: int) -> list[Case]:
    twice = cases.tree_case({"A": [[["S"]], "S"], "S": [[1]]})
    doubled: dict[str, list[Any]] = {"A": ["B", "B"], "B": ["C", "C"], "C": [1, 0]}
    skips: dict[str, list[Any]] = {"A": [[["S"]], "S"], "S": [[[1, 0], [1]]]}
    small = [twice, *cases.graphs(seed, _RESULTS, 500), *cases.tictactoe(seed, 50)]
    return [
        *cases.smallest_first(small),
        cases.tree_case(skips, allowed=10),
        cases.tree_case(doubled, allowed=6),
    ]


def _hundred_less_depth(case: Case) -> list[float]:
    return [_scored(case.game, case.state, lambda utility, ply: utility * (100 - ply))]


def _stored_from_root(case: Case) -> list[float]:
    game, table = case.game, dict[State, float]()

    def search(state: State, ply: int) -> float:
        if game.is_terminal(state):
            return game.utility(state, game.to_move(state)) * (100 - ply)
        if state not in table:
            table[state] = max(
                -search(each, ply + 1) for each in cases.children(game, state).values()
            )
        return table[state]

    return [search(case.state, 0)]


def _always_one_less(case: Case) -> list[float]:
    def search(state: State) -> float:
        if case.game.is_terminal(state):
            return 100 * case.game.utility(state, case.game.to_move(state))
        return max(-search(each) for each in cases.children(case.game, state).values()) - 1

    return [search(case.state)]


def _draws_shifted(case: Case, step: int) -> float:
    def search(state: State) -> float:
        if case.game.is_terminal(state):
            return 100 * case.game.utility(state, case.game.to_move(state))
        best = max(-search(each) for each in cases.children(case.game, state).values())
        return best - 1 if best > 0 else best + 1 if best < 0 else step

    return search(case.state)


def _traps(case: Case, now: str = "safely", later: str = "safely") -> list[Move]:
    game, state = case.game, case.state
    moves = flaws.best_moves(game, state) if now else game.actions(state)
    how, me = f"utility {later}", game.to_move(state)
    return flaws.highest(
        {m: round(_average(game, game.result(state, m), me, how), 9) for m in moves}
    )


def _with_gambles(seed: int) -> list[Case]:
    # Move 0 seems better only to a search that would risk a loss on its next turn.
    later = cases.tree_case([[[0, [1, 1, 1, 1, 1, -1]]], [0, 1]])
    return cases.smallest_first([later, *_small(seed)])


EXERCISES: dict[str, Exercise] = {
    "penalise": ByHand(_penalise),
    "fastest": InCode(
        _short_and_long,
        _fastest,
        {
            "Ten is too small here. A win must score above 0 however long it takes.": partial(
                _fastest, win=10
            ),
            "Your count of plies is off by one. The move itself is the first.": lambda case: [
                (move, plies + step)
                for move, plies in _fastest(case)
                for step in ((-1, 1) if plies else (0,))
            ],
            "You return the score. Turn it back into a number of plies.": lambda case: [
                (move, (win if plies > 0 else -win) - plies if plies else 0)
                for move, plies in _fastest(case)
                for win in (21, 25, 30, 50, 100, 1000)
            ],
            "A loss has a negative number of plies.": lambda case: [
                (move, abs(plies)) for move, plies in _fastest(case)
            ],
            "To your search all losses are equal, or the sooner is better. The loser should hold "
            "out for as long as possible.": partial(_indifferent, results=[-1]),
            "You find who wins, but not how soon. Perhaps all wins are equal to your search, or "
            "the loser hurries. The winner should hurry, and the loser should "
            "hold out.": partial(_indifferent, results=[1, -1]),
        },
        _not_fastest,
    ),
    "win_chance": InCode(
        _small,
        _chance,
        {
            "That is the expected utility. Here a loss counts the same as a draw: 0.": partial(
                _chance, how="utility"
            ),
            "Your opponent plays perfectly. Average over their moves.": partial(
                _chance, how="perfect"
            ),
            "Your opponent plays to help you. Average over their moves.": partial(
                _chance, how="helpful"
            ),
            "Your chance is not 1 minus the opponent's: games can be drawn, and the opponent does "
            "not choose as you do. Keep to one player's point of view.": lambda case: [
                _complement(case.game, case.state)
            ],
            "You average over your own moves too. You get to choose.": partial(
                _chance, how="I am random"
            ),
            "You count the wins of player 0, who need not be the side to move.": lambda case: [
                _average(case.game, case.state, 0, "wins")
            ],
        },
    ),
    "remembered_score": InCode(
        _with_transpositions,
        _hundred_less_depth,
        {
            "The table holds a distance counted from the root, but the same state can turn up at "
            "another ply. Store the distance from the state itself.": _stored_from_root,
            "You take 1 off every score. A loss that is further away should go up by 1, and a "
            "draw should stay at 0.": _always_one_less,
            "A draw is moved by 1 too. It is worth 0, however far away it is.": lambda case: [
                _draws_shifted(case, step) for step in (1, -1)
            ],
            "The depth penalty has gone: a win in n plies scores 100 − n.": lambda case: [
                100 * flaws.value(case.game, case.state)
            ],
        },
        too_slow="Search each state once, whatever ply it turns up at. Do all the calls share "
        "one table? And is its key the state alone? The ply in a key loses transpositions.",
    ),
    "safe_trap": InCode(
        _with_gambles,
        _traps,
        {
            "Your move is safe, but your averages assume that you will gamble later. Keep to safe "
            "moves at every one of your turns.": partial(_traps, later=""),
            "That is plain expectimax, and can lose to a perfect opponent. Choose only among the "
            "moves with the best minimax value.": partial(_traps, now="", later=""),
            "Your move is safe, but another safe move does better against a random opponent.": (
                lambda case: flaws.best_moves(case.game, case.state)
            ),
        },
        lambda case, answer, right: (
            f"you chose {cases.move_name(case, answer)}, "
            f"but the best is {cases.move_names(case, right)}."
        ),
    ),
}
