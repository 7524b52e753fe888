import random
import subprocess
import textwrap

import pytest

from persum_tools.persian.lines import take_title, unwrap
from persum_tools.persian.sentences import split_sentences
from tests.support import ARTICLE, CORPORA, DATA, needs_corpora, read_jsonl


def sentences(text):
    return [text[start:end] for start, end in split_sentences(text)]


def words_by_sentence(text):
    return [sentence.split() for sentence in sentences(text)]


@pytest.mark.parametrize("case", read_jsonl(DATA / "sentences.jsonl"), ids=lambda case: case["why"])
def test_reported_faults(case):
    assert sentences(case["text"]) == case["sentences"]


@pytest.mark.parametrize(
    "marked",
    [
        "شبکهٔ بی.بی.سی خبر داد. |گروه پ.ک.ک پاسخ نداد.",
        "فرودگاه جان اف. کندی بسته شد.",
        "من او را ندیده‌ام. |وی رفته بود.",
        "فیلم «چرا؟» را دیدیم. |خوب بود.",
        "آمدی؟ |نه! |چرا؟! |نمی‌دانم.",
        "کار تمام شد... |همه رفتند.",
        "رشد ۳.۵ درصد بود.|۲۰ شرکت بسته شد.",
        "مراحل چنین است: ۱. شستن ۲۰ ظرف، ۲. خشک کردن.",
        'گزارش را منتشر کرد.|"یک اتفاق" نام آن است.',
        "این شهر کهن است.[۱] |نام آن نو است.",
        "نشانی https://example.org/خبر.تازه?a=1 را ببینید.",
        "Dr. Smith از U.S. آمد. |خسته بود.",
        "او گفت: «برو؟». |رفتم.",
        "تهران - ایرنا: |باران بارید.",
        "تیتر بی‌نقطه\n|متن خبر است.",
        "او تا ۱۰۶۸ه.ق حکومت کرد. |سپس رفت.",
        "هوا سرد است . |برف آمد .",
    ],
)
def test_boundaries(marked):
    assert sentences(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize("unit", [".", ". ", "ا.", " ", "\n", "»", ".»", "a.", "\u200c", ". \u200f", "۱. "])
def test_long_runs_finish(unit):
    text = "آغاز" + unit * 100_000 + "پایان"
    assert "".join("".join(sentences(text)).split()).replace("\u200f", "") == "".join(text.split()).replace(
        "\u200f", ""
    )


@pytest.mark.parametrize("width", [60, 80, 120])
def test_fold_changes_no_sentence(width):
    text = ARTICLE.read_text("utf-8")
    folded = subprocess.run(["fold", "-s", "-w", str(width)], input=text.encode(), capture_output=True).stdout.decode()
    assert folded.count("\n") > 2 * text.count("\n")
    assert words_by_sentence(folded) == words_by_sentence(text)
    assert take_title(folded)[0] == take_title(text)[0]


def test_wrapping_by_characters_changes_no_sentence():
    text = ARTICLE.read_text("utf-8")
    wrapped = "\r\n".join(line for paragraph in text.split("\n") for line in textwrap.wrap(paragraph, 72) or [""])
    assert words_by_sentence(wrapped) == words_by_sentence(text)


@pytest.mark.parametrize(
    "lines",
    [
        ["برف راه‌های کوهستانی را بست و مدرسه‌ها تعطیل شد", "خط سوم مترو با شش ایستگاه تازه امروز افتتاح شد"] * 3,
        ["برف راه‌های کوهستانی استان را بست و مدرسه‌ها را تعطیل کرد", "جاده فردا باز می‌شود."],
        ["برای پختن این آش به این مواد نیاز دارید:", "دو پیمانه برنج", "یک پیاز", "کمی نمک", "همه را بجوشانید."],
    ],
)
def test_headlines_and_lists_are_not_wrapping(lines):
    assert unwrap("\n".join(lines)) == "\n".join(lines)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("برف آمد\n\nراه بسته شد.", "برف آمد"),
        ("برف آمد.\n\nراه بسته شد.", None),
        ("برف آمد\nراه بسته شد.", None),
        ("برف آمد\n\n", None),
        ("برف " * 40 + "\n\nراه", None),
    ],
)
def test_title(text, title):
    assert take_title(text) == (title, text if title is None else "راه بسته شد.")


@needs_corpora
@pytest.mark.parametrize("glued", [0, 0.3])
@pytest.mark.parametrize(("treebank", "floor"), [("seraji", 0.98), ("perdt", 0.995)])
def test_boundary_f1_on_treebanks(treebank, floor, glued):
    lines = (CORPORA / "ud" / f"fa_{treebank}-ud-dev.conllu").read_text("utf-8").split("\n")
    chance, text, gold = random.Random(0), "", set()
    for sentence in (line.removeprefix("# text = ").strip() for line in lines if line.startswith("# text = ")):
        text += sentence
        gold.add(len(text))
        text += "" if sentence[-1] in ".!?؟" and chance.random() < glued else " "
    found = {end for _, end in split_sentences(text)}
    assert 2 * len(found & gold) / (len(found) + len(gold)) >= floor


@pytest.mark.parametrize("width", [50, 75])
def test_lines_set_in_a_proportional_font(width):
    def typeset(paragraph):
        lines = [""]
        for word in paragraph.split():
            if sum(0.4 if letter in "ادرزو " else 1.4 for letter in lines[-1] + word) > width:
                lines.append("")
            lines[-1] = f"{lines[-1]} {word}".strip()
        return "\n".join(lines)

    def sentences_of(text):
        return [text[start:end].split() for start, end in split_sentences(text)]

    text = ARTICLE.read_text("utf-8")
    assert sentences_of("\n".join(map(typeset, text.split("\n")))) == sentences_of(text)


@pytest.mark.parametrize(
    "lines",
    [
        ["۱. آب را در کتری بجوشانید", "۲. چای را در قوری بریزید", "۳. ده دقیقه صبر کنید."],
        [
            "- کاهش مصرف آب در بخش کشاورزی و صنعت و خانه‌های شهر تهران",
            "- افزایش بودجهٔ احیای دریاچه در سال آیندهٔ خورشیدی کشور",
            "- همین.",
        ],
        [
            "برف سنگین جاده‌های کوهستانی استان را از بامداد امروز بست",
            "خط سوم متروی شهر با شش ایستگاه تازه امروز افتتاح شد",
            "خبرها تمام شد.",
        ],
        ["بهار آمد کنار رود و صحرا", "پر از گل شد همه دامان دریا", "چنین گفت شاعر."],
        ["الف. آب بیاورید.", "II. نان بخرید.", "۱۰۰. برگردید."],
    ],
)
def test_lists_headlines_and_verse_keep_their_lines(lines):
    text = "\n".join(lines)
    assert [text[start:end] for start, end in split_sentences(text)] == lines


@pytest.mark.parametrize("parts", [['او گفت: "تمام شد."', "همه رفتند."], ["کار تمام شد.", '"همه" رفتند.']])
def test_a_straight_quotation_mark_with_no_space_goes_to_its_sentence(parts):
    text = "".join(parts)
    assert [text[start:end] for start, end in split_sentences(text)] == parts


@pytest.mark.parametrize(
    "first",
    [
        "به نشانی www. azmoon. ir بروید.",
        "وزیر در پاسخ به این سؤال که سد پر است. نظر شما چیست، گفت: بله.",
        "وزیر در پاسخ این پرسش که چه شد؟ به باران اشاره کرد و گفت: سد پر شد.",
        "وزیر در پاسخ به این سؤال که چه شد، گفت که سد پر است.",
        "وزیر در پاسخ به این سؤال که چه شد، سکوت کرد.",
    ],
)
def test_a_spaced_address_and_a_framed_question_are_within_one_sentence(first):
    text = f"{first} وی افزود: آب هست."
    assert [text[start:end] for start, end in split_sentences(text)] == [first, "وی افزود: آب هست."]
