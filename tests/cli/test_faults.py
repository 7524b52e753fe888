"""Whatever goes wrong, earlier output is intact and the exit status is true."""

import gzip
import json
import os
import pty
import resource
import select
import signal
import subprocess
import tempfile
import termios
import time
from pathlib import Path

import pytest

from persum_tools.core import limits
from tests.support import ARTICLE, BIN, ENVIRONMENT, NEWS, wait_until

MANY = NEWS.read_bytes() * 400


@pytest.fixture
def target(tmp_path):
    (path := tmp_path / "out.jsonl").write_text("earlier")
    return path


def shell(command, folder):
    return subprocess.run(["bash", "-c", command], cwd=folder, env=ENVIRONMENT, capture_output=True, check=False)


def start(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([BIN / "persum", *arguments], env=ENVIRONMENT, start_new_session=True, **pipes | options)


def start_writing(target, *flags):
    """A run that has written some output and waits for more input."""
    run = start("split", "-o", target, *flags)
    run.stdin.write(MANY * 2)
    run.stdin.flush()
    wait_until(lambda: any(path.stat().st_size for path in target.parent.glob(".*.tmp")))
    return run


def living(group):
    listing = subprocess.run(["ps", "-eo", "pgid=,stat=,pid="], capture_output=True, text=True).stdout
    return [
        int(pid) for pgid, state, pid in map(str.split, listing.splitlines()) if int(pgid) == group and "Z" not in state
    ]


def test_a_full_disk(target):
    run = start("split", NEWS, "-o", target, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)))
    assert b"cannot write" in run.communicate()[1]
    assert (run.returncode, target.read_text(), os.listdir(target.parent)) == (1, "earlier", [target.name])


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no /dev/full")
def test_a_full_stdout():
    with open("/dev/full", "wb") as full:
        run = start("summarize", ARTICLE, stdout=full)
    assert (run.communicate()[1].count(b"\n"), run.returncode) == (1, 1)


@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)])
def test_a_stopped_run_leaves_no_output_and_no_orphans(target, jobs, stop, status):
    run = start_writing(target, "--jobs", jobs)
    (os.killpg if stop == signal.SIGINT else os.kill)(run.pid, stop)
    assert run.wait(30) == status
    wait_until(lambda: not living(run.pid))
    assert (target.read_text(), run.stderr.read()) == ("earlier", b"")
    assert stop == signal.SIGKILL or os.listdir(target.parent) == [target.name]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_repeated_signal_does_not_cut_the_clearing_up_short(target, stop):
    run = start_writing(target, "--jobs", "2")
    while run.poll() is None:
        run.send_signal(stop)
        time.sleep(0.0002)
    assert (run.returncode, run.stderr.read(), os.listdir(target.parent)) == (128 + stop, b"", [target.name])


def test_a_killed_worker_fails_the_run(target):
    run = start_writing(target, "--jobs", "2")
    os.kill(max(set(living(run.pid)) - {run.pid}), signal.SIGKILL)
    assert b"a worker was killed" in run.communicate(MANY, timeout=60)[1]
    assert (run.returncode, target.read_text()) == (1, "earlier")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_head(tmp_path, jobs):
    (tmp_path / "many.jsonl").write_bytes(MANY * 3)
    script = f'persum-split many.jsonl --jobs {jobs} | head -1 | wc -l; echo "${{PIPESTATUS[0]}}"'
    done = subprocess.run(["bash", "-c", script], cwd=tmp_path, env=ENVIRONMENT, capture_output=True, timeout=60)
    assert (done.stdout.split(), done.stderr) == ([b"1", b"141"], b"")


@pytest.mark.parametrize("cut", [gzip.compress(MANY)[:-200], MANY[:-200]], ids=["gz", "jsonl"])
def test_truncated_input(persum, target, cut):
    persum("read", "-o", target, stdin=cut, status=1)
    assert target.read_text() == "earlier"
    assert persum("read", stdin=MANY).output.startswith(Path(f"{target}.partial").read_bytes())


def test_output_never_replaces_an_input(persum, tmp_path):
    (article := tmp_path / "a.txt").write_bytes(ARTICLE.read_bytes())
    (link := tmp_path / "link").symlink_to(article)
    for arguments in ([article, "-o", link], [tmp_path, "-o", article], [NEWS, "--stopwords", article, "-o", article]):
        assert "-o" in persum("summarize", *arguments, status=2).errors
    with open(article, "rb") as source:
        assert start("summarize", "-o", article, stdin=source).wait() == 2
    assert article.read_bytes() == ARTICLE.read_bytes()


def test_two_runs_writing_one_file(persum, target):
    slow = start_writing(target)
    persum("read", ARTICLE, "-o", target)
    assert target.read_bytes() == persum("read", ARTICLE).output
    slow.communicate()
    assert (slow.returncode, target.read_bytes()) == (0, persum("split", stdin=MANY * 2).output)


def test_compressed_output(persum, tmp_path):
    persum("read", NEWS, "-o", tmp_path / "out.jsonl.gz")
    assert gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes()) == persum("read", NEWS).output


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_record_is_answered_before_the_next_arrives(jobs):
    run = start("select", "--jobs", jobs, bufsize=0)
    for line in NEWS.read_bytes().splitlines(keepends=True)[:3]:
        run.stdin.write(line)
        assert select.select([run.stdout], [], [], 60)[0]
        assert json.loads(run.stdout.readline())["id"] == json.loads(line)["id"]
    run.terminate()
    assert (run.wait(30), run.stderr.read()) == (143, b"")


@pytest.mark.parametrize(
    ("form", "typed"), [("lines", "برف آمد.\n"), ("csv", "text\nبرف آمد.\n"), ("jsonl", '{"text": "برف آمد."}\n\n')]
)
def test_workers_answer_every_form_that_streams(form, typed):
    run = start("summarize", "--from", form, "--jobs", "2", bufsize=0)
    run.stdin.write(typed.encode())
    assert select.select([run.stdout], [], [], 30)[0]
    assert run.communicate()[0].decode() == "برف آمد.\n"


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
@pytest.mark.parametrize("after", ["", "| head -1"])
def test_workers_leave_nothing_behind(tmp_path, start_method, after):
    """As on systems where workers are not forked. Python reports leaked semaphores on stderr."""
    (tmp_path / "many.jsonl").write_bytes(MANY * 2)
    (tmp_path / "run.py").write_text(
        "import multiprocessing\n"
        "from persum_tools.cli.main import main\n"
        "if __name__ == '__main__':\n"
        f"    context = multiprocessing.get_context('{start_method}')\n"
        "    multiprocessing.get_context = lambda _=None: context\n"
        "    main()\n"
    )
    with tempfile.TemporaryDirectory() as temporary:  # short enough for a socket's name
        script = f"TMPDIR={temporary} python run.py split many.jsonl --jobs 2 {after}"
        done = subprocess.run(["bash", "-c", script], cwd=tmp_path, env=ENVIRONMENT, capture_output=True, timeout=60)
        assert (done.stdout[:1], done.stderr, os.listdir(temporary)) == (b"{", b"", [])


def test_progress_shows_on_a_terminal():
    terminal, device = pty.openpty()
    termios.tcsetwinsize(device, (24, 80))
    run = start("read", stderr=device, stdout=subprocess.DEVNULL)
    run.stdin.write(MANY)
    time.sleep(1.2)
    run.communicate(MANY)
    assert b"records" in os.read(terminal, 4096)


@pytest.mark.parametrize(("opening", "name"), [(b"", "bomb.txt.gz"), (b'{"text": "', "bomb.jsonl.gz")])
def test_a_decompression_bomb_is_refused_within_a_memory_cap(tmp_path, opening, name):
    (tmp_path / name).write_bytes(gzip.compress(opening) + gzip.compress(b"a" * 2**24) * 200)
    cap = 3 * limits.RECORD_BYTES
    run = start("read", tmp_path / name, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap)))
    assert b"over the limit" in run.communicate(timeout=60)[1]
    assert run.returncode == 1


@pytest.mark.parametrize("depth", [limits.NESTING + 1, 100_000])
@pytest.mark.parametrize("around", ["{}", "[{}]"])
def test_deep_nesting_is_refused(persum, depth, around):
    record = '{"text": "a", "x": ' + "[" * depth + "]" * depth + "}"
    assert persum("read", stdin=around.format(record), status=1).errors.count("\n") == 1


@pytest.mark.parametrize("flags", [["graph"], ["rank", "--betweenness"], ["rank", "--lsa", "--pagerank"]])
def test_a_huge_graph_is_refused_within_a_memory_cap(flags):
    cap = 2 * 2**30
    run = start(*flags, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap)))
    assert b"--neighbors" in run.communicate(("برف آمد. " * 30_000).encode(), timeout=120)[1]


@pytest.mark.parametrize("reading", ["log.jsonl", "< log.jsonl", "log.jsonl -o /dev/stdout"])
def test_output_is_not_appended_to_an_input(tmp_path, reading):
    (log := tmp_path / "log.jsonl").write_bytes(NEWS.read_bytes())
    done = shell(f"{BIN}/persum-read {reading} >> log.jsonl", tmp_path)
    assert (done.returncode, log.read_bytes()) == (2, NEWS.read_bytes())
    assert b"also an input" in done.stderr


@pytest.mark.parametrize("pipe", ["<({})", "/dev/stdin < <({})"])
def test_an_empty_pipe_by_any_name_replaces_no_content(target, pipe):
    command = f"{BIN}/persum-summarize {pipe} -o {target}"
    assert b"held no records" in shell(command.format("true"), target.parent).stderr
    assert target.read_text() == "earlier"
    assert shell(command.format(f"cat {NEWS}"), target.parent).returncode == 0
    assert target.read_text() != "earlier"
