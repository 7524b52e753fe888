"""Files that judges send back. Those in tests/data were saved in Chromium from each release's pages."""

import pytest

from tests.support import DATA, read_jsonl

KEY = read_jsonl(DATA / "0.2.0.key.jsonl")
RATINGS, PICKS, ANSWERS = (
    read_jsonl(DATA / f"0.2.0.{kind}.jsonl") for kind in ("ratings", "extracts", "questionnaire")
)
LATER = {"saved": "2099-01-01T00:00:00Z"}
OTHER_STUDY = {"study": "0" * 12}
each_release = pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])


def changed(rows, **fields):
    return [row | fields for row in rows]


def table(result, name, *columns):
    return [tuple(row.get(column) for column in columns) for row in result.records if row["table"] == name]


@each_release
def test_saved_picks_open(persum, release):
    snow, lake = persum("pyramid", DATA / f"{release}.extracts.jsonl", DATA / "0.2.0.key.jsonl").records
    assert (snow["id"], snow["type"], snow["annotators"]) == ("snow", "social", ["مریم"])
    assert (snow["pyramid"]["weights"], lake["pyramid"]["weights"]) == ([1, 0, 1, 0], [1, 0])
    assert snow["text"].count("\n") == 1


@each_release
def test_saved_ratings_open(persum, release):
    files = DATA / f"{release}.ratings.jsonl", DATA / "0.2.0.key.jsonl"
    result = persum("stats", "--ratings", *files)
    assert table(result, "systems", "system", "mean_rating") == [("better", 6), ("worse", 2)]
    assert "better" in persum("report", *files).text


def test_saved_answers_of_0_1_0_open(persum):
    result = persum("stats", "--questionnaire", DATA / "0.1.0.questionnaire.jsonl")
    assert dict(table(result, "by_text", "text", "mean")) == pytest.approx(
        {"lake better": 26 / 6, "lake worse": 3, "snow better": 26 / 6, "snow worse": 3}
    )


def test_a_questionnaire_does_not_pool_systems(pipe):
    result = pipe(ANSWERS + KEY, "stats --questionnaire")
    assert table(result, "by_group", "system", "n", "mean") == [("better", 12, pytest.approx(26 / 6)), ("worse", 12, 3)]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("stamp", "is_noted"),
    [({"revision": 2, "saved": "2001-01-01T00:00:00Z"}, False), (LATER | {"sheet": "phone", "judge": "مر يم"}, True)],
    ids=["clock put back", "another browser"],
)
def test_the_latest_save_wins_whole(pipe, stamp, is_noted, order):
    latest = changed(RATINGS[:1], rating=None, **stamp) + changed(RATINGS[1:], rating=4, **stamp)
    result = pipe((RATINGS + latest + RATINGS + KEY)[::order], "stats --ratings")
    assert table(result, "judges", "n", "mean") == [(3, 4)]
    assert ("if they are two people" in result.errors) == is_noted


def test_namesakes_in_two_groups_are_two_people(pipe):
    result = pipe(KEY + ANSWERS + changed(ANSWERS, sheet="other", group="teachers"), "stats --questionnaire")
    assert set(table(result, "by_group", "group")) == {("all",), ("teachers",)}


def test_studies_stay_apart_unless_pooled(pipe):
    second = changed(KEY, **OTHER_STUDY) + changed(RATINGS, sheet="other", judge="علی", rating=1, **OTHER_STUDY)
    apart = pipe(KEY + RATINGS + second, "stats --ratings")
    assert table(apart, "judges", "study", "mean") == [(OTHER_STUDY["study"], 1), (RATINGS[0]["study"], 4)]
    assert "--pool" in apart.errors
    assert table(pipe(KEY + RATINGS + second, "stats --ratings --pool"), "ratings", "study", "judges") == [(None, 2)]


def test_old_and_new_files_can_be_pooled(pipe):
    old = changed(read_jsonl(DATA / "0.1.0.ratings.jsonl"), judge="علی")
    result = pipe(old + RATINGS + KEY, "stats --ratings --pool")
    assert table(result, "ratings", "judges", "topics", "systems", "missing") == [(2, 2, 2, 0)]


def test_ids_that_differ_only_in_case_stay_apart(pipe):
    key = [row for row in KEY if row["key_for"] == "ratings"]
    key = [row | {"meaning": row["meaning"] | {"topic": topic}} for row, topic in zip(key, "aaAA", strict=True)]
    assert table(pipe(key + RATINGS, "stats --ratings"), "ratings", "topics") == [(2,)]


def test_picks_of_one_text_join_across_pages_but_not_across_texts(pipe):
    old = read_jsonl(DATA / "0.1.0.extracts.jsonl")[:1]
    again = changed(PICKS[:1], sheet="other", judge="مريم", **LATER, **OTHER_STUDY)
    known = KEY + PICKS[:1] + again + changed(old, judge="علی", extracts=[[1, 3]])
    assert pipe(known + changed(KEY, **OTHER_STUDY), "pyramid").record["extracts"] == [[1, 3], [0, 2]]
    other_text = [row | OTHER_STUDY | {"meaning": row["meaning"] | {"sentences": [*"abcd"]}} for row in KEY]
    assert len(pipe(known + other_text, "pyramid").records) == 2


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_two_studies_that_share_a_text_overwrite_nothing(pipe, release):
    again = changed(PICKS[:1], sheet="other", extracts=[[1, 3]], **LATER, **OTHER_STUDY)
    first = read_jsonl(DATA / f"{release}.extracts.jsonl")[:1]
    result = pipe(KEY + changed(KEY, **OTHER_STUDY) + first + again, "pyramid")
    assert [record["extracts"] for record in result.records] == [[[0, 2]], [[1, 3]]]
    assert len({record["study"] for record in result.records}) == 2
    assert "each study has its own pyramid of snow" in result.errors


@each_release
@pytest.mark.parametrize("picked", [[1], [0, 1, 3]], ids=["unfinished", "over the budget"])
def test_picks_of_another_size_are_no_annotation(pipe, release, picked):
    snow, lake = changed(read_jsonl(DATA / f"{release}.extracts.jsonl"), judge="علی", sheet="other")
    result = pipe([*KEY, *PICKS, snow | {"extracts": [picked]}, lake], "pyramid")
    assert {record["id"]: record["pyramid"]["annotators"] for record in result.records} == {"snow": 1, "lake": 2}
    assert f"علی's picks from snow ({len(picked)} sentences for 2) are left out" in result.errors


@pytest.mark.parametrize(
    ("later", "groups"),
    [
        ({"answer": 1}, {"teachers", "students"}),
        ({}, {"students"}),
        ({"answer": 1, "corrected": "group"}, {"students"}),
    ],
    ids=["a namesake", "the same answers", "a correction"],
)
def test_namesakes_who_shared_a_sheet_of_0_2_0_both_count(pipe, later, groups):
    rows = changed(ANSWERS, group="teachers") + changed(ANSWERS, group="students", revision=2, **LATER, **later)
    result = pipe(KEY + rows, "stats --questionnaire")
    assert {group for (group,) in table(result, "by_group", "group")} == groups
    assert ("corrected the group" in result.errors) == (len(groups) == 1)


def test_a_judge_of_0_1_0_is_not_counted_twice(persum):
    old = read_jsonl(DATA / "0.1.0.extracts.jsonl")
    assert "keep one file" in persum("pyramid", stdin=old + changed(old, judge="مريم"), status=1).errors


def test_picks_need_their_key_only_for_ids(pipe):
    result = pipe(PICKS, "pyramid")
    assert [record["pyramid"]["weights"] for record in result.records] == [[1, 0, 1, 0], [1, 0]]
    assert "codes stand for the texts' ids" in result.errors


@pytest.mark.parametrize(
    ("rows", "remedy"),
    [
        (RATINGS, "add its key file"),
        (changed(RATINGS, study="../other"), "as the page saved it"),
        (KEY + changed(RATINGS, saved="lately"), "as the page saved it"),
        (KEY + changed(RATINGS, rating=9), "not on the scale"),
        (KEY + RATINGS + changed(RATINGS, rating=1), "keep one of the files"),
        (KEY + ANSWERS, "give it to persum-stats --questionnaire"),
        (KEY + PICKS, "give it to persum-pyramid"),
    ],
)
def test_no_statistics_come_of_doubtful_files(persum, rows, remedy):
    result = persum("stats", "--ratings", stdin=rows, status=1)
    assert (result.output, remedy in result.errors) == (b"", True)


def test_the_files_of_0_3_0_open(persum):
    def files(kind):
        return DATA / f"0.3.0.{kind}.jsonl", DATA / "0.3.0.key.jsonl"

    picks = persum("pyramid", *files("extracts")).record
    assert (picks["id"], picks["annotators"], picks["pyramid"]["weights"]) == ("snow", ["مریم"], [1, 0, 1, 0])
    ratings = persum("stats", "--ratings", *files("ratings"))
    assert table(ratings, "systems", "system", "mean_rating") == [("better", 6), ("worse", 6)]
    answers = persum("stats", "--questionnaire", *files("questionnaire"))
    assert table(answers, "by_group", "system", "group", "n") == [("better", "الف", 6), ("worse", "الف", 6)]
