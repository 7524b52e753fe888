"""The sample posts are model-written."""

import pytest

from persum_tools import split
from persum_tools.persian.advertisements import is_advertisement
from persum_tools.persian.posts import is_post, post_sentences, read_post

NEWS = "برق امشب در شهر قطع نمی‌شود"
MORE = "مصرف از دیروز کمتر است"


def sentences(text):
    return [text[start:end] for start, end in post_sentences(text)]


@pytest.mark.parametrize(
    "signature",
    [
        "\n@city_news",
        " @city_news - Link",
        "\n✅ @city_news\nخبر روز",
        "\n🇮🇷 ✊ @city_news | example.org/city",
        "\n[ @city_news\n]",
        "\n#برق #شهر\nhttps://t.me/city_news",
        "\n🔗 شرح کامل گزارش را\nاینجا\nبخوانید.\n@city_news",
        "\nما را دنبال کنید\n👇 @city_news",
    ],
)
@pytest.mark.parametrize("bullet", ["🔴 ", "♦️", "\u200c 👈 ", "🚨 🇺🇸 ", "1️⃣ ", "🔴 فووووری / ", "⚡️#فوری "])
def test_bullets_and_signatures_are_no_part_of_a_sentence(bullet, signature):
    text = f"{bullet}{NEWS}\n🔹 {MORE}{signature}"
    assert is_post(text)
    assert sentences(text) == [NEWS, MORE]
    assert read_post(text) == (NEWS, f"{NEWS}.\n{MORE}.")


@pytest.mark.parametrize(
    "line",
    [
        "حساب @city_news امروز مسدود شد",
        "نامه را به desk@example.org فرستادند",
        "دما از ۱۰ → ۲۰ درجه رسید",
        "-۵ درجه دمای امروز شهر بود",
        "فوریت طرح بودجه تصویب شد",
    ],
)
def test_content_that_looks_like_a_mark_stays(line):
    assert sentences(f"🔴 {line}") == [line]
    assert not is_post(line)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f"🔴 وزیر نیرو:\n\n🔹 {NEWS}\n🔹 {MORE}", [f"وزیر نیرو: {NEWS}.", f"وزیر نیرو: {MORE}."]),
        (f"🔴 وزیر نیرو: {NEWS}\n🔹 {MORE}", [f"وزیر نیرو: {NEWS}.", f"وزیر نیرو: {MORE}."]),
        (f"🔴 وزیر نیرو: {NEWS}\n🔹 شهردار: {MORE}", [f"وزیر نیرو: {NEWS}.", f"شهردار: {MORE}."]),
        (f"🔴 وزیر نیرو: {NEWS}\n🔹 شهردار گفت {MORE}", [f"وزیر نیرو: {NEWS}.", f"شهردار گفت {MORE}."]),
        (f"🔴 وزیر نیرو افزود: {NEWS}\n🔹 {MORE}", [f"وزیر نیرو افزود: {NEWS}.", f"{MORE}."]),
        (f"🔴 وزیر نیرو: «{NEWS}»\n🔹 {MORE}", [f"وزیر نیرو: «{NEWS}».", f"{MORE}."]),
        (f"🔴 وزیر:\n🔹 {NEWS}\n🔹 گفتنی است {MORE}\n🔹 {NEWS}", [f"وزیر: {NEWS}.", f"گفتنی است {MORE}.", f"{NEWS}."]),
        (f"🔴 ساعت ۲۲:۳۰ {NEWS}\n🔹 {MORE}", [f"ساعت ۲۲:۳۰ {NEWS}.", f"{MORE}."]),
        (
            f"وزیر نیرو: {NEWS}\n🔹 {MORE}\n🔸 پارسال برق قطع شد",
            [f"وزیر نیرو: {NEWS}.", f"وزیر نیرو: {MORE}.", "پارسال برق قطع شد."],
        ),
    ],
)
def test_a_speaker_stands_over_their_own_bullets_only(text, lines):
    assert read_post(text).text.split("\n") == lines


@pytest.mark.parametrize(
    ("first_line", "headline"),
    [("بازگشت برق به روستاهای شمال", "بازگشت برق به روستاهای شمال"), ("خبر خوش", NEWS), ("امشب برق شهر می‌رود؟", NEWS)],
)
def test_the_first_line_is_the_headline_only_if_it_says_something(first_line, headline):
    assert read_post(f"♦️ {first_line}\n🔹 {NEWS}").headline == headline


def test_a_figure_on_a_line_of_its_own_stays_in_its_sentence():
    text = "🎥 ازدواج\n۱۱۰\nزوج در میدان شهر\n@news"
    assert read_post(text).text == "ازدواج ۱۱۰ زوج در میدان شهر"
    assert split(text) == ["ازدواج\n۱۱۰\nزوج در میدان شهر"]


def test_a_sentence_that_stray_breaks_have_cut_is_whole():
    text = "🔹 شهرداری سال گذشته حدود\n۵۰ میلیارد\nتومان درآمد داشت.\n🔹 بودجهٔ #شهر_رشت تصویب شد"
    assert read_post(text).text == "شهرداری سال گذشته حدود ۵۰ میلیارد تومان درآمد داشت.\nبودجهٔ شهر رشت تصویب شد."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("🔥 کفش چرم با تخفیف و ارسال رایگان\nجهت سفارش پیام دهید: @shoes", True),
        ("📚 کلاس زبان آغاز شد\n#تبلیغات", True),
        ("🔴 فروش اقساطی خودرو با تخفیف از شنبه آغاز می‌شود\n@city_news", False),
        ("🔴 تخفیف مالیاتی تصویب شد\nدر کانال ما عضو شوید: t.me/+abc", False),
        ("🔴 تبلیغات انتخابات آغاز شد\n#تبلیغات_انتخاباتی", False),
        (f"🔴 {NEWS}\nرزرو تبلیغات: @city_ads", False),
    ],
)
def test_in_doubt_a_post_is_news_and_no_advertisement(text, expected):
    assert is_advertisement(text) == expected
