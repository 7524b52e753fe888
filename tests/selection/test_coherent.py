import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from persum_tools import summarize
from tests.support import DATA, NEWS, read_jsonl

RECORDS = read_jsonl(NEWS)
BUDGETS = ["--sentences 3", "--ratio 1", "--words 60", "--words 5000"]


def learned(texts, scores):
    ranks = (np.argsort(np.argsort(-np.array(scores), kind="stable")) + 1).tolist()
    sentences = [
        dict(zip(("text", "score", "rank"), own, strict=True)) for own in zip(texts, scores, ranks, strict=True)
    ]
    return {"sentences": sentences, "settings": {"rank": {"method": "learned"}}}


def words(letter, count):
    return " ".join(f"{letter}{number}" for number in range(count)) + "."


@pytest.mark.parametrize("budget", ["--sentences 2", "--words 100"])
def test_the_same_words_in_another_order_are_a_repeat(pipe, budget):
    texts = [words("a", 9), " ".join(words("a", 9)[:-1].split()[::-1]) + ".", words("b", 9)]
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
    [
        ("--sentences 1", [0]),
        ("--sentences 2", [1, 2]),
        ("--sentences 3", [0, 1, 2]),
        ("--words 30", [0, 1, 2]),
        ("--words 10", [0]),
    ],
)
@pytest.mark.parametrize("opening", ["وي c", "اين مسئول"])
def test_a_pronoun_comes_only_with_its_antecedent(pipe, budget, selected, opening):
    record = learned([words("a", 10), words("b", 10), f"{opening} {words('c', 8)}", words("d", 10)], [0.5, 0.4, 1, 0.3])
    assert pipe(record, f"select {budget}").record["selected"] == selected


def test_a_word_budget_takes_the_set_that_tells_the_most(pipe):
    texts = [words("a", 10), words("b", 35), words("c", 20), words("d", 20)]
    assert pipe(learned(texts, [1, 0.9, 0.6, 0.5]), "select --words 50").record["selected"] == [0, 2, 3]
    assert pipe(learned(texts, [1, 0.9, 0.4, 0.3]), "select --words 50").record["selected"] == [0, 1]


def test_a_gap_in_the_budget_is_filled_from_beyond_the_shortlist(pipe):
    texts = [*(words(letter, 40) for letter in "abcdef"), words("g", 10)]
    assert pipe(learned(texts, [1, *[0.9] * 5, 0.01]), "select --words 50").record["selected"] == [0, 6]


def test_of_a_lead_and_its_fuller_wording_the_better_comes_alone(pipe):
    texts = [words("a", 8), words("a", 20), words("b", 10)]
    assert pipe(learned(texts, [0.8, 1, 0.1]), "select --words 50").record["selected"] == [1, 2]


@pytest.mark.parametrize("case", read_jsonl(DATA / "shortening.jsonl"), ids=lambda case: case["why"])
def test_meaning_is_kept_at_every_budget(case):
    budgets = [{"words": words} for words in range(1, 45)] + [{"sentences": count} for count in (1, 2, 3)]
    for summary in {summarize(case["text"], **budget) for budget in budgets}:
        assert summary
        assert [word for word in case["never"] if word in summary] == []
        assert [needed for word, needed in case["needs"] if word in summary and needed not in summary] == []


SPEECH = "وزیر نیرو در گفت‌وگو با ایسنا گفت: سد بزرگ استان پر شد.\nوی افزود: نیروگاه تازه فردا کار را آغاز می‌کند."


def test_a_speaker_is_named_once(pipe):
    record = pipe({"text": SPEECH}, "select --ratio 1").record
    assert record["summary"] == "وزیر نیرو گفت: سد بزرگ استان پر شد.\n" + SPEECH.split("\n")[1]
    assert (record["selected"], record["excerpts"]) == ([0, 1], [[[0, 0, 9], [0, 30, 55]], [[1, 0, 47]]])


def test_a_role_that_the_article_repeats_is_one_speaker(pipe):
    texts = ["وزیر نیرو گفت: سد پر شد.", "وزیر نیرو افزود: هوا سرد است.", "وی افزود: نیروگاه فردا آغاز می‌کند."]
    assert pipe(learned(texts, [1, 0.1, 0.9]), "select --sentences 2").record["summary"].split("\n") == texts[::2]


def test_whole_sentences(pipe):
    record = pipe({"text": SPEECH}, "select --ratio 1 --whole-sentences").record
    assert (record["summary"], record["system"]) == (SPEECH, "learned+whole-sentences")
    assert pipe({"text": SPEECH}, "select --lead --whole-sentences").record["system"] == "lead"


@pytest.mark.parametrize(("scores", "line"), [([1, 0.1, 0.9], "راه بسته ماند."), ([0.1, 1, 0.9], "اما راه بسته ماند.")])
def test_a_connective_stays_only_after_what_it_leans_on(pipe, scores, line):
    record = learned(["برف سنگین آمد.", "راهداران تا صبح کار کردند.", "اما راه بسته ماند."], scores)
    assert pipe(record, "select --sentences 2").record["summary"].split("\n")[1] == line


@pytest.mark.parametrize("budget", ["--sentences 2", "--words 10"])
def test_this_plan_comes_with_the_plan(pipe, budget):
    record = learned(["طرح آبیاری آغاز شد.", "باران بسیار کم بارید.", "این طرح دو سال می‌کشد."], [0.7, 0.2, 1])
    assert pipe(record, f"select {budget}").record["selected"] == [0, 2]


def test_a_line_never_leans_on_another_article(pipe):
    articles = [{"text": "وزیر نیرو گفت: سد بزرگ پر شد."}, {"text": "وی افزود: مدرسه‌ها فردا باز است."}]
    assert pipe(articles, "summarize --all --words 100").text == articles[0]["text"] + "\n"


def test_the_main_news_comes_in_even_if_only_a_trifle_fits(pipe):
    record = learned([words("a", 30), words("b", 8)], [1, 0.3])
    assert pipe(record, "select --words 20").record["selected"] == [0]


def test_a_reworded_lead_is_not_said_again(pipe):
    texts = ["پل تازهٔ رشت امروز با حضور وزیر باز شد.", "وزیر امروز پل تازهٔ رشت را باز کرد.", "ساخت بنا سه سال کشید."]
    record = learned(texts, [1, 0.99, 0.5])
    assert pipe(record, "select --sentences 2").record["selected"] == [0, 2]


@pytest.mark.parametrize("filler", ["پل کی باز می‌شود؟", "نشانی: شهرری.", "راه‌های بسته", "وزیر گفت:", "راه بسته نشد؛"])
def test_what_says_nothing_is_not_chosen(pipe, filler):
    assert pipe(learned(["پل باز شد.", filler], [0.5, 1]), "select --ratio 1").record["selected"] == [0]


def test_no_item_of_a_list_takes_the_number_of_the_next(pipe):
    items = "۱. دبیر هیئت دولت در دو دورهٔ پیاپی ۲. رئیس مرکز ملی بهره‌وری در سه سال ۳. مشاور وزیر"
    summary = pipe({"text": f"وزیر تازه معرفی شد.\n{items}"}, "summarize --ratio 1").text
    assert summary == "وزیر تازه معرفی شد.\n"


@pytest.mark.parametrize("pointing", ["هواداران عکس زیر را منتشر کردند.", "شمار هواداران در شکل ۲ آمده است."])
def test_what_points_at_a_picture_comes_last(pipe, pointing):
    record = learned(["بازیکن با تیم خداحافظی کرد.", pointing], [0.6, 1])
    assert pipe(record, "select --sentences 1").record["selected"] == [0]


def test_own_vectors_are_used_or_refused(persum):
    record = {"sentences": [{"text": words(letter, 9), "vector": [1, int(letter == "c")]} for letter in "abc"]}
    assert "--pagerank" in persum("select", stdin=record, status=1).errors
    assert len(persum("select", "--ratio", "1", "--max-similarity", "0.9", stdin=record).record["selected"]) == 2
    assert "vectors" in persum("train", stdin=record | {"references": ["a1 a2"]}, status=1).errors


def test_excerpts_yield_to_a_users_own_choice(pipe):
    record = pipe({"text": SPEECH}, "select --sentences 1").record
    assert "excerpts" not in pipe(record | {"selected": [1]}, "read").record
    assert pipe(record, "read").record == record


@pytest.mark.parametrize("between", [[], ["سخنان وزیر را در ادامه می‌خوانید:"]])
def test_words_of_no_named_speaker_come_last(pipe, between):
    texts = ["به گزارش مهر، وزیر به سد رفت.", *between, "سد را زود ساختیم." if not between else "سد زود ساخته شد."]
    record = learned(texts, [0.6, *[0.1] * len(between), 1])
    assert pipe(record, "select --sentences 1").record["summary"] == "وزیر به سد رفت."


PHRASES = [
    *("وزیر نیرو گفت: سد پر شد.", "وی افزود: آب هست.", "ما آماده‌ایم.", "این طرح خوب است.", "طرح تازه آمد.", "بله."),
    *("اما برق نیست.", "او رفت.", "شهردار نوشت:", "به گزارش مهر، راه باز شد و مردم به خانه رفتند.", "\n", "\n\n"),
]


@given(st.lists(st.sampled_from(PHRASES), min_size=1, max_size=12).map(" ".join).filter(str.strip), st.integers(1, 60))
def test_any_text_gets_a_summary_within_its_budget_or_of_one_line(text, budget):
    summary = summarize(text, "", words=budget)
    assert summary
    assert len(summary.split()) <= budget or "\n" not in summary
    assert len(summarize(text, "", sentences=1 + budget % 4).split("\n")) <= 1 + budget % 4


@pytest.mark.parametrize(("short", "selected"), [("اشتباه نشود که چنین است.", [0]), ("۳ نفر کشته شدند.", [0, 1])])
def test_a_gap_is_not_filled_with_a_trifle(pipe, short, selected):
    assert pipe(learned([words("a", 30), short], [1, 0.05]), "select --words 40").record["selected"] == selected
