"""persum-summarize when it must see all the stories before it writes one: --top, --watch, --state, and --query."""

from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any

from persum_tools.cli.run import Run
from persum_tools.cli.summaries import HTML, MAIL, MARKDOWN
from persum_tools.core.brief import Brief
from persum_tools.core.document import Document
from persum_tools.core.errors import OptionError
from persum_tools.intake.stream import Entry
from persum_tools.output.files import folder_holding
from persum_tools.output.writer import JSONL
from persum_tools.pipeline.edition import brief_key, make_edition, summarize_briefed
from persum_tools.stories.options import EditionOptions

if TYPE_CHECKING:
    from persum_tools.stories.memory import Memory


def write_edition(run: Run, stage: Callable[[list[Document], list[Brief]], None], entries: Iterable[Entry]) -> None:
    options = run.options(EditionOptions)
    if options.state and (name := folder_holding(options.state, run.files)):
        raise OptionError(f"--state lies in the input folder {name}, where it would be read as news; keep it outside")
    stories = list(run.documents(_require_texts, entries))
    memory = _recall(run, options.state, stories) if options.state else None

    def summarize(chosen: list[Document], briefs: list[Brief]) -> list[Document]:
        work = partial(summarize_briefed, stage, dict(zip(map(brief_key, chosen), briefs, strict=True)))
        return list(run.documents(work, [Entry(story.origin, story) for story in chosen]))

    edition = make_edition(
        memory.unreported() if memory else stories, options, summarize, run.flags.get("query"), memory
    )
    is_page = run.writer in (HTML, MARKDOWN)
    if memory:  # only a page lists the other stories; elsewhere they may still have their turn
        memory.remember(edition.stories, edition.stale + edition.others * is_page)
    if is_page or (options.settings() and run.writer is not JSONL):
        writer: Any = run.writer if is_page else MAIL
        run.write(writer.assemble(map(writer.render, edition.stories), edition))
    else:
        run.write(run.writer.assemble(map(run.writer.render, edition.stories)))


def _require_texts(documents: list[Document]) -> None:
    for document in documents:
        document.require_text()


def _recall(run: Run, path: str, stories: list[Document]) -> "Memory":
    from persum_tools.stories.memory import Memory
    from persum_tools.stories.state import State

    state = run.holding(closing(State(path)))
    run.after_success(state.commit)
    return Memory(state, stories)
