"""Exploration against exploitation: a slider for the constant, and a drill on the score."""

import random
from typing import Any

import ipywidgets

from gamelib.core.arguments import check_count, starting_state
from gamelib.core.game import Game, State
from gamelib.recording.monte_carlo import Growth, record_growth, ucb_terms
from gamelib.recording.search_call import SearchCall
from gamelib.search.monte_carlo.mcts import EXPLORATION, mcts
from gamelib.search.monte_carlo.uct import NO_PARENT, ROOT, Tree, add_node, best_child
from gamelib.view.drawing.html import paragraph
from gamelib.view.drawing.layout import Box
from gamelib.view.drawing.svg import Picture, side_by_side
from gamelib.view.drawing.trees import draw_tree
from gamelib.view.drawing.words import counted, signed
from gamelib.view.pictures.monte_carlo import GrowthPictures, visit_map
from gamelib.view.slides.phases import score_table
from gamelib.view.widgets.panel import Drill, Panel

_CONSTANTS = (0, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.4, 2, 3, 5, 10, 100)
_NAMES = dict(enumerate("ABC", start=1))


def exploration_slider(
    game: Game, state: State | None = None, *, playouts: int = 500, seed: int = 0, **options: Any
) -> "ExplorationSlider":
    """Run `mcts` afresh for each exploration constant, and show its visits and its whole tree."""
    playouts = check_count("playouts", playouts, 1, 20_000)
    state, first = starting_state(game, state), options.pop("exploration", EXPLORATION)

    def search(**chosen: Any) -> Growth:
        given = {"playouts": playouts, **options, **chosen}
        return record_growth(SearchCall(mcts, game, state, (), given))

    return ExplorationSlider(search, first, seed)


class ExplorationSlider(Panel):
    def __init__(self, search: Any, exploration: float, seed: int):
        super().__init__()
        self._search, self._seed = search, seed
        search(exploration=exploration, seed=seed, playouts=1)  # bad arguments fail here and now
        self._slider = ipywidgets.SelectionSlider(
            options=sorted({*_CONSTANTS, exploration}),
            value=exploration,
            description="exploration",
            continuous_update=False,
            layout={"width": "420px"},
        )
        self._controls = [self._watch(self._slider), self._button("Another seed", self._reseed)]
        self._do()

    def _reseed(self) -> None:
        self._seed += 1

    def _html(self) -> str:
        return self._still().svg

    def _still(self) -> Picture:
        growth = self._search(exploration=self._slider.value, seed=self._seed)
        visits = visit_map(growth.game, growth.root, growth.answer)
        return side_by_side(visits, GrowthPictures(growth).shape())


def selection_drill(seed: int = 0) -> "SelectionDrill":
    """Click the child that UCT selects next, and then see the scores."""
    return SelectionDrill(seed)


def _three_children(seed: int) -> Tree:
    """Over three seeds the best mean, the fewest visits and neither of them each win once."""
    generator = random.Random(seed)
    while True:
        tree = Tree([], [], [], [], [], [])
        add_node(tree, NO_PARENT, 0)
        for visits in generator.sample((1, 2, 4, 5, 10, 20, 25, 40), len(_NAMES)):
            child = add_node(tree, ROOT, 0)
            tree.visits[child], tree.totals[child] = visits, generator.randint(-visits, visits)
        tree.visits[ROOT] = sum(tree.visits)
        means, bonuses = zip(*(ucb_terms(tree, n, EXPLORATION) for n in _NAMES), strict=True)
        scores = sorted(map(sum, zip(means, bonuses, strict=True)))
        winner = best_child(tree, ROOT, EXPLORATION) - 1
        kind = means[winner] == max(means), bonuses[winner] == max(bonuses)
        wanted = ((False, True), (True, False), (False, False))[seed % 3]
        if kind == wanted and scores[-1] - scores[-2] > 0.1:
            return tree


class SelectionDrill(Drill):
    def _ask(self) -> None:
        self._tree, self._picked = _three_children(self._seed), 0
        self._tried: set[int] = set()

    def _click(self, key: str) -> None:
        self._picked = int(key)
        self._tried.add(self._picked)

    def _picture(self, answer: int = 0, keys: bool = False) -> Picture:
        tree, facts = self._tree, []
        root = Box("max", note=counted(tree.visits[ROOT], "visit"))
        for node, name in _NAMES.items():
            mean, visits = signed(tree.totals[node] / tree.visits[node]), tree.visits[node]
            look = "right" if node == answer else "wrong" if node == self._picked else ""
            box = Box("min", mean, name=name, note=counted(visits, "visit"), look=look, room=100)
            box.key = str(node) if keys else ""
            root.children.append(box)
            facts.append(f"{name} has {box.note} and a mean of {mean}.")
        return draw_tree(root, " ".join(facts), ("MAX", "MIN"), notes=True)

    def _html(self) -> str:
        task = paragraph(
            f"Each child shows its mean for MAX, and the exploration constant is {EXPLORATION}. "
            "Click the child that is selected next."
        )
        if not self._picked:
            return task + self._picture(keys=True).svg
        tree, answer = self._tree, best_child(self._tree, ROOT, EXPLORATION)
        terms = {node: ucb_terms(tree, node, EXPLORATION) for node in _NAMES}
        if answer != self._picked and len(self._tried) == 1:  # a first slip earns another try
            mean, bonus = terms[self._picked]
            hint = (
                f"Not {_NAMES[self._picked]}. Its mean of {signed(mean)} and its bonus of "
                f"{bonus:.2f} add up to less than another child's do. The fewer the visits, the "
                "larger the bonus. Try again."
            )
            return task + self._picture(keys=True).svg + paragraph(hint)
        if answer == max(terms, key=lambda node: terms[node][0]):
            why = "has the best mean, and no other's bonus makes up the difference"
        elif answer == max(terms, key=lambda node: terms[node][1]):
            why = "does not have the best mean, but so few visits earn it a large bonus"
        else:
            why = "has neither the best mean nor the largest bonus, but it has the highest sum"
        verdict = "Correct." if self._picked == answer else f"Not {_NAMES[self._picked]}."
        return (
            task
            + self._picture(answer, keys=True).svg
            + paragraph(f"{verdict} {_NAMES[answer]} {why}.")
            + score_table(tree, _NAMES, EXPLORATION, answer)
        )

    def _question(self) -> Picture:
        return self._picture()
