"""Names and values of fields, as crawlers and data frames write them."""

import pytest

from persum_tools.intake.fields import FieldOptions
from tests.support import ARTICLE_SETS, CORPORA, needs_corpora, read_jsonl

standardize = FieldOptions().standardize


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ('<div class="a"><p>برف&nbsp;آمد.</p>\n<p>راه\n<b>بسته</b> شد.</p></div>', "برف آمد.\nراه بسته شد."),
        ("برف آمد.<br />راه بسته شد.", "برف آمد.\nراه بسته شد."),
        ('برف آمد\nراه <a\nhref="x">بسته</a> شد', "برف آمد\nراه بسته شد"),
        ("&lt;p&gt;می&amp;zwnj;بارد&lt;/p&gt;", "می\u200cبارد"),
        ("برچسب <b>پررنگ</b> و <title> و <script> را ببینید.", "برچسب پررنگ و <title> و <script> را ببینید."),
        ('برف <img src="a.jpg"> آمد <br> راه <b> بسته </b> شد.', "برف آمد\nراه بسته شد."),
        ("برف آمد.<p>راه بسته شد.<script>a()</script>", "برف آمد.\nراه بسته شد."),
        (
            "<p>کد &lt;script&gt;a()&lt;/script&gt; و &lt;img src=x&gt; را ببینید.</p>",
            "کد <script>a()</script> و <img src=x> را ببینید.",
        ),
        ("&laquo;برف&raquo; &#1570;مد", "«برف» آمد"),
        ("<p>اگر a<b باشد برف می‌آید.</p>", "اگر a<b باشد برف می‌آید."),
        ("برف آمد. [n] راه بسته شد[n]پایان", "برف آمد.\nراه بسته شد\nپایان"),
    ],
)
def test_markup_in_a_field(written, text):
    record = standardize({"text": written, "summary": written, "references": [written]})
    assert record == standardize(record) == {"text": text, "summary": text, "references": [text]}


@pytest.mark.parametrize(
    "text",
    [
        "a<b و c>d",
        "p < 0.05  &  x",
        "AT&T; R&D;",
        "<<برف>>\n\nآمد",
        "?a=1&copy=2",
        "برچسب <b> و <div>",
        'برای پیوند از <a href="x"> و برای نویسه از &amp; استفاده کنید.',
        "برچسب <br> خط را می‌شکند و «</p>» بند را می‌بندد.",
        "کد <script>alert(1)</script> و <img src=x onerror=alert(2)> خطرناک است.",
        "آرایهٔ a[n]",
        "<n> <ali@x.ir>",
    ],
)
def test_clean_text_passes_unchanged(text):
    assert standardize({"text": text}) == {"text": text}


@needs_corpora
@pytest.mark.parametrize("name", ARTICLE_SETS)
def test_real_articles_pass_unchanged(name):
    assert all(standardize(record)["text"] is record["text"] for record in read_jsonl(CORPORA / f"{name}.jsonl"))


def test_text_that_offsets_point_into_stays():
    record = {"text": "<p>a</p>", "sentences": [{"text": "a", "start": 3, "end": 4}]}
    assert standardize(record) == record


@pytest.mark.parametrize(
    "cell",
    [
        "['a b' \"c'd\"]",
        "['a b'\n \"c'd\"]",
        "['a b', 'c\\'d']",
        '["a b","c\'d"]',
        "('a b', \"c'd\")",
        "array(['a b', \"c'd\"], dtype='<U3')",
    ],
)
def test_a_list_of_references_in_one_cell(cell):
    assert FieldOptions(reference_field="gold").standardize({"gold": cell})["references"] == ["a b", "c'd"]


@pytest.mark.parametrize("cell", ["['a'] گفت", "('a')", "('a', 'b') گفت"])
def test_a_bracket_makes_no_list(cell):
    assert standardize({"reference": cell}) == {"references": cell}


def test_a_crawlers_columns():
    record = standardize({"newsId": 1, "PublishDate": "d", "News Text": "t", "link": "https://www.Isna.ir/a"})
    assert [record[name] for name in ("id", "date", "text", "outlet")] == [1, "d", "t", "isna.ir"]


@pytest.mark.parametrize(
    ("source", "outlet"), [("ایسنا", "ایسنا"), ("http://irna.ir/a", "irna.ir"), ("متن " * 40, None)]
)
def test_the_outlet(source, outlet):
    assert standardize({"source": source}).get("outlet") == outlet


@pytest.mark.parametrize(
    ("lead", "body", "text"),
    [("لید.", "<p>متن.</p>", "لید.\nمتن."), (None, "متن.", "متن."), ("لید.", "لید. متن.", "لید. متن.")],
)
@pytest.mark.parametrize("name", ["text", "story"])
def test_several_fields_make_the_text(name, lead, body, text):
    assert FieldOptions(text_field=f"lead,{name}").standardize({name: body, "lead": lead}) == {"text": text}


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("امروز <s>۱۲</s>۳ نفر آمدند.", "امروز ۳ نفر آمدند."),
        ("<del>۱۲</del>۳ نفر آمدند.", "۳ نفر آمدند."),
        ("<![CDATA[<p>برف آمد.</p>]]>", "برف آمد."),
        ("<![CDATA[برف آمد.]]>", "برف آمد."),
        ("</s><s>برف آمد.</s><pad>", "</s><s>برف آمد.</s><pad>"),
        ("<s> برف آمد. </s> <s> راه بسته شد. </s>", "<s> برف آمد. </s> <s> راه بسته شد. </s>"),
    ],
)
def test_struck_text_goes_but_cdata_and_a_models_output_stay(pipe, value, text):
    assert pipe({"text": value}, "read").record["text"] == text
