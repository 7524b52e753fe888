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
_PART_WORDS = 1500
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
    return batch.once("articles", lambda: _as_articles(structure_of(batch), batch.from_text()))


def _as_articles(structure: Structure, batch: Batch) -> Batch:
    if not structure.is_long.any() and np.array_equal(structure.is_prose, ~batch.is_furniture):
        return batch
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
    words = totals(batch.owners, batch.words.lengths, len(batch.documents))
    is_heading, is_apparatus, opens_section, opens_chapter = np.zeros((4, batch.size), bool)
    is_long = np.zeros(len(words), bool)
    for number, (document, sentences) in enumerate(zip(batch.documents, batch.sentences, strict=True)):
        least = _LONG_WITH_SECTIONS if document.sections else _LONG_WITHOUT
        is_long[number] = words[number] >= least and len(document.sources or ()) < 2
        if not (is_long[number] or document.sections):
            continue
        own = slice(*batch.bounds[number : number + 2])
        is_apparatus[own] = list(map(is_apparatus_line, sentences.texts))
        starts = sentences.starts or []
        for section in document.sections or () if starts else ():
            first, after = bisect_left(starts, section.start), bisect_left(starts, section.end)
            opens_section[own][first : first + 1] = True
            is_heading[own][first : _after_heading(document, sentences, section, first)] = True
            is_apparatus[own][first:after] |= is_apparatus_heading(section.title)
        if is_long[number]:
            chapters = [bisect_left(starts, section.start) for section in top_sections(document)]
            opens_chapter[own] = _part_openings(
                batch.words.lengths[own], chapters, opens_section[own], batch.opens_paragraph[own]
            )
            cover = int(opens_section[own].argmax())
            is_apparatus[own][:cover] |= _is_cover(sentences.texts[:cover], len(sentences.texts))
    is_prose = ~(batch.is_furniture | is_heading | is_apparatus)
    return Structure(
        is_heading,
        is_prose,
        np.cumsum(opens_section | changes(batch.sources)),
        np.cumsum(opens_chapter | (batch.positions == 0)),
        is_long,
    )


def _is_cover(texts: list[str], size: int) -> bool:
    return len(texts) <= _FRONT_MATTER * size and (size > _BOOK_SENTENCES or not any(map(ends_in_mark, texts[:1])))


def _after_heading(document: Document, sentences: Sentences, section: Section, first: int) -> int:
    """The number of the first sentence after a section's heading, if the text has that heading."""
    text = document.require_text()
    line_end = text.find("\n", section.start, section.start + 2 * len(section.title) + 20)
    return first if line_end < 0 else bisect_left(sentences.starts or [], line_end)


def _part_openings(lengths: Ints, chapters: list[int], opens_section: Bools, opens_paragraph: Bools) -> Bools:
    """Chapters, with a long one cut at a subheading or, failing that, at a paragraph."""
    opens, filled = np.zeros(len(lengths) + 1, bool), 0
    opens[chapters] = True
    for sentence, length in enumerate(lengths.tolist()):
        needed = 0.3 if opens_section[sentence] else 1.5 if opens_paragraph[sentence] else 2
        if opens[sentence] or filled > needed * _PART_WORDS:
            opens[sentence], filled = True, 0
        filled += length
    return opens[:-1]
