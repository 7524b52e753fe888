"""What a sentence's neighbours decide: which of its cuts are safe, and whether it can do without the one before."""

from typing import NamedTuple

from persum_tools.persian.shortening.article import Article
from persum_tools.persian.shortening.bylines import place_in
from persum_tools.persian.shortening.connectives import (
    CONCLUDING,
    CONDITION,
    DEPENDENT,
    OTHER_REPORT,
    THIS_REPORT,
    is_dependent,
)
from persum_tools.persian.shortening.names import Voice
from persum_tools.persian.shortening.notices import ANSWER
from persum_tools.persian.shortening.occasions import EVENT, is_leaned_on, telling_words
from persum_tools.persian.shortening.pointers import ILLUSTRATION, NO_SUBJECT, Need
from persum_tools.persian.shortening.quotations import UNDER_A_CLAIM
from persum_tools.persian.shortening.rules import Cut, Rule
from persum_tools.persian.shortening.sentence import Sentence
from persum_tools.persian.shortening.words import content_words, has_any, has_verb, unclosed_quotations, words_of

OWN_BODY = Rule(
    "own-body",
    "A source that only passes on the words of its own official, whose role names it again.",
    r"{institutions} \b _ (?P<name> \w .* )",
    fires={"به گزارش روابط عمومی وزارت نیرو، وزیر نیرو گفت: سد پر شد.": "وزیر نیرو گفت: سد پر شد."},
    spares=["به گزارش باشگاه سپیدرود، سرمربی کوهسار گفت: تبانی کردیم.", "به گزارش وزارت نیرو، سد پر شد."],
)

THIS_PLACE = Rule(
    "this-place",
    "«این شهر» or its like early in a lead. The dateline or byline that names the place stays.",
    r"\b این _ (?P<noun> {nouns-of-place} ) \b",
    cues="این",
    fires={
        "زابل- خبرنگار ایرنا: مدارس این شهر تعطیل است.": "زابل- مدارس این شهر تعطیل است.",
        "به گزارش مهر از گناوه، بازار این شهر سوخت.": "به گزارش مهر از گناوه، بازار این شهر سوخت.",
    },
    spares=["زابل- خبرنگار ایرنا: فرماندار زابل گفت: مدارس این شهر تعطیل است."],
)

LIST_OF_DOUBTS = Rule(
    "list-of-doubts",
    "A lead-in that calls its items false, forbidden or only claimed. No item comes without it.",
    r"""
    \b (?: شایع | دروغ | غلط | نادرست | خرافا | باورهای | ادعاها | اتهام | ممنوع | پرهیز | خودداری | اجتناب | نکنید
         | خواسته _ ها | مطالبات | پیشنهادها
    )
    """,
    fires={
        "شایعه‌های زیر دروغ است:\n- مدارس فردا تعطیل است.\n- آب شهر آلوده است.": None,
        "پزشک چند باور غلط را برشمرد و گفت:\nآب سرد سرطان می‌آورد.": None,
        "چند باور غلط رایج است:\nآب سرد سرطان می‌آورد.": None,
    },
    spares=["خبرهای امروز چنین است:\n- مدارس فردا تعطیل است."],
)

SEQUEL = Rule(
    "sequel",
    "An opening that goes on from the sentence before, such as «پس از آن», «در مقابل،» or «سرانجام».",
    r"""
    (?: (?: پس | بعد | پیش | قبل ) _ از _ آن | در _ پی _ آن | به _ دنبال _ آن | از _ آن _ پس ) \b (?! _ که\b )
    | (?: پس | بعد | قبل ) _ از _ این _ ،
    | (?: در _ مقابل | در _ برابر | در _ پاسخ | در _ واکنش ) _ (?: ، | اما \b ) | متقابلا
    | (?: سرانجام | در _ نهایت | نهایتا | بالاخره | عاقبت ) \b (?! \W* (?: پس | بعد ) _ از )
    | (?: اول | نخست | دوم | سوم | چهارم ) (?: ی | ین )? _ (?: این | آن ) _ (?: (?: است | بود ) _ )? که \b
    | (?: \d+ | یک | دو | سه | چند ) \s (?: دقیقه | ساعت | روز | هفته | ماه | سال ) \s بعد \b (?! _ از \b )
    | (?: دقایقی | ساعتی | لحظاتی | اندکی | کمی | مدتی ) \s بعد \b (?! _ از \b )
    | در \s همان \s (?: ایام | روز | شب | زمان | سال ) \s (?! که \b )
    | این \s (?: همان | یعنی | یک | هم | نیز ) \s
    | (?: ثانیا | دوما | ثالثا | سوما ) \b
    | (?: در | از | برای ) \s (?: [\w\u200c]+ \s ){1,3} (?<! است \s ) اما \s  # «در لیگ اما …»
    """,
    cues="""
    آن مقابل درمقابل برابر پاسخ واکنش متقابلا متقابلاً سرانجام نهایت درنهایت نهایتا نهایتاً بالاخره عاقبت اما
    بعد همان این اول اولی نخست دوم دومی سوم سومی چهارم ثانیا ثانیاً دوما دوماً ثالثا ثالثاً سوما سوماً
    """,
    fires={
        "تاجران بازداشت شدند.\nسرانجام همه آزاد شدند.": None,
        "پل فردا باز می‌شود.\nقبل از این، باید بازرسی شود.": None,
        "نفت گران شد.\nدر مقابل، طلا ارزان شد.": None,
        "تیم به فینال رسید.\nدر لیگ برتر اما چهارم شد.": None,
        "پورتو گل زد.\n۱۱ دقیقه بعد رم پنالتی گرفت.": None,
        "فرصت صلح هست.\nاین همان چیزی است که مردم می‌خواهند.": None,
        "دلار گران شد.\nدر همان ایام وزیر نامه‌ای نوشت.": None,
        "توافق دو پایه دارد.\nاول این است که برنامه صلح‌آمیز بماند.": None,
    },
    spares=["باران آمد.\nدر مقابل مجلس تجمعی برپا شد.", "باران آمد.\nسرانجام پس از ده سال سد پر شد."],
)

OTHERS = Rule(
    "others",
    "«۲۸ امتیاز دیگر», «محورهای دیگر این …» or «از همه کمتر», with no clause before it to tell besides what.",
    r"""
    \b (?: (?: \d+ | دو | سه | چهار | پنج | شش | هفت | هشت | ده ) \s
           (?! سال | ماه | هفته | روز | ساعت | دقیقه | بار ) [\w\u200c]+ \s دیگر \b
         | های \s دیگر \s این \b
         | از \s (?: همه | بقیه ) \s (?! مهم ) \w+ _ تر \b
    )
    """,
    cues="دیگر همه بقیه",
    fires={
        "کاپلا ۲۳ امتیاز گرفت.\nهاردن ۲۸ امتیاز دیگر گرفت.": None,
        "ترکیه پنجاهم است.\nرتبهٔ ایران از همه پایین‌تر است.": None,
    },
    spares=["باران آمد.\nسد دو سال دیگر پر می‌شود.", "باران آمد.\nیک نفر کشته شد و ۳ نفر دیگر زخمی شدند."],
)

# After more words than this, a lead's «این شهر» may mean a place of its own sentence.
_BEFORE_A_PLACE = 6

# In characters. What a long frame says further than this before its «گفت:» is the topic of a speech, and names no list.
_END_OF_A_FRAME = 80

# A rumour may be told on in so many sentences after the one that calls it a rumour.
_LONGEST_CLAIM = 2

# In words. An answer with no verb that is no longer than this says nothing without its question.
_SHORT_ANSWER = 6

# So many sentences before an answer are searched for its question.
_FARTHEST_QUESTION = 4


class Cuts(NamedTuple):
    # What goes from every line of a sentence.
    always: list[Cut]
    # The events that have a name, which go from its brief lines only.
    occasions: list[Cut]
    # The place of a dateline or a byline that stays for the sake of «این شهر», as in «شهر زابل». Most have none.
    place: str = ""

    @property
    def brief(self) -> list[Cut]:
        return self.always + self.occasions


def find_cuts(article: Article, number: int, voice: Voice | None) -> Cuts:
    """Give those of a sentence's cuts that are safe where it stands."""
    sentence = article[number]
    always = list(sentence.cuts)
    place = ""
    if always and article.places[number] == 0 and (found := _place_only_in_a_cut(sentence)):
        header, place = found
        always.remove(header)
    for connective in sentence.connectives:
        if _may_go(article, number, connective):
            always.append(connective)
    occasions: list[Cut] = []
    if voice is None:
        return Cuts(always, occasions, place)
    if sentence.source and _is_speakers_own_body(sentence, voice.label_text):
        always.append(Cut(0, sentence.source.end, OWN_BODY.name))
    for cut in sentence.occasions:
        phrase, rest = sentence.text[cut.start : cut.end], sentence.text[cut.end :]
        if cut.rule != EVENT.name or not telling_words(phrase, voice.label_text):
            always.append(cut)
        elif not is_leaned_on(phrase, rest, voice.label_text):
            occasions.append(cut)
    return Cuts(always, occasions, place)


def find_dependence(article: Article, number: int, cuts: list[Cut]) -> Need | None:
    """Find why a sentence would mislead or say nothing without an earlier one, given the cuts that it has."""
    sentence, previous = article[number], article.previous(number)
    if previous is None:
        return None
    for connective in sentence.connectives:
        if connective not in cuts and connective.rule == THIS_REPORT.name:
            return Need(OTHER_REPORT.name, _other_report(article, number), is_adjacent=False)
        if connective not in cuts:
            return Need(CONDITION.name, previous)
    if (lead_in := _lead_in(article, number)) is not None:
        return Need(LIST_OF_DOUBTS.name, lead_in, is_adjacent=False)
    speech = sentence.speech
    # In «وی افزود: چون …», it is the quoted words that lean back.
    has_bare_frame = speech and speech.has_colon and (speech.is_label or not sentence.frame.strip())
    if speech and has_bare_frame and (rule := _leans_back(sentence, speech.words)):
        return Need(rule, previous)
    if speech and has_bare_frame and sentence.text.startswith("پاسخ داد", speech.verb):
        return Need(ANSWER.name, previous)
    if sentence.subject:
        return None
    if rule := _leans_back(sentence, sentence.start):
        return Need(rule, previous)
    if speech:
        return None
    if NO_SUBJECT.match(sentence.text, sentence.start):
        return Need(NO_SUBJECT.name, previous)
    later = number
    for earlier in article.before(number, _LONGEST_CLAIM):
        if article.opens_paragraph[later]:
            break
        if _tells_a_claim(article, earlier):
            return Need(UNDER_A_CLAIM.name, previous)
        later = earlier
    return None


def _leans_back(sentence: Sentence, start: int) -> str | None:
    """Give the name of the rule by which a sentence's words from `start` lean on the sentence before, if any does."""
    text = sentence.text
    if is_dependent(text, start):
        return DEPENDENT.name
    if SEQUEL.is_cued(sentence.vocabulary) and SEQUEL.match(text, start):
        return SEQUEL.name
    if OTHERS.is_cued(sentence.vocabulary) and (found := OTHERS.search(text, start)):
        before = text[start : found.start()]
        has_the_rest = has_verb(before) or " و " in before or any(map(str.isdigit, before))
        return None if has_the_rest else OTHERS.name
    return None


def _tells_a_claim(article: Article, number: int) -> bool:
    """Tell whether a sentence passes on a rumour or another's claim. Its own «مدعی شد:» is none, as lines keep that."""
    if not UNDER_A_CLAIM.is_cued(article.vocabulary(number)):
        return False
    sentence = article[number]
    if sentence.speech and sentence.speech.has_colon:
        return UNDER_A_CLAIM.search(sentence.text, sentence.speech.words) is not None
    is_spoken = article.quotations.over(number) is not None
    return any(is_spoken or not found["nested"] for found in UNDER_A_CLAIM.finditer(sentence.text))


def is_unclear(article: Article, number: int, voice: Voice | None) -> bool:
    """Tell whether a sentence points at a picture or a list, answers a question, or has no known speaker."""
    sentence = article[number]
    if sentence.text.endswith((":", "…", "...")) or (
        ILLUSTRATION.is_cued(sentence.vocabulary) and ILLUSTRATION.search(" " + sentence.text)
    ):
        return True
    if ANSWER.is_cued(sentence.vocabulary) and ANSWER.match(sentence.words):
        return True
    if sentence.text.startswith("{", sentence.start) or _is_short_answer(article, number):
        return True
    if voice is not None:
        quotation = article.quotations.over(number)
        if quotation and not quotation.is_sure:
            return article.notices.is_no_line(quotation.frame)
        return voice.anchor == number and sentence.has_pronoun
    if article.places[number] == 0:
        return False
    if article.notices.is_in_transcript(number) or _is_unframed_quotation(article, number):
        return True
    return article.is_report and sentence.is_first_person


def _is_short_answer(article: Article, number: int) -> bool:
    """Tell whether a sentence is a few words with no verb after a question, as «شاید هفتهٔ آینده.» may be."""
    words = article[number].words
    if words.count(" ") >= _SHORT_ANSWER or has_verb(words):
        return False
    return any(article.texts[earlier].endswith("؟") for earlier in article.before(number, _FARTHEST_QUESTION))


def _is_unframed_quotation(article: Article, number: int) -> bool:
    """Tell whether a sentence is within a quotation that opens its paragraph, and so has no speaker beside it."""
    for earlier in (number, *article.before(number)):
        text = article.texts[earlier]
        if article.opens_paragraph[earlier]:
            return text.startswith("«") and unclosed_quotations(text) > 0
        if earlier != number and "»" in text and unclosed_quotations(text) < 0:
            break
    return False


def _place_only_in_a_cut(sentence: Sentence) -> tuple[Cut, str] | None:
    """Give the dateline or byline that a lead's «این شهر» must mean, with the words for that place.

    A dateline is often only the bureau's town. So it counts only if the words before «این» have no room for a name.
    """
    pointer = THIS_PLACE.search(sentence.text) if THIS_PLACE.is_cued(sentence.vocabulary) else None
    if pointer is None:
        return None
    before = words_of(sentence.text[sentence.start : pointer.start()])
    has_named_speaker = sentence.subject is not None and " " in sentence.text[sentence.start : sentence.subject.end]
    if has_named_speaker or len(before) > _BEFORE_A_PLACE or has_any(before, "places"):
        return None
    for cut in sentence.cuts:
        if name := place_in(sentence.text, cut):
            return cut, f"{pointer['noun']} {name}"
    return None


def _is_speakers_own_body(sentence: Sentence, label: str) -> bool:
    """Tell whether a sentence's source is only the body that its speaker's label names anyway."""
    if not (sentence.source and sentence.is_attributed):
        return False
    body = OWN_BODY.fullmatch(sentence.text, *sentence.source.name)
    return body is not None and content_words(body["name"]) <= set(words_of(label)) and "این" not in words_of(label)


def _may_go(article: Article, number: int, connective: Cut) -> bool:
    """Tell whether a sentence says the same without one of its connectives."""
    if connective.rule == THIS_REPORT.name:
        return _other_report(article, number) is None
    previous = article.previous(number)
    if connective.rule == CONCLUDING.name and previous is not None:
        return not CONDITION.search(article.respelled[previous])
    return True


def _other_report(article: Article, number: int) -> int | None:
    """Give the earlier sentence whose report «این گزارش» may mean, or None if that is surely the article itself.

    It is the article only if that has a byline, and has spoken of no other report or source.
    """
    has_byline = False
    for earlier in article.before(number):
        text = article.respelled[earlier]
        if OTHER_REPORT.search(text) or "خبرگزاری" in text:
            sentence = article[earlier]
            if sentence.source or OTHER_REPORT.search(text, sentence.start):
                return earlier
            has_byline = True
    return None if has_byline else article.previous(number)


def _lead_in(article: Article, number: int) -> int | None:
    """Give the sentence whose colon opens the list that this one is in, if that turns the items' sense."""
    item = number
    for earlier in article.before(number):
        if article.texts[earlier].endswith(":"):
            speech, text = article[earlier].speech, article.respelled[earlier]
            start = max(0, len(text) - _END_OF_A_FRAME) if speech and not speech.is_label else 0
            return earlier if LIST_OF_DOUBTS.search(text, start) else None
        if article.opens_paragraph[item] and article.texts[item][0].isalpha():
            break
        item = earlier
    return None
