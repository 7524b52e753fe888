"""A digest as a mail, with the same body in HTML and in plain text.

It has no sender, recipient or date, since sendmail adds those. So the same digest always gives the same bytes. Both
parts are in base64, where no line is too long for a mail server, and none is the lone full stop at which sendmail ends
a message.
"""

from collections.abc import Iterator
from email.header import Header
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText
from textwrap import shorten

from persum_tools.output.pages.digest import plain
from persum_tools.output.pages.digest.layout import Digest
from persum_tools.output.pages.digest.view import listed
from persum_tools.output.pages.direction import as_plain_line
from persum_tools.output.pages.rendering import template, web_address

# The line between the parts. Base64 has no underscore, so no part can hold it.
_BOUNDARY = "=_persum_digest"

# The most characters of a subject line.
_SUBJECT_LENGTH = 160


def write(digest: Digest) -> Iterator[str]:
    """Yield the mail, with the line endings of Unix, as sendmail takes it."""
    digest = _with_top_stories_first(digest)
    subject = _subject(digest)
    html = template("digest/mail.html").render(digest=digest, subject=subject)
    message = MIMEMultipart("alternative", _BOUNDARY)
    message["Subject"] = Header(subject, "utf-8", header_name="Subject").encode()
    message["Content-Language"] = "fa"
    for subtype, body in (("plain", _text(digest)), ("html", html)):
        # A lone surrogate, which a file's name can hold, has no UTF-8.
        message.attach(MIMEText(body.encode(errors="replace").decode(), subtype, "utf-8"))
    yield message.as_string()


def _with_top_stories_first(digest: Digest) -> Digest:
    """Move the top stories before the subjects, since a mail is read from its start and has no list to jump from.

    A timeline keeps its order, because it is a report on its subjects.
    """
    if digest.is_timeline or not digest.top:
        return digest
    *subjects, top_stories = digest.sections
    return digest._replace(sections=[top_stories, *subjects])


def _subject(digest: Digest) -> str:
    """Word the subject line: the title and the date, and then what was asked for or what the mail opens with."""
    name = f"{digest.title}، {digest.dated}" if digest.dated else digest.title
    opens_with_subjects = digest.is_timeline or not digest.top
    leading = digest.top or digest.told
    about = digest.scope or (opens_with_subjects and listed(digest.subjects)) or (leading[0].title if leading else "")
    subject = shorten(f"{name}: {about}" if about else name, _SUBJECT_LENGTH, placeholder="…")
    return subject.encode(errors="replace").decode()


def _text(digest: Digest) -> str:
    """Write the plain digest so that it runs right to left in any client, and its addresses stay whole."""
    lines = []
    for line in "".join(plain.write(digest)).split("\n"):
        name, _, address = line.rpartition(": ")
        if web_address(address) and not name.isascii():
            # A direction mark beside an address would become part of the link.
            lines += [as_plain_line(f"{name}:"), address]
        else:
            lines.append(as_plain_line(line))
    return "\n".join(lines)
