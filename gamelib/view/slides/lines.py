"""A search, a line at a time: its source beside its tree."""

from html import escape

from gamelib.recording.caveats import HOW_TO_READ
from gamelib.recording.replay import MOVER
from gamelib.recording.tracer import Recording
from gamelib.view.drawing.html import block, paragraph
from gamelib.view.drawing.svg import Picture, tag
from gamelib.view.pictures.search_tree import SearchTree, mover_name
from gamelib.view.slides.code import running_source
from gamelib.view.slides.narration import narrate, variables
from gamelib.view.slides.slides import Slides


class LineSlides(Slides):
    jump = "Next value"

    def __init__(self, recording: Recording):
        self._tree, self._steps = SearchTree(recording), recording.steps
        if not self._steps:
            raise ValueError(f"There is nothing to step through. {HOW_TO_READ}")
        self.stops = [step.kind == "return" and not step.is_errand for step in self._steps]
        if self._tree.replay.unreadable:
            self.jump = "Next return"
            self.stops = [step.kind == "return" for step in self._steps]
        elif self._tree.replay.side == MOVER and not self._tree.replay.has_vectors:
            self.switch = "Values for the side to move"

    def html(self, index: int, switched: bool) -> str:
        replay, step = self._tree.replay, self._steps[index]
        root = replay.tree(index + 1)
        node = root.descendant(step.path)
        picture = self._tree.draw(root, step.path, for_mover=switched)
        named = variables(replay, step).items()
        shown = [tag("span", escape(f"{name} = {value}")) for name, value in named]
        if shown and replay.sign(step.home) == -1 and not (replay.unreadable or replay.has_vectors):
            other = mover_name(replay, replay.rival)
            shown.append(tag("span", tag("i", f"(from {escape(other)}'s side)")))
        stopped = self._tree.recording.stopped
        if stopped and index + 1 < len(self._steps):
            stopped = f"At step {len(self._steps):,}: {stopped}"
        tree = tag("div", picture.svg, style=f"flex:0 1 {picture.width:.0f}px")
        code = running_source(step.source, step.statement) + block("variables", *shown)
        return (
            paragraph(self._tree.caveat)
            + paragraph(narrate(replay, index, node), "sentence")
            + block("panes", tree, block("code", code))
            + paragraph(stopped, "error")
        )

    def still(self) -> Picture:
        return self._tree.finished()
