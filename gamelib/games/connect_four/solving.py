"""What Connect Four tells `solve`. The first three functions are methods of the game.

The safe moves and their order follow Pascal Pons's tutorial. Following up is from Victor Allis's
thesis: it joins his rules "claimeven" and "baseinverse" with his account of odd threats.
"""

from typing import Protocol

from gamelib.core.shortcuts import NO_RANKING, best_first, ranked

_OPENING = 12  # with more stones than this, a search seldom meets a position's mirror image

Position = tuple[int, int, int, int]  # a ConnectFourState


class Grid(Protocol):
    """What these functions use of a ConnectFour."""

    width: int
    height: int
    cells: int
    bottom_row: int
    columns: tuple[int, ...]
    middle_first: tuple[int, ...]

    def completing(self, stones: int) -> int: ...
    def has_four(self, stones: int) -> bool: ...


def table_key(game: Grid, state: Position) -> int:
    """In each column: a 1 just above the top stone, and below that, a 1 for each of mine."""
    mine, yours, _, _ = state
    stones = mine | yours
    key = mine + stones + game.bottom_row
    if stones.bit_count() > _OPENING:
        return key
    mirrored, bits = 0, game.height + 1
    for column in range(game.width):
        mirrored = mirrored << bits | (key >> column * bits) & ((1 << bits) - 1)
    return min(key, mirrored)


def safe_actions(game: Grid, state: Position) -> list[int]:
    """A win at once; or else the safe moves, with those that leave the most threats first."""
    mine, yours, _, _ = state
    cells = playable(game, state)
    cells = game.completing(mine) & cells or safe_cells(game, state) or cells
    # A threat just above one of the opponent's is worthless: the game will not get there.
    useful = (game.cells ^ mine ^ yours) & ~(threats_against(game, state) << 1)
    ranking = NO_RANKING
    for column in game.middle_first:
        cell = cells & game.columns[column]
        if cell:
            threats = game.completing(mine | cell) & useful
            ranking = ranked(ranking, column, min(threats.bit_count(), 30))
    return best_first(ranking)


def win_in_bounds(game: Grid, state: Position) -> tuple[int, int]:
    """The worst and the best that the mover can get: n to win in n plies, -n to lose, or 0."""
    mine, yours, _, _ = state
    if game.completing(mine) & playable(game, state):
        return 1, 1
    if not safe_cells(game, state):
        return -2, -2
    left = (game.cells ^ mine ^ yours).bit_count()
    return -4 if left >= 4 else 0, best_if_followed(game, state) if left >= 3 else 0


def playable(game: Grid, state: Position) -> int:
    """The lowest empty cell of each column."""
    mine, yours, _, _ = state
    return ((mine | yours) + game.bottom_row) & game.cells


def threats_against(game: Grid, state: Position) -> int:
    """The empty cells at which the opponent would have four."""
    mine, yours, _, _ = state
    return game.completing(yours) & (game.cells ^ mine ^ yours)


def safe_cells(game: Grid, state: Position) -> int:
    """The playable cells after which the opponent cannot win at once."""
    cells, threats = playable(game, state), threats_against(game, state)
    forced = cells & threats
    if forced:
        cells = 0 if forced & (forced - 1) else forced  # two threats cannot both be blocked
    return cells & ~(threats >> 1)  # never play just below a threat


def best_if_followed(game: Grid, state: Position) -> int:
    """The best that I can hope for, if the opponent only ever follows me. Or else 3: a win soon.

    A column *stops* just below a threat against me, or else above its top. The cells below that
    are *free*. If there is an even number of them, the opponent can answer my every move. In a
    column with an even number, they play on top of me. In one with an odd number, they play in
    another such column. So I get at most every second cell, and I run out of moves first.
    """
    mine, yours, _, _ = state
    empty, lowest = game.cells ^ mine ^ yours, playable(game, state)
    threats = threats_against(game, state) & ~lowest
    while True:
        stops = threats >> 1 | game.bottom_row << game.height
        # Taking 1 from the foot of a column borrows up to its lowest stop, and no further.
        borrowed = stops - game.bottom_row
        free = borrowed & ~stops & empty
        if free.bit_count() % 2 == 0:
            break
        if not threats:
            return 3
        threats &= threats - 1  # the opponent may overlook a threat, if that makes it even
    reach = stops & ~borrowed
    for _ in range(3):  # every second cell, from the stop downwards
        reach |= (reach >> 1 & free) >> 1 & free
    reach = (reach | lowest) & game.cells
    if game.has_four(mine | reach):
        return 3
    if game.has_four(yours | free & ~reach):
        return -free.bit_count()
    return -free.bit_count() - 2 if threats else 0
