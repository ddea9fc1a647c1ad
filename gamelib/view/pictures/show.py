"""Draw a position, or the top of its game tree."""

from collections import deque
from collections.abc import Mapping
from math import inf
from numbers import Real
from typing import Any

from gamelib.core.arguments import check_count, check_switch, not_among, starting_state
from gamelib.core.errors import quote
from gamelib.core.game import CHANCE, Game, Move, State
from gamelib.core.optional import ReadsMoves, move_text, offers
from gamelib.core.referee import Referee
from gamelib.core.turns import player_count, two_take_turns, utilities
from gamelib.recording.replay import max_player
from gamelib.view.boards.board import Scene
from gamelib.view.boards.registry import draw_board, is_bare_node, node_name, small_board
from gamelib.view.drawing.layout import Box
from gamelib.view.drawing.svg import Picture, captioned
from gamelib.view.drawing.trees import draw_tree
from gamelib.view.drawing.words import (
    counted,
    is_duel,
    names_its_players,
    player_name,
    probability_text,
    status,
    value_text,
    vector_text,
)

_MOST_MADE = 2_000
_MOST_PLIES = 100


def show(
    game: Game,
    state: State | None = None,
    notes: Mapping[Move, Any] | None = None,
    *,
    caption: str | None = None,
    kanji: bool = False,
    heat: bool = False,
) -> Picture:
    """Draw a position. `notes` maps moves to a number or a word to write on them.

    `heat` shades the moves by their notes, which must then be numbers, 0 or more.
    `kanji` writes shogi's pieces in Japanese, which needs a font that has them.
    """
    state = starting_state(game, state)
    if not isinstance(notes, Mapping | None):
        raise ValueError(f"notes must be a dict {{move: note}}, not {quote(notes)}.")
    legal = [] if game.is_terminal(state) else list(game.actions(state))
    for move in not_among(notes or (), legal):
        fix = ""
        if isinstance(move, str) and offers(game, ReadsMoves):
            fix = f" To read a written move, use game.parse_move(state, {quote(move)})."
        raise ValueError(f"{quote(move)} has a note, but the legal moves are {quote(legal)}.{fix}")
    if is_bare_node(state) and not notes:
        picture = show_tree(game, state)
        return picture if caption is None else captioned(picture, str(caption))
    amounts = list((notes or {}).values()) if check_switch("heat", heat) else []
    if not all(isinstance(each, Real) and 0 <= float(each) < inf for each in amounts):
        raise ValueError(f"With heat=True, the notes must be numbers, 0 or more: {quote(notes)}.")
    scene = Scene(game, state, notes or {}, heat=any(amounts), kanji=check_switch("kanji", kanji))
    picture = draw_board(scene)
    return captioned(picture, status(game, state) if caption is None else str(caption))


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
    if parent and game.to_move(parent[0]) == CHANCE:
        chance = probability_text(Referee(game).chances(parent[0])[parent[1]])
        box.move = f"{box.move} ({chance})" if box.move else chance
    return box


def _initial(game: Game, player: int) -> str:
    return player_name(game, player)[:8] if names_its_players(game) else f"P{player}"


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


def show_tree(
    game: Game, state: State | None = None, depth: int | None = None, *, limit: int | None = None
) -> Picture:
    """Draw the game tree below a position, with the utility of each finished game.

    A tree of more than `limit` nodes is folded; by default, so is one too big to read.
    """
    state = starting_state(game, state)
    depth = _MOST_PLIES if depth is None else min(check_count("depth", depth), _MOST_PLIES)
    limit = None if limit is None else check_count("limit", limit, 1, _MOST_MADE)
    # MAX and MIN are the right names only if one number says how each game went for both.
    for maximiser in (max_player(game, state), None) if player_count(game) == 2 else (None,):
        root = state_box(game, state, maximiser, None)
        whole = grow(game, root, state, maximiser, depth, _MOST_MADE)
        boxes = [box for box, _ in root.walk() if box.shape != "more"]
        leaves = [box.label for box in boxes if box.shape == "leaf"]
        if not any(leaf.startswith("(") for leaf in leaves):
            break
    description = f"A game tree of {counted(len(boxes), 'position')}."
    if 0 < len(leaves) <= 40:
        whom = "the players, in order" if maximiser is None else "MAX"
        description += (
            f" From the left, the finished games are worth {', '.join(leaves)} to {whom}."
        )
    picture = draw_tree(
        root, description, level_names(game, state), limit=limit, maximiser=maximiser or 0
    )
    if whole:
        return picture
    return captioned(picture, f"The tree goes on: only its first {_MOST_MADE:,} nodes are counted.")
