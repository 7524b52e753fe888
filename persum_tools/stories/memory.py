"""What the reader has had from earlier runs: which articles are old, which stories go on, and what was said."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from persum_tools.core.document import Document, Record, Source
from persum_tools.persian.dates import date_of
from persum_tools.persian.lines import take_title
from persum_tools.stories.articles import (
    as_reprint,
    copies_of,
    newest,
    outlet_of,
    set_aside,
    sources_of,
    statements,
    story_key,
    text_of,
)
from persum_tools.stories.channels import as_posted
from persum_tools.stories.copies import Copy, Reported, copy_of, is_issued_again, short_hash
from persum_tools.stories.events import find_sequels
from persum_tools.stories.groups import STORY_THRESHOLD, with_sources
from persum_tools.stories.state import State, ToldStory

# The state keeps this many words of a told story, by which a later run knows its sequels.
_OPENING_WORDS = 150


class _Published(NamedTuple):
    """An article or one of its reprints, with the title and text that it was read with."""

    source: Source
    title: str | None
    text: str
    copy: Copy


class Memory:
    """One run's view of the state. Call `unreported` first, and `remember` once the edition is made."""

    def __init__(self, state: State, stories: Sequence[Document]) -> None:
        """`stories` are this run's whole input."""
        self._state, self._stories = state, stories
        self._copy_of = cache(copy_of)
        self._fingerprints_of_0_2: set[bytes] = set()
        # Time goes by the news, so that an archive replayed day by day is forgotten as a live feed would be.
        # A date in the future is a mistake, and must not make everything else look old.
        sources = [source for story in stories for source in sources_of(story)]
        dates = [date_of(fields) for source in sources for fields in copies_of(source)]
        now = time.time()
        self._news_time = max((date.timestamp() for date in dates if date and date.timestamp() <= now), default=now)
        state.begin({copy for story in stories for copy in self._copies(story)}, self._news_time)

        self._story_keys = state.reported()
        self._reported = Reported(self._story_keys)
        self._fingerprints_of_0_2 = {copy.fingerprint for copy in self._story_keys if copy.title is None}
        self._told = {story.key: story for story in state.told()}
        self._said = {statement for story in self._told.values() for statement in story.statements}
        self._still_present: set[Copy] = set()
        self._earlier_lines: dict[str, tuple[str, ...]] = {}

    def unreported(self) -> list[Document]:
        """Return the stories that have new articles, with only those, and set each one's `continuing` field."""
        fresh: list[Document] = []
        earlier_keys: list[set[bytes | None]] = []
        for story in self._stories:
            new_sources, keys = self._sort_out(story)
            if new_sources:
                fresh.append(story if new_sources == sources_of(story) else with_sources(story, new_sources))
                earlier_keys.append(keys)
        for place, key in self._sequels(fresh):
            earlier_keys[place].add(key)
        for story, keys in zip(fresh, earlier_keys, strict=True):
            earlier = [self._told[key] for key in sorted(filter(None, keys)) if key in self._told]
            set_aside(story, "continuing")
            story.extra["continuing"] = bool(earlier)
            lines = [line for told in earlier for line in told.summary.splitlines()]
            self._earlier_lines[story_key(story)] = tuple(filter(self.has_said, lines))
        return fresh

    def earlier_lines(self, story: Document) -> tuple[str, ...]:
        """Return what earlier digests said of a story that `unreported` gave."""
        return self._earlier_lines.get(story_key(story), ())

    def has_said(self, sentence: str) -> bool:
        """Tell whether a sentence stood in a story that the reader had, be it in the summary or in an article."""
        hashes = list(map(short_hash, statements(sentence)))
        return bool(hashes) and self._said.issuperset(hashes)

    def remember(self, summarized: Sequence[Document], listed: Sequence[Document]) -> None:
        """Mark as reported the stories that the digest shows, with a summary or by their headline alone."""
        for story in summarized:
            copies = self._copies(story)
            told = _as_told(story, copies)
            self._state.add_story(told)
            self._state.add_copies(copies, told.key)
        for story in listed:
            self._state.add_copies(self._copies(story), None)
        self._state.forget_old_runs(self._still_present, self._news_time)

    def _sort_out(self, story: Document) -> tuple[list[Source], set[bytes | None]]:
        """Return a story's new articles, and the keys of the told stories that had any of its texts.

        If an article is old but a reprint of it is new, by its title or its date, the reprint takes its place.
        """
        new_sources: list[Source] = []
        keys: set[bytes | None] = set()
        for source in sources_of(story):
            new: list[Source] = []
            for published in self._published(story, source):
                earlier = self._reported.with_words_of(published.copy, published.title, published.text)
                keys.update(self._story_keys[copy] for copy in earlier)
                self._still_present.update(earlier)
                if not earlier:
                    new.append(published.source)
                elif is_issued_again(published.copy, earlier):
                    new.append(published.source)
                    self._said -= published.copy.statements  # under a new date, the same words are news again
            if new:
                new_sources.append(source if new[0] is source else _with_reprints(new[0], new[1:]))
        return new_sources, keys

    def _published(self, story: Document, source: Source) -> list[_Published]:
        """Return an article and then its reprints. A story keeps no text of a reprint, so the article's stands in."""
        reprints = [_reprint_as_source(fields, source) for fields in copies_of(source)[1:]]
        found = []
        for own in [source, *reprints]:
            title, text = own.title, text_of(story, own)
            copy = self._copy_of(title, text, outlet_of(own.extra), date_of(own.extra))
            posted = as_posted(own.extra)
            if posted:
                copy = copy._replace(fingerprint=self._fingerprint_as_posted(posted.get("title"), posted["text"]))
            found.append(_Published(own, title, text, copy))
        return found

    def _fingerprint_as_posted(self, title: str | None, text: str) -> bytes:
        """Return a post's fingerprint as release 0.2 took it, with its bullets and its signature.

        That release's readers also took a speaker's first line for a title. If the state has it so, that counts.
        """
        fingerprint = self._copy_of(title, text, "", None).fingerprint
        if title is None and self._fingerprints_of_0_2:
            without_first_line = self._copy_of(*take_title(text), "", None).fingerprint
            if without_first_line in self._fingerprints_of_0_2:
                return without_first_line
        return fingerprint

    def _copies(self, story: Document) -> list[Copy]:
        return [published.copy for source in sources_of(story) for published in self._published(story, source)]

    def _sequels(self, stories: Sequence[Document]) -> list[tuple[int, bytes]]:
        """Pair each story's place with the key of each told story that it resembles, though they share no article."""
        if not (self._told and stories):
            return []
        told = list(self._told.values())
        earlier = [Document("", story.title, story.opening, extra={"date": story.date}) for story in told]
        threshold = stories[0].settings.get("group", {}).get("story_threshold", STORY_THRESHOLD)
        pairs = find_sequels(earlier, list(map(_gist, stories)), threshold)
        return [(later_place, told[earlier_place].key) for earlier_place, later_place in pairs]


def _reprint_as_source(fields: Record, original: Source) -> Source:
    extra = {name: value for name, value in fields.items() if name not in ("id", "title")}
    title = fields.get("title")
    return Source(fields.get("id", ""), title if isinstance(title, str) else None, original.start, original.end, extra)


def _with_reprints(source: Source, reprints: Sequence[Source]) -> Source:
    if not reprints:
        return source
    return replace(source, extra=source.extra | {"reprints": list(map(as_reprint, reprints))})


def _gist(story: Document) -> Document:
    """Reduce a story to its headline, its newest date, and the opening of the article that the headline is from."""
    sources = sources_of(story)
    main = next((source for source in sources if source.title == story.title), sources[0])
    opening = " ".join(text_of(story, main).split(" ")[:_OPENING_WORDS])
    date = newest(sources)
    return Document("", story.title, opening, extra={"date": date.isoformat() if date else None})


def _as_told(story: Document, copies: list[Copy]) -> ToldStory:
    gist, summary = _gist(story), story.summary or ""
    said = frozenset(map(short_hash, statements(summary))).union(*(copy.statements for copy in copies))
    key = short_hash(summary + b"".join(copy.key for copy in copies).hex())
    title, opening = _storable(gist.title or ""), _storable(gist.require_text())
    return ToldStory(key, title, opening, gist.extra["date"], _storable(summary), said)


def _storable(text: str) -> str:
    """Replace half characters, which SQLite refuses."""
    return text.encode(errors="replace").decode()
