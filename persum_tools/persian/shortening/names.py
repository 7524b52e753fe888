"""How to name the subject of a sentence briefly, from all that the article has said of that person.

After «علی رضایی، وزیر نیرو گفت: …», the subjects «رضایی», «علی رضایی» and «وزیر نیرو» are one `Voice`, whose label is
«وزیر نیرو». Had a «سارا رضایی» appeared too, «رضایی» would be nobody for sure.
"""

from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from persum_tools.core.document import Excerpt, Piece
from persum_tools.persian.shortening.main_speaker import MAIN_SPEAKER, find_main_speaker
from persum_tools.persian.shortening.prose import Prose
from persum_tools.persian.shortening.quotations import Quotations
from persum_tools.persian.shortening.rules import Rule
from persum_tools.persian.shortening.subjects import SURNAME, Kind, Subject, is_full_name, read_opening_name
from persum_tools.persian.shortening.titles import brief_role, is_same_role
from persum_tools.persian.shortening.words import after_blanks, has_any, words_of

# A role of more words than this says less to a reader than the person's full name does.
_LONGEST_ROLE = 8

# A relative who was brought in within so many sentences may be the one whom a surname means.
_RECENT = 3

# In letters. A shorter first word is not looked for among earlier speakers.
_SHORTEST_SURNAME = 3

# In characters: how far before a surname its given name may start.
_LONGEST_WORD = 30

# Verbs of speech whose subject is as often a body or a paper as a person.
_IMPERSONAL_VERBS = ("اعلام", "گزارش", "نوشت", "آمده", "هشدار")


class Voice(NamedTuple):
    """Who speaks in a sentence, or whom its pronoun means."""

    # Equal for the sentences of one speaker in one article.
    identity: str
    # The sentence that a pronoun for this speaker needs.
    anchor: int
    # The pieces that name the speaker briefly, and their respelled text. There are none if it is not sure who speaks.
    label: Excerpt = ()
    label_text: str = ""
    # The speaker as fully as the article names them.
    description: Excerpt = ()
    is_person: bool = False
    # The names of the rules that made the label.
    rules: tuple[str, ...] = ()

    @property
    def is_bare_surname(self) -> bool:
        """Whether one word is all that names this person."""
        return self.is_person and " " not in self.label_text and not has_any([self.label_text], "roles")

    @classmethod
    def unknown(cls, number: int) -> "Voice":
        """Make the voice of whoever speaks in a sentence whose subject could not be read."""
        return cls(f"the speaker of {number}", number)

    @classmethod
    def someone_in(cls, number: int) -> "Voice":
        """Make the voice of a person whom an earlier sentence mentions, and who need not be its speaker."""
        return cls(f"someone in {number}", number)


BARE_SURNAME = Rule(
    "surname",
    "A surname alone. It gives way to the person's role or full name, if nobody else in the article has it.",
    r"[\w\u200c]+ (?: \s+ [\w\u200c]+ )?",
    fires={
        "علی رضایی وزیر نیرو گفت: سد پر شد.\nرضایی افزود: آب هست.": "وزیر نیرو گفت: آب هست.",
        "علی رضایی گفت: سد پر شد.\nسارا رضایی مخالف است.\nرضایی گفت: آب نیست.": None,
    },
    spares=["مشاور رضایی گفت: سد پر شد.\nرضایی گفت: آب هست."],
)


class Names:
    """The voices of one article's subjects."""

    def __init__(self, prose: Prose, quotations: Quotations) -> None:
        self._prose = prose
        self._quotations = quotations

    def voice_of(self, number: int, subject: Subject) -> Voice:
        """Give the voice of a sentence's subject, which is no pronoun."""
        whole = (number, subject.start, subject.end)
        if subject.name and subject.role:
            return self._person(number, (number, *subject.name), (number, *subject.role), (whole,), SURNAME.name)
        if subject.name:
            return self._by_name(number, (number, *subject.name), whole)
        if subject.role:
            return self._by_role(number, whole)
        text = self._text(whole)
        return Voice(text, number, (whole,), text, (whole,), subject.kind is Kind.PERSON)

    def known_subject(self, number: int) -> Subject | None:
        """Give a sentence's subject if it is the name, surname or role of an earlier speaker.

        In «رضایی توسعهٔ شهر را مهم دانست», nothing else shows where the subject ends.
        """
        text, start = self._prose[number].text, self._prose[number].start
        first_word = text[start : text.find(" ", start)].rstrip("،")
        if has_any([first_word], "function-words") or len(first_word) < _SHORTEST_SURNAME:
            return None
        for earlier, known in self._subjects_with(first_word, number):
            if known.role and (end := _end_of(self._text((earlier, *known.role)), text, start)):
                return Subject(Kind.PERSON, start, end, role=(start, end))
            name = self._text((earlier, *known.name)).strip('«»"').split() if known.name else []
            for dropped in range(len(name)):
                if end := _end_of(" ".join(name[dropped:]), text, start):
                    return Subject(Kind.PERSON, start, end, name=(start, end))
        return None

    def _person(self, anchor: int, name: Piece | None, role: Piece, description: Excerpt, *rules: str) -> Voice:
        """Make the voice of a person with a role. Its label is that role in brief or else the name.

        The name serves better if the role is long, or is unclear alone, as «مجری این طرح» is.
        """
        number, start, end = role
        parts, shortened_by = brief_role(self._prose.respelled[number], (start, end))
        label = tuple([(number, *part) for part in parts])
        text = self._prose.text_of(label)
        if name and (len(text.split()) > _LONGEST_ROLE or " این " in text):
            label, text, shortened_by = (name,), self._text(name), []
        identity = _squeezed(self._text(name or role))
        return Voice(identity, anchor, label, text, description, True, (*rules, *shortened_by))

    def _by_role(self, number: int, role: Piece) -> Voice:
        """Give the voice of a subject that is a role alone, with its holder's name if the article gives one."""
        text = self._text(role)
        holders = {}
        if self._main_speaker and is_same_role(self._text(self._main_speaker[1]), text):
            holders[self._text(self._main_speaker[0])] = self._main_speaker[0]
        wordings = {}
        for earlier, subject in self._subjects_with(" ".join(text.split()[:2]), number):
            other = subject.role and (earlier, *subject.role)
            if other and is_same_role(self._text(other), text):
                wordings[self._text(other)] = other
                if subject.name:
                    holders[self._text((earlier, *subject.name))] = (earlier, *subject.name)
        # «معاون وزیر» may be short for either of two earlier deputies.
        is_one_person = len(holders) <= 1 and all(is_same_role(*pair) for pair in combinations(wordings, 2))
        if holders and is_one_person:
            (name,) = holders.values()
            return self._person(number, name, role, (name, role))
        voice = self._person(number, None, role, (role,))
        first_wording = next(reversed(wordings), None)
        return voice._replace(identity=_squeezed(first_wording)) if first_wording and is_one_person else voice

    def _by_name(self, number: int, name: Piece, whole: Piece) -> Voice:
        """Give the voice of a subject that is a name alone, with the fuller name and role that the article gave.

        `whole` is the name with its honorifics.
        """
        rules: tuple[str, ...] = ()
        text = self._text(name)
        # «خانم رضایی» is not the «علی رضایی» of before.
        if not is_full_name(text) and BARE_SURNAME.fullmatch(text) and "خانم" not in self._text(whole):
            bearers = self._bearers(text, number)
            if len(bearers) > 1 or (bearers and self._has_relative(bearers[0], number)):
                mentions = (other for other in self._prose.before(number) if text in self._prose.respelled[other])
                return Voice.someone_in(next(mentions))
            if bearers and self._is_introduced(bearers[0]):
                name = whole = bearers[0]
                text, rules = self._text(name), (BARE_SURNAME.name,)
        for earlier, subject in self._subjects_with(text, number):
            if subject.name and subject.role and self._text((earlier, *subject.name)) == text:
                description = ((earlier, subject.start, subject.end),)
                return self._person(number, name, (earlier, *subject.role), description, *rules)
        if self._main_speaker and _squeezed(self._text(self._main_speaker[0])) == _squeezed(text):
            return self._person(number, name, self._main_speaker[1], self._main_speaker, *rules, MAIN_SPEAKER.name)
        is_person = bool(rules) or is_full_name(text) or self._has_personal_verb(number)
        return Voice(_squeezed(text), number, (whole,), self._text(whole), (whole,), is_person, rules)

    def _has_personal_verb(self, number: int) -> bool:
        """Tell whether a sentence's verb of speech shows its subject to be a person."""
        sentence = self._prose[number]
        speech = sentence.speech
        return (
            speech is not None and not speech.is_label and not sentence.text.startswith(_IMPERSONAL_VERBS, speech.verb)
        )

    def _bearers(self, surname: str, number: int) -> list[Piece]:
        """Give the different full names, sure or only possible, that have a surname in earlier sentences."""
        bearers = {}
        for earlier in self._prose.before(number):
            text = self._prose.respelled[earlier]
            place = text.find(surname)
            while place >= 0:
                if name := self._full_name_at(earlier, place, place + len(surname)):
                    bearers[_squeezed(self._text(name))] = name
                place = text.find(surname, place + 1)
        return list(bearers.values())

    def _full_name_at(self, number: int, start: int, end: int) -> Piece | None:
        """Give the full name to which the surname from `start` to `end` of a sentence belongs, if there is one."""
        text = self._prose.respelled[number]
        words_before = text[max(0, start - _LONGEST_WORD) : start].split()
        if not words_before or text[start - 1] != " " or text[end : end + 1].isalpha():
            return None
        sentence = self._prose[number]
        name = sentence.subject and sentence.subject.name
        if name and name[0] < start and end <= name[1]:
            return (number, *name)
        quote = text.rfind("«", max(0, start - _LONGEST_WORD), start)
        if text.startswith("»", end) and quote >= 0:
            return number, after_blanks(text, quote + 1), end
        given = words_before[-1].lstrip('«"')
        opening = text.rindex(given, 0, start)
        if len(words_before) > 1 and is_full_name(" ".join(words_before[-2:])):  # as in «محمد علی»
            opening = text.rindex(words_before[-2].lstrip('«"'), 0, opening)
        return (number, opening, end) if _may_be_given_name(given) else None

    def _is_introduced(self, name: Piece) -> bool:
        """Tell whether a possible full name surely is one: it has a listed given name, or is a speaker's."""
        number, start, end = name
        subject = self._prose[number].subject
        return is_full_name(self._text(name)) or (subject is not None and subject.name == (start, end))

    def _has_relative(self, name: Piece, number: int) -> bool:
        """Tell whether a relative, who may share this name's surname, has been brought in before a sentence.

        That is so in «پدر علی رضایی», or if the reporter has just spoken of someone's sister or the like.
        """
        source, start, _ = name
        if has_any(words_of(self._prose.respelled[source][:start])[-1:], "relations"):
            return True
        for earlier in self._prose.before(number, _RECENT):
            has_relative = has_any(self._prose.vocabulary(earlier), "relations")
            if has_relative and not (self._prose[earlier].speech or self._quotations.over(earlier)):
                return True
        return False

    @cached_property
    def _main_speaker(self) -> tuple[Piece, Piece] | None:
        return find_main_speaker(self._prose, self._quotations)

    def _subjects_with(self, phrase: str, number: int) -> list[tuple[int, Subject]]:
        """Give the subjects of the earlier sentences that hold a phrase. No other sentence is read."""
        found = []
        for earlier in self._prose.before(number):
            if phrase in self._prose.respelled[earlier]:
                sentence = self._prose[earlier]
                if subject := sentence.subject or read_opening_name(sentence.text, sentence.start):
                    found.append((earlier, subject))
        return found

    def _text(self, piece: Piece) -> str:
        number, start, end = piece
        return self._prose.respelled[number][start:end]


def _may_be_given_name(word: str) -> bool:
    """Tell whether the word before a surname may be a given name. Any word may be that no list knows as another."""
    if not word[-1:].isalpha():
        return False
    return not has_any([word], "before-surnames", "function-words", "finite-verbs", "honorifics", "roles")


def _end_of(phrase: str, text: str, start: int) -> int | None:
    """Give where a phrase ends if it stands at `start` as whole words, and no «و» joins another to it."""
    end = start + len(phrase)
    is_there = text.startswith(phrase, start) and text.startswith((" ", "،"), end) and not text.startswith(" و ", end)
    return end if is_there else None


def _squeezed(name: str) -> str:
    """Give a name without its spaces and quotation marks, which writers vary."""
    return "".join(words_of(name))
