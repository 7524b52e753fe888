"""What the reader has had from earlier runs: which articles are old, which stories go on, and what was said."""

import time
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from persum_tools.core.document import Document
from persum_tools.stories.articles import (
    HASH_BYTES,
    Content,
    content_of,
    newest,
    set_aside,
    short_hash,
    sources_of,
    statements,
    text_of,
)
from persum_tools.stories.events import find_sequels
from persum_tools.stories.groups import STORY_THRESHOLD, with_sources
from persum_tools.stories.state import State, ToldStory

_OPENING_WORDS = 150


class Memory:
    def __init__(self, state: State, stories: Sequence[Document]) -> None:
        """`stories` are this run's whole input."""
        self._state, self._stories = state, stories
        self._earlier_lines: dict[int, tuple[str, ...]] = {}
        self._content_of = cache(content_of)
        # Time goes by the news, so that an archive replayed day by day is forgotten as a live feed would be.
        latest = newest([source for story in stories for source in sources_of(story)])
        now = min(time.time(), latest.timestamp()) if latest else time.time()
        self._articles, told = state.begin({own.fingerprint for story in stories for own in self._contents(story)}, now)
        self._told = {story.key: story for story in told}
        self._said = {
            story.statements[start : start + HASH_BYTES]
            for story in told
            for start in range(0, len(story.statements), HASH_BYTES)
        }

    def unreported(self) -> list[Document]:
        """The stories that have new articles, with only those, each marked as continuing or not."""
        fresh: list[Document] = []
        earlier: dict[int, set[bytes | None]] = defaultdict(set)
        for story in self._stories:
            contents = self._contents(story)
            new = [source for source, own in zip(sources_of(story), contents, strict=True) if not self._is_old(own)]
            if new:
                earlier[len(fresh)] = {self._articles.get(own.fingerprint) for own in contents}
                fresh.append(story if len(new) == len(contents) else with_sources(story, new))
        for place, key in self._sequels(fresh):
            earlier[place].add(key)
        for place, story in enumerate(fresh):
            told = [self._told[key] for key in sorted(filter(None, earlier[place])) if key in self._told]
            set_aside(story, "continuing")
            story.extra["continuing"] = bool(told)
            self._earlier_lines[id(story)] = tuple(line for own in told for line in own.summary.splitlines())
        return fresh

    def earlier_lines(self, story: Document) -> tuple[str, ...]:
        """What earlier digests said of an unreported story."""
        return self._earlier_lines.get(id(story), ())

    def has_said(self, sentence: str) -> bool:
        """Whether it stood in a story that the reader had, be it in the summary or in an article."""
        hashes = list(map(short_hash, statements(sentence)))
        return bool(hashes) and self._said.issuperset(hashes)

    def remember(self, summarized: Sequence[Document], listed: Sequence[Document]) -> None:
        """Of a story that was only listed, just its articles' fingerprints are kept."""
        articles: list[tuple[bytes, bytes | None]] = []
        told = []
        for story in summarized:
            told.append(_as_told(story, contents := self._contents(story)))
            articles += [(own.fingerprint, told[-1].key) for own in contents]
        self._state.add(articles + [(own.fingerprint, None) for story in listed for own in self._contents(story)], told)

    def _contents(self, story: Document) -> list[Content]:
        return [self._content_of(source.title, text_of(story, source)) for source in sources_of(story)]

    def _is_old(self, content: Content) -> bool:
        return content.fingerprint in self._articles or bool(content.statements and self._said >= {*content.statements})

    def _sequels(self, stories: Sequence[Document]) -> list[tuple[int, bytes]]:
        """Each story's place with the key of each told story that it resembles, though they share no article."""
        if not (self._told and stories):
            return []
        keys = list(self._told)
        before = [Document("", own.title, own.opening, extra={"date": own.date}) for own in self._told.values()]
        threshold = stories[0].settings.get("group", {}).get("story_threshold", STORY_THRESHOLD)
        return [(new, keys[old]) for old, new in find_sequels(before, list(map(_gist, stories)), threshold)]


def _gist(story: Document) -> Document:
    """A story's headline, its newest date, and the opening of the article that the headline is from."""
    sources = sources_of(story)
    main = next((source for source in sources if source.title == story.title), sources[0])
    opening, moment = " ".join(text_of(story, main).split(" ")[:_OPENING_WORDS]), newest(sources)
    return Document("", story.title, opening, extra={"date": moment and moment.isoformat()})


def _as_told(story: Document, contents: list[Content]) -> ToldStory:
    gist, summary = _gist(story), story.summary or ""
    hashes = {*(said for own in contents for said in own.statements), *map(short_hash, statements(summary))}
    key = short_hash(summary + b"".join(own.fingerprint for own in contents).hex())
    title, opening, summary = (
        text.encode(errors="replace").decode() for text in (gist.title or "", gist.require_text(), summary)
    )
    return ToldStory(key, title, opening, gist.extra["date"], summary, b"".join(sorted(hashes)))
