"""The lines that one document offers the default selector, and what each needs before it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

from persum_tools.persian.shortening.anaphora import points_ahead
from persum_tools.persian.shortening.article import Article
from persum_tools.persian.shortening.cuts import NAMED
from persum_tools.persian.shortening.forms import Form, forms_of, plainest_statement
from persum_tools.persian.shortening.patterns import content_words, respell, states_a_fact
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.learned.form_features import FormTable
from persum_tools.ranking.learned.structure import structure_of
from persum_tools.selection.options import SelectOptions
from persum_tools.selection.redundancy import Redundancy

EASY_LINE = 45
"""Past this many words, a line is hard to read."""
_FARTHEST_ANTECEDENT = 10


@dataclass(slots=True)
class Line:
    sentence: int
    form: Form
    words: int
    person: object
    antecedent: int | None
    """The sentence that must come too."""
    dangles: bool
    """It points at something that its article never gives, or nothing tells whose words it is."""
    worth: float = 0.0

    @property
    def stands_alone(self) -> bool:
        return self.antecedent is None and not self.form.follows_person

    def may_follow(self, previous: "Line | None") -> bool:
        """A speaker is named when the speaker changes, and only then."""
        form = self.form
        if not form.follows_person and not form.edits & NAMED:
            return True
        is_same = previous is not None and (
            previous.person == self.person or previous.form.voice.introduced == form.voice.introduced
        )
        if is_same and previous and form.voice.frame is not None:
            is_same = previous.form.is_speech
        return is_same == form.follows_person

    def is_explained_by(self, antecedent: "Line") -> bool:
        """Whether that line's cuts have left what this one points at."""
        noun = self.form.pointer
        return not antecedent.form.edits & ~NAMED or bool(noun and noun in antecedent.form.text)


class Candidates:
    """One document's lines by sentence, made when they are first asked for."""

    def __init__(
        self, batch: Batch, number: int, options: SelectOptions, articles: list[int], prose: list[int]
    ) -> None:
        """`articles` gives each sentence's article or section, and `prose` the sentences that are text."""
        self.document, self.texts = batch.documents[number], batch.sentences[number].texts
        self._batch, self._number, self._whole = batch, number, options.whole_sentences
        self._article_numbers, self.prose = articles, prose
        self.redundancy = Redundancy(batch, number, options)
        for line in self.document.already_said:
            self.redundancy.add_words(content_words(respell(line)))
        self.lines: dict[int, list[Line]] = {}
        self._facts: dict[int, frozenset[str]] = {}

    @cached_property
    def _articles(self) -> dict[int, Article]:
        members: dict[int, list[int]] = {}
        for sentence in self.prose:
            members.setdefault(self._article_numbers[sentence], []).append(sentence)
        opens = self._batch.opens_paragraph[self._batch.bounds[self._number] :][: len(self.texts)].tolist()
        return {number: Article(self.texts, opens, own) for number, own in members.items()}

    def article_of(self, sentence: int) -> Article:
        return self._articles[self._article_numbers[sentence]]

    def lines_of(self, sentence: int) -> list[Line]:
        if (lines := self.lines.get(sentence)) is None:
            article = self.article_of(sentence)
            forms = forms_of(article, sentence, whole=self._whole)
            lacks_context, lines = article.lacks_speaker(sentence) or points_ahead(forms[0].text), []
            person = article.person(forms[0].voice)
            for form in forms:
                antecedent, dangles = _antecedent(article, sentence, form.pointer)
                lines.append(Line(sentence, form, form.words, person, antecedent, dangles or lacks_context))
            self.lines[sentence] = lines
        return lines

    def facts_of(self, sentence: int) -> frozenset[str]:
        """The content words of what it says, without the occasion if that can go."""
        if (facts := self._facts.get(sentence)) is None:
            statement = plainest_statement([line.form for line in self.lines_of(sentence)])
            facts = self._facts[sentence] = content_words(statement) if states_a_fact(statement) else frozenset()
        return facts

    def describe(self, sentences: Iterable[int], table: FormTable) -> None:
        sources, held = self.document.sources, self.document.require_sentences().sources
        for sentence in sentences:
            title = (sources and held and sources[held[sentence]].title) or self.document.title or ""
            table.add(self.article_of(sentence), sentence, [line.form for line in self.lines_of(sentence)], title)

    def needs_of(self, sentence: int) -> int | None:
        """The sentence without which none of its forms can come."""
        lines = self.lines_of(sentence)
        if any(line.stands_alone for line in lines):
            return None
        return lines[0].form.voice.introduced if lines[0].antecedent is None else lines[0].antecedent


def candidates_of(batch: Batch, options: SelectOptions) -> list[Candidates]:
    structure = structure_of(batch)
    rows = enumerate(zip(batch.per_document(structure.articles), batch.per_document(structure.is_prose), strict=True))
    return [
        Candidates(batch, number, options, articles, list(compress(range(len(articles)), is_prose)))
        for number, (articles, is_prose) in rows
    ]


def _antecedent(article: Article, sentence: int, pointer: str | None) -> tuple[int | None, bool]:
    """The sentence that brings in what is pointed at, and whether there is none."""
    if pointer is None:
        return None, False
    earlier = article.before(sentence)[:_FARTHEST_ANTECEDENT]
    is_only_pointed_at = False
    for other in earlier if pointer else ():
        if pointer in (text := respell(article.texts[other])):
            if text.count(pointer) > text.count(f"این {pointer}"):
                return other, False
            is_only_pointed_at = True
    return (earlier[0], False) if earlier and not is_only_pointed_at else (None, True)
