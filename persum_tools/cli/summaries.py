"""How persum-select and persum-summarize write summaries. A digest's code is imported only when one is asked for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Any

from persum_tools.cli.run import Run
from persum_tools.core.document import Document
from persum_tools.core.options import Options, option
from persum_tools.output import text
from persum_tools.output.writer import JSONL, Writer


def _story(document: Document) -> Any:
    from persum_tools.output.pages.digest.view import story_of

    return story_of(document)


def _assemble(module: str, stories: Iterable[Any], *edition: Any) -> Iterator[bytes]:
    for part in import_module(f"persum_tools.output.pages.digest.{module}").write(stories, *edition):
        yield part.encode(errors="replace")


HTML, MARKDOWN, MAIL = (Writer(_story, partial(_assemble, module)) for module in ("page", "markdown", "mail"))
FORMATS = {"text": text.SUMMARY, "jsonl": JSONL, "html": HTML, "md": MARKDOWN}


@dataclass(frozen=True)
class TitleOptions(Options):
    titles: bool = option(False, "In --format text, put a line with # and the title or id above each summary")


def choose_writer(run: Run) -> None:
    if run.writer is text.SUMMARY and run.options(TitleOptions).titles:
        run.writer = text.TITLED_SUMMARY
