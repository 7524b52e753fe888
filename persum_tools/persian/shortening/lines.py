"""The lines that a sentence offers a summary, and what each needs before it. Selectors use only this module."""

from dataclasses import dataclass

from persum_tools.core.document import Excerpt
from persum_tools.persian.shortening import forms
from persum_tools.persian.shortening.anaphora import points_ahead
from persum_tools.persian.shortening.article import Article
from persum_tools.persian.shortening.cuts import NAMED, OCCASION
from persum_tools.persian.shortening.forms import Form, forms_of
from persum_tools.persian.shortening.patterns import respell

_FARTHEST_ANTECEDENT = 10


@dataclass(slots=True)
class Line:
    sentence: int
    excerpt: Excerpt
    words: int
    statement: str
    """What it says, without who says it."""
    antecedent: int | None
    """The sentence that must come too."""
    dangles: bool
    """It points at something that its article never gives, or nothing tells whose words it is."""
    rules: tuple[str, ...]
    """The names of the rules that shaped it."""
    form: Form
    person: object
    worth: float = 0.0

    @property
    def stands_alone(self) -> bool:
        return self.antecedent is None and not self.form.follows_person

    @property
    def needs(self) -> int | None:
        """The earlier sentence that it leans on, for a thing or for its speaker."""
        if self.stands_alone:
            return None
        return self.form.voice.introduced if self.antecedent is None else self.antecedent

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


def lines_of(article: Article, number: int, *, whole: bool = False) -> list[Line]:
    """The fullest comes first. With `whole`, the sentence as it is written is the only one."""
    own = [form for form in forms_of(article, number, whole=whole) if not form.edits & ~(NAMED | OCCASION)]
    lacks_context, lines = article.lacks_speaker(number) or points_ahead(own[0].text), []
    person = article.person(own[0].voice)
    for form in own:
        antecedent, dangles = _antecedent(article, number, form.pointer)
        dangles = dangles or lacks_context
        lines.append(Line(number, form.excerpt, form.words, form.statement, antecedent, dangles, (), form, person))
    return lines


def speaker_of(article: Article, number: int) -> str | None:
    """Whose words a sentence gives, as the article names them."""
    voice = article.voice(number)
    if voice.name is None or (voice.frame is None and article[number].speech is None):
        return None
    sentence, start, end = voice.name
    return article.texts[sentence][start:end]


def with_connective(article: Article, line: Line) -> tuple[Excerpt, int] | None:
    """The line with the «اما» or the like that it lost, and how many words that adds."""
    return forms.with_connective(article, line.form)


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
