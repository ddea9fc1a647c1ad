"""Pig. Roll a die as often as you dare, and add up the rolls.

Hold, and that total joins your score. Roll a 1, and it is lost. Either way the turn passes on.
Whoever first holds with a score of `target` wins, and a player who can do so must.
"""

from math import exp, sqrt
from typing import NamedTuple

from gamelib.core.arguments import check_count
from gamelib.core.declarations import built_in
from gamelib.core.game import CHANCE

_INKS = "#0b62a4", "#b85400", "#7b3fa0"


class PigState(NamedTuple):
    scores: tuple[int, ...]
    at_stake: int = 0  # the total of this turn's rolls
    player: int = 0  # whose turn it is
    rolling: bool = False  # is the die in the air?


@built_in
class Pig:
    """A player's moves are "roll" and "hold", and chance's are 1 to 6."""

    initial = PigState((0, 0))
    alternates = False

    def __init__(self, players: int = 2, target: int = 100):
        self.players = check_count("players", players, 2, 3)
        self.target = check_count("target", target, 1, 1000)
        self.player_names = ("A", "B", "C")[: self.players]
        self.initial = PigState((0,) * self.players)

    def __repr__(self) -> str:
        return f"Pig(players={self.players}, target={self.target})"

    def position(self, scores: tuple[int, ...], at_stake: int = 0, player: int = 0) -> PigState:
        """The state in which `player` must choose whether to roll."""
        if not isinstance(scores, tuple | list) or len(scores) != self.players:
            raise ValueError(f"Give a score for each player, as in {self.initial.scores}.")
        return PigState(
            tuple(check_count("A score", score, 0, self.target - 1) for score in scores),
            check_count("at_stake", at_stake),
            check_count("player", player, 0, self.players - 1),
        )

    def to_move(self, state: PigState) -> int:
        return CHANCE if state.rolling else state.player

    def actions(self, state: PigState) -> list[str] | list[int]:
        if state.rolling:
            return list(self.chances(state))
        if self.is_terminal(state):
            return []
        can_win = state.scores[state.player] + state.at_stake >= self.target
        return ["hold"] if can_win else ["roll", "hold"]

    def chances(self, state: PigState) -> dict[int, float]:
        return dict.fromkeys(range(1, 7), 1 / 6)

    def result(self, state: PigState, move: str | int) -> PigState:
        scores, at_stake, player, _ = state
        if move == "roll":
            return PigState(scores, at_stake, player, rolling=True)
        if move == "hold":
            scores = (*scores[:player], scores[player] + at_stake, *scores[player + 1 :])
        elif move != 1:
            return PigState(scores, at_stake + int(move), player)
        return PigState(scores, 0, (player + 1) % self.players)

    def is_terminal(self, state: PigState) -> bool:
        return max(state.scores) >= self.target

    def utility(self, state: PigState, player: int) -> float:
        """A win is worth 1, and the losers share the cost."""
        return +1 if state.scores[player] >= self.target else -1 if self.players == 2 else -0.5

    def evaluate(self, state: PigState) -> float | tuple[float, ...]:
        """A guess at the expected utility: for the side to move, or with three players for each."""
        points = [float(score) for score in state.scores]
        points[state.player] += 0.8 * state.at_stake + 3  # having the die is worth a few points
        left = max(self.target - sum(points) / self.players, 1)
        # A lead counts for more as the end comes nearer. The constants fit two players' values.
        weights = [exp(0.3 * (each - max(points)) / sqrt(left)) for each in points]
        wins = [weight / sum(weights) for weight in weights]
        values = tuple(win - (1 - win) / (self.players - 1) for win in wins)
        return values[state.player] if self.players == 2 else values

    def format(self, state: PigState) -> str:
        named = zip(self.player_names, state.scores, strict=True)
        scores = ", ".join(f"{name} {score}" for name, score in named)
        if self.is_terminal(state):
            return scores
        doing = "rolls with" if state.rolling else "has"
        return f"{scores}; {self.player_names[state.player]} {doing} {state.at_stake} at stake"

    def board_svg(self, state: PigState) -> str:
        """A bar for each score, with what is at stake in outline. The moves are left to buttons."""
        body, height, scale = "", 34 * self.players + 30, 200 / self.target
        for player, score in enumerate(state.scores):
            y, ink = 24 + 34 * player, _INKS[player]
            stake = state.at_stake if player == state.player else 0
            banked, reach = (scale * min(n, self.target) for n in (score, score + stake))
            words = f"{score} + {stake} at stake" if stake else score
            bar = f'x="32" y="{y}" height="22"'
            body += (
                f'<text x="12" y="{y + 16}" fill="{ink}">{self.player_names[player]}</text>'
                f'<rect {bar} width="200" fill="#f1f3f5"/>'
                f'<rect {bar} width="{reach:.1f}" fill="white" stroke="{ink}"/>'
                f'<rect {bar} width="{banked:.1f}" fill="{ink}"/>'
                f'<text x="240" y="{y + 16}">{words}</text>'
            )
        body += f'<path d="M232 20V{height - 14}" stroke="#5f6b76"/>'
        body += f'<text x="232" y="15" text-anchor="middle" font-size="11">{self.target}</text>'
        return f'<svg viewBox="0 0 370 {height}" font-size="14" fill="#1f2933">{body}</svg>'

    def small_svg(self, state: PigState) -> str:
        body, height = "", 12 * self.players + 3
        for player, score in enumerate(state.scores):
            stake = f"+{state.at_stake}" if player == state.player and state.at_stake else ""
            words = f"{self.player_names[player]} {score}{stake}"
            body += f'<text x="3" y="{11 + 12 * player}" fill="{_INKS[player]}">{words}</text>'
        frame = f'<rect width="48" height="{height}" rx="3" fill="white" stroke="#c3cad1"/>'
        return f'<svg viewBox="0 0 48 {height}" font-size="10">{frame}{body}</svg>'
