"""Draw a position, or the top of its game tree."""

from collections.abc import Mapping
from math import inf
from numbers import Real
from typing import Any

from gamelib.core.arguments import check_count, check_switch, not_among, starting_state
from gamelib.core.errors import quote
from gamelib.core.game import Game, Move, State
from gamelib.core.optional import ReadsMoves, offers
from gamelib.core.turns import player_count
from gamelib.recording.replay import max_player
from gamelib.view.boards.board import Scene
from gamelib.view.boards.registry import draw_board, is_bare_node
from gamelib.view.drawing.svg import Picture, captioned
from gamelib.view.drawing.trees import draw_tree
from gamelib.view.drawing.words import (
    counted,
    status,
)
from gamelib.view.pictures.state_boxes import (
    MOST_DESCRIBED,
    grow,
    level_names,
    state_box,
    with_probabilities,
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
    if 0 < len(leaves) <= MOST_DESCRIBED:
        whom = "the players, in order" if maximiser is None else "MAX"
        description += (
            f" From the left, the finished games are worth {', '.join(leaves)} to {whom}."
        )
    description = with_probabilities(description, root)
    picture = draw_tree(
        root, description, level_names(game, state), limit=limit, maximiser=maximiser or 0
    )
    if whole:
        return picture
    return captioned(picture, f"The tree goes on: only its first {_MOST_MADE:,} nodes are counted.")
