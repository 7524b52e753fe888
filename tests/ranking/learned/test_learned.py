import numpy as np
import pytest

from persum_tools import summarize
from persum_tools.persian.furniture import is_furniture
from tests.support import ARTICLE, NEWS, read_jsonl

RECORDS = read_jsonl(NEWS)
BUDGETS = ["--sentences 3", "--ratio 1", "--words 60", "--words 5000"]
FURNITURE = [
    "جهان > اروپا  - همشهری‌آنلاین:",
    "انتهاي پيام/خ۲۰/د1000",
    "کد خبر: 123456",
    "عکس: خبرگزاری",
    "منبع: مهر",
    "م ف/ن م",
    "***",
    "تهران - ایرنا:",
    "تمامي حقوق اين سايت براي خبرگزاري محفوظ است.",
    "استفاده از مطالب با ذکر منبع آزاد است.",
]


def test_it_sees_only_text_and_titles(pipe):
    def scores(record, *stages):
        return [sentence["score"] for sentence in pipe(record, *stages, "rank").record["sentences"]]

    bare = {"title": RECORDS[0]["title"], "text": RECORDS[0]["text"]}
    assert (
        scores(bare)
        == scores(RECORDS[0], "vectorize --binary --no-stem", "graph --neighbors 1")
        != scores(bare | {"title": "دمای هوا"})
    )


def test_explanations_add_up_to_the_score(pipe):
    sentences = pipe(ARTICLE, "rank --explain --query کشاورزی").record["sentences"][:-1]
    gaps = [np.log(sentence["score"]) - sum(sentence["features"].values()) for sentence in sentences]
    assert np.ptp(gaps) < 1e-4


def test_query_steers():
    text = ARTICLE.read_text("utf-8")
    assert "فلامینگو" in summarize(text, sentences=1, query="فلامینگوها کجا دیده شدند؟") != summarize(text, sentences=1)


@pytest.mark.parametrize("budget", BUDGETS)
def test_furniture_is_never_chosen(pipe, budget):
    summary = pipe({"text": "\n".join([*FURNITURE, RECORDS[1]["text"], *FURNITURE])}, f"select {budget}").record[
        "summary"
    ]
    assert not set(summary.split("\n")) & set(FURNITURE)


@pytest.mark.parametrize(
    "line",
    [
        "عکس او در روزنامه چاپ شد.",
        "منبع این خبر روشن نیست",
        "پایان پیام او تلخ بود.",
        "گروه سوم صعود کرد",
        "تمام حقوق کارگران این پایگاه نفتی محفوظ است.",
        "استفاده از مطالب دیگران بدون ذکر منبع جرم است.",
        "مهر: باران بارید",
    ],
)
def test_news_is_not_furniture(line):
    assert not is_furniture(line)


def test_boilerplate_is_stripped(pipe):
    text = "جهان > اروپا\nخبرگزاری فارس: برف آمد.\nبه گزارش خبرنگار ما، راه بسته شد. انتهای پیام/\nبه گزارش او اعتماد نیست.\nکد خبر: 12"
    assert (
        pipe({"text": text}, "normalize --boilerplate").record["text"]
        == "برف آمد.\nراه بسته شد.\nبه گزارش او اعتماد نیست."
    )


def test_subheadings_and_lead_ins_are_marked_down(pipe):
    sentences = pipe({"text": "برف آمد.\nراه‌های بسته\nوزیر گفت:\nراه باز شد."}, "rank --explain").record["sentences"]
    assert [sentence["features"]["fragment"] < 0 for sentence in sentences] == [False, True, True, False]


def test_the_figure_comes_before_its_announcement():
    text = (
        "بانک مرکزی نرخ تازهٔ دلار را اعلام کرد.\nکارشناسان دربارهٔ آیندهٔ بازار دیدگاه‌های گوناگونی دارند.\n"
        "نرخ دلار امروز با ۲۰۰ تومان افزایش به ۵۸ هزار و ۴۰۰ تومان رسید."
    )
    assert "۵۸ هزار" in summarize(text, "نرخ دلار افزایش یافت", words=16)
