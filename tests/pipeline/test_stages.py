import pytest

from tests.support import NEWS


def test_a_users_own_fields_are_never_overwritten(pipe):
    own = {"system": "crm", "budget": 500, "excerpts": ["a"], "sections": ["sport"], "start": "May", "end": "June"}
    selected = pipe({"text": "برف آمد.", **own}, "select", "select --lead --ratio 1").record
    assert [selected[f"original_{name}"] for name in ("system", "budget", "excerpts")] == ["crm", 500, ["a"]]
    assert (selected["sections"], selected["system"]) == (["sport"], "lead")
    (source,) = pipe({"text": "برف آمد.", **own}, "group --all").record["sources"]
    assert (source["original_start"], source["original_end"], source["start"]) == ("May", "June", 0)
    assert (source["system"], source["budget"]) == ("crm", 500)


@pytest.mark.parametrize("method", ["--learned", "--first", "--pagerank"])
def test_piped_output_is_that_of_one_process_to_the_byte(pipe, method):
    piped = pipe(NEWS, "split", f"rank {method}", "select --max-similarity 0.5")
    assert piped.output == pipe(NEWS, f"summarize {method} --max-similarity 0.5 --format jsonl").output
