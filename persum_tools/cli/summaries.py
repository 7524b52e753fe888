"""How persum-select and persum-summarize write summaries."""

from dataclasses import dataclass

from persum_tools.cli.run import Run
from persum_tools.formats import text
from persum_tools.formats.writer import JSONL
from persum_tools.options import Options, option
from persum_tools.report import digest

FORMATS = {"text": text.SUMMARY, "jsonl": JSONL, "html": digest.HTML, "md": digest.MARKDOWN}


@dataclass(frozen=True)
class TitleOptions(Options):
    titles: bool = option(False, "In --format text, put a line with # and the title or id above each summary")


def choose_writer(run: Run) -> None:
    if run.writer is text.SUMMARY and run.options(TitleOptions).titles:
        run.writer = text.TITLED_SUMMARY
