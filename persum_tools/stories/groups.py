"""Many documents into one group, whose text is theirs end to end, and whose `sources` say where each lies."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from persum_tools.core.document import Document, Identifier, Record, Sentences, Source
from persum_tools.core.errors import OptionError
from persum_tools.core.options import Options, option
from persum_tools.core.origin import Origin
from persum_tools.persian.dates import in_date_order
from persum_tools.persian.sentences import split_sentences

STORY_THRESHOLD = 0.12


class _Part(NamedTuple):
    """One source of a group that is being made."""

    source: Source
    text: str
    # Its sentences, if they must be kept as they are and not split anew.
    sentences: Sentences | None


@dataclass(frozen=True)
class GroupOptions(Options):
    by: str | None = option(None, "One group for each value of this field", "FIELD")
    all: bool = option(False, "One group of everything")
    stories: bool = option(False, "One group for each event, those that most outlets carry first")
    story_threshold: float | None = option(
        None,
        f"How alike one story's articles are. Default: {STORY_THRESHOLD}; 0.04 gives broad subjects",
        "T",
        between=(0.001, 1),
    )
    qrels: str | None = option(None, "One group for each topic of a TREC qrels file", "FILE")
    topics: str | None = option(None, "The titles and descriptions of the topics of --qrels", "FILE")
    summaries: bool = option(False, "Join the members' summaries instead of their texts")

    @property
    def is_grouping(self) -> bool:
        return bool(self.by or self.all or self.stories or self.qrels)

    def check(self) -> None:
        if sum(map(bool, (self.by, self.all, self.stories, self.qrels))) > 1:
            raise OptionError("--by, --all, --stories and --qrels each say how to group; give one of them")
        if self.summaries and not self.is_grouping:
            raise OptionError("--summaries needs groups; add --by FIELD, --all or --stories")
        if self.story_threshold and not self.stories:
            raise OptionError("--story-threshold is for stories; add --stories")
        if self.topics and not self.qrels:
            raise OptionError("--topics describes the topics of a qrels file; add --qrels FILE")

    def settings(self) -> Record:
        return {name: value for name, value in vars(self).items() if value}


def group(
    documents: Iterable[Document], options: GroupOptions, topics: Mapping[str, Sequence[str]] | None = None
) -> list[Document]:
    """Join documents into groups as the options say. Under --qrels, `topics` lists the topics of each document's id.

    Stories come weightiest first, and other groups in the order of their first members.
    """
    if options.stories:
        return _stories(documents, options)
    members: dict[Identifier, list[Document]] = defaultdict(list)
    for document in documents:
        if topics is not None:
            for topic in topics.get(str(document.id), ()):
                members[topic].append(document)
        else:
            members[document.key(options.by) if options.by else "all"].append(document)
    return [merge(key, own_members, options) for key, own_members in members.items()]


def merge(key: Identifier, members: Sequence[Document], options: GroupOptions, title: str | None = None) -> Document:
    """Make one group, with `key` as its id. Its sources are oldest first if all have a date."""
    parts = [part for member in members for part in _parts(member, options)]
    parts = in_date_order(parts, lambda part: part.source.extra)
    origin = Origin(members[0].origin.input, f"group {key}")
    merged = Document(key, title, sources=[part.source for part in parts], origin=origin)
    merged.join_sources([part.text for part in parts])
    if options.by and options.by in members[0].extra:
        merged.extra[options.by] = key
    normalized = members[0].settings.get("normalize")
    if normalized is not None and all(member.settings.get("normalize") == normalized for member in members):
        merged.settings["normalize"] = normalized
    merged.settings["group"] = options.settings()
    if any(part.sentences for part in parts):
        merged.sentences = _joined_sentences(merged.require_text(), parts)
    return merged


def with_sources(group: Document, sources: Sequence[Source]) -> Document:
    """Return a copy of a group that has only these of its sources.

    It keeps its title if one of them has it, and otherwise takes that of the last.
    """
    titles = [source.title for source in sources if source.title]
    title = group.title if group.title in titles else next(reversed(titles), None)
    kept = Document(group.id, title, sources=list(map(replace, sources)), extra=dict(group.extra), origin=group.origin)
    kept.settings = {stage: group.settings[stage] for stage in ("normalize", "group") if stage in group.settings}
    kept.join_sources([group.require_text()[source.start : source.end] for source in sources])
    return kept


def _stories(documents: Iterable[Document], options: GroupOptions) -> list[Document]:
    from persum_tools.stories.channels import as_articles
    from persum_tools.stories.events import find_stories
    from persum_tools.stories.weight import by_weight

    articles = list(documents) if options.summaries else as_articles(documents)
    found = find_stories(articles, options.story_threshold or STORY_THRESHOLD)
    stories = by_weight([merge("", story.members, options, story.title) for story in found])
    for place, story in enumerate(stories, 1):
        story.id = f"story-{place}"
        story.origin = story.origin._replace(path=f"group story-{place}")
    return stories


def _parts(member: Document, options: GroupOptions) -> list[_Part]:
    """Return what a member brings to a group: its summary, its own sources if it is a group, or else its text."""
    if options.summaries:
        summary = member.require_summary()
        # A summary holds a sentence a line, and splitting it anew could only go wrong.
        lines = Sentences.at(summary, [line.span() for line in re.finditer(r".+", summary)])
        return [_Part(_as_source(member, references=member.references), summary, lines)]
    text = member.require_text()
    if member.sources:
        return [_Part(replace(source), text[source.start : source.end], None) for source in member.sources]
    source = _as_source(
        member, references=member.references, summary=member.summary, system=member.system, budget=member.budget
    )
    return [_Part(source, text, member.sentences)]


def _as_source(member: Document, **fields: object) -> Source:
    """Return a member as a source that is not yet placed, with its own fields and those of these that have a value."""
    filled = {name: value for name, value in fields.items() if value not in (None, "", [])}
    return Source(member.id, member.title, 0, 0, member.extra | filled)


def _joined_sentences(text: str, parts: Sequence[_Part]) -> Sentences:
    """Return the sentences of a group's text: those that a part brings, and for any other part those of a split."""
    spans: list[tuple[int, int]] = []
    sources: list[int] = []
    vectors: list[list[float]] = []
    for number, part in enumerate(parts):
        if part.sentences:
            own_spans = list(zip(part.sentences.starts or (), part.sentences.ends or (), strict=True))
            vectors += part.sentences.vectors or ()
        else:
            own_spans = split_sentences(part.text)
        spans += [(part.source.start + start, part.source.start + end) for start, end in own_spans]
        sources += [number] * len(own_spans)
    joined = Sentences.at(text, spans, sources)
    if vectors and len(vectors) == len(spans):
        joined.vectors = vectors
    return joined
