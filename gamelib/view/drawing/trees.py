"""Draw a tree of boxes. MAX is a square and MIN a circle, each in its player's colour.

Chance is a diamond, which widens to fit its number.
"""

from itertools import accumulate

from gamelib.view.drawing import svg
from gamelib.view.drawing.layout import Box, arrange, fold
from gamelib.view.drawing.svg import Picture, tag, text

_BADGE = 26  # the height of a node's shape
_GUTTER = 56  # room on the left for the names of the levels
_LEAST_WIDTH = 220
_PLAYER_COLOURS = (
    (svg.BLUE, svg.PALE_BLUE),
    (svg.ORANGE, svg.PALE_ORANGE),
    ("#7b3fa0", "#efe3f7"),
    ("#0b7070", "#d9f1f1"),
)
_INNER = "max", "min", "chance"
_EDGES = {"best": (svg.GREEN, 3.5), "open": (svg.INK, 2.5), "": (svg.MUTED, 1.1)}
_Colours = dict[str, tuple[str, str]]  # the stroke and the fill, by shape
_RINGS = {"current": svg.YELLOW, "right": "#a5dfbf", "wrong": "#f4a9a9"}


def draw_tree(
    root: Box,
    description: str,
    levels: tuple[str, str],
    *,
    limit: int | None = None,
    notes: bool = False,
    horizon: int | None = None,
    maximiser: int = 0,
) -> Picture:
    """`levels` names who moves at the root and below it. `notes` keeps room for notes.

    Whatever is deeper than `horizon` plies is shaded. `maximiser` is the player who is MAX.
    """
    colours = {
        "max": _PLAYER_COLOURS[maximiser % len(_PLAYER_COLOURS)],
        "min": _PLAYER_COLOURS[0 if maximiser else 1],
        "chance": (svg.INK, svg.PAPER),
        "leaf": (svg.MUTED, svg.GREY),
    }
    root = fold(root, limit)
    width = arrange(root)
    rows: dict[int, list[Box]] = {}
    for box, depth in root.walk():
        rows.setdefault(depth, []).append(box)
    boards = [max((b.board.height + 3 for b in row if b.board), default=0) for row in rows.values()]
    below = 15 if notes else 0
    gap = 48 if any(boards) else 38
    tops = list(accumulate((above + _BADGE + below + gap for above in boards), initial=12.0))
    edges, nodes, names = "", "", ""
    for depth, row in rows.items():
        middle = tops[depth] + boards[depth] + _BADGE / 2
        names += _row_label(row, levels[depth % 2], middle, colours)
        for box in row:
            if box.look != "hidden":
                level = middle - (boards[depth] if box.raised else 0)
                nodes += _node(box, tops[depth], level, colours)
            for child in box.children:
                if child.look != "hidden":
                    start = (box.x, middle + _BADGE / 2 + (below if box.note else 0))
                    at_top = child.board or child.raised or child.shape == "more"
                    drop = 0 if at_top else boards[depth + 1]
                    edges += _edge(child, start, tops[depth + 1] + drop - (15 if child.move else 0))
    last = rows[len(rows) - 1]
    height = tops[-1] - gap + 10 - (0 if any(box.note for box in last) else below)
    height += 14 if any(box.folded for box in last) else 0
    spare = max(0, _LEAST_WIDTH - width)
    body = names + svg.moved(_GUTTER + spare / 2, 0, edges + nodes)
    width += spare + _GUTTER + 14
    if horizon is not None and horizon + 1 < len(rows):
        body = _beyond(tops[horizon + 1] - gap + 6, width, height) + body
    return Picture(body, width, height, description)


def _row_label(row: list[Box], usual: str, middle: float, colours: _Colours) -> str:
    """Who moves in this row. If several do, each has a line."""
    movers = {box.mover: box for box in reversed(row) if box.shape in _INNER}
    style, body = {"text_anchor": "start", "font_weight": "bold"}, ""
    if len(movers) == 1:
        (box,) = movers.values()
        for line, word in enumerate((box.mover or usual).split("\n")):
            body += text(8, middle + 13 * line, word, 11, _colour(box, colours)[0], **style)
        return body
    in_order = sorted(movers.values(), key=lambda box: (_INNER.index(box.shape), box.mover))
    for line, box in enumerate(in_order):
        y, (stroke, fill) = middle + 13 * line - 6.5 * (len(movers) - 1), _colour(box, colours)
        body += _outline(box.shape, 7, y, 8, 8, fill=fill, stroke=stroke)
        body += text(14, y, box.mover.split("\n")[0], 10, stroke, **style)
    return body


def _colour(box: Box, colours: _Colours) -> tuple[str, str]:
    if box.player is None:
        return colours[box.shape]
    return _PLAYER_COLOURS[box.player % len(_PLAYER_COLOURS)]


def _beyond(y: float, width: float, height: float) -> str:
    shade = tag("rect", y=y, width=width, height=height - y, fill=svg.GREY)
    line = svg.polyline([(0, y), (width, y)], svg.MUTED, 1, stroke_dasharray="8 4")
    return shade + line + text(8, y + 10, "horizon", 11, svg.MUTED, text_anchor="start")


def _edge(child: Box, start: tuple[float, float], end_y: float) -> str:
    colour, pen = _EDGES.get(child.edge, _EDGES[""])
    faint = child.look == "faint" or child.shape == "more" or child.edge == "cut"
    body = svg.polyline(
        [start, (child.x, end_y)],
        svg.FAINT if faint and child.edge != "cut" else colour,
        max(pen, 7 * child.thickness),
        stroke_dasharray="4 3" if faint else None,
    )

    def along(share: float) -> tuple[float, float]:
        return start[0] + share * (child.x - start[0]), start[1] + share * (end_y - start[1])

    if child.edge == "cut":
        body += svg.cross(*along(0.65), 4, svg.RED, 2.2)
    if child.move:
        body += text(child.x, end_y + 7, child.move, 11, svg.MUTED)
    return body


def _node(box: Box, top: float, middle: float, colours: _Colours) -> str:
    if box.shape == "more":
        return text(box.x, top + 8, box.label, 11, svg.MUTED)
    faint, body = box.look == "faint", ""
    stroke, fill = (svg.FAINT, svg.PAPER) if faint else _colour(box, colours)
    if box.look in _RINGS:
        body += _badge(box, middle, 5, fill=_RINGS[box.look])
    if box.board:
        body += svg.moved(box.x - box.board.width / 2, top, box.board.body)
    dashes = "3 2" if faint else None
    body += _badge(box, middle, 0, fill=fill, stroke=stroke, stroke_dasharray=dashes)
    if box.label:
        font = {"font_style": "italic"} if box.unsure else {} if faint else {"font_weight": "bold"}
        body += text(box.x, middle, box.label, 13, svg.MUTED if faint else svg.INK, **font)
    if box.name:
        x = box.x - box.badge_width / 2 - 5
        body += text(x, middle, box.name, 12, svg.MUTED, text_anchor="end", font_style="italic")
    if box.folded:
        body += text(
            box.x, middle + _BADGE / 2 + (23 if box.note else 9), box.folded, 11, svg.MUTED
        )
    if box.note:
        colour = {"right": svg.GREEN, "wrong": svg.RED}.get(box.look, svg.INK)
        body += text(box.x, middle + _BADGE / 2 + 9, box.note, 11, colour)
    return (
        svg.clickable(box.key, f"{box.name} {box.label} {box.note}".strip(), body)
        if box.key
        else body
    )


def _badge(box: Box, middle: float, grow: float, **style: str | None) -> str:
    return _outline(
        box.shape, box.x, middle, box.badge_width + 2 * grow, _BADGE + 2 * grow, **style
    )


def _outline(
    shape: str, centre: float, middle: float, width: float, height: float, **style: str | None
) -> str:
    x, y = centre - width / 2, middle - height / 2
    pen = 1 if shape == "leaf" else 1.6
    if shape == "chance":
        slope = min(width / 2, height * 0.62)
        across = (
            (0, 0.5),
            (slope, 0),
            (width - slope, 0),
            (width, 0.5),
            (width - slope, 1),
            (slope, 1),
        )
        points = " ".join(f"{x + right:.1f},{y + down * height:.1f}" for right, down in across)
        return tag("polygon", points=points, stroke_width=pen, **style)
    rounding = {"max": 0, "min": height / 2, "leaf": 5}[shape]
    return tag("rect", x=x, y=y, width=width, height=height, rx=rounding, stroke_width=pen, **style)
