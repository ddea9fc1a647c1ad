"""Checks for 15_learning_by_self_play."""

import random
from collections.abc import Callable, Sequence
from math import exp, log, sqrt, tanh
from numbers import Real
from typing import Any

from gamelib.checking import cases
from gamelib.checking.by_hand import ByHand, Question
from gamelib.checking.in_code import Case, InCode
from gamelib.checking.verdict import Exercise
from gamelib.core.game import Game, State
from gamelib.core.optional import move_text
from gamelib.view.drawing import svg


def _td_targets(bests: Sequence[float], explored: int, how: str = "") -> dict[str, float]:
    """With λ = 0.5."""
    targets = list(bests)
    for ply in reversed(range(len(bests) - 1)):
        later = bests[ply + 1] if how == "one step" else targets[ply + 1]
        if ply != explored or how == "no cut":
            targets[ply] = (bests[ply] + (later if how == "no sign" else -later)) / 2
    return {f"ply {ply + 1}": round(each, 9) for ply, each in enumerate(targets[:-1])}


def _td_by_hand(generator: random.Random) -> Question | None:
    bests = [*(each / 10 for each in generator.sample(range(-8, 9), 4)), 1]
    explored = generator.choice((0, 1))
    rows = [("ply", "mover", "look-ahead", "the move played")]
    for ply, best in enumerate(bests):
        move = "explores" if ply == explored else "wins" if ply == 4 else "the best"
        rows.append((str(ply + 1), "XO"[ply % 2], f"{best:g}".replace("-", "−"), move))
    body = "".join(
        svg.text(x, 20 + 26 * number, cell, 14, font_weight="normal" if number else "bold")
        for number, row in enumerate(rows)
        for x, cell in zip((30, 95, 185, 305), row, strict=True)
    )
    right = _td_targets(bests, explored)
    if len(set(right.values())) < len(right):  # two equal answers would look like a slip
        return None
    return Question(
        svg.Picture(body, 380, 170, "; ".join(", ".join(row) for row in rows)),
        right,
        {
            "The next ply's target is for the other player, so negate it.": _td_targets(
                bests, explored, "no sign"
            ),
            "Mix in the next ply's target, and not its look-ahead.": _td_targets(
                bests, explored, "one step"
            ),
            "After a move that explores, the rest of the game says nothing. That ply's target is "
            "its look-ahead alone.": _td_targets(bests, explored, "no cut"),
        },
        "Ply 5's target is 1. Work upwards: half of the look-ahead, less half of the target below.",
        "From the end: 1, " + ", ".join(f"{each:g}" for each in reversed(right.values())) + ".",
    )


def _with_guesses(seed: int) -> list[Case]:
    """A stand-in for a network, which has an opinion even of a finished game."""
    generator, found = random.Random(seed), []
    for case in cases.late_tictactoe(seed):
        guesses = {
            child: generator.randint(-9, 9) / 10
            for child in cases.children(case.game, case.state).values()
        }
        moves = case.game.actions(case.state)
        listed = ", ".join(
            f"{guess} after {move_text(case.game, case.state, move)}"
            for move, guess in zip(moves, guesses.values(), strict=True)
        )
        found.append(case._replace(extra=(guesses,), note=f"when the network guesses {listed}"))
    return found


def _one_ply(game: Game, state: State, guess: Callable[[State], float], how: str = "") -> float:
    def worth(child: State) -> float:
        if game.is_terminal(child) and "past the end" not in how:
            side = {"loser": game.to_move(child), "X": 0}.get(how, game.to_move(state))
            return game.utility(child, side)
        return guess(child) if "no sign" in how else -guess(child)

    return float(max(map(worth, cases.children(game, state).values())))


def _calls(name: str, arguments: Callable[[random.Random, int], Any]) -> Callable[[int], Any]:
    """Cases of plain numbers. `arguments(generator, size)` gives those of one call."""

    def make(seed: int) -> list[Case]:
        generator = random.Random(seed)
        drawn = [arguments(generator, 1 + number // 40) for number in range(200)]
        return [cases.bare_call(name, *each) for each in drawn]

    return make


def _tenths(generator: random.Random, count: int, most: int = 9) -> list[float]:
    return [generator.randint(-most, most) / 10 for _ in range(count)]


def _values_result_and_n(generator: random.Random, size: int) -> Any:
    return _tenths(generator, size + 1), generator.choice((1, 1, 0, -1)), generator.randint(1, 3)


def _n_step(values: list[float], result: float, n: int, how: str = "") -> list[float]:
    if how == "no signs":
        return [*values[n:], *[result] * n][: len(values)]
    last, sign = len(values) - 1, {"no sign": 1, "always": -1}.get(how, (-1) ** n)
    return [
        sign * values[min(ply + n, last)]
        if ply + n <= last or how == "past the end"
        else result * (1 if how == "same result" else (-1) ** (last - ply + (how == "other side")))
        for ply in range(len(values))
    ]


def _outputs_and_moves(generator: random.Random, size: int) -> Any:
    """Quarters are exact in single precision, even beside 800."""
    legal = sorted(generator.sample(range(size + 1), generator.randint(1, size + 1)))
    outputs = [generator.randint(-12, 12) / 4 for _ in range(size + 1)]
    if size == 5:  # either the legal moves' outputs are huge, or the others are
        is_legal = generator.random() < 0.5
        outputs = [each + 800 * ((move in legal) == is_legal) for move, each in enumerate(outputs)]
    return outputs, legal


def _legal_policy(outputs: list[float], legal: list[int], how: str = "") -> list[float]:
    if how == "zero outputs":
        outputs = [each if move in legal else 0 for move, each in enumerate(outputs)]
    largest = max(outputs) if how else max(outputs[move] for move in legal)
    powers = [exp(min(each - largest, 0)) for each in outputs]
    kept = [each if move in legal else 0 for move, each in enumerate(powers)]
    above = powers if how in ("left in", "zero outputs") else kept
    return [each / sum(powers if how else kept) for each in above]


def _slopes(weights: list[float], inputs: list[float], target: float, how: str = "") -> list[float]:
    value = tanh(sum(w * x for w, x in zip(weights, inputs, strict=True)))
    through = {"no tanh": 1, "tanh twice": 1 - tanh(value) ** 2}.get(how, 1 - value**2)
    error = (value - target) * through * {"uphill": -1, "doubled": 2}.get(how, 1)
    return [error * each for each in (weights if how == "weights" else inputs)]


def _priors_and_values(generator: random.Random, size: int) -> Any:
    """Drawn again if rounding could decide a choice."""
    while True:
        priors = [generator.randint(1, 20) for _ in range(2 + size // 2)]
        priors_and_values = (
            [round(each / sum(priors), 2) for each in priors],
            _tenths(generator, len(priors)),
            generator.randint(size, 5 * size),
        )
        if _puct_visits(*priors_and_values, "first") == _puct_visits(*priors_and_values, "last"):
            return priors_and_values


def _puct_visits(
    priors: list[float], values: list[float], simulations: int, how: str = ""
) -> list[int]:
    visits = [0] * len(priors)
    for made in range(simulations):
        pull = 2 * sqrt({"log": log(1 + made), "no 1": made}.get(how, 1 + made))
        scores = [
            (0 if not n and how != "peeks" else value if how == "no sign" else -value)
            + pull * (1 / len(priors) if how == "no prior" else prior) / (1 + n)
            for prior, value, n in zip(priors, values, visits, strict=True)
        ]
        best = [move for move, score in enumerate(scores) if score > max(scores) - 1e-9]
        visits[best[-1 if how == "last" else 0]] += 1
    return visits


class _Near(float):
    """Equal to any number within 0.00001, so that single precision is enough."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Real) and abs(self - float(other)) < 1e-5

    def __hash__(self) -> int:
        return 0


def _near(answer: Any) -> Any:
    if isinstance(answer, list | tuple):
        return tuple(map(_near, answer))
    return _Near(answer) if isinstance(answer, Real) else answer


_TOO_LARGE = "Take the largest legal output from each legal one before exp, and skip the others."
_NO_MASK = "`legal` lists the moves' numbers. It is not the lesson's row of 0s and 1s."


def _policy_slip(case: Case, answer: Any) -> str:
    if "nan" in str(answer) and max(case.extra[0]) > 100:
        return _TOO_LARGE
    return f"Exactly the moves in `legal` must get some probability. {_NO_MASK}"


EXERCISES: dict[str, Exercise] = {
    "td_by_hand": ByHand(_td_by_hand),
    "one_ply": InCode.from_functions(
        _with_guesses,
        _one_ply,
        cases.flawed(
            _one_ply,
            {
                "no sign": "A child's guess is for the opponent, who moves there. Negate it.",
                "past the end": "You ask the network about a finished game. Use its utility.",
                "no sign, past the end": "There are two things to mend: whose side a child's guess "
                "is for, and what a finished game is worth.",
                "loser": "You score a finished child for the opponent. Negate it.",
                "X": "You score a finished child for player 0, who need not be the mover.",
            },
        ),
        call=lambda function, game, state, guesses: function(game, state, guesses.__getitem__),
        steppable=False,
    ),
    "n_step": InCode.from_functions(
        _calls("n_step", _values_result_and_n),
        _n_step,
        cases.flawed(
            _n_step,
            {
                "no sign": "After an odd number of plies, the value is for the other player.",
                "no signs": "No sign ever changes. A later value, and the result too, is for the "
                "other player if it comes an odd number of plies later.",
                "always": "After an even number of plies, the same player is to move again.",
                "past the end": "You bootstrap past the end of the game. If it ends within n "
                "plies, the target is its result, and no guess.",
                "same result": "Both players get the same result. It is for the last mover, so "
                "its sign changes with every ply back.",
                "other side": "The result is for the player who made the last move, and you give "
                "it to the other.",
            },
        ),
        tidy=_near,
        **cases.BARE,
    ),
    "legal_policy": InCode.from_functions(
        _calls("legal_policy", _outputs_and_moves),
        _legal_policy,
        cases.flawed(
            _legal_policy,
            {
                "left in": "The illegal moves are still in the policy.",
                "too late": "You take the illegal moves out after dividing, so the rest no longer "
                "add up to 1.",
                "zero outputs": "An output of 0 is not a probability of 0, since exp(0) is 1.",
            },
        ),
        mishaps=dict.fromkeys(("OverflowError", "ZeroDivisionError"), _TOO_LARGE)
        | {"could not be broadcast": _NO_MASK},
        guess=lambda case, answer, right: _policy_slip(case, answer),
        tidy=_near,
        **cases.BARE,
    ),
    "slopes": InCode.from_functions(
        _calls("slopes", lambda g, size: (_tenths(g, size), _tenths(g, size), *_tenths(g, 1))),
        _slopes,
        cases.flawed(
            _slopes,
            {
                "no tanh": "The slope of tanh is missing. It is 1 - v², where v is tanh's result.",
                "tanh twice": "The slope of tanh is 1 - v², and v has been through tanh already.",
                "uphill": "That is the way to step, which is minus the gradient.",
                "doubled": "The loss has a half in front, which cancels the 2.",
                "weights": "A weight's slope has its input as a factor, and not the weight itself.",
            },
        ),
        tidy=_near,
        **cases.BARE,
    ),
    "puct_visits": InCode.from_functions(
        _calls("puct_visits", _priors_and_values),
        _puct_visits,
        cases.flawed(
            _puct_visits,
            {
                "no sign": "A child's value is for the opponent, so Q is minus it.",
                "peeks": "You use a move's value before its first visit. Until then, Q is 0.",
                "no prior": "Every move gets the same pull. Multiply it by the move's prior.",
                "no 1": "Under the root is 1 + N, so that the priors count from the first choice.",
                "log": "That is UCB1's logarithm. PUCT has none.",
            },
        ),
        **cases.BARE,
    ),
}
