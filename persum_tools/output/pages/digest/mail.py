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
from persum_tools.output.pages.direction import as_plain_line
from persum_tools.output.pages.rendering import template

# The line between the parts. Base64 has no underscore, so no part can hold it.
_BOUNDARY = "=_persum_digest"

# The most characters of a subject line.
_SUBJECT_LENGTH = 160

# How many of the top headlines open a mail in which the watched subjects come before the top stories.
_HEADLINES_AT_A_GLANCE = 5


def write(digest: Digest) -> Iterator[str]:
    """Yield the mail, with the line endings of Unix, as sendmail takes it."""
    subject = _subject(digest)
    message = MIMEMultipart("alternative", _BOUNDARY)
    message["Subject"] = Header(subject, "utf-8", header_name="Subject").encode()
    message["Content-Language"] = "fa"
    for subtype, body in (("plain", _text(digest)), ("html", _html(digest, subject))):
        # A lone surrogate, which a file's name can hold, has no UTF-8.
        message.attach(MIMEText(body.encode(errors="replace").decode(), subtype, "utf-8"))
    yield message.as_string()


story_lines = plain.lone_story


def _subject(digest: Digest) -> str:
    """Word the subject line: the title and the date, and then what was asked for or else the first headline."""
    name = f"{digest.title}، {digest.dated}" if digest.dated else digest.title
    leading = digest.top or digest.told
    about = digest.scope or (leading[0].title if leading else "")
    subject = shorten(f"{name}: {about}" if about else name, _SUBJECT_LENGTH, placeholder="…")
    return subject.encode(errors="replace").decode()


def _text(digest: Digest) -> str:
    """Write the plain digest so that it runs right to left in any client, with each address on a line of its own."""
    lines = []
    for line in "".join(plain.write(digest)).split("\n"):
        name, _, address = line.rpartition(": ")
        if address.startswith(("http://", "https://")) and " " not in address:
            # A direction mark beside an address would become part of the link.
            lines += [as_plain_line(f"{name}:"), address]
        else:
            lines.append(as_plain_line(line))
    return "\n".join(lines)


def _html(digest: Digest, subject: str) -> str:
    has_subjects_first = len(digest.sections) > 1 and any(section.stories for section in digest.sections[:-1])
    glance = digest.top[:_HEADLINES_AT_A_GLANCE] if has_subjects_first else []
    return template("digest/mail.html").render(digest=digest, subject=subject, glance=glance)
