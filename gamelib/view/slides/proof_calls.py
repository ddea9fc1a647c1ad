"""Step through a depth-first prover: limits go down, and numbers come back."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from gamelib.recording.proof_tree import Seen
from gamelib.recording.prover_calls import Calls, CallStep, Pair
from gamelib.view.drawing import svg
from gamelib.view.drawing.html import paragraph
from gamelib.view.drawing.svg import Picture, captioned
from gamelib.view.drawing.words import counted, listed
from gamelib.view.pictures.proof_trees import (
    LEGEND,
    ProofTrees,
    along,
    deciding,
    limits_text,
    number_text,
    numbers_text,
    rule_of,
)
from gamelib.view.slides.slides import Slides

_NUMBERS = "proof", "disproof"
_MOST_NAMED = 4


class Limit(NamedTuple):
    value: float
    working: str


def handed_down(
    is_or: bool, children: Sequence[Pair], best: int, limits: Sequence[float], epsilon: float
) -> list[Limit]:
    """The proof limit and the disproof limit that df-pn gives to the child with index `best`."""
    least, summed = (0, 1) if is_or else (1, 0)
    others = [child for index, child in enumerate(children) if index != best]
    runner_up = min((child[least] for child in others), default=inf)
    both = {
        least: _until_overtaken(_NUMBERS[least], limits[least], runner_up, epsilon),
        summed: _what_is_left(
            f"{_NUMBERS[summed]} limit", limits[summed], sum(child[summed] for child in others)
        ),
    }
    return [both[0], both[1]]


def _until_overtaken(number: str, limit: float, runner_up: float, epsilon: float) -> Limit:
    start, own, rival = f"The child's {number} limit is", number_text(limit), number_text(runner_up)
    if runner_up == inf:
        return Limit(limit, f"{start} its parent's, since it has no rival: {own}.")
    overtaken, rule, term = runner_up + 1, "plus one", f"{rival} + 1"
    if (stretched := int(runner_up * (1 + epsilon))) > overtaken:
        overtaken, rule, term = stretched, "times 1 + ε", f"⌊{rival} × {1 + epsilon:g}⌋"
    value = min(limit, overtaken)
    return Limit(
        value,
        f"{start} the runner-up's number {rule}, or its parent's limit if that is less: "
        f"min({term}, {own}) = {number_text(value)}.",
    )


def _what_is_left(what: str, limit: float, used: float) -> Limit:
    working = f"{number_text(limit)} − {number_text(used)} = {number_text(limit - used)}"
    rule = "its parent's, less the other children's numbers"
    return Limit(limit - used, f"The child's {what} is {rule}: {working}.")


def _held(node: Seen) -> list[Seen]:
    return [child for child in node.children if not child.deleted]


class CallSlides(Slides):
    jump, interval = "Next return", 3000

    def __init__(self, calls: Calls):
        if not calls.steps:
            raise ValueError("There is nothing to step through: the root was never searched.")
        self._calls, self._trees = calls, ProofTrees(calls.game, calls.steps[-1].tree)
        self.stops = [step.phase == "back" for step in calls.steps]

    def html(self, index: int, switched: bool) -> str:
        step, sentence = self._calls.steps[index], self._sentence(index)
        picture = self._trees.draw(step.tree, step.path, sentence, live=True)
        legend = (
            f"{LEGEND} Green: the calls that are under way. Dashed: let go. "
            "A node does not hear of changes below a child until that child returns."
        )
        return paragraph(sentence, "sentence") + picture.svg + paragraph(legend)

    def _sentence(self, index: int) -> str:
        step = self._calls.steps[index]
        nodes = along(step.tree, step.path)
        names = list(map(self._trees.name, [None, *nodes], nodes))
        sentence: str = getattr(self, f"_{step.phase}")(step, nodes, names)
        if step.phase == "open" and not step.path:
            again = ", which is its proof number plus one" if index else ""
            sentence = f"The root gets the {limits_text(step.tree.limits)}{again}. {sentence}"
        return sentence + (f" {self._ending(step)}" if step is self._calls.steps[-1] else "")

    def _down(self, step: CallStep, nodes: list[Seen], names: list[str]) -> str:
        parent, node = nodes[-2:]
        children = [(child.proof, child.disproof) for child in _held(parent)]
        if len(node.limits) == 1:
            rule, number = "unproven child with the smallest proof number", node.proof
            working = [self._threshold(parent, node)]
        else:
            rule = f"child with the smallest {rule_of(parent)[1]} number"
            number = deciding(parent, node)
            epsilon = self._calls.options["epsilon"]
            limits = handed_down(parent.is_or, children, step.path[-1], parent.limits, epsilon)
            working = [limit.working for limit in limits]
        return (
            f"Down: {names[-2]} is an {rule_of(parent)[0]} node, and enters the "
            f"{rule}. That is {names[-1]}, with {number_text(number)}. {' '.join(working)}"
        )

    def _threshold(self, parent: Seen, node: Seen) -> str:
        given = number_text(node.limits[0])
        if parent.is_or:
            return f"The child's threshold is its parent's: {given}."
        if self._calls.options["recursive"]:
            own = number_text(node.proof)
            return f"The child's threshold is its own proof number plus one: {own} + 1 = {given}."
        return _what_is_left("threshold", parent.limits[0], parent.proof - node.proof).working

    def _open(self, step: CallStep, nodes: list[Seen], names: list[str]) -> str:
        node, made = nodes[-1], len(_held(nodes[-1]))
        sentence = f"Expand: {names[-1]} gets {counted(made, 'child', 'children')}."
        if known := [self._trees.name(node, node.children[index]) for index in step.in_table]:
            which = listed(known) if len(known) <= _MOST_NAMED else f"{len(known)} of them"
            sentence += f" The table has the numbers of {which}."
        if made < len(self._calls.game.actions(node.state)):
            sentence += " The last child settles it, so its other moves are not tried."
        return f"{sentence} So {names[-1]} is {numbers_text(node.proof, node.disproof)}."

    def _back(self, step: CallStep, nodes: list[Seen], names: list[str]) -> str:
        node = nodes[-1]
        if 0 in (node.proof, node.disproof):
            reason = f"it is {'proven' if node.proof == 0 else 'disproven'}"
        else:
            word = "threshold" if len(node.limits) == 1 else "limit"
            pairs = zip(_NUMBERS, (node.proof, node.disproof), node.limits, strict=False)
            reason = " and ".join(
                f"its {kind} number has reached its {word} of {number_text(limit)}"
                for kind, number, limit in pairs
                if number >= limit
            )
        sentence = f"Up: {names[-1]} returns {numbers_text(node.proof, node.disproof)}, "
        sentence += f"since {reason}. Its children are let go, and "
        if step.stored:
            sentence += "its numbers go into the table."
        else:
            sentence += "nothing is stored, because the disproof may rest on the path above it."
        if step.path:
            sentence += f" Now {names[-2]} is {numbers_text(nodes[-2].proof, nodes[-2].disproof)}."
        return sentence

    def _ending(self, step: CallStep) -> str:
        if self._calls.cut_short:
            return f"Only this much is recorded, of {counted(self._calls.total, 'call')}."
        if step.phase == "back" and not step.path and 0 in (step.tree.proof, step.tree.disproof):
            return "The search is over."
        return "Here the search runs out of budget."

    def still(self) -> Picture:
        """The first moment at which the path is at its longest."""
        step = max(self._calls.steps, key=lambda each: len(each.path))
        picture = self._trees.draw(step.tree, step.path, "", live=True)
        calls = (limits_text(node.limits) for node in along(step.tree, step.path))
        description = (
            f"One moment of a depth-first proof search. From the root down, its calls have the "
            f"{'; '.join(calls)}. In the end the root is {self._calls.answer.outcome}."
        )
        caption = "One moment: green calls are under way. Run this cell to step through them all."
        return replace(captioned(picture, caption, svg.MUTED), description=description)
