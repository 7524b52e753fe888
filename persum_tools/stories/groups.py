"""Many documents into one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from persum_tools.core.document import Document, Identifier, Record, Sentences, Source
from persum_tools.core.errors import OptionError
from persum_tools.core.options import Options, option
from persum_tools.core.origin import Origin
from persum_tools.persian.dates import in_date_order
from persum_tools.persian.sentences import split_sentences

STORY_THRESHOLD = 0.12

Part = tuple[Source, str, Sentences | None]
"""A source, its text, and its sentences if they must be kept as they are."""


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
    """Stories come by weight, other groups by their first members. `topics` lists each id's topics, under --qrels."""
    if options.stories:
        from persum_tools.stories.articles import by_weight
        from persum_tools.stories.channels import as_articles
        from persum_tools.stories.events import find_stories

        found = find_stories(
            list(documents) if options.summaries else as_articles(documents), options.story_threshold or STORY_THRESHOLD
        )
        stories = by_weight([merge("", story.members, options, story.title) for story in found])
        for place, story in enumerate(stories, 1):
            story.id, story.origin = f"story-{place}", story.origin._replace(path=f"group story-{place}")
        return stories
    members: dict[Identifier, list[Document]] = defaultdict(list)
    for document in documents:
        own = [document.key(options.by) if options.by else "all"]
        for key in own if topics is None else topics.get(str(document.id), ()):
            members[key].append(document)
    return [merge(key, same, options) for key, same in members.items()]


def merge(key: Identifier, members: Sequence[Document], options: GroupOptions, title: str | None = None) -> Document:
    parts = in_date_order([part for member in members for part in _parts(member, options)], lambda part: part[0].extra)
    origin = Origin(members[0].origin.input, f"group {key}")
    merged = Document(key, title, sources=[source for source, _, _ in parts], origin=origin)
    merged.join_sources([text for _, text, _ in parts])
    if options.by and options.by in members[0].extra:
        merged.extra[options.by] = key
    if all(member.settings.get("normalize") == members[0].settings.get("normalize", 0) for member in members):
        merged.settings["normalize"] = members[0].settings["normalize"]
    merged.settings["group"] = options.settings()
    if any(own for _, _, own in parts):
        merged.sentences = _joined_sentences(merged.require_text(), parts)
    return merged


def with_sources(group: Document, sources: Sequence[Source]) -> Document:
    """The group with only these of its sources, under one of their titles."""
    titles = [source.title for source in sources if source.title]
    kept = Document(group.id, group.title if group.title in titles else titles[-1] if titles else None)
    kept.sources, kept.extra, kept.origin = list(map(replace, sources)), dict(group.extra), group.origin
    kept.settings = {stage: group.settings[stage] for stage in ("normalize", "group") if stage in group.settings}
    kept.join_sources([group.require_text()[source.start : source.end] for source in sources])
    return kept


def _joined_sentences(text: str, parts: Sequence[Part]) -> Sentences:
    spans, sources = [], []
    for number, (source, own_text, held) in enumerate(parts):
        for start, end in zip(held.starts or (), held.ends or (), strict=True) if held else split_sentences(own_text):
            spans.append((source.start + start, source.start + end))
            sources.append(number)
    vectors = [vector for _, _, held in parts if held for vector in held.vectors or ()]
    return replace(Sentences.at(text, spans, sources), vectors=vectors if 0 < len(vectors) == len(spans) else None)


def _parts(member: Document, options: GroupOptions) -> list[Part]:
    """A member as a source with its text. A member that is itself a group gives its own sources."""
    if member.sources and not options.summaries:
        return [(replace(source), member.require_text()[source.start : source.end], None) for source in member.sources]
    gold = None if options.summaries else member.summary
    labels = {} if options.summaries else {"system": member.system, "budget": member.budget}
    own = {"references": member.references, "summary": gold, **labels}
    kept = {name: value for name, value in own.items() if value not in (None, "", [])}
    source = Source(member.id, member.title, 0, 0, member.extra | kept)
    if options.summaries:
        return [(source, text := member.require_summary(), _by_line(text))]
    return [(source, member.require_text(), member.sentences)]


def _by_line(summary: str) -> Sentences:
    """Summaries hold a sentence a line, and splitting them anew could only go wrong."""
    return Sentences.at(summary, [line.span() for line in re.finditer(r".+", summary)])
