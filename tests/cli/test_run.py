"""What a command may rely on from its Run."""

import pytest

from persum_tools.cli.run import Run
from persum_tools.core.errors import PersumError
from persum_tools.output.writer import JSONL
from tests.support import NEWS


@pytest.mark.parametrize(("files", "succeeds"), [([NEWS], True), ([NEWS, "no-such-file"], False)])
def test_before_keeping_is_called_only_on_success_and_before_the_file_is_replaced(tmp_path, files, succeeds):
    target, seen = tmp_path / "out.jsonl", []
    target.write_text("earlier")

    def main(run):
        run.before_keeping(lambda: seen.append(target.read_text()))
        run.transform(None)

    Run("test", list(map(str, files)), {"output": str(target)}, JSONL, []).execute(main)
    assert seen == (["earlier"] if succeeds else [])
    assert (target.read_text() != "earlier") == succeeds


def test_the_file_stays_if_what_must_go_with_it_fails(tmp_path):
    (target := tmp_path / "out.jsonl").write_text("earlier")

    def fail():
        raise PersumError("the state cannot be written")

    def main(run):
        run.before_keeping(fail)
        run.transform(None)

    with pytest.raises(PersumError):
        Run("test", [str(NEWS)], {"output": str(target)}, JSONL, []).execute(main)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize("flags", [[], ["--stories", "--top", 15]])
@pytest.mark.parametrize(
    "inputs", [["folder"], ["none.jsonl"], ["header.csv"], ["array.json"], ["folder", "none.jsonl"]]
)
def test_empty_input_replaces_no_content(persum, tmp_path, monkeypatch, inputs, flags):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder").mkdir()
    for name, content in {"none.jsonl": "", "header.csv": "id,text\n", "array.json": "[]"}.items():
        (tmp_path / name).write_text(content)
    (target := tmp_path / "digest.html").write_text("earlier")
    assert "held no records" in persum("summarize", *inputs, *flags, "-o", target, status=1).errors
    assert target.read_text() == "earlier"
    persum("summarize", *inputs, NEWS, *flags, "-o", target)
    assert target.read_text() != "earlier"


def test_one_cause_gives_one_message_and_a_count(persum):
    records = [{"id": number, "text": number} for number in range(1200)] + [{"text": "a"}, {"references": [1]}]
    first, other, count = persum("read", stdin=records, status=1).errors.splitlines()
    assert "stdin:1: id 0: text must be a string;" in first
    assert "stdin:1202" in other
    assert "1,199 more of this kind (text must be a string): stdin:2, stdin:3, " in count
    assert len(persum("read", "--all-errors", stdin=records, status=1).errors.splitlines()) == 1201


def test_a_few_of_a_kind_are_all_named(persum):
    assert [line.split(": ")[1] for line in persum("read", *"abc", status=1).errors.splitlines()] == [*"abc"]


@pytest.mark.parametrize("flags", [[], ["--all"]])
def test_since_needs_a_date_in_some_record(persum, tmp_path, flags):
    command, undated = ["summarize", "--since", "24h", *flags], {"text": "برف آمد.", "when": "2020-01-01"}
    assert "--date-field" in persum(*command, "-o", tmp_path / "out", stdin=undated, status=1).errors
    assert not (tmp_path / "out").exists()
    assert persum(*command, "--date-field", "when", stdin=undated).text == ""
    assert persum(*command, stdin=[undated, {"text": "باران آمد.", "date": "2020-01-01"}]).text == "برف آمد.\n"


def test_an_id_in_a_cause_does_not_make_it_another_kind(persum):
    records = [{"id": "snow-1", "summary": "a"}, *({"id": name, "summary": "a"} for name in "abcdef")]
    errors = persum("rouge", "--references", NEWS, stdin=records, status=1).errors
    assert "5 more of this kind" in errors


def test_until_needs_a_date_too(persum):
    assert "--until found no date" in persum("read", "--until", "24h", stdin={"text": "برف آمد."}, status=1).errors
