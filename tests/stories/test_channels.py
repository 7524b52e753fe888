"""The order of stories of posts, what is quoted from them, and how a digest shows them. The posts are model-written."""

import pytest

from persum_tools import summarize_stories
from persum_tools.core.document import Document
from persum_tools.persian.posts import read_post
from persum_tools.persian.register import calls_names, is_caption, is_colloquial, is_scrap
from persum_tools.stories.channels import as_articles, speaker_words
from persum_tools.stories.groups import GroupOptions, merge
from persum_tools.stories.weight import by_weight

SUBJECTS = {
    "dam": "سد کرج سرریز کرد",
    "metro": "خط تازهٔ مترو افتتاح گردید",
    "tea": "خرید تضمینی چای گران شد",
    "zoo": "پلنگ باغ‌وحش ارم گریخت",
    "dam again": "سرریز سد کرج ادامه دارد",
}


def order_of(mark="🔴 ", **outlets_by_story):
    stories = []
    for name, outlets in outlets_by_story.items():
        text = mark + SUBJECTS[name.replace("_", " ")]
        posts = as_articles(Document(n, text=text, extra={"outlet": outlet}) for n, outlet in enumerate(outlets))
        stories.append(merge(name, posts, GroupOptions(stories=True)))
    return [story.id for story in by_weight(stories)]


def post(minute, text, outlet="city"):
    return {"id": minute, "date": f"2024-03-01T18:{minute:02}", "outlet": outlet, "text": text}


def test_a_quiet_channel_counts_for_more_but_not_alone():
    assert order_of(zoo="z", dam="ab", metro="aq", tea="ab" * 8) == ["tea", "metro", "dam", "zoo"]


def test_many_posts_outweigh_one_more_channel_but_many_articles_do_not():
    stories = {"dam": "abc", "tea": "ab" * 8, "metro": "c" * 8}
    assert (order_of(**stories)[0], order_of(mark="", **stories)[0]) == ("tea", "dam")


def test_a_story_that_retells_a_heavier_one_falls_behind_other_news():
    assert order_of(dam="abcabc", dam_again="abca", tea="abc") == ["dam", "tea", "dam_again"]


def test_the_last_words_of_a_budget_are_not_filled_with_a_closing_remark():
    text = (
        "🔴 سد کرج پس از ده سال بامداد امروز سرریز کرد\n"
        "🔹 ورودی آب در هفتهٔ گذشته به دو برابر میانگین سال‌های پیش رسیده بود\n"
        "🔹 روستاهای پایین‌دست رودخانه تا پایان هفته در آماده‌باش کامل نیروهای امدادی خواهند ماند\n"
        "🔹 هوای منطقه ابری است"
    )
    (story,) = summarize_stories([post(0, text)], words=27)
    assert [line.split()[0] for line in story["summary"].split("\n")] == ["سد", "ورودی"]


def test_words_in_the_first_person_are_not_quoted_without_a_speaker():
    text = "🔴 وزیر نیرو امروز از سد کرج بازدید کرد\n🔹 ما تابستان امسال کمبود آب نداریم\n🔹 مخزن نود درصد ذخیره دارد"
    (story,) = summarize_stories([post(0, text)], words=60)
    assert ("نداریم" in story["summary"], "نود درصد" in story["summary"]) == (False, True)


def test_a_label_is_not_put_before_the_channels_own_narration():
    text = "🔴 وزیر نیرو: برق قطع نمی‌شود\n🔹 این عضو کابینه به شایعه‌ها پاسخ داد\n🔹 او افزود: مصرف کم شده است"
    assert read_post(text).text.split("\n")[1] == "این عضو کابینه به شایعه‌ها پاسخ داد."


def test_a_headline_that_a_stray_break_has_cut_is_whole():
    text = "🔴 وزیر نیرو: دولت خط\nقرمز خود را جابه‌جا کرده است\n🔹 مصرف کم شده است"
    assert read_post(text).headline == "وزیر نیرو: دولت خط قرمز خود را جابه‌جا کرده است"


@pytest.mark.parametrize(
    ("text", "expected"),
    [("یه خبر خوب، برق رو امشب قطع نمیکنن", True), ("قیمت‌ها رو به افزایش است و از این رو بازار راکد شد", False)],
)
def test_street_language_is_told_from_news(text, expected):
    assert is_colloquial(text) is expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("شهردار دلقک پل را افتتاح کرد.", True),
        ("عضو شورا شهردار را دلقک خواند.", False),
        ("عضو شورا: شهردار دلقک است.", False),
    ],
)
def test_a_channels_own_insult_is_told_from_one_that_it_reports(sentence, expected):
    assert calls_names(sentence) is expected


@pytest.mark.parametrize(
    ("line", "caption", "scrap"),
    [
        ("تصاویری از سرریز سد کرج پس از باران‌های بهاری", True, False),
        ("تصاویر ماهواره‌ای سرریز سد کرج را نشان داد.", False, False),
        ("هفتهٔ دوم: سپیدرود رشت و کوهسار سمنان.", False, True),
        ("بهای سکه: ۹۰ میلیون تومان.", False, False),
        ("وزیر نیرو: سد کرج پر شده.", False, False),
        ("آزادی ماهیگیران بوشهری پس از ماه‌ها بازداشت در قطر", False, False),
    ],
)
def test_captions_and_scraps_are_told_from_statements_and_headlines(line, caption, scrap):
    assert (is_caption(line), is_scrap(line)) == (caption, scrap)


@pytest.mark.parametrize(
    "unfit",
    [
        "شهردار دلقک پل تازهٔ رودخانهٔ کرج را امروز با حضور معاونان خود افتتاح کرد",
        "تصاویری از افتتاح پل تازهٔ رودخانهٔ کرج با حضور شهردار و معاونان و شماری از شهروندان",
    ],
)
def test_a_story_is_told_from_news_although_abuse_or_a_caption_is_fuller_and_later(unfit):
    news = "پل تازهٔ رودخانهٔ کرج با حضور شهردار افتتاح شد"
    (story,) = summarize_stories([post(0, f"🔴 {news}", "town"), post(5, f"🔴 {unfit}")], words=60)
    assert (story["title"], story["summary"]) == (news, f"{news}.")


@pytest.mark.parametrize(
    ("first", "lines"),
    [
        ("اگر سد نبود شهر آب نداشت", 2),
        ("اگر تا خرداد باران نبارد", 1),
        ("اگه تا خرداد بارون نباره،", 1),
        ("اگر باران ببارد سد پر می‌شود", 2),
    ],
)
def test_a_bullet_that_is_only_a_condition_is_joined_to_the_next(first, lines):
    text = read_post(f"🔴 وزیر نیرو:\n🔹 {first}\n🔹 آب تهران جیره‌بندی می‌شود").text
    assert len(text.split("\n")) == text.count("وزیر نیرو: ") == lines


def test_stray_marks_are_no_part_of_a_headline_or_a_label():
    post = read_post("🔴 ؛ وزیر نیرو : برق امشب قطع نمی‌شود؛\n\n-: مصرف برق از دیروز تاکنون کمتر است")
    assert post.headline == "وزیر نیرو: برق امشب قطع نمی‌شود"
    assert post.text.split("\n")[1] == "وزیر نیرو: مصرف برق از دیروز تاکنون کمتر است."


def test_a_cited_outlet_is_no_speaker():
    posts = as_articles(Document(name, text=f"🔴 {name}: بهای نفت امروز بالا رفت") for name in ("بلومبرگ", "همتی"))
    assert list(map(speaker_words, posts)) == [[], ["همتی"]]


def test_a_text_from_telegram_is_a_post_even_without_a_bullet():
    record = post(0, "نگار راد\n: مصرف برق در سه ماه گذشته کم شد.") | {"url": "https://t.me/city/1"}
    (story,) = summarize_stories([record])
    assert story["title"] == "نگار راد: مصرف برق در سه ماه گذشته کم شد"


def test_a_mention_in_a_side_post_does_not_displace_a_top_storys_news():
    posts = [
        post(0, "🔴 سرریز سد کرج سفیر آلمان را هم به تماشا کشاند", "town"),
        post(
            5,
            "🔴 سد کرج پس از ده سال بامداد امروز با باران‌های بهاری سرریز کرد\n🔹 دریچه‌های سد کرج تا جمعه باز است",
        ),
    ]
    (plain,), (watched,) = (summarize_stories(posts, top=1, words=22, **more) for more in ({}, {"watch": ["آلمان"]}))
    assert "ده سال" in plain["summary"]
    assert (watched["title"], watched["summary"]) == (plain["title"], plain["summary"])


def test_a_headline_is_not_said_again_by_a_line(persum):
    long = "سد کرج " + "و سد لار " * 9 + "سرریز کردند"
    assert persum("summarize", "--stories", "--top", "1", stdin=[post(0, f"🔴 {long}")]).text.count("سد کرج") == 1


def test_a_pointer_in_a_timeline_stands_under_the_day_of_its_story(persum, tmp_path):
    (watch := tmp_path / "watch.txt").write_text("آلمان", "utf-8")
    news = "سد کرج پس از ده سال با باران‌های بهاری سرریز کرد"
    articles = [
        {"id": 1, "date": "2024-03-01T20:00", "title": news, "text": f"{news}. سفیر آلمان به تماشا آمد."},
        {"id": 2, "date": "2024-03-02T06:00", "title": "سرریز سد کرج", "text": f"{news}. دریچه‌ها تا جمعه باز است."},
    ]
    text = persum("summarize", "--stories", "--timeline", "--watch", watch, "--words", "60", stdin=articles).text
    pointer_day, story_day = (line for line in text.split("\n") if line.startswith("---"))
    assert pointer_day == story_day


def test_a_figure_that_several_channels_give_is_told():
    posts = [
        post(0, "🔴 شورای شهر طرح مترو رایگان را با ۱۲ رأی موافق تصویب کرد", "town"),
        post(1, "🔴 طرح مترو رایگان در شورای شهر ۱۲ رأی موافق آورد", "daily"),
        post(
            9,
            "🔴 شورای شهر طرح مترو رایگان را تصویب کرد\n"
            "🔹 رئیس کمیسیون عمران که پارسال مخالف سرسخت بود دیروز نظرش را عوض کرد\n"
            "🔹 شهرداری هنوز منبع هزینه‌های اجرای مصوبه را به اعضا معرفی نکرده است\n"
            "🔹 این مصوبه ۱۲ رأی موافق داشت",
        ),
    ]
    (story,) = summarize_stories(posts, words=30)
    assert "۱۲" in story["summary"]


def test_two_posts_that_share_only_a_name_are_not_told_as_one():
    posts = [
        post(0, "🔴 گردشگران نوروزی از قایق‌سواری در دریاچه سد کرج استقبال کردند", "town"),
        post(9, "🔴 نیروگاه دریاچه سد کرج برای تعمیر توربین‌ها خاموش شد"),
    ]
    (story,) = summarize_stories(posts, words=60)
    assert len(story["selected"]) == 1


def test_a_line_that_is_the_headline_with_or_without_its_speaker_is_not_repeated(persum):
    news = "سد کرج پس از ده سال با باران‌های بهاری سرریز کرد"
    for first, second in [(news, f"وزیر نیرو: {news}"), (f"وزیر نیرو: {news}", news)]:
        posts = [post(0, f"🔴 {first}", "town"), post(5, f"🔴 {second}\n🔹 دریچه‌ها تا جمعه باز خواهد ماند")]
        assert persum("summarize", "--stories", "--top", "1", "--words", "40", stdin=posts).text.count(news) == 1


def test_a_question_that_is_quoted_for_a_subject_says_who_asks():
    text = (
        "🔴 نمایندهٔ کرج خطاب به وزیر نیرو: مگر قول آب ندادید؟ سد طالقان کجای برنامه بود؟\n"
        "🔹 وزیر نیرو: پاسخ را کتبی به مجلس خواهم داد"
    )
    (story,) = summarize_stories([post(0, text)], watch=["سد طالقان"], words=30)
    assert ("سد طالقان" in story["summary"], "نمایندهٔ کرج" in story["summary"]) == (True, True)
