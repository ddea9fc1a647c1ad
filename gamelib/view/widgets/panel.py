"""What the widgets share: a surface to click, visible errors, and a still picture."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from gamelib.core.arguments import check_count
from gamelib.recording.watchdog import time_limit
from gamelib.view.drawing.html import paragraph
from gamelib.view.drawing.svg import Picture, captioned

_VIEW = "application/vnd.jupyter.widget-view+json"
_LONGEST = 60  # seconds for whatever a click sets off, in a browser


class Canvas(anywidget.AnyWidget):
    """Shows `html`, and tells Python the `data-key` of whatever is clicked in it."""

    _esm = Path(__file__).with_name("canvas.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("canvas.css").read_text(encoding="utf-8")
    html = traitlets.Unicode().tag(sync=True)

    def _bundle_of(self, box: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """What displays `box`, which holds this canvas or will.

        In ipywidgets 7 a box has no bundle. And Colab draws a canvas only in an output that has
        the metadata which anywidget gives it.
        """
        data, metadata = self._repr_mimebundle_() or ({}, {})
        return {_VIEW: {**data[_VIEW], "model_id": box.model_id}}, metadata


@contextmanager
def _noting(problems: list[str]) -> Iterator[None]:
    try:
        with time_limit(_LONGEST):
            yield
    except KeyboardInterrupt:
        problems.append("Interrupted. You can carry on from here.")
    except Exception as error:
        problems.append(f"{type(error).__name__}: {error}")


class Panel:
    """A widget: some controls, and a canvas that is redrawn after everything the student does."""

    def __init__(self) -> None:
        self._canvas = Canvas()
        self._canvas.on_msg(lambda _, sent, __: self._do(lambda: self._click(sent["key"])))
        self._controls: list[Any] = []

    def _html(self) -> str:
        raise NotImplementedError

    def _still(self) -> Picture:
        """What a reader without a kernel sees."""
        raise NotImplementedError

    def _click(self, key: str) -> None:
        """Only a panel that draws something clickable needs this."""

    def _do(self, action: Callable[[], object] = lambda: None) -> None:
        """Act, then redraw. Jupyter would hide an error in a callback, so show it here."""
        problems: list[str] = []
        html = ""
        with _noting(problems):
            action()
        with _noting(problems):
            html = self._html()
        shown = "".join(paragraph(problem, "error") for problem in dict.fromkeys(problems))
        self._canvas.html = html + shown

    def _button(self, label: str, action: Callable[[], object]) -> Any:
        button = ipywidgets.Button(description=label, layout={"width": "auto"})
        button.on_click(lambda _: self._do(action))
        return button

    def _watch(self, control: Any, action: Callable[[], object] = lambda: None) -> Any:
        control.observe(lambda _: self._do(action), "value")
        return control

    def __repr__(self) -> str:
        return self._still().description

    def _live(self) -> Any:
        controls = ipywidgets.HBox(self._controls, layout={"flex_flow": "row wrap"})
        return ipywidgets.VBox([controls, self._canvas])

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self._still()._repr_mimebundle_()
        view, about_view = self._canvas._bundle_of(self._live())
        return view | data, about_view | metadata


class Drill(Panel):
    """A panel that asks a seeded question. Its button "Another" goes on to the next seed."""

    def __init__(self, seed: int):
        super().__init__()
        self._seed = check_count("seed", seed)
        self._controls = [self._button("Another", self._another)]
        self._ask()
        self._do()

    def _ask(self) -> None:
        """Make the question for `_seed`, and forget the student's answers."""
        raise NotImplementedError

    def _question(self) -> Picture:
        raise NotImplementedError

    def _another(self) -> None:
        self._seed += 1
        self._ask()

    def _still(self) -> Picture:
        return captioned(self._question(), "Run this cell to try the drill.")


def checkbox(label: str, value: bool = False) -> Any:
    layout = {"width": "auto", "margin": "2px 10px"}
    return ipywidgets.Checkbox(value, description=label, indent=False, layout=layout)


class Offer:
    """A button that opens the panel that `make` returns. `otherwise` is its plain text."""

    def __init__(self, label: str, make: Callable[[], Panel], otherwise: str):
        self._make, self._otherwise = make, otherwise
        button = ipywidgets.Button(description=label, layout={"width": "max-content"})
        button.on_click(self._accept)
        self._box = ipywidgets.VBox([button])
        self._problem = Canvas()

    def _accept(self, button: Any) -> None:
        """The button stays, or the keyboard would lose its place."""
        problems: list[str] = []
        with _noting(problems):
            self._panel = self._make()
            self._box.children = [button, self._panel._live()]
        if problems:
            self._problem.html = paragraph(problems[0], "error")
            self._box.children = [button, self._problem]

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        view, about_view = self._problem._bundle_of(self._box)
        return view | {"text/plain": self._otherwise}, about_view
