"""What a digest says in each format. test_digest_page.py tries the page in browsers."""

import email
import email.policy
import re
from datetime import UTC, date, datetime, timedelta

import lxml.html
import pytest

from persum_tools.core.origin import Origin
from persum_tools.core.records import to_document
from persum_tools.output.pages.digest.chart import chart_of
from persum_tools.output.pages.digest.times import period, today
from persum_tools.output.pages.digest.view import story_of
from persum_tools.output.pages.direction import direction
from persum_tools.persian.characters import persian_digits
from tests.support import ARTICLE, NEWS, SAMPLES, read_jsonl

MARKUP = '</script><img src=x onerror="document.title=1"><b>$\\frac$'
RECORDS = [record | {"outlet": f"رسانهٔ {persian_digits(record['id'][-1])}"} for record in read_jsonl(NEWS)]
DIGEST = "summarize --stories --top 2 --lead --sentences 2"
SNOW = {"title": "برف جاده را بست", "text": "برف سنگین پنج جاده را بست."}
DAM = {"title": "سد لار پر شد", "text": "ذخیرهٔ سد لار به نود درصد رسید."}


def parsed(result):
    message = email.message_from_bytes(result.output, policy=email.policy.default)
    assert [part.defects for part in message.walk()] == [[], [], []]
    text, html = (message.get_body([kind]).get_content() for kind in ("plain", "html"))
    return message, text, lxml.html.fromstring(html)


@pytest.fixture
def subjects(tmp_path):
    (path := tmp_path / "subjects.txt").write_text("زعفران\nبرف\nآتشفشان\n", "utf-8")
    return path


def test_only_the_kept_pieces_are_marked():
    record = {"text": "به گزارش ما، برف آمد.", "sentences": ["به گزارش ما، برف آمد."], "selected": [0]}
    (article,) = story_of(to_document(record | {"excerpts": [[[0, 13, 21]]]}, Origin())).articles
    assert [piece for piece, is_kept in article.pieces if is_kept] == ["برف آمد."]


def test_a_line_runs_as_most_of_its_words_do():
    lines = ("Apple sold 12% more!", "Apple Watch آمد", "۱۲", "ببینید https://example.org/a/long/path")
    assert [direction(line) for line in lines] == ["ltr", "rtl", "rtl", "rtl"]


@pytest.mark.parametrize(
    "flags",
    [
        "--format html",
        "--format md",
        "--titles",
        "--stories --top 1",
        "--all --format html",
        "--all --cite --format md",
    ],
)
def test_no_digest_shows_an_absolute_path(pipe, flags):
    records = [{"id": "/home/me/a.txt", "text": "برف آمد."}, {"title": "C:\\home\\me\\b.docx", "text": "باران آمد."}]
    page = pipe(records, f"summarize {flags}").text
    assert ("a.txt" in page, "home" in page) == (True, False)


@pytest.mark.parametrize("flags", ["--format html", "--format md --top 2", "--titles", "--format eml --timeline"])
def test_a_digest_is_the_same_piped(pipe, flags):
    assert (
        pipe(RECORDS, "group --stories", f"summarize {flags}").text
        == pipe(RECORDS, f"summarize --stories {flags}").text
    )


def test_text_and_markdown_carry_outlets_times_and_addresses(pipe):
    text, markdown = (pipe(RECORDS, f"{DIGEST} --format {name}").text for name in ("text", "md"))
    assert "(رسانهٔ ۱، ۱۱ دی ۸:۳۰)\n" in text
    assert f"رسانهٔ ۱: {RECORDS[0]['url']}\n" in text
    assert f"([رسانهٔ ۱، ۱۱ دی ۸:۳۰]({RECORDS[0]['url']}))\n" in markdown
    assert "<mark>" not in markdown
    assert "<mark>" in pipe(ARTICLE.read_text("utf-8"), "summarize --format md").text


@pytest.mark.parametrize(("output", "heading"), [("text", "## {}\n"), ("md", "### {}\n"), ("html", '">{}</h3>')])
def test_sections_are_an_outline(persum, tmp_path, output, heading):
    (path := tmp_path / "a.md").write_text(
        "# گزارش\n\n## برف\n\nبرف سنگین بارید.\n\n## مترو\n\nخط تازه باز شد.\n", "utf-8"
    )
    page = persum("summarize", path, "--sections", "--format", output).text
    places = [page.index(part) for part in (heading.format("برف"), "بارید", heading.format("مترو"), "باز شد")]
    assert places == sorted(places)
    assert ("متن کامل" in page) == (output == "html")


@pytest.mark.parametrize("output", ["html", "md", "eml"])
def test_every_format_cites(persum, output):
    places = re.findall(r"\[(.*)\]$", persum("summarize", SAMPLES / "report.pdf", "--cite").text, re.MULTILINE)
    result = persum("summarize", SAMPLES / "report.pdf", "--cite", "--format", output)
    shown = parsed(result)[2].text_content() if output == "eml" else result.text.replace("\\", "")
    assert places
    assert [place for place in places if f"[{place}]" not in shown] == []


def test_a_line_that_is_the_headline_is_shown_once_with_its_source(pipe):
    post = {"title": "پل رشت باز شد", "text": "پل رشت باز شد.", "outlet": "شهر", "date": "1405/10/11 08:30"}
    assert pipe(post, "summarize --stories --top 1").text.split("\n")[2:] == ["# پل رشت باز شد (شهر، ۸:۳۰)", ""]


def test_a_headline_is_not_repeated_among_several_lines(pipe):
    post = {"title": "پل رشت باز شد", "text": "پل رشت باز شد. ساخت آن سه سال طول کشید."}
    text = pipe(post, "summarize --stories --top 1 --lead --sentences 2").text
    assert text.split("\n")[2:] == ["# پل رشت باز شد", "ساخت آن سه سال طول کشید.", ""]


@pytest.mark.parametrize("days_ahead", [2, 40, 7300])
@pytest.mark.parametrize("flags", ["--top 5", "--timeline", "--format md"])
def test_an_item_dated_in_the_future_does_not_date_the_digest(pipe, flags, days_ahead):
    ahead = (datetime.now(UTC) + timedelta(days=days_ahead)).isoformat()
    lines = pipe([SNOW | {"date": "1398/06/09 10:00"}, DAM | {"date": ahead}], f"summarize --stories {flags}").text
    assert re.search(r"(?:، |\n)۹ شهریور ۱۳۹۸؛", lines)
    assert DAM["title"] in lines


def test_a_lone_item_dated_in_the_future_makes_a_digest_of_today(pipe):
    assert f"، {period(today(), today())}؛" in pipe(DAM | {"date": "2446-12-30"}, "summarize --stories --top 1").text


@pytest.mark.parametrize(
    ("first", "last", "written"),
    [
        ("2019-08-23", "2019-09-02", "۱ تا ۱۱ شهریور ۱۳۹۸"),
        ("2019-08-22", "2019-09-02", "۳۱ مرداد تا ۱۱ شهریور ۱۳۹۸"),
        ("2019-03-20", "2019-03-22", "۲۹ اسفند ۱۳۹۷ تا ۲ فروردین ۱۳۹۸"),
    ],
)
def test_a_period_says_its_month_and_year_once(first, last, written):
    assert period(date.fromisoformat(first), date.fromisoformat(last)) == written


def test_a_timeline_has_a_heading_for_each_day_and_the_undated_last(pipe):
    undated = {"title": "کتابخانه باز شد", "text": "کتابخانهٔ شهر از امروز باز است."}
    # The first is on the 10th in Tehran, though still on the 9th in London.
    records = [undated, DAM | {"date": "2019-08-31T22:00Z"}, SNOW | {"date": "1398/06/02 09:00"}]
    text = pipe(records, "summarize --stories --timeline").text
    assert re.findall(r"^(?:--- .*|# [^(\n]*[^ (\n])", text, re.MULTILINE) == [
        "--- شنبه ۲ شهریور ۱۳۹۸ ---",
        f"# {SNOW['title']}",
        "--- یکشنبه ۱۰ شهریور ۱۳۹۸ ---",
        f"# {DAM['title']}",
        "--- بدون تاریخ ---",
        f"# {undated['title']}",
    ]
    stories = pipe(records, "summarize --stories --timeline --format jsonl").records
    assert [story["title"] for story in stories] == [SNOW["title"], DAM["title"], undated["title"]]


def test_a_timeline_tells_nothing_under_a_day_before_it_was_known(pipe):
    text = pipe(RECORDS, "summarize --stories --timeline --lead --sentences 100").text
    before, _, after = text.partition("--- شنبه ۱۲ دی ۱۴۰۵ ---")
    assert ("۵۲ هزار" in before, "۵۲ هزار" in after) == (False, True)


def test_a_digest_of_several_days_charts_each_subject(pipe, subjects):
    markdown = pipe(RECORDS, f"{DIGEST} --watch {subjects} --format md").text
    table = [line for line in markdown.split("\n") if line.startswith("|")]
    assert table[0] == "| موضوع | ۱۰ دی | ۱۱ دی | ۱۲ دی |"
    assert table[2:] == ["| زعفران | ۱ | ۱ | ۰ |", "| برف | ۰ | ۲ | ۱ |"]
    assert "\n▄▄· زعفران (۲ گزارش)\n·█▄ برف (۳ گزارش)\n" in pipe(RECORDS, f"{DIGEST} --watch {subjects}").text


def test_a_subject_that_the_speaker_said_nothing_on_is_not_called_newsless(pipe, subjects):
    text = pipe(RECORDS, f"summarize --stories --watch {subjects} --speaker ظریف").text
    assert "=== برف ===\n\nدر این روزها گفته‌ای از ظریف دربارهٔ این موضوع نیست.\n" in text


def test_a_mornings_digest_has_one_date_and_no_chart(pipe, subjects):
    text = pipe(RECORDS, f"{DIGEST} --watch {subjects} --since 1405/10/11").text
    assert text.startswith("خلاصهٔ خبرها، ۱۲ دی ۱۴۰۵؛")
    assert "در هر روز" not in text


def test_a_long_gap_is_one_column_of_the_chart():
    times = [datetime(2019, month, day, 12, tzinfo=UTC) for month, day in ((1, 1), (8, 23), (8, 25), (8, 25))]
    chart = chart_of({"برف": times}, [time.date() for time in times])
    assert (chart.ticks, chart.rows[0].counts) == (["۱۱", "…", "۱", "۲", "۳"], [1, 0, 1, 0, 2])


def test_a_mail_says_the_same_in_text_and_in_html(pipe, subjects):
    flags = f"{DIGEST} --watch {subjects}"
    message, text, html = parsed(pipe(RECORDS, f"{flags} --format eml"))
    stories = pipe(RECORDS, f"{flags} --format jsonl").records
    assert message.get_content_type() == "multipart/alternative"
    assert message["subject"] == f"خلاصهٔ خبرها، ۱۰ تا ۱۲ دی ۱۴۰۵: {stories[-2]['title']}"
    for line in (line for story in stories for line in [story["title"], *story["summary"].split("\n")]):
        assert line in text
        assert line in html.text_content()
    assert [heading.text for heading in html.xpath("//h2")] == ["مهم‌ترین خبرها", "زعفران", "برف", "آتشفشان"]
    assert RECORDS[0]["url"] in text.split("\n")
    assert RECORDS[0]["url"] in html.xpath("//a/@href")


def test_a_mail_needs_no_head_and_runs_right_to_left(pipe, subjects):
    _, text, html = parsed(pipe(RECORDS, f"{DIGEST} --watch {subjects} --timeline --format eml"))
    assert html.xpath("//script | //style | //link | //svg | //img | //details") == []
    assert {block.get("dir") for block in html.xpath("//h1 | //h2 | //h3 | //p | //li | //table")} == {"rtl"}
    assert {line[0] for line in text.split("\n") if line and not line.startswith("http")} == {"\u200f"}


def test_a_mail_is_safe_for_sendmail_whatever_the_news_holds(pipe):
    title = f"برف\r\nBcc: a@example.org\u2028{MARKUP} =?utf-8?q?x?= " + "بلند " * 300
    record = {"title": title, "outlet": MARKUP, "text": "برف آمد.\n.\nFrom here"}
    result = pipe(record, "summarize --stories --format eml")
    message, _, html = parsed(result)
    lines = result.output.decode("ascii").split("\n")
    assert set(message) == {"Subject", "Content-Type", "Content-Language", "MIME-Version"}
    assert max(map(len, lines)) <= 78
    assert "." not in lines
    assert (html.xpath("//img"), MARKUP in html.text_content().replace("\xa0", " ")) == ([], True)


def test_a_mails_file_name_chooses_its_format(persum, tmp_path):
    persum("summarize", ARTICLE, "-o", tmp_path / "a.eml")
    assert (tmp_path / "a.eml").read_bytes() == persum("summarize", ARTICLE, "--format", "eml").output


@pytest.mark.parametrize("flags", ["--top 1 --timeline", "--top 0"])
def test_a_report_on_subjects_is_named_after_them(pipe, subjects, flags):
    message, _, _ = parsed(pipe(RECORDS, f"summarize --stories --watch {subjects} {flags} --format eml"))
    assert message["subject"].endswith(": زعفران، برف، آتشفشان")


def test_a_report_says_what_it_was_limited_to(persum):
    result = persum("summarize", SAMPLES / "metro.txt", "--stories", "--query", "مترو", "--format", "eml")
    assert parsed(result)[0]["subject"].endswith(": دربارهٔ «مترو»")
