"""Checks for 08_proof_number_search."""

import random
from collections.abc import Callable, Sequence
from functools import cache, partial
from math import inf
from typing import Any

from gamelib.checking import ByHand, Case, InCode, Question, cases, circles, flaws
from gamelib.checking.in_code import written
from gamelib.checking.verdict import Exercise
from gamelib.core.game import State
from gamelib.search.proof.pn import Node, select
from gamelib.view.drawing.svg import MUTED, Picture, captioned
from gamelib.view.pictures.frontiers import (
    draw_frontier,
    frontier_boxes,
    leaves_of,
    random_frontier,
)
from gamelib.view.pictures.proof_trees import LEGEND
from gamelib.view.pictures.show import show, show_tree

_RESULTS = (-1, 0, 1, 1)


def _backed_up(node: Node, won: Node | None = None, at_and: Any = (sum, min)) -> tuple[Any, Any]:
    """The numbers of `node`, if the leaf `won` is proven."""
    if not node.children:
        return (0, inf) if node is won else (node.proof, node.disproof)
    proofs, disproofs = zip(*(_backed_up(c, won, at_and) for c in node.children), strict=True)
    first, second = (min, sum) if node.is_or else at_and
    return first(proofs), second(disproofs)


def _one_step(generator: random.Random) -> Question | None:
    root = random_frontier(generator)
    path, leaves = select(root), leaves_of(root)
    by_proof = root
    while by_proof.children:
        by_proof = min(by_proof.children, key=lambda child: child.proof)

    def choosing(leaf: Node) -> dict[str, Any]:
        return {"leaf": leaf.state, "proof after": _backed_up(root, leaf)[0]}

    def worked() -> Picture:
        boxes = frontier_boxes(root, True)
        for node in path:
            boxes[node].edge = "best"
        return draw_frontier(root, boxes)

    right = {"proof": root.proof, "disproof": root.disproof} | choosing(path[-1])
    return Question(
        captioned(draw_frontier(root, frontier_boxes(root, False)), LEGEND, MUTED),
        right,
        {
            "You treat the AND nodes as OR nodes. The defender chooses there, so every child must "
            "be proven: add the proof numbers, and take the smallest disproof number.": dict(
                zip(("proof", "disproof"), _backed_up(root, at_and=(min, sum)), strict=True)
            ),
            "An AND node needs all of its children, so its proof number is their sum, and not the "
            "largest of them.": {"proof": _backed_up(root, at_and=(max, min))[0]},
            "Below an AND node, selection takes the smallest disproof number, and not the "
            "smallest proof number.": choosing(by_proof),
            "That leaf has the smallest proof number of all, but what counts is the whole proof "
            "that it belongs to. Start at the root, and choose a level at a time.": choosing(
                min(leaves, key=lambda leaf: leaf.proof)
            ),
            "A proven leaf's proof number becomes 0, whatever it was before. Work the numbers up "
            "again from there.": {"proof after": root.proof - 1},
        },
        "At an OR node take the smallest proof number and add the disproof numbers. At an AND "
        "node add the proof numbers and take the smallest disproof number. Then walk down, by "
        "proof numbers from an OR node and by disproof numbers from an AND node, all the way to "
        "a node with no children.",
        f"Selection goes {', '.join(node.state for node in path)}. That leaf belongs to the "
        f"cheapest proof, so proving it takes its whole {path[-1].proof} off the root's number.",
        worked,
    )


def _small_games(seed: int) -> list[Case]:
    return cases.smallest_first([*cases.trees(seed, _RESULTS), *cases.tictactoe(seed, 100)])


def _cut_off_games(seed: int) -> list[Case]:
    games = _small_games(seed)
    depths = random.Random(seed).choices((1, 2, 2, 3, 3, 4), k=len(games))
    return [
        case._replace(extra=(depth,), note=f"with depth = {depth}")
        for case, depth in zip(games, depths, strict=True)
    ]


def _numbers(
    case: Case,
    at_and: Any = (sum, min),
    draw: tuple[float, float] = (inf, 0),
    attacker: int | None = None,
    deeper: int = 0,
    blind_at_0: bool = False,
    forgets: bool = False,
) -> list[tuple[float, float]]:
    game = case.game
    me = game.to_move(case.state) if attacker is None else attacker

    def numbers(state: State, depth: int) -> tuple[float, float]:
        if game.is_terminal(state) and not (blind_at_0 and depth == 0):
            player = game.to_move(state) if forgets else me
            return {1: (0, inf), 0: draw, -1: (inf, 0)}[int(game.utility(state, player))]
        if depth == 0:
            return 1, 1
        below = [numbers(child, depth - 1) for child in cases.children(game, state).values()]
        first, second = (min, sum) if game.to_move(state) == me else at_and
        return first([each[0] for each in below]), second([each[1] for each in below])

    return [numbers(case.state, case.extra[0] + deeper)]


def _smallest_proof(
    case: Case,
    at_and: Callable[[list[float]], float] = sum,
    least: int = 1,
    inner: int = 1,
    first: bool = False,
    attacker: int | None = None,
) -> list[float]:
    game, me = case.game, case.game.to_move(case.state) if attacker is None else attacker

    def size(state: State) -> float:
        if game.is_terminal(state):
            return 1 if game.utility(state, me) >= least else inf
        sizes = [size(child) for child in cases.children(game, state).values()]
        if game.to_move(state) != me:
            return inner + at_and(sizes)
        return inner + (next((n for n in sizes if n < inf), inf) if first else min(sizes))

    return [size(case.state)]


@cache
def _strategies(seed: int) -> list[Case]:
    """Mostly good moves, so that a strategy that fails usually does so in one place."""
    generator, found = random.Random(seed), []
    for case in circles.graphs(seed, 260):
        game, won = case.game, circles.distances(case.game, case.state, least=0)
        strategy = {}
        for state in cases.reachable(game, case.state):
            if game.to_move(state) == game.to_move(case.state) and (
                below := cases.children(game, state)
            ):
                hopeful = [move for move in below if below[move] in won]
                strategy[state] = generator.choice(hopeful or list(below))
        note = ", ".join(f"move {move} at {circles.name(game, s)}" for s, move in strategy.items())
        found.append(case._replace(extra=(strategy,), note=f"when the strategy plays {note}"))
    return found


def _holds(
    case: Case, least: int = 1, circle: bool = False, seen: bool = False, every: Any = all
) -> list[bool]:
    game, strategy, visited = case.game, case.extra[0], set()
    me = game.to_move(case.state)

    def wins(state: State, path: tuple[State, ...]) -> bool:
        if game.is_terminal(state):
            return game.utility(state, me) >= least
        if state in path or (seen and state in visited):
            return circle
        visited.add(state)
        moves = [strategy[state]] if game.to_move(state) == me else game.actions(state)
        return bool(every(wins(game.result(state, move), (*path, state)) for move in moves))

    return [wins(case.state, ())]


def _wrong_verdict(case: Case, answer: Any, right: Sequence[Any]) -> str:
    truth = "wins against every defence" if right[0] else "does not always win"
    return f"your function returned {written(answer)}, but the strategy {truth}."


class _Thicket:
    """One long, narrow win. Any step off it leads into a vast tree in which nobody ever wins."""

    initial: tuple[int, ...] = ()

    def __init__(self, generator: random.Random, turns: int, winner: int):
        turn_by_turn = tuple(m for _ in range(turns) for m in (generator.randrange(3), 0))
        opening = (0,) if winner == 1 else ()
        self.winner, self._win = winner, opening + turn_by_turn[:-1]

    def to_move(self, state: tuple[int, ...]) -> int:
        return len(state) % 2

    def actions(self, state: tuple[int, ...]) -> list[int]:
        nearly = state[:-2] == self._win[: len(state) - 2] and state[-1:] == (0,)
        forced = state == self._win[: len(state)] or nearly
        width = 3 if self.to_move(state) == self.winner else 1 if forced else 4
        return [] if self.is_terminal(state) else list(range(width))

    def result(self, state: tuple[int, ...], move: int) -> tuple[int, ...]:
        return (*state, move)

    def is_terminal(self, state: tuple[int, ...]) -> bool:
        return state == self._win or len(state) == 60

    def utility(self, state: tuple[int, ...], player: int) -> int:
        if state != self._win:
            return 0
        return 1 if player == self.winner else -1

    def format(self, state: tuple[int, ...]) -> str:
        return ""


def _thickets(seed: int) -> list[Case]:
    generator, found = random.Random(seed), _small_games(seed)
    for winner, prize in enumerate(("win", "escape for the defender")):
        for turns in 9, 11, 12:
            note = f"in a huge game with one narrow {prize}, about {2 * turns} plies long"
            found.append(Case(_Thicket(generator, turns, winner), (), (), note, allowed=2000))
    return found


def _is_won(case: Case, least: int = 1, flaw: str = "", player: int | None = None) -> list[bool]:
    if isinstance(case.game, _Thicket):
        return [case.game.winner == 0]
    sign = 1 if player in (None, case.game.to_move(case.state)) else -1
    return [sign * flaws.value(case.game, case.state, flaw) >= least]


def _top_of(case: Case) -> Picture:
    if isinstance(case.game, _Thicket):
        return captioned(show_tree(case.game, case.state, 3), "These are its first three plies.")
    return show(case.game, case.state)


_DRAWS = "A draw is not a win, so it disproves just as a loss does."
_PLAYER_0 = "The attacker is whoever is to move at the root, and that is not always player 0."
_CIRCLE = (
    "Coming back to a position on the same line is a failure: the defender can go round for ever."
)

EXERCISES: dict[str, Exercise] = {
    "one_step": ByHand(_one_step),
    "root_numbers": InCode(
        _cut_off_games,
        _numbers,
        {
            "Every level is being treated as an OR node. Where the defender moves, add the proof "
            "numbers and take the smallest disproof number.": partial(_numbers, at_and=(min, sum)),
            f"A draw is being counted as a proof. {_DRAWS}": partial(_numbers, draw=(0, inf)),
            f"A draw is being left open. {_DRAWS}": partial(_numbers, draw=(1, 1)),
            _PLAYER_0: partial(_numbers, attacker=0),
            "Each call takes its own mover for the attacker. Find the attacker once, at the root, "
            "and hand it down.": partial(_numbers, at_and=(min, sum), forgets=True),
            "Your tree is one ply too deep. At depth 0 a position is a leaf.": partial(
                _numbers, deeper=1
            ),
            "Ask whether the game is over before you look at the depth. A finished game is "
            "solved, even at depth 0.": partial(_numbers, blind_at_0=True),
            "The pair is the wrong way round: the proof number comes first.": lambda case: [
                _numbers(case)[0][::-1]
            ],
        },
    ),
    "proof_size": InCode(
        _small_games,
        _smallest_proof,
        {
            "Where the defender moves, the proof needs every child. Add their sizes: you take only "
            "the largest.": partial(_smallest_proof, at_and=max),
            "Where the defender moves, the proof needs every child, and not just the "
            "easiest.": partial(_smallest_proof, at_and=min),
            _DRAWS: partial(_smallest_proof, least=0),
            _PLAYER_0: partial(_smallest_proof, attacker=0),
            "You count only the leaves. Count the nodes above them too.": partial(
                _smallest_proof, inner=0
            ),
            "You stop at the first move that wins. Another may have a smaller proof.": partial(
                _smallest_proof, first=True
            ),
        },
    ),
    "always_wins": InCode(
        _strategies,
        _holds,
        {
            "Both bugs are still there. Look at what happens at a draw, and at a position that "
            "has been seen before.": partial(_holds, least=0, circle=True),
            "A draw is accepted as a win.": partial(_holds, least=0),
            _CIRCLE: partial(_holds, circle=True),
            "A position that two different lines reach is a transposition, and not a circle. Only "
            "a position on the current line is a repetition.": partial(_holds, seen=True),
            "The strategy must beat every defence, and not just one.": partial(_holds, every=any),
        },
        _wrong_verdict,
        draw=circles.draw,
        mishaps={"kept calling itself": _CIRCLE},
    ),
    "is_won": InCode(
        _thickets,
        _is_won,
        {
            _DRAWS: partial(_is_won, least=0),
            _PLAYER_0: partial(_is_won, player=0),
            "One good reply is not enough at an AND node. Its proof number is the sum of its "
            "children's.": partial(_is_won, flaw=flaws.COOPERATES),
        },
        too_slow="Your search wanders into the wide parts of the tree. Below an OR node, follow "
        "the smallest proof number, and below an AND node the smallest disproof number. Is every "
        "node on the path updated after each expansion?",
        mishaps={
            "empty": "Has selection entered a node that is already solved? Check three things: a "
            "finished game is solved as soon as it is made, every node up to the root is then "
            "updated, and below an AND node the choice is by disproof number."
        },
        stuck_on={
            False: "Your search finishes when there is a win, and not when there is none. The loop "
            "must also stop when the root is disproven: when its disproof number is 0.",
            True: "Your search finishes when there is no win, and not when there is one. The loop "
            "must also stop when the root is proven: when its proof number is 0.",
        },
        draw=_top_of,
    ),
}
