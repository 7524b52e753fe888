"""How persum-select and persum-summarize write summaries. A digest's code is imported only when one is asked for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from persum_tools.cli.run import Run
from persum_tools.core.document import Document
from persum_tools.core.options import Options, option
from persum_tools.output import text
from persum_tools.output.writer import JSONL, Writer
from persum_tools.stories.options import EditionOptions

if TYPE_CHECKING:
    from persum_tools.pipeline.edition import Edition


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


def lists_other_stories(run: Run) -> bool:
    """Say whether the chosen format shows the headlines of the stories that --top leaves out."""
    return run.writer in (HTML, MARKDOWN)


def write_digest(run: Run, edition: "Edition") -> None:
    """Write an edition in the chosen format."""
    is_page = lists_other_stories(run)
    if is_page or (run.options(EditionOptions).settings() and run.writer is not JSONL):
        writer: Any = run.writer if is_page else MAIL
        run.write(writer.assemble(map(writer.render, edition.stories), edition))
    else:
        run.write(run.writer.assemble(map(run.writer.render, edition.stories)))
