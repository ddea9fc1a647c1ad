"""Go back and forth through the steps of a search."""

from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from typing import Any

import ipywidgets

from gamelib.core.arguments import check_count, check_switch
from gamelib.core.errors import quote
from gamelib.core.game import Game, State
from gamelib.view.drawing.files import FileName, check_new, converted, picture_path, write_new
from gamelib.view.drawing.svg import Picture
from gamelib.view.recorders import search_call, slides_of
from gamelib.view.slides.slides import Slides
from gamelib.view.widgets.panel import Panel, checkbox
from gamelib.view.widgets.saved_steps import step_pictures

_MOST_SAVED = 500  # steps at a time


def step_through(
    search: Callable[..., Any], game: Game, state: State | None = None, *args: Any, **options: Any
) -> "Stepper":
    """Run `search(game, state, *args, **options)`, and replay it a line or a phase at a time."""
    return Stepper(slides_of(search_call(search, game, state, args, options)))


class Stepper(Panel):
    def __init__(self, slides: Slides):
        if not slides.stops:
            raise ValueError("There is nothing to step through: the search made no steps.")
        super().__init__()
        self._slides, first = slides, slides.first
        steps = {"value": first, "min": first, "max": first + len(slides.stops) - 1}
        self._slider = ipywidgets.IntSlider(**steps, layout={"width": "250px"})
        player = ipywidgets.Play(**steps, interval=slides.interval, show_repeat=False)
        self._link = ipywidgets.link((player, "value"), (self._slider, "value"))
        self._controls = [
            self._button("Back", lambda: self._go(self._slider.value - 1)),
            self._button("Forward", lambda: self._go(self._slider.value + 1)),
            self._button(slides.jump, lambda: self._go(self._next_stop())),
            player,
            self._watch(self._slider),
        ]
        self._switch = checkbox(slides.switch)
        if slides.switch:
            self._controls.append(self._watch(self._switch))
        self._do()

    def save(
        self, path: FileName, steps: Iterable[int] | None = None, *, jumps: bool = False
    ) -> list[Path]:
        """Write a new picture for each step: for "step.png", step-001.png, step-002.png and so on.

        `steps` are the slider's numbers. `jumps` keeps only those where the third button stops.
        """
        path, kind = picture_path(path)
        numbers, first = self._chosen(steps, check_switch("jumps", jumps)), self._slides.first
        digits = max(3, len(str(self._slider.max)))
        paths = [path.with_stem(f"{path.stem}-{number:0{digits}}") for number in numbers]
        check_new(paths)
        pictures = step_pictures(
            [self._slides.html(n - first, self._switch.value) for n in numbers]
        )
        contents = [converted(each.svg, kind, each.width * each.height) for each in pictures]
        return list(map(write_new, paths, contents))

    def _chosen(self, steps: Iterable[int] | None, jumps: bool) -> list[int]:
        first, last = self._slider.min, self._slider.max
        steps = range(first, last + 1) if steps is None else steps
        if not isinstance(steps, Iterable):
            raise ValueError(f"steps must be a list or a range of numbers, not {quote(steps)}.")
        checked = (check_count("A step", step, first, last) for step in steps)
        wanted = (n for n in checked if not jumps or self._slides.stops[n - first] or n == last)
        numbers = list(islice(wanted, _MOST_SAVED + 1))
        if not 0 < len(numbers) <= _MOST_SAVED:
            raise ValueError(
                f"From 1 to {_MOST_SAVED} steps can be saved at a time. Choose among steps {first} "
                f"to {last:,}, as with steps=range({first}, {min(last + 1, 20)})."
            )
        return sorted(set(numbers))

    def _next_stop(self) -> int:
        numbered = enumerate(self._slides.stops, self._slides.first)
        ahead = (number for number, stop in numbered if stop and number > self._slider.value)
        return next(ahead, int(self._slider.max))

    def _go(self, step: int) -> None:
        self._slider.value = step  # the slider keeps it in range

    def _html(self) -> str:
        return self._slides.html(self._slider.value - self._slides.first, self._switch.value)

    def _still(self) -> Picture:
        return self._slides.still()
