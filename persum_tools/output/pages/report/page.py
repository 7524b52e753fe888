"""One page from whatever records there are: result rows, scored summaries, judgements, pyramids, ranked documents."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from persum_tools.core.document import Document, Identifier, Record
from persum_tools.core.errors import OptionError, PersumError
from persum_tools.core.options import Options, option, unknown
from persum_tools.core.origin import Origin
from persum_tools.core.records import to_document
from persum_tools.evaluation.statistics.aggregates import aggregate
from persum_tools.evaluation.statistics.observations import AggregateOptions, Observation
from persum_tools.intake.analysis import observe_all
from persum_tools.intake.fields import FieldOptions
from persum_tools.output.pages.rendering import template
from persum_tools.output.pages.report import documents, results
from persum_tools.output.pages.report.sections import Part, ReportSection, apart_from_names, opening_mark
from persum_tools.output.tables.paths import short_names, without_folders
from persum_tools.output.tables.published import counted
from persum_tools.output.tables.typesetting import caption

# The choices of --figure-format, which need no help.
IMAGE_FORMATS = dict.fromkeys(("svg", "png", "pdf"), "")


@dataclass(frozen=True)
class ReportOptions(Options):
    figures: str | None = option(None, "Also save each chart in this folder", "DIR")
    figure_format: str = option("svg", "What --figures saves", "NAME", choices=IMAGE_FORMATS)
    metric: str | None = option(None, "The metric that decides; by default rouge3, as in the paper, or rouge2", "NAME")
    documents: int = option(10, "Show at most N documents one by one", "N", between=(0, 10**6))


class Report:
    """Gathers the records of a report. Add them all, and then ask for the sections."""

    def __init__(self, options: ReportOptions, fields: FieldOptions) -> None:
        self._options, self._fields = options, fields
        self._rows: dict[str, list[Record]] = defaultdict(list)
        self._observations: list[Observation] = []
        self._shown: dict[Identifier, list[Document]] = defaultdict(list)
        self._unshown: set[Identifier] = set()

    def add(self, record: Record, origin: Origin) -> None:
        """Add a row of persum-stats or a document.

        Rows stay apart by file, since two files are two experiments. Documents are pooled.
        """
        if isinstance(record.get("table"), str):
            if any(isinstance(record.get(count), str) for count in ("n", "words", "missing")):
                raise PersumError(
                    f"{origin.path} is a sheet of persum-stats, which has lost its types; "
                    "give its JSONL, which it writes without --format"
                )
            self._rows[origin.path].append(record)
        else:
            self._add_document(to_document(self._fields.standardize(record), origin))

    def _add_document(self, document: Document) -> None:
        self._observations += observe_all(AggregateOptions(), [document])
        if documents.is_shown(document):
            if document.id in self._shown or len(self._shown) < self._options.documents:
                self._shown[document.id].append(document)
            else:
                self._unshown.add(document.id)

    def sections(self, studies: Mapping[str, list[Record]]) -> list[ReportSection]:
        """Give the page's sections. `studies` has the rows of each kind of study that was analysed for this report."""
        names = short_names(map(os.path.abspath, self._rows))
        titles = {path: re.sub(r"(\.stats)?\.jsonl$", "", names[os.path.abspath(path)]) for path in self._rows}
        given = [("Statistics" if path == "stdin" else titles[path], rows) for path, rows in self._rows.items()]
        given += [(name.capitalize(), rows) for name, rows in studies.items()]
        computed = list(aggregate(self._observations, AggregateOptions()))
        sizes = [row for row in computed if row["table"] in ("counts", "lengths")]
        given.append(("Results", computed[len(sizes) :]))
        self._check_metric({row["metric"] for _, rows in given for row in rows if row.get("metric")})
        try:
            sections = [section for title, rows in given for section in self._result_sections(title, rows)]
            sections += map(documents.section, self._shown.values())
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            raise PersumError(f"results are not as persum-stats writes them ({error!r}); give its JSONL") from error
        if self._unshown:
            text = f"{counted(len(self._unshown), 'more document')}; raise --documents to see them."
            sections.append(ReportSection("Not shown", [Part(text=text)]))
        return [*sections, *self._result_sections("All documents", sizes)]

    def _check_metric(self, scored: set[str]) -> None:
        if self._options.metric and self._options.metric not in scored:
            raise OptionError(unknown("--metric", self._options.metric, sorted(scored) or ["none: no scores"]))

    def _result_sections(self, title: str, rows: list[Record]) -> Iterator[ReportSection]:
        return results.sections(title, without_folders(rows), self._options.metric)


def page(sections: Sequence[ReportSection]) -> bytes:
    helpers = {"caption": caption, "apart_from_names": apart_from_names, "opening_mark": opening_mark}
    return template("report/report.html").render(sections=sections, **helpers).encode(errors="replace")


def images(sections: Sequence[ReportSection], kind: str) -> Iterator[tuple[str, bytes]]:
    """Yield each chart as a file name and its content, numbered as on the page."""
    charts = (chart for section in sections for part in section.parts for chart in part.charts)
    for number, chart in enumerate(charts, 1):
        name = re.sub(r"\W+", "-", chart.name)[:80].strip("-")
        yield f"{number:02}-{name}.{kind}", chart.image(kind)
