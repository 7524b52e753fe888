"""How persum-select and persum-summarize write summaries. A digest's code is imported only when one is asked for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from persum_tools.cli.run import Run
from persum_tools.core.document import Document
from persum_tools.core.options import Options, option
from persum_tools.output import text
from persum_tools.output.pages.digest.options import asks_for_digest
from persum_tools.output.writer import JSONL, Writer

if TYPE_CHECKING:
    from persum_tools.output.pages.digest.layout import Digest
    from persum_tools.output.pages.digest.view import StoryView
    from persum_tools.pipeline.edition import Edition


@dataclass(frozen=True)
class TitleOptions(Options):
    titles: bool = option(False, "In --format text, put a line with # and the title or id above each summary")


def _story(document: Document) -> "StoryView":
    from persum_tools.output.pages.digest.view import story_of

    return story_of(document)


def _assemble(format_name: str, stories: Iterable["StoryView"]) -> Iterator[bytes]:
    """Write summaries that no edition chose among, as one digest in the order in which they came."""
    from persum_tools.output.pages.digest.layout import digest_of_stories

    return _encoded(digest_of_stories(stories), format_name)


def _encoded(digest: "Digest", format_name: str) -> Iterator[bytes]:
    from persum_tools.output.pages.digest.formats import written

    return (part.encode(errors="replace") for part in written(digest, format_name))


# The formats that are always laid out as a digest, by name.
_DIGEST_WRITERS = {name: Writer(_story, partial(_assemble, name)) for name in ("html", "md", "eml")}

FORMATS = {"text": text.SUMMARY, "jsonl": JSONL, **_DIGEST_WRITERS}


def choose_writer(run: Run) -> None:
    """Switch plain text to its form with titles, if --titles is given."""
    if run.writer is text.SUMMARY and run.options(TitleOptions).titles:
        run.writer = text.TITLED_SUMMARY


def lists_headlines(run: Run) -> bool:
    """Say whether the chosen format shows the headline of every story that --top leaves out."""
    return _digest_format(run) in ("html", "md")


def write_digest(run: Run, edition: "Edition") -> None:
    """Write an edition in the chosen format."""
    from persum_tools.output.pages.digest.layout import digest_of_edition, in_time_order

    if format_name := _digest_format(run):
        run.write(_encoded(digest_of_edition(edition, run.flags), format_name))
    else:
        stories = in_time_order(edition.stories) if run.flags.get("timeline") else edition.stories
        run.write(run.writer.assemble(map(run.writer.render, stories)))


def _digest_format(run: Run) -> str | None:
    """Name the format in which the run writes a digest, or give None if it writes records or bare summaries."""
    for name, writer in _DIGEST_WRITERS.items():
        if run.writer is writer:
            return name
    return "text" if run.writer is not JSONL and asks_for_digest(run.flags) else None
