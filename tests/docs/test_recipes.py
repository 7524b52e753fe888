import re
import shutil
from email.utils import formatdate

import pytest

from tests.docs.pages import blocks, run
from tests.support import BIN


def test_the_makefile(folder):
    (folder / "Makefile").write_text(*blocks("make"))
    assert run(["make"], folder).stdout.count(b"persum-summarize") == len(list((folder / "inbox").iterdir()))
    assert b"persum-summarize" not in run(["make"], folder).stdout


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_daily_digest(folder):
    """The feeds are file: addresses, and mutt is a script that keeps what it is given."""
    (programs := folder.parent / ".local" / "bin").mkdir(parents=True)
    for command in ("persum-read", "persum-summarize"):
        (programs / command).symlink_to(BIN / command)
    (programs / "mutt").write_text('#!/bin/sh\ncat >> mailbox\ntest -s "$4"\n')
    (programs / "mutt").chmod(0o755)
    feed = re.sub("(?<=<pubDate>)[^<]*", formatdate(), (folder / "inbox" / "city.rss").read_text("utf-8"))
    shutil.rmtree(folder / "inbox")
    (folder / "feed").write_text(feed, "utf-8")
    (folder / "feeds.txt").write_text(f"# city news\r\n{(folder / 'feed').as_uri()}\r\n")
    (folder / "subjects.txt").write_text("مترو", "utf-8")
    (folder / "morning.sh").write_text(*[code for code in blocks("bash") if "mutt" in code], "utf-8")
    (line,) = blocks("crontab")
    command = ["env", "-i", f"HOME={folder.parent}", "PATH=/usr/bin:/bin", "/bin/sh", "-c", line.split(maxsplit=5)[5]]

    done = run(command, folder)
    assert (done.stdout, done.stderr) == (b"", b"")
    first = (folder / "mailbox").read_text("utf-8")
    assert "=== مترو ===" in first

    (folder / "feed").unlink()
    assert b"could not fetch" in run(command, folder).stderr
    assert (folder / "mailbox").read_text("utf-8") == first

    (folder / "inbox" / "new.txt").write_text("کتابخانهٔ شهر باز شد.", "utf-8")
    (folder / "inbox" / "stray.pdf").write_bytes(b"%PDF-1.4\n\x00\x01")
    assert b"stray.pdf" in run(command, folder).stderr
    second = (folder / "mailbox").read_text("utf-8").removeprefix(first)
    assert ("کتابخانهٔ شهر باز شد." in second, "ایستگاه" in second) == (True, False)
