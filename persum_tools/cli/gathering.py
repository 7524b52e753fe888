"""What several commands do to their input before their own work: group it, and join references to it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from persum_tools.cli.run import Run
from persum_tools.document import Document
from persum_tools.errors import PersumError
from persum_tools.formats.qrels import read_topics
from persum_tools.formats.references import join_references
from persum_tools.formats.stream import Entry
from persum_tools.options import Flags
from persum_tools.ranking.groups import GroupOptions, group, has_own_sentences


def gather(run: Run) -> Iterable[Entry]:
    options = run.options(GroupOptions)
    entries = _groups(run, options) if options.is_grouping else run.entries()
    if "references" in run.flags:
        return join_references(entries, run.flags["references"], run.flags.get("reference_field"), run.input_options)
    return entries


def _groups(run: Run, options: GroupOptions) -> Iterator[Entry]:
    topics = read_topics(options.qrels) if options.qrels else None
    groups = group(run.documents(partial(_prepare_members, options, run.flags)), options, topics)
    if topics is not None and not groups:
        raise PersumError(
            f"no document's id is relevant to a topic in {options.qrels}; check that they belong together"
        )
    groups.reverse()
    while groups:  # each is freed once it is written
        yield Entry(groups[-1].origin, groups.pop())


def _prepare_members(options: GroupOptions, flags: Flags, documents: Sequence[Document]) -> None:
    for document in documents:
        if options.by:
            document.key(options.by)
        if not options.summaries:
            document.require_text()
    if options.summaries:
        from persum_tools import pipeline
        from persum_tools.budget import Budget

        unsummarized = [document for document in documents if "select" not in document.settings]
        pipeline.select(unsummarized, {name: value for name, value in flags.items() if name not in Budget.names()})
    for document in documents:
        document.edges = None
        if options.summaries or not has_own_sentences(document):
            document.sentences = None
