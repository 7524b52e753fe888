"""One page from whatever records there are: result rows, scored summaries, pyramids, ranked documents."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from persum_tools.core.arrays import divide
from persum_tools.core.document import Document, Identifier, Record
from persum_tools.core.errors import OptionError, PersumError
from persum_tools.core.options import Options, option, unknown
from persum_tools.core.origin import Origin
from persum_tools.core.records import to_document
from persum_tools.evaluation.human import questionnaire, ratings
from persum_tools.evaluation.human.judgements import Judgement, JudgementOptions
from persum_tools.evaluation.statistics.aggregates import AggregateOptions, Observation, aggregate, observe
from persum_tools.intake.fields import FieldOptions
from persum_tools.intake.judgements import JudgementReader, study_of
from persum_tools.output import tables
from persum_tools.output.pages.digest import page as digest
from persum_tools.output.pages.rendering import template
from persum_tools.output.pages.report import figures
from persum_tools.output.pages.report.charts import Chart
from persum_tools.pipeline.preparing import split_if_needed
from persum_tools.pipeline.recipe import Recipe
from persum_tools.pipeline.stages import has_result
from persum_tools.ranking.batch import Batch

IMAGE_FORMATS = dict.fromkeys(("svg", "png", "pdf"), "")
_DRAWN_NEIGHBOURS = 20
_STUDIES = {"ratings": ratings, "questionnaire": questionnaire}


@dataclass(frozen=True)
class ReportOptions(Options):
    figures: str | None = option(None, "Also save each chart in this folder", "DIR")
    figure_format: str = option("svg", "What --figures saves", "NAME", choices=IMAGE_FORMATS)
    metric: str | None = option(None, "The metric to chart; by default rouge3, as in the paper, or else rouge2", "NAME")
    documents: int = option(10, "Show at most N documents one by one", "N", between=(0, 10**6))


class Table(NamedTuple):
    name: str
    columns: list[str]
    cells: list[list[str]]


class Shaded(NamedTuple):
    text: str
    shade: float
    is_chosen: bool
    tip: str


class Section(NamedTuple):
    title: str
    charts: Sequence[Chart] = ()
    tables: Sequence[Table] = ()
    sentences: Sequence[Shaded] = ()
    note: str = ""


class Report:
    def __init__(self, options: ReportOptions, fields: FieldOptions) -> None:
        self._options, self._fields = options, fields
        self._rows: dict[str, list[Record]] = defaultdict(list)
        self._readers = {
            name: JudgementReader(study.COLUMNS, JudgementOptions(name).bounds()) for name, study in _STUDIES.items()
        }
        self._judgements: dict[str, list[Judgement]] = defaultdict(list)
        self._observations: list[Observation] = []
        self._shown: dict[Identifier, list[Document]] = defaultdict(list)
        self._unshown: set[Identifier] = set()

    def add(self, record: Record, origin: Origin) -> None:
        """Result rows stay apart by file, since two files are two experiments. Everything else is pooled."""
        if isinstance(record.get("table"), str):
            self._rows[origin.path].append(record)
        elif study := study_of(record):
            self._judgements[study].append(self._readers[study].read(record, origin))
        else:
            self._add_document(to_document(self._fields.standardize(record), origin))

    def _add_document(self, document: Document) -> None:
        if document.rouge is None and document.pyramid is None:
            split_if_needed([document])
        self._observations.append(observe(document, AggregateOptions()))
        if document.pyramid or (
            document.rouge is None and (has_result(document, "rank") or document.selected is not None)
        ):
            if document.id in self._shown or len(self._shown) < self._options.documents:
                self._shown[document.id].append(document)
            else:
                self._unshown.add(document.id)

    def sections(self) -> list[Section]:
        results = {"Statistics" if name == "stdin" else name: own for name, own in self._rows.items()}
        results["Records"] = list(aggregate(self._observations, AggregateOptions()))
        for name, judgements in self._judgements.items():
            results[name.capitalize()] = list(_STUDIES[name].analyse(judgements, JudgementOptions(name)))
        metrics = {row.get("metric") for own in results.values() for row in own} - {None}
        if self._options.metric and self._options.metric not in metrics:
            raise OptionError(
                unknown("--metric", self._options.metric, sorted(map(str, metrics)) or ["none: no scores"])
            )
        try:
            sections = [self._result_section(title, own) for title, own in results.items() if own]
            sections += [section for same in self._shown.values() for section in _document_sections(same)]
        except (LookupError, TypeError, AttributeError) as error:
            raise PersumError(f"results are not as persum-stats writes them ({error!r}); give its JSONL") from error
        if self._unshown:
            sections.append(
                Section("Not shown", note=f"{len(self._unshown)} more documents; raise --documents to see them.")
            )
        return sections

    def _result_section(self, title: str, results: list[Record]) -> Section:
        by_table = tables.by_table(results)
        shown = [Table(name, *tables.to_cells(own)) for name, own in by_table.items()]
        charts = list(figures.of_rows(by_table, self._options.metric))
        return Section(title, charts, shown, note=" ".join(tables.signatures(results)))

    def page(self, sections: Sequence[Section]) -> bytes:
        summarized = (
            own
            for same in self._shown.values()
            for own in same
            if own.selected is not None and not has_result(own, "rank")
        )
        return (
            template("report/report.html")
            .render(sections=sections, stories=list(map(digest.render_html, summarized)))
            .encode(errors="replace")
        )


def images(sections: Sequence[Section], kind: str) -> Iterator[tuple[str, bytes]]:
    """Each chart with a file name, numbered as on the page."""
    for number, chart in enumerate((chart for section in sections for chart in section.charts), 1):
        name = re.sub(r"\W+", "-", chart.name)[:80].strip("-")
        yield f"{number:02}-{name}.{kind}", chart.image(kind)


def _document_sections(same: Sequence[Document]) -> Iterator[Section]:
    title = same[0].heading
    if any(document.pyramid for document in same):
        yield Section(title, list(figures.of_pyramids(same)))
    for document in same:
        if document.pyramid is None and has_result(document, "rank") and document.require_sentences().texts:
            yield _ranked_section(title, document)


def _ranked_section(title: str, document: Document) -> Section:
    sentences, recipe = document.require_sentences(), Recipe.of({}, document)
    scores = np.array(sentences.scores or [-place for place in sentences.ranks or ()], float)
    shades = divide(scores - scores.min(), np.ptp(scores))
    if sentences.ranks and shades[np.argmin(sentences.ranks)] < shades[np.argmax(sentences.ranks)]:
        shades = 1 - shades  # diversity sorts upward
    chosen = set(document.selected or ())
    shaded = [
        Shaded(text, round(0.6 * shade, 2), place in chosen, f"score {scores[place]:.4f}")
        for place, (text, shade) in enumerate(zip(sentences.texts, shades.tolist(), strict=True))
    ]
    sparse = replace(recipe.graph, neighbors=recipe.graph.neighbors or _DRAWN_NEIGHBOURS)
    (edges,) = Batch([document]).using(recipe.vectorize, sparse).graph.edges
    method = document.system or document.settings.get("rank", {}).get("method", "its own scores")
    note = f"Ranked by {method}. Darker is better{'; the summary is in bold' * bool(chosen)}."
    return Section(title, [figures.of_graph(document, edges, shades.tolist())], sentences=shaded, note=note)
