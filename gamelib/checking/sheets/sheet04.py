"""Checks for 04_heuristic_evaluation."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import Any

from gamelib.checking import ByHand, Case, InCode, Question, cases, flaws
from gamelib.checking.cases import CONNECT_FOUR, TICTACTOE
from gamelib.checking.verdict import Exercise
from gamelib.core.game import Game, Move, State
from gamelib.core.scores import WIN
from gamelib.search.classic.alphabeta import alphabeta
from gamelib.search.classic.minimax import minimax
from gamelib.view.drawing.svg import captioned
from gamelib.view.drawing.trees import draw_tree
from gamelib.view.drawing.words import value_text
from gamelib.view.pictures.state_boxes import grow, state_box
from gamelib.view.recorders import trace

_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


def _horizon(generator: random.Random) -> Question | None:
    numbers = iter(generator.sample([n for n in range(-12, 13) if n], 21))
    game = cases.named([[[next(numbers), next(numbers)] for _ in range(2)] for _ in range(3)])
    guesses = {name: next(numbers) for name in "BCDEFGHIJ"}
    root = state_box(game, game.initial, 0, None)
    grow(game, root, game.initial, 0, 3, 100)
    for box, _ in root.walk():
        box.note = f"eval {value_text(guesses[box.name])}" if box.name in guesses else ""
    description = f"The tree {game.tree}, with the evaluations {guesses}."
    picture = draw_tree(root, description, ("MAX", "MIN"), notes=True)

    def evaluate(_: Game, state: State) -> int:
        return guesses[game.name(state)]

    def for_max(_: Game, state: State) -> int:
        return evaluate(game, state) * (1 if state.player == 0 else -1)

    def answer(depths: Sequence[int], guess: Any = evaluate) -> dict[str, float]:
        found = [minimax(game, game.initial, depth, guess).value for depth in depths]
        return {f"depth {number}": value for number, value in enumerate(found, start=1)}

    right = answer([1, 2, 3])
    if len(set(right.values())) < 3:
        return None
    return Question(
        captioned(picture, "Each eval is for the side to move at that node. Leaves are for MAX."),
        right,
        {
            "You looked one ply too far. Depth 1 is MAX's move alone.": answer([2, 3, 3]),
            "An evaluation is for the side to move. At B, C and D, that is MIN.": answer(
                [1, 2, 3], for_max
            ),
        },
        "Cover up everything below the horizon, and treat the nodes on it as leaves. Ignore the "
        "evaluations above it.",
        "At depth 1, negate the evaluations of B, C and D, which are for MIN, and take the "
        "largest. At depth 2, back up those of E to J, as the picture does. At depth 3, every "
        "line ends in a finished game, so no evaluation is used.",
        lambda: trace(minimax, game, game.initial, 2, evaluate).picture(),
    )


def _boards(seed: int) -> list[Case]:
    generator = random.Random(seed)
    stones = sorted([1, 2, 3, 4] * 10 + [*range(5, 36)] * 2)
    return [Case(CONNECT_FOUR, cases.connect_four(generator, count)) for count in stones]


def _open_lines(
    case: Case,
    directions: Sequence[tuple[int, int]] = _DIRECTIONS,
    side: str = "",
    margin: int = 0,
    wrap: bool = False,
) -> list[int]:
    rows = CONNECT_FOUR.rows(case.state)
    mine, yours = tuple(side or ("XO", "OX")[case.state.player])
    total = 0
    for down, right in directions:
        first, end = 3 if right < 0 and not wrap else 0, 4 if right > 0 else 7
        for row in range(6 - 3 * down - margin):
            for column in range(first, end - margin):
                line = [rows[row + n * down][column + n * right] for n in range(4)]
                total += (yours not in line) - (mine not in line)
    return [total]


def _scaled(scale: int, salt: int) -> Callable[[Game, State], int]:
    """An arbitrary evaluation, different for nearly every position."""

    def evaluate(game: Any, state: State) -> int:
        cells = enumerate("".join(game.rows(state)), start=1 + salt % 50)
        return scale * (sum(n * n * ".XO".index(mark) for n, mark in cells) % 101 - 50)

    return evaluate


def _to_look_ahead(seed: int) -> list[Case]:
    generator, found = random.Random(seed), []
    for case in cases.smallest_first(cases.tictactoe(seed, 300)):
        depth, scale = generator.randint(1, 3), generator.choice((1, 1000, 19_000_000))
        note = f"at depth {depth}, with evaluations of up to ±{50 * scale:,}"
        found.append(Case(TICTACTOE, case.state, (depth, _scaled(scale, seed)), note))
    return found


def _scores(case: Case, more: int = 0, win: float = WIN, flip: bool = False) -> dict[Move, float]:
    """Each move's worth to a search that goes `more` plies too deep and scores a win as `win`."""
    game, (depth, evaluate) = case.game, case.extra

    def value(state: State, depth: int) -> float:
        if game.is_terminal(state):
            return win * game.utility(state, game.to_move(state))
        if depth <= 0:
            return float(evaluate(game, state)) * (-1 if flip else 1)
        return max(-value(child, depth - 1) for child in cases.children(game, state).values())

    after = cases.children(game, case.state)
    return {move: -value(child, depth - 1 + more) for move, child in after.items()}


def _choices(case: Case, wins: Sequence[float] = (WIN,), **flaw: Any) -> list[Move]:
    return [move for win in wins for move in flaws.highest(_scores(case, win=win, **flaw))]


def _with_infinite_wins(case: Case) -> list[Move]:
    scores = _scores(case, win=inf)
    return [max(scores, key=scores.__getitem__)]


def _chose_badly(case: Case, answer: Any, right: Sequence[Any]) -> str:
    scores = _scores(case)
    yours = (
        f", worth {value_text(scores[answer])}"
        if isinstance(answer, int) and answer in scores
        else ""
    )
    best = f"{cases.move_name(case, right[0])} is worth {value_text(scores[right[0]])}"
    return f"you chose {cases.move_name(case, answer)}{yours}, but {best}."


def _stock(_: Game, state: State) -> int:
    return CONNECT_FOUR.evaluate(state)


@cases.remembered
def _searched(game: Game, state: State, depth: int) -> tuple[float, int]:
    """The value and the nodes. Every seed has the two deep cases, and each needs both."""
    result = alphabeta(game, state, depth)
    return result.value, result.nodes


def _to_order(seed: int) -> list[Case]:
    generator, found = random.Random(seed), []
    for depth, stones in [(d, n) for d in (0, 1, 2, 3) for n in range(2, 30, 4)]:
        state = cases.connect_four(generator, stones)
        found.append(Case(CONNECT_FOUR, state, (depth, _stock), f"at depth {depth}"))
    # Nodes are limited on these fixed openings only, so that no answer passes on a lucky seed.
    for columns in "", "44":
        state = CONNECT_FOUR.parse(columns)
        allowed = _searched(CONNECT_FOUR, state, 6)[1] * 6 // 10
        found.append(Case(CONNECT_FOUR, state, (6, _stock), "at depth 6", allowed))
    return found


def _depth_value(case: Case, more: int = 0) -> list[float]:
    return [_searched(case.game, case.state, max(0, case.extra[0] + more))[0]]


def _with_small_wins(case: Case) -> list[float]:
    if case.allowed or not case.extra[0]:  # no game ends within these
        return _depth_value(case)
    return [max(_scores(case, win=win).values()) for win in (1, 100, 1000, 10**6, 10**9)]


_TOO_DEEP = "Your search goes one ply too deep. The root's own move uses up one ply of the depth."
_TOO_SHALLOW = (
    "Your search stops one ply too soon. Depth 2 evaluates after your move and the reply."
)
_SMALL_WINS = [10**power for power in range(9)]

EXERCISES: dict[str, Exercise] = {
    "horizon": ByHand(_horizon),
    "open_lines": InCode(
        _boards,
        _open_lines,
        {
            "You count for X, but a feature is for the side to move.": partial(
                _open_lines, side="XO"
            ),
            "The sign is the wrong way round. A line is open to the mover if it has none of the "
            "opponent's stones.": lambda case: [-_open_lines(case)[0]],
            "The diagonals are missing.": partial(_open_lines, directions=_DIRECTIONS[:2]),
            "The diagonals that slant one way are missing.": lambda case: [
                *_open_lines(case, _DIRECTIONS[:3]),
                *_open_lines(case, (*_DIRECTIONS[:2], _DIRECTIONS[3])),
            ],
            "Some lines run off the left edge and come back on the right: a column of -1 is "
            "no error in Python.": partial(_open_lines, wrap=True),
            "Your ranges stop one short, and miss the lines at the edge.": partial(
                _open_lines, margin=1
            ),
        },
        has_endings=False,
    ),
    "look_ahead": InCode(
        _to_look_ahead,
        _choices,
        {
            _TOO_DEEP: partial(_choices, more=1),
            "An evaluation outranks a win. Score a win above anything that an evaluation can "
            "return.": partial(_choices, wins=_SMALL_WINS),
            _TOO_SHALLOW: partial(_choices, more=-1),
            "Is a win scored as inf? Then a draw is inf * 0, which is nan (not a number), and "
            "every comparison with it is false. Use a large finite number.": _with_infinite_wins,
            "`evaluate` is already for the side to move, so it needs no minus of its own.": partial(
                _choices, flip=True
            ),
            "Both bugs are still there. For one, count the plies that it searches when depth is "
            "1.": partial(_choices, wins=_SMALL_WINS, more=1),
        },
        _chose_badly,
    ),
    "ordered_value": InCode(
        _to_order,
        _depth_value,
        {
            _TOO_DEEP: partial(_depth_value, more=1),
            _TOO_SHALLOW: partial(_depth_value, more=-1),
            "A win is scored too low. Multiply a finished game's utility by WIN.": _with_small_wins,
        },
        too_slow="It takes both alpha-beta's cut-offs and a good order. A child's evaluation is "
        "for the opponent, so the best child has the lowest. Make each child once, and do not "
        "sort at depth 1, where sorting is the whole search.",
    ),
}
