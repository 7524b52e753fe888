"""The one road from markup to text, and the formats that take it. The samples are model-written."""

import io
import zipfile

import docx
import pytest

from persum_tools.intake.blocks import to_record
from persum_tools.intake.readers.markup import to_blocks
from tests.support import ARTICLE, CORPORA, needs_corpora

PARAGRAPH = ARTICLE.read_text("utf-8").split("\n")[2]


def outline(record):
    """Each section's title and level, once its offsets have proved right."""
    sections, text = record.get("sections", []), record["text"]
    for place, section in enumerate(sections):
        assert text[section["start"] :].split("\n")[0].lstrip("# ") == section["title"]
        later = (own["start"] for own in sections[place + 1 :] if own["level"] <= section["level"])
        assert section["end"] == next(later, len(text))
    return [(section["title"], section["level"]) for section in sections]


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, part in files.items():
            archive.writestr(name, part)
    return content.getvalue()


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>روز <time>شنبه</time> <label>برف</label> <b>آ</b>مد <code>a</code>.", "روز شنبه برف آمد a."),
        ("<p>یک\n  دو&nbsp;سه<br>چهار</p></html><p>پنج", "یک دو سه\nچهار\nپنج"),
        ("<font>" * 300 + "<div>یک" * 2, "یک\nیک"),
        (
            "۱۰<sup>۴</sup> متر<sup>2</sup> در ۱۳۹۸<sup><a href='#n'>[1]</a></sup> بود.<sup>۲</sup>",
            "۱۰^۴ متر^2 در ۱۳۹۸ بود.[۲]",
        ),
        (
            "<style>.a{top:0}span.b{vertical-align: super}</style>۱۰<span class='a b'>۴</span> و ۲<span class=a>۴</span>"
            " و ۳<span style='vertical-align:super'>۲</span> و ۵<span class=b><sup>۲</sup></span>",
            "۱۰^۴ و ۲۴ و ۳^۲ و ۵^۲",
        ),
        ("<math><mfrac><mn>1</mn><mn>2</mn></mfrac><annotation>x</annotation></math>", "1/2"),
        ("<ul><li><p>یک<li>دو<ol start=3><li>سه<li>چهار</ol></ul>پس", "• یک\n• دو\n3. سه\n4. چهار\nپس"),
        ("<table><tr><td>نام<td>سن<td>شهر<tr><td>علی<td><td>قم<td></table>", "نام | سن | شهر\nعلی | | قم"),
        ("<table><caption>جدول</caption><tr><td><p>رشت<td>۱۲<tr><td>برف آمد.<td>۳</table>", "رشت | ۱۲\nبرف آمد.\n۳"),
        ("<pre>x = 1</pre><pre>برف آمد\nراه بسته شد</pre>", "برف آمد\nراه بسته شد"),
        ("<figure><img><figcaption>عکس</figure><span class=image-caption>نما</span><p hidden>نه<p>برف", "برف"),
        ("<h2 data-title=a>یک<br>دو</h2><p>سه<p>چهار<h2>پنج</h2>", "یک دو\n\nسه\nچهار\n\nپنج"),
    ],
)
def test_blocks(markup, text):
    assert to_record(to_blocks(markup))["text"] == text


@pytest.mark.parametrize(
    ("style", "markup"),
    [
        ("", "<s>۱۲</s>۳"),
        ("", "<del>۱۲</del><ins>۳</ins>"),
        ("", "<strike><b>۱۲</b></strike>۳"),
        ("", "<span style='TEXT-DECORATION: underline line-through'>۱۲</span>۳"),
        ("span { text-decoration: none } /* a */ p .a, .b { text-decoration-line: line-through }", "<span class=a>۱۲</span>۳"),
        ("", "<span style='visibility : hidden'>۱۲</span>۳"),
        ("@charset 'utf-8'; .a { display: none }", "<span class=a>۱۲</span>۳"),
        ("@media print { .b { color: red } .a { display: none } }", "<span class=a>۳</span>"),
        (".a { display: none } @media screen { .a { display: inline } }", "<span class=a>۳</span>"),
        (".a:hover, .1, a > { display: none }", "<span class=a>۳</span>"),
        ("", "۳<a href='notes.xhtml#n'>۱</a>"),
        ("", "۳<a role=doc-noteref>۱</a><span role=doc-pagebreak>۷</span>"),
        (".a { vertical-align: super }", "۳<a href='#n'><span class=a>۱</span></a>"),
        ("", "<a href='#n'>۳</a>"),
        ("", "<![CDATA[۳]]>"),
        ("", "<ruby>۳<rp>(</rp><rt>se</rt></ruby>"),
    ],
)  # fmt: skip
def test_a_number_is_read_as_it_shows(style, markup):
    assert to_record(to_blocks(f"<style>{style}</style><p>امروز {markup} نفر آمدند."))["text"] == "امروز ۳ نفر آمدند."


@pytest.mark.parametrize(("more", "count"), [("<script></script><p>{}", 3), ("<p>{}", 1), ("", 2)])
def test_a_long_hidden_part_stays_only_if_it_may_be_the_article(more, count):
    markup = f"<div style='display:none'><p>{PARAGRAPH}<p>{PARAGRAPH}</div>" + more.format(PARAGRAPH)
    assert len(to_blocks(markup)) == count


def test_tags_nested_past_the_limit_are_refused(persum):
    assert "nested more than" in persum("read", "--from", "html", stdin="<div>" * 3000, status=1).errors


@pytest.mark.parametrize(
    ("source", "title", "sections"),
    [
        ("# گزارش\nمتن.\n## یک\nمتن.\n### ریز\nمتن.\n## دو\nمتن.", "گزارش", [("یک", 2), ("ریز", 3), ("دو", 2)]),
        ("# یک\nمتن.\n# دو\nمتن.", None, [("یک", 1), ("دو", 1)]),
        ("# گزارش\n# یک\nمتن.\n# دو\nمتن.", "گزارش", [("یک", 1), ("دو", 1)]),
        ('<div dir="rtl">\n# گزارش\n## یک\nمتن.\n</div>', "گزارش", [("یک", 2)]),
        ("---\ntitle: 'گزارش'\ntags:\n- a\n---\n# گزارش\n## یک\nمتن.", "گزارش", [("یک", 2)]),
        ("گزارش\n\nمتن.", "گزارش", []),
        ("\u200f# گزارش\n##\xa0یک\nمتن.", "گزارش", [("یک", 2)]),
    ],
)
def test_markdown_headings(pipe, source, title, sections):
    record = pipe(source, "read --from md").record
    assert (record.get("title"), outline(record)) == (title, sections)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ('<p dir="rtl">برف آمد.</p>', "برف آمد."),
        ("---\nخبر: برف آمد.\n\n---\nراه بسته شد.", "خبر: برف آمد.\nراه بسته شد."),
        ("برف آمد.\n\n    راه بسته شد.\n\n```\nprint(1)\n```", "برف آمد.\nراه بسته شد."),
        ("".join(f"{'  ' * depth}- a\n" for depth in range(30)) + "\nبرف.", "• a\n" * 30 + "برف."),
        ("اگر a<b باشد **برف** می‌آید.", "اگر a<b باشد برف می‌آید."),
        (
            "نوع List<String> و <script> را ببینید.\n\n- <title> هم هست.\n\nبرف.",
            "نوع List<String> و <script> را ببینید.\n• <title> هم هست.\nبرف.",
        ),
        ('<p dir="rtl">\n    **برف** در <b>رشت</b> [آمد](a.html).\n</p>', "برف در رشت آمد."),
        ("~~۱۲~~۳ نفر و ~~۱۲٪~~۴٪ و <s>۱</s>۵", "۳ نفر و ۴٪ و ۵"),
        ("۱. برف\n۲. باران", "۱. برف\n۲. باران"),
        ("برف[^1] آمد.\n\n[^1]: snow", "برف آمد."),
    ],
)
def test_markdown_loses_no_prose(pipe, source, text):
    assert pipe(source, "read --from md").record["text"] == text


def word_file(body, **parts):
    docx.Document().save(content := io.BytesIO())
    template = zipfile.ZipFile(content)
    files = {name: template.read(name) for name in template.namelist()}
    opening = files["word/document.xml"].decode().partition("<w:body>")[0]
    return zipped(files | {"word/document.xml": f"{opening}<w:body>{body}</w:body></w:document>"} | parts)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def power(part):
    return f"<m:{part}><m:r><m:t>2</m:t></m:r></m:{part}>"


@pytest.mark.parametrize(
    ("middle", "text"),
    [
        (f"<w:sdt><w:sdtContent>{run('رشت')}</w:sdtContent></w:sdt>", "رشت"),
        (f"<w:smartTag><w:smartTag>{run('رشت')}</w:smartTag></w:smartTag>", "رشت"),
        (f"<w:dir><w:bdo>{run('رشت')}</w:bdo></w:dir>", "رشت"),
        (f'<w:fldSimple w:instr="REF a">{run("رشت")}</w:fldSimple>', "رشت"),
        (f"<w:ins>{run('رشت')}</w:ins><w:del><w:r><w:delText>قم</w:delText></w:r></w:del>", "رشت"),
        (run("نهان", "<w:vanish/>") + run("رشت", '<w:vanish w:val="0"/>'), "رشت"),
        (run("۱۲", "<w:strike/>") + run("۹", "<w:dstrike/>") + run("۳", '<w:strike w:val="false"/>'), "۳"),
        (f"<w:r><w:ruby><w:rt>{run('Rasht')}</w:rt><w:rubyBase>{run('رشت')}</w:rubyBase></w:ruby></w:r>", "رشت"),
        ("<w:r><w:t><![CDATA[رشت]]></w:t></w:r>", "رشت"),
        (f'<w:hyperlink r:id="lost">{run("رشت")}</w:hyperlink>', "رشت"),
        (run("رشت") + '<w:r><w:footnoteReference w:id="9"/><w:commentReference w:id="9"/></w:r>', "رشت"),
        (run("رشت") + '<w:r><w:pict><v:shape><v:imagedata r:id="lost"/></v:shape></w:pict></w:r>', "رشت"),
        (run("۱۰") + run("۴", '<w:position w:val="8"/>'), "۱۰^۴"),
        ("<w:r><w:t>دانش</w:t><w:softHyphen/><w:t>سرا</w:t></w:r>", "دانش\u200cسرا"),
        ("<w:r><w:t>یک</w:t><w:ptab/><w:t>دو</w:t></w:r>", "یک دو"),
        ('<w:r><w:t>یک</w:t><w:br w:type="page"/><w:t>دو</w:t></w:r>', "یک\nدو"),
        (
            f"<m:oMath><m:f>{power('num')}<m:den><m:sSup>{power('e')}{power('sup')}</m:sSup></m:den></m:f></m:oMath>",
            "2/(2^2)",
        ),
    ],
)
def test_word_keeps_the_middle_of_a_sentence(pipe, middle, text):
    assert pipe(word_file(f"<w:p>{run('در ')}{middle}{run(' بود.')}</w:p>"), "read").record["text"] == f"در {text} بود."


WORD = "xmlns:w='http://schemas.openxmlformats.org/wordprocessingml/2006/main'"
ODD_STYLES = f"""<w:styles {WORD}><w:style/>
    <w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>
    <w:style w:styleId="Heir" w:type="character"><w:basedOn w:val="Secret"/></w:style>
    <w:style w:styleId="Old" w:type="character"><w:basedOn w:val="Old"/><w:rPr><w:strike/></w:rPr></w:style>
    <w:style w:styleId="Mark" w:type="character"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style></w:styles>"""


def test_what_words_styles_hide_strike_or_raise(pipe):
    def styled(text, style):
        return run(text, f'<w:rStyle w:val="{style}"/>')

    shown = run("آشکار.", '<w:vanish w:val="0"/>')
    secret = f'<w:p><w:pPr><w:pStyle w:val="Secret"/></w:pPr>{run("نهان")}{shown}</w:p>'
    table = f'<w:tbl><w:tblPr><w:tblStyle w:val="Secret"/></w:tblPr><w:tr><w:tc><w:p>{run("نهان")}</w:p></w:tc></w:tr></w:tbl>'
    line = styled("نهان", "Heir") + styled("۱۲", "Old") + run("۳") + styled("۲", "Mark") + run(" نفر.")
    body = f"<w:p>{line}<w:r><w:footnoteReference w:id='2'/></w:r></w:p>{secret}{table}"
    notes = f"<w:footnotes {WORD}><w:footnote w:id='2'><w:p>{run('snow')}{styled('نهان', 'Heir')}</w:p></w:footnote></w:footnotes>"
    numbering = f"<w:numbering {WORD}><w:num w:numId='1'/></w:numbering>"
    parts = {"word/styles.xml": ODD_STYLES, "word/footnotes.xml": notes, "word/numbering.xml": numbering}
    record = pipe(word_file(body, **parts), "read").record
    assert (record["text"], record["footnotes"]) == ("۳^۲ نفر.\nآشکار.", ["snow"])


def test_words_styles(pipe):
    document = docx.Document()
    document.styles.add_style("تیتر من", 1).base_style = document.styles["Heading 2"]
    document.styles.add_style("toc 1", 1)
    styled = {"گزارش": "Title", "یک ۳": "toc 1", "یک": "Heading 1", "متن.": None, "ریز": "تیتر من"}
    for text, style in (styled | {"شکل ۱": "Caption", "نکته": "List Bullet", "دو": "Heading 1", "پس.": None}).items():
        document.add_paragraph(text, style)
    document.save(content := io.BytesIO())
    record = pipe(content.getvalue(), "read").record
    assert (record["title"], outline(record)) == ("گزارش", [("یک", 1), ("ریز", 2), ("دو", 1)])
    assert record["text"].split() == "یک متن. ریز • نکته دو پس.".split()


def test_bold_lines_are_headings_where_word_has_no_others(pipe):
    lines = [run("گزارش", "<w:b/>"), run("یک", "<w:bCs/>"), run("متن."), run("دو", "<w:b/>"), run("متن.", "<w:b/>")]
    lines.insert(4, run("متن."))
    record = pipe(word_file("".join(f"<w:p>{line}</w:p>" for line in lines)), "read").record
    assert (record["title"], outline(record)) == ("گزارش", [("یک", 1), ("دو", 1)])


def test_a_plain_first_line_before_an_empty_one_is_words_title(pipe):
    assert (
        pipe(word_file(f"<w:p>{run('گزارش')}</w:p><w:p/><w:p>{run('متن.')}</w:p>"), "read").record["title"] == "گزارش"
    )


def test_a_piped_word_file_with_no_text_is_named(persum):
    assert "no text" in persum("read", stdin=word_file("<w:p/>"), status=1).errors


def test_what_word_embeds_unread_is_reported(persum):
    result = persum("read", stdin=word_file(f"<w:p>{run('متن.')}</w:p><w:altChunk/>"), status=1)
    assert (result.record["text"], "embedded part" in result.errors) == ("متن.", True)


def test_words_text_box_is_read_once_and_its_footnotes_stand_apart(pipe):
    box = f"<w:pict><v:shape><v:textbox><w:txbxContent><w:p>{run('کادر.')}</w:p></w:txbxContent></v:textbox></v:shape></w:pict>"
    choice = f"<mc:AlternateContent><mc:Choice Requires='wps'>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    body = (
        f"<w:p>{run('برف')}<w:r><w:footnoteReference w:id='2'/></w:r>{run(' آمد.')}</w:p><w:p><w:r>{choice}</w:r></w:p>"
    )
    notes = f"<w:footnotes xmlns:w='http://schemas.openxmlformats.org/wordprocessingml/2006/main'><w:footnote w:id='2'><w:p>{run('snow')}</w:p></w:footnote></w:footnotes>"
    record = pipe(word_file(body, **{"word/footnotes.xml": notes}), "read").record
    assert (record["text"], record["footnotes"]) == ("برف آمد.\nکادر.", ["snow"])


BOOK = {
    "mimetype": "application/epub+zip",
    "META-INF/container.xml": '<container><rootfiles><rootfile full-path="b/a.opf"/></rootfiles></container>',
    "b/a.opf": """<package><metadata><dc:title>کتاب</dc:title></metadata><manifest>
        <item id="2" href="t/b%202.xhtml" media-type="application/xhtml+xml"/><item id="1" href="t/z.xhtml" media-type="application/xhtml+xml"/>
        <item id="n" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/></manifest>
        <spine><itemref idref="n"/><itemref idref="1"/><itemref idref="2"/></spine></package>""",
    "b/nav.xhtml": '<nav epub:type="toc"><ol><li><a href="t/b%202.xhtml#x">دو</a></li></ol></nav>',
    "b/t/z.xhtml": '<html><head><title/></head><body><h1>یک</h1><p>برف<a epub:type="noteref">1</a> آمد.</p><aside epub:type="footnote">snow</aside></body></html>',
    "b/t/b 2.xhtml": '<p class="chapter">دو</p><p>راه بسته شد.</p>',
}


def test_a_book_in_reading_order(pipe):
    record = pipe(zipped(BOOK), "read").record
    assert (record["title"], outline(record), record["footnotes"]) == ("کتاب", [("یک", 1), ("دو", 1)], ["snow"])
    assert record["text"] == "یک\n\nبرف آمد.\n\nدو\n\nراه بسته شد."


@pytest.mark.parametrize(
    "chapter",
    [
        "<h:html xmlns:h='http://www.w3.org/1999/xhtml' xmlns:o='http://www.idpf.org/2007/ops'><h:head><h:style>p {}</h:style>"
        "</h:head><h:body><h:p>۴۰۰<h:a o:type='noteref'>۱</h:a> نفر آمدند.</h:p></h:body></h:html>",
        "<svg><text><tspan x='1'>۴۰۰</tspan><tspan x='1'>نفر</tspan></text><text>آمدند.</text></svg>",
        "<link href='../a.css'/><p><![CDATA[۴۰۰ نفر]]> آمدند.</p><div class='draft'><p>یک</p><p>دو</p></div>",
        "<p>۴۰۰ نفر آمدند.</p><aside role='doc-footnote'>یک</aside>",
    ],
    ids=["prefixes", "svg", "style sheet", "role"],
)
def test_a_chapter_is_read_as_it_shows(pipe, chapter):
    files = {"b/t/z.xhtml": chapter, "b/a.css": "@import url(b.css);", "b/b.css": ".draft { display: none }"}
    files["b/unused.css"] = "p { display: none }"
    assert pipe(zipped(BOOK | files), "read").record["text"] == "۴۰۰ نفر آمدند.\n\nدو\n\nراه بسته شد."


def test_a_chapter_that_the_manifest_lacks_is_named(persum):
    package = BOOK["b/a.opf"].replace("</spine>", '<itemref idref="3"/></spine>')
    assert "1 of its 3 parts" in persum("read", stdin=zipped(BOOK | {"b/a.opf": package}), status=1).errors


def test_a_book_of_pictures_is_refused(persum):
    pictures = {"b/t/z.xhtml": "<h1>یک</h1><img src='a.jpg'/>", "b/t/b 2.xhtml": "<img src='b.jpg'/>"}
    assert "OCR" in persum("read", stdin=zipped(BOOK | pictures), status=1).errors


def test_a_locked_book_and_a_missing_chapter_are_named(persum):
    lock = {"META-INF/encryption.xml": '<encryption><enc:CipherReference URI="b/t/z.xhtml"/></encryption>'}
    assert "encrypted" in persum("read", stdin=zipped(BOOK | lock), status=1).errors
    result = persum("read", stdin=zipped({name: BOOK[name] for name in BOOK if "z.x" not in name}), status=1)
    assert ("1 of its 2 parts" in result.errors, result.record["text"]) == (True, "دو\n\nراه بسته شد.")


@pytest.mark.parametrize(("name", "cause"), [("b/t/z.xhtml", "cut short"), ("b/a.opf", "no chapter")])
def test_a_book_with_a_part_cut_short_is_named(persum, name, cause):
    assert cause in persum("read", stdin=zipped(BOOK | {name: BOOK[name][:70]}), status=1).errors


def test_a_book_as_a_word_processor_exports_it(pipe):
    chapters = {
        "b/t/z.xhtml": f"<p>فصل اول</p><p>{PARAGRAPH * 2}</p>",
        "b/t/b 2.xhtml": f"<link href='../a.css'/><p>فصل دوم</p><p>{PARAGRAPH * 2} ۱۰<span class='s3'>۴</span> بود.</p>",
        "b/nav.xhtml": "",
        "b/a.css": ".s2 { margin-top: -0.3em }\n.s3 {\n  position: relative;\n  top: -0.33em;\n}",
    }
    record = pipe(zipped(BOOK | chapters), "read").record
    assert (outline(record), record["text"][-9:]) == ([("فصل اول", 1), ("فصل دوم", 1)], "۱۰^۴ بود.")


@needs_corpora
def test_a_real_book(persum):
    record = persum("read", CORPORA / "files" / "justforfun.epub").record
    assert (len(outline(record)), round(len(record["text"].split()), -3)) == (54, 83_000)


@pytest.mark.parametrize(
    ("lines", "title", "sections"),
    [
        (["گزارش\n", "فصل اول: آب", "P", "۱-۱ چاه‌ها", "P", "فصل دوم", "P", "منابع", "P"], "گزارش", [("فصل اول: آب", 1), ("۱-۱ چاه‌ها", 2), ("فصل دوم", 1), ("منابع", 1)]),
        (["فصل اول\n", "P", "\nآب و خاک", "P", "\nفصل دوم\n", "P"], None, [("فصل اول", 1), ("آب و خاک", 2), ("فصل دوم", 1)]),
        (["P", "\nمقدمه", "P", "\nآب و خاک", "P"], None, [("مقدمه", 1), ("آب و خاک", 1)]),
        (["P", "## یک", "P", "## دو", "P"], None, [("یک", 1), ("دو", 1)]),
        (["خبر\n", "P", "نمایی از ساحل", "P", "نمایی از پل", "P", "انتهای پیام"], "خبر", []),
        (["P", "\nوی افزود:", "P", "\n- نکته", "P", "\nعکس: ایرنا", "P"], None, []),
    ],
)  # fmt: skip
def test_plain_texts_headings(pipe, lines, title, sections):
    text = "\n".join(lines).replace("P", f"{PARAGRAPH} {PARAGRAPH}")
    record = pipe(text, "read").record
    assert (record.get("title"), outline(record)) == (title, sections)
    assert record["text"] == text.removeprefix(f"{title}\n\n")
