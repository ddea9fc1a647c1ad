"""The tree of a selective search, which says what pruned or extended each branch."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import inf
from typing import NamedTuple

from gamelib.core.arguments import check_count, check_switch
from gamelib.core.errors import quote
from gamelib.core.game import Line, Move, State
from gamelib.core.optional import move_text
from gamelib.core.threats import check_threats
from gamelib.recording.replay import max_player
from gamelib.recording.selective import (
    CHECK_EXTENSION,
    CUT_OFF,
    FUTILITY,
    IDLE,
    SELECT,
    SLOW,
    Selection,
    Visit,
)
from gamelib.view.boards.board import Scene
from gamelib.view.boards.registry import board_for
from gamelib.view.drawing.layout import Box
from gamelib.view.drawing.svg import Picture, Pictured, captioned
from gamelib.view.drawing.trees import draw_tree
from gamelib.view.drawing.words import counted, value_text
from gamelib.view.pictures.state_boxes import level_names, state_box

_MOST_CLOSE_UPS = 16  # a tree with more boards has small ones
_NOTES = {SELECT: "left out"}


def _walk(visit: Visit) -> Iterator[Visit]:
    yield visit
    for child in visit.children:
        yield from _walk(child)


class _Look(NamedTuple):
    replies: int
    scenes: list[tuple[Box, Scene]]  # gathers the nodes that are positions of a real game


def _chief(children: list[Visit], most: int) -> list[Visit]:
    """The best child and the earliest of the others, in the order in which they were searched."""
    best = min(children, key=lambda child: child.value, default=None)
    kept = sorted(range(len(children)), key=lambda index: children[index] is not best)[:most]
    return [children[index] for index in sorted(kept)]


def _dropped(visit: Visit, label: str, *rules: str) -> list[Box]:
    counts = {rule: counted(len(moves), "move") for rule, moves in visit.dropped.items()}
    return [
        Box("leaf", label, look="faint", edge="cut", note=_NOTES.get(rule, rule), move=counts[rule])
        for rule in rules
        if rule in counts
    ]


class RuleTree(Pictured):
    """The last depth of the search. `pruned` counts moves, and `extended` nodes, by rule."""

    def __init__(self, selection: Selection):
        self._game, self._root, self._depth, self.answer, self.stopped = selection[:5]
        self._line, self.nodes = selection.line, selection.nodes
        self._maximiser = max_player(self._game, self._root.state)
        self.pruned, self.extended = _tally(self._root)

    def picture(
        self,
        moves: Iterable[Move] | None = None,
        *,
        replies: int = 4,
        boards: bool = False,
        threats: bool = False,
    ) -> Picture:
        """The tree below some of the root's `moves`, which may be written, or below them all.

        Any other node shows at most `replies` of its children: its best, and its first.
        `threats` draws the boards, with the threats marked on them.
        """
        replies, boards = check_count("replies", replies, 1), check_switch("boards", boards)
        if threats := check_switch("threats", threats):
            check_threats(self._game, self._root.state)
        chosen = self._chosen(moves)
        shown = [child for child in self._root.children if child.move in chosen]
        look = _Look(replies, [])
        top = self._box(self._root, None, self._line, look, shown)
        if threats or (boards and len(look.scenes) <= _MOST_CLOSE_UPS):
            scenes = [scene for _, scene in look.scenes]
            pictures = board_for(self._game, self._root.state).close_ups(scenes, threats)
            for (box, _), board in zip(look.scenes, pictures, strict=True):
                box.board = board
        elif not boards:
            for box, _ in look.scenes:
                box.board = None
        tally = _tally(replace(self._root, children=shown))
        words = f"A search to depth {self._depth}. {_summary(*tally)}".strip()
        levels = level_names(self._game, self._root.state)
        picture = draw_tree(
            top, words, levels, notes=True, horizon=self._depth, maximiser=self._maximiser
        )
        return captioned(picture, self.stopped) if self.stopped else picture

    def _chosen(self, moves: Iterable[Move] | None) -> list[Move]:
        game, state = self._game, self._root.state
        searched = {move_text(game, state, c.move): c.move for c in self._root.children}
        if moves is None:
            return list(searched.values())
        if isinstance(moves, str) or not isinstance(moves, Iterable):
            raise ValueError(f"moves must be a list of moves, not {quote(moves)}.")
        chosen = [searched.get(move, move) if isinstance(move, str) else move for move in moves]
        if unknown := [move for move in chosen if move not in searched.values()]:
            raise ValueError(
                f"{quote(unknown[0])} is not among the root's moves: {quote(list(searched), 200)}."
            )
        return chosen

    def _box(
        self, visit: Visit, parent: State | None, line: Line, look: _Look, shown: list[Visit]
    ) -> Box:
        came = None if parent is None else (parent, visit.move)
        box = state_box(self._game, visit.state, self._maximiser, came)
        sign = 1 if self._game.to_move(visit.state) == self._maximiser else -1
        box.label = {1: "≥ ", 0: "", -1: "≤ "}[sign * visit.bound] + value_text(sign * visit.value)
        box.note = "" if visit.extension == SELECT else visit.extension
        if visit.reduced:
            box.note = f"reduced by {visit.reduced}"
        if box.board:
            look.scenes.append((box, Scene(self._game, visit.state, last=came)))
        for child in shown:
            is_best = line[:1] == (child.move,)
            rest, replies = line[1:] if is_best else (), _chief(child.children, look.replies)
            box.children.append(self._box(child, visit.state, rest, look, replies))
            box.children[-1].edge, box.children[-1].focus = "best" if is_best else "", is_best
        if others := len(visit.children) - len(shown):
            box.children.append(Box("more", f"+ {counted(others, 'move')}"))
        estimate = (
            "" if visit.estimate in (None, -inf) else value_text(sign * (visit.estimate or 0))
        )
        before = _dropped(visit, estimate, FUTILITY, IDLE, SELECT)
        after = _dropped(visit, estimate, SLOW)
        if estimate and not visit.dropped:
            before = [Box("leaf", estimate, look="faint", move="no move")]
        box.children = before + box.children + after + _dropped(visit, "", CUT_OFF)
        for each in box.children:
            each.raised = each.look == "faint"
        return box

    def __repr__(self) -> str:
        words = f"A search to depth {self._depth}. {_summary(self.pruned, self.extended)}"
        return f"{words} {self.stopped}".strip()


def _tally(root: Visit) -> tuple[dict[str, int], dict[str, int]]:
    visits, pruned = list(_walk(root)), Counter[str]()
    for visit in visits:
        pruned.update({rule: len(moves) for rule, moves in visit.dropped.items()})
    extended = Counter(visit.extension for visit in visits if visit.extension)
    return dict(sorted(pruned.items())), dict(sorted(extended.items()))


def _summary(pruned: dict[str, int], extended: dict[str, int]) -> str:
    checks = {rule: number for rule, number in extended.items() if rule == CHECK_EXTENSION}
    parts = {
        "Moves pruned": pruned,
        "Nodes searched past the horizon": {r: n for r, n in extended.items() if r not in checks},
        "Nodes searched more deeply": checks,
    }
    return " ".join(
        f"{what}: {', '.join(f'{number:,} by {rule}' for rule, number in counts.items())}."
        for what, counts in parts.items()
        if counts
    )
