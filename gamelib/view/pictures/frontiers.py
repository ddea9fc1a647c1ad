"""Small, seeded AND/OR trees that a search has half grown, for questions to work by hand."""

import random
from string import ascii_uppercase

from gamelib.search.proof.pn import Context, Node, select, update
from gamelib.view.drawing.layout import Box
from gamelib.view.drawing.svg import Picture
from gamelib.view.drawing.trees import draw_tree
from gamelib.view.pictures.proof_trees import deciding, numbers_text


def nodes_of(root: Node) -> list[Node]:
    """In reading order."""
    nodes = [root]
    for node in nodes:  # the list grows
        nodes += node.children
    return nodes


def leaves_of(node: Node) -> list[Node]:
    """From left to right."""
    return [leaf for child in node.children for leaf in leaves_of(child)] or [node]


def random_frontier(generator: random.Random) -> Node:
    """Each node's state is a letter. No step of the selection is a tie, or takes the one way on."""

    def grown(depth: int) -> Node:
        node = Node("", None, depth % 2 == 0, generator.randint(1, 6), generator.randint(1, 6))
        if depth < 2 or (depth == 2 and generator.random() < 0.4):
            node.children = [grown(depth + 1) for _ in range(generator.choice((2, 2, 3)))]
            update([node], Context(0, False, False, None, 0))
        return node

    while True:
        root = grown(0)
        path, leaves = select(root), leaves_of(root)
        choices = [sorted(deciding(n, c) for c in n.children) for n in path]
        cheapest = min(leaf.proof for leaf in leaves)
        plain = all(each[0] < each[1] for each in choices[:-1])
        if plain and 6 <= len(leaves) <= 9 and path[-1].proof > cheapest:
            for name, node in zip(ascii_uppercase, nodes_of(root), strict=False):
                node.state = name
            return root


def frontier_boxes(root: Node, inner_numbers: bool) -> dict[Node, Box]:
    boxes: dict[Node, Box] = {}
    for node in reversed(nodes_of(root)):
        is_numbered = inner_numbers or not node.children
        label = numbers_text(node.proof, node.disproof) if is_numbered else ""
        children = [boxes[child] for child in node.children]
        boxes[node] = Box("max" if node.is_or else "min", label, children, name=node.state, room=76)
    return boxes


def draw_frontier(root: Node, boxes: dict[Node, Box]) -> Picture:
    description = "An AND/OR tree whose root is an OR node."
    for node in nodes_of(root):
        below = ", ".join(child.state for child in node.children)
        label = boxes[node].label
        description += f" {node.state} ({label})" if label else f" {node.state}"
        description += f" leads to {below}." if below else " is a leaf."
        description += f" It has the {boxes[node].note}." if boxes[node].note else ""
    return draw_tree(boxes[root], description, ("OR", "AND"), notes=bool(boxes[root].note))
