import pytest

from persum_tools.persian.spelling import normalize
from tests.support import DATA, read_jsonl


@pytest.mark.parametrize("case", read_jsonl(DATA / "normalize-keeps.jsonl"), ids=lambda case: case["why"])
def test_keeps(case):
    assert [kept for kept in case["keep"] if kept not in normalize(case["text"])] == []


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("يك كتاب علمى", "یک کتاب علمی"),
        ("ﻛﺘﺎﺏ ﺧﻮﺏ", "کتاب خوب"),
        ("&#1576;&#x627;&#1583; &#38;#1608;", "باد و"),
        ("باران می بارد و كتاب\xa0هاي تازه", "باران می‌بارد و کتاب‌های تازه"),
        ("رفته اند، خانه ای بزرگ تر", "رفته‌اند، خانه‌ای بزرگ‌تر"),
        ("در ماه می سال بعد آمد", "در ماه می سال بعد آمد"),
        ("سال 1400 و ١٢ و F-16 و 4G و Windows 10", "سال ۱۴۰۰ و ۱۲ و F-16 و 4G و Windows 10"),
        ("\u200fمُعَلِّم  بـــزرگ\u200c \r\n\r\n\r\nلطفاً", "معلم بزرگ\n\nلطفاً"),
        ("پیش\u200c\u200cبینی خانۀ ما", "پیش‌بینی خانهٔ ما"),
        ("ببينيد https://example.org/كتاب/12", "ببینید https://example.org/كتاب/12"),
        ("تابناک ـ خبر", "تابناک – خبر"),
    ],
)
def test_standard_spelling(typed, standard):
    assert normalize(typed) == standard


def test_the_not_sign_or_a_direction_mark_between_letters_is_a_half_space():
    assert normalize("دانش¬آموز بین\u200eالملل\u200f ¬p") == "دانش\u200cآموز بین\u200cالملل ¬p"
