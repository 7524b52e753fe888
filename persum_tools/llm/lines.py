"""One line of a reply as a line of the summary: the source's own words, or the name of the check that refused it."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from persum_tools.core.document import Excerpt
from persum_tools.core.text import count_words
from persum_tools.llm.alignment import Alignment, Word, align, keys_of, words_of
from persum_tools.llm.checks import fault_of
from persum_tools.llm.excerpts import pieces_of, without_insertions
from persum_tools.llm.grammar import Grammar
from persum_tools.persian.excerpts import excerpt_text
from persum_tools.selection.candidates import Candidates
from persum_tools.selection.speakers import sentences_of

# The most words that a name from an earlier sentence may have, with its verb.
_LONGEST_NAME = 16

# The rules of a line that is as the model made it.
_BY_MODEL = ("llm",)

# What a sentence needs that the default would never quote, such as a question. No summary has it, so the line goes.
_NO_SENTENCE = -1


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
        return self.rules != _BY_MODEL


def checked_line(candidates: Candidates, sentence: int, reply: str) -> SummaryLine:
    """Give the line that a reply makes of a sentence, or that sentence's ordinary form if the reply is refused.

    All of the reply is looked for in the sentence. Failing that, its first words may be a name from an earlier one.
    """
    own, replied = Grammar(candidates.texts[sentence]), words_of(reply)
    kept, fault = _cut_of(own, replied)
    if kept is None:
        return _line_after_name(candidates, sentence, own, replied)
    if fault:
        return ordinary_line(candidates, sentence, fault)
    return _line(candidates, tuple(pieces_of(sentence, own, kept)), _BY_MODEL)


def whole_line(candidates: Candidates, sentence: int) -> SummaryLine:
    """Give a sentence as it is written, for --whole-sentences."""
    return _line(candidates, ((sentence, 0, len(candidates.texts[sentence])),), _BY_MODEL)


def ordinary_line(candidates: Candidates, sentence: int, reason: str) -> SummaryLine:
    """Give the shortest line that the default summary could make of a sentence, if possible one that stands alone."""
    if sentence not in candidates.prose:
        return whole_line(candidates, sentence)._replace(rules=(reason,))
    forms = candidates.lines_of(sentence)
    if not forms:
        return whole_line(candidates, sentence)._replace(rules=(reason,), needs=_NO_SENTENCE)
    form = min(forms, key=lambda line: (not line.stands_alone, line.dangles, line.words))
    return _line(candidates, form.excerpt, (reason, *form.rules))._replace(needs=form.needs)


def _line_after_name(candidates: Candidates, sentence: int, own: Grammar, replied: list[Word]) -> SummaryLine:
    """Read a reply as the speaker's name from an earlier sentence and then a cut of its own, trying each division."""
    refusal = "foreign-word"
    for name_size in range(1, min(_LONGEST_NAME + 1, len(replied))):
        name = replied[:name_size]
        kept, fault = _cut_of(own, replied[name_size:])
        if kept is None:
            continue
        for source, earlier, name_kept in _sources_of(name, candidates, sentence):
            name_pieces = pieces_of(source, earlier, name_kept, ends_line=False)
            _, _, name_end = name_pieces[-1]
            has_colon = earlier.text[name_end - 1] == ":"
            pieces = pieces_of(sentence, own, kept, opening="" if has_colon else name[-1].marks)
            _, own_start, _ = pieces[0]

            # Without a colon or a verb of speech, the name would be the subject of what was said.
            stands_as_speaker = has_colon or own.text[own_start] == ":" or _keeps_speech_verb(own, kept)
            if not (stands_as_speaker and sentence in sentences_of(candidates, _name_in(earlier, list(name_kept)))):
                refusal = "wrong-speaker"
            elif fault:
                return ordinary_line(candidates, sentence, fault)
            else:
                return _line(candidates, (*name_pieces, *pieces), _BY_MODEL)
    return ordinary_line(candidates, sentence, refusal)


def _cut_of(sentence: Grammar, replied: list[Word]) -> tuple[Alignment | None, str | None]:
    """Which words of the sentence a reply keeps, if it is a cut of it at all, and the check that this cut fails."""
    kept = align(replied, sentence.words)
    if kept is None or fault_of(sentence, kept) is None:
        return kept, None
    # Where words recur, the same reply may also be a sound cut.
    kept = align(replied, sentence.words, cut_late=True) or kept
    return kept, fault_of(sentence, kept)


def _sources_of(name: list[Word], candidates: Candidates, sentence: int) -> Iterator[tuple[int, Grammar, Alignment]]:
    """Each earlier sentence of the same article that has these words, nearest first, with its number and places."""
    numbers = candidates.article_of(sentence).before(sentence) if sentence in candidates.prose else ()
    for number, letters in zip(numbers, keys_of([candidates.texts[number] for number in numbers]), strict=True):
        if all(word.key in letters for word in name):  # a quick test, which few sentences pass
            earlier = Grammar(candidates.texts[number])
            if kept := align(name, earlier.words):
                yield number, earlier, kept


def _name_in(sentence: Grammar, kept: list[int]) -> str:
    """The kept words, less a verb such as «گفت» after them."""
    verbs = sentence.speech_verbs
    verb_start = min((verb.start for verb in verbs if list(verb) == kept[-len(verb) :]), default=len(sentence.keys))
    return " ".join(sentence.key(place) for place in kept if place < verb_start)


def _keeps_speech_verb(sentence: Grammar, kept: Collection[int]) -> bool:
    """Whether the line has the sentence's first verb of speaking, whose subject the name then is."""
    return bool(sentence.speech_verbs) and sentence.speech_verbs[0].start in kept


def _line(candidates: Candidates, excerpt: Excerpt, rules: tuple[str, ...]) -> SummaryLine:
    excerpt = without_insertions(candidates.texts, excerpt)
    return SummaryLine(excerpt[-1][0], excerpt, excerpt_text(candidates.texts, excerpt), rules)
