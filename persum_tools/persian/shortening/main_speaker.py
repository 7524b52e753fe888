"""The name and the role of an article's first speaker, where no sentence gives the two together.

Agencies give the role in the lead and the name in the body, and then use each in turn:

    وزیر نیرو گفت: سد کرج پر شد.
    به گزارش ایسنا، علی رضایی اظهار کرد: سد کرج امروز پر شد.
    وزیر نیرو افزود: آب هست.

The habit alone is not trusted. The two are one person only if the lead's words come again under the name, or the role
goes on with the speech that the name began, before anyone else has spoken.
"""

from collections.abc import Iterator

from persum_tools.core.document import Piece
from persum_tools.persian.shortening.bylines import BYLINE
from persum_tools.persian.shortening.interviews import INTERVIEW
from persum_tools.persian.shortening.occasions import TIME
from persum_tools.persian.shortening.prose import Prose
from persum_tools.persian.shortening.quotations import Quotations
from persum_tools.persian.shortening.rules import Rule
from persum_tools.persian.shortening.subjects import Subject
from persum_tools.persian.shortening.titles import is_same_role
from persum_tools.persian.shortening.words import content_words, words_of

# The speaker is named within so many sentences of the article's start.
_OPENING = 4

# How many sentences after the name are searched for the lead's words or for a role.
_FARTHEST = 15

# The share of a lead's words that a sentence of the body must have to be the same statement.
_RETOLD = 0.55

# The cuts that show a sentence to be the reporter's opening of the body.
_OF_A_BODYS_OPENING = frozenset({BYLINE.name, INTERVIEW.name, TIME.name})

MAIN_SPEAKER = Rule(
    "main-speaker",
    "A full name that opens the body. The role that the article gives the same speaker elsewhere stands for it.",
    r"[^\s\d]+ (?: \s+ [^\s\d]+ ){1,3}",
    fires={
        "وزیر نیرو گفت: سد کرج پر شد.\nعلی رضایی گفت: سد کرج امروز پر شد.": "وزیر نیرو گفت: سد کرج امروز پر شد.",
        "علی رضایی گفت: سد پر شد.↓\nوزیر نیرو افزود: آب هست.": "وزیر نیرو گفت: سد پر شد.",
    },
    spares=[
        "شهردار گفت: پل تازهٔ رشت آماده است.\nبه گزارش مهر، علی رضایی گفت: شهردار پل را رها کرد. رشت آماده نیست.",
        "وزیر نیرو گفت: سد کرج پر شد.\nعلی رضایی اظهار کرد: کشاورزان آب ندارند.",
        "وزیر نیرو به علی رضایی گفت: سد کرج پر شد.\nبه گزارش مهر، علی رضایی گفت: سد کرج پر شد.",
        "علی رضایی گفت: سد پر شد.↓\nوزیر نیرو نیز افزود: آب هست.",
        "علی رضایی گفت: سد پر شد.↓\nوزیر نیرو تأکید کرد: آب نیست.",
    ],
)


def find_main_speaker(prose: Prose, quotations: Quotations) -> tuple[Piece, Piece] | None:
    """Give the pieces that hold the first speaker's name and role, or None unless they are surely one person's."""
    lead_role = None
    for number in prose.numbers[:_OPENING]:
        subject = prose[number].subject
        if subject is None:
            continue
        if subject.role and not subject.name and number == prose.numbers[0]:
            # «یک مقام آمریکایی» says less than any name.
            is_anonymous = prose[number].text.startswith("یک ", subject.start)
            lead_role = None if is_anonymous else (number, *subject.role)
        elif subject.name and not subject.role and MAIN_SPEAKER.fullmatch(prose[number].text, *subject.name):
            name = (number, *subject.name)
            is_retold = lead_role and _retells_lead(prose, quotations, name, lead_role)
            role = lead_role if is_retold else _role_that_goes_on(prose, name)
            return (name, role) if role and not _speak_of_each_other(prose, name, role) else None
        else:
            break
    return None


def _speak_of_each_other(prose: Prose, name: Piece, role: Piece) -> bool:
    """Tell whether the role's sentence mentions the name, or the name's frame the role, as of two people who met."""
    surname = words_of(prose.text_of((name,)))[-1]
    role_words = set(words_of(prose.text_of((role,))))
    return surname in prose[role[0]].vocabulary or role_words <= set(words_of(prose[name[0]].frame))


def _retells_lead(prose: Prose, quotations: Quotations, name: Piece, role: Piece) -> bool:
    """Tell whether the lead's words come again under this name, before anyone else speaks.

    They must come in one sentence, unless the name stands where the reporter opens the body, after a byline or with
    the day or an interview. There, it is enough that the whole speech has them, and never mentions the role.
    """
    lead, _, role_end = role
    claim = content_words(prose[lead].text[role_end:]) - {"گفت", "خبر", "داد"}
    opening = prose[name[0]]
    opens_body = any(cut.rule in _OF_A_BODYS_OPENING for cut in opening.cuts + opening.occasions)
    office = prose.text_of((role,)).split()[0]
    said: set[str] = set()
    for number in (name[0], *prose.after(name[0], _FARTHEST)):
        text = prose.respelled[number]
        repeated = {word for word in claim if word in text}
        said |= repeated
        opens_body = opens_body and office not in text.partition(":")[2]
        is_retold = len(repeated) >= max(2, _RETOLD * len(claim))
        if is_retold or (opens_body and len(said) >= max(3, _RETOLD * len(claim))):
            speakers = _speakers_after(prose, name[0], number)
            if any(
                not _is_called(prose, *speaker, name) and not _has_role(prose, *speaker, role) for speaker in speakers
            ):
                return False
            return opens_body or prose[number].subject is not None or quotations.over(number) is not None
    return False


def _has_role(prose: Prose, number: int, subject: Subject, role: Piece) -> bool:
    """Tell whether a subject is no more than another wording of a role."""
    if subject.name or not subject.role:
        return False
    return is_same_role(prose.text_of(((number, *subject.role),)), prose.text_of((role,)))


def _role_that_goes_on(prose: Prose, name: Piece) -> Piece | None:
    """Give the role that is the next other speaker after a name, if it only goes on with that person's speech."""
    speakers = _speakers_after(prose, name[0], prose.numbers[-1])
    for number, subject in speakers:
        if _is_called(prose, number, subject, name):
            continue
        sentence = prose[number]
        joins_in = not {"نیز", "هم", "این"}.isdisjoint(sentence.frame.split()[:3])
        if subject.name or not subject.role or joins_in or not sentence.speech:
            return None
        # «افزود» is proof enough. After a weaker sign, the name must take the speech up again.
        following = None if sentence.speech.continues else next(speakers, None)
        is_resumed = following and _is_called(prose, *following, name) and prose[following[0]].goes_on_speaking
        is_resumed = is_resumed and (sentence.goes_on_speaking or not sentence.frame.strip())
        return (number, *subject.role) if sentence.speech.continues or is_resumed else None
    return None


def _speakers_after(prose: Prose, start: int, last: int) -> Iterator[tuple[int, Subject]]:
    """Yield the sentences after `start`, up to `last`, that have a colon and a subject which is no pronoun."""
    for number in prose.after(start, _FARTHEST):
        if number > last:
            break
        if ":" in prose.texts[number] and not prose.texts[number].startswith(("وی ", "وي ", "او ")):
            sentence = prose[number]
            if sentence.subject and not sentence.has_pronoun:
                yield number, sentence.subject


def _is_called(prose: Prose, number: int, subject: Subject, name: Piece) -> bool:
    """Tell whether a subject is the whole or a part of a name."""
    return subject.name is not None and prose.text_of(((number, *subject.name),)).split()[-1] in prose.text_of((name,))
