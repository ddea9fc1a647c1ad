"""Step through the three phases of proof-number search."""

from gamelib.recording.proof_tree import ProofStep, Proving, Seen
from gamelib.search.proof.pn import prove
from gamelib.view.drawing.html import block, paragraph
from gamelib.view.drawing.svg import Picture
from gamelib.view.drawing.words import counted
from gamelib.view.pictures.proof_trees import (
    LEGEND,
    ProofPictures,
    ProofTrees,
    along,
    deciding,
    number_text,
    numbers_text,
    rule_of,
)
from gamelib.view.slides.code import lit_source
from gamelib.view.slides.slides import Slides

_MOST_TERMS = 6


class ProofSlides(Slides):
    jump, interval = "Finish this round", 1500

    def __init__(self, proving: Proving):
        if not proving.steps:
            raise ValueError("There is nothing to step through: the root needed no search.")
        self._proving, self._trees = proving, ProofTrees(proving.game, proving.steps[-1].tree)
        self.stops = [step.phase == "update" and not step.path for step in proving.steps]

    def html(self, index: int, switched: bool) -> str:
        steps = self._proving.steps
        step = steps[index]
        *above, node = along(step.tree, step.path)
        parent = above[-1] if above else None
        sentence = getattr(self, f"_{step.phase}")(node, self._trees.name(parent, node))
        if step is steps[-1]:
            sentence += f" {self._ending(step)}"
        picture = self._trees.draw(step.tree, step.path, sentence, live=True)
        code = lit_source(prove, f"{step.phase}(")
        legend = f"{LEGEND} Green: the path from the root. Dashed: deleted."
        return (
            paragraph(f"Round {step.round}. {sentence}", "sentence")
            + block("code narrow", code)
            + picture.svg
            + paragraph(f"{legend} Nodes held: {step.stored:,}.")
        )

    def _select(self, node: Seen, name: str) -> str:
        if not node.children:
            return f"Select: {name} is a leaf, so it is the most-proving node."
        numbers = [deciding(node, child) for child in node.children]
        chosen = self._trees.name(node, node.children[numbers.index(min(numbers))])
        kind, number = rule_of(node)
        tie = " (Of equal children, the first.)" if numbers.count(min(numbers)) > 1 else ""
        return (
            f"Select: {name} is an {kind} node, so go to the child with the smallest {number} "
            f"number. That is {chosen}, with {number_text(min(numbers))}.{tie}"
        )

    def _expand(self, node: Seen, name: str) -> str:
        sentence = f"Expand: {name} gets {counted(len(node.children), 'child', 'children')}."
        if len(node.children) < len(self._proving.game.actions(node.state)):
            sentence += " The last one settles it, so its other moves are not tried."
        return sentence

    def _update(self, node: Seen, name: str) -> str:
        proofs, disproofs = [c.proof for c in node.children], [c.disproof for c in node.children]
        ways = (_least, _sum) if node.is_or else (_sum, _least)
        sentence = (
            f"Update: {name} is an {rule_of(node)[0]} node. Its proof number is "
            f"{ways[0](proofs)}, and its disproof number is {ways[1](disproofs)}."
        )
        if 0 in (node.proof, node.disproof):
            sentence += f" So it is {'proven' if node.proof == 0 else 'disproven'}"
            sentence += ", and its children are deleted." if node.children[0].deleted else "."
        return sentence

    def _ending(self, step: ProofStep) -> str:
        if 0 in (step.tree.proof, step.tree.disproof):
            return "The search is over."
        if step.round < self._proving.rounds:
            return f"Only this much is recorded, of {counted(self._proving.rounds, 'round')}."
        numbers = numbers_text(step.tree.proof, step.tree.disproof)
        return f"Here the search runs out of budget, with the root at {numbers}."

    def still(self) -> Picture:
        return ProofPictures(self._proving).picture()


def _least(numbers: list[float]) -> str:
    terms = ", ".join(map(number_text, numbers))
    working = f"min({terms}) = " if len(numbers) <= _MOST_TERMS else "the children's smallest, "
    return (working if len(numbers) > 1 else "") + number_text(min(numbers))


def _sum(numbers: list[float]) -> str:
    terms = " + ".join(map(number_text, numbers))
    working = f"{terms} = " if len(numbers) <= _MOST_TERMS else "the children's sum, "
    return (working if len(numbers) > 1 else "") + number_text(sum(numbers))
