import pytest

from persum_tools.persian.phrases import phrases, searchable
from persum_tools.ranking.query import relevance
from tests.support import batch_of


def finds(name, text):
    return any(phrase.whole.search(searchable([text])[0]) for phrase in phrases(name))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("بانک مرکزی", "بانك مركزي نرخ را برد"),
        ("بانک مرکزی", "بانک‌های مرکزی جهان"),
        ("بانک مرکزی", "بانک های مرکزی جهان"),
        ("تحریم‌ها", "«تحریم» تازه"),
        ("تحریم", "تحریمهای تازه"),
        ("خانه سینما", "خانهٔ سینما"),
        ("خانه سینما", "خانه‌ی سینما"),
        ("خانه‌ی سینما", "خانۀ سینما"),
        ("آمریکا", "امریکای لاتین"),
        ("کشاورز", "کشاورزان گفتند"),
        ("کشاورزان", "یک کشاورز"),
        ("معلم", "حقوق معلمان"),
        ("نماینده", "نمایندگان مجلس"),
        ("دانشجویان", "دانشجوی پزشکی"),
        ("مذاکره", "مذاکرات وین"),
        ("مذاکرات", "میز مذاکره"),
        ("کتابخانه", "کتاب‌خانه"),
        ("کتاب‌خانه", "کتابخانه‌ها"),
        ("خرم آباد", "خرم‌آباد"),
        ("کووید ۱۹", "کووید-19"),
        ("اوپک | OPEC", "the Opec meeting"),
    ],
)
def test_a_name_is_found_across_spelling_plural_and_ezafe(name, text):
    assert finds(name, text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("برجام", "برجای گذاشت، برج مراقبت، بر جام جهانی"),
        ("سپاه", "سپاهان برد"),
        ("سپاهان", "سپاه"),
        ("روحانی", "روح"),
        ("روح", "روحانی"),
        ("مهر", "مرز مهران"),
        ("کرمان", "کرم و کرمانشاه"),
        ("تن", "تنها"),
        ("ظریف", "ظریف‌ترین فرش"),
        ("انتخابات", "انتخاب"),
        ("انتخاب", "انتخابات"),
        ("ایران", "دیران و امیران"),
        ("بانک مرکزی", "بانک خون در بخش مرکزی"),
    ],
)
def test_another_word_with_the_same_stem_is_not(name, text):
    assert not finds(name, text)


def test_the_phrase_is_more_relevant_than_its_words():
    sentences = ["بانک مرکزی گفت", "بانک در میدان مرکزی است", "بانک باز شد", "برف آمد"]
    phrase, both, one, none = relevance(batch_of(sentences), "بانک مرکزی")
    assert 1 == phrase > both > one > none == 0
