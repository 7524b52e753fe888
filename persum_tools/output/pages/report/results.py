"""Result rows as sections, with each table explained in plain words."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from persum_tools.core.document import Record
from persum_tools.output.pages.report import figures, ratings, scores
from persum_tools.output.pages.report.sections import Part, ReportSection, plain_table
from persum_tools.output.tables.published import correlation_tables
from persum_tools.output.tables.standings import TABLES, Standing, grouped, standings

# The heading and the explanation of each table, in the order in which they are shown.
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
# Plain words for some of the rows' fields.
_HEADINGS = {
    "mean_z": "mean z-score",
    "p_adjusted": "corrected p",
    "p_one_tailed": "uncorrected one-tailed p",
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
    "shape_tied": "of these, tied with a higher tier",
}
# The tables of a questionnaire, which has a section for each system.
_QUESTIONNAIRE = ("answers", "by_text", "by_question", "by_type", "by_group", "by_text_and_question")


def sections(title: str, rows: Sequence[Record], metric: str | None) -> Iterator[ReportSection]:
    """Yield a section for each comparison of systems among the rows, and one for each study or corpus."""
    by_part: dict[str, list[Standing]] = defaultdict(list)
    for standing in standings(grouped(rows, "table")):
        by_part[standing.part].append(standing)
    for part, own in by_part.items():
        yield scores.section(", ".join(filter(None, (title, part))), own, metric)

    by_study: dict[str, list[Record]] = defaultdict(list)
    for row in rows:
        if row["table"] not in TABLES:
            system = row.get("system") if row["table"] in _QUESTIONNAIRE else None
            by_study[", ".join(str(label) for label in (title, row.get("study"), system) if label)].append(row)
    for name, study in by_study.items():
        tables = grouped(study, "table")
        yield ReportSection(name, list(_parts(tables)), list(ratings.answers(tables)), ratings.basis(tables))


def _parts(tables: Mapping[str, list[Record]]) -> Iterator[Part]:
    """Yield a part for each table, with its explanation and its figures."""
    for table in correlation_tables(tables.get("correlations", [])):
        yield Part(f"Which metrics follow the ratings? {table.title}", table=table)
    for name in dict.fromkeys((*_EXPLAINED, *tables)):
        if name not in tables or name == "correlations":
            continue
        heading, text = _EXPLAINED.get(name, (name, ""))
        rows, headings = tables[name], _HEADINGS
        if name == "systems":
            rows = ratings.best_first(rows) + [row for row in rows if row["mean_z"] is None]
            rows = [_with_first(row, "system", "mean_z") for row in rows]
        elif name == "system_pairs":
            rows = [_with_first(row, "system", "other", "p_adjusted", "difference") for row in rows]
            headings = _HEADINGS | {"p": "uncorrected p"}
        yield Part(heading, text, list(figures.of_rows(name, rows)), plain_table(rows, headings))


def _with_first(row: Record, *deciding: str) -> Record:
    """Give the row with the fields that decide before the others, where a phone shows them without scrolling."""
    return {name: row[name] for name in deciding} | {name: value for name, value in row.items() if name != "study"}
