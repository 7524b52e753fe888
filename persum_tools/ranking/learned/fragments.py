"""Sentences that are text but say nothing on their own: headings, questions, lead-ins and scraps of a list.

In «برف آمد. / راه‌های بسته / وزیر گفت: / راه باز شد.», the second is a heading and the third a lead-in. Both share
words with a title, so the networks would like them.
"""

import numpy as np

from persum_tools.core.arrays import Bools
from persum_tools.core.patterns import lazy
from persum_tools.persian.characters import CLOSERS, FINAL_MARKS, VERB_ENDINGS
from persum_tools.ranking.batch import Batch

# What may follow a sentence's last word.
_TRAILING = f" {FINAL_MARKS}{CLOSERS}"
# A number and a full stop at the end of a sentence, as in «… ۲.».
_LAST_NUMBER = lazy(r" \d\d?\.$")
# A line with no final mark is a heading up to this many words, even if it ends in a verb.
_LONGEST_HEADING = 16
# A line with a final mark is a label up to this many words, unless it ends in a verb.
_LONGEST_LABEL = 5


def is_heading(batch: Batch) -> Bools:
    """Tell, for each sentence, whether it is a heading, a label, a question or a line that was cut short."""
    return batch.once("headings", lambda: _find_headings(batch))


def says_nothing(batch: Batch) -> Bools:
    """Tell, for each sentence, whether it is a lead-in, a scrap of a list, or a heading within its article.

    A heading that opens its article is not counted, since it can still open a summary.
    """
    return batch.once("says nothing", lambda: _find_fragments(batch))


def _find_headings(batch: Batch) -> Bools:
    endings, lengths = batch.endings.tolist(), batch.words.lengths.tolist()
    has_mark = [bool(ending) and ending in FINAL_MARKS for ending in endings]
    # Some people type no final marks at all, and then a missing one tells nothing.
    document_has_marks = (batch.document_sums(np.array(has_mark, bool)) > 0).tolist()
    found = batch.endings == "؟"
    for row, text in enumerate(batch.texts):
        if has_mark[row]:
            if lengths[row] <= _LONGEST_LABEL and not _ends_in_verb(text):
                found[row] = True
        elif document_has_marks[row] and (lengths[row] <= _LONGEST_HEADING or not _ends_in_verb(text)):
            found[row] = True
    return found


def _ends_in_verb(text: str) -> bool:
    return text.rstrip(_TRAILING)[-2:] in VERB_ENDINGS


def _find_fragments(batch: Batch) -> Bools:
    leads_in = (batch.endings == ":") | (is_heading(batch) & (batch.endings == "؛"))
    is_subheading = is_heading(batch) & (batch.source_positions > 0)
    return leads_in | is_subheading | _is_in_run_on_list(batch)


def _is_in_run_on_list(batch: Batch) -> Bools:
    """Where «۱. … ۲. …» is typed in one line, each item is split off with the next one's number."""
    numbers = {row: int(text[-3:-1]) for row, text in enumerate(batch.texts) if _LAST_NUMBER.search(text[-4:])}
    found = np.zeros(batch.size, bool)
    for row, number in numbers.items():
        if numbers.get(row - 1) == number - 1 and batch.positions[row] > 0:
            found[row - 1 : row + 1] = True
    return found
