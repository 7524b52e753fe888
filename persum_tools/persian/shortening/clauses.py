"""What can go from within a statement: a last clause that is only coordinated, and long brackets."""

from persum_tools.persian.shortening.patterns import (
    AFTER_SPACE,
    FINITE_VERB,
    START,
    Span,
    find_verbs,
    has_verb,
    is_within_marks,
    pattern,
)

_JOINT = pattern(rf"{AFTER_SPACE}(?:و\s|(?<=؛.)|(?:چرا که|زیرا|لذا|به طوری که|ضمن این که)\s) ")
_ENDS_IN_VERB = pattern(rf"(?:{START}(?:{FINITE_VERB})|(?<=ه\u200c)(?:است|اند|ایم))(?P<gap> [،؛]? )$")
_SUBJUNCTIVE = pattern(r"\b(?:ن?(?:شو|کن|باش|گیر|ده)(?:د|یم|ند|م)|یابد|نماید|ب(?!ود)\w+(?:د|یم))\W*$")
_INDICATIVE_OR_MUST = pattern(r"می\W\w+\W*$|\b(?:باید|بایست|می توان\w*)\b")
_STILL_BOUND = pattern(
    r"(?:گو|گوی?ها|گوی|شنود|آمد|ستد|شد|نبود|نیست|برگشت|برداشت|بیداد|فریاد|هم|نه|یا|الا|بعد|بعدا|سپس"
    r"|هم زمان|از (?:طرفی|طرف|سوی|سویی)|در (?:مقابل|عوض|عین))\b"
)
"""After «و», the rest of an idiom such as «رفت و آمد», or the second half of a pair."""
_BINDS_WHAT_FOLLOWS = pattern(
    rf"{START}(?:اگر|اگرچه|گرچه|هر چند|چنانچه|چنان|چون|وقتی|هرگاه|هنگامی|زمانی|در صورتی?|در حالی|در حالی که"
    r"|با وجود|علی رغم"
    r"|این که|آن که|آن چه|هر چه|هر کس|هر کسی|چه|چرا|آیا|نه|نباید|نمی توان\w*|نمی شود|کافی|از یک (?:سو|طرف)|ابتدا"
    r"|اولا|شایعه|تصور"
    r"|بعید|ممکن|امکان|احتمالا?|شاید|محال|نتوان\w*)\b"
)
"""After these, a first clause is not the whole of what is claimed."""
_ONLY_ARRIVES = pattern(r"\b(?:رفت|[آا]مد|می رو|می [آا]ی|(?:حاضر|وارد(?: \w+){0,3}) شد|حضور یافت)(?:ن?د|یم|م)?$")
"""In «به ورزشگاه رفت و …», the news is what follows."""
_THAT = pattern(rf"{START}(?:که\b|تا\b)")
_OPENS_CLAUSE = pattern(rf"{START}که\b|(?<=[دت،])\s+تا\b")
_OVERTURNS = (
    r"اما|ولی(?! فقیه)|لیکن|بلکه|البته|مگر|وگرنه|هر چند|اگر چه|گرچه|با این (?:حال|وجود|همه)|عین حال|در حالی(?: که)?"
    r"|تکذیب|رد (?:کرد|شد|می)\w*|لغو|پس (?:گرفت|داد)\w*|باطل|شایعه|دروغ|کذب|صحت"
)
_LIMITS = (
    r"الا|جز|بجز|غیر از|استثنا\w*|اگر|چنانچه|مشروط|منوط|شرطی?|در صورتی?|در مقابل ،|برخلاف|فقط|صرفا|بعدا|نهایتا?"
    r"|سرانجام|نه"
)
_QUALIFIES = pattern(rf"{START}(?:{_OVERTURNS}|{_LIMITS})\b")
"""With these, a later clause or a bracket may limit or overturn what stands before it."""
_BRACKET = pattern(r" \([^()]+\)")
_IN_BRACKET = pattern(r"\d|بدون|غیر|حداکثر|حداقل|احتمال|ادعا")
_SHORTEST_CLAUSE, _LONG_BRACKET, _MOST_JOINTS = 7, 4, 40


def find_stops(text: str, start: int, end: int) -> list[int]:
    """The places at which the statement text[start:end] is already whole."""
    stops = []
    for joint, _ in zip(_JOINT.finditer(text, start, end), range(_MOST_JOINTS), strict=False):
        # Every verb ends in one of these letters, and most words before «و» do not.
        if text[joint.start() - 1] not in "دتم ،؛\u200c":
            continue
        verb = _ENDS_IN_VERB.search(text, max(start, joint.start() - 16), joint.start())
        if verb is None or _STILL_BOUND.match(text, joint.end()):
            continue
        stop = verb.start("gap")
        if _ONLY_ARRIVES.search(text, max(start, stop - 30), stop):
            continue
        if _BINDS_WHAT_FOLLOWS.search(text, start, stop) or ":" in text[start:stop]:
            break
        is_long_enough = text.count(" ", start, stop) + 1 >= _SHORTEST_CLAUSE
        if is_long_enough and _has_main_verb(text, start, stop) and can_stop_at(text, stop, end):
            stops.append(stop)
    return stops


def _has_main_verb(text: str, start: int, stop: int) -> bool:
    """Whether the main clause has had its verb: one that no «که» or «تا» governs, and that asserts."""
    verbs, opening = find_verbs(text, start, stop), _THAT.search(text, start, stop)
    if (
        len(verbs) == 1
        and _SUBJUNCTIVE.search(text, verbs[0].start(), stop)
        and not _INDICATIVE_OR_MUST.search(text, start, stop)
    ):
        return False
    if opening is None or not verbs:
        return opening is None
    if len(verbs) <= len(_OPENS_CLAUSE.findall(text, start, stop)):
        return False
    if verbs[0].end() <= opening.start():
        return not any(verb[0].startswith(" ن") for verb in verbs if verb.end() <= opening.start())
    if opening[0] == "تا":
        return opening.start() > start and not verbs[0][0].startswith(" ن")
    is_closed = len(verbs) > 1 and not _JOINT.match(text, verbs[0].end()) and "که" not in text[opening.end() : stop]
    return is_closed and " و " not in text[verbs[0].end() : verbs[0].end() + 4]


def can_stop_at(text: str, stop: int, end: int) -> bool:
    is_plain = text[end - 1] != "؟" and not is_within_marks(text, stop)
    return is_plain and not _QUALIFIES.search(text, stop, end) and has_verb(text, stop, end)


def find_long_brackets(text: str, start: int, end: int) -> list[Span]:
    return [
        found.span()
        for found in _BRACKET.finditer(text, start, end)
        if len(found[0].split()) >= _LONG_BRACKET
        and not (_QUALIFIES.search(found[0]) or _IN_BRACKET.search(found[0]))
        and not has_verb(text, *found.span())
        and not text.endswith("های", 0, found.start())  # the bracket completes its noun
        and not is_within_marks(text, found.start())
    ]
