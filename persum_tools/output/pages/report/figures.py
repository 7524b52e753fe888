"""The two publications' figures of ratings, answers, pyramids and graphs."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from persum_tools.core.document import Record
from persum_tools.graphs.graph import Edges
from persum_tools.output.pages.report.charts import COLOURS, Chart, bars, legend, lines, style
from persum_tools.output.tables.standings import by_part

# The drawn graph has only this many of its heaviest edges.
_MOST_EDGES = 300
# At most this many of its sentences show their rank.
_MOST_NUMBERED = 60


def of_rows(table: str, rows: Sequence[Record]) -> Iterator[Chart]:
    """Give the charts that go with the rows of one table of persum-stats, if any do."""
    charts = {"topics": _topics, "systems": _systems, "by_text": _answers, "pyramids": _pyramid_means}
    return charts[table](rows) if table in charts else iter(())


def _topics(topics: Sequence[Record]) -> Iterator[Chart]:
    """Yield the paper's figures 2 and 3: each topic's summarizability, and its number of documents."""
    if topics := [row for row in topics if row["class"]]:
        names = [row["topic"] for row in topics]
        classes = {
            kind: [row["summarizability"] if row["class"] == kind else math.nan for row in topics]
            for kind in ("high", "agnostic", "low")
        }
        yield bars("summarizability", "Summarizability of each topic", names, classes, "mean z-score")
        if any("documents" in row for row in topics):
            counts = {"": [row.get("documents", math.nan) for row in topics]}
            yield bars("documents", "Documents per topic, the most summarizable first", names, counts, "documents")


def _systems(systems: Sequence[Record]) -> Iterator[Chart]:
    """Yield the paper's table 6 as a chart of each system's mean z-score."""
    if systems := [row for row in systems if row["mean_z"] is not None]:
        means = {"": [row["mean_z"] for row in systems]}
        yield bars("systems", "Mean z-score, best first", [row["system"] for row in systems], means, "mean z-score")


def _answers(rows: Sequence[Record]) -> Iterator[Chart]:
    """Yield a chart of each group's mean answer about each text."""
    means = {(row["group"], row["text"]): row["mean"] for row in rows}
    groups = list(dict.fromkeys(row["group"] for row in rows))
    texts = list(dict.fromkeys(row["text"] for row in rows))
    series = {group: [means.get((group, text), math.nan) for text in texts] for group in groups}
    yield bars("answers", "Mean answer by text", texts, series, "mean answer", side_by_side=True)


def _pyramid_means(rows: Sequence[Record]) -> Iterator[Chart]:
    """Yield the thesis' figures 14 and 27: the mean tiers, and the mean weight at each ratio."""
    parts = {part: {row["ratio"]: row for row in own} for part, own in by_part(rows, "ratio").items()}
    named = {f"{part} {ratio:.0%}".strip(): row for part, own in parts.items() for ratio, row in sorted(own.items())}
    yield from _tier_charts("mean", "Mean number of", named)
    if any(len(own) > 1 for own in parts.values()):
        weights = {
            part: (
                [100 * ratio for ratio in sorted(own)],
                [own[ratio].get("mean_weight", math.nan) for ratio in sorted(own)],
            )
            for part, own in parts.items()
        }
        yield lines("mean weight", "Mean sentence weight by ratio", weights, "ratio (%)", "mean weight")


def _tier_charts(name: str, subject: str, pyramids: dict[str, Record]) -> Iterator[Chart]:
    """Yield a chart of the sentences in each tier, and one of the sentences that each annotator adds."""
    tiers = {title: (range(len(own["tiers"])), own["tiers"]) for title, own in pyramids.items()}
    yield lines(
        f"{name} tiers", f"{subject} sentences at each weight", tiers, "weight: annotators who chose it", "sentences"
    )
    new = {title: (range(1, len(own["new_sentences"]) + 1), own["new_sentences"]) for title, own in pyramids.items()}
    yield lines(
        f"{name} new sentences", f"{subject} sentences that each annotator adds", new, "annotator", "new sentences"
    )


def of_pyramids(name: str, pyramids: dict[str, Record]) -> Iterator[Chart]:
    """Yield the thesis' figures 4 to 13 and 15 to 26, for the pyramids of one text by their titles."""

    def draw_positions(axes: Any) -> None:
        for number, (title, own) in enumerate(pyramids.items()):
            places = np.arange(len(own["weights"])) + 0.8 * ((number + 0.5) / len(pyramids) - 0.5)
            axes.bar(places, own["weights"], 0.8 / len(pyramids), label=title, color=style(number)["color"])
        axes.set(xlabel="sentence", ylabel="weight")
        axes.locator_params(integer=True)
        legend(axes)

    yield from _tier_charts(name, "Number of", pyramids)
    yield Chart(f"{name} positions", "Each sentence's weight, in document order", draw_positions)


def of_graph(name: str, edges: Edges, ranks: Sequence[int], shades: Sequence[float]) -> Chart:
    """Draw a document's sentences around a circle, in order from the top, with lines between those that are alike."""

    def draw(axes: Any) -> None:
        from matplotlib.collections import LineCollection

        angles = 2 * np.pi * np.arange(len(shades)) / len(shades)
        points = np.column_stack((np.sin(angles), np.cos(angles)))
        heaviest = np.argsort(edges.weights, kind="stable")[-_MOST_EDGES:]
        strengths = edges.weights[heaviest] / edges.weights.max(initial=1e-9)
        segments = list(np.stack((points[edges.left[heaviest]], points[edges.right[heaviest]]), axis=1))
        axes.add_collection(LineCollection(segments, linewidths=0.3 + 3 * strengths, colors=COLOURS[0], alpha=0.45))
        size = min(1, 25 / len(shades)) ** 2 * (90 + 330 * np.array(shades))
        axes.scatter(
            *points.T, size + 4, shades, cmap="YlOrBr", vmin=-0.1, vmax=1.6, edgecolors="#555", linewidths=0.4, zorder=3
        )
        for number in range(0, len(shades), math.ceil(len(shades) / _MOST_NUMBERED)):
            axes.text(*1.15 * points[number], str(ranks[number]), ha="center", va="center", fontsize=8)
        axes.set(xlim=(-1.25, 1.25), ylim=(-1.25, 1.25), aspect="equal")
        axes.set_axis_off()

    caption = (
        "The sentence graph. Sentences run clockwise from the top, each with its rank, and better ones are larger. "
        f"A thicker line joins sentences that are more alike; at most the {_MOST_EDGES} strongest are drawn."
    )
    return Chart(f"{name} graph", caption, draw, 4.8)
