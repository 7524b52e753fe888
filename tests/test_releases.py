"""What users stored with a release opens in every later one. The files in tests/data are never made again.

Those of 0.2.0 and 0.3.0 come from samples/: the model, the weights and the records from news.jsonl, and the state and the
stories from one digest of inbox/. The studies' files are tested in studies/test_saved_studies.py.
"""

import shutil

import numpy as np
import pytest

from tests.support import DATA, read_jsonl

each_release = pytest.mark.parametrize("release", ["0.2.0", "0.3.0"])


def made_by(method, release):
    return [
        record for record in read_jsonl(DATA / f"{release}.jsonl") if record["settings"]["rank"]["method"] == method
    ]


def unprocessed(records):
    return [{name: record[name] for name in ("id", "title", "text")} for record in records]


def of_sentences(records, field):
    return np.array([sentence[field] for record in records for sentence in record["sentences"]])


@pytest.mark.parametrize("name", ["0.1.0", "0.2.0", "0.2.0.stories", "0.3.0", "0.3.0.stories"])
def test_records_are_read_whole(persum, name):
    path = DATA / f"{name}.jsonl"
    assert persum("read", path).records == read_jsonl(path)


@each_release
def test_stored_summaries_score_as_they_did(persum, release):
    stored = read_jsonl(DATA / f"{release}.jsonl")
    unscored = [{name: own for name, own in record.items() if name not in ("rouge", "metrics")} for record in stored]
    for then, now in zip(stored, persum("rouge", "--metrics", "rouge2,chrf", stdin=unscored).records, strict=True):
        assert now["summary"] == then["summary"]
        assert now["rouge"]["rouge2"] == pytest.approx(then["rouge"]["rouge2"])
        assert now["metrics"] == pytest.approx(then["metrics"])


@each_release
def test_the_model_gives_the_vectors_that_it_gave(persum, release):
    stored = made_by("strength", release)
    made = persum("vectorize", "--lsa", "--model", DATA / f"{release}.model", stdin=unprocessed(stored)).records
    assert of_sentences(made, "vector") == pytest.approx(of_sentences(stored, "vector"), abs=1e-4)


@each_release
def test_the_weights_rank_as_they_did(persum, release):
    """Not to the digit, since the features depend on the shipped model."""
    stored = made_by("learned", release)
    made = persum("rank", "--weights", DATA / f"{release}.weights", stdin=unprocessed(stored)).records
    assert np.corrcoef(of_sentences(made, "score"), of_sentences(stored, "score"))[0, 1] > 0.99


@each_release
def test_the_state_remembers_what_was_reported(persum, release, tmp_path):
    state = shutil.copy(DATA / f"{release}.state", tmp_path)
    reported = [
        {"id": source["id"], "title": source["title"], "text": story["text"][source["start"] : source["end"]]}
        for story in read_jsonl(DATA / f"{release}.stories.jsonl")
        for source in story["sources"]
    ]
    new = {"id": "new", "text": "کتابخانهٔ شهر باز شد."}
    story = persum("summarize", "--stories", "--state", state, "--format", "jsonl", stdin=[*reported, new]).record
    assert story["summary"] == new["text"]
