"""What a document's sections mean for its summary: which sentences are its text, and the parts of a long work.

Take a book with a cover, two chapters and a list of references. The cover, the three headings and the references are no
prose. Each chapter is a part, which the ranker reads as an article of its own under the chapter's heading. If a chapter
is very long, it is cut into several parts at its subheadings.
"""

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

# From this many words, a text with headings is a work in parts, and no longer an article that opens with its point.
_LONG_WITH_SECTIONS = 2000
# The same for a text without headings.
_LONG_WITHOUT = 5000
# After this many words, a chapter is cut at its next subheading.
_AT_SUBHEADING = 450
# After this many, it is cut at its next paragraph.
_AT_PARAGRAPH = 2250
# After this many, it is cut at its next sentence.
_ANYWHERE = 3000
# What stands before the first heading can be a cover only if it is at most this share of the sentences.
_FRONT_MATTER = 0.03
# In a work of more sentences than this, it then always is. In a shorter one, it must open with a title.
_BOOK_SENTENCES = 400


class Structure(NamedTuple):
    """What each sentence of a batch is in its document. All but the last field have a value for each sentence."""

    is_heading: Bools
    # It is no furniture, heading, front matter, contents, reference, caption or code.
    is_prose: Bools
    # The number of its article or section, beyond which no pronoun reaches.
    articles: Ints
    # In a long work, the number of its top-level section, or of its piece of one that is very long.
    chapters: Ints
    # For each document, whether it is a work in parts.
    is_long: Bools


def structure_of(batch: Batch) -> Structure:
    """Give a batch's structure, which is found once."""
    return batch.once("structure", lambda: _find(batch))


def as_articles(batch: Batch) -> Batch:
    """Give the batch as the ranker reads it: from its text alone, and each part of a long work as an article."""
    if batch.once("is plain", lambda: _is_plain(batch)):
        return batch.from_text()  # not through `once`: a batch that held itself would stay in memory
    return batch.once("articles", lambda: _as_articles(structure_of(batch), batch.from_text()))


def _is_plain(batch: Batch) -> bool:
    """Tell whether the batch has no long work, and nothing but furniture to leave out."""
    structure = structure_of(batch)
    return not structure.is_long.any() and bool((structure.is_prose != batch.is_furniture).all())


def _as_articles(structure: Structure, batch: Batch) -> Batch:
    """Give the same sentences with each part of a long work as a document, titled by its heading."""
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
    is_long = list(map(_is_long, batch.documents, words))
    is_heading, is_apparatus, opens_section, opens_chapter = np.zeros((4, batch.size), bool)
    for number, document in enumerate(batch.documents):
        if not (is_long[number] or document.sections):
            continue
        rows = slice(*batch.bounds[number : number + 2])
        is_heading[rows], is_apparatus[rows], opens_section[rows] = _read_sections(document)
        if is_long[number]:
            lengths = batch.words.lengths[rows]
            opens_chapter[rows] = _part_openings(document, lengths, opens_section[rows], batch.opens_paragraph[rows])
            first_heading = int(opens_section[rows].argmax())
            is_apparatus[rows][:first_heading] |= _is_cover(batch.texts[rows], first_heading)
    return Structure(
        is_heading=is_heading,
        is_prose=~(batch.is_furniture | is_heading | is_apparatus),
        articles=(opens_section | changes(batch.sources)).cumsum(),
        chapters=(opens_chapter | (batch.positions == 0)).cumsum(),
        is_long=np.array(is_long),
    )


def _is_long(document: Document, words: float) -> bool:
    """Tell whether a document of so many words is a work in parts. A group of articles never is."""
    is_group = len(document.sources or ()) > 1
    return not is_group and words >= (_LONG_WITH_SECTIONS if document.sections else _LONG_WITHOUT)


def _read_sections(document: Document) -> tuple[Bools, Bools, Bools]:
    """Give three flags for each sentence: it is a heading, it is apparatus, and it opens a section."""
    sentences = document.require_sentences()
    is_apparatus = np.array(list(map(is_apparatus_line, sentences.texts)), bool)
    is_heading, opens_section = np.zeros((2, len(is_apparatus)), bool)
    starts = sentences.starts
    if not starts:  # the user's own sentences, which are not in the text
        return is_heading, is_apparatus, opens_section
    for section in document.sections or ():
        first, after = bisect_left(starts, section.start), bisect_left(starts, section.end)
        opens_section[first : first + 1] = True
        is_heading[first : _after_heading(document, sentences, section, first)] = True
        if is_apparatus_heading(section.title):
            is_apparatus[first:after] = True
    return is_heading, is_apparatus, opens_section


def _is_cover(texts: list[str], count: int) -> bool:
    """Tell whether the first `count` sentences of a long work are its front matter."""
    return count <= _FRONT_MATTER * len(texts) and (len(texts) > _BOOK_SENTENCES or not ends_in_mark(texts[0]))


def _after_heading(document: Document, sentences: Sentences, section: Section, first: int) -> int:
    """Give the number of the first sentence after a section's heading, or `first` if the text lacks the heading."""
    text = document.require_text()
    line_end = text.find("\n", section.start, section.start + 2 * len(section.title) + 20)
    return first if line_end < 0 else bisect_left(sentences.starts or [], line_end)


def _part_openings(document: Document, lengths: Ints, opens_section: Bools, opens_paragraph: Bools) -> Bools:
    """Tell which sentences of a long work open a part: a chapter, or a subheading or paragraph of a long one."""
    opens, filled = np.zeros(len(lengths) + 1, bool), 0
    starts = document.require_sentences().starts or []
    opens[[bisect_left(starts, section.start) for section in top_sections(document)]] = True
    for sentence, length in enumerate(lengths.tolist()):
        least = _ANYWHERE
        if opens_section[sentence]:
            least = _AT_SUBHEADING
        elif opens_paragraph[sentence]:
            least = _AT_PARAGRAPH
        if opens[sentence] or filled > least:
            opens[sentence], filled = True, 0
        filled += length
    return opens[:-1]
