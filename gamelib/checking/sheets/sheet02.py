"""Checks for 02_minimax."""

import random
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from gamelib.checking import ByHand, Case, InCode, Question, cases, flaws
from gamelib.checking.cases import Heap
from gamelib.checking.in_code import written
from gamelib.checking.verdict import Exercise
from gamelib.core.game import Game, Move, State
from gamelib.games.tree import TreeGame
from gamelib.search.classic.minimax import minimax
from gamelib.view.pictures.show import show
from gamelib.view.recorders import trace

_HUGE = (-300_000, -200_000, 200_000, 300_000)


def _back_up(generator: random.Random) -> Question:
    numbers = iter(generator.sample([n for n in range(-15, 16) if n], 15))

    def leaves(count: int) -> list[int]:
        return [next(numbers) for _ in range(count)]

    tree: Any = [
        [leaves(2), leaves(3)],
        [leaves(2), next(numbers), leaves(2)],
        [leaves(3), leaves(2)],
    ]
    game = cases.named(tree)

    def answer(top: Any, middle: Any, bottom: Any, sign: int = 1) -> dict[str, int]:
        values = [middle(bottom(n) if isinstance(n, list) else n for n in part) for part in tree]
        parts = dict(zip("BCD", (sign * each for each in values), strict=True))
        return {**parts, "A": top(values), "move": values.index(top(values))}

    right = answer(max, min, max)
    return Question(
        show(game),
        right,
        {
            "You took the largest on every level, but MIN chooses at the circles.": answer(
                max, max, max
            ),
            "You have the players the wrong way round: a square is MAX.": answer(min, max, min),
            "You took the smallest on the bottom level. Who moves at those squares?": answer(
                max, min, min
            ),
            "Those are the values for MIN. Give every value for MAX.": answer(max, min, max, -1),
        },
        "Start with the squares on the bottom level. Remember that −2 is larger than −9, and "
        "that moves are numbered from 0.",
        f"MAX takes the largest leaf at each of E to J. MIN takes the smallest child at B, C and "
        f"D, giving {right['B']}, {right['C']} and {right['D']}. MAX takes the largest.",
        lambda: trace(minimax, game).picture(),
    )


def _small(seed: int) -> list[Case]:
    return cases.smallest_first([*cases.tictactoe(seed, 250), *cases.trees(seed, range(-3, 4))])


def _with_any_numbers(seed: int) -> list[Case]:
    return _small(seed) + cases.smallest_first(
        [*cases.trees(seed, (-0.5, 0.25, 0.5, 0.75), 20), *cases.trees(seed, _HUGE, 20)]
    )


def _lines(game: Game, state: State, flaw: str) -> list[tuple[Move, ...]]:
    if game.is_terminal(state):
        return [()]
    best = flaws.best_moves(game, state, flaw)
    return [(move, *rest) for move in best for rest in _lines(game, game.result(state, move), flaw)]


def _best_lines(case: Case, flaw: str = "") -> list[tuple[Move, ...]]:
    return _lines(case.game, case.state, flaw)


def _as_states(case: Case) -> list[tuple[State, ...]]:
    walks = [
        tuple(accumulate(line, case.game.result, initial=case.state)) for line in _best_lines(case)
    ]
    return [each for walk in walks for each in (walk, walk[1:])]


def _fault_in_line(case: Case, answer: Any, right: Sequence[Any]) -> str:
    if not isinstance(answer, tuple):
        return f"your function returned {written(answer)}, not a list of moves."
    game, state, start = case.game, case.state, f"your line is {written(answer)}."
    for number, move in enumerate(answer):
        when = f"After {written(answer[:number])}" if number else "At the start"
        if not isinstance(move, int) or move not in game.actions(state):
            return f"{start} {when}, the move {written(move)} is not legal."
        if move not in (best := flaws.best_moves(game, state)):
            played, better = (cases.move_name(Case(game, state), m) for m in (move, best[0]))
            return f"{start} {when}, it plays the move {played}, but {better} is better."
        state = game.result(state, move)
    return f"{start} It stops before the game is over."


def _for_either_player(seed: int) -> list[Case]:
    return [
        case._replace(extra=(player,), note=f"for player {player}")
        for case in _small(seed)
        for player in (0, 1)
    ]


def _value_for(case: Case, flaw: str = "") -> list[float]:
    [player] = case.extra
    sign = 1 if player == case.game.to_move(case.state) else -1
    return [sign * flaws.value(case.game, case.state, flaw, player)]


def _player_zero_maximises(case: Case) -> list[float]:
    def search(state: State) -> float:
        if case.game.is_terminal(state):
            return case.game.utility(state, case.extra[0])
        choose = min if case.game.to_move(state) else max
        return choose(map(search, cases.children(case.game, state).values()))

    return [search(case.state)]


def _player_starts(case: Case) -> list[float]:
    def search(state: State, choose: Any, other: Any) -> float:
        if case.game.is_terminal(state):
            return case.game.utility(state, case.extra[0])
        below = cases.children(case.game, state).values()
        return float(choose(search(child, other, choose) for child in below))

    return [search(case.state, max, min)]


def _negates_for_one_player(case: Case) -> list[float]:
    def search(state: State) -> float:
        if case.game.is_terminal(state):
            return case.game.utility(state, case.extra[0])
        return max(-search(child) for child in cases.children(case.game, state).values())

    return [search(case.state)]


class _HeapWithResigning(Heap):
    """A take of 0 gives up. So every turn has a choice, and no loop can skip down the game."""

    def actions(self, state: State) -> list[int]:
        return [1, 0] if state[0] > 0 else []

    def result(self, state: State, move: int) -> State:
        return (state[0] - 1 if move else -1, 1 - state[1])

    def utility(self, state: State, player: int) -> int:
        return super().utility(state, player) * (-1 if state[0] < 0 else 1)


def _with_long_games(seed: int) -> list[Case]:
    heaps = {
        "taken one at a time": Heap(10_000 - seed % 2, (1,)),
        "where you take one or resign": _HeapWithResigning(5_001 + seed % 2, (1,)),
    }
    short = TreeGame([2 + seed % 2])
    over = Case(short, short.result(short.initial, 0), note="in a game that is already over")
    return [*_small(seed), over] + [
        Case(game, game.initial, note=f"in Nim with {game.stones:,} stones, {rule}")
        for rule, game in heaps.items()
    ]


def _value(case: Case, flaw: str = "") -> list[float]:
    if isinstance(case.game, Heap):
        return [1 if case.game.stones % 2 else -1]
    return flaws.mover_value(case, flaw)


EXERCISES: dict[str, Exercise] = {
    "back_up": ByHand(_back_up),
    "best_moves": InCode(
        _with_any_numbers,
        flaws.all_best,
        {
            "You keep one best move, but every move that ties with it belongs in the list.": (
                lambda case: [(move,) for move in flaws.best_moves(case.game, case.state)]
            ),
            "You list only the moves that win. Where none does, some are still the best.": (
                lambda case: [
                    tuple(m for m, w in flaws.worths(case.game, case.state).items() if w > 0)
                ]
            ),
            flaws.KEEPS_THE_BEATEN: flaws.best_so_far,
            **flaws.usual_mistakes(flaws.all_best),
        },
        flaws.listed_wrongly,
        flaws.in_order,
    ),
    "best_line": InCode(
        _small,
        _best_lines,
        {
            "The line must go on to the end of the game, with both players' moves.": lambda case: [
                line[:1] for line in _best_lines(case)
            ],
            "Your line is backwards. The root's move comes first.": lambda case: [
                line[::-1] for line in _best_lines(case)
            ],
            "You list the positions along the line. List the moves.": _as_states,
            **flaws.usual_mistakes(_best_lines),
        },
        _fault_in_line,
    ),
    "value_for": InCode(
        _for_either_player,
        _value_for,
        {
            "That is the value for the side to move, who need not be `player`.": _value,
            "The values are for `player`, so it is `player` who takes the largest, and that need "
            "not be player 0.": _player_zero_maximises,
            "You take the largest at the root, but `player` may not be the side to move there. "
            "Ask game.to_move.": _player_starts,
            "You negate a child's value, but it is for `player` already. A minus belongs only "
            "where the point of view changes.": _negates_for_one_player,
            **flaws.usual_mistakes(_value_for),
        },
    ),
    "no_recursion": InCode(
        _with_long_games,
        _value,
        flaws.usual_mistakes(_value),
        mishaps={
            "calling itself": "This game is too long for recursion, and raising Python's limit "
            "does not count. Keep your own stack, in a list."
        },
        runaway=200_000,
    ),
}
