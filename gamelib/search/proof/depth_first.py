"""The chores that the depth-first provers share: their memory, their budget and their answer."""

from collections.abc import Callable
from typing import Any

from gamelib.core.arguments import check_count, check_switch
from gamelib.core.game import Game, Move, State
from gamelib.core.referee import OutOfBudget, Referee
from gamelib.search.proof.memory import (
    INFINITY,
    TOO_DEEP,
    Finding,
    Memory,
    Numbers,
    proved,
)
from gamelib.search.proof.proofs import (
    Outcome,
    Proof,
    ProofResult,
    ProofTable,
    check_question,
    follow,
    show_gauges,
)
from gamelib.search.runners import runner_for


class DepthFirst:
    """One search. Its kernel is `solve(game, state, memory, option)`, which returns Numbers."""

    def __init__(
        self,
        solve: Callable[..., Numbers],
        option: Any,
        game: Game,
        root: State,
        limits: tuple[int | None, float | None, int | None],
        mobility: bool,
        proven: ProofTable | None,
        compiled: bool,
    ):
        check_question(game, root, proven)
        max_nodes, seconds, max_stored = limits
        room = INFINITY if max_stored is None else check_count("max_stored", max_stored, 1)
        self._solve, self._option, self._root, self._proven = solve, option, root, proven
        self._walked: list[State] = []  # the states of the line so far
        self._plies_left = INFINITY  # the most that the rest of that line may take
        self._referee = Referee(game, max_nodes, seconds)
        self._runner = runner = runner_for(self._referee, root, compiled, lambda game, state: 0)
        proofs = runner.table(root, Proof(0, 0, 0)) if proven is None or compiled else proven
        self._memory = Memory(
            attacker=int(game.to_move(root)),
            mobility=check_switch("mobility", mobility),
            max_stored=min(room, INFINITY),
            table=runner.table(root, Finding(proved(0), 0, 0, 0)),
            path=runner.table(root, 0),
            counts=runner.counters("children", "peak", "opened"),
            keeps_proofs=proven is not None,
            proven=proofs,
        )
        counts, table = self._memory.counts, self._memory.table
        counts.peak = 1
        show_gauges(game, lambda: (1 + counts.children + len(table),))

    def run(self) -> ProofResult:
        referee, outcome, plies, line = self._referee, Outcome.UNKNOWN, None, tuple[Move, ...]()
        try:
            numbers = self._search()
            if numbers.proof == 0:
                line = follow(referee, self._root, self._next_move)
                outcome, plies = Outcome.PROVEN, max(numbers.plies, len(line))
            elif numbers.rests_on != TOO_DEEP:
                outcome = Outcome.DISPROVEN
        except OutOfBudget:
            pass
        costs = referee.nodes, int(self._memory.counts.peak), referee.seconds
        return ProofResult(outcome, line[0] if line else None, line, plies, *costs)

    def _search(self) -> Numbers:
        ours, theirs = self._memory.proven, self._proven
        if theirs is None or theirs is ours:
            return self._solved(self._root)
        ours.update(theirs)  # compiled code has a table of its own kind, so copy in and out
        try:
            return self._solved(self._root)
        finally:
            theirs.update(ours)

    def _solved(self, state: State) -> Numbers:
        return Numbers(*self._runner.run(self._solve, state, self._memory, self._option))

    def _next_move(self, state: State) -> Move:
        """The proof's move. If the table has lost this part of the proof, it is proven again."""
        if self._proven is not None:
            return self._proven[state].move
        memory = self._memory
        entry = memory.table.get(state)
        if entry is None or entry.numbers.proof != 0 or entry.numbers.plies > self._plies_left:
            memory.table.clear()  # some of its proofs may lead back to the line so far
            memory.path.update({each: ply for ply, each in enumerate(self._walked)})
            if self._solved(state).proof != 0:
                raise OutOfBudget
            entry = memory.table[state]
        self._walked.append(state)
        self._plies_left = entry.numbers.plies - 1
        return entry.move
