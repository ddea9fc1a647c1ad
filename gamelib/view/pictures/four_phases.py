"""One round of Monte Carlo tree search as a diagram, with a panel for each phase."""

from itertools import pairwise

from gamelib.recording.monte_carlo import Round
from gamelib.search.monte_carlo.uct import ROOT, Tree
from gamelib.view.drawing import svg
from gamelib.view.drawing.layout import Box, arrange
from gamelib.view.drawing.svg import Picture, arrow, captioned, polyline, tag, text
from gamelib.view.drawing.words import counted, signed

_MOST_NODES = 9
_NODE_WIDTH, _NODE_HEIGHT, _ROW = 44, 22, 56
_LEGEND = "In each node: total/visits. The total is for the player who moved into it."

Point = tuple[float, float]


def four_phases(this: Round) -> Picture:
    places = _places(this)
    end, is_new = this.path[-1], this.expands
    steps = [(places[a], places[b]) for a, b in pairwise(this.path)]
    down = [_arrow(above, below) for above, below in steps]
    uncounted, result = this.uncounted, signed(this.gain(end), "g")
    selected = this.path[:-1] if is_new else this.path
    grown = "Add a node for that move." if is_new else "A finished game gets no new node."
    panels = [
        ("1. Selection", this.before, selected, down[: len(selected) - 1]),
        ("2. Expansion", uncounted, [end], down[-1:] if is_new else []),
        ("3. Simulation", uncounted, [end], [_playout(places[end], result)]),
        ("4. Backpropagation", this.after, this.path, [_arrow(b, a) for a, b in steps]),
    ]
    captions = [
        "Follow the highest scores, as far as an untried move.",
        grown,
        f"Play out: {counted(len(this.playout), 'move')}, and a result of {result} for that node.",
        "Count the result on the way back up.",
    ]
    width = max(x for x, _ in places.values()) + min(x for x, _ in places.values())
    height = max(max(y for _, y in places.values()) + 22, places[end][1] + 82)
    pictures = []
    for (title, tree, lit, marks), caption in zip(panels, captions, strict=True):
        body = text(width / 2, 16, title, 14, font_weight="bold")
        body += _tree(tree, places, lit, "".join(marks))
        pictures.append(captioned(Picture(body, width, height, f"{title}."), caption))
    return captioned(svg.side_by_side(*pictures), _LEGEND, svg.MUTED)


def _places(this: Round) -> dict[int, Point]:
    """Where the path's nodes go, and the most visited of the rest."""
    tree = this.after
    others = sorted({*range(len(tree.parents))} - {*this.path}, key=lambda n: (-tree.visits[n], n))
    nodes = sorted([*this.path, *others][: max(_MOST_NODES, len(this.path))])
    boxes = {node: Box("leaf", key=str(node), room=_NODE_WIDTH) for node in nodes}
    for node in nodes[1:]:
        boxes[tree.parents[node]].children.append(boxes[node])
    left = max(6, (180 - arrange(boxes[ROOT])) / 2)
    return {int(box.key): (left + box.x, 48 + _ROW * depth) for box, depth in boxes[ROOT].walk()}


def _tree(tree: Tree, places: dict[int, Point], lit: list[int], marks: str) -> str:
    edges, nodes, squares = "", "", dict[int, bool]()  # the root's player has squares
    for node in sorted(node for node in places if node < len(tree.parents)):
        (x, y), parent = places[node], tree.parents[node]
        squares[node] = node == ROOT or not squares[parent]
        label = f"{signed(tree.totals[node], '.3g')}/{tree.visits[node]}"
        if node != ROOT:
            edges += polyline(_ends(places[parent], (x, y)), svg.FAINT, 1.2)
        nodes += tag(
            "rect",
            x=x - _NODE_WIDTH / 2,
            y=y - _NODE_HEIGHT / 2,
            width=_NODE_WIDTH,
            height=_NODE_HEIGHT,
            rx=0 if squares[node] else _NODE_HEIGHT / 2,
            fill=svg.YELLOW if node in lit else svg.PAPER,
            stroke=svg.INK if node in lit else svg.MUTED,
            stroke_width=2 if node in lit else 1,
        )
        nodes += text(x, y, str(tree.visits[node]) if node == ROOT else label, 12)
    return edges + nodes + marks


def _ends(start: Point, end: Point) -> list[Point]:
    """The ends of an edge, at the rims of its nodes."""
    rim = _NODE_HEIGHT / 2 if start[1] < end[1] else -_NODE_HEIGHT / 2
    return [(start[0], start[1] + rim), (end[0], end[1] - rim)]


def _arrow(start: Point, end: Point) -> str:
    tail, head = _ends(start, end)
    return arrow(tail, head, svg.GREEN, 2)


def _playout(start: Point, result: str) -> str:
    x, y = start[0], start[1] + _NODE_HEIGHT / 2
    zigzag = [(x + sway, y + 7 * step) for step, sway in enumerate((0, 6, -6, 6, -6, 6, 0))]
    return polyline(zigzag, svg.GREEN, 2.2) + text(x, y + 54, result, 14, font_weight="bold")
