from tests.docs.pages import blocks, run
from tests.support import BIN


def test_the_makefile(folder):
    (folder / "Makefile").write_text(*blocks("make"))
    assert run(["make"], folder).stdout.count(b"persum-summarize") == len(list((folder / "inbox").iterdir()))
    assert b"persum-summarize" not in run(["make"], folder).stdout


def test_the_cron_line(folder):
    (folder.parent / ".local").mkdir()
    (folder.parent / ".local" / "bin").symlink_to(BIN)
    (folder / "inbox" / "farmers.txt").touch()
    (line,) = blocks("crontab")
    command = ["env", "-i", f"HOME={folder.parent}", "/bin/sh", "-c", line.split(maxsplit=5)[5]]
    done = run(command, folder)
    assert (done.stdout, done.stderr) == (b"", b"")
    (folder / "digest.html").unlink()
    (folder / "inbox" / "stray.pdf").write_bytes(b"%PDF-1.4\n\x00\x01")
    assert b"stray.pdf" in run(command, folder).stderr
    assert "زعفران" in (folder / "digest.html").read_text("utf-8")
