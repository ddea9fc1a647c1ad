"""Checks for 06_making_search_fast."""

import random
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from math import inf
from typing import Any

from gamelib.checking import ByHand, Case, InCode, Question, cases, flaws
from gamelib.checking.in_code import as_truth
from gamelib.checking.verdict import Exercise
from gamelib.core.game import State
from gamelib.core.referee import Referee
from gamelib.games.connect_four.rules import ConnectFour
from gamelib.games.pentago.rules import Pentago
from gamelib.studies.ladder.boards import FLAT_LINES
from gamelib.view.drawing.svg import Picture, side_by_side
from gamelib.view.pictures.show import show

_PENTAGO, _SMALL_FOUR = Pentago(), ConnectFour(4, 4)
_TOP_RIGHT = (3, 4, 5, 9, 10, 11, 15, 16, 17)
_RESULTS = (-1, -1, 0, 1, 1)


def _position(xs: Iterable[int], os: Iterable[int] = ()) -> State:
    marks = dict.fromkeys(os, "O") | dict.fromkeys(xs, "X")
    return _PENTAGO.parse("".join(marks.get(cell, ".") for cell in range(36)) + " x")


def _clockwise(rows: Sequence[str]) -> tuple[str, ...]:
    return tuple(map("".join, zip(*reversed(rows), strict=True)))


def _turn_by_hand(generator: random.Random) -> Question | None:
    marks = "".join(generator.sample("XXXOO....", 9))
    before: Sequence[str] = [marks[:3], marks[3:6], marks[6:]]
    after = _clockwise(before)

    def number(rows: Sequence[str], counted: str = "X", step: int = 1) -> int:
        return sum(1 << bit for bit, mark in enumerate("".join(rows)[::step]) if mark in counted)

    def answer(old: int, new: int) -> dict[str, int]:
        return {"before": old, "after": new, "change": old ^ new}

    def draw(rows: Sequence[str], caption: str) -> Picture:
        placed = list(zip(_TOP_RIGHT, "".join(rows), strict=True))
        xs, os = ([cell for cell, mark in placed if mark == side] for side in "XO")
        return show(_PENTAGO, _position(xs, os), caption=caption)

    old, new = number(before), number(after)
    if not old & new or old == new:
        return None
    return Question(
        draw(before, "Before the turn"),
        answer(old, new),
        {
            "Bit 0, worth 1, is the quadrant's top left cell, and bit 8 its bottom right.": answer(
                number(before, step=-1), number(after, step=-1)
            ),
            "Each player has a number of their own. Count only the X stones.": answer(
                number(before, "XO"), number(after, "XO")
            ),
            "That is an anticlockwise turn. Clockwise, the top row becomes the right column.": {
                "after": number(after, step=-1),
                "change": old ^ number(after, step=-1),
            },
            "A cell with an X both before and after does not change. Use ^, and not |.": {
                "change": old | new
            },
        },
        "Number the quadrant's cells from 0 to 8 in reading order. An X on cell n adds 2 to the "
        "power n. The change is before ^ after: the cells that gain an X or lose one.",
        f"In binary, with bit 8 first: {old:09b} ^ {new:09b} = {old ^ new:09b}.",
        lambda: side_by_side(draw(before, f"Before: {old}"), draw(after, f"After: {new}")),
    )


def _padded(state: State) -> int:
    """X's stones, with seven bits to a row."""
    rows = enumerate(_PENTAGO.rows(state))
    return sum(1 << 7 * r + c for r, row in rows for c, mark in enumerate(row) if mark == "X")


def _nearly_five(seed: int) -> list[Case]:
    generator = random.Random(seed)
    sets = [[cell for cell in line if cell != gap] for line in FLAT_LINES for gap in line]
    sets += FLAT_LINES + [list(range(6)), list(range(0, 36, 7))]
    sets += [list(range(start, 36, step))[:5] for step in (1, 5, 7) for start in range(12)]
    sets += [generator.sample(range(36), generator.randint(6, 22)) for _ in range(300)]
    return [Case(_PENTAGO, _position(cells)) for cells in sorted(sets, key=len)]


def _in_a_row(case: Case, steps: Sequence[int] = (1, 6, 7, 8), length: int = 5) -> list[bool]:
    stones = _padded(case.state)
    starts = [bit for bit in range(42) if stones >> bit & 1]
    runs = ([bit + n * step for n in range(length)] for step in steps for bit in starts)
    return [any(all(stones >> bit & 1 for bit in run) for run in runs)]


@cache
def _symmetric_positions(seed: int) -> list[Case]:
    """Boards that equal one of their own images, nearly full ones first."""
    generator, states = random.Random(seed), []
    for number in range(40):
        marks = ["."] * 36
        image: Callable[[int], int] = (
            lambda cell: cell // 6 * 6 + 5 - cell % 6,
            lambda cell: 35 - cell,
            lambda cell: cell % 6 * 6 + cell // 6,
            lambda cell: cell % 6 * 6 + 5 - cell // 6,
        )[number % 4]
        for cell in generator.sample(range(36), generator.choice((1, 6, 20, 30))):
            mark = generator.choice("XO")
            for _ in range(4):
                marks[cell], cell = mark, image(cell)
        states.append(_PENTAGO.parse("".join(marks) + " x"))
    going = [state for state in [*states, _PENTAGO.initial] if not _PENTAGO.is_terminal(state)]
    return [Case(_PENTAGO, s) for s in sorted(going, key=lambda s: len(_PENTAGO.actions(s)))]


@cases.remembered
def _really_different(case: Case, turns: int = 4, mirrors: int = 2) -> list[int]:
    found = set()
    for child in cases.children(_PENTAGO, case.state).values():
        images = [tuple(_PENTAGO.rows(child))]
        for _ in range(turns - 1):
            images.append(_clockwise(images[-1]))
        images += [tuple(row[::-1] for row in rows) for rows in images if mirrors == 2]
        found.add(min(images))
    return [len(found)]


def _why_too_many(case: Case, answer: Any, right: Sequence[Any]) -> str:
    advice = (
        "Some boards that are really the same are counted apart. Print the images that you make "
        "of a lopsided board: there should be eight, all different. Swapping rows with columns "
        "reflects a board, and does not turn it."
    )
    return advice if isinstance(answer, int) and answer > right[0] else ""


def _deepened(case: Case, colours: bool = True, depths: bool = True) -> list[tuple[float, ...]]:
    game: Any = case.game
    table: dict[Any, float] = {}

    def search(state: State, depth: int) -> float:
        if game.is_terminal(state):
            return 1000 * float(game.utility(state, game.to_move(state)))
        if depth == 0:
            return float(game.evaluate(state))
        key = state if colours else state.mine | state.yours, depth if depths else 0
        if key not in table:
            table[key] = max(-search(s, depth - 1) for s in cases.children(game, state).values())
        return table[key]

    return [tuple(search(case.state, depth) for depth in range(1, case.extra[0] + 1))]


def _to_deepen(seed: int) -> list[Case]:
    generator, starts, found = random.Random(seed), [], []
    for depth in (2,) * 8 + (3,) * 12 + (4,) * 8 + (6,) * 2:
        state = _SMALL_FOUR.initial
        for _ in range(generator.randint(0, 5)):
            state = _SMALL_FOUR.result(state, generator.choice(_SMALL_FOUR.actions(state)))
        starts.append((state, depth))
    ending = [(_SMALL_FOUR.parse(columns), 3) for columns in ("121212", "1212123", "221133")]
    for state, depth in starts + ending:
        referee = Referee(_SMALL_FOUR)
        _deepened(Case(referee, state, (depth,)))
        found.append(Case(_SMALL_FOUR, state, (depth,), f"with depth = {depth}", referee.nodes))
    return found


def _soonest(
    case: Case, win: int = 1, loss: int = -1, as_exact: bool = False, swapped: bool = False
) -> list[float]:
    game, table = case.game, dict[State, tuple[float, float]]()

    def shifted(score: float, plies: int) -> float:
        return score + plies * (win if score > 0 else loss if score < 0 else 0)

    def search(state: State, ply: int, alpha: float, beta: float) -> float:
        if game.is_terminal(state):
            return game.utility(state, game.to_move(state)) * (100 - ply)
        lower, upper = (shifted(bound, -ply) for bound in table.get(state, (-inf, inf)))
        if lower >= beta or lower == upper:
            return lower
        if upper <= alpha:
            return upper
        best = -inf
        for move in game.actions(state):
            best = max(best, -search(game.result(state, move), ply + 1, -beta, -max(alpha, best)))
            if best >= beta:
                break
        is_lower, is_upper = (best < beta, best > alpha) if swapped else (best > alpha, best < beta)
        lower = best if is_lower or as_exact else lower
        upper = best if is_upper or as_exact else upper
        table[state] = shifted(lower, ply), shifted(upper, ply)
        return best

    return [search(case.state, 0, -inf, inf)]


def _graphs_and_a_budget(seed: int) -> list[Case]:
    known_traps: list[dict[str, list[Any]]] = [
        {"A": [[["S"]], "S"], "S": [[1]]},
        {"A": [[0, "S"], ["S"]], "S": [0, 1]},
        {"A": ["B", "D"], "B": ["C", "C"], "C": ["D"], "D": [0]},  # a draw must not be shifted
        {"A": ["B", "C"], "B": ["C", "D", "D"], "C": ["D"], "D": [0, 1]},  # a result equal to β
        {"A": ["C", "B", "D"], "B": ["C", "C"], "C": ["D"], "D": [1, 0, 0]},  # one above β
        {"A": ["D", "B", "B"], "B": ["D", "D"], "D": ["F", ["F", "G", 1]], "F": ["G"], "G": [0, 1]},
    ]
    small = [*map(cases.tree_case, known_traps), *cases.graphs(seed, _RESULTS, 900)]
    whole_game = Case(cases.TICTACTOE, cases.TICTACTOE.initial, allowed=9000)
    return [*cases.smallest_first([*small, *cases.tictactoe(seed, 100)]), whole_game]


_AS_EXACT = "A result outside the window is stored as exact, but it is only a bound."
# With the ply in its key, a table that takes bounds for exact values can seem to swap them.
_MISREAD = (
    "Your table misreads a bound: it takes it for exact, or has the two kinds the wrong way round. "
    "A result of β or more is a lower bound, and one of α or less is an upper bound."
)

EXERCISES: dict[str, Exercise] = {
    "turn_by_hand": ByHand(_turn_by_hand),
    "has_five": InCode(
        _nearly_five,
        _in_a_row,
        {
            "Your test is satisfied with four in a row.": partial(_in_a_row, length=4),
            "Your test asks for six in a row.": partial(_in_a_row, length=6),
            "You miss the lines that slant. A diagonal step is one row down, and one cell to the "
            "left or the right.": partial(_in_a_row, steps=(1, 7)),
            "You miss the diagonals that go down to the left.": partial(_in_a_row, steps=(1, 7, 8)),
            "You miss the diagonals that go down to the right.": partial(
                _in_a_row, steps=(1, 6, 7)
            ),
            "Those steps are for rows of six bits. With the spare bit, a row has seven.": partial(
                _in_a_row, steps=(1, 5, 6, 7)
            ),
        },
        lambda case, answer, right: (
            f"has_five({_padded(case.state)}) gave {answer!r}, but the answer is {right[0]}."
        ),
        as_truth,
        call=lambda function, game, state: function(_padded(state)),
    ),
    "real_choices": InCode(
        _symmetric_positions,
        _really_different,
        {
            "That is the number of moves. Many of them lead to the same board.": lambda case: [
                len(_PENTAGO.actions(case.state))
            ],
            "You drop exact repeats, but still count a board and its mirror image, or the same "
            "board seen from another side, as two.": partial(_really_different, turns=1, mirrors=1),
            "You turn the board, but do not reflect it. A square has eight symmetries.": partial(
                _really_different, mirrors=1
            ),
            "You reflect the board, but do not turn it. A square has eight symmetries.": partial(
                _really_different, turns=1
            ),
        },
        guess=_why_too_many,
        steppable=False,
        has_endings=False,
    ),
    "deepen": InCode(
        _to_deepen,
        _deepened,
        {
            # While the key lacks the depth, every deeper search finds the root in the table and
            # stops. So the other bug shows only once this one is mended.
            "A value from a shallow search is handed to a deeper one. The key needs the "
            "depth.": partial(_deepened, depths=False),
            "One bug is left. The key says which cells are filled, but not whose stones fill "
            "them.": partial(_deepened, colours=False),
        },
        too_slow="Keep the table: no state should be searched twice to the same depth.",
    ),
    "soonest": InCode(
        _graphs_and_a_budget,
        _soonest,
        {
            "The table holds a distance counted from the root, but the same state can turn up at "
            "another ply. Shift a score as you store it, and back as you read it.": partial(
                _soonest, win=0, loss=0
            ),
            "Your shift is right for wins, but not for losses. Seen from the state itself, both "
            "lie further from 0: at ply 3, −95 is stored as −98.": lambda case: [
                *_soonest(case, loss=0),
                *_soonest(case, loss=1),
            ],
            "The shift goes the wrong way. A win that scores 95 at ply 3 is stored as 98, and "
            "not as 92.": partial(_soonest, win=-1, loss=1),
            _AS_EXACT: partial(_soonest, as_exact=True),
            _MISREAD: partial(_soonest, swapped=True),
            "The depth penalty has gone: a win in n plies scores 100 − n.": lambda case: [
                100 * flaws.value(case.game, case.state)
            ],
        },
        too_slow="That takes both the cut-offs and the table, and the table must keep bounds as "
        "well as exact values.",
        if_repeating={_AS_EXACT: _MISREAD},
    ),
}
