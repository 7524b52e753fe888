"""One morning's digest: which stories are summarized, in what order, and which are only listed."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from persum_tools.core.brief import Brief
from persum_tools.core.document import Document, main_sentences
from persum_tools.persian.excerpts import excerpt_text, summary_text
from persum_tools.pipeline.preparing import split_if_needed
from persum_tools.stories.articles import by_weight, is_story, set_aside, statements
from persum_tools.stories.options import EditionOptions
from persum_tools.stories.updates import still_true
from persum_tools.stories.watching import Subject, answering, off_subject, read_subjects, subjects_in

if TYPE_CHECKING:
    from persum_tools.stories.memory import Memory

Summarize = Callable[[list[Document], list[Brief]], list[Document]]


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
    editor = _Editor(summarize, memory, subjects)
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
            story.extra["watched"] = [subject.name for subject in own]
            by_subject[own[0].name].append(story)
        else:
            rest.append(story)
    return [story for same in by_subject.values() for story in same], rest


class _Editor:
    """Has stories summarized, and sees that with a memory no line is said twice."""

    def __init__(self, summarize: Summarize, memory: "Memory | None", subjects: Sequence[Subject]) -> None:
        self._subjects = subjects
        self._summarize, self._memory = summarize, memory
        self._lines: set[str] = set()
        self.stale: list[Document] = []

    def tell(self, stories: list[Document]) -> list[Document]:
        briefs = list(map(self._brief, stories))
        if self._memory is None:
            return self._summarize(stories, briefs)
        has_said = self._memory.has_said
        told: list[Document] = []
        for story in self._summarize(stories, briefs):
            self._drop_repeats(story, has_said)
            (self.stale if story.extra["continuing"] and not story.summary else told).append(story)
        return told

    def _brief(self, story: Document) -> Brief:
        mentions: frozenset[int] = frozenset()
        if (own := subjects_in(story, self._subjects)) and (others := off_subject(story, own[0])):
            mentions = frozenset(range(len(story.require_sentences().texts))) - others
        if self._memory is None:
            return Brief(mentions=mentions)
        split_if_needed([story])
        texts = story.require_sentences().texts
        avoid = frozenset(number for number, text in enumerate(texts) if self._memory.has_said(text))
        # A correction resembles the line that it corrects, and must not pass for a repeat.
        earlier = self._memory.earlier_lines(story)
        return Brief(avoid, mentions, already_said=earlier and still_true(earlier, story))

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


def summarize_briefed(
    stage: Callable[[list[Document], list[Brief]], None], briefs: dict[str, Brief], stories: list[Document]
) -> None:
    """Run a stage on some of the stories, each with the brief that is kept under its `brief_key`."""
    stage(stories, [briefs[brief_key(story)] for story in stories])


def brief_key(story: Document) -> str:
    """What tells a story from the others, also in a worker's copy."""
    return f"{story.origin} {story.id}"
