"""Kalah. A move is one of the mover's pits, counted from 0 in the direction of sowing.

          5 4 3 2 1 0         North, player 1
    store             store
          0 1 2 3 4 5         South, player 0, whose store is on the right

Lift all the seeds of a pit, and sow one into each pit that follows and into your own store.
If the last falls in your store, move again. If it falls in an empty pit of yours, and there are
seeds opposite, they and it go to your store. When either side is empty, each player stores the
seeds on their own side, and the larger store wins.
"""

import re
from typing import NamedTuple

from gamelib.core import notation
from gamelib.core.arguments import check_count
from gamelib.core.declarations import built_in
from gamelib.core.errors import quote

MOST_PITS, MOST_SEEDS = 12, 24
_INKS, _FILLS = ("#0b62a4", "#b85400"), ("#dcecf9", "#fde8d4")  # South's, and North's


class KalahState(NamedTuple):
    board: tuple[int, ...]  # South's pits and store, and then North's
    player: int


@built_in
class Kalah:
    """Each player has `pits` pits, which start with `seeds` seeds each."""

    initial = KalahState((4, 4, 4, 4, 4, 4, 0) * 2, 0)
    alternates = False
    player_names = "South", "North"

    def __init__(self, pits: int = 6, seeds: int = 4):
        self.pits = check_count("pits", pits, 1, MOST_PITS)
        self.seeds = check_count("seeds", seeds, 1, MOST_SEEDS)
        self.initial = KalahState(((self.seeds,) * self.pits + (0,)) * 2, 0)

    def __repr__(self) -> str:
        return f"Kalah(pits={self.pits}, seeds={self.seeds})"

    def side(self, state: KalahState, player: int) -> tuple[int, ...]:
        """The seeds in each of that player's pits."""
        first = player * (self.pits + 1)
        return state.board[first : first + self.pits]

    def store(self, state: KalahState, player: int) -> int:
        return state.board[player * (self.pits + 1) + self.pits]

    def to_move(self, state: KalahState) -> int:
        return state.player

    def actions(self, state: KalahState) -> list[int]:
        return [pit for pit, seeds in enumerate(self.side(state, state.player)) if seeds]

    def result(self, state: KalahState, move: int) -> KalahState:
        board, first = list(state.board), state.player * (self.pits + 1)
        store, place = first + self.pits, first + move
        their_store = (store + self.pits + 1) % len(board)
        in_hand, board[place] = board[place], 0
        while in_hand:
            place = (place + 1) % len(board)
            if place != their_store:
                board[place] += 1
                in_hand -= 1
        opposite = 2 * self.pits - place
        if first <= place < store and board[place] == 1 and board[opposite]:
            board[store] += 1 + board[opposite]
            board[place] = board[opposite] = 0
        return self._swept(board, state.player if place == store else 1 - state.player)

    def _swept(self, board: list[int], player: int) -> KalahState:
        """If either side is empty, the game is over, and the other side's seeds go to its store."""
        south, north = board[: self.pits + 1], board[self.pits + 1 :]
        if not (any(south[:-1]) and any(north[:-1])):
            board = [*[0] * self.pits, sum(south), *[0] * self.pits, sum(north)]
        return KalahState(tuple(board), player)

    def is_terminal(self, state: KalahState) -> bool:
        return not any(state.board[: self.pits])

    def utility(self, state: KalahState, player: int) -> int:
        lead = self.store(state, player) - self.store(state, 1 - player)
        return +1 if lead > 0 else -1 if lead < 0 else 0

    def evaluate(self, state: KalahState) -> int:
        """How many more seeds the side to move has stored."""
        return self.store(state, state.player) - self.store(state, 1 - state.player)

    def ordered_actions(self, state: KalahState) -> list[int]:
        """The moves that earn another turn, and then the rest, each from the store backwards."""
        seeds = self.side(state, state.player)
        return sorted(self.actions(state), key=lambda pit: (pit + seeds[pit] != self.pits, -pit))

    def format(self, state: KalahState) -> str:
        sides = (
            f"{' '.join(map(str, self.side(state, player)))} ({self.store(state, player)})"
            for player in (0, 1)
        )
        return f"{' / '.join(sides)} {self.player_names[state.player].lower()}"

    def parse(self, text: str) -> KalahState:
        """Read South's pits and store, then North's, and who is to move, as `format` writes it."""
        words = re.sub(r"[()\[\],;/|]|\bto\s+move\.?$", " ", notation.clean(text).lower()).split()
        movers = {"south": 0, "s": 0, "north": 1, "n": 1}
        example = f"Write it like this: {self.format(self.initial)}"
        if not words or words[-1] not in movers:
            raise ValueError(f"A position must end with who is to move: south or north. {example}")
        for word in words[:-1]:
            if not re.fullmatch(r"[0-9]{1,3}", word):
                raise ValueError(f"{quote(word)} is not a number of seeds. {example}")
        sizes = [len(re.findall(r"\d+", side)) for side in re.split(r"[/\n]", text)]
        fits = [size for size in sizes if size] in ([self.pits + 1] * 2, [2 * self.pits + 2])
        brackets = re.findall(r"([(\[]?)\s*\d+", text)  # round a store, if they are used
        if not fits or any(mark and n % (self.pits + 1) for n, mark in enumerate(brackets, 1)):
            raise ValueError(f"Each side needs its {self.pits} pits, and then its store. {example}")
        return self._swept([int(word) for word in words[:-1]], movers[words[-1]])

    def format_move(self, state: KalahState, move: int) -> str:
        return str(check_count("A Kalah move", move, 0, self.pits - 1) + 1)

    def parse_move(self, state: KalahState, text: str) -> int:
        """Read the number of a pit, counted from 1."""
        notation.check_can_move(self, state)
        moves = {self.format_move(state, move): move for move in self.actions(state)}
        if (name := notation.clean(text)) not in moves:
            raise ValueError(f"{quote(name)} is no pit with seeds. Choose from {', '.join(moves)}.")
        return moves[name]

    def board_svg(self, state: KalahState) -> str:
        width, body = 50 * self.pits + 120, ""
        for player, y, outwards in (0, 106, 1), (1, 58, -1):
            style = f'fill="{_FILLS[player]}" stroke="{_INKS[player]}"'
            x = width / 2 + outwards * (width / 2 - 32)
            body += f'<rect x="{x - 22}" y="37" width="44" height="90" rx="20" {style}/>'
            body += _text(x, 88, self.store(state, player), 18)
            body += _text(x, y + 4 + 33 * outwards, self.player_names[player], 12, _INKS[player])
            for pit, seeds in enumerate(self.side(state, player)):
                x, name = width / 2 + outwards * 50 * (pit - (self.pits - 1) / 2), pit + 1
                hole = f'<circle cx="{x}" cy="{y}" r="21" {style}/>' + _text(x, y + 6, seeds, 17)
                body += _text(x, y + 4 + 30 * outwards, name, 11, "#5f6b76")
                if player == state.player:
                    place = f'x="{x}" y="{y + 4 + 45 * outwards}" font-size="12" font-weight="bold"'
                    hole = f'<g data-move="{name}">{hole}</g><text data-note="{name}" {place}/>'
                body += hole
        return f'<svg viewBox="0 0 {width} 162" text-anchor="middle">{body}</svg>'

    def small_svg(self, state: KalahState) -> str:
        width, body = 13 * self.pits + 34, ""
        for player, y, outwards in (0, 23, 1), (1, 10, -1):
            x = width / 2 + outwards * (width / 2 - 9)
            body += _text(x, 17, self.store(state, player), 11, _INKS[player])
            for pit, seeds in enumerate(self.side(state, player)):
                x = width / 2 + outwards * 13 * (pit - (self.pits - 1) / 2)
                body += _text(x, y, seeds, 10, _INKS[player])
        frame = f'<rect width="{width}" height="26" rx="9" fill="white" stroke="#c3cad1"/>'
        frame += f'<path d="M17 0v26M{width - 17} 0v26" stroke="#c3cad1"/>'
        return f'<svg viewBox="0 0 {width} 26" text-anchor="middle">{frame}{body}</svg>'


def _text(x: float, y: float, words: object, size: int, ink: str = "#1f2933") -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{ink}">{words}</text>'
