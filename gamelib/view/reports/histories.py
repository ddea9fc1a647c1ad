"""How a proof search went: its root's numbers and its memory, node by node."""

from collections.abc import Callable
from math import inf
from pathlib import Path
from typing import Any

from gamelib.core.arguments import starting_state
from gamelib.core.game import Game, State
from gamelib.recording.prover_history import Sample, record_history
from gamelib.search.proof.proofs import ProofResult
from gamelib.view.drawing import svg
from gamelib.view.drawing.files import FileName
from gamelib.view.drawing.words import counted
from gamelib.view.reports.charts import (
    Chart,
    Undrawn,
    can_draw,
    lines_as_table,
    new_axes,
    with_commas,
)


def proof_history(
    prover: Callable[..., Any], game: Game, state: State | None = None, **options: Any
) -> "ProofHistory":
    """Run `prover(game, state, **options)`, and chart it."""
    return ProofHistory(*record_history(prover, game, starting_state(game, state), **options))


class ProofHistory:
    """`proof`, `disproof` and `stored` each map the nodes made so far to that figure."""

    def __init__(self, samples: list[Sample], answer: ProofResult):
        self.answer = answer
        self.stored = {each.nodes: each.stored for each in samples}
        self.proof = {each.nodes: each.proof for each in samples if 0 < (each.proof or 0) < inf}
        self.disproof = {each.nodes: each.disproof for each in samples if each.nodes in self.proof}

    def chart(self) -> Chart | Undrawn:
        if not can_draw():
            numbers = {"proof number": self.proof, "disproof number": self.disproof}
            lines: dict[str, Any] = numbers if self.proof else {}
            lines["nodes held in memory"] = self.stored
            ending = f"It ended {self.answer.outcome} after {counted(self.answer.nodes, 'node')}."
            ending += f" It held at most {self.answer.stored:,} at once, perhaps between two rows."
            return lines_as_table(lines, "nodes made so far", "the search's history", ending)
        *left, right = new_axes(3.4, 2 if self.proof else 1, share=False)
        for axes in left:
            axes.plot(self.proof.keys(), self.proof.values(), color=svg.BLUE, label="proof number")
            style = {"color": svg.ORANGE, "linestyle": "--", "label": "disproof number"}
            axes.plot(self.disproof.keys(), self.disproof.values(), **style)
            axes.set(ylabel="the root's numbers (log scale)", yscale="log", ylim=(1, None))
            if self.answer.outcome != "unknown":  # one number falls to 0, which is off the scale
                won = self.answer.outcome == "proven"
                end, number = [*(self.proof if won else self.disproof).items()][-1]
                colour = svg.BLUE if won else svg.ORANGE
                axes.plot([end, self.answer.nodes], [number, 1], color=colour)
                place = {"textcoords": "offset points", "ha": "right", "color": colour}
                axes.annotate(f"{self.answer.outcome} →", (end, 1), (-2, 4), **place)
            axes.legend(loc="lower left")
        right.plot(self.stored.keys(), self.stored.values(), color=svg.GREEN)
        right.set(ylabel="nodes held in memory", ylim=(0, None))
        for axes in *left, right:
            axes.set(xlabel="nodes made so far")
            axes.locator_params(axis="x", nbins=4)
            axes.grid(alpha=0.3)
            with_commas(axes)
        return Chart(right.figure, repr(self))

    def save(self, path: FileName) -> Path:
        """Write a new file, whose name ends in .svg, .png or .pdf."""
        return self.chart().save(path)

    def __repr__(self) -> str:
        found = self.answer
        text = (
            f"A chart of a search that ended {found.outcome} after {counted(found.nodes, 'node')}."
        )
        if self.proof:
            highest = max(filter(None, self.proof.values()))
            text += f" The root's proof number rose to about {highest:,}."
        return f"{text} It held at most {counted(found.stored, 'node')} at once."

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.chart()._repr_mimebundle_()
