"""Result rows as sections, with each table explained in plain words."""

from collections.abc import Iterator, Mapping, Sequence

from persum_tools.core.document import Record
from persum_tools.evaluation.statistics.significance import SIGNIFICANCE
from persum_tools.output.pages.report import figures, scores
from persum_tools.output.pages.report.sections import Answer, Part, ReportSection, p_value, plain_table, quoted
from persum_tools.output.tables.published import correlation_tables, counted, listed
from persum_tools.output.tables.standings import TABLES, Standing, grouped, standings

_EXPLAINED = {
    "systems": (
        "How each system was rated",
        "Some judges are stricter than others, so each rating is also given as a z-score: how many standard "
        "deviations it lies above that judge's own mean. 0 is average, and higher is better.",
    ),
    "system_pairs": (
        "Do the systems differ?",
        "A paired t-test on each pair's z-scores over the topics. A pair differs significantly if its corrected p is "
        "below 0.05. A cosine near 1 means that the two do well on the same topics.",
    ),
    "clusters": ("Are families of systems alike?", "The cosine between two families' mean z-scores over the topics."),
    "anova": (
        "Do judges, or systems, differ at all?",
        "An analysis of variance with repeated measures. If p is below 0.05, their means differ by more than chance.",
    ),
    "judges": ("How strict is each judge?", "The mean and the standard deviation of all the ratings that each gave."),
    "agreement": (
        "Do the judges agree?",
        "A correlation of 1 means that two judges order the summaries alike, and 0 that their ratings are unrelated. "
        "The cosine of positive ratings is high even then.",
    ),
    "alpha": (
        "Agreement among all judges",
        "Krippendorff's alpha is 1 for full agreement and 0 for chance. For a rating scale, read the ordinal row.",
    ),
    "topics": (
        "Which topics are easy to summarize?",
        "A topic's summarizability is the mean z-score of all its summaries. Agnostic topics are neither high nor low.",
    ),
    "documents_correlation": (
        "Does the number of documents matter?",
        "The correlation between a topic's summarizability and its number of documents.",
    ),
    "ratings": ("The size of the study", "A missing rating is counted, and never filled in."),
    "by_text": (
        "Answers by text",
        "Answers to negatively worded questions are inverted, so that higher is always better.",
    ),
    "by_question": ("Answers by question", ""),
    "by_type": ("Answers by type of text", ""),
    "by_group": ("Answers by group of judges", ""),
    "by_text_and_question": ("Answers by text and question", ""),
    "answers": ("The size of the study", "A missing answer is counted, and never filled in."),
    "pyramids": (
        "The pyramids on average",
        "Several annotators each chose sentences for a summary. A sentence's weight is how many chose it, and the "
        "sentences of one weight are a tier. The more sentences in the high tiers, the more the annotators agree. "
        "A system's score is the weight of its sentences over the most that so many could weigh.",
    ),
    "counts": ("The size of the corpus", ""),
    "lengths": ("Lengths", "A quarter of the values lie below q1, and a quarter above q3."),
}
_HEADINGS = {
    "mean_z": "mean z-score",
    "p_adjusted": "corrected p",
    "p_one_tailed": "one-tailed p",
    "p_one_tailed_adjusted": "corrected one-tailed p",
    "deviation": "standard deviation",
    "included": "chosen by anyone",
    "overlap": "share chosen",
    "weighted_sum": "sum of weights",
    "tiers": "sentences of weight 0, 1, …",
    "new_sentences": "added by each annotator",
    "shape_pyramid": "widest at the bottom",
    "shape_diamond": "in the middle",
    "shape_inverted": "at the top",
}
_QUESTIONNAIRE = ("answers", "by_text", "by_question", "by_type", "by_group", "by_text_and_question")


def sections(title: str, rows: Sequence[Record], metric: str | None) -> Iterator[ReportSection]:
    by_part: dict[str, list[Standing]] = {}
    for standing in standings(grouped(rows, "table")):
        by_part.setdefault(standing.part, []).append(standing)
    for part, own in by_part.items():
        yield scores.section(", ".join(filter(None, (title, part))), own, metric)
    by_study: dict[str, list[Record]] = {}
    for row in rows:
        if row["table"] not in TABLES:
            labels = (title, row.get("study"), row.get("system") if row["table"] in _QUESTIONNAIRE else None)
            by_study.setdefault(", ".join(map(str, filter(None, labels))), []).append(row)
    for name, study in by_study.items():
        tables = grouped(study, "table")
        yield ReportSection(name, list(_parts(tables)), list(_rating_answers(tables)), _rating_basis(tables))


def _parts(tables: Mapping[str, list[Record]]) -> Iterator[Part]:
    for table in correlation_tables(tables.get("correlations", [])):
        yield Part(f"Which metrics follow the ratings? {table.title}", table=table)
    for name in dict.fromkeys(name for name in (*_EXPLAINED, *tables) if name in tables and name != "correlations"):
        heading, text = _EXPLAINED.get(name, (name, ""))
        rows = tables[name]
        if name == "systems":
            rows = _best_first(rows) + [row for row in rows if row["mean_z"] is None]
        yield Part(heading, text, list(figures.of_rows(name, rows)), plain_table(rows, _HEADINGS))


def _best_first(systems: Sequence[Record]) -> list[Record]:
    return sorted((row for row in systems if row["mean_z"] is not None), key=lambda row: -row["mean_z"])


def _rating_basis(tables: Mapping[str, list[Record]]) -> str:
    return " ".join(
        f"{counted(row['judges'], 'judge')} rated {counted(row['systems'], 'system')} on "
        f"{counted(row['topics'], 'topic')}. Each p is corrected (paired t-test, Bonferroni's correction)."
        for row in tables.get("ratings", [])
    )


def _rating_answers(tables: Mapping[str, list[Record]]) -> Iterator[Answer]:
    if len(ranked := _best_first(tables.get("systems", []))) > 1:
        best = ranked[0]["system"]
        p_values = {frozenset((row["system"], row["other"])): row["p_adjusted"] for row in tables["system_pairs"]}
        leads: dict[str, list[str]] = {"is significant over": [], "is not significant over": []}
        for row in ranked[1:]:
            p = p_values[frozenset((best, row["system"]))]
            verdict = "is significant over" if p is not None and p < SIGNIFICANCE else "is not significant over"
            leads[verdict].append(
                f"{quoted(row['system'])} ({row['mean_rating']:.2f}, {'untested' if p is None else p_value(p)})"
            )
        support = ", and ".join(f"{verdict} {listed(names)}" for verdict, names in leads.items() if names)
        claim = f"System {quoted(best)} is rated best, with a mean of {ranked[0]['mean_rating']:.2f}."
        yield Answer(claim, f"Its lead {support}.")
    for row in tables.get("alpha", []):
        if row["level"] == "ordinal" and (alpha := row["value"]) is not None:
            degree = "well" if alpha >= 0.8 else "fairly well" if alpha >= 0.667 else "poorly"  # Krippendorff's bounds
            support = f"Krippendorff's alpha is {alpha:.2f}, where 0 is chance and 0.8 or more is reliable."
            yield Answer(f"The judges agree {degree}.", support)
