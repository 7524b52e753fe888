"""What several commands do to their input before their own work: group it, and join references to it."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice

from persum_tools.cli.run import Run
from persum_tools.core.document import Document
from persum_tools.core.errors import PersumError, RecordError
from persum_tools.intake.fields import FieldOptions
from persum_tools.intake.inputs import document_of
from persum_tools.intake.references import join_references
from persum_tools.intake.stream import Entry
from persum_tools.pipeline.grouping import prepare_members
from persum_tools.stories.groups import GroupOptions, group


def gather(run: Run) -> Iterable[Entry]:
    """Return the run's input, grouped if a flag asks for that, and with the references of --references."""
    options = run.options(GroupOptions)
    entries = _groups(run, options) if options.is_grouping else run.entries()
    if "references" in run.flags:
        return join_references(entries, run.flags["references"], run.flags.get("reference_field"), run.input_options)
    return entries


def are_stories(entries: Iterable[Entry]) -> tuple[bool, Iterator[Entry]]:
    """Tell whether --stories made the first entry, here or earlier in the pipe. Return all the entries with that."""
    from persum_tools.stories.articles import is_story

    rest = iter(entries)
    first = list(islice(rest, 1))
    try:
        found = any(is_story(document_of(entry, FieldOptions())) for entry in first)
    except RecordError:  # it is reported when its turn comes
        found = False
    return found, chain(first, rest)


def _groups(run: Run, options: GroupOptions) -> Iterator[Entry]:
    """Read all the input, and yield its groups."""
    members = run.documents(partial(prepare_members, options, run.flags))
    groups = _topics(run, members, options) if options.qrels else group(members, options)
    groups.reverse()
    while groups:  # each is freed once it is written
        yield Entry(groups[-1].origin, groups.pop())


def _topics(run: Run, members: Iterable[Document], options: GroupOptions) -> list[Document]:
    """Return a group for each topic of --qrels, and say on stderr which documents and topics the input lacks."""
    from persum_tools.intake import qrels

    topics = qrels.read_topics(options.qrels or "")
    described = qrels.read_descriptions(options.topics) if options.topics else None
    groups = group(members, options, topics)
    if not groups:
        raise PersumError(
            f"no document's id is relevant to a topic in {options.qrels}; check that they belong together"
        )
    messages = list(qrels.absences(topics, groups))
    if described:
        messages += qrels.describe(groups, described)
    for message in messages:
        run.note(message)
    return groups
