"""The rules of threat analysis, after Reijer Grimbergen (2002). They know nothing of any one game.

His slides give each rule in a sentence. RECONSTRUCTION marks what we had to add.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import inf
from typing import Any, NamedTuple, cast

from gamelib.core.game import Game, Move, State
from gamelib.core.optional import offers
from gamelib.core.referee import is_trusted, unwrapped
from gamelib.core.scores import Evaluation
from gamelib.core.threats import (
    HasMajorThreat,
    HasMinorThreat,
    Provokes,
    Threat,
    Threats,
    check_threats,
)
from gamelib.search.selective.guide import MARGIN, Guide

# RECONSTRUCTION: threats can follow threats for ever, so everything needs a limit.
STATIC_PLIES, EXTENSION_PLIES = 8, 2
DEFENCES, MINOR_DEFENCES = 6, 4  # how many of a threat's defences pruning rule 1 keeps


class ThreatRules(NamedTuple):
    """Which of the five rules are on. These defaults are the full method, not `threat_search`'s."""

    prune_idle: bool = True  # pruning rule 1
    prune_slow: bool = True  # pruning rule 2
    extend_root: bool = True  # extension rule 1
    extend_major: bool = True  # extension rule 2
    static_search: bool = True


class ThreatGuide(Guide):
    """Answers the questions that the kernels of threat analysis ask, in a search from `root`."""

    def __init__(
        self,
        game: Game,
        root: State,
        rules: ThreatRules,
        evaluate: Evaluation | None = None,
        margin: float = MARGIN,
    ):
        super().__init__(game, evaluate, margin)
        check_threats(game, root)
        self.rules, self.static_plies = rules, STATIC_PLIES if rules.static_search else 0
        self.order, self.threats = self.game.threat_order, self.game.threats
        self.minor = game.minor_threat if offers(game, HasMinorThreat) else None
        self.major = game.major_threat if offers(game, HasMajorThreat) else None
        self.provocations = self.game.provocations if offers(game, Provokes) else lambda state: ()
        self._bare: Any = unwrapped(game)[0]
        # A built-in game finds one side's threats in half the time. A subclass may have its own.
        self._by_halves = is_trusted(self._bare) and hasattr(self._bare, "_threat_set")
        mine, yours = self.threats(root)
        top = self.order.top(self.pressing([*mine, *yours]))
        self.at_root = Threats([t for t in mine if t in top], [t for t in yours if t in top])

    def mine(self, state: State) -> Sequence[Threat]:
        """The mover's threats. Most rules need only these or the opponent's, and not both."""
        return self._side(state, 0)

    def yours(self, state: State) -> Sequence[Threat]:
        return self._side(state, 1)

    def _side(self, state: State, side: int) -> Sequence[Threat]:
        if self._by_halves:
            return cast("Sequence[Threat]", self._bare._threat_set(state, side))
        return cast("Sequence[Threat]", self.threats(state)[side])

    def must_answer(self, state: State) -> bool:
        """Is there a threat against the mover that cannot be ignored?"""
        if self._by_halves:
            return bool(self._bare.in_check(state))
        return any(threat.worth == inf for threat in self.yours(state))

    def pressing(self, threats: Sequence[Threat]) -> Sequence[Threat]:
        """RECONSTRUCTION: there is nearly always some small threat, so the rules overlook those."""
        if self.minor is None:
            return threats
        return [threat for threat in threats if self.order.below(self.minor, threat.rank)]

    def idle_value(self, state: State) -> float:
        """RECONSTRUCTION: what doing nothing is worth. The costliest threat is carried out."""
        cost: float = max((threat.worth for threat in self.yours(state)), default=0)
        return self.evaluate(state) - cost

    def attacks(self, state: State) -> Iterator[Move]:
        """The moves that carry out one of the mover's threats."""
        for threat in self.mine(state):
            yield from self.game.carry_out(state, threat)

    def not_idle(self, state: State) -> Iterator[Move]:
        """Pruning rule 1 keeps the moves that resolve a threat: they carry it out, or defend."""
        yield from self.attacks(state)
        for threat in self.yours(state):
            if self.pressing([threat]):
                yield from islice(self.game.defences(state, threat), DEFENCES)
            elif threat.worth:
                yield from islice(self.game.defences(state, threat), MINOR_DEFENCES)
        # RECONSTRUCTION: keep moves that make a threat too, or a quiet position would have none.
        yield from self.provocations(state)

    def too_slow(self, state: State, move: Move, child: State) -> bool:
        """Pruning rule 2: are all the move's new threats below the top one against the mover?"""
        order = self.order
        if not (top := order.top(self.pressing(self.yours(state)))):
            return False
        before = self.threats(state)
        after = Threats(*reversed(self.threats(child)))  # still as the mover sees them
        # RECONSTRUCTION: a move is not slow if it defends against a top threat...
        if not all(order.stands(threat, after.yours) for threat in top):
            return False
        # ...or if it carries out one of the mover's own, though neither makes a new threat.
        gone = [threat for threat in before.mine if not order.stands(threat, after.mine)]
        if any(move in self.game.carry_out(state, threat) for threat in gone):
            return False
        new = [threat for threat in after.mine if not order.stands(threat, before.mine)]
        return all(order.outranked(threat.rank, top) for threat in new)

    def extension(self, state: State, depth: int, ply: int) -> int | None:
        """The number of the extension rule that calls for another ply here, if one does."""
        if -depth >= EXTENSION_PLIES:
            return None
        # Extension rule 1: the top threat of the root position is still unresolved.
        if self.rules.extend_root:
            now = self.threats(state)[:: -1 if ply % 2 else 1]  # as the root's mover sees them
            for top, later in zip(self.at_root, now, strict=True):
                if any(self.order.stands(threat, later) for threat in top):
                    return 1
        # Extension rule 2: the top threat against the mover is above the game's threshold.
        if self.rules.extend_major and self.major is not None:
            return 2 if self.order.outranked(self.major, self.threats(state).yours) else None
        return None

    def standing_value(self, state: State, depth: int) -> float:
        """What the mover gets by making no move in the static search.

        RECONSTRUCTION: on its first ply, a threat must be met or paid for. Later ones are taken to
        have some answer, unless they cannot be ignored.
        """
        if depth == STATIC_PLIES:
            return self.idle_value(state)
        return self.evaluate(state) - (inf if self.must_answer(state) else 0)

    def static_moves(self, state: State, depth: int, alpha: float) -> Iterator[Move]:
        """Carry out my threats if they are at least yours. Otherwise defend against yours.

        RECONSTRUCTION: a rank can mislead, so the other course is then tried too. Neither is, if
        even its success would leave the mover more than the margin below alpha.
        """
        mine, first = self.mine(state), depth == STATIC_PLIES
        needed = alpha - self.evaluate(state) - self.margin
        # A threat to the king's safety has no worth of its own, so it is tried on the first ply.
        useful = [threat for threat in mine if (threat.worth > needed if threat.worth else first)]
        attack = (move for threat in useful for move in self.game.carry_out(state, threat))
        if not first or needed >= 0 or not (yours := self.yours(state)):
            yield from attack
            return
        worst = max(yours, key=lambda threat: threat.worth)
        you_have_control = self.order.has_control(Threats(yours, mine))
        if not you_have_control:
            yield from attack
        if worst.worth:
            yield from islice(self.game.defences(state, worst), 1)
        if you_have_control:
            yield from attack


def once_each(moves: Iterable[Move]) -> Iterator[Move]:
    """`moves` without repeats. They are taken one at a time, since a cut-off may spare the rest."""
    seen = []
    for move in moves:
        if move not in seen:
            seen.append(move)
            yield move
