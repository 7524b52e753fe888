"""The PDF reader. All texts are model-written; tests/data/pdf/README.md says how the files there were made."""

import ctypes
import io
import re
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pypdfium2
import pytest

from persum_tools.core import limits
from persum_tools.core.errors import RecordError
from persum_tools.core.origin import Origin
from persum_tools.intake.readers import epub, pdf
from persum_tools.intake.readers.pdf import characters, repairs, structure
from persum_tools.intake.readers.pdf.direction import face_brackets
from persum_tools.intake.readers.pdf.strays import NARROW_GAP, mend_spaces
from persum_tools.intake.stream import Stream
from persum_tools.persian.folding import fold
from tests.intake.pdf.typesetting import FORMS, Text, places, typeset
from tests.support import CORPORA, DATA, SAMPLES, needs_corpora

FILES = CORPORA / "files"
PROSE = [
    "شورای شهر در نشست دیروز خود طرح تازه حمل و نقل عمومی را بررسی کرد و",
    "اعضای آن پس از چند ساعت گفتگو درباره هزینه ساخت خط دوم مترو به توافق",
    "رسیدند و قرار شد کار از ماه آینده آغاز شود.",
]


def entries(content, reader=pdf):
    return [entry.content for entry in reader.read(Stream(Origin(), io.BytesIO(content)))]


def read(content):
    [record] = entries(content)
    return record


def column(lines, top=700, **place):
    return [Text(line, top - 18 * number, **place) for number, line in enumerate(lines)]


def raised(mark, line):
    return Text(mark, line.y + 5, 7, x=places(line)[0][1])


def page_texts(record):
    return {page["number"]: record["text"][page["start"] : page["end"]] for page in record["pages"]}


def headings(record):
    assert all(record["text"].startswith(section["title"], section["start"]) for section in record["sections"])
    return [(section["title"], section["level"]) for section in record["sections"]]


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize(
    "line",
    [
        "خلاصه سال و کالا و بالا و حال سالم است.",
        "خانه‌ها در سال ۱۴۰۲ (به گفته ISNA) گران‌تر شدند.",
        "این کتاب 120 صفحه و 35 تصویر دارد.",
        "جدول ۲ـ۱ را ببینید.",
    ],
)
def test_a_line_is_read_as_it_shows(line, backwards):
    assert read(typeset([Text(line, 700)], backwards=backwards))["text"] == line


def test_unmapped_glyphs_are_read_from_their_words():
    line = "یک کودک کوچک با دیگران زندگی خوبی دارد و نگران کسی نیست."
    unmapped = [FORMS["<final>", "ی"], FORMS["<final>", "ک"], FORMS["<medial>", "گ"]]
    assert read(typeset([Text(line, 700)], says=dict.fromkeys(unmapped)))["text"] == line


@pytest.mark.parametrize("name", ["ت", ".", "ـ", None])
def test_a_stretching_stroke_is_no_letter(name):
    content = typeset([Text("سـازمان جهـانی بهداشـت گـزارش داد", 700)], says={"ـ": name})
    assert read(content)["text"] == "سازمان جهانی بهداشت گزارش داد"


@pytest.mark.parametrize(("text", "mended"), [("آ|گاه", "آگاه"), ("تهر|ان", "تهران"), ("در|آمد", "در آمد")])
def test_narrow_gaps_close_only_within_words(text, mended):
    assert mend_spaces(text.replace("|", NARROW_GAP)) == mended


@pytest.mark.parametrize("text", ["او (یعنی وزیر) گفت «نه».", "تورم (CPI) و مرجع [۲].", "۱) نخست", "الف (ب (پ)) ت"])
def test_brackets_face_their_words(text):
    assert face_brackets(text) == face_brackets(text.translate(str.maketrans("()«»[]", ")(»«]["))) == text


def test_a_sentence_runs_on_past_notes_numbers_and_headers():
    pages = [
        [Text(f"گزارش شورا، بخش {name}، صفحه {number}", 800, 9), Text(line, 700), Text(str(number), 40, x=300)]
        for number, (name, line) in enumerate(zip(("یک", "دو", "سه"), PROSE, strict=True), 7)
    ]
    pages[0][2:2] = [raised("۱", pages[0][1]), Text("۱ به نقل از روابط عمومی", 90, 9)]
    record = read(typeset(*pages))
    assert (record["text"], record["footnotes"]) == (" ".join(PROSE), ["به نقل از روابط عمومی"])
    assert page_texts(record) == dict(enumerate(PROSE, 1))


def test_pages_are_numbered_as_a_viewer_counts_them():
    first = [Text("گزارش شورا", 780, 22), Text("مترو", 740, 17), *column(PROSE)]
    record = read(typeset(first, [], [Text("بودجه", 640, 17), *column(PROSE, 600)]))
    assert page_texts(record) == {1: "مترو\n\n" + " ".join(PROSE), 3: "بودجه\n\n" + " ".join(PROSE)}


def test_a_power_is_no_footnote_mark():
    power = raised("۲", start := Text("حدود ۱۰", 700))
    marked = [start, power, end := Text("نفر آمدند.", 700, x=power.x - 8), raised("۲", end)]
    record = read(typeset([*marked, Text("۲ به نقل از پلیس", 90, 9)]))
    assert record["text"] == "حدود ۱۰² نفر آمدند."


def test_pages_that_open_alike_keep_their_text():
    assert read(typeset(*[column(PROSE)] * 4))["text"] == "\n".join([" ".join(PROSE)] * 4)


def test_contents_go_and_a_price_list_stays():
    contents = column(["فهرست", "مقدمه ۱", "روش کار ۴", "نتیجه ۹"])
    prices = ["فهرست", "نان ۹۰", "شیر ۴۰", "پنیر ۲۰"]
    assert read(typeset(contents, column(PROSE)))["text"] == " ".join(PROSE)
    assert read(typeset(column(prices)))["text"] == "\n".join(prices)


def test_headings_are_found_by_size():
    page = [Text("گزارش شورا", 780, 22), Text("حمل و نقل", 740, 17), Text("مترو", 715, 14), *column(PROSE, 690)]
    record = read(typeset([*page, Text("بودجه", 600, 17), *column(PROSE, 570)]))
    assert (record["title"], headings(record)) == ("گزارش شورا", [("حمل و نقل", 1), ("مترو", 2), ("بودجه", 1)])


@pytest.mark.parametrize("path", [SAMPLES / "report.pdf", DATA / "pdf/libreoffice.pdf", DATA / "pdf/xetex.pdf"])
def test_each_maker_gives_the_source(path):
    record, source = read(path.read_bytes()), (DATA / "pdf/report.html").read_text()
    blocks = [("• " if tag == "li" else "") + text for tag, text in re.findall(r"<(h[23]|p|li)\b[^>]*>(.*)</", source)]
    assert [line for line in record["text"].split("\n") if line] == blocks
    assert record["title"] == "گزارش کتابخانه‌های شهر"
    assert headings(record) == [("عضویت", 1), ("کودکان", 2), ("برنامه سال آینده", 1)]


def test_a_scan_is_read_once_it_has_had_ocr():
    text = read((DATA / "pdf/ocr.pdf").read_bytes())["text"]
    assert "در سال ۱۴۰۲ به ۴۸ هزار نفر رسید. بالاترین رشد (نزدیک ۱۲ درصد)" in text
    assert "خرید ۲۰ هزار جلد کتاب" in text


def test_english_in_two_columns():
    record = read((DATA / "pdf/english.pdf").read_bytes())
    assert headings(record) == [("1 Traffic", 1), ("2 Outlook", 1)]
    [paragraph] = set(record["text"].split("\n")) - {"", "1 Traffic", "2 Outlook"}
    assert paragraph == re.search(r"\\def\\prose\{(.*)\\footnote", (DATA / "pdf/english.tex").read_text())[1]
    assert set(record["footnotes"]) == {"As the annual report has it."}


def test_a_turned_page_reads_the_same():
    upright = pypdfium2.PdfDocument(typeset(column(PROSE)))
    for part in (page := upright[0]).get_objects():
        part.transform(pypdfium2.PdfMatrix(0, 1, -1, 0, 842, 0))
    page.set_mediabox(0, 0, 842, 595)
    page.gen_content()
    upright.save(turned := io.BytesIO())
    assert read(turned.getvalue())["text"] == " ".join(PROSE)


def test_a_picture_for_a_cover_is_only_noted():
    [entry] = pdf.read(Stream(Origin(), io.BytesIO(typeset(None, column(PROSE)))))
    assert page_texts(entry.content) == {2: " ".join(PROSE)}
    assert "1 of 2 pages (1)" in entry.note


def test_many_pictures_among_pages_are_an_error():
    record, error = entries(typeset(column(PROSE), None, None, [], None))
    assert record["text"] == " ".join(PROSE)
    assert "3 of 5 pages (2-3, 5)" in str(error)


NUMBERS = [Text("امسال ۱۰۰ کتاب و ۲۵ مجله رسید.", 700)]
WRONG_LETTERS = {FORMS[form, letter]: "ظ" for form in ("<initial>", "<medial>", "<final>") for letter in "نهیمت"}


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: typeset(None, None), "a scan"),
        (lambda: (DATA / "pdf/encrypted.pdf").read_bytes(), "^encrypted"),
        (lambda: typeset(NUMBERS)[:300], "damaged"),
        (lambda: typeset(NUMBERS, says={"۰": None}), "digits cannot be trusted"),
        (lambda: typeset(column(PROSE), says=WRONG_LETTERS), "unknown words"),
    ],
)
def test_refusals_name_their_cause(make, cause):
    with pytest.raises(RecordError, match=cause):
        entries(make())


@pytest.mark.parametrize("says", [{"۱": "0", "۰": "1"}, {"۲": "5", "۵": "2"}])
def test_wrong_digits_that_cannot_be_corrected_refuse_the_file(monkeypatch, says):
    monkeypatch.setattr(repairs, "correct_font", lambda _: False)
    with pytest.raises(RecordError, match="digits cannot be trusted"):
        entries(typeset(NUMBERS, says=says))


def test_too_many_pages_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "PDF_PAGES", 2)
    with pytest.raises(RecordError, match="limit of 2 pages"):
        entries(typeset([], [], []))


def test_unchecked_calls_agree_with_pypdfium2():
    page = pypdfium2.PdfDocument(typeset(column(PROSE * 8)))[0].get_textpage()
    every = np.arange(page.count_chars())
    boxes = characters.measure(pypdfium2.raw.FPDFText_GetCharBox, page, every, ctypes.c_double, 4)[:, (0, 2, 1, 3)]
    codes = characters.ask(pypdfium2.raw.FPDFText_GetUnicode, page, every)
    assert len(every) > characters.BATCH
    assert boxes.tolist() == [list(page.get_charbox(index)) for index in every]
    assert codes.tolist() == [pypdfium2.raw.FPDFText_GetUnicode(page, index) for index in every]


def word_pair_f1(one, other):
    ours, theirs = (Counter(zip(words := fold([text]).split(), words[1:], strict=False)) for text in (one, other))
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total())


@needs_corpora
def test_the_real_book_agrees_with_its_epub():
    record, [source] = (
        read((FILES / "justforfun.pdf").read_bytes()),
        entries((FILES / "justforfun.epub").read_bytes(), epub),
    )
    assert word_pair_f1(record["text"], source["text"]) > 0.97
    assert len(headings(record)) == 43  # the 42 bookmarks, and the foreword before them
    assert "سگ" in record["text"]
    assert not re.search("[\u02b0-\u03ff\ufffd]|صفحۀ", record["text"])


@needs_corpora
def test_real_files_from_word_and_libreoffice():
    crawler = read((FILES / "crawler-lo.pdf").read_bytes())["text"]
    assert word_pair_f1(crawler, (FILES / "crawler-lo.source.txt").read_text()) > 0.99
    assert read((FILES / "hooshvare.pdf").read_bytes())["title"] == "توضیحات دیتاست خلاصه‌سازی متن هوشواره"
    wrongly_stated = read((FILES / "pasokh-help.pdf").read_bytes())["text"]
    assert "100 خبر" in wrongly_stated
    assert "28 اسفند سال 1390" in wrongly_stated


@needs_corpora
def test_front_matter_has_sections_though_the_outline_omits_it():
    record = read((FILES / "xepersian-thesis.pdf").read_bytes())
    assert headings(record)[:3] == [("سپاس", 1), ("چکیده", 1), ("فصل ۱ مقدمه", 1)]


def test_an_abstract_before_the_first_bookmark(monkeypatch):
    outline = [structure.Bookmark(title, 1, page, 800) for page, title in enumerate(("مترو", "بودجه"), 2)]
    monkeypatch.setattr(structure, "read_outline", lambda _: outline)
    cover = [Text("گزارش شورا", 700, 24), Text("نام نویسنده", 600, 17)]
    parts = [
        [Text(title, 740, 17), *column(PROSE, 700 - 30 * page)] for page, title in enumerate(("چکیده", "مترو", "بودجه"))
    ]
    assert headings(read(typeset(cover, *parts))) == [("چکیده", 1), ("مترو", 1), ("بودجه", 1)]


def test_a_header_of_several_rows_goes_whole():
    header = column(["وزارت نیرو", "شرکت آب", "دفتر پژوهش", "گزارش سالانه"], 810)
    pages = [[*header, Text(line, 700 - 9 * number)] for number, line in enumerate(PROSE)]
    assert read(typeset(*pages))["text"].split() == " ".join(PROSE).split()


def test_threads_read_the_same_text():
    contents = [(SAMPLES / "report.pdf").read_bytes(), typeset(column(PROSE * 5))] * 8
    alone, interval = list(map(read, contents)), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(read, contents)) == alone
    finally:
        sys.setswitchinterval(interval)
