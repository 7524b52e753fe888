"""Formats that PerSum knows and does not read, each with the way forward. As raw text they would give nonsense."""

import io
import re

from persum_tools.core.errors import RecordError

OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
ENCRYPTED = "encrypted with a password; open it, and save a copy without one"
_TO_DOCX = "save it as .docx, as with `soffice --convert-to docx FILE`"
_KINDS = {
    ".doc .dot": f"an old Word document; {_TO_DOCX}",
    ".odt .fodt .pages .wps": f"a word processor's own format; {_TO_DOCX}",
    ".rtf": f"an RTF document; {_TO_DOCX}",
    ".ppt .pptx .odp": "slides; export them as PDF",
    ".tex .ipynb .fb2": "markup of another kind; convert it with `pandoc FILE -o FILE.md`",
    ".mobi .azw .azw3": "a Kindle book; convert it with `ebook-convert FILE FILE.epub`",
    ".eml .msg .mbox": "e-mail; save the message as text or HTML",
    ".warc .wacz .webarchive": "a web archive; extract its pages as .html files",
    ".srt .vtt .ass .ssa .sub": "subtitles; export them as plain text, without times",
    ".zip .rar .7z .tar .tgz": "an archive; unpack it, and name the folder",
    ".db .sqlite .sqlite3 .sql .mdb .accdb": "a database; export the table as CSV or JSONL",
    ".pkl .pickle .sav .dta .rds .numbers": "a program's own table; export it as CSV or Parquet",
    ".jpg .jpeg .png .gif .webp .tif .tiff .djvu": "a picture; leave it out, or get its text with `tesseract -l fas`",
    ".mp3 .m4a .ogg .wav .mp4 .mkv": "sound or film; leave it out, or give a transcript",
    ".css .js .svg .url .webloc .ini": "no document; leave it out",
}
_BY_EXTENSION = {extension: message for extensions, message in _KINDS.items() for extension in extensions.split()}
_OPENINGS = {
    ".doc": re.escape(OFFICE_SIGNATURE),
    ".rtf": rb"\{\\rtf",
    ".warc": rb"WARC/\d",
    ".vtt": rb"WEBVTT",
    ".srt": rb"\d+\s+\d\d:\d\d:\d\d[,.]\d+ -->",
    ".eml": rb"(?:Return-Path|Received|Delivered-To|Message-ID): |From: [^\n]*@[^\n]*\n[A-Z][\w-]+: ",
    ".tex": rb"\\documentclass\b",
}


def refusal(extension: str) -> RecordError:
    return RecordError(f"no reader takes {extension} files: {_BY_EXTENSION[extension]}")


def refuse_extension(extension: str) -> None:
    if extension in _BY_EXTENSION:
        raise refusal(extension)


def refuse_opening(head: bytes) -> None:
    """For stdin, and a file whose name does not tell."""
    head = head.removeprefix(b"\xef\xbb\xbf").lstrip()
    if head[:1].isascii() or head.startswith(OFFICE_SIGNATURE):  # Persian text need not wait for these to compile
        for extension, opening in _OPENINGS.items():
            if re.match(opening, head):
                raise refusal(extension)


def refuse_encrypted(content: bytes) -> None:
    """Office keeps a file with a password in its old container, whatever the extension."""
    if content.startswith(OFFICE_SIGNATURE) and "EncryptedPackage".encode("utf-16-le") in content:
        raise RecordError(ENCRYPTED)


def require_zip(content: io.BytesIO, kind: str) -> io.BytesIO:
    """Programs often give the new extension to a file of an old format."""
    if not (head := content.getvalue()[:200]).startswith(b"PK"):
        refuse_opening(head)
        raise RecordError(f"not {kind}, despite its name; name its format with --from, or save it again")
    return content
