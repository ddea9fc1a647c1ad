"""Connect Four. A move is a column, counted from 0; people write columns counted from 1.

Each player's stones are the bits of one integer, a *bitboard*. On the usual board:

     .  .  .  .  .  .  .     <- a spare bit above each column, always 0,
     5 12 19 26 33 40 47        so that no line wraps round into the next column
     4 11 18 25 32 39 46
     3 10 17 24 31 38 45     One step up is 1 bit. One step right is height + 1 bits.
     2  9 16 23 30 37 44     The two diagonal steps are height and height + 2 bits.
     1  8 15 22 29 36 43
     0  7 14 21 28 35 42
"""

import re
from random import Random
from typing import NamedTuple

from gamelib.core import notation
from gamelib.core.arguments import check_count
from gamelib.core.declarations import built_in
from gamelib.core.errors import quote
from gamelib.core.shortcuts import make_state
from gamelib.games.connect_four import solving

NOBODY = -1
# A line of a benchmark, such as `44535221 12`. But `4 4` and `44 55` are only moves.
_MOVES_AND_SCORE = re.compile(
    r"(?:\d{3,}|\d\d?(?=[\s,;]+[-0]))[\s,;]+([+-]?\d\d?)(?:[\s,;]+-?\d+)*"
)


class ConnectFourState(NamedTuple):
    mine: int  # the stones of the player to move
    yours: int  # the stones of the player who has just moved
    player: int  # who is to move: 0 for X, 1 for O
    winner: int  # 0, 1 or NOBODY; it follows from the stones, and is kept to save looking twice


@built_in
class ConnectFour:
    """Drop stones into columns, and get four in a row. X is player 0."""

    initial = ConnectFourState(0, 0, 0, NOBODY)

    def __init__(self, width: int = 7, height: int = 6):
        self.width = width = check_count("width", width, 1, 7)
        self.height = height = check_count("height", height, 1, 6)
        self.steps = (1, height, height + 1, height + 2)  # up, down-right, right, up-right
        self.bottoms: tuple[int, ...] = tuple(1 << c * (height + 1) for c in range(width))
        self.columns = tuple((bottom << height) - bottom for bottom in self.bottoms)
        self.tops = tuple(bottom << height - 1 for bottom in self.bottoms)
        self.cells = sum(self.columns)
        self.bottom_row = sum(self.bottoms)
        self.middle = self.columns[width // 2] | self.columns[(width - 1) // 2]
        self.middle_first = tuple(sorted(range(width), key=lambda c: abs(2 * c - (width - 1))))

    def __repr__(self) -> str:
        return f"ConnectFour(width={self.width}, height={self.height})"

    def to_move(self, state: ConnectFourState) -> int:
        return state.player

    def actions(self, state: ConnectFourState) -> list[int]:
        # A column is open if its top cell is empty. Once the game is won, every cell is closed.
        closed = state.mine | state.yours if state.winner == NOBODY else self.cells
        return [column for column, top in enumerate(self.tops) if not closed & top]

    def result(self, state: ConnectFourState, move: int) -> ConnectFourState:
        mine, yours, player, _ = state
        # Adding 1 at the foot of a column carries up through its stones to the first empty cell.
        mine |= ((mine | yours) + self.bottoms[move]) & self.columns[move]
        winner = player if self.has_four(mine) else NOBODY
        return make_state(ConnectFourState, (yours, mine, 1 - player, winner))

    def is_terminal(self, state: ConnectFourState) -> bool:
        return state.winner != NOBODY or state.mine | state.yours == self.cells

    def utility(self, state: ConnectFourState, player: int) -> int:
        if state.winner == NOBODY:
            return 0
        return +1 if state.winner == player else -1

    def random_action(self, state: ConnectFourState, generator: Random) -> int:
        """Like `generator.choice(self.actions(state))`, without making the list."""
        while True:
            column = int(generator.random() * self.width)
            if not (state.mine | state.yours) & self.tops[column]:
                return column

    def has_four(self, stones: int) -> bool:
        for step in self.steps:
            pairs = stones & (stones >> step)  # the stones that have a friend one step on
            if pairs & (pairs >> 2 * step):  # a pair, with another pair two steps on
                return True
        return False

    # What the game knows about good play. Searches use these two where a game has them.

    def ordered_actions(self, state: ConnectFourState) -> list[int]:
        """The moves of an unfinished game, the middle columns first: they are usually better."""
        stones = state.mine | state.yours
        return [column for column in self.middle_first if not stones & self.tops[column]]

    def evaluate(self, state: ConnectFourState) -> int:
        """The stock evaluation: 4 for a cell that would complete a four, 1 for a middle stone."""
        mine, yours, _, _ = state
        empty = self.cells ^ mine ^ yours
        threats = (self.completing(mine) & empty).bit_count()
        threats -= (self.completing(yours) & empty).bit_count()
        return 4 * threats + (mine & self.middle).bit_count() - (yours & self.middle).bit_count()

    def completing(self, stones: int) -> int:
        """The bits, on the board or off it, at which one more stone would make four."""
        found = 0
        for step in self.steps:
            before, after = stones << step, stones >> step
            # Two stones on one side of the cell, and a third beyond them or on its other side.
            found |= before & stones << 2 * step & (stones << 3 * step | after)
            found |= after & stones >> 2 * step & (stones >> 3 * step | before)
        return found

    # What makes `solve` fast.

    safe_actions = solving.safe_actions
    win_in_bounds = solving.win_in_bounds
    table_key = solving.table_key

    # Reading and writing.

    def rows(self, state: ConnectFourState) -> list[str]:
        """The board from the top row down."""
        mine, yours = notation.STONES[state.player], notation.STONES[1 - state.player]
        return [
            "".join(
                mine if state.mine & bit else yours if state.yours & bit else "."
                for bit in (bottom << rank for bottom in self.bottoms)
            )
            for rank in reversed(range(self.height))
        ]

    def format(self, state: ConnectFourState) -> str:
        return notation.format_diagram(self.rows(state), state.player)

    def parse(self, text: str) -> ConnectFourState:
        """Read a diagram, or the columns played from the start, such as `4455`."""
        text = notation.clean(text)
        if re.search(r"[./]", text) or not (text == "" or text[0].isdigit()):
            return self._parse_diagram(text)
        for line in text.splitlines():
            if found := _MOVES_AND_SCORE.fullmatch(line.strip()):
                raise ValueError(
                    f"{quote(line.strip())} looks like some moves and then a score. Leave out the "
                    f"{found[1]}; or if it is more moves, leave out the gap before it."
                )
        state = self.initial
        for number, digit in enumerate(re.sub(r"[\s,]", "", text), start=1):
            try:
                state = self.result(state, self.parse_move(state, digit))
            except ValueError as error:
                raise ValueError(f"Move {number}: {error}") from None
        return state

    def _parse_diagram(self, text: str) -> ConnectFourState:
        rows, player = notation.parse_diagram(text, self.width, self.height)
        stones = [0, 0]
        for rank, row in enumerate(reversed(rows)):
            for column, mark in enumerate(row):
                if mark == ".":
                    continue
                if rank > 0 and rows[-rank][column] == ".":
                    raise ValueError(
                        f"The {mark} in column {column + 1}, row {self.height - rank} from the "
                        "top, is floating. Move it down, or fill the cell below it."
                    )
                stones[notation.STONES.index(mark)] |= self.bottoms[column] << rank
        winners = [side for side in (0, 1) if self.has_four(stones[side])]
        if len(winners) == 2:
            raise ValueError(notation.BOTH_WON)
        winner = winners[0] if winners else NOBODY
        return ConnectFourState(stones[player], stones[1 - player], player, winner)

    def format_move(self, state: ConnectFourState, move: int) -> str:
        return str(check_count("A Connect Four move", move, 0, self.width - 1) + 1)

    def parse_move(self, state: ConnectFourState, text: str) -> int:
        """Read a legal move: a column, counted from 1 on the left."""
        notation.check_can_move(self, state)
        name = notation.clean(text)
        if name not in [str(column + 1) for column in range(self.width)]:
            raise ValueError(f"{quote(name)} is not a column. Write one from 1 to {self.width}.")
        if int(name) - 1 not in self.actions(state):
            free = ", ".join(self.format_move(state, move) for move in self.actions(state))
            raise ValueError(f"Column {name} is full. Choose from {free}.")
        return int(name) - 1
