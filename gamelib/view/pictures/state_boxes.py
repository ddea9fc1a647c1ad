"""A game's states as the boxes of a tree, from which every picture of a tree starts."""

from collections import deque

from gamelib.core.game import CHANCE, Game, Move, State
from gamelib.core.optional import move_text
from gamelib.core.referee import Referee
from gamelib.core.turns import player_count, two_take_turns, utilities
from gamelib.recording.replay import max_player
from gamelib.view.boards.registry import is_bare_node, node_name, small_board
from gamelib.view.drawing.layout import Box
from gamelib.view.drawing.words import (
    is_duel,
    listed,
    names_its_players,
    player_name,
    probability_text,
    value_text,
    vector_text,
)

MOST_DESCRIBED = 40  # a longer list of numbers is no help to a listener


def level_name(game: Game, player: int, maximiser: int | None) -> str:
    """The label of a row in which `player` moves. With no `maximiser`, it is a bare name."""
    if player == CHANCE:
        return "Chance"
    if maximiser is None:
        return player_name(game, player)
    role = "MAX" if player == maximiser else "MIN"
    return f"{role}\n({player_name(game, player)})" if names_its_players(game) else role


def level_names(game: Game, state: State) -> tuple[str, str]:
    """What to call the player who moves at the root, and the other, if there are just those two."""
    if not two_take_turns(game):
        return "", ""  # each node says who moves there
    mover, maximiser = game.to_move(state), max_player(game, state)
    return level_name(game, mover, maximiser), level_name(game, 1 - mover, maximiser)


def state_box(
    game: Game, state: State, maximiser: int | None, parent: tuple[State, Move] | None
) -> Box:
    """An unlabelled node for `state`, which `parent`'s move led to."""
    mover = game.to_move(state)
    shape = "chance" if mover == CHANCE else "max" if maximiser in (mover, None) else "min"
    box = Box("leaf" if game.is_terminal(state) else shape)
    if is_bare_node(state):
        box.name = node_name(game, state)
    else:
        box.board = small_board(game, state, parent[0] if parent else None)
        box.move = move_text(game, *parent)[:12] if parent else ""
    if maximiser is None or not two_take_turns(game):
        box.mover = level_name(game, mover, maximiser)
    if box.shape in ("max", "min") and (maximiser is None or player_count(game) > 2):
        # Several players share a shape, and colour alone would not do to tell them apart.
        box.player, box.name = mover, box.name or _initial(game, mover)
    if box.shape == "chance":
        referee = Referee(game)
        chances = referee.chances(state)
        box.probabilities = tuple(probability_text(chances[m]) for m in referee.actions(state))
    if parent and game.to_move(parent[0]) == CHANCE:
        chance = probability_text(Referee(game).chances(parent[0])[parent[1]])
        box.move = f"{box.move} ({chance})" if box.move else chance
    return box


def _initial(game: Game, player: int) -> str:
    return player_name(game, player)[:8] if names_its_players(game) else f"P{player}"


def with_probabilities(description: str, root: Box) -> str:
    """The tree's description, and then the numbers on the edges below its chance nodes."""
    nodes = [box.probabilities for box, _ in root.walk() if box.probabilities and box.children]
    opening = "From the left, the chance nodes have"
    if len(set(nodes)) == 1:  # as with one die, however often it is rolled
        opening, nodes = "Each chance node has" if nodes[1:] else "The chance node has", nodes[:1]
    if not 0 < sum(map(len, nodes)) <= MOST_DESCRIBED:
        return description
    each = "; ".join(listed(list(probabilities)) for probabilities in nodes)
    return f"{description} {opening} the probabilities {each}."


def grow(game: Game, box: Box, state: State, maximiser: int | None, depth: int, most: int) -> bool:
    """Hang the game tree below `box`, level by level. Did it all fit within `most` nodes?"""
    referee, queue = Referee(game), deque([(box, state, 0)])

    def is_mixed(end: State) -> bool:
        return player_count(game) == 2 and not is_duel(referee, end)

    while queue:
        box, state, ply = queue.popleft()
        if game.is_terminal(state) and (maximiser is None or is_mixed(state)):
            box.label = vector_text(utilities(referee, state))
        elif game.is_terminal(state):
            box.label = value_text(referee.utility(state, maximiser or 0))
        elif ply < depth and referee.nodes >= most:
            box.children = [Box("more", "and so on")]
        elif ply < depth:
            for move in referee.actions(state):
                child = referee.result(state, move)
                box.children.append(state_box(game, child, maximiser, (state, move)))
                queue.append((box.children[-1], child, ply + 1))
    return referee.nodes < most
