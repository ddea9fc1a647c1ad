"""Predict, then reveal: the best move in a seeded tree with chance nodes."""

import random
from collections.abc import Callable

from gamelib.core.game import CHANCE
from gamelib.games.turn_tree import TurnTree
from gamelib.view.drawing.html import paragraph
from gamelib.view.drawing.svg import Picture
from gamelib.view.drawing.trees import draw_tree
from gamelib.view.drawing.words import probability_text, value_text
from gamelib.view.pictures.state_boxes import grow, state_box
from gamelib.view.widgets.panel import Drill

Gamble = list[tuple[float, list[int]]]  # for each outcome: its probability, and MIN's two leaves

_NAMES = "ABC"
_TASK = "MAX moves, then chance, and then MIN. Click the chance node that MAX should choose."
# Ways to go wrong: what each would make of a gamble, and what to say to someone who did.
_SLIPS: tuple[tuple[Callable[[Gamble], float], str], ...] = (
    (
        lambda gamble: sum(min(leaves) for _, leaves in gamble),
        "It would be the best if its outcomes were equally likely. Weigh each by its probability.",
    ),
    (
        lambda gamble: min(min(leaves) for _, leaves in gamble),
        "It has the best worst case. But chance is no opponent: take an average, not a minimum.",
    ),
    (
        lambda gamble: sum(chance * sum(leaves) for chance, leaves in gamble),
        "It would be the best if MIN moved at random too. MIN takes the smaller leaf.",
    ),
)


def chance_drill(seed: int = 0) -> "ChanceDrill":
    """Click the move that expectiminimax chooses, and then see the sums."""
    return ChanceDrill(seed)


def _expected(gamble: Gamble) -> float:
    return round(sum(chance * min(leaves) for chance, leaves in gamble), 9)


def _three_gambles(seed: int) -> list[Gamble]:
    """One is clearly the best, and over three seeds, each slip prefers another."""
    generator, slip = random.Random(seed), _SLIPS[seed % len(_SLIPS)][0]
    while True:
        gambles = []
        for tenths in generator.sample((1, 2, 3, 4, 6, 7, 8, 9), len(_NAMES)):
            chances = tenths / 10, (10 - tenths) / 10
            gambles.append([(each, generator.sample(range(10), 2)) for each in chances])
        *_, second, best = sorted(gambles, key=_expected)
        *_, rival, tempting = sorted(gambles, key=slip)
        is_tempting = tempting is not best and slip(tempting) > slip(rival) + 0.1
        if is_tempting and _expected(best) - _expected(second) > 0.25:
            return gambles


class ChanceDrill(Drill):
    def _ask(self) -> None:
        self._gambles, self._tried = _three_gambles(self._seed), list[int]()
        moves = [{CHANCE: [(p, {1: leaves}) for p, leaves in each]} for each in self._gambles]
        self.game = TurnTree({0: moves})

    def _click(self, key: str) -> None:
        self._tried.append(int(key))

    def _picture(self, answer: int | None = None, keys: bool = False) -> Picture:
        root, facts = state_box(self.game, self.game.initial, 0, None), []
        grow(self.game, root, self.game.initial, 0, 3, 100)
        for index, (box, gamble) in enumerate(zip(root.children, self._gambles, strict=True)):
            box.name, box.key, box.room = _NAMES[index], str(index) if keys else "", 100
            box.look = "right" if index == answer else "wrong" if index in self._tried else ""
            outcomes = " and ".join(f"{leaves} with probability {p}" for p, leaves in gamble)
            facts.append(f"{box.name} gives MIN a choice from {outcomes}.")
            if answer is not None:
                box.label = value_text(_expected(gamble))
                for child, (_, leaves) in zip(box.children, gamble, strict=True):
                    child.label = str(min(leaves))
        return draw_tree(root, " ".join(facts), ("MAX", "MIN"))

    def _html(self) -> str:
        gambles, task = self._gambles, paragraph(_TASK)
        if not self._tried:
            return task + self._picture(keys=True).svg
        picked, answer = self._tried[-1], gambles.index(max(gambles, key=_expected))
        if picked != answer and len(set(self._tried)) == 1:  # a first slip earns another try
            fits = (say for slip, say in _SLIPS if max(gambles, key=slip) is gambles[picked])
            hint = next(fits, "Find MIN's choices first, and weigh them by their probabilities.")
            words = f"Not {_NAMES[picked]}. {hint} Try again."
            return task + self._picture(keys=True).svg + paragraph(words)
        verdict = "Correct." if picked == answer else f"Not {_NAMES[picked]}."
        sums = [
            f"{name}: {' + '.join(f'{probability_text(p)} × {min(ends)}' for p, ends in gamble)} = "
            f"{value_text(_expected(gamble))}"
            for name, gamble in zip(_NAMES, gambles, strict=True)
        ]
        lines = [f"{verdict} {_NAMES[answer]} has the highest expected value.", *sums]
        return task + self._picture(answer, keys=True).svg + "".join(map(paragraph, lines))

    def _question(self) -> Picture:
        return self._picture()
