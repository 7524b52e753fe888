"""Cuts that would change what a sentence says, though every word that is left is the source's.

Most checks find ties: some words that must stay for as long as any of some others does. In

    طرح تصویب نشد و جلسه تعطیل شد.

«نشد» is tied to «طرح تصویب». So «جلسه تعطیل شد» passes, and «طرح تصویب شد» is refused as `dropped-negation`.
A refusal costs little, since the sentence's ordinary form takes the line's place.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from persum_tools.llm.grammar import COORDINATORS, Grammar
from persum_tools.persian.terms import word_list

# Parts of a word that are often typed apart from it.
_PREFIXES = frozenset("می نمی برمی درمی نا".split())
_SUFFIXES = frozenset("ها های هایی تر تری ترین اند ایم ای ی".split())

# Words that tell nothing of their clause, and may stay when it goes.
_LINKS = COORDINATORS | {"که"}

# How many words may stand between two roles of one title, as in «معاون سیاسی و امنیتی استاندار».
_WITHIN_TITLE = 4

# How many words after a noun of denial name what is denied, as in «با تکذیب خبر استعفای وزیر».
_DENIED_PHRASE = 3

# A year, or an ordinal such as «هفتم». Neither counts the word after it.
_NO_COUNT = re.compile(r"(?:1[349]|20)\d\d|.{2,}م(?:ین)?(?<!نیم)")

Kept = Collection[int]


class Tie(NamedTuple):
    """All the words that are `needed` must stay, if any of those in `by` does."""

    needed: Iterable[int]
    by: Iterable[int]


def fault_of(sentence: Grammar, kept: Kept) -> str | None:
    """Give the name of the first check that a cut fails, or None. `kept` has the places of the words that stay."""
    for name, find_ties in CHECKS.items():
        for needed, by in find_ties(sentence, kept):
            is_cut = any(place not in kept for place in needed)
            if is_cut and any(place in kept and sentence.key(place) not in _LINKS for place in by):
                return name
    return None


def _affixes(sentence: Grammar, _kept: Kept) -> Iterator[Tie]:
    """«نمی شود» and «کتاب ها» are one word each, though they are typed as two."""
    for place in range(len(sentence.keys) - 1):
        if sentence.is_joined(place) and (sentence.key(place) in _PREFIXES or sentence.key(place + 1) in _SUFFIXES):
            yield Tie((place, place + 1), (place, place + 1))


def _negations(sentence: Grammar, kept: Kept) -> Iterator[Tie]:
    """A negated verb stays with its clause and with what that governs, and a word such as «بدون» with the next."""
    for verb in sentence.negated:
        clause, statement = sentence.clause(verb), sentence.statement(verb)
        if not _lends_only_subject(sentence, verb, kept):
            yield Tie([verb], clause)
        if sentence.key(clause.stop) == "که":  # «درست نیست که …»
            yield Tie([verb], range(clause.stop, _end_of_speech(sentence, clause.stop)))
        opening = "".join(sentence.keys[place] for place in statement if sentence.keys[place] not in COORDINATORS)
        if opening.startswith("اینکه"):  # «اینکه … درست نیست»
            yield Tie([verb], range(statement.start, verb))
    for negator in sentence.phrases("cut-negators"):
        if sentence.key(negator.stop) != "تنها" and sentence.is_joined(negator[-1]):
            yield Tie(negator, [negator.stop])
            if sentence.is_joined(negator.stop) and _may_be_noun(sentence, negator.stop + 1):  # «بدون دریافت مجوز»
                yield Tie(negator, [negator.stop + 1])


def _lends_only_subject(sentence: Grammar, verb: int, kept: Kept) -> bool:
    """Whether a negated clause keeps only its opening, for the whole next one: «طرح [هزینه ندارد و] اجرا می‌شود»."""
    clause = sentence.clause(verb)
    words = [place for place in clause if sentence.key(place) not in _LINKS]
    own = [place for place in words if place in kept]
    is_only_opening = all(place < verb - 1 for place in own) and own == words[: len(own)]
    joint = clause.stop
    return is_only_opening and sentence.key(joint) in COORDINATORS and joint not in kept and joint + 1 in kept


def _conditions(sentence: Grammar, _kept: Kept) -> Iterator[Tie]:
    """«اگر» stays with its statement. In «اگر A و B، C» that goes on past each «و» until a second verb has come."""
    for condition in sentence.phrases("cut-conditions"):
        if sentence.key(condition.stop) == "چه":  # "although"
            continue
        first = last = sentence.statement(condition.start)
        opens_clause = sentence.key(condition.start) in ("اگر", "چنانچه") or sentence.key(condition[-1]).endswith("که")
        while opens_clause and sentence.key(last.stop) == "و" and _count_verbs(sentence, last) < 2:
            last = sentence.statement(last.stop)
        yield Tie(condition, _without_frame(sentence, range(first.start, last.stop), condition.start))


def _doubts(sentence: Grammar, _kept: Kept) -> Iterator[Tie]:
    """«شاید» stays with the rest of its statement, and «مدعی شد:» with all that is claimed."""
    for doubt in [*sentence.phrases("cut-doubts"), *sentence.phrases("cut-claims")]:
        statement = sentence.statement(doubt.start)
        if statement.stop - doubt.stop <= 1 and ":" in sentence.words[statement[-1]].marks:
            yield Tie(doubt, range(statement.stop, len(sentence.keys)))
        elif "که" in (sentence.key(doubt.stop), sentence.key(doubt.stop + 1)):
            yield Tie(doubt, range(doubt.stop, _end_of_speech(sentence, doubt.stop)))
        else:
            # «باید» governs only its own verb, as in «باید قبول کرد …».
            end = sentence.clause(doubt.start).stop if sentence.key(doubt.start) == "باید" else statement.stop
            yield Tie(doubt, _without_frame(sentence, range(doubt.stop, end), doubt.start))
    for qualifier in sentence.phrases("cut-qualifiers"):
        if sentence.is_joined(qualifier.start - 1):
            yield Tie(qualifier, [qualifier.start - 1])


def _denials(sentence: Grammar, _kept: Kept) -> Iterator[Tie]:
    """In «خبر … را تکذیب کرد» the denial stays with its whole statement, and in «با تکذیب خبر …» with what follows."""
    for denial in sentence.phrases("cut-denials"):
        statement = sentence.statement(denial.start)
        is_predicate = not sentence.verbs.isdisjoint(range(denial.start, denial.stop + 2))
        if not is_predicate:
            opens_clause = sentence.key(sentence.clause(denial.start).stop) in ("که", "اینکه")
            end = statement.stop if opens_clause else min(statement.stop, denial.stop + _DENIED_PHRASE)
            yield Tie(denial, _without_frame(sentence, range(denial.stop, end), denial.start))
        elif sentence.opens(statement.stop + 1, "speech-verbs", "continuing-verbs"):
            # «وزیر خبر … را تکذیب کرد و گفت: …» may go down to its speaker.
            denied = [place for place in statement if sentence.key(place + 1) == "را" or place in sentence.verbs]
            yield Tie(denial, denied)
        else:
            yield Tie(denial, statement)


def _numbers(sentence: Grammar, _kept: Kept) -> Iterator[Tie]:
    """A number stays whole and with a bound such as «بیش از», and «۲۰ درصد از مردم» does not become «مردم»."""
    bounds = {bound.stop: bound for bound in sentence.phrases("cut-bounds")}
    for number in sentence.numbers():
        yield Tie(number, number)
        if number.start in bounds:
            yield Tie(bounds[number.start], number)
        if (sentence.key(number.stop), sentence.key(number.stop + 1)) == ("درصد", "از"):
            yield Tie(number, [number.stop + 2])


def _units(sentence: Grammar, kept: Kept) -> Iterator[Tie]:
    """A number stays with what it counts, which is taken to be the next word unless it is known to be no such thing."""
    unit_ends = {unit.start: unit.stop for unit in sentence.phrases("measures")}
    for number in sentence.numbers():
        end = number.stop
        while sentence.is_joined(end - 1) and end in unit_ends:  # as in «متر مکعب»
            end = unit_ends[end]
        counts = _counts_something(sentence, number)
        if end > number.stop:
            yield Tie(range(number.stop, end), number)
            if counts:  # «۱۰ سال گذشته» is not «سال گذشته»
                yield Tie(number, [number.stop])
        elif counts and sentence.is_joined(number[-1]) and _may_be_noun(sentence, end):
            # In «دو [دستگاه] گوشی», what is counted comes after the classifier.
            skips_classifier = (
                sentence.opens(end, "classifiers") and end not in kept and _may_be_noun(sentence, end + 1)
            )
            yield Tie([end + 1 if skips_classifier else end], number)


def _counts_something(sentence: Grammar, number: range) -> bool:
    """Whether a number is a quantity, and not a year, an ordinal or a label such as «ماده ۵»."""
    is_label = len(number) == 1 and sentence.opens(number.start - 1, "number-labels")
    return not (is_label or _NO_COUNT.fullmatch(sentence.key(number[-1])))


def _roles(sentence: Grammar, _kept: Kept) -> Iterator[Tie]:
    """«مشاور» stays with the word after it, and «معاون سیاسی» with the «وزیر» after it."""
    for role in [*sentence.phrases("roles"), *sentence.phrases("relations"), *sentence.phrases("associates")]:
        if sentence.is_joined(role[-1]) and _may_be_noun(sentence, role.stop):
            yield Tie([role.start], [role.stop])
        superior = _next_role_in_title(sentence, role.stop)
        if superior is not None:
            yield Tie([role.start], [superior])


def _next_role_in_title(sentence: Grammar, start: int) -> int | None:
    """The place of a role that follows within one title. One that comes just after «و» opens a new title."""
    for place in range(start, start + _WITHIN_TITLE + 1):
        belongs_to_title = _may_be_noun(sentence, place) or sentence.key(place) == "و"
        if not (belongs_to_title and sentence.is_joined(place - 1)):
            break
        if sentence.opens(place, "roles") and sentence.key(place - 1) != "و":
            return place
    return None


def _inner_speakers(sentence: Grammar, kept: Kept) -> Iterator[Tie]:
    """In «A گفت: B گفته است که X», X is not A's word."""
    for verb in sentence.phrases("speech-verbs"):
        opens_speech = ":" in sentence.words[verb[-1]].marks or sentence.key(verb.stop) == "که"
        is_within_speech = any(":" in word.marks for word in sentence.words[: verb.start])
        keeps_frame = min(kept) < sentence.statement(verb.start).start
        if opens_speech and is_within_speech and keeps_frame and sentence.key(verb.start - 1) != "و":
            yield Tie(verb, range(verb.stop, sentence.statement(min(verb.stop, len(sentence.keys) - 1)).stop))


def _splices(sentence: Grammar, kept: Kept) -> Iterator[Tie]:
    """A statement that follows another keeps its own subject: «طلا [گران شد و سکه] ارزان شد» is refused."""
    for before, after in pairwise(sorted(kept)):
        statement = sentence.statement(after)
        subject = statement.start + 1
        if sentence.key(statement.start) not in COORDINATORS or not before < subject < after:
            continue
        is_after_frame = ":" in sentence.words[before].marks
        if is_after_frame or not _may_be_noun(sentence, subject) or sentence.key(subject) in word_list():
            continue
        lost_its_verb = any(place in sentence.verbs and place > before for place in sentence.clause(before))
        lacks_subject = not _may_be_noun(sentence, after) or after + 1 in sentence.verbs
        if (before < statement.start and lost_its_verb) or lacks_subject:
            yield Tie([subject], [after])


def _swapped_figures(sentence: Grammar, kept: Kept) -> Iterator[Tie]:
    """A figure does not take the place of the one before it.

    So «طلا [۵ درصد و سکه] ۱۰ درصد گران شد» is refused, and «تورم از [۱۰ درصد به] ۲۰ درصد رسید».
    """
    for first, second in pairwise(sentence.numbers()):
        owner, between = first.start - 1, range(first.stop, second.start)
        takes_its_place = owner in kept and not any(place in kept for place in [*first, *between])
        if not takes_its_place or sentence.clause(first.start) != sentence.clause(second.start):
            continue
        if sentence.key(owner) in ("از", "به") and sentence.key(owner) != sentence.key(second.start - 1):
            yield Tie(between, second)
        joints = [place for place in between if sentence.key(place) == "و" or not sentence.is_joined(place - 1)]
        if joints and _may_be_noun(sentence, owner):
            second_owner = [place for place in range(joints[-1], second.start) if _may_be_noun(sentence, place)]
            yield Tie(second_owner, second)


def _questions(sentence: Grammar, _kept: Kept) -> Iterator[Tie]:
    """A question keeps its last word, and so its mark. Without that it would read as a statement."""
    for place, word in enumerate(sentence.words):
        if "؟" in word.marks or "?" in word.marks:
            yield Tie([place], sentence.statement(place))


def _end_of_speech(sentence: Grammar, place: int) -> int:
    """Where what «که» opens may end: at a semicolon, a colon, «اما» or the end of the sentence."""
    end = sentence.statement(min(place, len(sentence.keys) - 1)).stop
    while sentence.key(end) == "و" and not sentence.opens(end + 1, "speech-verbs", "continuing-verbs"):
        end = sentence.statement(end).stop
    return end


def _without_frame(sentence: Grammar, stretch: range, place: int) -> range:
    """The stretch, less any speaker and verb around `place`, as in «وزیر [با بیان اینکه اگر …] گفت:»."""
    if not stretch or ":" not in sentence.words[stretch[-1]].marks:
        return stretch
    verbs = sentence.speech_verbs
    verb_start = min((verb.start for verb in verbs if verb.stop == stretch.stop), default=stretch.stop)
    return range(max(stretch.start, place), verb_start)


def _count_verbs(sentence: Grammar, stretch: range) -> int:
    return sum(place in sentence.verbs and place + 1 not in sentence.verbs for place in stretch)


def _may_be_noun(sentence: Grammar, place: int) -> bool:
    key = sentence.key(place)
    return (
        bool(key)
        and key not in _LINKS
        and place not in sentence.verbs
        and not sentence.opens(place, "function-words", "speech-verbs", "continuing-verbs")
    )


# Each check under the name that --explain gives to a line that it refused.
CHECKS: dict[str, Callable[[Grammar, Kept], Iterator[Tie]]] = {
    "dropped-negation": _negations,
    "part-of-word": _affixes,
    "dropped-condition": _conditions,
    "dropped-doubt": _doubts,
    "dropped-denial": _denials,
    "part-of-number": _numbers,
    "dropped-unit": _units,
    "swapped-figure": _swapped_figures,
    "dropped-role": _roles,
    "dropped-speaker": _inner_speakers,
    "spliced-clauses": _splices,
    "dropped-question": _questions,
}
