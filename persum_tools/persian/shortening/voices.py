"""Whose words a sentence gives, and how to name that speaker briefly.

    وزیر نیرو گفت: سد کرج پر شد.                              ← a lead, which gives the role
    به گزارش ایسنا، علی رضایی اظهار کرد: سد کرج امروز پر شد.   ← its words again, so this is his name
    وی افزود: آب هست.
    رضایی گفت: برق هم هست.

All four have one `Voice`, whose label is «وزیر نیرو». Where anybody else may be meant, a voice has no label, and the
sentence comes only after the one that it leans on.
"""

from functools import cached_property
from typing import NamedTuple

from persum_tools.core.document import Excerpt, Piece
from persum_tools.persian.shortening.main_speaker import MAIN_SPEAKER, find_main_speaker
from persum_tools.persian.shortening.prose import Prose
from persum_tools.persian.shortening.quotations import Quotations
from persum_tools.persian.shortening.rules import Rule
from persum_tools.persian.shortening.speech import is_relayed
from persum_tools.persian.shortening.subjects import (
    LONGEST_ROLE,
    PRONOUN,
    SURNAME,
    Kind,
    Subject,
    brief_role,
    is_full_name,
    read_opening_name,
)
from persum_tools.persian.shortening.words import has_any, has_person, mentions_person, words_of

# «وی افزود» may reach back over so many sentences in which nobody appears.
_LONGEST_GAP = 3

# A person among so many first words of a sentence is most likely its subject.
_OPENING_WORDS = 3

# In letters.
_SHORTEST_SURNAME = 3


class Voice(NamedTuple):
    # Equal for the sentences of one speaker in one article.
    identity: str | int
    # The sentence that a pronoun for this speaker needs.
    anchor: int
    # The pieces that name the speaker briefly. There are none if it is not sure who speaks.
    label: Excerpt = ()
    # The speaker as fully as the article names them.
    description: Excerpt = ()
    is_person: bool = False
    # The names of the rules that made the label.
    rules: tuple[str, ...] = ()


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

QUESTIONED = Rule(
    "questioned",
    "A frame in which «وی» may be the suspect, and not the officer who spoke before.",
    r"\b (?: بازجویی | اعتراف | اقرار | مأموران | کارآگاهان | قاضی | بازپرس | دفاع _ از _ خود )",
    fires={"رئیس پلیس گفت: دزدی رخ داد.\nوی در بازجویی گفت: من تنها بودم.": None},
    spares=["رئیس پلیس گفت: دزد در بازجویی اعتراف کرد.\nوی افزود: پول‌ها پیدا شد."],
)


class Voices:
    def __init__(self, prose: Prose, quotations: Quotations) -> None:
        self._prose = prose
        self._quotations = quotations
        self._found: dict[int, Voice | None] = {}

    def of(self, number: int) -> Voice | None:
        """Give who speaks in a sentence, or whom its opening pronoun means. A reporter's own sentence has no voice."""
        chain = []
        link = number
        while link not in self._found and (source := self._source(link)) is not None:
            chain.append(link)
            link = source
        if link not in self._found:
            self._found[link] = self._own_voice(link)
        for heir in reversed(chain):
            self._found[heir] = self._inherit(heir, link)
            link = heir
        return self._found[number]

    def subject_of(self, number: int) -> Subject | None:
        """Give a sentence's subject.

        In «رضایی توسعهٔ شهر را مهم دانست», nothing shows where it ends, unless an earlier speaker is called so.
        """
        sentence = self._prose[number]
        if sentence.subject or not sentence.has_verb_of_speech:
            return sentence.subject
        text, start = sentence.text, sentence.start
        first_word = text[start : text.find(" ", start)].rstrip("،")
        if has_any([first_word], "function-words") or len(first_word) < _SHORTEST_SURNAME:
            return None
        for earlier, known in self._subjects_with(first_word, number):
            source = self._prose.respelled[earlier]
            if known.role and (end := _end_of(source[slice(*known.role)], text, start)):
                return Subject(Kind.PERSON, start, end, role=(start, end))
            name = source[slice(*known.name)].strip('«»"').split() if known.name else []
            for dropped in range(len(name)):
                if end := _end_of(" ".join(name[dropped:]), text, start):
                    return Subject(Kind.PERSON, start, end, name=(start, end))
        return None

    def _source(self, number: int) -> int | None:
        """Give the earlier sentence from which this one takes its voice."""
        if quotation := self._quotations.over(number):
            return quotation.frame
        prose = self._prose
        sentence = prose[number]
        lacks_subject = sentence.speech is not None and sentence.speech.verb == sentence.start
        if not (sentence.has_pronoun or lacks_subject):
            return None
        for earlier in prose.before(number, _LONGEST_GAP + 1):
            if prose.is_subheading(earlier):
                continue
            other = prose[earlier]
            if other.subject or other.speech or has_person(other.vocabulary) or self._quotations.over(earlier):
                return earlier
            if self.subject_of(earlier) or not sentence.goes_on_speaking:
                return earlier
        return prose.previous(number)

    def _inherit(self, number: int, source: int) -> Voice:
        """Give a sentence the voice of its source if it surely has it, and else one that only leans on the source."""
        voice = self._found[source]
        if self._quotations.over(number):
            return voice or Voice(source, source)
        voice = voice or self._opening_name(source)
        if voice is None or (voice.label and not self._is_still_meant(number, source, voice)):
            return Voice(-1 - source, source)
        return voice

    def _is_still_meant(self, number: int, source: int, voice: Voice) -> bool:
        """Tell whether a sentence's pronoun surely means the person who speaks in its source, or opens it."""
        prose = self._prose
        sentence, earlier = prose[number], prose[source]
        quotation = self._quotations.over(source)
        frame = quotation.frame if quotation else source
        if not (voice.is_person and sentence.subject):
            return False
        if is_relayed(prose[frame].frame) or QUESTIONED.search(sentence.frame) or self._quotes_another(source):
            return False
        was_speaking = prose[frame].is_attributed or prose[frame].has_verb_of_speech
        if was_speaking and sentence.goes_on_speaking:
            return True
        if not PRONOUN.match(sentence.text, sentence.subject.start):
            # «این کارشناس» may be anyone of that calling.
            role = sentence.text[sentence.subject.start : sentence.subject.end].split()[1]
            return role in prose.text_of(voice.description) and not mentions_person(earlier.words)
        if not was_speaking:
            subject = earlier.subject or read_opening_name(earlier.text, earlier.start)
            return subject is not None and not mentions_person(earlier.text[subject.end :])
        if not sentence.is_attributed:
            return False
        words = words_of(earlier.words)
        if not prose.opens_paragraph[number]:
            return not has_person(words)
        return not (has_person(words[:_OPENING_WORDS]) or has_any(words, "persons", "relations"))

    def _quotes_another(self, number: int) -> bool:
        """Tell whether a sentence gives, within a speech, somebody else's words."""
        sentence = self._prose[number]
        has_nested_frame = ":" in sentence.words and any(verb in sentence.words for verb in ("گفت:", "نوشت:", "کرد:"))
        return has_nested_frame and "فرمود" not in sentence.words

    def _own_voice(self, number: int) -> Voice | None:
        sentence = self._prose[number]
        subject = self.subject_of(number)
        if subject is None or subject.kind is Kind.PRONOUN:
            return Voice(number, number) if subject or sentence.speech else None
        whole = ((number, subject.start, subject.end),)
        if subject.kind is Kind.OTHER or not (subject.name or subject.role):
            return Voice(self._prose.text_of(whole), number, whole, whole, subject.kind is Kind.PERSON)
        name = subject.name and (number, *subject.name)
        role = subject.role and (number, *subject.role)
        if name and role:
            return self._person(number, name, role, whole, (SURNAME.name,))
        if name:
            return self._named(number, name, whole)
        return self._by_role(number, whole[0])

    def _opening_name(self, number: int) -> Voice | None:
        """Give the voice of a person whose full name opens a sentence that is no speech."""
        sentence = self._prose[number]
        subject = read_opening_name(sentence.text, sentence.start)
        if subject is None or subject.name is None:
            return None
        role = subject.role and (number, *subject.role)
        return self._person(number, (number, *subject.name), role, ((number, subject.start, subject.end),), ())

    def _person(
        self, anchor: int, name: Piece | None, role: Piece | None, description: Excerpt, rules: tuple[str, ...]
    ) -> Voice:
        """Make a person's voice. Its label is the role in brief or, if that is long or unknown, the name."""
        label: Excerpt = (name,) if name else ()
        if role:
            number, start, end = role
            parts, shortened_by = brief_role(self._prose.respelled[number], (start, end))
            brief = tuple((number, *part) for part in parts)
            if not name or len(self._prose.text_of(brief).split()) <= LONGEST_ROLE:
                label, rules = brief, (*rules, *shortened_by)
        identity = self._prose.text_of((name,) if name else description)
        return Voice(_squeezed(identity), anchor, label, description, True, rules)

    def _by_role(self, number: int, role: Piece) -> Voice:
        """Give the voice of a subject that is a role alone, with its holder's name if the article gives one."""
        link = self._main_speaker
        text = self._prose.text_of((role,))
        if link and self._prose.text_of((link[1],)) == text:
            return self._person(number, link[0], role, (link[0], role), ())
        holders = {}
        for earlier, subject in self._subjects_with(text, number):
            if subject.name and subject.role and self._prose.respelled[earlier].startswith(text, subject.role[0]):
                name = (earlier, *subject.name)
                holders[self._prose.text_of((name,))] = name
        if len(holders) == 1:
            (name,) = holders.values()
            return self._person(number, name, role, (name, role), ())
        return self._person(number, None, role, (role,), ())

    def _named(self, number: int, name: Piece, whole: Excerpt) -> Voice:
        """Give the voice of a subject that is a name alone, with the fuller name and role that the article gave."""
        text = self._prose.text_of((name,))
        rules: tuple[str, ...] = ()
        if not is_full_name(text) and BARE_SURNAME.fullmatch(text):
            bearers = self._bearers(text, number)
            if len(bearers) > 1 or None in bearers.values():
                nearest = next(other for other in self._prose.before(number) if text in self._prose.respelled[other])
                return Voice(-1 - nearest, nearest)
            for fuller in filter(None, bearers.values()):
                name, whole, text, rules = fuller, (fuller,), self._prose.text_of((fuller,)), (BARE_SURNAME.name,)
        for earlier, subject in self._subjects_with(text, number):
            if subject.name and subject.role and self._prose.text_of(((earlier, *subject.name),)) == text:
                return self._person(
                    number, name, (earlier, *subject.role), ((earlier, subject.start, subject.end),), rules
                )
        link = self._main_speaker
        if link and _squeezed(self._prose.text_of((link[0],))) == _squeezed(text):
            return self._person(number, name, link[1], link, (*rules, MAIN_SPEAKER.name))
        voice = self._person(number, name, None, whole, rules)
        is_sure_person = is_full_name(text) or bool(rules) or self._has_personal_verb(number)
        return voice._replace(label=whole, is_person=is_sure_person)

    def _has_personal_verb(self, number: int) -> bool:
        """Tell whether a sentence's verb is one that a body or a paper seldom has, so that its subject is a person."""
        sentence = self._prose[number]
        verb = sentence.text[sentence.speech.verb : sentence.speech.mark] if sentence.speech else ""
        return (
            bool(verb)
            and not verb.startswith(("اعلام", "گزارش", "نوشت", "آمده", "هشدار", "می‌نویس"))
            and "ند" not in verb
        )

    def _bearers(self, surname: str, number: int) -> dict[str, Piece | None]:
        """Give the full names with this surname in earlier sentences. A relative who may share it has None."""
        bearers: dict[str, Piece | None] = {}
        has_relative = False
        for earlier in self._prose.before(number):
            text = self._prose.respelled[earlier]
            has_relative = has_relative or "خواهر" in text or "برادر" in text
            place = text.find(surname)
            while place >= 0:
                if name := self._full_name_at(earlier, place, place + len(surname)):
                    bearers[_squeezed(self._prose.text_of((name,)))] = name
                    if has_any(words_of(text[: name[1]])[-1:], "relations"):
                        bearers["a relative"] = None
                place = text.find(surname, place + 1)
        if has_relative and bearers and self._has_sibling(number):
            bearers["a relative"] = None
        return bearers

    def _has_sibling(self, number: int) -> bool:
        """Tell whether the reporter, and no speaker, has just brought in someone's brother or sister."""
        for earlier in self._prose.before(number, _LONGEST_GAP):
            sentence = self._prose[earlier]
            is_reporters = sentence.speech is None and self._quotations.over(earlier) is None
            if is_reporters and has_any(words_of(sentence.text), "relations"):
                return True
        return False

    def _full_name_at(self, number: int, start: int, end: int) -> Piece | None:
        """Give the full name that ends with the surname at text[start:end], if a given name stands before it."""
        text = self._prose.respelled[number]
        if text[end : end + 1].isalpha() or text[start - 1 : start] != " ":
            return None
        sentence = self._prose[number]
        subject = sentence.subject
        if subject and subject.name and subject.name[0] < start and end <= subject.name[1]:
            return (number, *subject.name)
        given = text[:start].split()[-1]
        opening = text.rindex(given, 0, start)
        opens_apposition = opening == sentence.start and text.startswith("،", end)
        if is_full_name(text[opening:end]) or (opens_apposition and not mentions_person(given)):
            return number, opening + given.startswith(("«", '"')), end
        return None

    @cached_property
    def _main_speaker(self) -> tuple[Piece, Piece] | None:
        return find_main_speaker(self._prose, self._quotations)

    def _subjects_with(self, phrase: str, number: int) -> list[tuple[int, Subject]]:
        """Give the subjects of the earlier sentences that hold a phrase. No other sentence is read."""
        found = []
        for earlier in self._prose.before(number):
            if phrase in self._prose.respelled[earlier]:
                sentence = self._prose[earlier]
                subject = sentence.subject or read_opening_name(sentence.text, sentence.start)
                if subject:
                    found.append((earlier, subject))
        return found


def _end_of(phrase: str, text: str, start: int) -> int | None:
    """Give where a phrase ends if it stands at `start` as whole words, and no «و» joins another to it."""
    end = start + len(phrase)
    is_there = text.startswith(phrase, start) and text.startswith((" ", "،"), end) and not text.startswith(" و ", end)
    return end if is_there else None


def _squeezed(name: str) -> str:
    return "".join(words_of(name))
