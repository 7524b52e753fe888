"""Systems' scores as points with intervals: sorted, with the baseline marked, and saying what they leave out."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from persum_tools.evaluation.statistics.comparison import ORACLE
from persum_tools.evaluation.statistics.observations import NO_BUDGET
from persum_tools.evaluation.statistics.panel import Member
from persum_tools.output.pages.report.charts import COLOURS, Chart, label, legend, row_labels, style
from persum_tools.output.tables.published import counted, listed
from persum_tools.output.tables.standings import Measure, Standing

# What an axis calls each part of a ROUGE score.
_FIELDS = {"f": "F", "r": "recall", "p": "precision"}
# A chart of one budget shows at most this many systems, and the baseline.
_MOST_RANKED = 60
# A chart of all budgets shows at most this many, and the baseline.
_MOST_AT_ALL_BUDGETS = 24
# The option in the name of a sweep's system that keeps stop words.
_KEPT = "keep-stopwords"
# The colour of the baseline's name and line.
_BASELINE_COLOUR = COLOURS[4]


def axis_name(measure: Measure) -> str:
    return f"{measure.label} {_FIELDS.get(measure.field, '')}".strip()


def scaled_name(measure: Measure) -> str:
    return f"{axis_name(measure)} × 100" if measure.scale == 100 else axis_name(measure)


def ranking(standing: Standing, measure: Measure) -> list[Chart]:
    """Give a chart of one budget's systems, best first, or no chart if they all tie."""
    ranked = [member for member, _ in standing.ranked(measure)]
    if not ranked or (len(ranked) > 1 and standing.leaders(measure) == ranked):
        return []
    members = [own for place, own in enumerate(ranked) if place < _MOST_RANKED or own.system == standing.baseline]
    name = " ".join(filter(None, (standing.part, axis_name(measure), *standing.budgets[:1])))
    order = "highest" if measure.better == "neither" else "best"
    notes = [f"{axis_name(measure)}, {order} first, with bootstrap intervals."]
    if any(member.system == standing.baseline for member in members):
        notes.append("The dashed line is the baseline.")
    if len(members) < len(ranked):
        notes.append(f"It leaves out {counted(len(ranked) - len(members), 'weaker system')}, which the table has.")
    if ceiling := _oracle_scores(standing, measure):
        notes.append(f"It leaves out the oracle, which sees the references and scores {listed(ceiling)}.")
    draw = partial(_draw_ranking, standing, measure, members)
    return [Chart(name, " ".join(notes), draw, _height(members, 0.2))]


def overview(standing: Standing, measure: Measure) -> Iterator[Chart]:
    """Yield the paper's figures 4 to 9: every system's recall and precision, and its F if there are several budgets."""
    if measure.field != "f":
        return
    systems = list(dict.fromkeys(member.system for member, _ in standing.ranked(measure)))
    has_budgets = len(standing.budgets) > 1
    for field in ("f", "r", "p") if has_budgets else ("r", "p"):
        own = measure._replace(field=field)
        means = _mean_over_budgets(standing, own)
        for panel, candidates in _panels(systems).items():
            ordered = sorted(candidates, key=lambda system: -means[system])
            shown = [
                name for place, name in enumerate(ordered) if place < _MOST_AT_ALL_BUDGETS or name == standing.baseline
            ]
            if not shown:
                continue
            notes = [f"{axis_name(own)}{panel}, {'best on average' if has_budgets else 'best'} first."]
            if len(shown) < len(systems):
                notes.append(f"It shows {len(shown)} of the {len(systems)} systems, and the table has them all.")
            if _oracle_scores(standing, own):
                notes.append("It leaves out the oracle.")
            draw = partial(_draw_budgets, standing, own, shown)
            height = _height(shown, 0.14 + 0.06 * max(1, len(standing.budgets)))
            yield Chart(f"{standing.part} {axis_name(own)}{panel}", " ".join(notes), draw, height + 0.3)


def _panels(systems: list[str]) -> dict[str, list[str]]:
    """Give the systems of each chart, by the end of its title.

    A sweep's full grid is too much for one. Like the paper, it then shows tfidf only, without stop words and with them.
    A system without options, such as the baseline, is in both.
    """
    options = {system: set(system.split("+")[1:]) for system in systems}
    tfidf = [system for system in systems if not options[system] & {"tf", "binary"}]
    is_full_grid = len(tfidf) < len(systems) and any(_KEPT in options[system] for system in tfidf)
    if len(systems) <= _MOST_AT_ALL_BUDGETS or not is_full_grid:
        return {"": systems}
    return {
        " with tfidf, without stop words": [system for system in tfidf if _KEPT not in options[system]],
        " with tfidf and stop words": [system for system in tfidf if _KEPT in options[system] or not options[system]],
    }


def _mean_over_budgets(standing: Standing, measure: Measure) -> dict[str, float]:
    means: dict[str, list[float]] = {}
    for member, mean in standing.ranked(measure):
        means.setdefault(member.system, []).append(mean)
    return {system: float(np.mean(own)) for system, own in means.items()}


def _oracle_scores(standing: Standing, measure: Measure) -> list[str]:
    means = [standing.mean(member, measure) for member in standing.scores if member.system == ORACLE]
    return [measure.shown(mean) for mean in means if mean is not None]


def _height(rows: Sequence[object], inches_each: float) -> float:
    return 0.9 + inches_each * len(rows)


def _plot(standing: Standing, measure: Measure, places: dict[Member, float], axes: Any, **look: Any) -> None:
    """Draw each member's mean and interval at the height that `places` gives it."""
    rows = [standing.scores[member][measure.name] for member in places]

    def values(field: str) -> list[float]:
        """Give one field of each row. A mean without an interval is its own bound."""
        return [measure.scale * (row[measure.field] if row[field] is None else row[field]) for row in rows]

    means, lows, highs = values(measure.field), values(f"{measure.field}_low"), values(f"{measure.field}_high")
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
    """Draw a row for each system, with a point in it for each budget."""
    members = [member for member, _ in standing.ranked(measure) if member.system in systems]
    budgets = [budget for budget in (*standing.budgets, NO_BUDGET) if any(own.budget == budget for own in members)]
    for number, budget in enumerate(budgets):
        shift = 0.7 * ((number + 0.5) / len(budgets) - 0.5)
        places = {member: systems.index(member.system) + shift for member in members if member.budget == budget}
        _plot(standing, measure, places, axes, label=label(budget) if len(budgets) > 1 else "", **style(number))
    _label_rows(standing, measure, systems, axes)
    legend(axes)
