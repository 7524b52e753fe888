"""One line of a reply as a line of the summary: the source's own words, or the name of the check that refused it."""

from collections.abc import Collection
from typing import NamedTuple

from persum_tools.core.document import Excerpt
from persum_tools.core.text import count_words
from persum_tools.llm.alignment import Word, align, words_of
from persum_tools.llm.checks import fault_of
from persum_tools.llm.excerpts import pieces_of, without_insertions
from persum_tools.llm.grammar import Grammar
from persum_tools.persian.excerpts import excerpt_text
from persum_tools.selection.candidates import Candidates
from persum_tools.selection.speakers import sentences_of

# The most words that a name from an earlier sentence may have, with its verb.
_LONGEST_NAME = 16


class SummaryLine(NamedTuple):
    """A line that may be printed."""

    sentence: int
    excerpt: Excerpt
    text: str
    # For --explain: "llm" if the model made it, or else the check that refused the model's, and the default's rules.
    rules: tuple[str, ...]
    # An earlier sentence without which it cannot be understood.
    needs: int | None = None

    @property
    def words(self) -> int:
        """Its length, as budgets count it."""
        return count_words(self.text)

    @property
    def is_mended(self) -> bool:
        """Whether it stands in for a line that was refused."""
        return self.rules != ("llm",)


def checked_line(candidates: Candidates, sentence: int, reply: str) -> SummaryLine:
    """Give the line that a reply makes of a sentence, or that sentence's ordinary form if the reply is refused."""
    text, replied = candidates.texts[sentence], words_of(reply)
    words = words_of(text)
    if kept := align(replied, words):
        if fault := fault_of(Grammar(text, words), kept):
            return ordinary_line(candidates, sentence, fault)
        return _line(candidates, tuple(pieces_of(sentence, text, words, kept)), ("llm",))
    return _line_after_name(candidates, sentence, words, replied)


def whole_line(candidates: Candidates, sentence: int) -> SummaryLine:
    """Give a sentence as it is written, for --whole-sentences."""
    return _line(candidates, ((sentence, 0, len(candidates.texts[sentence])),), ("llm",))


def ordinary_line(candidates: Candidates, sentence: int, reason: str) -> SummaryLine:
    """Give the shortest line that the default summary could make of a sentence, if possible one that stands alone."""
    if sentence not in candidates.prose or not (forms := candidates.lines_of(sentence)):
        return whole_line(candidates, sentence)._replace(rules=(reason,))
    form = min(forms, key=lambda line: (not line.stands_alone, line.dangles, line.words))
    return _line(candidates, form.excerpt, (reason, *form.rules))._replace(needs=form.needs)


def _line_after_name(candidates: Candidates, sentence: int, words: list[Word], replied: list[Word]) -> SummaryLine:
    """Read the reply as a speaker's name from an earlier sentence, and then words of its own."""
    text, fault = candidates.texts[sentence], "foreign-word"
    grammar = Grammar(text, words)
    earlier = candidates.article_of(sentence).before(sentence) if sentence in candidates.prose else ()
    earlier_words = {number: words_of(candidates.texts[number]) for number in earlier}
    for size in range(1, min(_LONGEST_NAME + 1, len(replied))):
        kept = align(replied[size:], words)
        if kept is None:
            continue
        marks = replied[size - 1].marks
        for number, other_words in earlier_words.items():
            if (name_kept := align(replied[:size], other_words)) is None:
                continue
            other = candidates.texts[number]
            name = _name_in(Grammar(other, other_words), list(name_kept))
            name_pieces = pieces_of(number, other, other_words, name_kept, ends_line=False)
            has_colon = other[name_pieces[-1][2] - 1] == ":"
            pieces = pieces_of(sentence, text, words, kept, opening="" if has_colon else marks)
            # The name must stand as the speaker, and not as the subject of what was said.
            is_frame = has_colon or text[pieces[0][1]] == ":" or _keeps_frame(grammar, kept)
            if not (is_frame and name and sentence in sentences_of(candidates, name)):
                fault = "wrong-speaker"
            elif cut_fault := fault_of(grammar, kept):
                return ordinary_line(candidates, sentence, cut_fault)
            else:
                return _line(candidates, (*name_pieces, *pieces), ("llm",))
    return ordinary_line(candidates, sentence, fault)


def _name_in(sentence: Grammar, kept: list[int]) -> str:
    """The kept words, less a verb such as «گفت» after them."""
    verbs = sentence.speech_verbs
    verb_start = min((verb.start for verb in verbs if list(verb) == kept[-len(verb) :]), default=len(sentence.keys))
    return " ".join(sentence.key(place) for place in kept if place < verb_start)


def _keeps_frame(sentence: Grammar, kept: Collection[int]) -> bool:
    """Whether the line has the sentence's first verb of speaking, whose subject the name then is."""
    return bool(sentence.speech_verbs) and sentence.speech_verbs[0].start in kept


def _line(candidates: Candidates, excerpt: Excerpt, rules: tuple[str, ...]) -> SummaryLine:
    excerpt = without_insertions(candidates.texts, excerpt)
    return SummaryLine(excerpt[-1][0], excerpt, excerpt_text(candidates.texts, excerpt), rules)
