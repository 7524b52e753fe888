"""The manual's examples run, and it agrees with the code."""

import json
import re
import sys

import jsonschema
import pytest

from persum_tools.cli.command import flags_of
from persum_tools.cli.commands import SUMMARIES, load
from persum_tools.intake.formats import READERS
from persum_tools.ranking.methods import METHODS
from tests.docs.pages import PAGES, blocks, run
from tests.support import NEWS, ROOT

SHELL_EXAMPLE = re.compile(r"^```sh\n(.*?)^```\n(?:\s*^```text\n(.*?)^```)?", re.DOTALL | re.MULTILINE)


def is_shown_by(shown, printed):
    """A line of `…` stands for any lines. Spaces at the ends of lines do not count."""
    lines = [line.rstrip() for line in shown.rstrip().splitlines()]
    pattern = "".join(r"(?:.*\n)*" if line.strip() == "…" else re.escape(line) + r" *\n" for line in lines)
    return re.fullmatch(pattern, printed.rstrip() + "\n") is not None


@pytest.mark.parametrize(
    ("shown", "expected"),
    [("a\nb\nc", True), ("a\n…", True), ("…\nb\n…", True), ("a\nb", False), ("a…", False), ("b\n…", False)],
)
def test_omitted_lines(shown, expected):
    assert is_shown_by(shown, "a\nb\nc\n") == expected


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        pytest.param(code, shown, id=f"{page}: {code[:40]}")
        for page, text in PAGES.items()
        for code, shown in SHELL_EXAMPLE.findall(text)
    ],
)
def test_shell_examples(folder, code, shown):
    printed = run(["bash", "-e", "-o", "pipefail", "-c", code], folder).stdout
    assert not shown or is_shown_by(shown, printed.decode()), f"it prints:\n{printed.decode()}"


@pytest.mark.parametrize("code", blocks("python"), ids=lambda code: code[:40])
def test_python_examples(folder, code):
    assert run([sys.executable, "-c", code], folder).stdout


def test_the_command_reference_is_current():
    assert run([sys.executable, "scripts/command_reference.py"], ROOT).stdout.decode() == PAGES["commands.md"], (
        "run make docs"
    )


def test_every_method_and_reader_is_explained():
    assert [name for name in METHODS if f"`--{name}`" not in PAGES["methods.md"]] == []
    assert [name for name in READERS if f"`{name}`" not in PAGES["input.md"]] == []


def test_the_manual_names_only_flags_that_exist():
    known = {name for command in SUMMARIES for flag in flags_of(load(command)) for name in flag.names}
    named = {flag for text in PAGES.values() for flag in re.findall(r"`[^`\n]*?(--[a-z-]+)[^`\n]*`", text)}
    of_ocrmypdf, of_an_example = {"--force-ocr", "--sidecar"}, {"--longest"}
    assert named - known - of_ocrmypdf - of_an_example - {"--help"} == set()


def test_links_lead_somewhere():
    for name, text in PAGES.items():
        for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
            path = (ROOT if name == "README.md" else ROOT / "docs") / (target or name)
            assert path.exists(), (name, target)
            if anchor:
                headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings], (
                    name,
                    anchor,
                )


@pytest.mark.parametrize(
    "stages",
    [
        [
            "normalize",
            "split",
            "vectorize",
            "graph",
            "rank --explain",
            "select",
            "rouge --metrics rougeW,rougeSU4",
            "pyramid",
        ],
        ["group --stories", "vectorize --lsa", "graph", "summarize --diversity --format jsonl"],
        ["sweep --methods lead,oracle"],
    ],
)
def test_output_fits_the_schema(pipe, stages):
    validator = jsonschema.Draft202012Validator(json.loads((ROOT / "docs" / "record.schema.json").read_text()))
    for record in pipe(NEWS, *stages).records:
        validator.validate(record)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("persum su", "summarize"),
        ("persum rank --pag", "--pagerank"),
        ("persum-select --format h", "html"),
        ("persum-select --format = h", "html"),
        ("persum-sweep --format =", "jsonl"),
        ("persum select --format=h", "--format=html"),
    ],
)
def test_bash_completion(persum, folder, typed, offered):
    ask = f'COMP_WORDS=({typed}); COMP_CWORD={typed.count(" ")}; _persum "$COMP_WORDS"; echo "${{COMPREPLY[@]}}"'
    assert run(["bash", "-c", persum("--completion", "bash").text + ask], folder).stdout.decode().split() == [offered]


def test_man_pages(persum, tmp_path):
    persum("--man", tmp_path)
    assert len(list(tmp_path.iterdir())) == len(SUMMARIES) + 1
    assert r"\-\-pagerank" in (tmp_path / "persum-rank.1").read_text()
