"""The lines that a sentence offers a summary, and what each needs before it. Selectors use only this module.

After «وزیر نیرو گفت: سد پر شد.», the sentence «وی در جمع معلمان افزود: …» offers

    وزیر نیرو در جمع معلمان گفت: …    the fullest
    وزیر نیرو گفت: …                  the briefest
    وی افزود: …                       only after a line of the same speaker, where the other two may not stand
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from persum_tools.core.document import Excerpt
from persum_tools.core.text import count_words
from persum_tools.persian.excerpts import excerpt_text
from persum_tools.persian.shortening.article import Article
from persum_tools.persian.shortening.connectives import ARGUING
from persum_tools.persian.shortening.denials import DENIAL, find_denial
from persum_tools.persian.shortening.forms import (
    AFTER_ANYONE,
    SAME_SPEAKER,
    SAME_SPEECH,
    SOMEONE_ELSE,
    forms_of,
    pieces,
    statement_of,
    whole_form,
)
from persum_tools.persian.shortening.names import Voice
from persum_tools.persian.shortening.needs import find_cuts, find_dependence, is_unclear
from persum_tools.persian.shortening.pointers import Need, find_need
from persum_tools.persian.shortening.words import content_words, has_any, states_a_fact

__all__ = ["Article", "Line", "content_words", "lines_of", "speaker_of", "states_a_fact", "with_connective"]


class _Speaker(NamedTuple):
    # The first sentence of the article and the identity of the voice, which together tell speakers apart.
    article: int
    identity: str
    # The sentence that brings the speaker in.
    anchor: int
    # The sentence whose «گفت:» the line stands under, which may be its own.
    frame: int
    # For a surname that its article never explains: the identity of the other speaker whom it follows there.
    comes_after: str | None = None


@dataclass(slots=True)
class Line:
    """One way to quote a sentence. The fields that open with an underscore serve only `may_follow` and its like."""

    sentence: int
    excerpt: Excerpt
    words: int
    # What it says, respelled, without who says it.
    statement: str
    # The sentences of which one must come too, for something that this line points at. The best to fetch is first.
    antecedents: tuple[int, ...]
    # It points at something that its article never gives, or nothing tells whose words it is.
    dangles: bool
    # The names of the rules that shaped it.
    rules: tuple[str, ...]
    _text: str
    _need: Need | None
    _follows: tuple[str, ...]
    _speaker: _Speaker | None
    # The last sentence that it quotes, which is a later one if it goes on to its own denial.
    _last: int

    @property
    def antecedent(self) -> int | None:
        """The sentence to fetch for what it points at: the lead if that serves, and else the nearest that does."""
        return self.antecedents[0] if self.antecedents else None

    @property
    def stands_alone(self) -> bool:
        """Whether it could be a summary's only line."""
        return not self.antecedents and SOMEONE_ELSE in self._follows

    @property
    def needs(self) -> int | None:
        """The earlier sentence that it leans on, for a thing or for its speaker.

        A line with «وی» in place of its own sentence's speaker has none, since any line of that speaker will do.
        """
        leans_on_speaker = self.antecedent is None and not self.stands_alone
        if leans_on_speaker and self._speaker and self._speaker.anchor < self.sentence:
            return self._speaker.anchor
        return self.antecedent

    def can_join(self, earlier: "Sequence[Line]") -> bool:
        """Tell whether it reads rightly after these lines, which are in the order of the text."""
        if not self.may_follow(earlier[-1] if earlier else None):
            return False
        return not self.antecedents or any(map(self.is_explained_by, reversed(earlier)))

    def may_follow(self, previous: "Line | None") -> bool:
        """Tell whether it reads rightly straight after a line, or as the first if that is None.

        A speaker is named when the speaker changes, and only then. A pronoun comes only after what it means.
        """
        if previous and (previous.sentence < self.sentence <= previous._last or self._seems_to_be(previous)):
            return False
        if self._need and not self._points_rightly(self._need, previous):
            return False
        return self._follows is AFTER_ANYONE or self._whose(previous) in self._follows

    def is_explained_by(self, other: "Line") -> bool:
        """Tell whether a line is of one of its antecedents, and its cuts have left what this one points at."""
        return other.sentence in self.antecedents and self._need is not None and self._need.noun in other._text

    def _seems_to_be(self, previous: "Line") -> bool:
        """Tell whether this line's bare surname would be taken for the speaker of that line, who is someone else."""
        own, other = self._speaker, previous._speaker
        if own is None or own.comes_after is None or other is None:
            return False
        return other.identity not in (own.identity, own.comes_after)

    def _points_rightly(self, need: Need, previous: "Line | None") -> bool:
        """Tell whether what this line points at would be understood rightly after that line."""
        if not self.antecedents:
            # What it points at is in no line, so after any line it would seem to mean that one.
            return previous is None
        if previous is None:
            return False
        if need.is_adjacent:
            return previous._last == self.antecedents[0]
        return min(self.antecedents) <= previous.sentence < self.sentence

    def _whose(self, previous: "Line | None") -> str:
        """Say whose the line before is, as seen from this one."""
        own = self._speaker
        if previous is None or own is None:
            return SOMEONE_ELSE
        # After a line that went on to a denial, «وی» would mean whoever denied.
        other = previous._speaker if previous._last == previous.sentence else None
        if other and other.frame == own.frame:
            return SAME_SPEECH
        is_same = other is not None and other.identity == own.identity and other.article == own.article
        return SAME_SPEAKER if is_same or previous._last == own.anchor else SOMEONE_ELSE


def lines_of(article: Article, number: int, *, whole: bool = False) -> list[Line]:
    """Give the lines of a sentence, the fullest first. With `whole`, the sentence as it is written is the only one.

    There are none for a heading, a notice, a question, or a sentence that would mislead without what cannot come.
    """
    if article.notices.is_no_line(number):
        return []
    voice = article.voices.of(number)
    cuts = find_cuts(article, number, voice)
    dependence = find_dependence(article, number, cuts.always)
    if dependence and not _antecedents(article, dependence):
        return []
    statement = statement_of(article, number, cuts.brief)
    dangles = is_unclear(article, number, voice)
    speaker = _speaker(article, number, voice) if voice else None
    denial = find_denial(article, number)
    sequel = _through(article, number, denial, whole=whole) if denial else ()
    lines = []
    label = need = None
    antecedents: tuple[int, ...] = ()
    for form in [whole_form(article, number, voice)] if whole else forms_of(article, number, voice, cuts):
        # A fuller label may hold what «این استان» means. Forms with the same label have the same need.
        if form.label != label:
            label = form.label
            need = dependence or find_need(article, number, f"{cuts.place} {label}".strip(), statement)
            antecedents = _antecedents(article, need) if need else ()
        if sequel:
            form = form._replace(excerpt=form.excerpt + sequel, rules=(*form.rules, DENIAL.name))
        text = excerpt_text(article.respelled, form.excerpt)
        line = Line(
            sentence=number,
            excerpt=form.excerpt,
            words=count_words(text),
            statement=statement,
            antecedents=antecedents,
            dangles=dangles or (need is not None and not antecedents),
            rules=(*form.rules, need.rule) if need else form.rules,
            _text=text,
            _need=need,
            _follows=form.follows,
            _speaker=speaker,
            _last=denial or number,
        )
        lines.append(line)
    return lines


def speaker_of(article: Article, number: int) -> str | None:
    """Give whose words a sentence gives, with name and role as far as the article has them, or None if unsure."""
    sentence, voice, quotation = article[number], article.voices.of(number), article.quotations.over(number)
    is_spoken = quotation.is_sure if quotation else sentence.is_attributed or sentence.has_verb_of_speech
    if not (is_spoken and voice and voice.description) or article.is_link(number):
        return None
    if has_any([article.text_of(voice.description)], "labels"):
        return None
    return " ".join([article.texts[source][start:end] for source, start, end in voice.description])


def with_connective(article: Article, line: Line) -> tuple[Excerpt, int] | None:
    """Give the line with the «اما» or the like that it lost, and how many words that adds. Most lines have none."""
    sentence = article[line.sentence]
    (number, start, end), *rest = line.excerpt
    lost = [cut for cut in sentence.connectives if cut.end == start and cut.rule in ARGUING]
    if number != line.sentence or not lost:
        return None
    return ((number, lost[0].start, end), *rest), count_words(sentence.text[lost[0].start : start])


def _through(article: Article, number: int, last: int, *, whole: bool) -> Excerpt:
    """Give the sentences after one, up to `last`. They lose only their bullets and bylines, or with `whole` nothing."""
    following = article.numbers[article.places[number] + 1 : article.places[last] + 1]
    return tuple(
        [piece for later in following for piece in pieces(article, later, [] if whole else article[later].cuts)]
    )


def _antecedents(article: Article, need: Need) -> tuple[int, ...]:
    """Give the sentences that meet a need, the best to fetch first. There are none if no summary can have any."""
    if need.antecedent is None:
        return ()
    nearest_first = (need.antecedent, *need.others)
    lead = [number for number in need.others if article.places[number] == 0]
    for best in (*lead, *nearest_first):
        if not article.notices.is_no_line(best):
            return (best, *[number for number in nearest_first if number != best])
    return ()


def _speaker(article: Article, number: int, voice: Voice) -> _Speaker:
    comes_after = article.voices.speaker_before(voice) if voice.is_bare_surname else None
    if quotation := article.quotations.over(number):
        return _Speaker(article.numbers[0], voice.identity, quotation.frame, quotation.frame, comes_after)
    return _Speaker(article.numbers[0], voice.identity, voice.anchor, number, comes_after)
