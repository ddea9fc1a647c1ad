"""How each of shogi's pieces moves, drawn from the rules' own tables."""

from gamelib.core.arguments import check_switch
from gamelib.games.shogi.bits import (
    BISHOP,
    GOLD,
    KING,
    KNIGHT,
    LANCE,
    PAWN,
    PROMOTED,
    ROOK,
    SILVER,
    attacks,
    squares_in,
)
from gamelib.games.shogi.sfen import piece_name
from gamelib.games.shogi.survey import WORTH
from gamelib.view.boards.shogi.layout import piece_shape
from gamelib.view.drawing import svg
from gamelib.view.drawing.svg import Picture, tag, text

_CELL, _MIDDLE = 20, 40  # the square in the middle of the board
_WIDTH, _HEIGHT = 5 * _CELL + 9, 5 * _CELL + 48
_KINDS = PAWN, LANCE, KNIGHT, SILVER, BISHOP, ROOK, GOLD, KING
_WAYS = {-1: "forward", 0: "", 1: "back"}, {-1: "left", 0: "", 1: "right"}


def shogi_pieces(*, kanji: bool = False) -> Picture:
    """Black's pieces and their worth, each above its promoted form. `kanji` is as for `show`."""
    check_switch("kanji", kanji)
    body, description = "", "How shogi's pieces move."
    for column, kind in enumerate(_KINDS):
        for row, piece in enumerate([kind] if kind in (GOLD, KING) else [kind, kind + PROMOTED]):
            drawing, words = _card(piece, kanji)
            body += svg.moved(8 + column * _WIDTH, 8 + row * _HEIGHT, drawing)
            description += f"\n{words}"
    key = (
        "A dot is one step, or a jump.",
        "An arrow goes any distance,",
        "until a piece is in the way.",
    )
    for number, line in enumerate(key):
        body += text(7 * _WIDTH + 4, _HEIGHT + 40 + 18 * number, line, 13, svg.MUTED)
    return Picture(body, 8 * _WIDTH + 7, 2 * _HEIGHT + 4, description)


def _card(piece: int, kanji: bool) -> tuple[str, str]:
    def centre(down: float, across: float) -> tuple[float, float]:
        return (across + 2.5) * _CELL, (down + 2.5) * _CELL

    side = 5 * _CELL
    lines = "".join(f"M{n * _CELL} 0v{side}M0 {n * _CELL}h{side}" for n in range(6))
    body, ways = tag("path", d=lines, stroke=svg.FAINT), []
    reached = [(s // 9 - 4, s % 9 - 4) for s in sorted(squares_in(attacks(piece, _MIDDLE, 0)))]
    for down, across in reached:
        way = "-".join(filter(None, (_WAYS[0].get(down, "two forward"), _WAYS[1].get(across))))
        if (3 * down, 3 * across) in reached:
            body += svg.arrow(centre(0, 0), centre(2.5 * down, 2.5 * across), svg.GREEN, 10)
            ways.append(f"any distance {way}")
        elif piece == KNIGHT or max(abs(down), abs(across)) == 1:
            x, y = centre(down, across)
            body += tag("circle", cx=x, cy=y, r=4, fill=svg.GREEN)
            ways.append(way)
    name, worth = piece_name(piece), f"worth {WORTH[piece]:,}" if WORTH[piece] else ""
    body += piece_shape(piece, *centre(0, 0), _CELL * 1.3, kanji)
    body += text(side / 2, side + 12, name, 12, font_weight="bold")
    body += text(side / 2, side + 28, worth, 12, svg.MUTED)
    return body, f"{name}: {', '.join(ways)}{'; ' if worth else ''}{worth}."
