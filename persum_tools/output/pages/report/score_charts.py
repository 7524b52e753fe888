"""Systems' scores as points with intervals: sorted, with the baseline marked, and saying what they leave out."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from persum_tools.evaluation.statistics.comparison import ORACLE, merit
from persum_tools.evaluation.statistics.observations import NO_BUDGET
from persum_tools.evaluation.statistics.panel import Member
from persum_tools.output.pages.report.charts import COLOURS, Chart, label, legend, row_labels, style
from persum_tools.output.tables.published import counted, listed
from persum_tools.output.tables.standings import Measure, Standing

_FIELDS = {"f": "F", "r": "recall", "p": "precision"}
_MOST_RANKED, _MOST_AT_ALL_BUDGETS = 60, 24
_KEPT = "keep-stopwords"
_BASELINE_COLOUR = COLOURS[4]


def axis_name(measure: Measure) -> str:
    return f"{measure.label} {_FIELDS.get(measure.field, '')}".strip()


def scaled_name(measure: Measure) -> str:
    return f"{axis_name(measure)} × 100" if measure.scale == 100 else axis_name(measure)


def ranking(standing: Standing, measure: Measure) -> list[Chart]:
    """One budget's systems, unless they all tie."""
    ranked = standing.ranked(measure)
    if not ranked or (len(ranked) > 1 and len({merit(mean, measure.better) for _, mean in ranked}) == 1):
        return []
    members = [own for place, (own, _) in enumerate(ranked) if place < _MOST_RANKED or own.system == standing.baseline]
    name = " ".join(filter(None, (standing.part, axis_name(measure), standing.budgets[0] if standing.budgets else "")))
    order = "highest" if measure.better == "neither" else "best"
    notes = [f"{axis_name(measure)}, {order} first, with bootstrap intervals."]
    notes += ["The dashed line is the baseline."] * any(member.system == standing.baseline for member in members)
    if len(members) < len(ranked):
        notes.append(f"It leaves out {counted(len(ranked) - len(members), 'weaker system')}, which the table has.")
    draw = partial(_draw_ranking, standing, measure, members)
    return [Chart(name, " ".join(notes + _ceiling(standing, measure)), draw, _height(members, 0.2))]


def overview(standing: Standing, measure: Measure) -> Iterator[Chart]:
    """The paper's figures 4 to 9. Like the paper, a full grid shows tfidf only, without stop words and with them."""
    if measure.field != "f":
        return
    options_of = {member.system: set(member.system.split("+")[1:]) for member, _ in standing.ranked(measure)}
    panels = {"": list(options_of)}
    if len(options_of) > _MOST_AT_ALL_BUDGETS:
        tfidf = {system: options for system, options in options_of.items() if not options & {"tf", "binary"}}
        if len(tfidf) < len(options_of) and any(_KEPT in options for options in tfidf.values()):
            panels = {
                " with tfidf, without stop words": [system for system in tfidf if _KEPT not in tfidf[system]],
                " with tfidf and stop words": [
                    system for system in tfidf if _KEPT in tfidf[system] or not tfidf[system]
                ],
            }
    for field in _FIELDS if len(standing.budgets) > 1 else ("r", "p"):
        own = measure._replace(field=field)
        for panel, candidates in panels.items():
            means = _mean_over_budgets(standing, own)
            ordered = sorted(candidates, key=lambda system: -means[system])
            shown = [
                name for place, name in enumerate(ordered) if place < _MOST_AT_ALL_BUDGETS or name == standing.baseline
            ]
            notes = [f"{axis_name(own)}{panel}, best{' on average' * (len(standing.budgets) > 1)} first."]
            if len(shown) < len(options_of):
                notes.append(f"It shows {len(shown)} of the {len(options_of)} systems, and the table has them all.")
            notes += ["It leaves out the oracle."] * bool(_ceiling(standing, own))
            if shown:
                draw = partial(_draw_budgets, standing, own, shown)
                height = _height(shown, 0.14 + 0.06 * max(1, len(standing.budgets)))
                yield Chart(f"{standing.part} {axis_name(own)}{panel}", " ".join(notes), draw, height + 0.3)


def _mean_over_budgets(standing: Standing, measure: Measure) -> dict[str, float]:
    means: dict[str, list[float]] = {}
    for member, mean in standing.ranked(measure):
        means.setdefault(member.system, []).append(mean)
    return {system: float(np.mean(own)) for system, own in means.items()}


def _ceiling(standing: Standing, measure: Measure) -> list[str]:
    means = [standing.mean(member, measure) for member in standing.scores if member.system == ORACLE]
    shown = [measure.shown(mean) for mean in means if mean is not None]
    return [f"It leaves out the oracle, which sees the references and scores {listed(shown)}."] if shown else []


def _height(rows: Sequence[object], inches_each: float) -> float:
    return 0.9 + inches_each * len(rows)


def _plot(standing: Standing, measure: Measure, places: dict[Member, float], axes: Any, **look: Any) -> None:
    rows = [standing.scores[member][measure.name] for member in places]
    means, lows, highs = (
        [measure.scale * (row[measure.field] if row[name] is None else row[name]) for row in rows]
        for name in (measure.field, f"{measure.field}_low", f"{measure.field}_high")
    )
    axes.hlines(list(places.values()), lows, highs, look["color"], linewidth=1.2)
    axes.plot(means, list(places.values()), linestyle="", markersize=4, **look)


def _label_rows(standing: Standing, measure: Measure, systems: Sequence[str], axes: Any) -> None:
    row_labels(axes, [f"{system} (baseline)" if system == standing.baseline else system for system in systems])
    for system, text in zip(systems, axes.get_yticklabels(), strict=True):
        if system == standing.baseline:
            text.set(color=_BASELINE_COLOUR, weight="bold")
    axes.set_xlabel(label(scaled_name(measure)))
    axes.tick_params(labeltop=len(systems) > _MOST_AT_ALL_BUDGETS)


def _draw_ranking(standing: Standing, measure: Measure, members: Sequence[Member], axes: Any) -> None:
    _plot(standing, measure, {member: place for place, member in enumerate(members)}, axes, **style(0))
    for member in members:
        if member.system == standing.baseline:
            mean = measure.scale * (standing.mean(member, measure) or 0)
            axes.axvline(mean, color=_BASELINE_COLOUR, linestyle="--", linewidth=1)
    _label_rows(standing, measure, [member.system for member in members], axes)


def _draw_budgets(standing: Standing, measure: Measure, systems: Sequence[str], axes: Any) -> None:
    members = [member for member, _ in standing.ranked(measure) if member.system in systems]
    budgets = [budget for budget in (*standing.budgets, NO_BUDGET) if any(own.budget == budget for own in members)]
    for number, budget in enumerate(budgets):
        shift = 0.7 * ((number + 0.5) / len(budgets) - 0.5)
        places = {member: systems.index(member.system) + shift for member in members if member.budget == budget}
        _plot(standing, measure, places, axes, label=label(budget) if len(budgets) > 1 else "", **style(number))
    _label_rows(standing, measure, systems, axes)
    legend(axes)
