"""Draw a recorded search, finished or at any step on the way."""

from dataclasses import replace

from gamelib.core.game import CHANCE
from gamelib.core.optional import move_text
from gamelib.core.turns import side_of
from gamelib.recording.replay import AT_LEAST, AT_MOST, Replay, TracedNode
from gamelib.recording.tracer import Path, Recording
from gamelib.view.boards.registry import is_bare_node
from gamelib.view.drawing import svg
from gamelib.view.drawing.layout import Box
from gamelib.view.drawing.svg import Picture
from gamelib.view.drawing.trees import draw_tree
from gamelib.view.drawing.words import (
    counted,
    listed,
    names_its_players,
    player_name,
    value_text,
    vector_text,
)
from gamelib.view.pictures.state_boxes import grow, state_box, with_probabilities

_MOST_FAINT = 100  # nodes of a TreeGame to draw below a move that was never played


def label(node: TracedNode, for_mover: bool = False) -> str:
    """The node's value, with ≥ or ≤ before it if it is only a bound."""
    if node.vector is not None:
        return vector_text(node.vector)
    for_mover = for_mover and not node.probabilities  # chance has no side to take
    if node.doubtful is not None:
        return value_text(-node.doubtful if for_mover and not node.is_max else node.doubtful) + "?"
    if node.value is None:
        return ""
    if for_mover and not node.is_max:
        return {AT_LEAST: AT_MOST, AT_MOST: AT_LEAST}.get(node.bound, "") + value_text(-node.value)
    return node.bound + value_text(node.value)


def mover_name(replay: Replay, player: int) -> str:
    """A player's role, such as MIN; or their own name, if the numbers do not bear a role out."""
    game = replay.recording.game
    if player == CHANCE:
        return "Chance"
    if player not in replay.unconfirmed:
        return replay.role(player)
    return player_name(game, player) if names_its_players(game) else f"Player {player}"


class SearchTree:
    def __init__(self, recording: Recording):
        self.recording = recording
        self.replay = Replay(recording)
        self.root = self.replay.tree()
        self.caveat = self.replay.caveat
        self._final = {node.path: node for node in self.root.walk()}
        self._pruned = sum(len(node.skipped) for node in self._final.values())
        self._has_windows = any(node.first_window for node in self._final.values())
        # Every node has its place from the first step, so that the picture holds still.
        self._blanks: dict[Path, Box] = {(): self._blank(())}
        for parent in sorted({path[:-1] for path in recording.positions if path}):
            for index in range(len(recording.positions[parent].moves)):
                self._blanks[(*parent, index)] = self._blank((*parent, index))

    @property
    def description(self) -> str:
        text = f"A search of {counted(self.recording.nodes, 'node')}"
        if self._pruned:
            text += f", which skipped {counted(self._pruned, 'branch', 'branches')}"
        if self.root.vector is not None:
            text += f". It gives the root {label(self.root)}"
        elif self.root.value is not None and self.caveat:
            text += f". It gives the root {label(self.root)} for MAX"
        elif self.root.value is not None:
            text += f". The root is worth {label(self.root)} to MAX"
        return text + "."

    def finished(self, for_mover: bool = False, limit: int | None = None) -> Picture:
        picture, stopped = self.draw(self.root, None, for_mover, limit), self.recording.stopped
        picture = svg.captioned(picture, self.caveat) if self.caveat else picture
        return svg.captioned(picture, stopped, svg.RED) if stopped else picture

    def draw(
        self, root: TracedNode, current: Path | None, for_mover: bool, limit: int | None = None
    ) -> Picture:
        """`root` is the tree at some step, and `current` the node that the step is about."""
        boxes = self.boxes(root, current, for_mover)
        first = side_of(self.recording.game, root.position.state)
        levels = self._level(first), self._level(0 if first else self.replay.players - 1)
        tree = draw_tree(
            boxes[()],
            with_probabilities(self.description, boxes[()]),
            levels,
            limit=limit,
            notes=self._has_windows,
            maximiser=self.replay.max_player,
        )
        if self.replay.unreadable:
            return tree
        legend = svg.captioned(tree, self._legend(for_mover, current is None), svg.MUTED)
        return replace(legend, description=tree.description)

    def boxes(self, root: TracedNode, current: Path | None, for_mover: bool) -> dict[Path, Box]:
        boxes = {path: replace(box, children=[*box.children]) for path, box in self._blanks.items()}
        for path, box in boxes.items():
            if path:
                boxes[path[:-1]].children.append(box)
        best, end = {root.path}, root
        while child := end.best_child:
            best.add(child.path)
            end = child
        focus = end.path if current is None else current
        for node in root.walk():
            box = boxes[node.path]
            box.label = label(node, for_mover) or ("" if for_mover else box.label)
            # A child that is only now returning has not yet been compared with the others.
            compared = {n: child for n, child in node.children.items() if child.path != current}
            so_far = replace(node, children=compared).best_so_far
            if node.calls and not node.done and so_far is not None:
                box.label = value_text(-so_far if for_mover and not node.is_max else so_far)
                box.unsure = True
            box.note = _window(node, for_mover, node.calls > 0 or node.path == current)
            box.focus = focus[: len(node.path)] == node.path
            if box.edge != "cut":
                box.look = "current" if node.path == current else ""
                box.edge = "best" if node.path in best else "open" if node.calls else ""
            for index in node.skipped:
                skipped = boxes[(*node.path, index)]
                skipped.edge, skipped.look = "cut", "faint"
        if root.returned_move in root.children and (root.returned_move,) not in best:
            boxes[root.children[root.returned_move].path].name = "its choice →"
        return boxes

    def _level(self, player: int) -> str:
        """The label of a player's rows."""
        game, name = self.recording.game, mover_name(self.replay, player)
        if player == CHANCE:
            return name
        if player in self.replay.unconfirmed:
            return f"{name}\nto move"
        return f"{name}\n({player_name(game, player)})" if names_its_players(game) else name

    def _legend(self, for_mover: bool, finished: bool) -> str:
        name = player_name(self.recording.game, self.replay.max_player)
        if self.replay.max_player in self.replay.unconfirmed:
            name = mover_name(self.replay, self.replay.max_player)
        whose = "the side to move" if for_mover else "MAX" if name == "MAX" else f"MAX ({name})"
        parts = [f"Values are for {whose}."]
        if self.replay.has_vectors:
            names = [mover_name(self.replay, player) for player in range(self.replay.players)]
            parts = [f"Values are for {listed(names)}, in that order."]
        if finished and self.root.best_child:
            parts.append("Thick green: the best line.")
        if self._pruned:
            is_selective = any(node.is_selective for node in self._final.values())
            cause = "pruned" if self._has_windows and not is_selective else "never tried"
            parts.append(f"Red cross: {cause}.")
        if not (finished or self.replay.has_vectors):
            parts.append("In italics: the best so far.")
        if self._has_windows:
            parts.append(f"In brackets: α and β{' on arrival' if finished else ''}.")
        return " ".join(parts)

    def _blank(self, path: Path) -> Box:
        """A box for a node that the search has not reached."""
        game, positions = self.recording.game, self.recording.positions
        maximiser, parent = None if self.replay.has_vectors else self.replay.max_player, None
        if path:
            parent = positions[path[:-1]].state, positions[path[:-1]].moves[path[-1]]
        if is_bare_node(positions[()].state):  # the whole tree is there from the start
            state = game.result(*parent) if parent else positions[()].state
            box = state_box(game, state, maximiser, parent)
            if path not in positions or game.is_terminal(state):
                grow(game, box, state, maximiser, 6, _MOST_FAINT)
            for each, _ in box.walk():
                each.look = "faint"
        elif path in positions:
            box = state_box(game, positions[path].state, maximiser, parent)
            box.look = "hidden"
        else:  # a pruned move, whose board was never made
            assert parent is not None
            box = Box("more", move_text(game, *parent)[:12], look="hidden")
        if box.mover and path in positions:
            box.mover = self._level(positions[path].player)
        box.room = _room(self._final[path]) if path in self._final else 20
        return box


def _window(node: TracedNode, for_mover: bool, is_open: bool) -> str:
    window = node.window if is_open else node.first_window
    if not (window and node.position.moves and (node.calls or node.children)):
        return ""
    is_flipped = for_mover and not (node.is_max or node.probabilities)
    low, high = (-window[1], -window[0]) if is_flipped else window
    return f"[{value_text(low)}, {value_text(high)}]"


def _room(node: TracedNode) -> float:
    """The width that a finished node has needed, at whichever step it needed the most."""
    ends = [*(node.first_window or ()), *(node.window or ())] if node.children else []
    window = max((2 * svg.text_width(value_text(end), 11) + 14 for end in ends), default=0)
    shape = "chance" if node.probabilities else "min" if node.children else "leaf"
    labels = [label(each) for each in (node, *node.children.values())]
    return max(window, *(Box(shape, each).badge_width for each in labels))
