"""What a document's sections mean for its summary: which sentences are its text, and the parts of a long work."""

from bisect import bisect_left
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from persum_tools.core.arrays import Bools, Ints, changes, totals
from persum_tools.core.document import Document, Section, Sentences
from persum_tools.core.outline import top_sections
from persum_tools.persian.apparatus import is_apparatus_heading, is_apparatus_line
from persum_tools.persian.lines import ends_in_mark
from persum_tools.ranking.batch import Batch

_LONG_WITH_SECTIONS, _LONG_WITHOUT = 2000, 5000
"""The words from which a text is a work in parts, and no longer an article that opens with its point."""
_AT_SUBHEADING, _AT_PARAGRAPH, _ANYWHERE = 450, 2250, 3000
"""After how many words a chapter may be cut there."""
_FRONT_MATTER, _BOOK_SENTENCES = 0.03, 400
"""So short a stretch before the first heading is a cover, in a book or if it opens with a title; else it is a lead."""


class Structure(NamedTuple):
    is_heading: Bools
    is_prose: Bools
    """It is no furniture, heading, front matter, contents, reference, caption or code."""
    articles: Ints
    """Each sentence's article or section, beyond which no pronoun reaches."""
    chapters: Ints
    """In a long work, each sentence's top-level section, or its piece of one that is very long."""
    is_long: Bools
    """By document."""


def structure_of(batch: Batch) -> Structure:
    return batch.once("structure", lambda: _find(batch))


def as_articles(batch: Batch) -> Batch:
    """The batch as the ranker reads it: from its text alone, and each part of a long work as an article of its own."""
    structure, plain = structure_of(batch), batch.from_text()
    if not structure.is_long.any() and np.array_equal(structure.is_prose, ~plain.is_furniture):
        return plain  # not through `once`: a batch that held itself would stay in memory
    return batch.once("articles", lambda: _as_articles(structure, plain))


def _as_articles(structure: Structure, batch: Batch) -> Batch:
    documents = []
    for number, document in enumerate(batch.documents):
        if not structure.is_long[number]:
            documents.append(document)
            continue
        texts, own = batch.sentences[number].texts, slice(*batch.bounds[number : number + 2])
        is_heading, title = structure.is_heading[own], document.title
        for first, after in pairwise([*np.flatnonzero(changes(structure.chapters[own])).tolist(), len(texts)]):
            title = texts[first] if is_heading[first] else title
            documents.append(Document(document.id, title, sentences=Sentences(texts[first:after])))
    return batch.divided(documents, ~structure.is_prose)


def _find(batch: Batch) -> Structure:
    words = totals(batch.owners, batch.words.lengths, len(batch.documents)).tolist()
    is_long = [
        size >= (_LONG_WITH_SECTIONS if document.sections else _LONG_WITHOUT) and len(document.sources or ()) < 2
        for document, size in zip(batch.documents, words, strict=True)
    ]
    is_heading, is_apparatus, opens_section, opens_chapter = np.zeros((4, batch.size), bool)
    for number, document in enumerate(batch.documents):
        if is_long[number] or document.sections:
            own = slice(*batch.bounds[number : number + 2])
            is_heading[own], is_apparatus[own], opens_section[own] = _read_sections(document)
            if is_long[number]:
                opens_chapter[own] = _part_openings(
                    document, batch.words.lengths[own], opens_section[own], batch.opens_paragraph[own]
                )
                first_heading = int(opens_section[own].argmax())
                is_apparatus[own][:first_heading] |= _is_cover(batch.texts[own], first_heading)
    articles, chapters = (
        (opens_section | changes(batch.sources)).cumsum(),
        (opens_chapter | (batch.positions == 0)).cumsum(),
    )
    return Structure(
        is_heading, ~(batch.is_furniture | is_heading | is_apparatus), articles, chapters, np.array(is_long)
    )


def _read_sections(document: Document) -> tuple[Bools, Bools, Bools]:
    """Which sentences are headings, which are apparatus, and which open a section."""
    sentences = document.require_sentences()
    is_apparatus, starts = np.array(list(map(is_apparatus_line, sentences.texts)), bool), sentences.starts or []
    is_heading, opens_section = np.zeros((2, len(is_apparatus)), bool)
    for section in document.sections or () if starts else ():
        first, after = bisect_left(starts, section.start), bisect_left(starts, section.end)
        opens_section[first : first + 1] = True
        is_heading[first : _after_heading(document, sentences, section, first)] = True
        if is_apparatus_heading(section.title):
            is_apparatus[first:after] = True
    return is_heading, is_apparatus, opens_section


def _is_cover(texts: list[str], count: int) -> bool:
    """Whether a long work's first so many sentences are its front matter."""
    return count <= _FRONT_MATTER * len(texts) and (len(texts) > _BOOK_SENTENCES or not ends_in_mark(texts[0]))


def _after_heading(document: Document, sentences: Sentences, section: Section, first: int) -> int:
    """The number of the first sentence after a section's heading, if the text has that heading."""
    text = document.require_text()
    line_end = text.find("\n", section.start, section.start + 2 * len(section.title) + 20)
    return first if line_end < 0 else bisect_left(sentences.starts or [], line_end)


def _part_openings(document: Document, lengths: Ints, opens_section: Bools, opens_paragraph: Bools) -> Bools:
    """Chapters, with a long one cut at a subheading or, failing that, at a paragraph."""
    opens, filled = np.zeros(len(lengths) + 1, bool), 0
    starts = document.require_sentences().starts or []
    opens[[bisect_left(starts, section.start) for section in top_sections(document)]] = True
    for sentence, length in enumerate(lengths.tolist()):
        least = _AT_SUBHEADING if opens_section[sentence] else _AT_PARAGRAPH if opens_paragraph[sentence] else _ANYWHERE
        if opens[sentence] or filled > least:
            opens[sentence], filled = True, 0
        filled += length
    return opens[:-1]
