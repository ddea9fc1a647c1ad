"""Checks for 13_dice_and_more_players."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, islice
from math import inf
from numbers import Real
from statistics import fmean
from typing import Any

from gamelib.checking import cases
from gamelib.checking.by_hand import ByHand, Question
from gamelib.checking.in_code import Case, InCode, plain
from gamelib.checking.verdict import Exercise
from gamelib.core.game import CHANCE, State
from gamelib.core.referee import Referee
from gamelib.core.turns import player_count, utilities
from gamelib.games.turn_tree import TurnTree
from gamelib.search.classic.expectiminimax import expectiminimax
from gamelib.search.classic.horizon import Vector
from gamelib.search.classic.maxn import maxn
from gamelib.view.drawing.words import vector_text
from gamelib.view.pictures.show import show
from gamelib.view.recorders import trace

_ODDS = (0.5, 0.5), (0.2, 0.8), (0.7, 0.3), (0.9, 0.1), (0.4, 0.6), (0.5, 0.3, 0.2)
_CASES = 300


def _tree(generator: random.Random, depth: int, movers: Sequence[int], leaf: Any) -> Any:
    """Each node's mover is drawn by lot, and the leaves are at all depths."""

    def child() -> Any:
        goes_on = depth > 1 and generator.random() < 0.7
        return _tree(generator, depth - 1, movers, leaf) if goes_on else leaf()

    if (mover := generator.choice(movers)) == CHANCE:
        return {CHANCE: [(probability, child()) for probability in generator.choice(_ODDS)]}
    return {mover: [child() for _ in range(generator.choice((2, 2, 3)))]}


def _trees(
    seed: int, players: int = 2, dice: bool = False, span: tuple[int, int] = (-9, 9)
) -> Iterator[Case]:
    """With no end. A player, and not chance, is to move in each."""
    generator, movers = random.Random(seed), [*range(players), *([CHANCE] if dice else [])]

    def leaf() -> float | Vector:
        if players == 2:
            return generator.randint(*span)
        return tuple(generator.randint(*span) for _ in range(players))

    for number in count():
        game = TurnTree(_tree(generator, 1 + number % 4, movers, leaf))
        if game.to_move(game.initial) != CHANCE:
            yield Case(game, game.initial)


def _below(game: Any, state: State) -> list[State]:
    return list(cases.children(game, state).values())


def _dice_by_hand(generator: random.Random) -> Question | None:
    odds = generator.sample(((0.2, 0.8), (0.7, 0.3), (0.9, 0.1), (0.4, 0.6), (0.25, 0.75)), 3)
    gambles = [[(p, generator.sample(range(-9, 10), 2)) for p in each] for each in odds]
    game = TurnTree({0: [{CHANCE: [(p, {1: ends}) for p, ends in each]} for each in gambles]})

    def answer(worth: Callable[[list[tuple[float, list[int]]]], float]) -> dict[str, float]:
        return {f"move {move}": round(worth(each), 9) for move, each in enumerate(gambles)}

    right = answer(lambda each: sum(p * min(ends) for p, ends in each))
    if len(set(right.values())) < 3 or any(min(a) == min(b) for (_, a), (_, b) in gambles):
        return None
    sums = [" + ".join(f"{p} × {min(ends)}" for p, ends in each) for each in gambles]
    return Question(
        show(game),
        right,
        {
            "The outcomes are not equally likely. Weigh each by the number on its edge.": answer(
                lambda each: fmean(min(ends) for _, ends in each)
            ),
            "Chance is no opponent. It takes an average, and not the smallest.": answer(
                lambda each: min(min(ends) for _, ends in each)
            ),
            "MIN moves after chance, and takes the smaller leaf.": answer(
                lambda each: sum(p * max(ends) for p, ends in each)
            ),
            "MIN chooses. Only the chance nodes take an average.": answer(
                lambda each: sum(p * fmean(ends) for p, ends in each)
            ),
            "The probabilities already add up to 1, so do not divide by 2 as well.": answer(
                lambda each: fmean(p * min(ends) for p, ends in each)
            ),
        },
        "Find MIN's choices first. Multiply each by the probability above it, and add.",
        " ".join(
            f"Move {move} is worth {words} = {value:g}.".replace("-", "−")
            for move, (words, value) in enumerate(zip(sums, right.values(), strict=True))
        ),
        lambda: trace(expectiminimax, game).picture(),
    )


Rank = Callable[[Vector, int, int], Any]  # of a vector, given who moves and who moved at the root


def _backed_up(game: Any, state: State, rank: Rank, root: int, step: int = 1) -> Vector:
    """Of equal moves, the first; or with a `step` of -1, the last."""
    if game.is_terminal(state):
        return utilities(game, state)
    vectors = [_backed_up(game, child, rank, root, step) for child in _below(game, state)[::step]]
    return max(vectors, key=lambda vector: rank(vector, game.to_move(state), root))


def _vector(rank: Rank, case: Case, step: int = 1) -> list[Vector]:
    return [_backed_up(case.game, case.state, rank, case.game.to_move(case.state), step)]


def _selfish(vector: Vector, mover: int, root: int) -> float:
    return vector[mover]


def _spiteful(vector: Vector, mover: int, root: int) -> tuple[float, float]:
    return vector[mover], -vector[root]


def _ganging_up(vector: Vector, mover: int, root: int) -> float:
    return vector[root] if mover == root else -vector[root]


def _vectors_by_hand(generator: random.Random) -> Question | None:
    columns = [generator.sample(range(10), 8) for _ in range(3)]  # so that nobody has a tie
    level: list[Any] = list(zip(*columns, strict=True))
    for player in 2, 1, 0:
        level = [{player: level[start : start + 2]} for start in range(0, len(level), 2)]
    game = TurnTree(level[0])
    case = Case(game, game.initial)

    def answer(rank: Rank) -> dict[str, float]:
        return {f"player {n}": value for n, value in enumerate(_vector(rank, case)[0])}

    paranoid = _vector(_ganging_up, case)[0][0]
    return Question(
        show(game),
        answer(_selfish) | {"paranoid": paranoid},
        {
            "In max^n nobody tries to hurt player 0. Each looks only at their own number.": answer(
                _ganging_up
            ),
            "Not everyone plays for player 0. Each looks at their own place in the vector.": answer(
                lambda vector, mover, root: vector[0]
            ),
            "Players 1 and 2 want their own numbers to be large, as player 0 does.": answer(
                lambda vector, mover, root: -vector[mover] if mover else vector[0]
            ),
            "For the paranoid value, players 1 and 2 both make player 0's number small.": {
                "paranoid": answer(_selfish)["player 0"]
            },
        },
        "Work upwards. In max^n each node copies one child's whole vector: the one that its player "
        "prefers. For the paranoid value, look only at the first numbers: player 0 takes the "
        "larger, and both of the others take the smaller.",
        f"Max^n brings {vector_text(_vector(_selfish, case)[0])} to the root. If the other two "
        f"both play against player 0, it is sure of only {paranoid}.",
        lambda: trace(maxn, game).picture(),
    )


def _negamax(game: Any, state: State, how: str, alpha: float = -inf, beta: float = inf) -> float:
    """Alpha-beta with extra turns, and with the flaw that `how` names, if any."""
    if game.is_terminal(state):
        return float(game.utility(state, 0 if how == "player 0" else game.to_move(state)))
    best = -inf
    for move in game.actions(state):
        child = game.result(state, move)
        changes = (game.to_move(child) != game.to_move(state)) != (how == "backwards")
        turns = how in ("always turns", "always both") or changes
        value = _negamax(game, child, how, *((-beta, -alpha) if turns else (alpha, beta)))
        best = max(best, -value if changes or how in ("always negates", "always both") else value)
        if best >= beta:
            break
        alpha = max(alpha, best)
    return best


def _value(how: str, case: Case) -> list[float]:
    return [_negamax(case.game, case.state, how)]


def _allowing(search: Callable[[Any, State], Any], trees: Iterator[Case]) -> list[Case]:
    """Each case may take as many nodes as `search` does."""
    found = []
    for case in islice(trees, _CASES):
        search(referee := Referee(case.game), case.state)
        found.append(case._replace(allowed=referee.nodes))
    return cases.smallest_first(found)


def _prospects(game: Any, state: State, me: int, how: str = "") -> list[tuple[float, float]]:
    """My expected utility, and my chance of a loss. There are several pairs if a tie matters."""
    if game.is_terminal(state):
        utility = game.utility(state, me)
        return [(utility, float(utility <= 0 if how == "draws lose" else utility < 0))]
    below = [_prospects(game, child, me, how) for child in _below(game, state)]
    pairs, mover = [each[0] for each in below], game.to_move(state)
    if mover != CHANCE or how == "chance opposes":
        choose = max if mover == me or how == "helpful" else min
        best = choose(value for value, _ in pairs)
        found = [pair for each in below for pair in each if abs(pair[0] - best) < 1e-9]
        if how == "apart":
            found = [(best, (min if mover == me else max)(risk for _, risk in pairs))]
        return list(dict.fromkeys(found))
    odds = list(game.chances(state).values())
    odds = [1 / len(odds)] * len(odds) if how == "equal" else odds
    odds = [each / len(odds) for each in odds] if how == "divided" else odds
    value, risk = (sum(p * pair[n] for p, pair in zip(odds, pairs, strict=True)) for n in (0, 1))
    return [(value, risk)] * max(map(len, below))


def _rounded(answer: Any) -> Any:
    answer = plain(answer)
    if isinstance(answer, tuple) and all(isinstance(each, Real) for each in answer):
        return tuple(round(float(each), 7) for each in answer)
    return answer


def _risk(how: str, case: Case) -> list[Any]:
    me = 0 if how == "player 0" else case.game.to_move(case.state)
    return [_rounded(pair) for pair in _prospects(case.game, case.state, me, how)]


def _restated(change: Callable[[float], float], case: Case) -> list[Any]:
    pairs = _prospects(case.game, case.state, case.game.to_move(case.state))
    return [_rounded((value, change(risk))) for value, risk in pairs]


def _without_ties(seed: int) -> list[Case]:
    clear = (case for case in _trees(seed, dice=True) if len(_risk("", case)) == 1)
    return cases.smallest_first(list(islice(clear, _CASES)))


def _three_or_four(seed: int, span: tuple[int, int]) -> Iterator[Case]:
    for pair in zip(_trees(seed, 3, span=span), _trees(seed, 4, span=span), strict=True):
        yield from pair


def _paranoid(game: Any, state: State, me: int, alpha: float = -inf, beta: float = inf) -> float:
    if game.is_terminal(state):
        return float(game.utility(state, me))
    for move in game.actions(state):
        value = _paranoid(game, game.result(state, move), me, alpha, beta)
        if game.to_move(state) == me:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if game.to_move(state) == me else beta


def _mine(rank: Rank, case: Case) -> list[float]:
    return [float(_vector(rank, case)[0][case.game.to_move(case.state)])]


def _by_depth(game: Any, state: State, me: int, period: int, ply: int = 0) -> float:
    """The value for someone who takes every `period`th ply to be theirs."""
    if game.is_terminal(state):
        return float(game.utility(state, me))
    values = [_by_depth(game, child, me, period, ply + 1) for child in _below(game, state)]
    return min(values) if ply % period else max(values)


def _scored_for_the_mover(game: Any, state: State, me: int) -> float:
    if game.is_terminal(state):
        return float(game.utility(state, game.to_move(state)))
    values = [_scored_for_the_mover(game, child, me) for child in _below(game, state)]
    return max(values) if game.to_move(state) == me else min(values)


_SPITEFUL: dict[str, Rank] = {
    "That is plain max^n, which keeps the first of equal moves. Break a tie against me.": _selfish,
    "Your players break their ties in my favour, and should break them against me.": (
        lambda vector, mover, root: (vector[mover], vector[root])
    ),
    "Your players are spiteful to player 0, who need not be the one to move at the start.": (
        lambda vector, mover, root: (vector[mover], -vector[0])
    ),
    "Whole vectors are compared, and that puts player 0's number first. Compare the mover's.": (
        lambda vector, mover, root: vector
    ),
    "Everyone plays for the root's player. Ask game.to_move at each node.": (
        lambda vector, mover, root: vector[root]
    ),
    "Your players put spite first. It should only choose among moves that suit them equally.": (
        lambda vector, mover, root: (_ganging_up(vector, mover, root), vector[mover])
    ),
}

EXERCISES: dict[str, Exercise] = {
    "dice_by_hand": ByHand(_dice_by_hand),
    "vectors_by_hand": ByHand(_vectors_by_hand),
    "again": InCode(
        lambda seed: _allowing(lambda game, state: _negamax(game, state, ""), _trees(seed)),
        partial(_value, ""),
        {
            "The window is turned round even when the same player moves again. Alpha and beta "
            "belong to a side, as a value does.": partial(_value, "always turns"),
            "Every child's value is negated. After an extra turn it is already mine.": partial(
                _value, "always negates"
            ),
            "That is plain negamax, which takes every child for the opponent's.": partial(
                _value, "always both"
            ),
            "The two cases are the wrong way round: it is a change of player that changes the "
            "sign.": partial(_value, "backwards"),
            "A finished game is scored for player 0. Score it for the side to move.": partial(
                _value, "player 0"
            ),
        },
        too_slow="Keep the pruning. Pass the window on as it is after an extra turn, and turn it "
        "round when the other player moves next. Cut off on equality too.",
    ),
    "risk": InCode(
        _without_ties,
        partial(_risk, ""),
        {
            "You take the outcomes to be equally likely. Use game.chances(state).": partial(
                _risk, "equal"
            ),
            "The probabilities add up to 1, so do not divide by their number too.": partial(
                _risk, "divided"
            ),
            "Chance is taken for the opponent. Test for CHANCE first, and average.": partial(
                _risk, "chance opposes"
            ),
            "Your opponent plays to help you. They take your lowest expected utility.": partial(
                _risk, "helpful"
            ),
            "The two numbers come from different moves. A player chooses one move, by its expected "
            "utility, and both numbers come from that.": partial(_risk, "apart"),
            "A utility of 0 is no loss.": partial(_risk, "draws lose"),
            "Your numbers are for player 0, who need not be the side to move.": partial(
                _risk, "player 0"
            ),
            "The second number is your chance of not losing. A finished game's risk is 1 if its "
            "utility is below 0.": partial(_restated, lambda risk: 1 - risk),
            "Give a probability from 0 to 1, and not a percentage.": partial(
                _restated, lambda risk: 100 * risk
            ),
        },
        tidy=_rounded,
    ),
    "spiteful": InCode(
        lambda seed: cases.smallest_first(list(islice(_three_or_four(seed, (0, 3)), _CASES))),
        partial(_vector, _spiteful),
        {advice: partial(_vector, rank) for advice, rank in _SPITEFUL.items()}
        | {
            "Where moves still tie, you keep the last. Keep the first: change only for a move that "
            "is strictly better.": partial(_vector, _spiteful, step=-1)
        },
    ),
    "paranoid": InCode(
        lambda seed: _allowing(
            lambda game, state: _paranoid(game, state, game.to_move(state)),
            _three_or_four(seed, (-4, 9)),
        ),
        partial(_mine, _ganging_up),
        {
            "That is max^n. Here the others ignore their own utilities.": partial(_mine, _selfish),
            "Your value is for player 0, who need not be the side to move.": lambda case: [
                _paranoid(case.game, case.state, 0)
            ],
            "My best starts at 0, which hides every negative utility. Start from `-inf`.": (
                lambda case: [_paranoid(case.game, case.state, case.game.to_move(case.state), 0)]
            ),
            "A finished game is scored for whoever would move there. Score them all for the player "
            "who moves at the start.": lambda case: [
                _scored_for_the_mover(case.game, case.state, case.game.to_move(case.state))
            ],
            "MAX and MIN take turns by depth. Ask game.to_move at each node: two MINs can come "
            "one after the other, and so can two MAXes.": lambda case: [
                _by_depth(case.game, case.state, case.game.to_move(case.state), period)
                for period in (2, player_count(case.game))
            ],
        },
        too_slow="Keep one window for the whole search, from my side. Raise alpha at my nodes, "
        "lower beta at everyone else's, and stop as soon as they meet.",
    ),
}
