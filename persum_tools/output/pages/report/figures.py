"""The two publications' figures, from result rows and from documents."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import Any

import numpy as np

from persum_tools.core.document import Document, Record
from persum_tools.graphs.graph import Edges
from persum_tools.output.pages.report.charts import COLOURS, Chart, bars, label, legend, lines, row_labels, style

_MEASURES = {"f": "F", "r": "recall", "p": "precision"}
_MANY_SYSTEMS = 24
_KEPT = "keep-stopwords"
_MOST_EDGES, _MOST_NUMBERED = 300, 60


def of_rows(tables: dict[str, list[Record]], metric: str | None) -> Iterator[Chart]:
    for part, rows in _by_part(tables.get("scores", []), "system").items():
        yield from _scores(part, rows, metric)
    yield from _ratings(tables.get("topics", []), tables.get("systems", []))
    yield from _answers(tables.get("by_text", []))
    yield from _pyramid_means(tables.get("pyramids", []))


def _by_part(rows: Sequence[Record], first_own: str) -> dict[str, list[Record]]:
    """Rows by their value of persum-stats --by, which stands before the table's own columns."""
    parts = defaultdict(list)
    for row in rows:
        parts[" ".join(str(row[name]) for name in takewhile(first_own.__ne__, row) if name != "table")].append(row)
    return parts


def _scores(part: str, rows: Sequence[Record], metric: str | None) -> Iterator[Chart]:
    """The paper's figures 4 to 9. Like the paper, a full grid shows tfidf only, without stop words and with them."""
    metrics = [row["metric"] for row in rows]
    shown = next(name for name in (metric, "rouge3", "rouge2", *metrics) if name in metrics)
    rows = [row for row in rows if row["metric"] == shown]
    parts_of = {row["system"]: set(row["system"].split("+")[1:]) for row in rows}
    if len(parts_of) > _MANY_SYSTEMS:
        parts_of = {system: parts for system, parts in parts_of.items() if not parts & {"tf", "binary"}} or parts_of
    panels = {"": list(parts_of)}
    if any(_KEPT in parts for parts in parts_of.values()):
        panels = {
            " without stop words": [system for system, parts in parts_of.items() if _KEPT not in parts],
            " with stop words": [system for system, parts in parts_of.items() if _KEPT in parts or not parts],
        }
    for measure, title in _MEASURES.items():
        for panel, systems in panels.items():
            if systems:
                varied = [parts_of[system] for system in systems if parts_of[system]]
                common = set.intersection(*varied) if panel and varied else set()
                caption = f"{part} {shown} {title}{panel}".strip()
                draw = partial(
                    _draw_scores,
                    [row for row in rows if row["system"] in parts_of],
                    systems,
                    common,
                    measure,
                    f"{shown} {title}",
                )
                yield Chart(caption, f"{caption}, with bootstrap intervals", draw, min(1.3 + 0.36 * len(systems), 40))


def _draw_scores(
    rows: Sequence[Record], systems: list[str], unsaid: set[str], measure: str, title: str, axes: Any
) -> None:
    budgets = list(dict.fromkeys(row["budget"] for row in rows))
    for number, budget in enumerate(budgets):
        own = [row for row in rows if row["budget"] == budget and row["system"] in systems]
        places = [systems.index(row["system"]) + 0.7 * ((number + 0.5) / len(budgets) - 0.5) for row in own]
        low, high = ([row.get(f"{measure}_{end}") or row[measure] for row in own] for end in ("low", "high"))
        axes.hlines(places, low, high, style(number)["color"], linewidth=1.2)
        axes.plot(
            [row[measure] for row in own], places, linestyle="", markersize=4, label=label(budget), **style(number)
        )
    axes.update_datalim([(row.get(f"{measure}_{end}") or row[measure], 0) for row in rows for end in ("low", "high")])
    row_labels(axes, ["+".join(part for part in system.split("+") if part not in unsaid) for system in systems])
    axes.set_xlabel(title)
    legend(axes)


def _ratings(topics: Sequence[Record], systems: Sequence[Record]) -> Iterator[Chart]:
    """The paper's figures 2 and 3, and its table 6."""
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
    if systems := [row for row in systems if row["mean_z"] is not None]:
        means = {"": [row["mean_z"] for row in systems]}
        yield bars("systems", "Mean standardized rating", [row["system"] for row in systems], means, "mean z-score")


def _answers(rows: Sequence[Record]) -> Iterator[Chart]:
    if rows:
        means = {(row["group"], row["text"]): row["mean"] for row in rows}
        groups, texts = (list(dict.fromkeys(names)) for names in zip(*means, strict=True))
        series = {group: [means.get((group, text), math.nan) for text in texts] for group in groups}
        yield bars(
            "answers",
            "Mean answer by text, negative questions inverted",
            texts,
            series,
            "mean answer",
            side_by_side=True,
        )


def _pyramid_means(rows: Sequence[Record]) -> Iterator[Chart]:
    """The thesis' figures 14 and 27."""
    parts = {part: {row["ratio"]: row for row in own} for part, own in _by_part(rows, "ratio").items()}
    if rows:
        named = {
            f"{part} {ratio:.0%}".strip(): row for part, own in parts.items() for ratio, row in sorted(own.items())
        }
        yield from _tier_charts("mean", "Mean", named)
        weights = {
            part: (
                [100 * ratio for ratio in sorted(own)],
                [own[ratio].get("mean_weight", math.nan) for ratio in sorted(own)],
            )
            for part, own in parts.items()
        }
        yield lines("mean weight", "Mean sentence weight by ratio", weights, "ratio (%)", "mean weight")


def _tier_charts(name: str, subject: str, pyramids: dict[str, Record]) -> Iterator[Chart]:
    tiers = {title: (range(len(own["tiers"])), own["tiers"]) for title, own in pyramids.items()}
    yield lines(f"{name} tiers", f"{subject} sentences at each weight", tiers, "weight", "sentences")
    new = {title: (range(1, len(own["new_sentences"]) + 1), own["new_sentences"]) for title, own in pyramids.items()}
    yield lines(
        f"{name} new sentences", f"{subject} sentences that each annotator adds", new, "annotator", "new sentences"
    )


def of_pyramids(same_text: Sequence[Document]) -> Iterator[Chart]:
    """The thesis' figures 4 to 13 and 15 to 26, for one text at each of its ratios."""
    pyramids = {f"{own.pyramid['ratio']:.0%}": own.pyramid for own in same_text if own.pyramid}

    def draw_positions(axes: Any) -> None:
        for number, (title, own) in enumerate(pyramids.items()):
            places = np.arange(len(own["weights"])) + 0.8 * ((number + 0.5) / len(pyramids) - 0.5)
            axes.bar(places, own["weights"], 0.8 / len(pyramids), label=title, color=style(number)["color"])
        axes.set(xlabel="sentence", ylabel="weight")
        axes.locator_params(integer=True)
        legend(axes)

    yield from _tier_charts(str(same_text[0].id), "The", pyramids)
    yield Chart(f"{same_text[0].id} positions", "Each sentence's weight, in document order", draw_positions)


def of_graph(document: Document, edges: Edges, shades: Sequence[float]) -> Chart:
    """Sentences around a circle, in document order from the top."""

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
            axes.text(*1.15 * points[number], str(number), ha="center", va="center", fontsize=8)
        axes.set(xlim=(-1.25, 1.25), ylim=(-1.25, 1.25), aspect="equal")
        axes.set_axis_off()

    return Chart(f"{document.id} graph", "The sentence graph: larger is better ranked, thicker is more alike", draw, 5)
