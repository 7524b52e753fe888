"""What a document must have, and loses, before it joins a group."""

from collections.abc import Sequence

from persum_tools.core.document import Document
from persum_tools.core.options import Flags
from persum_tools.pipeline import stages
from persum_tools.pipeline.preparing import split
from persum_tools.selection.budget import Budget
from persum_tools.stories.groups import GroupOptions


def prepare_members(options: GroupOptions, flags: Flags, documents: Sequence[Document]) -> None:
    """Make documents ready to be grouped, and raise RecordError for one that lacks its text or the field of --by.

    With --summaries, each gets a summary at the default budget if it has none. Results that a group cannot keep, such
    as edges, are dropped.
    """
    for document in documents:
        if options.by:
            document.key(options.by)
        if not options.summaries:
            document.require_text()
            stages.drop(document, "select")
    if options.summaries:
        from persum_tools.pipeline.summarizing import Pipeline

        unbudgeted = {name: value for name, value in flags.items() if name not in Budget.names()}
        Pipeline(unbudgeted).select([document for document in documents if not stages.is_made_here(document, "select")])
    for document in documents:
        document.edges = None
        if options.summaries or not _has_own_sentences(document):
            document.sentences = None


def _has_own_sentences(document: Document) -> bool:
    """Tell whether the user supplied the document's sentences or vectors, which a new split would lose."""
    held = document.sentences
    if document.sources or not (held and held.starts and held.ends):
        return False
    if held.vectors and stages.is_users_own(document, "vectorize"):
        return True
    plain = Document(document.id, text=document.require_text())
    split([plain])
    return held.texts != plain.require_sentences().texts
