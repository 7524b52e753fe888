"""An article's sentences in their order and paragraphs, each read only when it is first asked for."""

from collections.abc import Sequence
from functools import cached_property

from persum_tools.core.document import Excerpt
from persum_tools.persian.characters import FINAL_MARKS
from persum_tools.persian.lexicon import respell
from persum_tools.persian.shortening.rules import Rule
from persum_tools.persian.shortening.sentence import Sentence, read_sentence
from persum_tools.persian.shortening.words import words_of

# How many sentences back a rule may look, which keeps the time linear in a long text.
_FARTHEST = 40

# The lead and the body's first sentence may each have a dateline.
_OPENING_SENTENCES = 2

# In characters.
_LONGEST_SUBHEADING = 100

# The marks with which a sentence of running text ends.
_ENDINGS = FINAL_MARKS + ':؛»"”'

# So many headlines may stand under «بیشتر بخوانید:».
_MOST_LINKS = 3

# In characters.
_LONGEST_LINKS_LABEL = 30

READ_MORE = Rule(
    "read-more",
    "The label over links to other articles, whose headlines are no part of this one.",
    r"\W* {read-more} \W*",
    fires={"سد پر شد.\nبیشتر بخوانید:\nپل بسته شد\nوزیر: برق گران می‌شود!↓\nآب هست.": None},
    spares=["سد پر شد.\nبیشتر آب از برف است\nوزیر: برق گران می‌شود!↓\nآب هست."],
)


class _Respelled(dict[int, str]):
    """Sentences by number, each respelled when it is first looked up."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts

    def __missing__(self, number: int) -> str:
        self[number] = text = respell(self._texts[number])
        return text


class Prose:
    """`prose[number]` is that sentence, read. Numbers are those of the whole document."""

    def __init__(self, texts: Sequence[str], opens_paragraph: Sequence[bool], numbers: Sequence[int]) -> None:
        """`texts` and `opens_paragraph` cover the document. `numbers` are the article's, without furniture."""
        self.texts = texts
        self.opens_paragraph = opens_paragraph
        self.numbers = numbers
        self.places = dict(zip(numbers, range(len(numbers)), strict=True))
        # A sentence's respelled text costs far less than reading it.
        self.respelled = _Respelled(texts)
        self._vocabularies: dict[int, frozenset[str]] = {}
        self._sentences: dict[int, Sentence] = {}

    def __getitem__(self, number: int) -> Sentence:
        sentence = self._sentences.get(number)
        if sentence is None:
            opens_article = self.places[number] < _OPENING_SENTENCES
            sentence = read_sentence(self.respelled[number], self.vocabulary(number), opens_article=opens_article)
            self._sentences[number] = sentence
        return sentence

    def vocabulary(self, number: int) -> frozenset[str]:
        """Give a sentence's distinct words, which often show that it need not be read."""
        words = self._vocabularies.get(number)
        if words is None:
            words = self._vocabularies[number] = frozenset(words_of(self.respelled[number]))
        return words

    def text_of(self, pieces: Excerpt) -> str:
        """Give the respelled text of some pieces."""
        if len(pieces) == 1:
            number, start, end = pieces[0]
            return self.respelled[number][start:end]
        return " ".join([self.respelled[number][start:end] for number, start, end in pieces])

    def previous(self, number: int) -> int | None:
        place = self.places[number]
        return self.numbers[place - 1] if place else None

    def before(self, number: int, most: int = _FARTHEST) -> Sequence[int]:
        """Give the sentences before this one, the nearest first."""
        place = self.places[number]
        return self.numbers[max(0, place - most) : place][::-1]

    def after(self, number: int, most: int = _FARTHEST) -> Sequence[int]:
        place = self.places[number]
        return self.numbers[place + 1 : place + 1 + most]

    def paragraph(self, number: int) -> tuple[int, int]:
        """Give the first and the last sentence of a sentence's paragraph, as far as a rule may look."""
        first = last = number
        for earlier in self.before(number):
            if self.opens_paragraph[first]:
                break
            first = earlier
        for later in self.after(number):
            if self.opens_paragraph[later]:
                break
            last = later
        return first, last

    def is_subheading(self, number: int) -> bool:
        """Tell whether a sentence is a short paragraph with no final mark between two that have one, or is a link."""
        text = self.texts[number]
        if self.is_link(number):
            return True
        if text[-1] in _ENDINGS or not self.opens_paragraph[number] or len(text) > _LONGEST_SUBHEADING:
            return False
        neighbours = [*self.before(number, 1), *self.after(number, 1)]
        return len(neighbours) == 2 and all(self.texts[other][-1] in _ENDINGS for other in neighbours)

    def is_link(self, number: int) -> bool:
        """Tell whether a sentence is «بیشتر بخوانید:», or one of the headlines of other articles under it."""
        # The label itself is mostly furniture, and so is not among `numbers`.
        for earlier in range(number, max(-1, number - _MOST_LINKS - 1), -1):
            if self.texts[earlier].endswith(".") or not self.opens_paragraph[earlier]:
                break
            if len(self.texts[earlier]) < _LONGEST_LINKS_LABEL and READ_MORE.fullmatch(self.respelled[earlier]):
                return True
        return False

    @cached_property
    def has_paragraphs(self) -> bool:
        """Whether its line breaks have survived. Some crawls join an article's paragraphs into one."""
        return any(self.opens_paragraph[number] for number in self.numbers[1:_FARTHEST])

    @cached_property
    def is_report(self) -> bool:
        """Whether it opens as news does, so that its «ما» is somebody's whom it quotes, and not its author's."""
        openings = [self.respelled[number] for number in self.numbers[:3]]
        if openings[0].endswith(":"):
            return True
        return any("گزارش" in text[:40] or "خبرگزاری" in text or "گفت:" in text for text in openings)
