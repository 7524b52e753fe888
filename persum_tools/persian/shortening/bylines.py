"""What an outlet puts around the news: datelines, bylines and a sign-off.

Both the summarizer and `persum-normalize --boilerplate` cut these with `find_bylines`. A byline goes only if it names
a news outlet or a reporter and says nothing else. So of

    تهران - ایرنا - به گزارش خبرنگار ما به نقل از بانک مرکزی، تورم کم شد.

there stays «به نقل از بانک مرکزی، تورم کم شد.», since the bank is a source.
"""

import re
from typing import NamedTuple

from persum_tools.persian.shortening.interviews import INTERVIEW
from persum_tools.persian.shortening.outlets import OUTLET, PLAIN_WORD, is_listed, is_mere_name, outlet_at
from persum_tools.persian.shortening.rules import Cut, Rule, Span
from persum_tools.persian.shortening.words import after_blanks, has_any, has_verb, listed, words_of

# A dash, or the tatweel that is typed for one.
_DASH = r"(?: [-–—] | (?<!\w) ـ+ )"

# How far into a sentence a label such as «خبرگزاری فارس:» may end, in characters.
_LONGEST_LABEL = 60

# In words. Past this, a comma was left out, and what seems a source has run into the news.
_LONGEST_SOURCE = 14

# So few words between an outlet and the next comma may be the rest of the outlet's name, as in «بی‌بی‌سی فارسی،».
_FRAGMENT_WORDS = 3

# After an outlet's name with no comma, these words go on with the byline, or show that «مهر» was the month.
_GOES_ON_A_BYLINE = frozenset("و که از یا را ماه امسال سال رضوی شمالی جنوبی".split())

# The doubtful words with which the news itself may open, as in «یک مقام آگاه گفت».
_OPENS_A_SUBJECT = frozenset("یک برخی منابع".split())

# In «به گزارش ایسنا از وزارت …», these bodies are the source, and no place that the outlet writes from.
_SOURCES_AFTER_AN_OUTLET = ("وزارت ", "سازمان ", "کمیته ", "مرکز ", "دادگستری ", "معاونت ", "اداره ", "فدراسیون ")


class Source(NamedTuple):
    name: Span
    # Where the news after it begins.
    end: int
    # The press office or site before the name, which goes.
    channel: Cut | None


BYLINE = Rule(
    "byline",
    "«به گزارش» or its like. It goes with the outlet after it, and stays with any other source.",
    r"""
    (?: و _ )?
    (?P<opener> به _ (?: گزارش | نوشته (?: _ ی\b )? ) | بنا _ (?:بر|به) _ گزارش | (?: به _ )? نقل _ از | به _ نقل )
    (?! _ ها | ی\b ) _
    """,
    fires={"به گزارش مهر به نقل از بانک مرکزی، تورم کم شد.": "به نقل از بانک مرکزی، تورم کم شد."},
    spares=["به گزارش‌های مردمی رسیدگی شد.", "به گزارش تأییدنشدهٔ برخی رسانه‌ها، پل بسته شد."],
)

BYLINE_END = Rule(
    "byline-end",
    "The mark that ends a byline, or the «به نقل از» that opens a second one.",
    rf"_ (?: [،؛:]+ | {_DASH} (?: _ {PLAIN_WORD} _ {_DASH} )? | (?: و _ )? (?= به _ نقل ) ) _",
    fires={"به گزارش خبرگزاری اهل‌بیت(ع) ـ ابنا ـ پل باز شد.": "پل باز شد."},
    spares=["به گزارش ایسنا که هنوز تأیید نشده، پل بسته شد."],
)

REPORTERS_PLACE = Rule(
    "reporters-place",
    "The place that a reporter writes from, after the outlet's name.",
    rf"""
    _ (?P<preposition> از | در | (?: ، _ )? منطقه )? _ (?P<kind> (?: شهرستان | استان | شهر | بندر ) \s+ )?
    (?P<first> {PLAIN_WORD} ) (?P<second> \s+ (?! به\b | و\b ) {PLAIN_WORD} )?
    """,
    fires={
        "به گزارش خبرگزاری فارس از خوسف، پل باز شد.": "پل باز شد.",
        "به گزارش خبرگزاری فارس از شیراز پل تازهٔ شهر باز شد.": "پل تازهٔ شهر باز شد.",
    },
    spares=["به گزارش ایسنا از منابع آگاه، پل بسته شد.", "به گزارش ایسنا از بانک مرکزی، تورم کم شد."],
)

SOURCE_END = Rule(
    "source-end",
    "The comma after a source that stays. One within a name such as «صنعت، معدن و تجارت» is none.",
    r"[،؛] (?! _ (?: \w+ \s و \s [\w\u200c]+ (?: \s \w+ )? _ [،؛] ) ) _",
    fires={"به گزارش وزارت صنعت، معدن و تجارت، وزیر گفت: کار هست.\nوی افزود: پول نیست.": "وزیر گفت: پول نیست."},
    spares=["به گزارش وزارت صنعت کار هست."],
)

PRESS_OFFICE = Rule(
    "press-office",
    "A body's press office or site. The body is the source, and only its name stays.",
    r"""
    {press-offices} \b _ (?! و \s ) (?= \w )
    | (?P<site> پایگاه _ (?: خبری | اطلاع _ رسانی ) | (?: وب _ )? سایت (?: _ رسمی )? | وبگاه | تارنمای ) _
    """,
    fires={
        "به گزارش روابط عمومی بانک ملی، سود کم شد.": "به گزارش بانک ملی، سود کم شد.",
        "به گزارش ایسنا از سایت بانک ملی، سود کم شد.": "به گزارش بانک ملی، سود کم شد.",
    },
    spares=["به گزارش سایت هواداران، مربی رفت."],
)

LABEL_END = Rule(
    "outlet-label",
    "An Iranian outlet's name and a colon or a dash before the news.",
    rf"_ (?: نوشت _ : | : | {_DASH} ) _",
    fires={"خبرگزاري فارس: پل باز شد.": "پل باز شد.", "ایسنا نوشت: پل باز شد.": "پل باز شد."},
    spares=["رویترز: پل بسته شد.", "صداوسیما: پل بسته شد.", "گروه جهادی یاران مهر- با سی پزشک- به رشت رفت."],
)

DATELINE = Rule(
    "dateline",
    "A town and a dash before the news. A town that is not listed must have an outlet or an official after it.",
    rf"(?P<town> {PLAIN_WORD} (?: \s {PLAIN_WORD} )? ) _ (?P<agency> \( \w+ \) _ )? {_DASH} _",
    fires={
        "تهران - ایرنا - پل باز شد.": "پل باز شد.",
        "تهران (پانا) - پل باز شد.": "پل باز شد.",
        "سپیدرود- خبرنگار همشهری: پل باز شد.": "پل باز شد.",
        "سپیدرود - فرماندار پل را باز کرد.": "فرماندار پل را باز کرد.",
    },
    spares=[
        "پرسپولیس - استقلال فردا برگزار می‌شود.",
        "تهران - مشهد پرمسافرترین مسیر است.",
        "تهران - پایتخت کشور - تعطیل است.",
    ],
)

# Rules whose whole match goes where it opens an article. A new kind of header needs only a rule here.
HEADERS = (
    Rule(
        "breadcrumb",
        "The path of a site's sections.",
        rf"[^>.،:]{{1,30}} > (?: [^-–:.،]{{1,40}} {_DASH} | (?: _ {PLAIN_WORD} ){{1,4}} _ : ) _",
        fires={"جامعه > شهری - همشهری آنلاین: پل باز شد.": "پل باز شد."},
        spares=["اگر دما > ۴۰ باشد، مدرسه تعطیل است."],
    ),
    Rule(
        "desk-label",
        "A newsroom's desk and a colon or a dash.",
        rf"(?: گروه | سرویس ) _ {{desks}} _ (?: : | {_DASH} ) _",
        fires={"خبرگزاری فارس ـ گروه اندیشه: پل باز شد.": "پل باز شد."},
        spares=["گروه کوهنوردی - که در برف مانده بود - رسید.", "گروه طالبان: جنگ تمام شد."],
    ),
    Rule(
        "town-and-reporter",
        "A town and its reporter, after an agency's dash.",
        rf"(?<= [-–ـ] \s ) {PLAIN_WORD} _ ، (?: _ {PLAIN_WORD} ){{2,3}} _ ؛ _",
        fires={"خبرگزاری شبستان - رشت، نام خبرنگار؛ پل باز شد.": "پل باز شد."},
        spares=["رشت، شهر باران؛ امروز آفتابی است."],
    ),
)

OWN_DENIAL = Rule(
    "own-denial",
    "A denial in nobody's name but the outlet's, whose label therefore stays.",
    r"""
    [^:.]*? (?: (?: صحت | واقعیت | حقیقت ) _ ندارد | تکذیب _ می _ شود | (?: کذب | دروغ | شایعه | بی _ اساس ) \s است )
    """,
    fires={"ایرنا: نشت نفت صحت ندارد.": "ایرنا: نشت نفت صحت ندارد."},
    spares=["ایسنا: وزیر نفت گفت: نشت نفت صحت ندارد."],
)

SIGN_OFF = Rule(
    "sign-off",
    "«انتهای پیام» and an editor's code, after the last sentence.",
    r"(?<= [.!؟»] ) _ /? _ (?: انتهای | پایان ) _ پیام _ (?: [/*+\d] .{0,40} | \W* ) $",
    fires={"گفت «پل باز شد» انتهای پیام/۱۲": "گفت «پل باز شد»."},
    spares=["«بدرود» پایان پیام او بود."],
)


def find_bylines(text: str, start: int, *, opens_article: bool) -> list[Cut]:
    """Find the headers and bylines that stand one after another from `start` in a respelled sentence or paragraph.

    The news begins at the end of the last cut. If nothing would be left of the text, there are no cuts.
    """
    cuts = []
    while cut := _byline_at(text, start) or _header_at(text, start, opens_article):
        cuts.append(cut)
        start = cut.end
    return cuts if start < len(text) else []


def find_source(text: str, start: int) -> Source | None:
    """Find a source that stays, as in «به گزارش بانک مرکزی،», if it is plain where it ends."""
    opener = BYLINE.match(text, start)
    comma = opener and SOURCE_END.search(text, opener.end())
    if not (opener and comma):
        return None
    phrase = text[opener.end() : comma.start()]
    if len(phrase.split()) > _LONGEST_SOURCE or has_verb(phrase) or comma.end() == len(text):
        return None
    channel = _press_office_at(text, opener.end(), comma.start())
    return Source((channel.end if channel else opener.end(), comma.start()), comma.end(), channel)


def _press_office_at(text: str, start: int, end: int) -> Cut | None:
    """Find the «روابط عمومی» or the like before a body's name, with any outlet that only passes its news on."""
    outlet = OUTLET.match(text, start, end)
    is_passed_on = outlet is not None and text.startswith(" از ", outlet.end())
    after_outlet = outlet.end() + len(" از ") if outlet and is_passed_on else start
    office = PRESS_OFFICE.match(text, after_outlet, end)
    if office is None:
        # In «خبرنگار ایسنا از مجلس», the body is only where the reporter is.
        is_source = is_passed_on and text.startswith(_SOURCES_AFTER_AN_OUTLET, after_outlet)
        is_seat = (
            text.startswith(("سازمان ملل", "مرکز شهر", "مرکز استان"), after_outlet) or "خبرنگار" in text[start:end]
        )
        return Cut(start, after_outlet, BYLINE.name) if is_source and not is_seat else None
    body = words_of(text[office.end() : end])
    is_clear_alone = has_any(body[:1], "institutions") or (len(body) > 1 and not office["site"])
    return Cut(start, office.end(), PRESS_OFFICE.name) if is_clear_alone else None


def find_sign_off(text: str) -> Cut | None:
    """Find an «انتهای پیام» that closes a sentence or a paragraph."""
    found = SIGN_OFF.search(text, max(0, len(text) - _LONGEST_LABEL)) if "پیام" in text else None
    return Cut(*found.span(), SIGN_OFF.name) if found else None


def place_in(text: str, cut: Cut) -> str | None:
    """Give the word of a dateline, a byline or their like that names the place of the news, if there is one."""
    words = words_of(text[cut.start : cut.end].replace("-", " ").replace("ـ", " ").replace("–", " "))
    if cut.rule == DATELINE.name:
        return words[0]
    if cut.rule in (BYLINE.name, INTERVIEW.name) and "نقل" not in words and {"از", "در"} & set(words[2:-1]):
        return words[-1]
    return next((word for word in words if has_any([word], "places")), None)


def _byline_at(text: str, start: int) -> Cut | None:
    opener = BYLINE.match(text, start)
    outlet = opener and outlet_at(text, opener.end(), len(text))
    end = outlet and _byline_end(text, outlet)
    return Cut(start, end, BYLINE.name) if end else None


def _byline_end(text: str, outlet: re.Match[str]) -> int | None:
    """Give where the news starts after a byline's outlet, or None if the byline may say more."""
    place = REPORTERS_PLACE.match(text, outlet.end())
    if place and _is_reporters_place(place) and (mark := BYLINE_END.match(text, place.end())):
        return mark.end()
    if mark := BYLINE_END.match(text, outlet.end()):
        return mark.end()
    if not is_listed(outlet):
        return None
    is_from_town = place and place["preposition"] == "از" and has_any([place["first"]], "places")
    return _news_without_comma(text, place.end("first") if place and is_from_town else outlet.end())


def _is_reporters_place(place: re.Match[str]) -> bool:
    """Tell whether the word or two between an outlet and its comma are a place, and no source or news."""
    name = place.string[place.start("first") : place.end()].removesuffix("غربی")  # as in «آذربایجان غربی»
    if not is_mere_name(name):
        return False
    if has_any([name, *words_of(name)[:1]], "places", "countries"):
        return True
    is_one_word = not place["second"] and place.string[place.start("first") - 1] == " "
    return bool(place["preposition"]) and bool(is_one_word or place["kind"])


def _news_without_comma(text: str, place: int) -> int | None:
    """Give where the news starts after a byline with no comma, or None if the words there may belong to the byline."""
    start = after_blanks(text, place)
    up_to_comma, comma, _ = text[start:].partition("،")
    words = words_of(up_to_comma)
    if not words or words[0] in _GOES_ON_A_BYLINE:
        return None
    if has_any(words[:2], "doubts") and words[0] not in _OPENS_A_SUBJECT:
        return None
    is_fragment = comma and len(words) <= _FRAGMENT_WORDS
    if is_fragment and not has_any(words[:1], "given-names", "honorifics", "roles"):
        return None
    return start


def _header_at(text: str, start: int, opens_article: bool) -> Cut | None:
    """Find a label, a breadcrumb or a dateline. Past an article's opening, only «خبرگزاری …:» or its like is one."""
    opening = text[start : start + _LONGEST_LABEL]
    has_mark = ":" in opening or "-" in opening or "–" in opening or "—" in opening or "ـ" in opening
    may_be_label = has_mark and (opens_article or "خبر" in opening or "آنلاین" in opening)
    if may_be_label and (label := _label_at(text, start)):
        return label
    if not opens_article:
        return None
    for rule in HEADERS:
        if (cut := rule.cut_at(text, start)) and not has_verb(text[start : cut.end]):
            return cut
    return _dateline_at(text, start) if has_mark else None


def _label_at(text: str, start: int) -> Cut | None:
    """Find an Iranian outlet's name with the colon or dash that makes it a label."""
    outlet = OUTLET.match(text, start)
    # A channel cites «صداوسیما:» as it cites a foreign outlet, for the source of a claim.
    if outlet is None or outlet["foreign"] or outlet[0].startswith("صدا"):
        return None
    mark = LABEL_END.match(text, outlet.end())
    if mark is None:
        return None
    # Neither «مهر» alone nor a «گروه» is surely an outlet.
    may_be_subject = not outlet["kind"] and not outlet[0].startswith(("خبرنگار", "سرویس"))
    opens_aside = text.startswith("که ", mark.end()) or (may_be_subject and _opens_an_aside(text, mark.end()))
    if ":" not in mark[0] and opens_aside:
        return None
    # «خبرنگار سابق ایسنا:» is a speaker. Only a desk may stand between a reporter and the outlet of a label.
    if outlet[0].startswith("خبرنگار") and not set(words_of(outlet["desk"] or "")[1:]) <= {"و", *listed("desks")}:
        return None
    return None if OWN_DENIAL.match(text, mark.end()) else Cut(start, mark.end(), LABEL_END.name)


def _opens_an_aside(text: str, start: int) -> bool:
    """Tell whether the dash before `start` is the first of a pair, as in «تهران - پایتخت کشور - تعطیل است»."""
    following = text[start : start + _LONGEST_LABEL]
    return any(dash in following and not has_verb(following.partition(dash)[0]) for dash in ("- ", "– ", "ـ "))


def _dateline_at(text: str, start: int) -> Cut | None:
    """Find a town and a dash, unless the words around show a route, an aside or a person."""
    found = DATELINE.match(text, start)
    if found is None or not is_mere_name(found["town"]):
        return None
    next_word = words_of(text[found.end() : found.end() + _LONGEST_LABEL])[:1]
    if found["agency"]:
        is_dateline = has_any(words_of(found["agency"]), "domestic-outlets")
    elif has_any([found["town"]], "places"):
        is_dateline = next_word != ["که"] and not has_any(next_word, "places")
    else:
        is_person = has_any(words_of(found["town"])[:1], "given-names", "honorifics")
        is_dateline = not is_person and has_any(next_word, "roles")
    if _label_at(text, found.end()) or (is_dateline and not _opens_an_aside(text, found.end())):
        return Cut(start, found.end(), DATELINE.name)
    return None
