"""What an outlet puts around the news: breadcrumbs, datelines, bullets, bylines and the frame of an interview."""

import re

from persum_tools.persian.shortening.patterns import (
    INSTITUTION,
    ROLE,
    SPEECH_VERB,
    START,
    Span,
    has_verb,
    pattern,
)

_OUTLET_NAME = (
    r"ایسنا|ایرنا|ایلنا|فارس|مهر|تسنیم|مشرق|شبستان|برنا|پانا|آنا|موج|ابنا|ایکنا|ایمنا|شانا|میزان|تابناک|الف|فرارو"
    r"|ورزش (?:سه|3|۳)|جام جم(?: آنلاین)?|همشهری(?: آنلاین)?|خانه ملت|باشگاه خبرنگاران(?: جوان)?|واحد مرکزی خبر"
    r"|صدا و سیما|دنیای اقتصاد|عصر ایران|رویترز|آسوشیتد پرس|اسپوتنیک|الجزیره|العالم|المیادین|بی بی سی|سی ان ان|گاردین"
    r"|(?:\w+ )?(?:نیوز|آنلاین|پرس)|\w+(?:نیوز|آنلاین|پرس)"
)
_OUTLET_KIND = (
    r"خبر گزاری|خبرنگار|سرویس|پایگاه|روابط عمومی|اطلاع رسانی|(?:وب )?سایت|وبگاه|تارنمای?|روزنامه|نشریه|مجله|هفته نامه"
    r"|ستاد خبری|شبکه|تلویزیون|رادیو|رسانه"
)
_NAMED_OUTLET = pattern(rf"(?:{START}|(?<=خبرگزاری)|(?<=خبرنگار))(?:{_OUTLET_NAME})\b(?: [»\"”])?")
_ANY_OUTLET = pattern(rf"{_OUTLET_KIND}|^\W*گروه\b")
_SOURCE = pattern(rf"\b(?:{INSTITUTION}|{ROLE}|منابع|منبعی?|مقامات|شاهدان|یک|برخی|محققان|پژوهشگران|دکتر|وی|او)\b")
_CAPITALS = (
    r"تهران|مشهد|اصفهان|شیراز|تبریز|کرج|قم|اهواز|کرمانشاه|ارومیه|رشت|زاهدان|همدان|کرمان|یزد|اردبیل|بندر عباس|اراک|زنجان"
    r"|سنندج|قزوین|خرم آباد|گرگان|ساری|بجنورد|بوشهر|بیرجند|ایلام|شهر کرد|سمنان|یاسوج"
)
_DASH = r"(?:[-–—]|(?<!\w)ـ+)"
_NAME = r"[^\W\d]+"
_MARKS = pattern(r" (?:[*•●▪■◾◄►✅🔹🔸.،:/]+|[-–—ـ]+(?!\d)|\d{1,2} [-–ـ.)](?! \d)) ")
_HEADER = pattern(
    rf"[^>.،:]{{1,30}}>(?:[^:.،]{{1,80}}:|[^-–:.،]{{1,40}}{_DASH})"  # a breadcrumb, with any desk and author
    rf"|(?:{_NAME} ){{0,3}}?(?:{_DASH} )?[(«]?(?:خبر گزاری (?:{_NAME} ){{1,2}}|{_OUTLET_NAME})[)»]? (?:{_DASH}"
    r"|نوشت :|:)(?<!^.)"
    rf"|(?:گروه|سرویس) (?:{_NAME} ){{1,3}}{_DASH}"
    rf"|(?:{_CAPITALS}) {_DASH}"
    rf"|(?P<town>{_NAME}(?:\s{_NAME})?) {_DASH}(?= (?:{ROLE})\b|.*\b(?P=town)\b)"
)
_MAY_HAVE_HEADER = pattern(r"[^.،]{1,50}?(?:[-–—ـ>]|(?<!گفت)(?<!کرد)(?<!افزود)(?<!داد)(?<!داشت):)")
_REST_OF_HEADER = pattern(
    rf"(?:(?:گروه|سرویس) (?:{_NAME} ){{1,3}}|ایرنا|ایسنا|ایلنا|خبر گزاری {_NAME}) (?:{_DASH}|:)"
    rf"|{_NAME} ، {_NAME}(?:\s{_NAME}){{1,2}} ؛"
)
"""A desk, a second agency as in «زاهدان - ایرنا -», or a town and its reporter."""
_ATTRIBUTION = pattern(
    r"(?:و )?(?P<by>به (?:گزارش|نوشته)|بنا ب[رهـ] گزارش|(?:به )?نقل از|به نقل)(?:\b"
    r"|(?=روابط|سایت|پایگاه|خبرگزاری))(?! ها|ی\b) "
)
_WITHIN_A_NAME = r"(?:معدن|معادن|صنایع|(?:کار|تحقیقات|درمان|گردشگری|پرورش) و)\b|منطقه \w+ ،|\w+ و \w+ ؛"
"""What follows a comma in the likes of «وزارت صنعت، معدن و تجارت»."""
_PHRASE_END = pattern(
    rf" (?:،+(?! (?:{_WITHIN_A_NAME}))|[؛:]+|(?<=[\s)»\"]){_DASH}\s(?!\w+ {_DASH})|(?=(?:\bو )?\bبه نقل از\b)) "
)
_PROVINCE = "استان|، منطقه|آذربایجان|خراسان|سیستان|چهار محال|کهگیلویه"
_PLACE = pattern(rf"(?:(?:از|در|به|{_PROVINCE})\b.{{0,45}}|\S*(?: \(.{{1,12}}\))?)(?: {_DASH} \w+)?")
_FROM_CAPITAL = pattern(rf" از (?:{_CAPITALS})\s+(?!و\b|به\b|تا\b)")
_AGENCY_BEFORE_PERSON = pattern(rf"خبر گزاری {_NAME} (?:\(\w+\) (?![،؛ـ-]|از|در|به)|(?=(?:دکتر|سردار|حجت|{ROLE})\b))")
_SECOND_OUTLET = pattern(r"\s(?:روزنامه|نشریه|مجله)\s")
_REST_OF_DESK = pattern(r"[^،؛:]{0,40}\s(?P<outlet>\w+) [،؛] ")
"""After a comma within a desk's name, as in «گروه تحلیل، تفسیر و پژوهش ایرنا،»."""
_SPACE, _COMMA, _PUNCTUATION = pattern(" "), pattern(" ،? "), pattern(rf" (?:[،؛:]|{_DASH})? ")
_LONGEST_PHRASE = 110
_LONGEST_NAME, _LONGEST_SOURCE = 2, 13
"""In words. Past the second, a comma was left out, and the phrase has run into the news."""
_SIGN_OFF = pattern(r"(?<=[.!؟»]) /? (?:انتهای|پایان) پیام.{0,40}$")

_INTERVIEW = pattern(
    r"(?:در|طی) (?:یک )?(?:گفت و? گو|گپ و گفت|مصاحبه)(?:یی|ی| ای)? (?:اختصاصی |تلفنی |تفصیلی |کوتاه )?با "
)
_NEXT_PHRASE = rf"،|:|{START}(?:با|در|درباره|درخصوص|از|به|ضمن|پیرامون|راجع|نسبت|همچنین|{SPEECH_VERB})\b"
_REPORTER = pattern(rf"[«\"]?(?:خبرنگار(?!ان)|خبر گزاری|سایت|پایگاه|روزنامه|ما\b)(?:[^،:]{{0,50}}?)(?={_NEXT_PHRASE})")
_TOLD = pattern(rf"{START}به\s[«\"]?(?:(?:خبرنگار|خبر گزاری) (?:\w+ ){{0,2}}?)?(?:{_OUTLET_NAME}|خبرنگار ما)[»\"]? $")
_IN_TOWN = pattern(
    rf" در\s(?!ادامه|این|پایان|پاسخ)(?:{_NAME} ){{1,2}}?(?=،|{START}(?:با|در|درباره|ضمن|{SPEECH_VERB})\b)"
)


def find_news(text: str, *, opens_article: bool) -> tuple[Span, int]:
    """Where a sentence's news lies, and where its own words start, after any source that is no outlet."""
    start = _after(_MARKS, text, 0)
    if opens_article and _MAY_HAVE_HEADER.match(text, start) and (header := _HEADER.match(text, start)):
        start = header.end() if not has_verb(text, start, header.end()) else start
        start = _after(_MARKS, text, _after(_REST_OF_HEADER, text, _after(_SPACE, text, start)))
    start = own_words = _after(_SPACE, text, start)
    while attribution := _ATTRIBUTION.match(text, own_words):
        end, is_outlet = _attribution_end(text, attribution.end(), opens_article)
        if end is None:
            break
        if start == own_words:  # no source has been kept so far
            start = end if is_outlet else attribution.start("by")
        own_words = end
    sign_off = _SIGN_OFF.search(text, own_words) if "پیام" in text else None
    end = sign_off.start() if sign_off else len(text)
    return ((start, end), own_words) if own_words < end else ((0, len(text)), 0)


def _after(wanted: re.Pattern[str], text: str, start: int) -> int:
    found = wanted.match(text, start)
    return found.end() if found else start


def _attribution_end(text: str, start: int, opens_article: bool) -> tuple[int | None, bool]:
    """Where the source named at `start` ends, if that is plain, and whether it is an outlet."""
    boundary = _PHRASE_END.search(text, start, start + _LONGEST_PHRASE)
    limit = boundary.start() if boundary else min(len(text), start + _LONGEST_PHRASE // 2)
    phrase = text[start:limit]
    is_whole = boundary is not None and not has_verb(text, start, limit)
    if _SECOND_OUTLET.search(phrase, 1) and boundary and not boundary[0].strip():
        return None, False  # «به گزارش … روزنامهٔ … به نقل از … نوشت», where the paper is the subject
    names_source = _SOURCE.search(phrase)
    kind = _ANY_OUTLET.search(phrase)
    name = _NAMED_OUTLET.search(text, start, limit)
    if name and (kind or name.start() <= start + 1) and not has_verb(text, start, name.start()):
        rest = text[name.end() : limit].strip()
        if boundary and is_whole and _PLACE.fullmatch(rest):
            return boundary.end(), True
        if town := _FROM_CAPITAL.match(text, name.end()):
            return town.end(), True
        goes_on = rest.startswith(("از ", "در ")) or "اعزامی" in phrase
        return None if goes_on else _after(_PUNCTUATION, text, name.end()), True
    if agency := _AGENCY_BEFORE_PERSON.match(text, start):
        return agency.end(), True
    if not (boundary and is_whole) or len(phrase.split()) > _LONGEST_SOURCE:
        return None, False
    if kind and (desk := _REST_OF_DESK.match(text, boundary.end())) and _NAMED_OUTLET.fullmatch(desk["outlet"]):
        return desk.end(), True
    # A bare name that opens an article is a byline nearly always, and elsewhere may be anyone's.
    is_bare_name = opens_article and not names_source and len(phrase.split()) <= _LONGEST_NAME
    return boundary.end(), bool(kind) or is_bare_name


def find_interview(text: str, start: int, end: int) -> Span | None:
    """The likes of «در گفت‌وگو با خبرنگار ایسنا». A talk with anyone but an outlet is news."""
    if not (("گو" in text or "مصاحبه" in text) and (opening := _INTERVIEW.search(text, start, end))):
        may_be_told = end < len(text) and "به " in text[max(start, end - 30) : end]
        told = _TOLD.search(text, max(start, end - 45), end) if may_be_told else None
        return told and told.span()
    place = opening.end()
    reporter = _REPORTER.match(text, place)
    is_desk = text.startswith("خبر", place)
    limit = reporter.end() if reporter else place + (_LONGEST_PHRASE // 2 if is_desk else 25)
    name = _NAMED_OUTLET.search(text, place, limit)
    if name and (reporter or is_desk or name.start() <= place + 1):
        place = limit if reporter and len(text[name.end() : limit].split()) <= 1 else name.end()
    elif reporter and len(reporter[0].split()) <= 4 and " را " not in text[place:end]:
        place = reporter.end()
    else:
        return None
    return opening.start(), _after(_COMMA, text, _after(_IN_TOWN, text, place))
