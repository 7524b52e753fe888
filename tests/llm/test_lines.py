"""One line of a reply against its sentence. The Persian examples are model-written."""

import re

import pytest

from persum_tools.llm.checks import CHECKS
from persum_tools.llm.lines import checked_line
from persum_tools.selection.candidates import candidates_of
from persum_tools.selection.options import SelectOptions
from tests.support import batch_of


def line_of(sentences, reply):
    """The line that a reply makes of the last of the sentences."""
    sentences = [sentences] if isinstance(sentences, str) else sentences
    (candidates,) = candidates_of(batch_of(sentences), SelectOptions())
    return checked_line(candidates, len(sentences) - 1, reply)


def cut(marked):
    """A sentence with [brackets] around what is cut, as the sentence and the reply."""
    return re.sub(r"[\[\]]", "", marked), re.sub(r"\[.*?\]", " ", marked)


REFUSED = {
    "dropped-negation": [
        "طرح تصویب [نشد و جلسه تعطیل] شد.",
        "قیمت بنزین افزایش [نمی‌یابد اما قیمت گاز افزایش] می‌یابد.",
        "قیمت بنزین گران [نمی] شود.",
        "دولت استعفای وزیر را [نپذیرفت و استعفای معاون را] پذیرفت.",
        "دولت با طرح موافقت [نکرد].",
        "این خبر درست [نیست].",
        "این دارو [بدون] نسخه فروخته می‌شود.",
        "مجلس به [عدم] کفایت وزیر رأی داد.",
        "این کار [غیر] قانونی است.",
        "[درست نیست که] قیمت نان بالا می‌رود.",
        "[اینکه] وزیر استعفا داده است [صحت ندارد].",
        "مدارس فردا تعطیل [نخواهد] شد.",
        "مدارس تعطیل [خواهد] شد.",
        "دولت [لغو] سهمیه‌بندی را تصویب کرد.",
        "قيمت نان زياد [نشده] است.",
        "او [نه] برکنار شد و نه استعفا داد.",
    ],
    "part-of-word": ["قیمت نان بالا [می] رود.", "پروازها در فرودگاه [ها] برقرار است."],
    "dropped-condition": [
        "[اگر باران نبارد] آب جیره‌بندی می‌شود.",
        "[اگر باران کم باشد و مصرف بالا بماند،] آب جیره‌بندی می‌شود.",
        "[در صورت تصویب مجلس،] حقوق‌ها دو برابر می‌شود.",
        "مذاکره از سر گرفته می‌شود [به شرطی که تحریم‌ها برداشته شود].",
    ],
    "dropped-doubt": [
        "[احتمالاً] مدارس فردا تعطیل است.",
        "[به نظر می‌رسد] قیمت دلار پایین می‌آید.",
        "[به گزارش تأییدنشدهٔ برخی رسانه‌ها،] رئیس بانک بازداشت شد.",
        "[این روزنامه مدعی شد:] وزیر استعفا داده است و به سفر رفته است.",
        "وزیر [سابق] نفت بازداشت شد.",
    ],
    "dropped-denial": [
        "[سخنگو این خبر را که] وزیر استعفا داده است [تکذیب کرد].",
        "دیوان عالی حکم اعدام را [رد کرد و حکم حبس را] تأیید کرد.",
    ],
    "part-of-number": [
        "قیمت سکه به ۴ میلیون [و ۲۰۰ هزار] تومان رسید.",
        "بودجه ۳ [هزار] میلیارد تومان است.",
        "بودجه بیست [و پنج] میلیارد تومان است.",
        "قیمت‌ها [۱۰ تا] ۲۰ درصد بالا رفت.",
        "[کمتر از] ۱۰۰ نفر آمدند.",
        "رشد اقتصاد [منفی] ۵ درصد بود.",
    ],
    "dropped-unit": [
        "قیمت نفت ۵ [درصد] بالا رفت.",
        "هر سهم ۲۰۰ هزار [ریال] فروخته شد.",
        "حادثه ۳ [کشته و ۲۰] زخمی داشت.",
        "سیل به ۲۰ [استان] کشور رسید.",
        "سد ۵ میلیون متر [مکعب] آب دارد.",
        "تولید در [۱۰] سال گذشته کم شد.",
    ],
    "swapped-figure": ["امروز طلا [۵ درصد و سکه] ۱۰ درصد گران شد."],
    "dropped-role": [
        "[معاون] وزیر نیرو گفت: سدها پر است.",
        "[معاون سیاسی و امنیتی] استاندار تهران استعفا داد.",
        "[برادر] روحانی بازداشت شد.",
    ],
    "dropped-speaker": ["ظریف گفت: [ترامپ اعلام کرد که] برجام مرده است."],
    "spliced-clauses": ["طلا [گران شد و سکه] ارزان شد.", "شهردار استعفا داد و [پیمانکار] بازداشت شد."],
    "dropped-question": ["[آیا] دولت قیمت نان را بالا برده است [یا نه؟]"],
}


def test_every_check_has_examples():
    assert REFUSED.keys() == CHECKS.keys()


@pytest.mark.parametrize(("check", "marked"), [(check, marked) for check in REFUSED for marked in REFUSED[check]])
def test_a_cut_that_misleads_gives_way_to_the_ordinary_form(check, marked):
    sentence, reply = cut(marked)
    line = line_of(sentence, reply)
    assert (line.rules[0], line.text) == (check, sentence)


@pytest.mark.parametrize(
    "marked",
    [
        "[طرح تصویب نشد و] جلسه تعطیل شد.",
        "این طرح [هزینه‌ای ندارد و] از مهر اجرا می‌شود.",
        "وزیر نیرو [با بیان اینکه مشکلی در تأمین آب نداریم] گفت: سدها پر است.",
        "وزیر نیرو [با بیان اینکه اگر باران ببارد مشکل حل می‌شود] گفت: سدها خالی است.",
        "وزیر نیرو [خبر قطع برق را تکذیب کرد و] گفت: سدها پر است.",
        "این سد [که پارسال آبگیری نشد] امروز افتتاح شد.",
        "تیم ملی [در این بازی خوب بود و] قهرمان شد.",
        "قیمت نفت [در بازار لندن] ۵ درصد بالا رفت [و طلا ارزان شد].",
        "تولید در سال ۹۷ [دوباره] کم شد.",
        "تولید ۳۳ درصد رشد [و صادرات ۳۰ درصد رشد] داشته است.",
        "هر مسافر دو [دستگاه] گوشی وارد می‌کند.",
        "ایران در مکان هفتم [جدول] لیگ است.",
        "ویزا برداشته شده [و نیازی به دفتر نیست].",
        "[کارشناسان از احتمال سیل خبر داده‌بودند، اما] هوا صاف است.",
        "فیل‌ها [بزرگ هستند و دوباره] در آفریقا زیست می‌کنند.",
        "[حدود] ۲۰ نفر زخمی شدند.",
        "[علی رضایی] معاون وزیر نیرو گفت: سدها پر است.",
        "[یک] مقام آگاه گفت: سدها پر است.",
    ],
)
def test_a_sound_cut_is_kept(marked):
    sentence, reply = cut(marked)
    line = line_of(sentence, reply)
    assert (line.rules, line.text.rstrip(".").split()) == (("llm",), reply.rstrip(" .").split())


@pytest.mark.parametrize(
    ("sentence", "reply"),
    [
        ("قیمت نان بالا رفت.", "قیمت نان پایین رفت."),
        ("قیمت نان بالا رفت.", "بالا رفت قیمت نان."),
        ("طرح تصویب نشد.", "طرح تصویب شد."),
        ("قیمت نان بالا نمی‌رود.", "قیمت نان بالا می‌رود."),
        ("این کار غیر‌قانونی است.", "این کار قانونی است."),
        ("قیمت ۲/۵ درصد بالا رفت.", "قیمت ۵ درصد بالا رفت."),
        ("قیمت به ۱۲,۵۰۰ تومان رسید.", "قیمت به ۵۰۰ تومان رسید."),
        ("قیمت به ۱۲۵ تومان رسید.", "قیمت به ۱۲ تومان رسید."),
        ("او در خانه آمد.", "او درآمد."),
    ],
)
def test_a_word_that_the_sentence_lacks_is_foreign(sentence, reply):
    line = line_of(sentence, reply)
    assert (line.rules[0], line.text) == ("foreign-word", sentence)


@pytest.mark.parametrize(
    ("sentence", "reply", "printed"),
    [
        ("امروز قيمت‌ها ۲/۵ درصد بالا مي رود.", "قیمت ها 2.5 درصد بالا می‌رود", "قيمت‌ها ۲/۵ درصد بالا مي رود."),
        ("دیروز خانه‌ی مسوول بانک سوخت.", "خانهٔ مسئول بانک سوخت", "خانه‌ی مسوول بانک سوخت."),
        ("امروز دما به -۵ درجه و رطوبت به ۹۰٪ رسید.", "رطوبت به 90 رسید", "رطوبت به ۹۰٪ رسید."),
        ("امروز دما به -۵ درجه رسید.", "دما به ۵ درجه رسید", "دما به -۵ درجه رسید."),
        ("وزیر در نشست گفت: «سدها (همه آنها) پر است».", "وزیر گفت سدها پر است", "وزیر گفت: «سدها پر است»."),
        ("وزیر گفت: «امروز سدها پر است».", "وزیر گفت: «سدها پر است»", "وزیر گفت: سدها پر است."),
        ("وزیر نیرو در نشست اظهار داشت: سدها پر است.", "وزیر نیرو: سدها پر است", "وزیر نیرو: سدها پر است."),
        ("وزیر نیرو ادامه داد: سدها پر است.", "وزیر نیرو: سدها پر است", "وزیر نیرو ادامه داد: سدها پر است."),
        ("گندم، جو خوب، برنج و چای گران شد.", "گندم، جو، برنج گران شد!", "گندم، جو، برنج گران شد."),
    ],
)
def test_the_sources_own_characters_are_printed(sentence, reply, printed):
    line = line_of(sentence, reply)
    assert (line.rules, line.text) == (("llm",), printed)


INTERVIEW = [
    "رضا اردکانیان وزیر نیرو گفت: بارش‌ها کم بود.",
    "علی احمدی معاون وزیر نفت گفت: گاز کافی است.",
    "وی افزود: صادرات امسال بیشتر می‌شود.",
]


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("احمدی افزود:", "احمدی افزود:"),
        ("معاون وزیر نفت گفت:", "معاون وزیر نفت گفت:"),
        ("علی احمدی:", "علی احمدی:"),
    ],
)
def test_a_speaker_may_be_named_from_an_earlier_sentence(name, printed):
    line = line_of(INTERVIEW, f"{name} صادرات بیشتر می‌شود")
    assert (line.rules, line.text) == (("llm",), f"{printed} صادرات بیشتر می‌شود.")


@pytest.mark.parametrize("name", ["اردکانیان افزود:", "وزیر نیرو:", "وزیر نفت گفت:", "گاز", "احمدی"])
def test_only_the_sentences_own_speaker_may_be_named(name):
    line = line_of(INTERVIEW, f"{name} صادرات بیشتر می‌شود")
    assert line.rules[0] == "wrong-speaker"
    assert "احمدی" in line.text or "معاون وزیر نفت" in line.text


def test_an_ordinary_form_keeps_its_own_verb_of_speaking():
    line = line_of(["وزیر نیرو اظهار کرد: بارش‌ها کم بود.", "وی افزود: سدها خالی است."], "nonsense")
    assert line.text == "وزیر نیرو افزود: سدها خالی است."
