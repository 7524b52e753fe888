"""What -o does to files, and what it refuses to do."""

import gzip
import os
import stat
import subprocess

import pytest

from tests.support import ARTICLE, ENVIRONMENT, NEWS

as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can make a file of another owner")


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def target(tmp_path):
    (path := tmp_path / "out").write_text("earlier")
    return path


def shell(script):
    return subprocess.run(["bash", "-c", script], env=ENVIRONMENT, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("inputs", [[], ["-"], [NEWS, "-"]])
@pytest.mark.parametrize("flags", [["--format", "html"], ["--stories"], ["--skip-bad"], ["--jobs", "2"]])
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_empty_stdin_replaces_no_content(persum, target, inputs, flags):
    assert "stays as it was" in persum("summarize", *inputs, *flags, "-o", target, stdin="\n", status=1).errors
    assert (target.read_text(), os.listdir()) == ("earlier", ["out"])


def test_empty_input_may_make_a_file(persum, tmp_path):
    os.mkdir("inbox")
    for inputs in ([], [], ["inbox"]):
        persum("read", *inputs, "-o", "new")
    assert (tmp_path / "new").read_text() == ""


@pytest.mark.parametrize("way", ["/dev/stdout >>out", "/dev/fd/1 >>out", "/dev/fd/3 3>>out", "link >>out"])
def test_a_descriptor_is_appended_to(persum, target, way):
    os.symlink("/dev/stdout", "link")
    assert shell(f"persum-read '{ARTICLE}' -o {way}").returncode == 0
    assert target.read_text() == "earlier" + persum("read", ARTICLE).text


def test_a_named_pipe_stays_one(persum):
    os.mkfifo("pipe")
    assert shell(f"persum-read '{ARTICLE}' -o pipe & cat pipe").stdout == persum("read", ARTICLE).text
    assert stat.S_ISFIFO(os.stat("pipe").st_mode)


def test_a_read_only_file_is_kept(persum, target):
    target.chmod(0o444)
    assert "read-only" in persum("read", ARTICLE, "-o", target, status=1).errors
    assert (target.read_text(), os.listdir()) == ("earlier", ["out"])


@as_root
@pytest.mark.parametrize("may_give_away", [True, False])
def test_the_owner_is_kept(persum, target, monkeypatch, may_give_away):
    def refuse(*_):
        raise PermissionError

    os.chown(target, 12345, 12346)
    target.chmod(0o664)
    if not may_give_away:
        monkeypatch.setattr(os, "chown", refuse)
    persum("read", ARTICLE, "-o", target)
    status = target.stat()
    assert (status.st_uid, status.st_gid, stat.S_IMODE(status.st_mode)) == (12345, 12346, 0o664)
    assert (target.read_bytes(), os.listdir()) == (persum("read", ARTICLE).output, ["out"])


def test_a_replaced_file_is_newer_even_if_empty(persum, target):
    os.utime(target, (0, 0))
    persum("read", "--since", "1h", "-o", target, stdin={"text": "برف آمد.", "date": "2020-01-01"})
    assert (target.read_text(), target.stat().st_mtime > 0) == ("", True)


@pytest.mark.parametrize(
    ("command", "name", "format_name"),
    [
        ("summarize", "x.jsonl", "jsonl"),
        ("summarize", "x.json", "jsonl"),
        ("summarize", "x.HTM", "html"),
        ("summarize", "x.html.gz", "html"),
        ("summarize", "x.txt.gz", "text"),
        ("summarize", "x.2024", "text"),
        ("stats", "x.csv.gz", "csv"),
        ("stats", "x.tex", "latex"),
        ("summarize --format text", "x.csv", "text"),
    ],
)
def test_the_name_picks_the_format(persum, tmp_path, command, name, format_name):
    persum(*command.split(), NEWS, "-o", name)
    written = (tmp_path / name).read_bytes()
    expected = persum(*command.split(), NEWS, "--format", format_name).output
    assert (gzip.decompress(written) if name.endswith(".gz") else written) == expected


@pytest.mark.parametrize("name", ["x.csv", "x.pdf", "x.docx.gz"])
def test_a_name_that_promises_another_format_is_refused(persum, name):
    assert "--format" in persum("summarize", ARTICLE, "-o", name, status=2).errors
    assert os.listdir() == []


@pytest.mark.parametrize("ending", ["gz", "bz2", "xz", "zst"])
def test_a_compressed_model_opens(persum, tmp_path, ending):
    def vectors(name):
        persum("fit", NEWS, "--dimensions", 2, "-o", name)
        return persum("vectorize", ARTICLE, "--lsa", "--model", name).record["sentences"]

    name = f"model.{ending}"
    assert vectors(name) == vectors("model")
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:-99])
    assert "damaged" in persum("vectorize", ARTICLE, "--model", name, status=1).errors


def test_the_output_and_a_new_state_file_cannot_be_one(persum):
    assert "-o" in persum("summarize", NEWS, "--stories", "--state", "new", "-o", "new", status=2).errors


def test_a_partial_file_that_is_an_input_is_left_alone(persum, tmp_path):
    (partial := tmp_path / "out.partial").write_bytes(NEWS.read_bytes())
    persum("summarize", partial, "missing", "-o", "out", status=1)
    persum("summarize", partial, "-o", "out")
    assert partial.read_bytes() == NEWS.read_bytes()


@pytest.mark.parametrize(
    "arguments", ["-o loop", "-o loop/a", "loop -o out", "--model loop", "--pagerank --stopwords loop -o out"]
)
def test_a_loop_of_links_is_a_plain_error(persum, target, arguments):
    os.symlink("loop", "loop")
    errors = persum("summarize", ARTICLE, *arguments.split(), status=None).errors
    assert "loop" in errors.splitlines()[0]
    assert target.read_text() == "earlier"


@pytest.mark.parametrize("arguments", [f"summarize '{ARTICLE}'", "summarize --help", "--version"])
def test_a_closed_stdout_is_a_plain_error(arguments):
    done = shell(f"persum {arguments} >&-")
    assert done.returncode == 1
    assert done.stderr.endswith("the output is not open for writing; redirect it with >, or give -o FILE\n")


def test_closed_streams_do_not_disturb_the_output(persum, target):
    expected = persum("read", ARTICLE).text
    assert shell(f"persum-read missing '{ARTICLE}' 2>&-").stdout == expected
    assert shell(f"persum-read missing '{ARTICLE}' --skip-bad -o out <&- >&- 2>&-").returncode == 0
    assert target.read_text() == expected
