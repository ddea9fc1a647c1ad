"""Check a winning strategy against every defence. It trusts the rules, and no prover."""

from collections.abc import Mapping
from dataclasses import dataclass

from gamelib.core.arguments import check_position
from gamelib.core.errors import quote
from gamelib.core.game import Game, Move, State
from gamelib.core.optional import move_text
from gamelib.core.referee import Referee, check_equality
from gamelib.core.turns import check_suits
from gamelib.search.proof.proofs import ProofTable


@dataclass(frozen=True, repr=False)
class StrategyReport:
    """It is true if the strategy wins."""

    wins: bool
    line: tuple[Move, ...]  # the longest defence; or, if the strategy fails, one that beats it
    positions: int  # how many different ones were checked
    verdict: str  # all that, in words

    def __bool__(self) -> bool:
        return self.wins

    def __repr__(self) -> str:
        return self.verdict


class _Refuted(Exception):
    """Why the strategy fails."""


def longest_defence(
    game: Game,
    state: State,
    strategy: Mapping[State, Move],
    attacker: int,
    path: dict[State, Move],
    checked: dict[State, tuple[Move, ...]],
) -> tuple[Move, ...]:
    """The longest line from `state` to the attacker's win. Any other ending raises an error."""
    if state in checked:
        return checked[state]
    if state in path:
        raise _Refuted("a position has come round again")
    if game.is_terminal(state):
        if game.utility(state, attacker) <= 0:
            raise _Refuted("the game is over, and is not won")
        moves = []
    elif game.to_move(state) != attacker:
        moves = list(game.actions(state))
    elif state not in strategy:
        raise _Refuted("it does not say what to play")
    elif strategy[state] not in game.actions(state):
        raise _Refuted(f"its move {quote(strategy[state])} is illegal")
    else:
        moves = [strategy[state]]
    lines = []
    for move in moves:
        path[state] = move
        child = game.result(state, move)
        lines.append((move, *longest_defence(game, child, strategy, attacker, path, checked)))
        del path[state]
    checked[state] = max(lines, key=len, default=())
    return checked[state]


def check_strategy(game: Game, state: State, strategy: Mapping[State, Move]) -> StrategyReport:
    """Does the player to move win by playing `strategy[position]`, whatever the other does?"""
    check_position(game, state)
    check_suits("check_strategy", game, extra_turns=True)
    check_equality(game, state)
    if not isinstance(strategy, Mapping) or isinstance(strategy, ProofTable):
        raise ValueError(
            f"A strategy is a dict from states to moves, not {quote(strategy)}. Prove the win with "
            "proven=table, where table is a ProofTable(game), and then use table.strategy(state)."
        )
    path, checked = dict[State, Move](), dict[State, tuple[Move, ...]]()
    try:
        line = longest_defence(Referee(game), state, strategy, game.to_move(state), path, checked)
    except _Refuted as reason:
        moves = ", ".join(move_text(game, *step) for step in path.items())
        verdict = f"The strategy fails: {f'after {moves}' if path else 'at the start'}, {reason}."
        return StrategyReport(False, tuple(path.values()), len(checked), verdict)
    except RecursionError:
        raise ValueError("The strategy has a line too long for Python's stack to check.") from None
    verdict = (
        f"The strategy wins against every defence. Positions checked: {len(checked):,}. "
        f"The longest defence lasts {len(line)} {'ply' if len(line) == 1 else 'plies'}."
    )
    return StrategyReport(True, line, len(checked), verdict)
