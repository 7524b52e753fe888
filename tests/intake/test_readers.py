import csv
import html
import io
import json

import docx
import openpyxl
import pytest
from xopen import xopen

from tests.support import ARTICLE, CORPORA, DATA, needs_corpora, read_jsonl

# In the letters that cp1256 has, and without the sign-off, which a page drops.
TITLE, TEXT = (
    ARTICLE.read_text("utf-8")
    .strip()
    .rpartition("\n")[0]
    .translate(str.maketrans("ی۰۱۲۳۴۵۶۷۸۹", "ي0123456789", "\u0654"))
    .split("\n\n")
)
PARAGRAPHS = "".join(f"<p>{html.escape(line)}</p>\n" for line in TEXT.split("\n"))
PAGE = f"""<html><head><title>{TITLE} | خبرنامه</title></head><body><nav><a href="/">خانه</a></nav><h1>خبرنامه</h1>
<article><h1>{TITLE}</h1><figure><img src="a.jpg"><figcaption>نماي درياچه از ساحل.</figcaption></figure>{PARAGRAPHS}</article>
<script>var a = "متن";</script><footer>همه حقوق محفوظ است.</footer></body></html>"""


def delimited(separator, *header):
    csv.writer(sheet := io.StringIO(), delimiter=separator, lineterminator="\n").writerows([header, ["7", TITLE, TEXT]])
    return sheet.getvalue()


TEXT_FILES = {
    "a.txt": f"{TITLE}\n\n{TEXT}\n",
    "a.md": f"# {TITLE}\n\n![نما](a.jpg)\n\n"
    + TEXT.replace("\n", "\n\n").replace("کشاورزي", "**[کشاورزي](https://example.org)**")
    + "\n\n```\ncode\n```",
    "a.html": PAGE,
    "b.txt": delimited("\t", "رديف", "عنوان خبر", "متن خبر"),
    "a.csv": delimited(",", "ID", "Headline", "Body"),
    "b.csv": "خبرهاي امروز\n\n" + delimited(";", "شناسه", "عنوان", "متن"),
    "a.tsv": f"id\ttitle\tarticle\tsummary\n7\t{TITLE}\t{TEXT.replace(chr(10), '[n]')}\tخلاصه\n",
    "news.aspx": PAGE,
    "a.json": json.dumps([{"title": TITLE, "content": TEXT}], ensure_ascii=False, indent=2),
    "a.rss": f'<?xml version="1.0" encoding="utf-8"?><rss version="2.0"><channel><item><title>{TITLE}</title><description><![CDATA[{PARAGRAPHS}]]></description></item></channel></rss>',
    "a.xml": f'<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>{TITLE}</title><summary>کوتاه</summary><content type="html">{html.escape(PARAGRAPHS)}</content></entry></feed>',
    "b.xml": f'<?xml version="1.0" encoding="utf-8"?>\n<DOC><TITLE>{TITLE}</TITLE><TEXT>{TEXT}</TEXT></DOC>',
}


@pytest.fixture(scope="module")
def gist(persum):
    def read(path):
        record = persum("select", path).record
        return record["title"], [sentence["text"] for sentence in record["sentences"]], record["summary"]

    return read


@pytest.fixture(scope="module")
def expected(pipe):
    record = pipe({"title": TITLE, "text": TEXT}, "select").record
    return TITLE, [sentence["text"] for sentence in record["sentences"]], record["summary"]


@pytest.mark.parametrize("name", TEXT_FILES)
@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1256", "\r\n"), ("utf-8", "\r")],
)
def test_every_format_encoding_and_line_end(gist, expected, tmp_path, name, encoding, newline):
    (tmp_path / name).write_text(TEXT_FILES[name], encoding, newline=newline)
    assert gist(tmp_path / name) == expected


@pytest.mark.parametrize("compression", ["gz", "bz2", "xz", "zst"])
def test_word_and_excel_compressed(gist, expected, tmp_path, compression):
    document, workbook = docx.Document(), openpyxl.Workbook()
    document.add_heading(TITLE, 0)
    for line in TEXT.split("\n"):
        document.add_paragraph(line)
    for row in (["خبرها"], [], ["id", "title", "text"], [7, TITLE, TEXT]):
        workbook.active.append(row)
    for name, source in (("a.docx", document), ("a.xlsx", workbook)):
        source.save(content := io.BytesIO())
        with xopen(tmp_path / f"{name}.{compression}", "wb") as file:
            file.write(content.getvalue())
        assert gist(tmp_path / f"{name}.{compression}") == expected


@pytest.mark.parametrize(
    ("stdin", "texts"),
    [
        ('\ufeff \n{"text": "a"}\n\n\ufeff{"text": "b"}', ["a", "b"]),
        ('[ {"text": "a"},\n{"text": "b"}]', ["a", "b"]),
        ('{\n  "text": "a"\n}\n{\n  "text": "b"\n}\n', ["a", "b"]),
        ("[۱] برف آمد.", ["[۱] برف آمد."]),
    ],
)
def test_stdin_is_json_or_text(pipe, stdin, texts):
    assert [record["text"] for record in pipe(stdin, "read").records] == texts


def test_a_bold_headline_is_a_word_documents_title(persum, tmp_path):
    document = docx.Document()
    document.add_paragraph("بسمه تعالی")
    document.add_paragraph().add_run(TITLE).bold = True
    document.add_paragraph(TEXT)
    document.save(tmp_path / "a.docx")
    assert persum("read", tmp_path / "a.docx").record["title"] == TITLE


def test_every_sheet_with_content_is_read(persum, tmp_path):
    workbook = openpyxl.Workbook()
    for rows in ([["title", "text"], ["t", "a"]], [["notes"], ["n"]], [["متن"], ["b"]], [["title", "x"], ["t", "c"]]):
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    workbook.save(tmp_path / "a.xlsx")
    result = persum("read", tmp_path / "a.xlsx", status=1)
    assert ([record["text"] for record in result.records], result.errors.count("--text-field")) == (["a", "b"], 1)


@pytest.mark.parametrize("stray", [b"\xa0", "پايان".encode("cp1256")])
def test_utf8_with_stray_bytes_is_never_taken_for_cp1256(persum, stray):
    result = persum("read", stdin=TEXT.encode() + stray + TEXT.encode(), status=1)
    assert (result.text, "iconv -c" in result.errors) == ("", True)


def test_clutter_in_a_folder_is_no_news(persum, tmp_path):
    (tmp_path / "a_files").mkdir()
    (tmp_path / "old_files").mkdir()
    for name in ("a_files/advert.txt", "old_files/b.txt", "desktop.ini", "Thumbs.db", "link.url"):
        (tmp_path / name).write_text("x")
    (tmp_path / "a.html").write_text(PAGE, "utf-8")
    result = persum("read", tmp_path)
    assert [record["id"] for record in result.records] == [f"{tmp_path}/a.html", f"{tmp_path}/old_files/b.txt"]
    assert result.errors.endswith("were passed over: 1, such as link.url\n")


@pytest.mark.parametrize(
    "table",
    [
        "summary,reference1,reference2,reference3\na,b,c,\n",
        "summary,references\na,\"['b', 'c']\"\n",
        'summary;references\na;["b", "c"]\n',
    ],
)
def test_several_references_in_a_table(pipe, table):
    assert pipe(table, "read --from csv").record["references"] == ["b", "c"]


def test_date_and_address_under_any_name(pipe):
    record = pipe(
        {"text": "a", "date": "x", "when": "1405/10/12", "at": "u"}, "read --date-field when --url-field at"
    ).record
    assert (record["date"], record["original_date"], record["url"]) == ("1405/10/12", "x", "u")


def test_named_fields(persum):
    record = {"n": 1, "text": "teaser", "story": "whole", "gold": "g", "references": ["r"]}
    flags = ["--text-field", "story", "--id-field", "n", "--reference-field", "gold"]
    assert persum("read", *flags, stdin=record).record == {
        "id": 1,
        "n": 1,
        "text": "whole",
        "original_text": "teaser",
        "gold": "g",
        "references": ["g"],
        "original_references": ["r"],
    }
    assert "choose from n, text, story" in persum("read", "--text-field", "x", stdin=record, status=1).errors
    assert "--text-field" in persum("split", stdin={"story": "a"}, status=1).errors


def test_a_broken_row_costs_only_itself(persum):
    result = persum("read", "--from", "csv", stdin='id,text\n1,a\n2,b,c\n3,"d"e\n4,f\n', status=1)
    assert [record["text"] for record in result.records] == ["a", "f"]
    assert [line.split(": ")[1] for line in result.errors.splitlines()] == ["stdin:3", "stdin:4"]
    assert persum("read", "--from", "tsv", stdin='id\ttext\n1\t"a" b\n').record["text"] == '"a" b'


@pytest.mark.parametrize(
    "content",
    [b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n", b"\x89PNG\r\n\x1a\n" + bytes(40), bytes(range(256)) * 9],
)
@pytest.mark.parametrize("name", ["a.pdf", "a.txt", "a.html"])
def test_binary_files_are_refused_and_cost_nothing_else(persum, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    (tmp_path / "b.docx").write_text("not a zip")
    (tmp_path / "c.txt").write_text("برف آمد.", "utf-8")
    (tmp_path / "loop").symlink_to(tmp_path)
    result = persum("summarize", tmp_path, status=1)
    refusal, damage = result.errors.splitlines()
    assert (result.text, name in refusal, "internal" not in refusal, "b.docx" in damage) == (
        "برف آمد.\n",
        True,
        True,
        True,
    )


def test_hamshahri(persum, tmp_path):
    (tmp_path / "day.xml").write_bytes((DATA / "hamshahri-sample.xml").read_bytes().replace(b"<TEXT>", b"<TEXT>\x05"))
    first, second = persum("split", tmp_path / "day.xml").records
    assert (first["id"], first["date"], len(first["sentences"]), "jpg" in first["text"]) == (
        "HAM2-851012-901",
        "2007-01-02",
        3,
        False,
    )
    assert (second["title"], second["text"]) == ("باران", "باران آمد. هوا سرد شد.")


@pytest.mark.parametrize(
    "body",
    [
        "<DOC><TEXT>a &x;</TEXT></DOC>",
        '<rss version="2.0"><channel><item><description>a &x;</description></item></channel></rss>',
    ],
)
def test_external_entities_are_never_read(persum, tmp_path, body):
    (tmp_path / "private").write_text("unread")
    (tmp_path / "a.xml").write_text(f'<!DOCTYPE a [\n<!ENTITY x SYSTEM "file://{tmp_path}/private">\n]>\n{body}')
    result = persum("read", tmp_path / "a.xml", status=None)
    assert result.text or result.errors
    assert "unread" not in result.text + result.errors


def test_pasokhs_layout(persum, tmp_path):
    files = {
        "Single/Source/DUC/A.1.txt": "\ufeffبرف آمد.\r\n",
        "Single/Source/Title/A.1.txt": "برف",
        "Single/Summ/Extractive/A.1.E.S.b.m.c.txt": "دوم",
        "Single/Summ/Extractive/A.1.E.S.A.F.C.txt": "اول",
        "Single/Summ/Extractive/A.1.E.S.C.F.C.txt": "\ufeff",
        "Single/Summ/Extractive/GONE.E.S.A.F.C.txt": "هیچ",
        "Single/Summ/Abstractive/A.1.A.S.A.F.C.txt": "چکیده",
        "Multi/Track1/Source/T1/x.xml": "<DOC><DATE-TIME>1391/02/02</DATE-TIME><SUMMARY>لید</SUMMARY><TEXT>دیر</TEXT></DOC>",
        "Multi/Track1/Source/T1/y.xml": "<DOC><DATE-TIME>1391/01/02</DATE-TIME><TEXT>زود</TEXT></DOC>",
        "Multi/Track1/Summ/a/Multi/Extractive/T1.E.M.a.f.c.xml": "گزیده",
        "Multi/Track1/Summ/a/again/Multi/Extractive/T1.E.M.A.F.C.xml": "گزیده",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content, "utf-8")
    (tmp_path / "Multi/Track1/Source/topics.xml").write_text(
        "<topic><num> T1 </num><title> بارش برف </title><narr>شرح بارش</narr></topic>", "cp1256"
    )
    topic, single = persum("read", tmp_path).records
    assert (single["title"], single["references"], single["annotators"]) == ("برف", ["اول", "دوم"], ["A.F.C", "B.M.C"])
    assert (topic["title"], topic["text"], topic["references"]) == ("بارش برف", "زود\n\nلید\nدیر", ["گزیده"])
    assert persum("read", tmp_path / "Single", "--reference-field", "abstracts").record["references"] == ["چکیده"]


@needs_corpora
@pytest.mark.parametrize(("folder", "flat"), [("Single", "pasokh-single"), ("Multi", "pasokh-multi-references")])
def test_pasokh_as_published(persum, folder, flat):
    def summaries(records):
        return {
            own["id"]: [sorted(map(str.split, own[kind])) for kind in ("references", "abstracts")] for own in records
        }

    assert summaries(persum("read", CORPORA / "pasokh" / folder).records) == summaries(
        read_jsonl(CORPORA / f"{flat}.jsonl")
    )


def test_an_item_that_ends_inside_a_tag_costs_the_feed_nothing(persum):
    items = "".join(
        f"<item><description>{html.escape(text)}</description></item>" for text in ('<a href="', "برف آمد.")
    )
    records = persum("read", "--from", "feed", stdin=f'<rss version="2.0"><channel>{items}</channel></rss>').records
    assert [record["text"] for record in records] == ["", "برف آمد."]


def test_damaged_utf16_json_names_the_remedy(persum):
    assert (
        "save the file again as UTF-8" in persum("read", stdin='{"text": "a"}'.encode("utf-16")[:-1], status=1).errors
    )


def test_a_feed_item_that_feedparser_gives_no_type(persum):
    item = "<item><title>الف</description>ب</description></title></item>"
    assert persum("read", "--from", "feed", stdin=f'<rss version="2.0"><channel>{item}</channel></rss>').records


@pytest.mark.parametrize(
    ("table", "flags"),
    [
        ("no,story,type\n1,a,news\n2,b,article\n", "--text-field story"),
        ("text,x,y\na,article,text\nb,c,d\n", ""),
        ("news\ntext\na\nb", ""),
        (",story\n0,a\n1,b\n", "--text-field story"),
    ],
)
def test_a_familiar_word_in_a_cell_makes_no_header(pipe, table, flags):
    assert [record["text"] for record in pipe(table, f"read --from csv {flags}").records] == ["a", "b"]


def test_a_soft_break_in_markdown_is_a_space(pipe):
    assert pipe("جاده اصلی\nباز شد.\nبرف  \nآمد", "read --from md").record["text"] == "جاده اصلی باز شد.\nبرف\nآمد"
