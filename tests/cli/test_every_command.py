"""The behaviour that all commands share, tested on each of them."""

import gzip
import os
import pty
import subprocess
import tomllib

import pytest

from persum_tools import __version__
from persum_tools.cli.commands import SUMMARIES
from tests.support import ENVIRONMENT, NEWS, ROOT, read_jsonl, to_jsonl

FLAGS = {
    "group": ["--by", "topic"],
    "sweep": ["--methods", "lead,pagerank", "--budgets", "30%"],
    "fit": ["--dimensions", "2"],
    "train": ["--folds", "0"],
}
RECORDS = [record | {"summary": record["text"][:200]} for record in read_jsonl(NEWS)[:4]]
GOOD = to_jsonl(RECORDS)
WITH_BAD_LINE = to_jsonl(RECORDS[:2]) + b'{"id": "odd-one", "text": 7}\n' + to_jsonl(RECORDS[2:])
RECORD_BY_RECORD = "read normalize split vectorize graph rank select summarize rouge pyramid".split()

every_command = pytest.mark.parametrize("name", SUMMARIES)


@pytest.fixture
def run(persum, name):
    return lambda *arguments, **options: persum(name, *FLAGS.get(name, ()), *arguments, **options)


def process(name, *arguments, **options):
    command = [ROOT / "bin" / f"persum-{name}", *FLAGS.get(name, ()), *arguments]
    return subprocess.run(
        command, **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": ENVIRONMENT, **options}
    )


def test_commands_scripts_and_links_agree():
    programs = {"persum", *(f"persum-{name}" for name in SUMMARIES)}
    assert set(tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]) == programs
    assert set(os.listdir(ROOT / "bin")) == programs


def test_persum_lists_the_commands(persum):
    assert all(name in persum().text for name in SUMMARIES)
    assert "summarize" in persum("sumarize", status=2).errors


@every_command
def test_help_and_version(persum, name):
    assert persum(name, "--help").text.startswith("Example:\n")
    assert persum(name, "--version").text == f"persum-{name} {__version__}\n"


@every_command
@pytest.mark.parametrize("wrong", [["--no-such-flag"], ["--from", "nothing"], ["--since", "lately"], ["-o"]])
def test_usage_errors(run, wrong):
    result = run(*wrong, stdin=GOOD, status=2)
    assert (result.output, result.errors.count("\n")) == (b"", 1)


@every_command
def test_files_folders_and_stdin_give_the_same(run, name, tmp_path):
    (tmp_path / "in" / "b").mkdir(parents=True)
    (tmp_path / "in" / "b" / "later.jsonl.gz").write_bytes(gzip.compress(to_jsonl(RECORDS[2:])))
    (tmp_path / "in" / "a.jsonl").write_bytes(to_jsonl(RECORDS[:2]).decode().replace("\n", "\r\n").encode("utf-16"))
    (tmp_path / "in" / ".hidden.jsonl").write_text("not read")
    expected = run(stdin=GOOD)
    assert expected.output
    assert expected.errors == ""
    assert run("-", stdin=gzip.compress(b"\xef\xbb\xbf\n " + GOOD)).output == expected.output
    if name not in ("train", "rouge"):  # one weighs each file, and the other names the system after the folder
        assert run(tmp_path / "in").output == expected.output


@every_command
def test_empty_input_is_no_records(run, name):
    if name in ("fit", "train"):
        assert run(stdin=" \n", status=1).output == b""
    else:
        output = run(stdin=" \n").output
        assert output.startswith(b"<!doctype") if name in ("report", "study") else output == b""


@every_command
def test_a_bad_record_costs_only_itself(run):
    result = run(stdin=WITH_BAD_LINE, status=1)
    assert result.output == run(stdin=GOOD).output
    (line,) = result.errors.splitlines()
    assert "stdin:3: id odd-one: text must be a string;" in line
    assert run("--skip-bad", stdin=WITH_BAD_LINE).errors == result.errors
    run("--skip-bad", stdin=b"{broken\n", status=1)


@every_command
def test_output_is_replaced_only_on_success(run, tmp_path):
    (target := tmp_path / "out").write_text("earlier")
    target.chmod(0o600)
    expected = run(stdin=GOOD).output
    run("-o", target, stdin=WITH_BAD_LINE, status=1)
    assert (target.read_text(), (tmp_path / "out.partial").read_bytes()) == ("earlier", expected)
    assert run("-o", target, stdin=GOOD).output == b""
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (expected, 0o600)
    assert sorted(os.listdir(tmp_path)) == ["out"]


@every_command
def test_empty_stdin_replaces_no_content(run, tmp_path):
    (target := tmp_path / "out").write_text("earlier")
    run("-o", target, status=1)
    assert target.read_text() == "earlier"


@every_command
def test_a_missing_file_is_named(run):
    assert "no-such-file.txt: No such file" in run("no-such-file.txt", NEWS, status=1).errors


@every_command
def test_as_a_process_in_the_c_locale(run, name):
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = process(name, input=GOOD, env={"PATH": os.defpath, "XDG_DATA_HOME": os.environ["XDG_DATA_HOME"], **locale})
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout if name in ("fit", "train") else done.stdout == run(stdin=GOOD).output


@every_command
def test_a_terminal_on_stdin_gets_help(name):
    terminal, device = pty.openpty()
    done = process(name, stdin=device, timeout=60)
    os.close(terminal), os.close(device)
    assert done.stdout.startswith(b"Example:")


@every_command
def test_a_closed_pipe_ends_quietly(name):
    reading, writing = os.pipe()
    os.close(reading)
    done = process(name, input=GOOD, stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("name", RECORD_BY_RECORD)
def test_unknown_fields_pass_through_in_order(run):
    extra = {"count": 2**70 + 1, "deep": {"list": [None, 1.5, -(3**50)]}, "odd": "a\u2028b\x9b"}
    result = run("--format", "jsonl", stdin=[record | extra for record in RECORDS])
    assert [record["id"] for record in result.records] == [record["id"] for record in RECORDS]
    assert [{name: record[name] for name in extra} for record in result.records] == [extra] * 4
    assert len(result.text.splitlines()) == 4
