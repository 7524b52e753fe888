from collections import deque
from pathlib import Path

from persum_tools.cli.command import Command
from persum_tools.cli.run import Run
from persum_tools.core.document import Record
from persum_tools.core.origin import Origin
from persum_tools.intake.systems import read_systems
from persum_tools.output.files import write_file
from persum_tools.output.pages.report.page import Report, ReportOptions, images, page
from persum_tools.studies.analysis import STUDIES, Analysis
from persum_tools.studies.reader import study_of


def main(run: Run) -> None:
    options = run.options(ReportOptions)
    report = Report(options, run.input_options)
    studies = {name: Analysis({"study": name}, run.note) for name in STUDIES}

    def add(record: Record, origin: Origin) -> None:
        """Give a judge's row to the analysis of its study, and anything else straight to the report."""
        if "table" not in record and (study := study_of(record)):
            studies[study].add(record, origin)
        else:
            report.add(record, origin)

    deque(run.records(add, read_systems(run.files, run.input_options)), maxlen=0)
    sections = report.sections({name: analysis.rows() for name, analysis in studies.items()})
    run.write([page(sections)])
    if options.figures and not run.is_failing:
        Path(options.figures).mkdir(parents=True, exist_ok=True)
        for name, image in images(sections, options.figure_format):
            write_file(Path(options.figures, name), image)


COMMAND = Command(
    main,
    example="persum-sweep news.jsonl | persum-stats | persum-report -o results.html",
    description="Make one self-contained page from statistics, scores, ratings, pyramids or ranked documents.",
    options=[ReportOptions],
    formats={"html": None},
)
