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

COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#000000")
"""Okabe and Ito's, which colour-blind readers can tell apart."""
MARKERS = "osD^vPX"
_WIDTH_INCHES = 5.2
_FULL_SIZE_LABEL, _LONGEST_LABEL = 42, 64
_RIGHT_TO_LEFT = re.compile(r"[^A-Za-z\u0600-\u06ff]*[\u0600-\u06ff]")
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
_UNDATED = {"svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None}, "png": {}}


@dataclass(frozen=True)
class Chart:
    name: str
    caption: str
    draw: Callable[[Any], None]
    """Takes matplotlib's axes."""
    height: float = 3.2

    def image(self, kind: str) -> bytes:
        from matplotlib import rc_context
        from matplotlib.figure import Figure

        content = io.BytesIO()
        with rc_context(_STYLE), warnings.catch_warnings(action="ignore"):  # of glyphs that the font lacks
            figure = Figure((_WIDTH_INCHES, self.height), layout="constrained")
            self.draw(figure.subplots())
            figure.savefig(content, format=kind, metadata=_UNDATED[kind])
        return content.getvalue()

    def address(self) -> str:
        return "data:image/svg+xml;base64," + base64.b64encode(self.image("svg")).decode()


def label(value: object) -> str:
    text = printable(one_line(str(value)))
    text = text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"
    return f"\u202b{text}\u202c" if _RIGHT_TO_LEFT.match(text) else text


def style(number: int) -> dict[str, str]:
    return {"color": COLOURS[number % len(COLOURS)], "marker": MARKERS[number % len(MARKERS)]}


def legend(axes: Any) -> None:
    handles, labels = axes.get_legend_handles_labels()
    if handles:
        axes.figure.legend(handles, labels, loc="outside upper center", ncols=4 if max(map(len, labels)) < 9 else 2)


def row_labels(axes: Any, names: Sequence[object]) -> None:
    """A long label is set smaller, so that it leaves room for the data."""
    axes.set_yticks(range(len(names)), list(map(label, names)))
    for text in axes.get_yticklabels():
        text.set_fontsize(9 * _FULL_SIZE_LABEL / max(_FULL_SIZE_LABEL, len(text.get_text())))
    axes.tick_params(axis="y", length=0)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.grid(axis="x")


def lines(
    name: str, caption: str, series: Mapping[str, tuple[Sequence[float], Sequence[float]]], across: str, up: str
) -> Chart:
    def draw(axes: Any) -> None:
        for number, (title, (x, y)) in enumerate(series.items()):
            axes.plot(x, y, label=label(title), **style(number))
        if len(ticks := sorted({value for x, _ in series.values() for value in x})) <= 12:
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
    """Horizontal, so that long labels stay readable. NaN draws no bar."""
    thickness = 0.8 / len(series) if side_by_side else 0.8

    def draw(axes: Any) -> None:
        for number, (title, values) in enumerate(series.items()):
            shift = (number - (len(series) - 1) / 2) * thickness * side_by_side
            axes.barh(
                np.arange(len(names)) + shift, values, thickness, label=label(title), color=style(number)["color"]
            )
        row_labels(axes, names)
        axes.set_xlabel(across)
        legend(axes)

    return Chart(name, caption, draw, 1.2 + min(0.2 * len(names) * (1 + 0.5 * side_by_side), 40))
