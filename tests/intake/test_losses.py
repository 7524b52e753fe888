"""Nothing is lost without a word: tables, feeds, folders and pipes. The samples are model-written."""

import gzip
import html
import json
import os
import select
import subprocess

import openpyxl
import pytest
from arro3.core import Array, DataType, Table, list_array
from arro3.io import write_ipc, write_ipc_stream, write_parquet
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from tests.intake.test_markup import zipped
from tests.support import BIN, CORPORA, DATA, ENVIRONMENT, needs_corpora


def texts(result):
    return [record["text"] for record in result.records]


@pytest.mark.parametrize("separator", ",\t")
def test_two_stray_quotes_swallow_no_rows(pipe, separator):
    cells = ["برف آمد", '"برف آمد', "راه بسته شد", 'پایان"']
    table = f"id{separator}text\n" + "".join(f"{number}{separator}{cell}\n" for number, cell in enumerate(cells))
    assert texts(pipe(table, "read --from csv")) == cells


def test_a_fence_around_a_table_is_no_row(pipe):
    assert texts(pipe("```csv\nid,text\n1,a\n```\n", "read --from csv")) == ["a"]


def test_a_cell_of_several_lines_is_one_cell(pipe):
    cell = "برف آمد\nراه بسته شد, و باز شد\nهوا سرد, و ابری است"
    assert texts(pipe(f'id,text\n1,"{cell}"\n', "read --from csv")) == [cell]


def test_an_unclosed_quote_costs_its_row_or_says_what_it_cost(persum):
    result = persum("read", "--from", "csv", stdin='id,text\n1,"a\n' + "2,b\n" * 99, status=1)
    assert (len(result.records), "stdin:2" in result.errors) == (99, True)
    assert "100 lines" in persum("read", "--from", "csv", stdin='id,text\n1,"a\n' + "b\n" * 99, status=1).errors


def test_a_sheet_with_no_header_and_a_stray_cell_are_named(persum, tmp_path):
    workbook = openpyxl.Workbook()
    for sheet, rows in (
        (workbook.active, [["id", "text"], [1, "a"]]),
        (workbook.create_sheet("b"), [[2, "b"], [3, "c"]]),
    ):
        for row in rows:
            sheet.append(row)
    workbook.save(tmp_path / "a.xlsx")
    result = persum("read", tmp_path / "a.xlsx", status=1)
    assert (texts(result), "[b]: no header, so its 2 rows" in result.errors) == (["a"], True)
    workbook.active["XFD5000"] = "x"
    workbook.save(tmp_path / "a.xlsx")
    assert "XFD5000" in persum("read", tmp_path / "a.xlsx", status=1).errors


def test_a_sheet_of_texts_under_other_names_is_named_and_notes_are_not(persum, tmp_path):
    book = openpyxl.Workbook()
    sheets = {
        "main": [["title", "text"], ["برف", "برف آمد."]],
        "other": [["موضوع", "شرح"], ["راه", "راه بسته شد. " * 9]],
        "notes": [["ستون", "معنی"], ["text", "متن کامل خبر"]],
    }
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    result = persum("read", tmp_path / "a.xlsx", status=1)
    assert (texts(result), "[other]" in result.errors, "notes]" in result.errors) == (["برف آمد."], True, False)


def opendocument(more_rows="", styles=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "table", "text")
    )
    row = '<table:table-row><table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell></table:table-row>'
    table = f'<table:table table:name="s">{row.format("text")}{row.format("برف")}{more_rows}</table:table>'
    content = f"<office:document-content {spaces}>{styles}<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body></office:document-content>"
    files = {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "META-INF/manifest.xml": "<a/>"}
    return zipped(files | {"content.xml": content})


def test_opendocument_with_blank_cells_is_read_and_with_a_stray_one_is_refused(persum):
    blank = '<table:table-row table:number-rows-repeated="90000"><table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
    stray = '<table:table-row><table:table-cell table:number-columns-repeated="701"/><table:table-cell office:value-type="float" office:value="1"/></table:table-row>'
    assert texts(persum("read", stdin=opendocument(blank))) == ["برف"]
    assert "cell ZZ90003" in persum("read", stdin=opendocument(blank + stray), status=1).errors


def test_a_struck_number_in_a_cell_does_not_join_the_next(persum, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["text"])
    book.active["A2"] = CellRichText(
        TextBlock(InlineFont(strike=True), "۱۲"), TextBlock(InlineFont(b=True), "۳"), " نفر"
    )
    book.save(tmp_path / "a.xlsx")
    assert texts(persum("read", tmp_path / "a.xlsx")) == ["۳ نفر"]
    style = '<style:style style:name="T1"><style:text-properties style:text-line-through-style="solid"/></style:style>'
    row = '<table:table-row><table:table-cell office:value-type="string"><text:p><text:span text:style-name="T1">۱۲</text:span>۳ نفر</text:p></table:table-cell></table:table-row>'
    assert texts(persum("read", stdin=opendocument(row, style))) == ["برف", "۳ نفر"]


@pytest.mark.parametrize("write", [write_parquet, write_ipc, write_ipc_stream])
def test_parquet_and_arrow(persum, tmp_path, write):
    columns = {
        "article": Array(["a"] * 600, DataType.string()),
        "references": list_array(
            Array(range(0, 1201, 2), DataType.int32()), Array(["b", "c"] * 600, DataType.string())
        ),
        "date": Array([1798884000] * 600, DataType.int64()).cast(DataType.timestamp("s", tz="UTC")),
        "title": Array([float("nan")] * 600, DataType.float64()),
    }
    write(Table.from_pydict(columns), tmp_path / "a")
    content = (tmp_path / "a").read_bytes()
    for result in (persum("read", tmp_path / "a"), persum("read", stdin=gzip.compress(content))):
        assert [record | {"id": 0} for record in result.records] == 600 * [
            {"id": 0, "text": "a", "references": ["b", "c"], "date": "2027-01-02T10:00:00+00:00"}
        ]
    assert "cut short" in persum("read", stdin=content[:300], status=1).errors


def test_an_odd_column_or_a_damaged_footer_prints_no_panic(persum, capfd):
    assert "پل تازهٔ رشت" in persum("read", DATA / "interval.parquet").record["text"]
    assert "damaged" in persum("read", DATA / "damaged-footer.parquet", status=1).errors
    assert capfd.readouterr().err == ""


def test_a_folders_pictures_are_noted_and_alone_are_refused(persum, tmp_path):
    (tmp_path / "a.JPG").write_bytes(b"\xff\xd8")
    assert "a picture" in persum("read", tmp_path, status=1).errors
    (tmp_path / "b.txt").write_text("b")
    result = persum("read", tmp_path)
    assert (texts(result), "passed over: 1, such as a.JPG" in result.errors) == (["b"], True)


def test_nan_is_a_missing_value(pipe):
    assert pipe('{"id": 1, "title": NaN, "text": "NaN"}', "read").record == {"id": 1, "text": "NaN"}


def feed(*items, end="</channel></rss>"):
    opening = '<rss version="2.0" xmlns:media="http://search.yahoo.com/mrss/"><channel><title>آخرین اخبار | پیک</title>'
    return opening + "".join(f"<item>{item}</item>" for item in items) + end


@pytest.mark.parametrize(
    ("description", "text"),
    [
        ("برف تا\n      بهار می‌ماند.\nراه بسته شد\n   ", "برف تا بهار می‌ماند.\nراه بسته شد"),
        ("اگر a&lt;b باشد برف می‌آید.", "اگر a<b باشد برف می‌آید."),
        ("<![CDATA[برف تا\nبهار می‌ماند.<br>\nراه بسته شد.]]>", "برف تا بهار می‌ماند.\nراه بسته شد."),
        ("برف R&D و AT&amp;T <![CDATA[و Q&A]]>", "برف R&D و AT&T و Q&A"),
        ("برف &#55357;&#56832;&#55357;", "برف 😀"),
        (
            "برف</description><media:content url='a'><media:description>نمایی از برف</media:description></media:content><description>",
            "برف",
        ),
    ],
)
def test_a_feeds_text(pipe, description, text):
    record = pipe(
        feed(f"<description>{description}</description>".replace("<description></description>", "")), "read"
    ).record
    assert (record["text"], record["outlet"]) == (text, "پیک")


def test_a_feeds_addresses_are_absolute_and_an_id_is_none(pipe):
    others = (
        f"<title>برف</title><link>{link}</link>" for link in ("news/1", "example.org/news/1", "//example.org/news/1")
    )
    items = feed("<title>برف</title><link>/news/1</link>", "<title>راه</title><guid>17</guid>", *others)
    records = pipe(items.replace("<item>", "<link>https://example.org/fa</link><item>", 1), "read").records
    assert [record.get("url") for record in records] == [
        address := "https://example.org/news/1",
        None,
        address,
        address,
        address,
    ]


def test_a_feed_that_is_cut_short_gives_its_whole_items(persum):
    result = persum(
        "read", stdin=feed("<title>یک&nbsp;دو</title>", end="<item><title>سه</title><description>بر"), status=1
    )
    assert (texts(result), "cut short" in result.errors) == (["یک دو"], True)


@needs_corpora
def test_a_real_feeds_wrapping_cuts_no_sentence(persum):
    assert not [text for text in texts(persum("read", CORPORA / "files" / "tabnak.xml")) if "\n" in text]


@pytest.mark.parametrize("name", ["image", "enclosure", "itunes:image"])
def test_an_attachments_title_and_link_are_not_the_items(pipe, name):
    attachment = f"<{name}><title>عکس</title><link>https://example.org/a.jpg</link></{name}>"
    record = pipe(feed(f"<title>پل</title><link>https://example.org/1</link>{attachment}"), "read").record
    assert (record["title"], record["url"]) == ("پل", "https://example.org/1")


@pytest.mark.parametrize("layout", ["{0}", "<ol><li>{0}</li><li>{0}</li></ol>"])
def test_an_aggregators_item_is_its_headline_without_the_outlet(pipe, layout):
    link = '<a href="https://example.org/1">پل باز شد</a>&nbsp;&nbsp;<font color="#6f6f6f">خبر رشت</font>'
    item = f"<title>پل باز شد - خبر رشت</title><description>{html.escape(layout.format(link))}</description>"
    record = pipe(feed(item + "<source url='https://example.org'>خبر رشت</source>"), "read").record
    assert (record["title"], record["text"], record["outlet"]) == ("پل باز شد", "پل باز شد", "خبر رشت")


@pytest.mark.parametrize(
    ("kind", "layout"),
    [("feed", feed("<title>@</title>")), ("text", "@"), ("csv", "id,text\n1,@"), ("jsonl", '{"text": "@"}')],
    ids=["feed", "text", "csv", "jsonl"],
)
@pytest.mark.parametrize("half", ["ر".encode()[:1], "\u200c".encode()[:2], "😀".encode()[:3]])
def test_half_a_letter_is_dropped(pipe, kind, layout, half):
    content = layout.encode().replace(b"@", "ذخیره سد لار به نود درصد".encode() + half + b"...")
    assert texts(pipe(content, f"read --from {kind}")) == ["ذخیره سد لار به نود درصد..."]


def test_a_file_that_ends_in_half_a_letter_is_read_and_reported(persum):
    result = persum("read", stdin="ذخیره سد لار به نود درصد".encode()[:-1], status=1)
    assert (texts(result), "cut short" in result.errors) == (["ذخیره سد لار به نود درص"], True)


def test_half_an_emoji_is_dropped_from_json(pipe):
    assert texts(pipe(r'{"text": "\ud83d\ude00 \\ud83d \ud83d"}', "read")) == ["😀 \\ud83d "]


OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.eml", b"a", "e-mail"),
        ("a.warc.gz", gzip.compress(b"a"), "web archive"),
        ("a", b"1\r\n00:00:01,000 --> 00:00:03,000\r\na", "subtitles"),
        ("a", zipped({"content.xml": ""}), ".odt"),
        ("a.docx", OLD_OFFICE, "old Word"),
        ("a.docx", OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("a.xlsx", OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("a.epub", zipped({"a": ""}), "damaged or cut short; save"),
        ("a.parquet", b"PAR1" + bytes(20) + b"\x08\0\0\0PAR1", "damaged or cut short; save"),
        ("a.xls", b"<table>", "not a workbook"),
        ("a.txt", b" \n", "no text"),
        ("a.md", b"![](a.png)", "no text"),
    ],
    # Archives hold the time, and parallel workers must collect the same ids.
    ids=lambda value: "bytes" if isinstance(value, bytes) else None,
)
def test_refusals_name_the_cause(persum, tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    assert cause in persum("read", tmp_path / name, status=1).errors


def test_a_folders_odd_members(persum, tmp_path):
    for name in (b"\xe1.txt", b"\xe2.txt"):
        (tmp_path / os.fsdecode(name)).write_text("a")
    (tmp_path / "loop").symlink_to("loop")
    result = persum("read", tmp_path, "--since", "1h", status=1)
    assert (len({record["id"] for record in result.records}), "loop: Too many levels" in result.errors) == (2, True)


def test_an_unreadable_subfolder_costs_only_itself(persum, tmp_path, monkeypatch):
    def stat(path, *arguments, real=os.stat, **options):  # the superuser can read any folder
        if "locked/" in str(path):
            raise PermissionError(13, "Permission denied")
        return real(path, *arguments, **options)

    (tmp_path / "locked").mkdir()
    for name in ("locked/a.txt", "z.txt"):
        (tmp_path / name).write_text(name)
    monkeypatch.setattr(os, "stat", stat)
    result = persum("read", tmp_path, "--skip-bad")
    assert (texts(result), "check its permissions" in result.errors) == (["z.txt"], True)


def test_output_sent_into_the_folder_is_not_read(tmp_path):
    (tmp_path / "a.jsonl").write_text((json.dumps({"text": "a" * 999}) + "\n") * 1500)
    command = "ulimit -f 20000; persum-read . > out.jsonl 2> log.txt"
    subprocess.run(["bash", "-c", command], cwd=tmp_path, env=ENVIRONMENT, check=True)
    assert (tmp_path / "out.jsonl").read_text().count("\n") == 1500


@pytest.mark.parametrize("first", ["read", "split", "group --all"])
def test_since_goes_by_a_files_time_in_a_pipe_too(persum, tmp_path, first):
    (tmp_path / "a.txt").write_text("a")
    os.utime(tmp_path / "a.txt", (10**9, 10**9))
    earlier = persum(*first.split(), tmp_path)
    assert [len(persum("read", "--since", day, stdin=earlier).records) for day in ("2000-01-01", "24h")] == [1, 0]


@pytest.mark.parametrize(
    ("kind", "writes"),
    [
        ("lines", ["برف\n", "b\n"]),
        ("csv", ["id,text\n1,برف\n\n", '2,"b"\n3,"c']),
        ("jsonl", ['{"text":"برف"}\n\n', '\n{"text":"b"}\n{"te']),
    ],
)
def test_records_come_out_as_they_arrive(kind, writes):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([BIN / "persum-read", "--from", kind], bufsize=0, **pipes) as process:
        for written, text in zip(writes, ("برف", "b"), strict=True):
            process.stdin.write(written.encode())
            assert select.select([process.stdout], [], [], 60)[0]
            assert json.loads(process.stdout.readline())["text"] == text
        process.communicate()
