"""Flags, help, and the script in bin/."""

import os
import re
import shutil
import subprocess

import pytest

from persum_tools.cli.command import flags_of
from persum_tools.cli.commands import SUMMARIES, load
from persum_tools.cli.subjects import flags_by_subject
from tests.support import ARTICLE, NEWS, ROOT


def test_files_and_flags_come_in_any_order(persum, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(NEWS, "--odd")
    expected = persum("summarize", "--lead", "--words", 30, ARTICLE, NEWS).output
    assert persum("summarize", ARTICLE, "--words=۳۰", NEWS, "--lead").output == expected
    assert persum("summarize", "--words", 5, ARTICLE, "--lead", "--words", 30, "--", "--odd").output == expected


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("summarize --boilerplate", "--boilerplate is a flag of persum-normalize, not of this command; see"),
        ("rouge --baseline=a", "--baseline is a flag of persum-stats, not"),
        ("summarize --word 5", "there is no flag --word; did you mean --words?"),
        ("summarize --words many", "--words cannot be 'many'; give a whole number"),
        ("summarize --words", "'--words' requires an argument; see persum-summarize --help"),
        ("summarize --lead=1", "'--lead' does not take a value; see"),
        ("summarize -x", "there is no flag -x; see persum-summarize --help"),
        ("--words 5", "there is no flag --words; see persum --help"),
        ("--man a b", "--man takes one value"),
    ],
)
def test_wrong_flags_are_explained(persum, typed, message):
    assert message in persum(*typed.split(), status=2).errors


@pytest.mark.parametrize("value", ["-x", "--lead", "-", "--", "[b]"])
def test_a_value_may_look_like_a_flag(persum, value):
    assert persum("select", ARTICLE, "--first", "--system", value).record["system"] == value


def test_a_mistyped_flag_does_not_show_its_value(persum):
    assert "secret" not in persum("summarize", "--lmm=tool --key secret", status=2).errors


@pytest.mark.parametrize("name", SUMMARIES)
def test_help_has_every_flag_once_and_whole_and_a_few_first(persum, name, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    page = persum(name, "--help").text
    rows = re.findall(r"^│ (--\S+)", page, re.MULTILINE)
    assert sorted(rows) == sorted(["--help", "--version", *(flag.long_name for flag in flags_of(load(name)))])
    assert page.partition("╭─ ")[2].startswith("Common options")
    subject, flags = next(iter(flags_by_subject(name, load(name)).items()))
    assert subject == "Common options"
    assert len(flags) <= 10


def test_the_script_follows_links_without_readlink_f(tmp_path):
    (tools := tmp_path / "tools").mkdir()
    (tools / "readlink").write_text(f'#!/bin/sh\n[ $# = 1 ] && exec {shutil.which("readlink")} "$1"\n')
    (tools / "readlink").chmod(0o755)
    (tmp_path / "a b").mkdir()
    (tmp_path / "a b" / "far").symlink_to(ROOT / "bin" / "persum-split")
    (tools / "persum-split").symlink_to("../a b/far")
    (tmp_path / "folder").symlink_to(ROOT / "bin")
    for script in (tools / "persum-split", tmp_path / "folder" / "persum-split", "persum-split"):
        done = subprocess.run(
            ["/bin/sh", script, "--version"], cwd=tools, env={"PATH": f"{tools}:{os.defpath}"}, capture_output=True
        )
        assert done.stdout.startswith(b"persum-split ")
