"""Positions and trees to test on, the smallest first."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from string import ascii_uppercase
from typing import Any, TypeVar, cast

from gamelib.checking.in_code import Case, without_the_game, written
from gamelib.core.game import Game, Move, State
from gamelib.core.optional import move_text
from gamelib.games.connect_four.rules import ConnectFour
from gamelib.games.tictactoe import TicTacToe
from gamelib.games.tree import TreeGame

TICTACTOE, CONNECT_FOUR = TicTacToe(), ConnectFour()


@dataclass(frozen=True)
class Heap:
    """Nim with any choice of takes. A state is (stones, player)."""

    stones: int
    takes: tuple[int, ...]

    @property
    def initial(self) -> State:
        return (self.stones, 0)

    def to_move(self, state: State) -> int:
        return int(state[1])

    def actions(self, state: State) -> list[int]:
        return [take for take in self.takes if take <= state[0]]

    def result(self, state: State, move: int) -> State:
        return (state[0] - move, 1 - state[1])

    def is_terminal(self, state: State) -> bool:
        return not self.actions(state)

    def utility(self, state: State, player: int) -> int:
        return -1 if player == state[1] else 1


Function = TypeVar("Function", bound=Callable[..., Any])


def remembered(function: Function) -> Function:
    """`function` with a cache of its recent answers. The checks' own games are all hashable."""
    return cast(Function, lru_cache(maxsize=100_000)(function))


def children(game: Game, state: State) -> dict[Move, State]:
    return {move: game.result(state, move) for move in game.actions(state)}


@remembered
def tree_size(game: Game, state: State) -> int:
    return 1 + sum(tree_size(game, child) for child in children(game, state).values())


def smallest_first(cases: Sequence[Case]) -> list[Case]:
    return sorted(cases, key=lambda case: tree_size(case.game, case.state))


def reachable(game: Game, state: State) -> list[State]:
    states, level = {state: None}, [state]
    while level:
        found = (child for each in level for child in children(game, each).values())
        level = [child for child in dict.fromkeys(found) if child not in states]
        states.update(dict.fromkeys(level))
    return list(states)


@cache
def all_tictactoe() -> list[Case]:
    return smallest_first(
        [Case(TICTACTOE, state) for state in reachable(TICTACTOE, TICTACTOE.initial)]
    )


def tictactoe(seed: int, count: int = 400) -> list[Case]:
    """Unfinished positions with at most five empty cells."""
    late = [case for case in all_tictactoe() if 1 < tree_size(case.game, case.state) <= 330]
    late = [case for case in late if case.state.board.count(".") <= 5]
    return random.Random(seed).sample(late, count)


def uneven_tree(generator: random.Random, depth: int, leaves: Sequence[float]) -> list[Any]:
    """Nested lists with leaves at all depths, so that either player may be to move at one."""
    return [
        uneven_tree(generator, depth - 1, leaves)
        if depth > 1 and generator.random() < 0.7
        else generator.choice(leaves)
        for _ in range(generator.choice((1, 2, 2, 2, 3)))
    ]


def trees(seed: int, leaves: Sequence[float] = range(-9, 10), count: int = 150) -> list[Case]:
    generator = random.Random(seed)
    return [tree_case(uneven_tree(generator, 1 + number % 4, leaves)) for number in range(count)]


def small_trees(seed: int) -> list[Case]:
    """150 trees of up to four plies, with leaves from -9 to 9 at all depths."""
    return smallest_first(trees(seed))


def late_tictactoe(seed: int) -> list[Case]:
    """400 unfinished positions with at most five empty cells."""
    return smallest_first(tictactoe(seed))


def tree_case(tree: Any, **details: Any) -> Case:
    game = TreeGame(tree)
    return Case(game, game.initial, **details)


def graphs(seed: int, leaves: Sequence[int], count: int = 300) -> list[Case]:
    """Small games with named nodes, many of which can be reached in more than one way."""
    generator, cases = random.Random(seed), []
    for number in range(count):
        names = ascii_uppercase[: 3 + number % 6]
        graph = {
            name: [
                generator.choice(later)
                if later and generator.random() < 0.7
                else generator.choice(leaves)
                for _ in range(generator.randint(1, 2 + number % 2))
            ]
            for name, later in ((name, names[index + 1 :]) for index, name in enumerate(names))
        }
        cases.append(tree_case(graph))
    return cases


def connect_four(generator: random.Random, stones: int) -> State:
    """An unfinished position, from random play."""
    state = CONNECT_FOUR.initial
    for _ in range(stones):
        going = [
            s for s in children(CONNECT_FOUR, state).values() if not CONNECT_FOUR.is_terminal(s)
        ]
        state = generator.choice(going or [state])
    return state


def named(tree: Any) -> TreeGame:
    """Nested lists as a game whose inner nodes are A, B, C, ... in reading order."""
    graph: dict[str, list[Any]] = {}
    queue = [tree]
    for name, node in zip(ascii_uppercase, queue, strict=False):  # the queue grows
        graph[name] = []
        for child in node:
            if isinstance(child, list):
                queue.append(child)
            graph[name].append(
                ascii_uppercase[len(queue) - 1] if isinstance(child, list) else child
            )
    return TreeGame(graph)


def move_name(case: Case, move: Any) -> str:
    """`7 (b1)` for a legal move, or whatever else the student gave."""
    if not isinstance(move, int) or move not in case.game.actions(case.state):
        return f"{written(move)} (not a legal move)"
    name = move_text(case.game, case.state, move)
    if isinstance(case.game, ConnectFour):
        name = f"column {name}"
    return name if name == str(move) else f"{move} ({name})"


def move_names(case: Case, moves: Sequence[Any], joiner: str = " or ") -> str:
    return joiner.join(move_name(case, move) for move in moves[:9]) or "no moves"


# For a function that takes plain numbers and lists, and no game.

BARE: dict[str, Any] = {"call": without_the_game, "draw": lambda case: None, "steppable": False}
_NO_GAME = TreeGame([0])


def bare_call(name: str, *arguments: Any) -> Case:
    note = f"for {name}({', '.join(map(repr, arguments))})"
    return Case(_NO_GAME, _NO_GAME.initial, arguments, note)


def flawed(function: Callable[..., Any], advice: dict[str, str]) -> dict[str, Callable[..., Any]]:
    """Mistakes, from a function whose argument `how` names a flaw, and the advice for each flaw."""
    return {say: partial(function, how=how) for how, say in advice.items()}
