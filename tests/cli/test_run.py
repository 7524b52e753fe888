"""What a command may rely on from its Run."""

import pytest

from persum_tools.cli.run import Run
from persum_tools.output.writer import JSONL
from tests.support import NEWS


@pytest.mark.parametrize(("files", "succeeds"), [([NEWS], True), ([NEWS, "no-such-file"], False)])
def test_after_success_follows_the_written_output(tmp_path, files, succeeds):
    target, seen = tmp_path / "out.jsonl", []

    def main(run):
        run.after_success(lambda: seen.append(target.read_bytes()))
        run.transform(None)

    Run("test", list(map(str, files)), {"output": str(target)}, JSONL, []).execute(main)
    assert seen == ([target.read_bytes()] if succeeds else [])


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
