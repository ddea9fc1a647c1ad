"""Small games in which a position can come round again."""

import random
from functools import cache
from string import ascii_uppercase
from typing import Any

from gamelib.checking import cases
from gamelib.checking.in_code import Case
from gamelib.core.game import Game, State
from gamelib.games.tree import TreeGame
from gamelib.view.drawing.layout import Box
from gamelib.view.drawing.svg import MUTED, Picture, captioned
from gamelib.view.drawing.trees import draw_tree
from gamelib.view.drawing.words import value_text
from gamelib.view.pictures.state_boxes import state_box


@cache
def graphs(seed: int, count: int) -> list[Case]:
    """The smallest first. The attacker moves at A, C, E, ... and the defender at B, D, F, ..."""
    generator, found = random.Random(seed), []
    for number in range(count):
        names = ascii_uppercase[: 2 + 10 * number // count]
        graph = {
            name: [
                generator.choice(names[1 - index % 2 :: 2])
                if generator.random() < 0.7
                else generator.choice((1, 1, 1, 0, -1))
                for _ in range(generator.choice((1, 2, 2, 3)))
            ]
            for index, name in enumerate(names)
        }
        found.append(for_min(graph) if number % 3 == 2 else cases.tree_case(graph))
    return sorted(found, key=lambda c: (len(cases.reachable(c.game, c.state)), c.state.player))


def for_min(graph: dict[str, list[Any]]) -> Case:
    """The same problem, with player 1 as the attacker."""
    mirrored = {
        name: [child if isinstance(child, str) else -child for child in children]
        for name, children in graph.items()
    }
    game = TreeGame({"start": [next(iter(graph))]} | mirrored)
    return Case(game, game.result(game.initial, 0))


@cases.remembered
def distances(game: Game, root: State, least: int = 1, defences: Any = all) -> dict[State, int]:
    """The states from which the root's mover can force at least `least`, each with its plies."""
    below = {s: list(cases.children(game, s).values()) for s in cases.reachable(game, root)}
    me = game.to_move(root)
    won = {s: 0 for s in below if game.is_terminal(s) and game.utility(s, me) >= least}
    for plies in range(1, len(below)):
        waiting = [state for state in below if below[state] and state not in won]
        ways = {state: any if game.to_move(state) == me else defences for state in waiting}
        if not (new := [s for s in waiting if ways[s](child in won for child in below[s])]):
            break
        won |= dict.fromkeys(new, plies)
    return won


def name(game: Any, state: State) -> str:
    return str(game.name(state))


def draw(case: Case) -> Picture:
    """The graph as a tree, in which each node is opened only the first time that it is met."""
    game, opened = case.game, {case.state}
    queue: list[tuple[Box, State]] = [(state_box(game, case.state, 0, None), case.state)]
    for box, state in queue:  # the list grows
        for child in cases.children(game, state).values():
            box.children.append(below := state_box(game, child, 0, None))
            if game.is_terminal(child):
                below.label = value_text(game.utility(child, 0))
            elif child in opened:
                below.note = "again"
            else:
                opened.add(child)
                queue.append((below, child))
    top = "MAX" if game.to_move(case.state) == 0 else "MIN"
    levels = top, "MIN" if top == "MAX" else "MAX"
    tree = draw_tree(queue[0][0], f"The game {getattr(game, 'tree', '')}.", levels, notes=True)
    key = "Nodes with the same name are one state. Moves are numbered from the left, starting at 0."
    if top == "MIN":
        key += " The attacker here is MIN, player 1, for whom −1 is a win."
    return captioned(tree, key, MUTED)
