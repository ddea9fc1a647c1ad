"""A selective kernel keeps the shape of alpha-beta, and asks a guide about everything else."""

from collections.abc import Hashable, Iterable
from typing import Any

from gamelib.core.arguments import check_number
from gamelib.core.game import Game, Line, Move, State
from gamelib.core.optional import keeps_score, move_order
from gamelib.core.referee import Referee
from gamelib.core.scores import WIN, Evaluation, outcome, safe_evaluation
from gamelib.search.classic.ordering import try_first
from gamelib.search.classic.table import MAX_STORED

MARGIN = 200  # in the evaluation's units: two pawns, in shogi

Scored = tuple[float, Line]  # a value, and the play that leads to it
Plan = Iterable[tuple[Move, int]]  # moves, each with the plies by which its depth is reduced


class Guide:
    """What every node of one search shares: how to score a leaf, and which moves to try first."""

    def __init__(
        self,
        game: Game,
        evaluate: Evaluation | None,
        margin: float,
        max_stored: int = MAX_STORED,
    ):
        check_number("margin", margin)
        self.game: Any = Referee(game)  # it checks that the moves a game suggests are legal
        self.margin = margin  # the most that a quiet move is assumed to gain
        self.depth = 0  # of the search that is under way
        self.guessed = False  # has any position been evaluated?
        self._evaluate = safe_evaluation(game, evaluate)
        self._latest: tuple[Any, float] = object(), 0
        self._ordered = move_order(self.game)
        self._keeps_score = keeps_score(game)
        self._best_moves: dict[Hashable, Move] = {}
        self._max_stored = max_stored
        self._killers: dict[int, Move] = {}

    def evaluate(self, state: State) -> float:
        self.guessed = True
        if self._latest[0] is not state:  # a node often asks twice running, so keep the answer
            self._latest = state, self._evaluate(state)
        return self._latest[1]

    def final_score(self, state: State, ply: int) -> float:
        """The score of a finished game, with the depth penalty."""
        if self._keeps_score:
            return float(self.game.utility(state, self.game.to_move(state)))
        return outcome(self.game, state) * (WIN - ply)

    def in_order(self, state: State, ply: int) -> list[Move]:
        """The move that was best here before, then the killer, then the game's own order."""
        moves = list(self._ordered(state))
        try_first(self._killers.get(ply), moves)
        try_first(self._best_moves.get(state), moves)
        return moves

    def root_plan(self, state: State) -> Plan:
        """Every move of the root, at its full depth."""
        return [(move, 0) for move in self.in_order(state, 0)]

    def remember(self, state: State, ply: int, line: Line, cut_off: bool) -> None:
        if len(self._best_moves) >= self._max_stored:
            self._best_moves.clear()
        if line:
            self._best_moves[state] = line[0]
            if cut_off:
                self._killers[ply] = line[0]
