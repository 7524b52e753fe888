import numpy as np
import pytest

from persum_tools import rouge_records, summarize, summarize_records
from persum_tools.persian.furniture import is_furniture
from tests.support import ARTICLE, CORPORA, NEWS, needs_corpora, read_jsonl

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


def learned(texts, scores):
    ranks = (np.argsort(np.argsort(-np.array(scores), kind="stable")) + 1).tolist()
    sentences = [
        dict(zip(("text", "score", "rank"), own, strict=True)) for own in zip(texts, scores, ranks, strict=True)
    ]
    return {"sentences": sentences, "settings": {"rank": {"method": "learned"}}}


def words(letter, count):
    return " ".join(f"{letter}{number}" for number in range(count))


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


def test_an_opener_that_tells_news_stays(pipe):
    text = "به گزارش مهر وزیر گفت برف آمد، و راه بسته شد."
    assert pipe({"text": text}, "normalize --boilerplate").record["text"] == text


def test_subheadings_and_lead_ins_are_marked_down(pipe):
    sentences = pipe({"text": "برف آمد.\nراه‌های بسته\nوزیر گفت:\nراه باز شد."}, "rank --explain").record["sentences"]
    assert [sentence["features"]["fragment"] < 0 for sentence in sentences] == [False, True, True, False]


@pytest.mark.parametrize("budget", ["--sentences 2", "--words 18"])
def test_the_same_words_in_another_order_are_a_repeat(pipe, budget):
    texts = [words("a", 9), " ".join(words("a", 9).split()[::-1]), words("b", 9)]
    assert pipe(learned(texts, [1, 0.99, 0.9]), f"select {budget}").record["selected"] == [0, 2]


@pytest.mark.parametrize("budget", BUDGETS)
def test_nothing_is_said_twice(pipe, budget):
    copies = [RECORDS[3], RECORDS[3] | {"text": "خبرگزاري فارس: " + RECORDS[3]["text"].replace("ی", "ي")}, RECORDS[3]]
    lines = pipe(copies, f"summarize --all {budget}").text.replace("ي", "ی").replace("خبرگزاری فارس: ", "").splitlines()
    assert len(set(lines)) == len(lines) > 1


def test_redundancy_can_be_turned_off(pipe):
    assert pipe(learned([words("a", 9)] * 2, [1, 1]), "select --ratio 1 --redundancy off").record["selected"] == [0, 1]


def test_a_sentence_contained_in_the_summary_is_a_repeat(pipe):
    record = learned([words("a", 40), words("a", 8), words("b", 8)], [1, 0.9, 0.5])
    assert pipe(record, "select --sentences 2").record["selected"] == [0, 2]


@pytest.mark.parametrize(
    ("budget", "selected"),
    [("--sentences 1", [0]), ("--sentences 2", [0, 1]), ("--sentences 3", [0, 1, 2]), ("--words 20", [1, 2])],
)
@pytest.mark.parametrize("opening", ["وي c", "اين مسئول"])
def test_a_pronoun_comes_only_with_its_antecedent(pipe, budget, selected, opening):
    record = learned([words("a", 10), words("b", 10), f"{opening} {words('c', 8)}", words("d", 10)], [0.5, 0.4, 1, 0.3])
    assert pipe(record, f"select {budget}").record["selected"] == selected


def test_a_word_budget_takes_the_best_set_and_no_padding(pipe):
    texts = [words("a", 30), words("b", 25), words("c", 25), words("d", 4)]
    assert pipe(learned(texts, [1, 0.95, 0.95, 0.1]), "select --words 50").record["selected"] == [1, 2]
    assert pipe(learned(texts, [1, 0.2, 0.2, 0.1]), "select --words 50").record["selected"] == [0]


@needs_corpora
@pytest.mark.parametrize(("corpus", "budget"), [("pasokh-single", 130), ("farsnews", 50), ("namnak", 50)])
def test_the_shipped_weights_beat_lead(corpus, budget):
    def mean_f(method):
        summarized = summarize_records(read_jsonl(CORPORA / f"{corpus}.jsonl"), words=budget, method=method)
        return np.mean([record["rouge"]["rouge2"]["f"] for record in rouge_records(summarized)])

    assert mean_f("learned") > mean_f("lead") + 0.01
