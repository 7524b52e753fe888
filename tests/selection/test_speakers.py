"""--speaker and the `speakers` field. The Persian texts and the people in them are model-written."""

import pytest

from persum_tools.selection.speakers import spoken_in
from tests.support import batch_of

SENTENCES = [
    "محمدرضا کریمی، وزیر امور خارجه، گفت: مذاکرات هفته آینده ادامه پیدا می‌کند.",
    "وی افزود: تحریم‌های بانکی باید برداشته شود.",
    "معاون وزیر امور خارجه گفت: کارشناسان فردا به وین می‌روند.",
    "مشاور کریمی گفت: سفر به مسکو قطعی شده است.",
    "وزیر خارجه گفت: اروپا به تعهدات خود عمل نکرده است.",
    "وزیر سابق خارجه گفت: این گفتگوها فایده‌ای ندارد.",
    "حسن کریمی‌نژاد گفت: بازار ارز آرام است.",
    "بانک مرکزی اعلام کرد: نرخ تورم پایین آمده است.",
    "رئیس کل بانک مرکزی گفت: ذخایر طلا بیشتر شده است.",
    "هوای تهران امروز آلوده است.",
    "مهدی نادری، خبرنگار مورد علاقه کریمی، نوشت: توافق نزدیک است.",
    "خبرنگار مورد علاقه کریمی نوشت: توافق امضا شده است.",
]
RECORD = {"text": "\n".join(SENTENCES)}


@pytest.mark.parametrize(
    ("name", "sentences"),
    [
        ("کریمی", {0, 1, 4}),
        ("دكتر محمد رضا كريمي", {0, 1, 4}),
        ("وزیر خارجه", {0, 1, 4}),
        ("معاون وزیر خارجه", {2}),
        ("وزیر سابق خارجه", {5}),
        ("کریمی نژاد", {6}),
        ("بانک مرکزی", {7}),
        ("علی کریمی", set()),
    ],
)
def test_a_name_or_role_finds_its_speaker_and_nobody_else(name, sentences):
    assert spoken_in(batch_of(SENTENCES).documents[0], name) == sentences


def test_the_leads_role_belongs_to_the_name_that_repeats_its_words():
    sentences = [
        "فرماندار پاوه گفت: جاده روستاهای مرزی تا پایان پاییز آسفالت می‌شود.",
        "پرویز نادری گفت: جاده روستاهای مرزی تا پایان پاییز امسال آسفالت می‌شود.",
        "احمد صالحی گفت: بودجه کافی نیست.",
    ]
    (document,) = batch_of(sentences).documents
    assert spoken_in(document, "نادری") == spoken_in(document, "فرماندار پاوه") == {0, 1}


@pytest.mark.parametrize("method", ["--learned", "--pagerank", "--last"])
def test_a_summary_has_only_the_speakers_words(persum, method):
    selected = persum("select", method, "--speaker", "کریمی", "--sentences", 2, stdin=RECORD).record["selected"]
    assert len(selected) == 2
    assert set(selected) <= {0, 1, 4}
    assert persum("select", method, "--speaker", "ظریف", stdin=RECORD).record["summary"] == ""


def test_each_line_has_its_speaker_or_null(persum):
    speakers = persum("select", "--first", "--ratio", 1, stdin=RECORD).record["speakers"]
    assert "کریمی" in speakers[0]
    assert (speakers[7], speakers[9]) == ("بانک مرکزی", None)


def test_a_link_to_another_article_is_nobodys_words():
    text = "نمایندهٔ رشت گفت: دولت کند است.\nبیشتر بخوانید:\nکریمی: دولت تند است!\nوی افزود: کار مانده است."
    assert spoken_in(batch_of(text).documents[0], "کریمی") == frozenset()
