"""Shogi, and its mate problems. The rules are in moves.py."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from itertools import chain

from gamelib.core import notation
from gamelib.core.arguments import check_count
from gamelib.core.declarations import built_in
from gamelib.core.optional import Transcript
from gamelib.core.threats import Threat, Threats
from gamelib.games.shogi import replies, sfen, threats
from gamelib.games.shogi.evaluation import evaluation
from gamelib.games.shogi.exchanges import likely_first, noisy_moves
from gamelib.games.shogi.moves import (
    HAND,
    NO_KING,
    ShogiState,
    in_check,
    king_square,
    move_groups,
    played,
)
from gamelib.games.shogi.reading import read_game


@built_in
class Shogi:
    """Mate the king. A captured piece changes sides, and may be dropped back on the board."""

    initial = sfen.read_position(sfen.START)[0]
    player_names = sfen.PLAYERS
    repetitions = 4

    def __repr__(self) -> str:
        return "Shogi()"

    def to_move(self, state: ShogiState) -> int:
        return state.player

    def actions(self, state: ShogiState) -> list[int]:
        return list(chain.from_iterable(move_groups(state)))

    def result(self, state: ShogiState, move: int) -> ShogiState:
        return played(state, move)

    def is_terminal(self, state: ShogiState) -> bool:
        return not any(move_groups(state))

    def utility(self, state: ShogiState, player: int) -> int:
        """A player with no move loses, whether in check or not."""
        return -1 if player == state.player else +1

    def in_check(self, state: ShogiState) -> bool:
        """Is the king of the side to move attacked?"""
        return in_check(state)

    def repetition_winner(self, states: Sequence[ShogiState]) -> int | None:
        """A repetition draws, but whoever gave check with every move of it loses."""
        checked = [p for p in (0, 1) if all(in_check(s) for s in states if s.player == p)]
        return checked[0] if len(checked) == 1 else None

    def evaluate(self, state: ShogiState) -> int:
        """The stock evaluation, in hundredths of a pawn: material, attack and defence."""
        return evaluation(state)

    def ordered_actions(self, state: ShogiState) -> list[int]:
        """The noisy moves first."""
        return self._allowed(state, likely_first(state))

    def noisy_actions(self, state: ShogiState) -> list[int]:
        """The captures and promotions that do not lose the exchange, the best first."""
        return self._allowed(state, noisy_moves(state))

    # What threat_search asks of a game. The answers are in threats.py and replies.py.

    threat_order = threats.ORDER
    minor_threat, major_threat = threats.MINOR, threats.MAJOR

    def threats(self, state: ShogiState) -> Threats:
        return threats.threats(state)

    def _threat_set(self, state: ShogiState, side: int) -> Sequence[Threat]:
        """`threats(state)[side]`, without the work of finding the other set."""
        return threats.threats_against(state, state.player if side else 1 - state.player)

    def carry_out(self, state: ShogiState, threat: Threat) -> list[int]:
        """The moves that make good one of the mover's threats."""
        return self._allowed(state, replies.carry_out(state, threat))

    def defences(self, state: ShogiState, threat: Threat) -> Iterable[int]:
        """The moves that look like resolving a threat against the mover, the best first."""
        return replies.defences(state, threat)

    def provocations(self, state: ShogiState) -> list[int]:
        """The moves that look like making a new threat."""
        return self._allowed(state, replies.provocations(state))

    def _allowed(self, state: ShogiState, moves: Iterable[int]) -> list[int]:
        """Here every move is allowed. Tsume replaces this, to allow its attacker only checks."""
        return list(moves)

    # Reading and writing.

    def format(self, state: ShogiState) -> str:
        return sfen.write_position(state)

    def parse(self, text: str) -> ShogiState:
        """Read SFEN, a USI `position` command, KIF or CSA, and play any moves that it has."""
        start, moves, _, _ = self.parse_game(text)
        last: ShogiState = reduce(played, moves, start)
        return last

    def parse_game(self, text: str) -> Transcript:
        return read_game(text)

    def format_move(self, state: ShogiState, move: int) -> str:
        return sfen.write_move(check_count("A shogi move", move, 0, 162 * (HAND + 8) - 1))

    def parse_move(self, state: ShogiState, text: str) -> int:
        """Read a legal move in USI: `7g7f`, `2g5d+` or `P*2b`."""
        notation.check_can_move(self, state)
        return sfen.read_move(state, text)


@built_in
class Tsume(Shogi):
    """A mate problem: every move of `attacker` must give check. With no check left, it loses."""

    def __init__(self, attacker: int):
        self.attacker = check_count("attacker (0 for Black, 1 for White)", attacker, 0, 1)

    def __repr__(self) -> str:
        return f"Tsume({self.attacker})"

    def actions(self, state: ShogiState) -> list[int]:
        return list(_checks(state)) if state.player == self.attacker else super().actions(state)

    def is_terminal(self, state: ShogiState) -> bool:
        return not _checks(state) if state.player == self.attacker else super().is_terminal(state)

    def defences(self, state: ShogiState, threat: Threat) -> Iterable[int]:
        return self._allowed(state, super().defences(state, threat))

    def _allowed(self, state: ShogiState, moves: Iterable[int]) -> list[int]:
        return [move for move in moves if state.player != self.attacker or move in _checks(state)]

    def parse_move(self, state: ShogiState, text: str) -> int:
        move = super().parse_move(state, text)
        if move not in self.actions(state):
            name = self.format_move(state, move)
            raise ValueError(f"{name} is not a check, as the attacker's moves must all be.")
        return move


@lru_cache(maxsize=256)  # a search asks whether the game is over, and then for the moves
def _checks(state: ShogiState) -> tuple[int, ...]:
    if king_square(state, 1 - state.player) == NO_KING:
        return ()
    moves = chain.from_iterable(move_groups(state, likely_checks=True))
    return tuple(move for move in moves if in_check(played(state, move)))
