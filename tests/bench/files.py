"""The benchmarks' inputs in each format: books by their kilobytes of text, and tables by their rows."""

import csv
import json
import zipfile
from html import escape
from itertools import islice

import docx
import pypdfium2
from arro3.core import Array, DataType, Table
from arro3.io import write_ipc_stream, write_parquet

from tests.bench.inputs import BOOK_PDF, copies, kept


def _chapters(kilobytes):
    """Titles, each with its paragraphs."""
    left = kilobytes * 1000
    for number, record in enumerate(copies(), 1):
        lines = [" ".join(line.split()) for line in record["text"].splitlines()]
        yield f"فصل {number}", ["".join(filter(lambda own: own >= " ", line)) for line in lines if line]
        if (left := left - len(record["text"].encode())) < 0:
            return


def _html(title, paragraphs):
    return f"<h2>{title}</h2>" + "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)


def _table(rows):
    records = list(islice(copies(), rows))
    columns = {name: [record[name] or "" for record in records] for name in ("id", "title", "text")}
    return Table.from_pydict({name: Array(values, DataType.string()) for name, values in columns.items()})


@kept(".txt")
def text(path, kilobytes):
    path.write_text("\n\n".join(f"{title}\n\n" + "\n".join(own) for title, own in _chapters(kilobytes)), "utf-8")


@kept(".md")
def markdown(path, kilobytes):
    path.write_text("\n\n".join(f"# {title}\n\n" + "\n\n".join(own) for title, own in _chapters(kilobytes)), "utf-8")


@kept(".html")
def page(path, kilobytes):
    body = "".join(_html(*chapter) for chapter in _chapters(kilobytes))
    path.write_text(f"<!doctype html><meta charset=utf-8><title>کتاب</title><article>{body}</article>", "utf-8")


@kept(".docx")
def word(path, kilobytes):
    document = docx.Document()
    end = document.add_paragraph()  # adding at the end looks through every paragraph
    for title, paragraphs in _chapters(kilobytes):
        end.insert_paragraph_before(title, "Heading 1")
        for paragraph in paragraphs:
            end.insert_paragraph_before(paragraph)
    document.save(str(path))


@kept(".epub")
def epub(path, kilobytes):
    items, spine = "", ""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("mimetype", "application/epub+zip", zipfile.ZIP_STORED)
        book.writestr("META-INF/container.xml", '<container><rootfile full-path="book.opf"/></container>')
        for number, chapter in enumerate(_chapters(kilobytes)):
            book.writestr(f"{number}.xhtml", f"<html><body>{_html(*chapter)}</body></html>")
            items += f'<item id="c{number}" href="{number}.xhtml" media-type="application/xhtml+xml"/>'
            spine += f'<itemref idref="c{number}"/>'
        book.writestr("book.opf", f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>")


@kept(".pdf")
def pdf(path, pages):
    """Copies of the same fifty pages, so that a page costs the same at every size."""
    book, made = pypdfium2.PdfDocument(BOOK_PDF), pypdfium2.PdfDocument.new()
    made.import_pages(book, [20 + number % 50 for number in range(pages)])
    made.save(path)


@kept(".parquet")
def parquet(path, rows):
    write_parquet(_table(rows), path)


@kept(".arrow")
def arrow(path, rows):
    write_ipc_stream(_table(rows), path)


@kept(".ods")
def ods(path, rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    texts = ["text", *(" ".join(record["text"].split()) for record in islice(copies(), rows))]
    body = "".join(f"<table:table-row>{cell.format(escape(own))}</table:table-row>" for own in texts)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet", zipfile.ZIP_STORED)
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr(
            "content.xml", f'<office:spreadsheet><table:table table:name="1">{body}</table:table></office:spreadsheet>'
        )


@kept(".json")
def telegram(path, posts):
    messages = [
        {
            "id": number,
            "type": "message",
            "date_unixtime": str(1_700_000_000 + number),
            "text": [record["text"][:800], "\n@news"],
        }
        for number, record in enumerate(islice(copies(), posts))
    ]
    export = {"name": "خبر", "type": "public_channel", "id": 1, "messages": messages}
    path.write_text(json.dumps(export, ensure_ascii=False, indent=1), "utf-8")


@kept(".csv")
def wide_csv(path, columns):
    with open(path, "w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["text", *(f"column{number}" for number in range(1, columns))])
        writer.writerows([record["text"], *range(1, columns)] for record in islice(copies(), 20))
