"""Where the nodes of a tree go, and which are folded away when there are too many."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from gamelib.view.drawing.svg import Picture, text_width

MOST_NODES = 100  # beyond this, labels stop being legible
MOST_PIXELS = 1200
_MOST_CHILDREN = 9  # of one node, in a tree that has to be folded
_GAP = 6


@dataclass
class Box:
    """One node of a tree picture."""

    shape: str  # "max", "min", "chance", "leaf" or "more"
    label: str = ""
    children: list["Box"] = field(default_factory=list)
    board: Picture | None = None  # drawn above the label
    name: str = ""  # written beside the node
    note: str = ""  # written below it
    folded: str = ""  # written below that, in place of its children
    move: str = ""  # written on the edge that leads to it
    look: str = ""  # "faint", "hidden", "current", "right" or "wrong"
    edge: str = ""  # "best", "open" or "cut"
    thickness: float = 0  # of that edge: from 0, as usual, to 1
    key: str = ""  # what a click on it reports
    unsure: bool = False  # is the label only the best so far?
    focus: bool = False  # never folded away
    raised: bool = False  # drawn at the top of its row, so that its edge passes no board
    room: float = 0  # the least width to keep for it, so that it stays put as its label changes
    # Where turns do not alternate, the depth does not tell who moves, so each node must.
    mover: str = ""  # the label for its row
    player: int | None = None  # whose colour it has, if it is neither MAX's nor MIN's
    probabilities: tuple[str, ...] = ()  # of a chance node's outcomes, for the description
    x: float = 0

    @property
    def badge_width(self) -> float:
        if self.shape == "chance":
            return max(32.0, text_width(self.label) + 22)
        return max(26.0, text_width(self.label) + (12 if self.shape == "min" else 8))

    @property
    def width(self) -> float:
        if self.shape == "more":
            return max(self.room, text_width(self.label, 11))
        beside = self.badge_width + 2 * (text_width(self.name) + 9 if self.name else 0)
        widths = [text_width(words, 11) for words in (self.note, self.folded, self.move)]
        return max(*widths, self.room, beside, self.board.width if self.board else 0)

    def walk(self, depth: int = 0) -> Iterator[tuple["Box", int]]:
        yield self, depth
        for child in self.children:
            yield from child.walk(depth + 1)


def arrange(root: Box) -> float:
    """Give every box its x, packing subtrees as close as they fit. Returns the whole width."""
    outline = _pack(root)
    left, right = min(side[0] for side in outline), max(side[1] for side in outline)
    root.x = -left
    for box, _ in root.walk():
        for child in box.children:
            child.x += box.x
    return right - left


def _pack(box: Box) -> list[tuple[float, float]]:
    """Place each child relative to `box`. Returns the subtree's left and right at each level."""
    outline: list[tuple[float, float]] = []
    for child in box.children:
        shape = _pack(child)
        overlaps = enumerate(zip(outline, shape, strict=False))
        # Cousins stand further apart than siblings, so that the eye can group them.
        needs = [old[1] - new[0] + _GAP * (2 if level else 1) for level, (old, new) in overlaps]
        child.x = max(needs, default=0)
        for level, (left, right) in enumerate(shape):
            if level < len(outline):
                outline[level] = (outline[level][0], right + child.x)
            else:
                outline.append((left + child.x, right + child.x))
    middle = box.children[-1].x / 2 if box.children else 0
    for child in box.children:
        child.x -= middle
    return [(-box.width / 2, box.width / 2)] + [(a - middle, b - middle) for a, b in outline]


def fold(root: Box, limit: int | None = None) -> Box:
    """A copy of the tree that is small enough to read, with "+ N more" for what is left out.

    With no `limit` on the nodes, it has at most MOST_NODES and is about MOST_PIXELS wide.
    """
    boxes = [box for box, _ in root.walk()]
    sizes: dict[int, int] = {}
    for box in reversed(boxes):
        sizes[id(box)] = 1 + sum(sizes[id(child)] for child in box.children)

    def fits(tree: Box) -> bool:
        if sum(box.shape != "more" for box, _ in tree.walk()) > (limit or MOST_NODES):
            return False
        return limit is not None or arrange(tree) <= MOST_PIXELS

    if fits(root):
        return root
    needed = {id(box) for box in boxes if any(child.focus for child in box.children)} | {id(root)}
    optional: list[int] = []
    queue = deque([root])
    while queue and len(optional) < (limit or MOST_NODES):
        box = queue.popleft()
        queue.extend(_shown(box))
        if box.children and id(box) not in needed:
            optional.append(id(box))
    low, high = 0, len(optional)  # search for the most that can be opened, from the top down
    while low < high:
        middle = (low + high + 1) // 2
        if fits(_opened(root, needed.union(optional[:middle]), sizes)):
            low = middle
        else:
            high = middle - 1
    return _opened(root, needed.union(optional[:low]), sizes)


def _shown(box: Box) -> list[Box]:
    return [child for n, child in enumerate(box.children) if n < _MOST_CHILDREN or child.focus]


def _opened(box: Box, opened: set[int], sizes: dict[int, int]) -> Box:
    shown = _shown(box) if id(box) in opened else []
    children = [_opened(child, opened, sizes) for child in shown]
    left_out = sizes[id(box)] - 1 - sum(sizes[id(child)] for child in shown)
    if not left_out or all(child.look == "hidden" for child in box.children):
        return replace(box, children=children)
    more = f"+ {left_out:,} more"
    if children:
        return replace(box, children=[*children, Box("more", more)])
    return replace(box, children=[], folded=more)
