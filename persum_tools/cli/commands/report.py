from collections import deque
from pathlib import Path

from persum_tools.cli.command import Command
from persum_tools.cli.run import Run
from persum_tools.output.files import write_file
from persum_tools.output.pages.report.page import Report, ReportOptions, images, page


def main(run: Run) -> None:
    options = run.options(ReportOptions)
    report = Report(options, run.input_options, run.note)
    deque(run.records(report.add), maxlen=0)
    sections = report.sections()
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
