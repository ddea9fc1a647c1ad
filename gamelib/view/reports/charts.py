"""Line and bar charts in the course's colours, each with its numbers as alternative text."""

import base64
import io
import logging
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from importlib.util import find_spec
from itertools import cycle
from pathlib import Path
from typing import Any

from gamelib.view.drawing import svg
from gamelib.view.drawing.files import FileName, picture_path, write_new
from gamelib.view.reports.tables import Table, cell_text, table

_COLOURS = (svg.BLUE, svg.ORANGE, svg.GREEN, svg.MUTED, svg.RED)
_MOST_POINTS = 60  # on a line; beyond that, only about ten are marked and described
_MOST_ROWS = 25  # of a table that stands in for a chart
_DOTS_PER_INCH = 160  # twice what is shown, so that it is sharp on a fine screen


@dataclass(frozen=True, repr=False)
class Chart:
    figure: Any  # a matplotlib Figure
    description: str

    def save(self, path: FileName) -> Path:
        """Write a new file, whose name ends in .svg, .png or .pdf."""
        path, kind = picture_path(path)
        content = io.BytesIO()
        self.figure.savefig(content, format=kind, dpi=300, facecolor=svg.PAPER)
        return write_new(path, content.getvalue())

    def __repr__(self) -> str:
        return self.description

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        png = io.BytesIO()
        self.figure.savefig(
            png, dpi=_DOTS_PER_INCH, facecolor=svg.PAPER, metadata={"Software": None}
        )
        width = round(self.figure.get_figwidth() * _DOTS_PER_INCH / 2)
        data = {"image/png": base64.b64encode(png.getvalue()).decode(), "text/plain": repr(self)}
        return data, {"image/png": {"width": width, "alt": self.description}}


@dataclass(frozen=True, repr=False)
class Undrawn:
    """What a chart shows where there is no matplotlib, as in some browsers: its numbers."""

    subject: str
    numbers: Table
    note: str = ""

    def save(self, path: FileName) -> Path:
        raise ImportError("There is no chart to save: none can be drawn here without matplotlib.")

    def _heading(self) -> str:
        return (
            f"Charts cannot be drawn here without matplotlib, so this table gives {self.subject}."
        )

    def __repr__(self) -> str:
        return f"{self._heading()}\n{self.numbers!r}\n{self.note}".strip()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        note = f"<p>{escape(self.note)}</p>" if self.note else ""
        html = f"<p>{escape(self._heading())}</p>{self.numbers._repr_html_()}{note}"
        return {"text/html": html, "text/plain": repr(self)}, {}


def can_draw() -> bool:
    return find_spec("matplotlib") is not None


def _telling_points(points: Mapping[float, float], most: int) -> set[float]:
    """Up to `most` of a line's x: the ends, the highest, the lowest, and others evenly spaced."""
    xs = sorted(points)
    if len(xs) <= most:
        return {*xs}
    spaced = {xs[n * (len(xs) - 1) // (most - 3)] for n in range(most - 2)}
    return spaced | {min(xs, key=points.__getitem__), max(xs, key=points.__getitem__)}


def lines_as_table(
    lines: Mapping[str, Mapping[float, float]], x_label: str, subject: str, note: str = ""
) -> Undrawn:
    """A column for each line. Long lines are thinned out, and the note then says so."""
    every = {x for points in lines.values() for x in points}
    xs = every
    if len(every) > _MOST_ROWS:
        most = max(5, _MOST_ROWS // len({tuple(points) for points in lines.values()}) - 5)
        xs = {x for points in lines.values() for x in _telling_points(points, most)}
    if xs != every:
        note += (
            f" These are {len(xs)} of {len(every):,} rows, with each column's highest and lowest."
        )
    rows = [[x, *(points.get(x, "") for points in lines.values())] for x in sorted(xs)]
    return Undrawn(subject, table([x_label, *lines], rows), note.strip())


def new_axes(height: float, columns: int = 1, share: bool = True) -> Any:
    """A row of empty axes, which may `share` their scale upwards."""
    # On its first run matplotlib announces its font cache, which would look like a warning.
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, height), layout="constrained")
    row = figure.subplots(1, columns, sharey=share, squeeze=False)[0]
    for axes in row:
        axes.spines[["top", "right"]].set_visible(False)
    return row


def with_commas(axes: Any) -> None:
    """Write 200,000 on the linear axes, and not 200000."""
    for axis in axes.xaxis, axes.yaxis:
        if axis.get_scale() == "linear":
            axis.set_major_formatter(lambda number, _: f"{number:,.10g}")


def line_chart(
    lines: Mapping[str, Mapping[float, float]],
    x_label: str,
    y_label: str,
    *,
    log: bool = False,
    log_x: bool = False,
    levels: Mapping[str, float] | None = None,
) -> Chart | Undrawn:
    """One line for each {x: y} in `lines`. With `log`, equal steps up are equal factors.

    `log_x` does the same for steps across. Each of `levels` is a dashed line at that height.
    """
    if not can_draw():
        note = " ".join(f"{name}: {cell_text(y)}." for name, y in (levels or {}).items())
        return lines_as_table(lines, x_label, f"{y_label} against {x_label}", note)
    [axes] = new_axes(3.8)
    axes.set(xscale="log" if log_x else "linear", yscale="log" if log else "linear")
    description = f"A chart of {y_label} against {x_label}."
    for (name, points), colour, marker in zip(lines.items(), cycle(_COLOURS), cycle("os^Dv")):
        every = 1 if len(points) <= _MOST_POINTS else len(points) // 10
        style = {"color": colour, "marker": marker, "markevery": every, "label": name}
        axes.plot(list(points), list(points.values()), **style)
        pairs = ", ".join(
            f"{cell_text(y)} at {cell_text(x)}" for x, y in [*points.items()][::every]
        )
        description += f"\n{name}: {pairs}."
    for name, height in (levels or {}).items():
        axes.axhline(height, color=svg.INK, linestyle="--", linewidth=1)
        place = {"xycoords": ("axes fraction", "data"), "textcoords": "offset points"}
        axes.annotate(name, (1, height), (4, 0), va="center", **place)
        description += f"\n{name}: {cell_text(height)}."
    xs = sorted({x for points in lines.values() for x in points})
    if len(xs) <= 15:
        axes.set_xticks(xs, list(map(cell_text, xs)) if log_x else None)
        axes.set_xticks([], minor=True)
    axes.set_xlabel(f"{x_label} (log scale)" if log_x else x_label)
    axes.set_ylabel(f"{y_label} (log scale)" if log else y_label)
    if len(xs) > _MOST_POINTS:
        with_commas(axes)
    axes.grid(alpha=0.3)
    axes.legend()
    return Chart(axes.figure, description)


def draw_bars(
    axes: Any, names: list[str], sizes: list[float], texts: list[str], label: str
) -> None:
    bars = axes.barh(range(len(names)), sizes, color=svg.BLUE, height=0.6, tick_label=names)
    axes.bar_label(bars, texts, padding=4)
    axes.set(xlabel=label, ylim=(len(names) - 0.5, -0.5))
    axes.margins(x=0.25)
    axes.locator_params(axis="x", nbins=4)
