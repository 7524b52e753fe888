"""persum-summarize when it must see all the stories before it writes one, as for --top, --watch and --state."""

from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from persum_tools.cli.run import Run
from persum_tools.cli.summaries import lists_headlines, write_digest
from persum_tools.core.brief import Brief
from persum_tools.core.document import Document
from persum_tools.core.errors import OptionError
from persum_tools.intake.stream import Entry
from persum_tools.output.files import folder_holding
from persum_tools.pipeline.edition import brief_key, make_edition, summarize_briefed
from persum_tools.stories.options import EditionOptions

if TYPE_CHECKING:
    from persum_tools.stories.memory import Memory

_PHRASE_HINT = "; words in a row are sought as one phrase, so put & between those that may stand apart"


def write_edition(run: Run, stage: Callable[[list[Document], list[Brief]], None], entries: Iterable[Entry]) -> None:
    """Make a digest of the entries, with `stage` to summarize those that it shows, and write it."""
    state_path = run.options(EditionOptions).state
    if state_path and (folder := folder_holding(state_path, run.files)):
        raise OptionError(f"--state lies in the input folder {folder}, where it would be read as news; keep it outside")
    stories = list(run.documents(_require_texts, entries))
    memory = _open_memory(run, state_path, stories) if state_path else None

    def summarize(chosen: list[Document], briefs: list[Brief]) -> list[Document]:
        if not chosen:
            return []
        work = partial(summarize_briefed, stage, dict(zip(map(brief_key, chosen), briefs, strict=True)))
        return list(run.documents(work, [Entry(story.origin, story) for story in chosen]))

    edition = make_edition(stories, run.flags, summarize, memory=memory)
    for name in edition.unmatched:
        run.note(f"no article matches «{name}»" + (_PHRASE_HINT if " " in name else ""))
    if run.flags.get("speaker") and not (edition.stories or edition.listed):
        run.note(f"no story to show has words of «{run.flags['speaker']}»")
    if memory:
        memory.remember(edition.stories, edition.listed if lists_headlines(run) else [])
    write_digest(run, edition)


def _require_texts(documents: list[Document]) -> None:
    for document in documents:
        document.require_text()


def _open_memory(run: Run, path: str, stories: list[Document]) -> "Memory":
    """Open the state for this run. It is saved once the output is complete, and before that replaces -o."""
    from persum_tools.stories.memory import Memory
    from persum_tools.stories.state import State

    state = run.holding(closing(State(path)))
    run.before_keeping(state.commit)
    return Memory(state, stories)
