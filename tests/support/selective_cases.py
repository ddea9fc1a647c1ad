"""The searches, positions and games on which the selective searches are tested."""

import random
from functools import partial
from itertools import product
from math import inf

from gamelib import (
    WIN,
    Shogi,
    Threat,
    ThreatOrder,
    Threats,
    TicTacToe,
    iterative_deepening,
    tactics,
    threat_search,
)
from gamelib.core.scores import DECISIVE
from gamelib.search.selective.threat_rules import ThreatRules

GAME, PROBLEMS = Shogi(), tactics.problems("tuning")
NONE = dict.fromkeys(ThreatRules._fields, False)
EVERY_WAY = [ThreatRules(*on)._asdict() for on in product([False, True], repeat=5)]
SEARCHES = [partial(threat_search, **rules) for rules in EVERY_WAY]
SEARCHES += [partial(threat_search, **rules, focus=True) for rules in EVERY_WAY[::-7]]
SEARCHES += [
    partial(iterative_deepening, quiescence=q, futility=f) for q, f in [(1, 0), (0, 1), (1, 1)]
]

BAIT = "4k4/9/4g4/4p4/9/9/9/4R4/4K4 b - 1"  # a gold guards the pawn that the rook can take
ATTACKED = "k8/9/9/4g4/4p4/4S4/9/9/8K b - 1"  # a guarded pawn attacks the silver
MATE_IN_3 = "3sks3/9/4+P4/9/7+B1/9/9/9/9 b S2rb4gs4n4l17p 1"


def without_distance(value):
    """The lessons' own searches do not count the plies to a win."""
    return value if abs(value) < DECISIVE else WIN if value > 0 else -WIN


class Chaotic(TicTacToe):
    """Its threats are random, and so are the moves that it suggests."""

    threat_order = ThreatOrder({"high": ["left", "right"], "left": ["low"], "right": ["low"]})
    minor_threat, major_threat = "low", "left"

    def _some(self, things, *key):
        generator = random.Random(repr(key))
        return [thing for thing in things if generator.random() < 0.4]

    def threats(self, state):
        every = [Threat(rank, rank, worth) for rank, worth in WORTHS.items()]
        return Threats(self._some(every, state, 0), self._some(every, state, 1))

    def carry_out(self, state, threat=None):
        return self._some(self.actions(state), state, threat)

    def defences(self, state, threat):
        return self._some(self.actions(state), threat, state)

    def evaluate(self, state):
        return random.Random(repr(state)).randint(-500, 500)

    noisy_actions = provocations = carry_out


WORTHS = {"low": 0, "left": 100, "right": 300, "high": inf}
