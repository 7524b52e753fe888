"""Layouts that Persian news sites use. The markup is model-written."""

import html
import os
import quopri

import pytest

from persum_tools.persian.dates import in_jalali, parse_date
from tests.support import ARTICLE, CORPORA, needs_corpora, read_jsonl

TITLE, TEXT = ARTICLE.read_text("utf-8").strip().split("\n\n")
LINES = TEXT.split("\n")[:-1]
LEAD = "آب دریاچه پس از یک دهه خشکی دوباره به ساحل شرقی آن رسید"
PARAGRAPHS = "".join(f"<p>{line}</p>" for line in LINES)
TOOLS = "<div>شنبه ۱۲ دی ۱۴۰۵ ساعت ۰۹:۳۰ دسته: ورزشی</div><a href=/x>برای دیدن خبرهای دیگر در کانال ما عضو شوید.</a>"
TOOLS += "".join(
    markup.format("نمایی از ساحل شرقی دریاچه در صبح روز دوشنبه دیده می‌شود.")
    for markup in ("<figure><p>{}</p></figure>", "<aside>{}</aside>", '<div style="display: none">{}</div>')
)
COMMENT = "به نظر من این وعده‌ها را ده سال است که می‌شنویم و هیچ اتفاقی هم نیفتاده است."
LAYOUTS = {
    "article": f'<article><h1>{TITLE}</h1>{TOOLS}<p class="summary">{LEAD}</p><div itemprop="articleBody">{PARAGRAPHS}</div></article>',
    "form": f'<form><h1>{TITLE}</h1><span id="lblLead">{LEAD}</span><div id="ctl00_Body">{PARAGRAPHS}</div></form>',
    "table": f"<table><tr><td><table><tr><td><b>{TITLE}</b><tr><td>{'<br>'.join([LEAD, *LINES])}"
    f"<tr><td>نظرات بینندگان<tr><td>{COMMENT}</table><tr><td>تمامی حقوق این سایت محفوظ است.</table>",
}


def page(body, head=""):
    return f"<!DOCTYPE html><html><head>{head}<title>{TITLE} | خبرنامه</title></head><body>{body}</body></html>"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_title_the_lead_and_the_body_and_nothing_else(pipe, layout):
    record = pipe(page(LAYOUTS[layout]), "read").record
    assert (record["title"], record["text"].split("\n")) == (TITLE, [LEAD, *LINES])


@pytest.mark.parametrize("names", ["class='text social-news'", "id='shared-text'", "class='barandaz'"])
def test_a_part_of_the_body_stays_whatever_its_class_has_in_it(pipe, names):
    first, last = ("".join(f"<p>{line}</p>" for line in lines) for lines in (LINES[:-2], LINES[-2:]))
    body = f"<article><h1>{TITLE}</h1>{first}<div {names}>{last}</div><div class=comments><p>{COMMENT}</div></article>"
    assert pipe(page(body), "read").record["text"].split("\n") == LINES


def test_subheadings_and_a_quotation_in_a_figure_stay(pipe):
    plain = f"<h1>{TITLE}</h1><p>{LINES[0]}</p><h2>هزینه</h2><p>{LINES[1]}</p><div class=ad><h4>تبلیغات</h4></div><h2>آینده</h2><p>{LINES[2]}</p>"
    assert [section["title"] for section in pipe(page(plain), "read").record["sections"]] == ["هزینه", "آینده"]
    quoted = f"<article><h1>{TITLE}</h1>{PARAGRAPHS}<figure><blockquote><p>{COMMENT}</p></blockquote></figure><p>{LEAD}.</p></article>"
    assert pipe(page(quoted), "read").record["text"].split("\n") == [*LINES, COMMENT, f"{LEAD}."]


def test_a_page_saved_as_one_file(persum, pipe):
    head = b'Content-Type: multipart/related; boundary="B"\n\n--B\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n'
    archive = head + quopri.encodestring(page(LAYOUTS["article"]).encode()) + b"\n--B--\n"
    assert pipe(archive, "read --from mhtml").record == pipe(page(LAYOUTS["article"]), "read").record


def test_a_page_that_never_loaded_is_refused(persum):
    assert (
        "no main text"
        in persum("read", stdin=page("<noscript>Enable JavaScript to run this app.</noscript>"), status=1).errors
    )


def test_since_goes_by_the_declared_date_or_else_by_the_file(persum, tmp_path):
    heads = {
        "old": '<script type="application/ld+json">{"datePublished": "2020-01-01T09:30:00Z"}</script>',
        "new": '<meta property="article:published_time" content="1/2/2027 9:30:00 AM">',
        "stale": "",
    }
    for name, head in heads.items():
        (tmp_path / f"{name}.html").write_text(page(LAYOUTS["form"], head), "utf-8")
    os.utime(tmp_path / "stale.html", (10**9, 10**9))
    assert persum("read", tmp_path, "--since", "24h").record["id"].endswith("new.html")


def test_wordpress_footer_is_no_part_of_an_item(pipe):
    text = html.escape(f"<p>{LEAD}</p><p>نوشته <a>{TITLE}</a> اولین بار در <a>خبرنامه</a>. پدیدار شد.</p>")
    assert (
        pipe(f"<rss><channel><item><description>{text}</description></item></channel></rss>", "read").record["text"]
        == LEAD
    )


@pytest.mark.parametrize("control", ["\x05", "&#5;", "&#x1F", "&#65535;"])
def test_control_characters_are_spaces(pipe, control):
    assert pipe(page(LAYOUTS["form"].replace("دهه خشکی", f"دهه{control}خشکی")), "read").record["text"].startswith(LEAD)


@pytest.mark.parametrize("tag", ["h1", "h2"])
def test_the_sites_name_is_no_title(pipe, tag):
    markup = f"<html><title>برف | خبرنامهٔ شهر</title><header><h1>خبرنامهٔ شهر</h1></header><div><{tag}>برف</{tag}>{PARAGRAPHS}</div>"
    record = pipe(markup, "read").record
    assert (record["title"], record["text"].split("\n")) == ("برف", LINES)


HALVES = ["".join(f"<p>{line}</p>" for line in half) for half in (LINES[:3], LINES[3:])]


@pytest.mark.parametrize(
    "body",
    [
        f"<article>{HALVES[0]}</body></html>{HALVES[1]}",
        f"<article>{HALVES[0]}<img src='data:{'A' * 11_000_000}'>{HALVES[1]}</article>",
        f"<article>{HALVES[0]}{'<span>' * 300}{HALVES[1]}</article>",
        f"<div class='article-body'>{HALVES[0]}</div><div class=ad>تبلیغ</div><div class='article-body'>{HALVES[1]}</div>",
        f"<article><p>زمان مطالعه: ۳ دقیقه</p><p>۱۲ دیدگاه</p>{PARAGRAPHS}<p>برچسب‌ها: آب، دریاچه</p><div><a href=/a>آب</a> <a href=/b>خاک</a></div></article>",
    ],
    ids=["end tag", "image", "unclosed", "advertisement", "tools"],
)
def test_the_whole_body_and_no_more(pipe, body):
    assert pipe(page(f"<h1>{TITLE}</h1>{body}"), "read").record["text"].split("\n") == LINES


def test_inline_elements_keep_their_words(pipe):
    marked = PARAGRAPHS.replace("دریاچه", "<time>دریا</time><math><mi>چه</mi></math>").replace("آب", "<code>آب</code>")
    assert pipe(page(f"<article>{marked}</article>"), "read").record["text"].split("\n") == LINES


def test_a_lead_is_no_heading_but_a_crosshead_is(pipe):
    record = pipe(
        page(f"<article><h1>{TITLE}</h1><h2>{LEAD}</h2>{HALVES[0]}<h2>آینده</h2>{HALVES[1]}</article>"), "read"
    ).record
    assert ([section["title"] for section in record["sections"]], record["text"].startswith(LEAD)) == (["آینده"], True)


TOP = "<div>جمعه ۲۵ دی ۱۴۰۵</div><ul><li><a href=/a>سیاسی</a><li><a href=/b>ورزشی</a></ul>"
GRAPH = '{"@graph": [{"@type": "WebSite", "datePublished": "2015-01-01"}, {"@type": "NewsArticle", "datePublished": "2027-01-02T06:00Z"}]}'


@pytest.mark.parametrize(
    ("above", "under", "after"),
    [
        (f'<script type="application/ld+json">{GRAPH}</script>', "", ""),
        ("", "<div>شنبه ۱۲ دی ۱۴۰۵ ساعت ۰۹:۳۰ دسته: ورزشی</div>", ""),
        ("<div>کد خبر: ۱۲۳۴۵ <span>۰۹:۳۰ - ۱۲ دي ۱۴۰۵</span></div>", "", ""),
        ("", "", "<div>تاریخ انتشار: 1405/10/12 09:30</div>"),
    ],
)
def test_the_articles_own_date(pipe, above, under, after):
    record = pipe(page(f"{TOP}{above}<article><h1>{TITLE}</h1>{under}{PARAGRAPHS}</article>{after}"), "read").record
    assert parse_date(record["date"]) == parse_date("1405/10/12 09:30")


def test_the_day_at_the_top_of_a_site_is_not_the_articles(pipe):
    assert "date" not in pipe(page(f"{TOP}<article><h1>{TITLE}</h1>{PARAGRAPHS}</article>"), "read").record


@pytest.mark.parametrize(
    ("head", "url", "outlet"),
    [
        ('<base href="https://www.example.org/">', "https://www.example.org/news/1", "example.org"),
        ('<meta property="og:site_name" content="پیک | اخبار">', None, "پیک"),
    ],
)
def test_an_address_is_absolute_or_absent(pipe, head, url, outlet):
    record = pipe(page(PARAGRAPHS, f'<link rel=canonical href="/news/1">{head}'), "read").record
    assert (record.get("url"), record["outlet"]) == (url, outlet)


@pytest.mark.parametrize("teaser", ["", f"<p>{LEAD}.</p>"])
def test_a_front_page_is_no_article(persum, teaser):
    items = "".join(
        f"<div><h3><a href=/{n}>{TITLE} {n}</a></h3>{teaser.replace('دهه', f'دهه {n}')}</div>" for n in range(20)
    )
    assert "no article" in persum("read", stdin=page(f"<main>{items}</main>"), status=1).errors


def test_teasers_beside_a_short_article_give_it_neither_text_nor_date(pipe):
    teaser = "<div class=item><h3><a href=/{0}>خبر دیگری از شهر {0}</a></h3><p>{1} {0}.</p><time itemprop=datePublished>2020-01-0{0}</time></div>"
    side = "".join(teaser.format(number, LINES[-1]) for number in range(1, 9))
    record = pipe(
        page(f"<div id=main><h1>{TITLE}</h1><div class=story>{HALVES[0]}</div></div><div id=side>{side}</div>"), "read"
    ).record
    assert (record["text"].split("\n"), record.get("date")) == (LINES[:3], None)


@needs_corpora
def test_real_pages(persum):
    for expected in read_jsonl(CORPORA / "files" / "pages.jsonl"):
        result = persum("read", CORPORA / "files" / expected["file"], status=int(not expected["article"]))
        if expected["article"]:
            record, text = result.record, " ".join(result.record["text"].split())
            assert (record["title"], expected["first8"] in text[:300]) == (expected["title"], True)
            assert text.endswith(expected["last8"])
            if "date" in expected:
                assert in_jalali(parse_date(record["date"])).startswith(in_jalali(parse_date(expected["date"])))
