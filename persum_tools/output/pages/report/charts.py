"""A chart, and the few shapes that all figures are drawn with."""

import base64
import io
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from persum_tools.core.text import one_line, printable

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#000000")
# matplotlib's code for the shape that goes with each colour.
MARKERS = "osD^vPX"
# The width of every figure.
_WIDTH_INCHES = 5.2
# A row's label with more characters is set smaller.
_FULL_SIZE_LABEL = 42
# A label with more characters is cut short.
_LONGEST_LABEL = 64
# An axis with at most this many distinct values has a tick at each.
_MOST_TICKS = 12
# The share of a row's height that its bars fill.
_BAR_HEIGHT = 0.8
# A text whose first letter is Persian.
_RIGHT_TO_LEFT = re.compile(r"[^A-Za-z\u0600-\u06ff]*[\u0600-\u06ff]")
# matplotlib's settings for every figure.
_STYLE: dict[Any, Any] = {
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e4e4e4",
    "legend.frameon": False,
    "text.parse_math": False,  # a $ in a user's label is a dollar sign
    "svg.hashsalt": "persum",
    "savefig.dpi": 200,
}
# For each format, the metadata that keeps the date out, so that the same input gives the same file.
_UNDATED = {"svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None}, "png": {}}


@dataclass(frozen=True)
class Chart:
    """A figure that is drawn only when its image is asked for."""

    name: str
    caption: str
    # It takes matplotlib's axes.
    draw: Callable[[Any], None]
    height: float = 3.2

    def image(self, kind: str) -> bytes:
        """Draw it as "svg", "png" or "pdf"."""
        from matplotlib import rc_context
        from matplotlib.figure import Figure

        content = io.BytesIO()
        with rc_context(_STYLE), warnings.catch_warnings(action="ignore"):  # of glyphs that the font lacks
            figure = Figure((_WIDTH_INCHES, self.height), layout="constrained")
            self.draw(figure.subplots())
            figure.savefig(content, format=kind, metadata=_UNDATED[kind])
        return content.getvalue()

    def address(self) -> str:
        """Give its SVG as an address that holds the image itself."""
        return "data:image/svg+xml;base64," + base64.b64encode(self.image("svg")).decode()


def label(value: object) -> str:
    """Give a user's value as a label: on one line, not too long, and right to left if it is Persian."""
    text = printable(one_line(str(value)))
    text = text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"
    return f"\u202b{text}\u202c" if _RIGHT_TO_LEFT.match(text) else text


def style(number: int) -> dict[str, str]:
    """Give the colour and the marker of the series of this number."""
    return {"color": COLOURS[number % len(COLOURS)], "marker": MARKERS[number % len(MARKERS)]}


def legend(axes: Any) -> None:
    handles, labels = axes.get_legend_handles_labels()
    if handles:
        axes.figure.legend(handles, labels, loc="outside upper center", ncols=4 if max(map(len, labels)) < 9 else 2)


def row_labels(axes: Any, names: Sequence[object]) -> None:
    """Name the rows of a chart from the top. A long name is set smaller, so that it leaves room for the data."""
    axes.set_yticks(range(len(names)), list(map(label, names)))
    for text in axes.get_yticklabels():
        text.set_fontsize(9 * _FULL_SIZE_LABEL / max(_FULL_SIZE_LABEL, len(text.get_text())))
    axes.tick_params(axis="y", length=0)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.grid(axis="x")


def lines(
    name: str, caption: str, series: Mapping[str, tuple[Sequence[float], Sequence[float]]], across: str, up: str
) -> Chart:
    """Make a line chart from the x and y values of each series. `across` and `up` name the axes."""

    def draw(axes: Any) -> None:
        for number, (title, (x, y)) in enumerate(series.items()):
            axes.plot(x, y, label=label(title), **style(number))
        ticks = sorted({value for x, _ in series.values() for value in x})
        if len(ticks) <= _MOST_TICKS:
            axes.set_xticks(ticks)
        axes.set(xlabel=across, ylabel=up, ylim=(0, None))
        axes.grid(axis="y")
        legend(axes)

    return Chart(name, caption, draw)


def bars(
    name: str,
    caption: str,
    names: Sequence[object],
    series: Mapping[str, Sequence[float]],
    across: str,
    *,
    side_by_side: bool = False,
) -> Chart:
    """Make a chart with a horizontal bar for each name in each series. NaN draws no bar."""
    thickness = _BAR_HEIGHT / len(series) if side_by_side else _BAR_HEIGHT

    def draw(axes: Any) -> None:
        for number, (title, values) in enumerate(series.items()):
            shift = (number - (len(series) - 1) / 2) * thickness if side_by_side else 0
            axes.barh(
                np.arange(len(names)) + shift, values, thickness, label=label(title), color=style(number)["color"]
            )
        row_labels(axes, names)
        axes.set_xlabel(across)
        legend(axes)

    inches_each = 0.3 if side_by_side else 0.2
    return Chart(name, caption, draw, height=1.2 + min(inches_each * len(names), 40))
