import email
import email.policy
import re
import shutil
from email.utils import formatdate

import pytest

from tests.docs.pages import blocks, run
from tests.support import BIN


def mails_in(folder):
    paths = sorted((folder / "mails").iterdir())
    messages = [email.message_from_bytes(path.read_bytes(), policy=email.policy.default) for path in paths]
    return [message.get_body(["plain"]).get_content() for message in messages]


def test_the_makefile(folder):
    for name in ("two words.txt", "خبر: برف | ایسنا (۲).txt", "it's $HOME `a` #1; 5%=[b]?.txt"):
        shutil.copy(folder / "article.txt", folder / "inbox" / name)
    (folder / "Makefile").write_text(*blocks("make"))
    assert run(["make"], folder).stdout.count(b"persum-summarize") == len(list((folder / "inbox").iterdir()))
    assert {path.stem for path in (folder / "summaries").iterdir()} == {
        path.name for path in (folder / "inbox").iterdir()
    }
    assert b"persum-summarize" not in run(["make"], folder).stdout


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_daily_digest(folder):
    """The feeds are file: addresses, and sendmail is a script that keeps each mail in a file."""
    (programs := folder.parent / ".local" / "bin").mkdir(parents=True)
    (programs / "persum-summarize").symlink_to(BIN / "persum-summarize")
    (programs / "sendmail").write_text('#!/bin/sh\nmkdir -p mails\ncat > "mails/$(ls mails | wc -l)"\n')
    (programs / "sendmail").chmod(0o755)
    feed = re.sub("(?<=<pubDate>)[^<]*", formatdate(), (folder / "inbox" / "city.rss").read_text("utf-8"))
    shutil.rmtree(folder / "inbox")
    (folder / "feed").write_text(feed, "utf-8")
    (folder / "feeds.txt").write_text(f"# city news\r\n{(folder / 'feed').as_uri()}\r\n")
    (folder / "subjects.txt").write_text("مترو", "utf-8")
    (folder / "morning.sh").write_text(*[code for code in blocks("bash") if "sendmail" in code], "utf-8")
    (line,) = blocks("crontab")
    command = ["env", "-i", f"HOME={folder.parent}", "PATH=/usr/bin:/bin", "/bin/sh", "-c", line.split(maxsplit=5)[5]]

    done = run(command, folder)
    assert (done.stdout, done.stderr) == (b"", b"")
    (first,) = mails_in(folder)
    assert "=== مترو ===" in first

    (folder / "feed").unlink()
    assert b"could not fetch" in run(command, folder).stderr
    assert mails_in(folder) == [first]

    (folder / "inbox" / "new.txt").write_text("کتابخانهٔ شهر باز شد.", "utf-8")
    (folder / "inbox" / "stray.pdf").write_bytes(b"%PDF-1.4\n\x00\x01")
    assert b"stray.pdf" in run(command, folder).stderr
    _, second = mails_in(folder)
    assert ("کتابخانهٔ شهر باز شد." in second, "ایستگاه" in second) == (True, False)
