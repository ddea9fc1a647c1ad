"""Drills on half-grown AND/OR trees: the most-proving node, and the limits on the way to it."""

import random

import ipywidgets

from gamelib.core.arguments import check_switch
from gamelib.search.proof.pn import Node, select
from gamelib.view.drawing.html import paragraph
from gamelib.view.drawing.svg import Picture
from gamelib.view.pictures.frontiers import (
    draw_frontier,
    frontier_boxes,
    leaves_of,
    random_frontier,
)
from gamelib.view.pictures.proof_trees import LEGEND, deciding, limits_text, number_text, rule_of
from gamelib.view.slides.proof_calls import handed_down
from gamelib.view.widgets.panel import Drill, checkbox


def proving_drill(seed: int = 0, *, limits: bool = False) -> "ProvingDrill | LimitsDrill":
    """Click the leaf that PN search expands next. With `limits`, hand df-pn's limits down to it."""
    drill = LimitsDrill if check_switch("limits", limits) else ProvingDrill
    return drill(seed)


class ProvingDrill(Drill):
    def __init__(self, seed: int):
        self._harder = checkbox("Harder: only the leaves' numbers")
        super().__init__(seed)
        self._controls.append(self._watch(self._harder))

    def _ask(self) -> None:
        self._root = random_frontier(random.Random(self._seed))
        self._picked: Node | None = None

    def _click(self, key: str) -> None:
        self._picked = next((leaf for leaf in leaves_of(self._root) if leaf.state == key), None)

    def _html(self) -> str:
        root, path, picked = self._root, select(self._root), self._picked
        solved = picked is path[-1]
        boxes = frontier_boxes(root, not self._harder.value or picked is not None)
        for leaf in leaves_of(root):
            boxes[leaf].key = leaf.state
        verdict = ""
        if picked:
            boxes[picked].look = "right" if solved else "wrong"
            agreed = [node for node in path if picked in leaves_of(node)]
            for node in agreed:
                boxes[node].edge = "best"
            if solved:
                verdict = " ".join(["Correct.", *map(_reason, path, path[1:])])
            else:  # say only where the student went astray, and let them try again
                kind, number = rule_of(agreed[-1])
                verdict = (
                    f"Not {picked.state}. The path to it goes wrong at {agreed[-1].state}. That is "
                    f"an {kind} node, so it takes the child with the smallest {number} number."
                )
        task = paragraph(f"{LEGEND} Click the most-proving node.")
        return task + draw_frontier(root, boxes).svg + paragraph(verdict)

    def _question(self) -> Picture:
        return draw_frontier(self._root, frontier_boxes(self._root, True))


class LimitsDrill(Drill):
    """Make df-pn's calls, one at a time, from the root down to the most-proving node."""

    def __init__(self, seed: int):
        looks = {"style": {"description_width": "initial"}, "layout": {"width": "170px"}}
        self._fields = [
            ipywidgets.Text(description=name, **looks) for name in ("Proof limit", "Disproof limit")
        ]
        super().__init__(seed)
        self._controls[:0] = [*self._fields, self._button("Check", self._check)]

    def _ask(self) -> None:
        generator = random.Random(self._seed)
        root = random_frontier(generator)
        self._path = select(root)
        first = root.proof + generator.randint(1, 6), root.disproof + generator.randint(2, 9)
        self._limits: list[tuple[float, ...]] = [first]  # of each call that has been made
        self._ask_afresh("")

    def _ask_afresh(self, verdict: str) -> None:
        self._picked: Node | None = None
        self._verdict, self._missed = verdict, False
        for field in self._fields:
            field.value = ""

    @property
    def _node(self) -> Node:
        return self._path[len(self._limits) - 1]

    def _click(self, key: str) -> None:
        self._picked = next((child for child in self._node.children if child.state == key), None)
        self._verdict = ""

    def _check(self) -> None:
        node, typed = self._node, [field.value.strip() for field in self._fields]
        if not node.children:
            return
        kind, number = rule_of(node)
        if self._picked is None:
            self._verdict = f"First click one of {node.state}'s children."
        elif self._picked is not self._path[len(self._limits)]:
            self._verdict = (
                f"Not {self._picked.state}. {node.state} is an {kind} node, so it takes the child "
                f"with the smallest {number} number."
            )
        elif not all(text.isdecimal() for text in typed):
            self._verdict = f"{self._picked.state} is right. Type a whole number for each limit."
        else:
            self._mark(node, self._picked, [int(text) for text in typed])

    def _mark(self, node: Node, child: Node, typed: list[int]) -> None:
        pairs = [(each.proof, each.disproof) for each in node.children]
        right = handed_down(node.is_or, pairs, node.children.index(child), self._limits[-1], 0)
        wrong = [index for index in (0, 1) if typed[index] != right[index].value]
        if not wrong:
            self._limits.append(tuple(limit.value for limit in right))
            working = " ".join(limit.working for limit in right)
            self._ask_afresh(f"Correct. {node.state} enters {child.state}. {working}")
        elif self._missed:
            self._verdict = " ".join(["Not yet.", *(right[index].working for index in wrong)])
        else:
            hints = " ".join(_hint(node, ("proof", "disproof")[index]) for index in wrong)
            self._verdict = f"Not yet. {hints} Try again, or press Check once more for the working."
            self._missed = True

    def _picture(self, live: bool) -> Picture:
        boxes = frontier_boxes(self._path[0], True)
        for node, limits in zip(self._path, self._limits, strict=False):
            boxes[node].note, boxes[node].edge = limits_text(limits), "best"
        boxes[self._node].look = "current"
        for child in self._node.children if live else ():
            boxes[child].key = child.state
            if child is self._picked:
                boxes[child].note, boxes[child].edge = "limits ?, ?", "open"
        return draw_frontier(self._path[0], boxes)

    def _html(self) -> str:
        name, (proof, disproof) = self._node.state, self._limits[-1]
        task = (
            f"df-pn is at {name}, with the proof limit {proof} and the disproof limit {disproof}."
        )
        if self._node.children:
            task += " Click the child that it enters, type that child's limits, and press Check."
        else:
            task += " That is the most-proving node, so you are done. Press Another for a new tree."
        picture = self._picture(True).svg
        return paragraph(task) + picture + paragraph(self._verdict) + paragraph(LEGEND)

    def _question(self) -> Picture:
        return self._picture(False)


def _hint(node: Node, number: str) -> str:
    if number == rule_of(node)[1]:
        return (
            f"Look at the {number} limit. The child must come back once it has passed the "
            f"runner-up, and it never gets more than {node.state} has."
        )
    return (
        f"Look at the {number} limit. {node.state}'s {number} number is a sum, so the other "
        "children have used up part of its limit."
    )


def _reason(node: Node, child: Node) -> str:
    value = number_text(deciding(node, child))
    return f"Below {node.state}, the smallest {rule_of(node)[1]} number is {child.state}'s {value}."
