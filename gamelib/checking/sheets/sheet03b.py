"""Checks for 03b_first_engine. Every value on this sheet is for MAX."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from typing import Any, NamedTuple

from gamelib.checking import ByHand, Case, InCode, Question, cases, diagnoses, flaws
from gamelib.checking.borrowing import things_used
from gamelib.checking.cases import CONNECT_FOUR, TICTACTOE, remembered
from gamelib.checking.in_code import FITS, Answers, written
from gamelib.checking.running import Mishap, Watched, run
from gamelib.checking.verdict import NOT_YET, Exercise, Verdict
from gamelib.core.game import Game, Move, State
from gamelib.games.tree import TreeGame
from gamelib.search.classic.minimax import minimax
from gamelib.view.drawing.words import listed, value_text
from gamelib.view.pictures.show import show
from gamelib.view.recorders import trace

_WIN = 1000  # as the sheet's first cell sets it
_COLUMNS, _CELLS = (1, 2, 3, 4, 3, 2, 1), (3, 2, 3, 2, 4, 2, 3, 2, 3)
_HUGE = 10**12  # beyond any number that a student might use for infinity

_LEAF_FOR_MOVER = (
    "A finished game is being scored for the side to move. On this sheet every value is for MAX, "
    "so ask for game.utility(state, 0)."
)
_FOR_MOVER = (
    "Where MIN is to move, you give the value for MIN. On this sheet every value is for MAX, "
    "whoever moves."
)
_ALL_MAX = "Both players take the largest value. Where MIN is to move, take the smallest."
_ALL_MIN = "Both players take the smallest value. Where MAX is to move, take the largest."
_MAX_BEGINS = (
    "Your search always begins as MAX, but it may be MIN's turn in the state that you are given. "
    "Ask game.to_move(state)."
)
_SWAPPED = "MAX and MIN have changed places. MAX is player 0, and takes the largest value."
_NEGATED = (
    "Each child's value is negated, as in negamax. On this sheet every value is already for MAX, "
    "so it needs no minus sign."
)
_FIRST_ONLY = (
    "Only the first move is searched. What ends the loop so soon? Look at each `return` or `break` "
    "inside it, and at the test that guards it."
)
_KEEPS_THE_LAST = tuple(  # by player
    f"Where {player} is to move, each child's value replaces the best so far, even if it is worse. "
    "Look at every test that can change the best."
    for player in ("MAX", "MIN")
)
_VALUE_FLAWS = (
    *(_LEAF_FOR_MOVER, _FOR_MOVER, _ALL_MAX, _ALL_MIN, _MAX_BEGINS, _SWAPPED),
    *(flaws.STARTS_AT_ZERO, _NEGATED, _FIRST_ONLY, *_KEEPS_THE_LAST),
)

_LAST_MOVE = (
    "The value is right, but the move is just the last one that was tried. Change the move that "
    "you keep only when you find a strictly better value, and return that move."
)
_NEVER_CHANGED = (
    "The value is right, but the move is always the first one. When a move beats the best so far, "
    "keep the move as well as its value."
)
_DEEPER_MOVE = (
    "The value is right, but the move comes from further down the tree. Take only the value from "
    "the child's pair. The move to keep is the one that led to that child."
)
_TIES_WITH_A_BOUND = (
    "A move that only ties with the best so far replaces it. After a cut-off that value is only a "
    "bound, and the move may really be worse. Change moves only for a strictly better value."
)
_GIVES_UP = (
    "When every move loses, none beats the value with which you start, so none is chosen. "
    "Start from a value that even a lost game beats."
)

_TOO_DEEP = (
    "Your search goes one ply too deep. The first move uses up a ply like any other, and a state "
    "that is reached with a depth of 0 is not searched."
)
_TOO_SHALLOW = "Your search stops one ply too soon. With a depth of 1 it must still try every move."
_NO_LIMIT = (
    "Your search runs to the end of the game. Does it hand down one ply less, and return the "
    "evaluation's guess when none is left?"
)
_DEPTH_FIRST = (
    "A game that ends just as the depth runs out is given to `evaluate`. "
    "Test for a finished game first."
)
_SMALL_WIN = (
    "A win is scored as 1, so a position that merely looks good outranks it. "
    "Multiply the utility by WIN."
)
_GUESS_TURNED = (
    "The evaluation's sign is changed where MIN is to move. It is already for MAX: use it as it is."
)
_END_GUESSED = "Every finished game is given to `evaluate`. Its score is WIN times its utility."
_ALWAYS_WON = (
    "Every finished game is scored as WIN, even a draw or a loss. Multiply WIN by the utility."
)
_BIG_GUESS = "The guess is multiplied by WIN, so it can outrank a real win. Use it as it is."
_DEPTH_FLAWS = (
    *(_TOO_DEEP, _TOO_SHALLOW, _DEPTH_FIRST, _SMALL_WIN),
    *(_GUESS_TURNED, _END_GUESSED, _ALWAYS_WON, _BIG_GUESS),
)

_NO_CUTS = (
    "Nothing is saved: you make every node that minimax does. Does each player raise α or lower "
    "β, hand both down to the child (neither negated nor swapped), and leave the loop at a cut-off?"
)
_STRICT = "You do not cut off on equality. A move that can at best tie is of no use either."
_ONLY_MAX_CUTS = (
    "Only MAX ever cuts off. For MIN to do so, MAX must raise α and hand it down, and MIN must "
    "stop when its best is α or less."
)
_ONLY_MIN_CUTS = (
    "Only MIN ever cuts off. For MAX to do so, MIN must lower β and hand it down, and MAX must "
    "stop when its best is β or more."
)
_WIDE_ROOT = (
    "Each move of the root is searched with the full window. The root must narrow its window "
    "too, so that each move profits from those before it."
)
_EAGER = (
    "All of a node's children are made before any is searched, so a cut-off does not save them. "
    "Call game.result inside the loop."
)
_FORGETS = (
    "α or β is set to this node's best even when the one that it was handed is better. α must "
    "never fall, and β must never rise: use max and min."
)
_LATE = (
    "Each cut-off comes one move late. Raise α or lower β first, and only then test whether α ≥ β."
)
_UNORDERED = "The columns are still tried from left to right. Try those nearest the middle first."
_ROOT_ORDERED = (
    "Only the root tries the middle first. Do so at every node. Which function do you call on a "
    "child?"
)
_WASTES = _NO_CUTS, _STRICT, _ONLY_MAX_CUTS, _ONLY_MIN_CUTS, _WIDE_ROOT, _EAGER, _FORGETS, _LATE
_HOW_TO_PRUNE = (
    "Both players must cut off, on equality too. Hand α and β down to each child, search each "
    "move only once, and make a child only when you come to search it."
)
_NOT_RENAMED = (
    "Your function still calls {}, which lacks what this step adds. When you rename a copy, "
    "rename the calls inside it too."
)
_NEGAMAX_WINDOW = "(-beta, -alpha)"  # the cure that suits the other sheets
_WINDOW_TURNED = (
    "A child gets a window whose α is above its β. When every value is for MAX, hand down alpha "
    "and beta as they are, neither negated nor swapped."
)
_OWN_EVALUATION = "Your search calls {}. Call `evaluate`, the function that you are given."
_SAYS_IT_ALL = diagnoses.BORROWED, diagnoses.RAISE_LEFT_IN, diagnoses.WRONG_FORM
_EVERY_RETURN = (
    "Every `return` must give a pair (value, move). With no move, that is (value, None)."
)
_UNPACK = "The call on a child returns a pair. Take the value out of it before you compare."
_NO_STATE = {  # by the words of Python's complaint
    "'int' object has no attribute": "Is a move being used as a state? The child to which a move "
    "leads is game.result(state, move)."
}
_NO_PAIR = _NO_STATE | {
    "too many values to unpack": _EVERY_RETURN,
    **dict.fromkeys(
        ["cannot unpack non-iterable int", "cannot unpack non-iterable float"], _EVERY_RETURN
    ),
    **dict.fromkeys(["'int' object is not subscr", "'float' object is not subscr"], _EVERY_RETURN),
    **dict.fromkeys(["instances of 'tuple' and", "and 'tuple')"], _UNPACK),
}
_NO_GUESS = _NO_PAIR | {
    **dict.fromkeys(
        ["evaluate() missing", "evaluate() takes", "instances of 'function'", "and 'function')"],
        "To get a guess, call evaluate(game, state).",
    ),
    **dict.fromkeys(
        ["'int' object is not callable", "'float' object is not callable"],
        "Has a number taken the place of `evaluate`? Hand it down to the child without calling "
        "it, and give the arguments in the order of the `def` line.",
    ),
}
_ORDERS = (3, 2, 4, 1, 5, 0, 6), (3, 4, 2, 5, 1, 6, 0)


def _weighed(rows: Sequence[str], weights: Sequence[int], x: int = 1, o: int = -1) -> int:
    """The weights repeat, row after row."""
    signs = {"X": x, "O": o, ".": 0}
    return sum(signs[mark] * weights[n % len(weights)] for n, mark in enumerate("".join(rows)))


@remembered
def _board_score(game: Any, state: State) -> int:
    return _weighed(game.rows(state), _COLUMNS if game is CONNECT_FOUR else _CELLS)


def _score_if_leaf(case: Case, state: State, ply: int, flaw: str) -> float | None:
    """A case with a depth limit has it as its first extra argument."""
    game = case.game
    limit = case.extra[0] + (flaw == _TOO_DEEP) - (flaw == _TOO_SHALLOW) if case.extra else inf
    is_endless = flaw == _NO_LIMIT and game is TICTACTOE  # Connect Four would never finish
    is_at_limit = ply >= limit and not is_endless
    if game.is_terminal(state) and not (is_at_limit and flaw == _DEPTH_FIRST):
        if flaw in (_END_GUESSED, _ALWAYS_WON):
            return _WIN if flaw == _ALWAYS_WON else _board_score(game, state)
        utility = game.utility(state, game.to_move(state) if flaw == _LEAF_FOR_MOVER else 0)
        return _WIN * utility if case.extra and flaw != _SMALL_WIN else utility
    if is_at_limit:
        is_turned = flaw == _GUESS_TURNED and game.to_move(state) == 1
        factor = -1 if is_turned else _WIN if flaw == _BIG_GUESS else 1
        return factor * _board_score(game, state)
    return None


@remembered
def _minimax(case: Case, state: State, ply: int, flaw: str) -> tuple[float, list[Any]]:
    """The value as a search with `flaw` sees it, and every move that it might give."""
    if (score := _score_if_leaf(case, state, ply, flaw)) is not None:
        return score, [None]
    is_max = case.game.to_move(state) == 0
    roles = {_ALL_MAX: True, _ALL_MIN: False, _MAX_BEGINS: ply % 2 == 0, _SWAPPED: not is_max}
    after = list(cases.children(case.game, state).items())
    tried = {_FIRST_ONLY: after[:1], _KEEPS_THE_LAST[not is_max]: after[-1:]}.get(flaw, after)
    below = {move: _minimax(case, child, ply + 1, flaw) for move, child in tried}
    sign = -1 if flaw == _NEGATED else 1
    worths: dict[Move | None, float] = {move: sign * value for move, (value, _) in below.items()}
    worths |= {None: 0} if flaw == flaws.STARTS_AT_ZERO else {}
    best = (max if roles.get(flaw, is_max) else min)(worths.values())
    moves = [move for move in worths if worths[move] == best]
    if flaw == _DEEPER_MOVE:
        moves = [deeper for move in below if move in moves for deeper in below[move][1]]
    elif flaw == _GIVES_UP and best == (-_WIN if is_max else _WIN):
        moves = [None]
    return (-best if flaw == _FOR_MOVER and ply == 0 and not is_max else best), moves


def _value(case: Case, flaw: str = "") -> list[float]:
    return [_minimax(case, case.state, 0, flaw)[0]]


def _pairs(case: Case, flaw: str = "") -> list[tuple[float, Any]]:
    value, moves = _minimax(case, case.state, 0, flaw)
    return [(value, move) for move in moves]


class _Pruned(NamedTuple):
    nodes: int
    ties: list[Move]  # the root's moves whose results, exact or not, equal its value


def _alphabeta(case: Case, flaw: str = "", order: Sequence[Move] = ()) -> _Pruned:
    game, nodes, results = case.game, 0, dict[Move, float]()

    def search(state: State, ply: int, alpha: float, beta: float) -> float:
        nonlocal nodes
        if (score := _score_if_leaf(case, state, ply, flaw)) is not None:
            return score
        moves, is_max = list(game.actions(state)), game.to_move(state) == 0
        if order and flaw != _UNORDERED and not (flaw == _ROOT_ORDERED and ply):
            moves.sort(key=order.index)
        may_cut = flaw not in (_NO_CUTS, _LATE, _ONLY_MIN_CUTS if is_max else _ONLY_MAX_CUTS)
        values = []
        for move in moves:
            values.append(search(game.result(state, move), ply + 1, alpha, beta))
            if ply == 0:
                results[move] = values[-1]
            if flaw == _LATE and alpha >= beta:
                break
            if flaw == _FORGETS:
                alpha, beta = (max(values), beta) if is_max else (alpha, min(values))
            elif ply or flaw != _WIDE_ROOT:
                alpha = max(alpha, values[-1]) if is_max else alpha
                beta = beta if is_max else min(beta, values[-1])
            has_reached = values[-1] >= beta if is_max else values[-1] <= alpha
            is_tie = values[-1] == (beta if is_max else alpha)
            if may_cut and has_reached and not (is_tie and flaw == _STRICT):
                break
        nodes += len(moves if flaw == _EAGER else values)
        return max(values) if is_max else min(values)

    value = search(case.state, 0, -inf, inf)
    return _Pruned(nodes, [move for move in results if results[move] == value])


def _ties_with_bounds(case: Case, orders: Sequence[Sequence[Move]]) -> list[tuple[float, Move]]:
    """The right pairs are among these, since the slip may be in one player's branch only."""
    last_ties = [_alphabeta(case, order=order).ties[-1] for order in orders]
    return _pairs(case) + [(_value(case)[0], move) for move in last_ties]


def _at_one_end(case: Case, end: int, orders: Sequence[Sequence[Move]]) -> list[tuple[float, Move]]:
    moves = list(case.game.actions(case.state))
    tried = [sorted(moves, key=order.index) if order else moves for order in orders]
    return [(_value(case)[0], each[end]) for each in tried]


def _mistakes(answers: Callable[..., Sequence[Any]], *more: str) -> dict[str, Answers]:
    return {flaw: partial(answers, flaw=flaw) for flaw in (*_VALUE_FLAWS, *more)}


def _pair_mistakes(*more: str, orders: Sequence[Sequence[Move]] = ((),)) -> dict[str, Answers]:
    return _mistakes(_pairs, _DEEPER_MOVE, *more) | {
        _LAST_MOVE: partial(_at_one_end, end=-1, orders=orders),
        _NEVER_CHANGED: partial(_at_one_end, end=0, orders=orders),
    }


def _pruning_mistakes(*more: str, orders: Sequence[Sequence[Move]] = ((),)) -> dict[str, Answers]:
    ties = partial(_ties_with_bounds, orders=orders)
    return _pair_mistakes(*more, orders=orders) | {_TIES_WITH_A_BOUND: ties}


def _wrong_pair(case: Case, answer: Any, right: Sequence[Any]) -> str:
    if not (isinstance(answer, tuple) and len(answer) == 2):
        return f"your function returned {written(answer)}, and not a pair (value, move)."
    best = cases.move_names(case, [move for _, move in right])
    return (
        f"your function returned the value {written(answer[0])} and the move "
        f"{cases.move_name(case, answer[1])}. The value for MAX is {written(right[0][0])}, "
        f"and the best move is {best}."
    )


def _bad_start(case: Case, answer: Any, right: Sequence[Any]) -> str:
    if isinstance(answer, tuple) and answer[:1] in [(inf,), (-inf,)]:
        return "A start value has got through. Can a child's value replace it, for both players?"
    if isinstance(answer, tuple) and answer[::-1] in right:
        return "Is your pair the wrong way round? The value comes first, and then the move."
    if not (isinstance(case.game, TreeGame) and max(map(abs, case.game.leaves)) >= _HUGE):
        return ""
    return (
        "Your function is right until the numbers are very large. Does a best value, α or β "
        "start from a number that only seems large? Use -inf and inf."
    )


def _to_the_end(seed: int) -> list[Case]:
    """Either player may be to move. The cases with huge numbers come last."""

    def with_min_first(trees: Sequence[Case]) -> list[Case]:
        below = (c._replace(state=c.game.result(c.state, 0)) for c in trees)
        return [*trees, *(case for case in below if not case.game.is_terminal(case.state))]

    small = with_min_first(cases.trees(seed, [*range(-6, 7), -0.5, 2.5], 200))
    huge = with_min_first(cases.trees(seed, [n * _HUGE for n in (-3, -2, -1, 1, 2, 3)], 20))
    return cases.smallest_first([*small, *cases.tictactoe(seed, 60)]) + cases.smallest_first(huge)


def _to_prune(seed: int) -> list[Case]:
    return [case._replace(allowed=_alphabeta(case).nodes) for case in _to_the_end(seed)]


def _limited(game: Game, state: State, depth: int) -> Case:
    def evaluate(_: Game, state: State) -> int:
        return _board_score(game, state)

    evaluate.__qualname__ = "evaluate"  # as Python's complaints will call it
    counting = "4 for the centre, 3 for a corner and 2 for an edge, X's less O's"
    how = "centre_score" if game is CONNECT_FOUR else f"an evaluation that counts {counting}"
    return Case(game, state, (depth, evaluate), f"at depth {depth}, with {how}")


def _boards(seed: int, count: int) -> list[State]:
    """From nearly empty to so crowded that some columns are full."""
    generator = random.Random(seed)
    return [cases.connect_four(generator, 1 + 35 * number // count) for number in range(count)]


def _to_a_depth(seed: int) -> list[Case]:
    small = [_limited(c.game, c.state, 1 + n % 4) for n, c in enumerate(cases.tictactoe(seed, 200))]
    large = [_limited(CONNECT_FOUR, state, 1 + n % 3) for n, state in enumerate(_boards(seed, 15))]
    return sorted(cases.smallest_first(small) + large, key=lambda case: case.extra[0])


def _to_order(seed: int) -> list[Case]:
    depths = 1, 2, 3, 2, 3
    found = [_limited(CONNECT_FOUR, s, depths[n % 5]) for n, s in enumerate(_boards(seed, 60))]
    found += [_limited(CONNECT_FOUR, state, 4) for state in _boards(seed, 4)]
    return [
        case._replace(allowed=max(_alphabeta(case, order=order).nodes for order in _ORDERS))
        for case in sorted(found, key=lambda case: case.extra[0])
    ]


@dataclass(frozen=True)
class _Step(InCode):
    """A step that starts from a copy of the one before, and returns a pair (value, move)."""

    outgrown: Sequence[str] = ()  # the earlier answers that this one cannot be built on
    wastes: Sequence[str] = _WASTES
    orders: Sequence[Sequence[Move]] = ((),)

    def judge(self, answer: Any, question_seed: int, case_seed: int) -> Verdict:
        verdict = super().judge(answer, question_seed, case_seed)
        if verdict.status != NOT_YET or verdict.diagnosis in _SAYS_IT_ALL:
            return verdict
        if used := [name for name, _ in things_used(answer)[1:] if name in self.outgrown]:
            advice = _OWN_EVALUATION if used[0] == "centre_score" else _NOT_RENAMED
            return replace(verdict, advice=advice.format(used[0]), diagnosis=advice.format(used[0]))
        if _NEGAMAX_WINDOW in verdict.diagnosis:
            return replace(verdict, advice=_WINDOW_TURNED, diagnosis=_WINDOW_TURNED)
        if verdict.diagnosis == _TIES_WITH_A_BOUND:  # a line that stops the pruning would hide it
            return replace(verdict, advice=FITS + _TIES_WITH_A_BOUND)
        is_slow = verdict.diagnosis == diagnoses.TOO_MANY_NODES
        if is_slow and (waste := self._waste(answer, case_seed)):
            advice = verdict.advice.replace(self.too_slow, FITS + waste)
            return replace(verdict, advice=advice, diagnosis=waste)
        return verdict

    def _waste(self, answer: Any, seed: int) -> str:
        """The missed saving that gives just the nodes that `answer` makes, on every case."""
        suspects = [(waste, order) for waste in self.wastes for order in self.orders]
        for case in self.cases(seed):
            try:
                run(answer, game := Watched(case.game, self.runaway), case.state, *case.extra)
            except Mishap:
                return ""
            suspects = [each for each in suspects if _alphabeta(case, *each).nodes == game.nodes]
            if not suspects:
                return ""
        return suspects[0][0]


def _stop_early(generator: random.Random) -> Question | None:
    unlike_utilities = [number for number in range(-9, 10) if abs(number) > 1]
    guesses = dict(zip("BCDEF", generator.sample(unlike_utilities, 5), strict=True))
    ends = {name: generator.choices((-1, 0, 1), k=2) for name in "DEF"}
    early = generator.choice((-1, 0, 1))
    game = TreeGame({"A": ["B", "C"], "B": ["D", "E"], "C": ["F", early], **ends})

    def lower(scores: dict[str, int], win: int = _WIN) -> list[list[int]]:
        return [[scores["D"], scores["E"]], [scores["F"], win * early]]

    def values(reply: Callable[[list[int]], int] = min, win: int = _WIN) -> dict[str, int]:
        finished = {name: win * max(ends[name]) for name in ends}
        return {
            "depth 1": max(guesses["B"], guesses["C"]),
            "depth 2": max(map(reply, lower(guesses, win))),
            "depth 3": max(map(reply, lower(finished, win))),
        }

    right = values()
    if len(set(right.values())) < 3:
        return None
    told = listed([f"{name} = {value_text(guess)}" for name, guess in guesses.items()])
    return Question(
        show(game, caption=f"The evaluation guesses {told}."),
        right,
        {
            _ALL_MAX: values(reply=max),
            _SMALL_WIN: values(win=1),
            "You look one ply too far. At depth 1, MAX moves and the search stops at B and C.": {
                "depth 1": right["depth 2"],
                "depth 2": right["depth 3"],
            },
        },
        "Cover up all that lies below the depth limit. Score what is now at the bottom, and back "
        "those scores up. A guess counts only where the search stops.",
        "The picture is the tree as the search of depth 2 sees it: guesses stand for D, E and F.",
        lambda: trace(minimax, TreeGame(lower(guesses))).picture(),
    )


def _to_score(seed: int) -> list[Case]:
    return [Case(CONNECT_FOUR, state) for state in _boards(seed, 100)]


def _centre(case: Case, x: int = 1, o: int = -1, weights: Sequence[int] = _COLUMNS) -> list[int]:
    return [_weighed(CONNECT_FOUR.rows(case.state), weights, x, o)]


def _by_first_of_its_kind(case: Case) -> list[int]:
    rows = CONNECT_FOUR.rows(case.state)
    return [sum(_weighed(row, [_COLUMNS[row.index(mark)] for mark in row]) for row in rows)]


def _to_pick_from(seed: int) -> list[Case]:
    """The lost positions come last, so that the two bugs show one at a time."""
    generator, found = random.Random(seed), []
    for number, case in enumerate(cases.smallest_first(cases.tictactoe(seed, 120))):
        lost = _WIN if TICTACTOE.to_move(case.state) else -_WIN
        after = cases.children(TICTACTOE, case.state)
        values = generator.sample([-_WIN, _WIN, *range(-5, 6)], len(after))
        if number % 4 == 3:
            values = [lost] * len(after)
        elif len(after) == 1:
            continue
        told = listed([f"{value} after move {m}" for m, value in zip(after, values, strict=True)])
        value_of = dict(zip(after.values(), values, strict=True)).__getitem__
        case = case._replace(extra=(value_of,), note=f"when value_of gives {told}")
        found.append((number % 4 == 3, case))
    return [case for _, case in sorted(found, key=lambda pair: pair[0])]


_NO_MOVE = "None"  # stands for it, since here it is a wrong answer like any other
_NONE_CHOSEN = (
    "No move was chosen. For this player, can any value beat the one with which you start? "
    "And is the move then kept, and returned?"
)


def _picks(case: Case, signs: Sequence[int] = (1, -1), start: float = -inf) -> list[Any]:
    sign, after = signs[case.game.to_move(case.state)], cases.children(case.game, case.state)
    worths = {move: sign * case.extra[0](child) for move, child in after.items()}
    return flaws.highest(worths) if max(worths.values()) > start else [_NO_MOVE]


def _pick(function: Any, *arguments: Any) -> Any:
    move = function(*arguments)
    return _NO_MOVE if move is None else move


def _wrong_pick(case: Case, answer: Any, right: Sequence[Any]) -> str:
    given = _NO_MOVE if answer is _NO_MOVE else cases.move_name(case, answer)
    return f"your function returned {given}. The best move is {cases.move_names(case, right)}."


class _Picking(InCode):
    def judge(self, answer: Any, question_seed: int, case_seed: int) -> Verdict:
        verdict = super().judge(answer, question_seed, case_seed)
        if verdict.diagnosis == diagnoses.WRONG_FORM and f"returned {_NO_MOVE}." in verdict.finding:
            return replace(verdict, advice=_NONE_CHOSEN, diagnosis=_NONE_CHOSEN)
        return verdict


EXERCISES: dict[str, Exercise] = {
    "value_for_max": InCode(
        _to_the_end, _value, _mistakes(_value), guess=_bad_start, mishaps=_NO_STATE
    ),
    "decide": InCode(
        _to_the_end, _pairs, _pair_mistakes(), _wrong_pair, guess=_bad_start, mishaps=_NO_PAIR
    ),
    "decide_pruned": _Step(
        _to_prune,
        _pairs,
        _pruning_mistakes(),
        _wrong_pair,
        guess=_bad_start,
        too_slow=_HOW_TO_PRUNE,
        mishaps=_NO_PAIR,
        outgrown=("value_for_max", "decide"),
    ),
    "stop_early": ByHand(_stop_early),
    "centre_score": InCode(
        _to_score,
        _centre,
        {
            "Your score is for the side to move. On this sheet it is always X's total less O's.": (
                lambda case: _centre(case, -1, 1) if case.state.player else _centre(case)
            ),
            "Your score is O's total less X's. X is MAX, so it is the other way round.": partial(
                _centre, x=-1, o=1
            ),
            "O's stones are not counted. Is that the capital letter O in your code, and not a "
            "zero? Subtract their weights.": partial(_centre, o=0),
            "X's stones are not counted. Add their weights.": partial(_centre, x=0),
            'No stone is counted. Do you compare with the capital letters "X" and "O"? Do you go '
            "through every row before you return?": partial(_centre, x=0, o=0),
            "Each stone counts as the number of its column. Use that column's weight.": partial(
                _centre, weights=range(7)
            ),
            "Each stone is weighed as the first of its kind in its row, which is the one that "
            "`index` finds. Use the stone's own place.": _by_first_of_its_kind,
            "O's stones are added. They count against MAX.": partial(_centre, o=1),
            "Every stone counts as 1. Use the weight of its column.": partial(_centre, weights=[1]),
            "Empty cells are counted as O's. A cell may hold X, O or a dot.": lambda case: [
                2 * _centre(case, o=0)[0] - 6 * sum(_COLUMNS)
            ],
            "Each stone is weighed by its row. Use its column: its place in the string.": partial(
                _centre, weights=[weight for weight in _COLUMNS[:6] for _ in _COLUMNS]
            ),
        },
        steppable=False,
        has_endings=False,
    ),
    "decide_limited": _Step(
        _to_a_depth,
        _pairs,
        _pruning_mistakes(*_DEPTH_FLAWS, _NO_LIMIT, _GIVES_UP),
        _wrong_pair,
        mishaps=_NO_GUESS,
        guess=_bad_start,
        outgrown=("value_for_max", "decide", "decide_pruned", "centre_score"),
    ),
    "pick_move": _Picking(
        _to_pick_from,
        _picks,
        {
            "The engine always takes the largest value. The values are for MAX, so which one "
            "does O want?": lambda case: [*_picks(case, (1, 1)), *_picks(case, (1, 1), -_WIN)],
            _GIVES_UP: lambda case: [*_picks(case, start=-_WIN), *_picks(case)],
            _SWAPPED: partial(_picks, signs=(-1, 1)),
            _ALL_MIN: partial(_picks, signs=(-1, -1)),
            flaws.STARTS_AT_ZERO: partial(_picks, start=0),
            "No move is ever returned. Is one ever chosen? Does the function end in a `return`?": (
                lambda _: [_NO_MOVE]
            ),
        },
        _wrong_pick,
        call=_pick,
        mishaps={"KeyError": "`value_of` takes a child of the state: game.result(state, move)."},
        has_endings=False,
    ),
    "decide_fast": _Step(
        _to_order,
        _pairs,
        _pruning_mistakes(*_DEPTH_FLAWS, _GIVES_UP, orders=_ORDERS),
        _wrong_pair,
        guess=_bad_start,
        too_slow=f"Try the middle first at every node. {_HOW_TO_PRUNE}",
        mishaps=_NO_GUESS
        | {
            "not a legal move": "Is that column full? Take the moves from game.actions(state), "
            "and try each of them from that same state."
        },
        wastes=(*_WASTES, _UNORDERED, _ROOT_ORDERED),
        orders=_ORDERS,
    ),
}
