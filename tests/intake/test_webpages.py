"""Layouts that Persian news sites use. The markup is model-written."""

import html
import os
import quopri

import pytest

from tests.support import ARTICLE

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
        (tmp_path / f"{name}.html").write_text(page(LAYOUTS["article"], head), "utf-8")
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
