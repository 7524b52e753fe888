"""Formats that PerSum knows and does not read, each with the way forward. As raw text they would give nonsense."""

import io
import re

from persum_tools.core.errors import RecordError

# The first bytes of a file in the container of Office before 2007.
OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"

ENCRYPTED = "encrypted with a password; open it, and save a copy without one"

_TO_DOCX = "save it as .docx, as with `soffice --convert-to docx FILE`"

# Formats that hold text, by their extensions: what each is, and how to get the text.
_DOCUMENTS = {
    ".doc .dot": f"an old Word document; {_TO_DOCX}",
    ".odt .fodt .pages .wps": f"a word processor's own format; {_TO_DOCX}",
    ".rtf": f"an RTF document; {_TO_DOCX}",
    ".ppt .pptx .odp": "slides; export them as PDF",
    ".tex .ipynb .fb2": "markup of another kind; convert it with `pandoc FILE -o FILE.md`",
    ".mobi .azw .azw3": "a Kindle book; convert it with `ebook-convert FILE FILE.epub`",
    ".djvu": "a scan; convert it to PDF, and run OCR on that",
    ".eml .msg .mbox": "e-mail; save the message as text or HTML",
    ".warc .wacz .webarchive": "a web archive; extract its pages as .html files",
    ".srt .vtt .ass .ssa .sub": "subtitles; export them as plain text, without times",
    ".zip .rar .7z .tar .tgz": "an archive; unpack it, and name the folder",
    ".db .sqlite .sqlite3 .sql .mdb .accdb": "a database; export the table as CSV or JSONL",
    ".pkl .pickle .sav .dta .rds .numbers": "a program's own table; export it as CSV or Parquet",
}

# Formats that hold no text, and that lie beside the documents in many folders.
_ATTACHMENTS = {
    ".jpg .jpeg .png .gif .webp .avif .heic .bmp .tif .tiff": (
        "a picture; leave it out, or get its text with `tesseract -l fas`"
    ),
    ".mp3 .m4a .ogg .oga .opus .wav .mp4 .mkv .mov .webm .avi": "sound or film; leave it out, or give a transcript",
    ".css .js .svg .ico .tgs .ttf .woff .woff2 .url .webloc .ini": "no document; leave it out",
}

_MESSAGES = {
    extension: message
    for extensions, message in (_DOCUMENTS | _ATTACHMENTS).items()
    for extension in extensions.split()
}

# How files of some of these formats start.
_OPENINGS = {
    ".doc": re.escape(OFFICE_SIGNATURE),
    ".rtf": rb"\{\\rtf",
    ".warc": rb"WARC/\d",
    ".vtt": rb"WEBVTT",
    ".srt": rb"\d+\s+\d\d:\d\d:\d\d[,.]\d+ -->",
    ".eml": rb"(?:Return-Path|Received|Delivered-To|Message-ID): |From: [^\n]*@[^\n]*\n[A-Z][\w-]+: ",
    ".tex": rb"\\documentclass\b",
}


def is_attachment(extension: str) -> bool:
    """Tell whether files with this extension hold no text, as pictures and recordings do."""
    return _MESSAGES.get(extension) in _ATTACHMENTS.values()


def refusal(extension: str) -> RecordError:
    """Make the error for a format that is known by this extension and is not read."""
    return RecordError(f"no reader takes {extension} files: {_MESSAGES[extension]}")


def refuse_extension(extension: str) -> None:
    """Raise a RecordError if the extension is that of a format that is not read."""
    if extension in _MESSAGES:
        raise refusal(extension)


def refuse_opening(head: bytes) -> None:
    """Raise a RecordError if these first bytes are those of a format that is not read."""
    head = head.removeprefix(b"\xef\xbb\xbf").lstrip()
    if head[:1].isascii() or head.startswith(OFFICE_SIGNATURE):  # Persian text need not wait for these to compile
        for extension, opening in _OPENINGS.items():
            if re.match(opening, head):
                raise refusal(extension)


def refuse_encrypted(content: bytes) -> None:
    """Raise a RecordError for an Office file with a password, which is kept in the old container."""
    if content.startswith(OFFICE_SIGNATURE) and "EncryptedPackage".encode("utf-16-le") in content:
        raise RecordError(ENCRYPTED)


def require_zip(content: io.BytesIO, kind: str) -> io.BytesIO:
    """Give back the content if it is a zip archive, as a file of this kind must be, and else raise a RecordError.

    Programs often give the new extension to a file of an old format.
    """
    head = content.getvalue()[:200]
    if not head.startswith(b"PK"):
        refuse_opening(head)
        raise RecordError(f"not {kind}, despite its name; name its format with --from, or save it again")
    return content
