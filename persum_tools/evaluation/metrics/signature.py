"""What says whether two scores may be compared: how they were made, and against which references."""

import zlib
from collections.abc import Iterable

from persum_tools.core.document import Document
from persum_tools.evaluation.metrics.told import in_words, labels_of

# Raise it when the same texts and options get another score. A test of fixed scores tells when.
SCORING_VERSION = 2


def digest(texts: Iterable[str]) -> str:
    """Give a checksum of eight hexadecimal digits, whatever the texts' order and white space."""
    joined = "\n".join(sorted(" ".join(text.split()) for text in texts if text.strip()))
    return f"{zlib.crc32(joined.encode(errors='replace')):08x}"


def reference_digest(document: Document) -> str | None:
    """Give a checksum of a document's references, or the one that a sweep's row carries in their place, or None."""
    if document.references:
        return digest(document.references)
    carried = document.extra.get("reference_digest")
    return carried if isinstance(carried, str) else None


def facts_digest(document: Document) -> str | None:
    """Give a checksum of the facts that a document was scored against, or None if it was not or does not tell."""
    is_scored = any(name.startswith("facts_") for name in document.metrics or ())
    labels = labels_of(document) if is_scored else None
    if labels is None:
        return None
    return digest(" ".join([fact["grade"], *fact["texts"]]) for fact in in_words(*labels))
