"""Pictures of a Monte Carlo search: its tree, its shape, and its visits on the board."""

from collections.abc import Sequence
from dataclasses import replace

from gamelib.core.arguments import check_count, starting_state
from gamelib.core.errors import quote
from gamelib.core.game import Game, State
from gamelib.core.optional import move_text
from gamelib.core.turns import has_chance, is_chance, player_count, two_take_turns
from gamelib.recording.monte_carlo import MOST_ROUNDS, Growth, proven_value
from gamelib.recording.replay import max_player
from gamelib.search.monte_carlo.sampling import MonteCarloResult
from gamelib.search.monte_carlo.solver import Bounds
from gamelib.search.monte_carlo.uct import ROOT, Tree
from gamelib.view.boards.board import Scene
from gamelib.view.boards.registry import draw_board, is_bare_node
from gamelib.view.drawing import svg
from gamelib.view.drawing.layout import Box, arrange
from gamelib.view.drawing.svg import Picture, Pictured, captioned, tag
from gamelib.view.drawing.trees import draw_tree
from gamelib.view.drawing.words import counted, signed
from gamelib.view.pictures.four_phases import four_phases
from gamelib.view.pictures.state_boxes import level_names, state_box, with_probabilities

WIDEST = 800  # pixels
_MOST_NODES = 60
_LEGEND = "In each node: the mean result for the player who moved into it."
_CHANCE_LEGEND = "After chance's move, it is for the last player to have chosen."
_SOLVER_LEGEND = "After =, it is that player's proven value."


def _worth(found: MonteCarloResult) -> str:
    """What the search knows of its chosen move."""
    if found.move in found.proven:
        return f"proven value {signed(found.value, 'g')}"
    return f"mean {signed(found.value)}" if found.move in found.visits else "not yet tried"


def visit_map(game: Game, state: State, found: MonteCarloResult, caption: str = "") -> Picture:
    """The board, with each move's visits written on it, and shaded by them."""
    state = starting_state(game, state)
    if not isinstance(found, MonteCarloResult):
        raise ValueError(f"Give what mcts or flat_monte_carlo returned, not {quote(found)}.")
    legal = [] if game.is_terminal(state) else list(game.actions(state))
    if not all(move in legal for move in found.visits):
        raise ValueError("That result is for another position: it has moves that are illegal here.")
    if not caption and is_chance(game, state):
        caption = "Chance is to move."
    elif not caption and found.visits:
        caption = f"It plays {move_text(game, state, found.move)}: {_worth(found)}."
    picture = draw_board(Scene(game, state, found.visits, heat=True))
    return captioned(picture, str(caption) or "There were no playouts.")


class GrowthTrees:
    """Draws the tree of one search, as it was after any playout."""

    def __init__(self, growth: Growth):
        self._growth = growth
        self._blanks: dict[int, tuple[int, Box]] = {}

    def blank(self, node: int) -> tuple[int, Box]:
        """The node's place among its parent's moves, and its box with nothing filled in."""
        if node not in self._blanks:
            growth, index, parent = self._growth, 0, None
            if node != ROOT:
                parent = growth.state(growth.tree.parents[node]), growth.tree.moves[node]
                index = list(growth.game.actions(parent[0])).index(parent[1])
            is_duel = player_count(growth.game) == 2
            maximiser = max_player(growth.game, growth.root) if is_duel else None
            box = state_box(growth.game, growth.state(node), maximiser, parent)
            if parent and is_bare_node(growth.root):
                box.move = box.move or f"move {index}"
            self._blanks[node] = index, replace(box, room=54)
        return self._blanks[node]

    def chosen(self, tree: Tree, path: Sequence[int] = (), limit: int | None = None) -> list[int]:
        """The nodes to draw: `path`, and then the most visited of the rest."""
        others = sorted(set(range(len(tree.parents))) - {*path}, key=lambda n: (-tree.visits[n], n))
        nodes = [*path, *others][: limit or max(_MOST_NODES, len(path))]
        while not limit and len(nodes) > max(1, len(path)):
            if arrange(self.boxes(tree, nodes)[ROOT]) <= WIDEST:
                break
            nodes.pop()
        return nodes

    def boxes(
        self, tree: Tree, nodes: Sequence[int], bounds: Bounds | None = None
    ) -> dict[int, Box]:
        """A node that `tree` does not have yet keeps its place, but is hidden."""
        boxes = {node: replace(self.blank(node)[1], children=[]) for node in nodes}
        for node in sorted(nodes, key=lambda node: self.blank(node)[0]):
            box = boxes[node]
            if node != ROOT:
                boxes[self._growth.tree.parents[node]].children.append(box)
            if node >= len(tree.parents):
                box.look = "hidden"
                continue
            visits = tree.visits[node]
            box.note = counted(visits, "visit")
            box.label = signed(tree.totals[node] / visits) if visits and node != ROOT else ""
            if node != ROOT and (value := proven_value(bounds, node)) is not None:
                box.label = f"= {signed(value, 'g')}"
        for node in boxes.keys() & range(len(tree.parents)):
            if left_out := sum(child not in boxes for child in tree.children[node]):
                if boxes[node].children:
                    boxes[node].children.append(Box("more", f"+ {left_out}"))
                else:
                    boxes[node].folded = "⋮"
        return boxes

    def draw(self, boxes: dict[int, Box], legend: str = "") -> Picture:
        levels = level_names(self._growth.game, self._growth.root)
        maximiser = max_player(self._growth.game, self._growth.root)
        description = with_probabilities(self.description, boxes[ROOT])
        tree = draw_tree(
            boxes[ROOT], description, levels, limit=len(boxes), notes=True, maximiser=maximiser
        )
        legend = f"{_SOLVER_LEGEND} {legend}" if self._growth.bounds else legend
        legend = f"{_CHANCE_LEGEND} {legend}" if has_chance(self._growth.game) else legend
        captions = captioned(tree, f"{_LEGEND} {legend}", svg.MUTED)
        return replace(captions, description=description)

    @property
    def description(self) -> str:
        growth, found = self._growth, self._growth.answer
        text = f"A Monte Carlo search of {counted(found.playouts, 'playout')}."
        if not found.visits or is_chance(growth.game, growth.root):
            return text
        move = move_text(growth.game, growth.root, found.move)
        visits = found.visits.get(found.move, 0)
        return f"{text} It plays {move}: {counted(visits, 'visit')}, {_worth(found)}."


class GrowthPictures(Pictured):
    """A recorded Monte Carlo search, which draws its most visited nodes."""

    def __init__(self, growth: Growth):
        self._growth, self.answer, self.nodes = growth, growth.answer, growth.answer.nodes
        self._trees = GrowthTrees(growth)

    def picture(self, *, limit: int | None = None) -> Picture:
        """The `limit` most visited nodes; by default, as many as fit across a page."""
        limit = None if limit is None else check_count("limit", limit, 1, 2000)
        tree = self._growth.tree
        boxes = self._trees.boxes(tree, self._trees.chosen(tree, limit=limit), self._growth.bounds)
        for node, box in boxes.items():
            box.thickness = tree.visits[node] / max([1, *self.answer.visits.values()])
        return self._trees.draw(boxes, "The thicker an edge, the more playouts went that way.")

    def phases(self) -> Picture:
        """The four phases of the last playout, side by side."""
        if not 1 <= self.answer.playouts <= MOST_ROUNDS:
            raise ValueError(
                f"To draw its phases, a search must make from 1 to {MOST_ROUNDS} playouts. This "
                f"one made {self.answer.playouts:,}."
            )
        if not two_take_turns(self._growth.game):
            raise ValueError("That diagram is for two players who alternate. Use step_through.")
        return four_phases(self._growth.rounds[-1])

    def shape(self) -> Picture:
        """Every node of the tree, too small to label."""
        tree, width, step = self._growth.tree, 420, 22
        leaves = [1] * len(tree.parents)
        for node in reversed(range(len(leaves))):  # a child always comes after its parent
            leaves[node] = sum(leaves[child] for child in tree.children[node]) or 1
        lefts, depths, lines = [0] * len(leaves), [0] * len(leaves), ""

        def point(node: int) -> str:
            x = 10 + (lefts[node] + leaves[node] / 2) * width / leaves[ROOT]
            return f"{x:.0f} {12 + step * depths[node]}"

        for node, children in enumerate(tree.children):
            left = lefts[node]
            for child in children:
                lefts[child], depths[child], left = left, depths[node] + 1, left + leaves[child]
                lines += f"M{point(node)}L{point(child)}"
        body = tag("path", d=lines, stroke=svg.BLUE, stroke_width=0.7, fill="none")
        words = f"The whole tree: {counted(len(leaves), 'position')}, "
        words += f"{counted(max(depths), 'ply', 'plies')} deep."
        return captioned(Picture(body, width + 20, 20 + step * max(depths), ""), words)

    def __repr__(self) -> str:
        return self._trees.description
