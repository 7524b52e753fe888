"""One morning's digest: which stories are summarized, in what order, and which are only listed."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from persum_tools.core.document import Document, main_sentences
from persum_tools.persian.excerpts import excerpt_text, summary_text
from persum_tools.pipeline.preparing import split_if_needed
from persum_tools.stories.articles import by_weight, is_story, set_aside, statements
from persum_tools.stories.options import EditionOptions
from persum_tools.stories.updates import still_true
from persum_tools.stories.watching import Subject, answering, off_subject, read_subjects, subjects_in

if TYPE_CHECKING:
    from persum_tools.stories.memory import Memory

Summarize = Callable[[list[Document]], list[Document]]


class Edition(NamedTuple):
    subjects: list[str]
    stories: list[Document]
    """Summarized: the watched ones by subject, then the weightiest."""
    others: list[Document]
    """Those that --top leaves out."""
    stale: list[Document]
    """Continuing stories whose new articles say nothing new."""


def make_edition(
    stories: list[Document],
    options: EditionOptions,
    summarize: Summarize,
    query: str | None = None,
    memory: "Memory | None" = None,
) -> Edition:
    """Any documents will do for `stories`. With a memory, they are those that it finds unreported."""
    if query and all(map(is_story, stories)):
        stories = answering(stories, query)
    if options.top is not None or all(map(is_story, stories)):
        stories = by_weight(stories)
    subjects = read_subjects(options.watch) if options.watch else []
    watched, waiting = _set_watched_apart(stories, subjects)
    editor = _Editor(summarize, memory)
    told = editor.tell(watched)
    wanted = len(told) + (len(waiting) if options.top is None else options.top)
    while waiting and len(told) < wanted:  # a story that has nothing new gives its place to the next
        told += editor.tell([waiting.popleft() for _ in range(min(len(waiting), wanted - len(told)))])
    return Edition([subject.name for subject in subjects], told, list(waiting), editor.stale)


def _set_watched_apart(stories: list[Document], subjects: Sequence[Subject]) -> tuple[list[Document], deque[Document]]:
    """A watched story goes under the first of its subjects."""
    by_subject: dict[str, list[Document]] = {subject.name: [] for subject in subjects}
    rest: deque[Document] = deque()
    for story in stories:
        if subjects:
            set_aside(story, "watched")
        if own := subjects_in(story, subjects):
            split_if_needed([story])
            story.off_subject = off_subject(story, own[0])
            story.extra["watched"] = [subject.name for subject in own]
            by_subject[own[0].name].append(story)
        else:
            rest.append(story)
    return [story for same in by_subject.values() for story in same], rest


class _Editor:
    """Has stories summarized, and sees that with a memory no line is said twice."""

    def __init__(self, summarize: Summarize, memory: "Memory | None") -> None:
        self._summarize, self._memory = summarize, memory
        self._lines: set[str] = set()
        self.stale: list[Document] = []

    def tell(self, stories: list[Document]) -> list[Document]:
        if self._memory is None:
            return self._summarize(stories)
        has_said = self._memory.has_said
        split_if_needed(stories)
        for story in stories:
            story.avoid |= {number for number, text in enumerate(story.require_sentences().texts) if has_said(text)}
            if story.already_said:  # a correction resembles the line that it corrects, and must not pass for a repeat
                story.already_said = still_true(story.already_said, story)
        told: list[Document] = []
        for story in self._summarize(stories):
            self._drop_repeats(story, has_said)
            (self.stale if story.extra["continuing"] and not story.summary else told).append(story)
        return told

    def _drop_repeats(self, story: Document, has_said: Callable[[str], bool]) -> None:
        """The published methods know nothing of what to avoid, and no method knows of the other stories."""
        texts, kept = story.require_sentences().texts, []
        for excerpt in story.selection:
            line = excerpt_text(texts, excerpt)
            letters = "".join(statements(line)) or line
            if letters not in self._lines and not has_said(line):
                self._lines.add(letters)
                kept.append(excerpt)
        story.excerpts, story.selected, story.summary = kept, main_sentences(kept), summary_text(texts, kept)
