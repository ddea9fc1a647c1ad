"""AND/OR trees, with a proof number and a disproof number in each node."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from gamelib.core.arguments import check_count
from gamelib.core.game import Game
from gamelib.core.optional import move_text
from gamelib.recording.proof_tree import Proving, Seen
from gamelib.search.proof.pn import Node
from gamelib.view.boards.registry import is_bare_node, node_name
from gamelib.view.drawing import svg
from gamelib.view.drawing.layout import Box, arrange
from gamelib.view.drawing.svg import Picture, Pictured, captioned
from gamelib.view.drawing.trees import draw_tree
from gamelib.view.drawing.words import counted, names_its_players, player_name
from gamelib.view.pictures.state_boxes import state_box

LEGEND = "In each node: its proof number, then its disproof number."
_MOST_NODES, _WIDEST = 70, 1100
_SIBLINGS = 5  # drawn at each level of a tree that is too large to draw whole
_MOST_PLIES = 8  # of the main line, in such a tree


def number_text(number: float) -> str:
    return "∞" if number == inf else f"{number:,.0f}".replace(",", "\u202f")


def numbers_text(proof: float, disproof: float) -> str:
    return f"{number_text(proof)}, {number_text(disproof)}"


def limits_text(limits: Sequence[float]) -> str:
    word = "threshold" if len(limits) == 1 else "limits"
    return f"{word} {', '.join(map(number_text, limits))}"


def rule_of(node: Seen | Node) -> tuple[str, str]:
    """The node's kind, and the name of the number by which it chooses among its children."""
    return ("OR", "proof") if node.is_or else ("AND", "disproof")


def deciding(parent: Seen | Node, child: Seen | Node) -> float:
    """The number by which `parent` chooses among its children."""
    return child.proof if parent.is_or else child.disproof


def along(tree: Seen, path: Sequence[int]) -> list[Seen]:
    nodes = [tree]
    for index in path:
        nodes.append(nodes[-1].children[index])
    return nodes


def _size(tree: Seen) -> int:
    nodes = [tree]
    for node in nodes:  # the list grows
        nodes += node.children if len(nodes) <= _MOST_NODES else []
    return len(nodes)


class ProofTrees:
    """Draws the trees of one search. `last` is the largest, which sets every node's place."""

    def __init__(self, game: Game, last: Seen):
        self._game, self._last, self._attacker = game, last, game.to_move(last.state)
        small = _size(last) <= _MOST_NODES
        self.whole = small and arrange(self._boxes(last, last, None)) <= _WIDEST

    def name(self, parent: Seen | None, node: Seen) -> str:
        """What a sentence calls this node."""
        if name := node_name(self._game, node.state):
            return name
        if parent is None:
            return "the root"
        move = move_text(self._game, parent.state, node.move)
        return (
            f"the node after move {move}" if is_bare_node(node.state) else f"the node after {move}"
        )

    def draw(self, tree: Seen, path: Sequence[int], description: str, *, live: bool) -> Picture:
        """If the search is `live`, light `path` and fade deleted nodes. If not, light the proof."""
        root = (
            self._boxes(tree, self._last, None, live)
            if self.whole
            else self._spine(tree, path, live)
        )
        if live:
            box = root
            for index in path:
                box = (
                    box.children[index] if self.whole else next(b for b in box.children if b.focus)
                )
                box.edge = "best"
            box.look = "current"
        names = [player_name(self._game, p) for p in (self._attacker, 1 - self._attacker)]
        plain = not names_its_players(self._game)
        levels = ("OR", "AND") if plain else (f"OR\n({names[0]})", f"AND\n({names[1]})")
        return draw_tree(
            root,
            description,
            levels,
            limit=10**6,
            notes=True,
            maximiser=0 if plain else self._attacker,
        )

    def _box(self, node: Seen, parent: Seen | None, live: bool = False) -> Box:
        game = self._game
        box = state_box(
            game, node.state, self._attacker, (parent.state, node.move) if parent else None
        )
        box.label, box.room = numbers_text(node.proof, node.disproof), 76 if box.name else 46
        if box.mover:
            named = f"\n({player_name(game, game.to_move(node.state))})"
            box.mover = ("OR" if node.is_or else "AND") + (named if names_its_players(game) else "")
        if node.limits:
            box.note = limits_text(node.limits)
        elif game.is_terminal(node.state):
            utility = game.utility(node.state, self._attacker)
            box.note = "win" if utility > 0 else "loss" if utility < 0 else "draw"
        elif 0 in (node.proof, node.disproof) and not (node.children or node.cut):
            box.note = "seen before"  # on its own path, or in the table of proven positions
        box.look = "faint" if live and node.deleted else ""
        return box

    def _boxes(self, now: Seen | None, last: Seen, parent: Seen | None, live: bool = False) -> Box:
        """The whole tree. A node that does not exist `now` keeps its place, but is hidden."""
        box = self._box(now or last, parent, live)
        box.look = box.look if now else "hidden"
        for index, child in enumerate(last.children):
            current = now.children[index] if now and index < len(now.children) else None
            box.children.append(self._boxes(current, child, last, live))
        if not live and parent is None:
            _light_proof(box, last)
        return box

    def _spine(self, tree: Seen, path: Sequence[int], live: bool) -> Box:
        """The nodes on `path`, each with the children that it thinks best."""
        nodes, root = along(tree, path), self._box(tree, None, live)
        box = root
        for node, onward in zip(nodes, [*nodes[1:], None], strict=True):
            best = sorted(node.children, key=lambda c: (c is not onward, deciding(node, c)))
            for child in (child for child in node.children if child in best[:_SIBLINGS]):
                box.children.append(self._box(child, node, live))
                box.children[-1].focus = child is onward
                box.children[-1].folded = "⋮" if child is not onward and child.children else ""
            if len(best) > _SIBLINGS:
                box.children.append(Box("more", f"+ {len(best) - _SIBLINGS} more"))
            box = next((each for each in box.children if each.focus), box)
        return root


def _top(tree: Seen, depth: int) -> Seen:
    children = [_top(child, depth - 1) for child in tree.children] if depth else []
    return replace(tree, children=children, cut=bool(tree.children) and not depth)


def _light_proof(box: Box, node: Seen) -> None:
    won = [pair for pair in zip(box.children, node.children, strict=True) if pair[1].proof == 0]
    for below, child in (won[:1] if node.is_or else won) if node.proof == 0 else ():
        below.edge = "best"
        _light_proof(below, child)


class ProofPictures(Pictured):
    """A recorded PN search, which draws the tree that it grew."""

    def __init__(self, proving: Proving):
        self._proving, self.answer, self.nodes = proving, proving.answer, proving.answer.nodes

    def picture(self, *, depth: int | None = None) -> Picture:
        """The tree, deleted nodes included, down to `depth`. If it is too large, its main line."""
        tree, path = self._proving.tree, list[int]()
        tree = tree if depth is None else _top(tree, check_count("depth", depth, 0, 200))
        trees = ProofTrees(self._proving.game, tree)
        while (node := along(tree, path)[-1]).children and len(path) < _MOST_PLIES - 1:
            numbers = [deciding(node, child) for child in node.children]
            moves = [child.move for child in node.children]
            proven = self.answer.line[len(path) :]
            on_line = bool(proven) and proven[0] in moves
            path.append(moves.index(proven[0]) if on_line else numbers.index(min(numbers)))
        legend = LEGEND
        if not trees.whole:
            legend += " The tree is large, so only one line of it is opened."
        elif tree.proof == 0:
            legend += " Green: the proof."
        picture = captioned(trees.draw(tree, path, "", live=False), legend, svg.MUTED)
        return replace(picture, description=repr(self))

    def __repr__(self) -> str:
        tree, found = self._proving.tree, self.answer
        return (
            f"A proof-number search of {counted(found.nodes, 'node')}. The root is "
            f"{found.outcome}, and its numbers are {numbers_text(tree.proof, tree.disproof)}."
        )
