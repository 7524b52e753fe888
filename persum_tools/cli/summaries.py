"""How persum-select and persum-summarize write summaries."""

from dataclasses import dataclass

from persum_tools.cli.run import Run
from persum_tools.core.options import Options, option
from persum_tools.output import text
from persum_tools.output.pages.digest import page as digest
from persum_tools.output.writer import JSONL

FORMATS = {"text": text.SUMMARY, "jsonl": JSONL, "html": digest.HTML, "md": digest.MARKDOWN}


@dataclass(frozen=True)
class TitleOptions(Options):
    titles: bool = option(False, "In --format text, put a line with # and the title or id above each summary")


def choose_writer(run: Run) -> None:
    if run.writer is text.SUMMARY and run.options(TitleOptions).titles:
        run.writer = text.TITLED_SUMMARY
