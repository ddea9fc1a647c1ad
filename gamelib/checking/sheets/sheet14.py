"""Checks for 14_solving_connect_four."""

import random
from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any
from unittest.mock import patch

from gamelib.checking import cases, diagnoses, flaws
from gamelib.checking.by_hand import ByHand, Question
from gamelib.checking.in_code import Case, InCode, plain, written
from gamelib.checking.running import Mishap
from gamelib.checking.verdict import Exercise
from gamelib.core.game import Game, State
from gamelib.core.referee import Referee
from gamelib.games.connect_four.rules import ConnectFour, ConnectFourState
from gamelib.games.connect_four.solving import playable, safe_cells, threats_against
from gamelib.games.tree import random_tree
from gamelib.view.drawing.svg import captioned
from gamelib.view.pictures.show import show
from gamelib.view.recorders import trace

_GAME = ConnectFour()


def _probe(game: Game, state: State, target: int, turn: int = 1) -> int:
    """A null-window search. It is right if `turn` is 1."""
    if game.is_terminal(state):
        return int(game.utility(state, game.to_move(state)))
    best = -99
    for move in game.actions(state):
        best = max(best, -_probe(game, game.result(state, move), turn - target, turn))
        if best >= target:
            break
    return best


def _null_by_hand(generator: random.Random) -> Question | None:
    tree = random_tree(2, 4, generator.getrandbits(32)).tree
    game = cases.named(tree)
    value = int(flaws.value(game, game.initial))
    target = value + generator.choice((-4, -3, -2, 3, 4, 5))

    def answer(square: float = target, circle: float = target - 1) -> dict[str, Any]:
        """A square stops at `square` or more, and a circle at `circle` or less."""
        unread = set(range(1, 17))

        def visit(node: Any, is_square: bool) -> int:
            if not isinstance(node, list):
                unread.remove(node)
                return int(node)
            found = [visit(node[0], not is_square)]
            if found[0] < square if is_square else found[0] > circle:
                found.append(visit(node[1], not is_square))
            return max(found) if is_square else min(found)

        return {"bound": visit(tree, True), "skipped": sorted(unread)}

    right = answer()
    is_yes = right["bound"] >= target
    return Question(
        captioned(show(game), f"The target is {target}."),
        right,
        {
            "You stop only at squares. A circle stops too, below the target.": answer(circle=-inf),
            "You stop only at circles. A square stops too, at the target.": answer(square=inf),
            "That is the tree's value. The search stops before it knows that.": {"bound": value},
            "That is a fail-hard search's answer. Return the best number that was seen.": {
                "bound": target if is_yes else target - 1
            },
        },
        "A square stops at the target or more, and a circle at less. A first child is always read.",
        f"The answer is {'yes: at least' if is_yes else 'no: at most'} {right['bound']}. "
        f"The tree is really worth {value}.",
        lambda: trace(_probe, game, target=target).picture(),
    )


def _with_targets(seed: int) -> list[Case]:
    generator, found = random.Random(seed), []
    for game, state, *_ in cases.smallest_first(cases.trees(seed, range(-3, 4), 400)):
        target = int(flaws.value(game, state)) + generator.randint(-1, 2)
        _probe(referee := Referee(game), state, target)
        found.append(Case(game, state, (target,), f"with a target of {target}", referee.nodes))
    return found


def _true_bounds(case: Case) -> list[int]:
    value, (target,) = int(flaws.value(case.game, case.state)), case.extra
    return list(range(value, target - 1, -1) if value >= target else range(value, target))


def _not_a_bound(case: Case, answer: Any, right: Any) -> str:
    kind = "a lower bound" if right[0] >= case.extra[0] else "an upper bound"
    wanted = str(right[0]) if len(right) == 1 else f"from {min(right)} to {max(right)}"
    return (
        f"your function returned {written(answer)}. The value is {right[0]}, so the answer must "
        f"be {kind}, {wanted}."
    )


def _mtd(answer: Callable[[int], int], guess: int, how: str = "") -> tuple[float, list[int]]:
    lower, upper, target, targets = -inf, inf, guess + (how == "starts above"), list[int]()
    while lower < upper and len(targets) < 40:
        targets.append(target)
        if (bound := answer(target)) >= target:
            lower = target if how == "steps" else bound
            target = int(lower) + 1
        else:
            upper = target - 1 if how == "steps" else bound
            target = int(upper) - (how == "asks below")
        if how == "stops" and bound == targets[-1]:
            break
    return lower, targets


def _with_guesses(seed: int) -> list[Case]:
    generator, found = random.Random(seed), []
    for case in cases.smallest_first(cases.trees(seed, count=300)):
        guess = int(flaws.value(case.game, case.state)) + generator.randint(-6, 6)
        found.append(case._replace(extra=(guess,), note=f"with a guess of {guess}"))
    return found


def _given_a_probe(function: Any, game: Game, state: State, guess: int) -> Any:
    return function(lambda target: _probe(game, state, target), guess)


class _WithoutHints(ConnectFour):
    """The exercises ask for what these two would give away."""

    def safe_actions(self, state: State) -> Any:
        raise LookupError("this check's game has no safe_actions or win_in_bounds")

    win_in_bounds = safe_actions


def _as_cases(states: list[ConnectFourState]) -> list[Case]:
    game = _WithoutHints()
    states.sort(key=lambda state: (state.mine | state.yours).bit_count())
    return [Case(game, state, allowed=0) for state in states]


def _no_win_at_once(seed: int) -> list[Case]:
    """Mostly careful play, since the rare cases come late in a game."""
    generator, found = random.Random(seed), list[ConnectFourState]()
    while len(found) < 600:
        state = _GAME.initial
        while not _GAME.is_terminal(state):
            if _GAME.completing(state.mine) & playable(_GAME, state):
                break
            if generator.random() < (0.5 if threats_against(_GAME, state) else 0.05):
                found.append(state)
            state = _GAME.result(state, generator.choice(_GAME.safe_actions(state)))
    return _as_cases(found)


def _not_losing(game: Any, state: ConnectFourState, how: str = "") -> list[int]:
    cells, threats = playable(_GAME, state), threats_against(_GAME, state)
    if how == "off the board":
        threats = _GAME.completing(state.yours) & ~(state.mine | state.yours)
    forced, below = cells & threats, threats >> 1
    if how == "from 1":
        return [column + 1 for column in _not_losing(game, state)]
    if how == "the lesson's":
        return _not_losing(game, state, "blocks both") or _GAME.ordered_actions(state)[:1]
    cells = {
        "": safe_cells(_GAME, state),
        "no block": cells & ~below,
        "goes under": (forced or cells) if forced.bit_count() < 2 else 0,
        "blocks both": (forced or cells) & ~below,
        "always blocks": (forced or cells & ~below) if forced.bit_count() < 2 else 0,
        "off the board": (forced or cells) & ~below if forced.bit_count() < 2 else 0,
    }[how]
    return [column for column in range(7) if cells & _GAME.columns[column]]


def _tables(seed: int) -> list[Case]:
    generator, found = random.Random(seed), []
    for number in range(300):
        slots, key = [0] * (3, 5, 7)[number // 100], generator.randint(1, 60)
        for each in [key, *generator.sample(range(1, 60), 3)][generator.random() < 0.1 :]:
            kind, score = generator.randint(1, 3), generator.randint(-18, 18)
            slots[each % len(slots)] = each << 9 | kind << 7 | score + 64
        found.append(cases.bare_call("recall", slots, key))
    return found


def _recall(slots: list[int], key: int, how: str = "") -> tuple[float, float]:
    entry = slots[key % len(slots)]
    if not entry or (entry >> 9 != key and how != "any key"):
        return -inf, inf
    kind = 3 if how == "exact" else entry >> 7 & 3
    score = (entry & 127) - (0 if how == "no offset" else 64)
    is_upper, is_lower = (kind == 1, kind == 2) if how == "swapped" else (kind == 2, kind == 1)
    return -inf if is_upper else score, inf if is_lower else score


def _following_up(game: Any, state: ConnectFourState, how: str = "") -> str:
    empty, odd_rows = _GAME.cells ^ state.mine ^ state.yours, 0b010101 * _GAME.bottom_row
    my_rows = ~odd_rows if how == "swapped" else odd_rows
    empty = _GAME.cells if how == "taken too" else empty
    i_do = _GAME.has_four((0 if how == "without mine" else state.mine) | empty & my_rows)
    you_do = _GAME.has_four((0 if how == "without yours" else state.yours) | empty & ~my_rows)
    if you_do and (how == "theirs first" or not i_do):
        return "loses"
    return "nothing" if i_do else "cannot win"


def _even_columns(seed: int) -> list[Case]:
    """As many of each answer."""
    generator, found = random.Random(seed), dict[str, list[ConnectFourState]]()
    while sum(map(len, found.values())) < 180:
        pairs = [c for c in range(7) for _ in range(generator.randint(0, 3) or 3 * (c == 3))]
        columns, state = generator.sample(pairs * 2, 2 * len(pairs)), _GAME.initial
        while columns and not _GAME.is_terminal(state):
            state = _GAME.result(state, columns.pop())
        if not _GAME.is_terminal(state):
            alike = found.setdefault(_following_up(_GAME, state), [])
            alike += [state] if len(alike) < 60 else []
    return _as_cases([state for alike in found.values() for state in alike])


_NO_HINTS = {"has no safe_actions": "Write that part yourself: that is the exercise."}
_NO_NODES = "Do not play any moves. Work out the cells from state.mine and state.yours."


def _with_no_nodes(function: Callable[..., Any], game: Game, state: State) -> Any:
    """The budget covers every Connect Four game, such as the sheet's own `four`."""
    finding = "your function called result, and this exercise allows no nodes."
    refusal = Mishap(finding, _NO_NODES, diagnoses.TOO_MANY_NODES)
    with patch.object(ConnectFour, "result", side_effect=refusal):
        return function(game, state)


EXERCISES: dict[str, Exercise] = {
    "null_by_hand": ByHand(_null_by_hand),
    "reaches": InCode(
        _with_targets,
        _true_bounds,
        {
            f"The child's target is {words}. My move reaches the target unless the opponent gets "
            "more than -target. What is the least that is more?": partial(
                lambda turn, case: [_probe(case.game, case.state, case.extra[0], turn)], turn
            )
            for turn, words in ((0, "one too low"), (-1, "two too low"))
        },
        _not_a_bound,
        too_slow="Stop at the first move that reaches the target. Equal to it is enough.",
    ),
    "mtd": InCode.from_functions(
        _with_guesses,
        _mtd,
        cases.flawed(
            _mtd,
            {
                "steps": "You move by one at a time. The search is fail-soft, so jump to the bound "
                "that it returns.",
                "stops": "A bound that equals the target is still only a lower bound. Go on until "
                "the upper bound meets it.",
                "asks below": "After a no, ask for the bound itself, which may be the value.",
                "starts above": "The first target is the guess itself.",
            },
        ),
        call=_given_a_probe,
        mishaps={
            "stopped at its budget": "You ask the same question for ever. After a yes the next "
            "target is the bound plus 1, and after a no it is the bound. "
            "Equal to the target is a yes."
        },
        steppable=False,
    ),
    "not_losing": InCode.from_functions(
        _no_win_at_once,
        _not_losing,
        cases.flawed(
            _not_losing,
            {
                "from 1": "A move counts the columns from 0, though the picture counts from 1.",
                "no block": "If the opponent could win now, only the block is safe.",
                "goes under": "A stone just below the opponent's threat lets them play on it.",
                "blocks both": "With two threats to block at once, no move is safe.",
                "the lesson's": "That is the lesson's `safe`, which always returns a move. Here "
                "the list is empty if every move loses at once, as when there are two threats.",
                "always blocks": "Even a forced block loses, if there is another threat above it.",
                "off the board": "completing also gives bits above the top row, and those are no "
                "threats. Keep only the empty cells of game.cells.",
            },
        ),
        guess=lambda case, answer, right: (
            "Try each column on which you disagree: can the opponent then win at once? A move "
            "counts the columns from 0, and the picture from 1."
        ),
        tidy=lambda columns: tuple(sorted(columns)),
        too_slow=_NO_NODES,
        call=_with_no_nodes,
        mishaps=_NO_HINTS,
        steppable=False,
    ),
    "recall": InCode.from_functions(
        _tables,
        _recall,
        cases.flawed(
            _recall,
            {
                "any key": "You believe whatever is in the slot. It may be another position's "
                "entry, so compare the keys.",
                "exact": "You take every entry for an exact value. A bound says nothing about its "
                "other side.",
                "swapped": "The kinds are the wrong way round. A lower bound is the least that the "
                "position can be worth.",
                "no offset": "64 was added to the score, to keep it positive. Take it off again.",
            },
        ),
        **cases.BARE,
    ),
    "following_up": InCode.from_functions(
        _even_columns,
        _following_up,
        cases.flawed(
            _following_up,
            {
                "swapped": "The rows are the wrong way round. The mover plays first in each "
                "column, and so gets the first, third and fifth.",
                "taken too": "You share out cells that are taken. Share only the empty ones.",
                "without mine": "The mover's four may use stones that are already on the board.",
                "without yours": "The opponent's four may use stones that are already there.",
                "theirs first": "If both sides have a four, the mover may get there first. Look at "
                "the mover's before the opponent's.",
            },
        ),
        tidy=lambda words: words.strip().lower() if isinstance(words, str) else plain(words),
        too_slow=_NO_NODES,
        call=_with_no_nodes,
        mishaps=_NO_HINTS,
        steppable=False,
    ),
}
