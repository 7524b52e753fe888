"""Many documents into one."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from persum_tools.document import Document, Identifier, Record, Sentences, Source
from persum_tools.errors import OptionError
from persum_tools.options import Options, option
from persum_tools.persian.dates import in_date_order


@dataclass(frozen=True)
class GroupOptions(Options):
    by: str | None = option(None, "One group for each value of this field", "FIELD")
    all: bool = option(False, "One group of everything")
    stories: bool = option(False, "One group for each subject, the most covered first")
    qrels: str | None = option(None, "One group for each topic of a TREC qrels file", "FILE")
    summaries: bool = option(False, "Join the members' summaries instead of their texts")

    @property
    def is_grouping(self) -> bool:
        return bool(self.by or self.all or self.stories or self.qrels)

    def check(self) -> None:
        if sum(map(bool, (self.by, self.all, self.stories, self.qrels))) > 1:
            raise OptionError("--by, --all, --stories and --qrels each say how to group; give one of them")
        if self.summaries and not self.is_grouping:
            raise OptionError("--summaries needs groups; add --by FIELD, --all or --stories")

    def settings(self) -> Record:
        return {name: value for name, value in vars(self).items() if value}


def group(
    documents: Iterable[Document], options: GroupOptions, topics: Mapping[str, Sequence[str]] | None = None
) -> list[Document]:
    """Groups in the order of their first members. `topics` lists each id's topics, under --qrels."""
    if options.stories:
        from persum_tools.ranking.stories import find_stories

        stories = find_stories(list(documents))
        return [merge(f"story-{place}", story.members, options, story.title) for place, story in enumerate(stories, 1)]
    members: dict[Identifier, list[Document]] = defaultdict(list)
    for document in documents:
        own = [document.key(options.by) if options.by else "all"]
        for key in own if topics is None else topics.get(str(document.id), ()):
            members[key].append(document)
    return [merge(key, same, options) for key, same in members.items()]


def merge(key: Identifier, members: Sequence[Document], options: GroupOptions, title: str | None = None) -> Document:
    parts = in_date_order([part for member in members for part in _parts(member, options)], lambda part: part[0].extra)
    merged = Document(key, title, sources=[source for source, _ in parts], origin=f"group {key}")
    merged.join_sources([text for _, text in parts])
    if options.by and options.by in members[0].extra:
        merged.extra[options.by] = key
    if all(member.settings.get("normalize") == members[0].settings.get("normalize", 0) for member in members):
        merged.settings["normalize"] = members[0].settings["normalize"]
    merged.settings["group"] = options.settings()
    if options.summaries:
        _split_at_lines(merged)
    return merged


def _parts(member: Document, options: GroupOptions) -> list[tuple[Source, str]]:
    """A member as a source with its text. A member that is itself a group gives its own sources."""
    if member.sources and not options.summaries:
        return [(replace(source), member.require_text()[source.start : source.end]) for source in member.sources]
    gold = None if "select" in member.settings else member.summary
    kept = {name: value for name, value in {"references": member.references, "summary": gold}.items() if value}
    text = member.require_summary() if options.summaries else member.require_text()
    return [(Source(member.id, member.title, 0, 0, member.extra | kept), text)]


def _split_at_lines(merged: Document) -> None:
    """Summaries hold a sentence a line, and splitting them anew could only go wrong."""
    text, starts, ends, sources = merged.require_text(), [], [], []
    for number, source in enumerate(merged.sources or ()):
        start = source.start
        for line in text[source.start : source.end].split("\n"):
            if line:
                starts.append(start)
                ends.append(start + len(line))
                sources.append(number)
            start += len(line) + 1
    merged.sentences = Sentences(
        [text[start:end] for start, end in zip(starts, ends, strict=True)], starts, ends, sources
    )
