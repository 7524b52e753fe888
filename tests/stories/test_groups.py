import random
from collections import Counter, defaultdict
from itertools import combinations

import igraph
import pytest

from tests.support import CORPORA, NEWS, needs_corpora, read_jsonl

RECORDS = read_jsonl(NEWS)


def member_ids(group):
    return [source["id"] for source in group["sources"]]


def stories_by_article(stories):
    return {
        own["id"]: number
        for number, story in enumerate(stories)
        for source in story["sources"]
        for own in [source, *source.get("reprints", ())]
    }


def test_by_field_from_unsorted_input_in_date_order(pipe):
    groups = pipe(RECORDS[::-2] + RECORDS[::2], "group --by topic", "normalize", "split").records
    assert [group["id"] for group in groups] == ["library", "saffron", "metro", "snow"]
    snow = groups[-1]
    assert (member_ids(snow), "references" in snow) == (["snow-1", "snow-2", "snow-3"], False)
    for source, record in zip(snow["sources"], RECORDS, strict=False):
        assert (snow["text"][source["start"] : source["end"]], source["url"]) == (record["text"], record["url"])
    assert all(
        snow["sources"][own["source"]]["start"] <= own["start"] < snow["sources"][own["source"]]["end"]
        for own in snow["sentences"]
    )


def test_calendars_mix_and_one_undated_member_keeps_the_input_order(pipe):
    dates = ["2027-01-02T06:00:00Z", "۱۲ دی ۱۴۰۵ ساعت ۹:۰۰", "Fri, 01 Jan 2027 23:00:00 GMT", "1405/9/30"]
    records = [{"id": number, "text": "برف", "Published": date} for number, date in enumerate(dates)]
    assert member_ids(pipe(records, "group --all").record) == [3, 2, 1, 0]
    assert member_ids(pipe([*records, {"id": 4, "text": "برف"}], "group --all").record) == [0, 1, 2, 3, 4]


def test_first_follows_the_concatenation_and_lead_the_sources(pipe):
    records = [{"text": "a1\na2\na3"}, {"text": "b1\nb2"}]
    assert [
        pipe(records, f"summarize --all --{method} --sentences 3").text.split() for method in ("first", "lead")
    ] == [["a1", "a2", "a3"], ["a1", "a2", "b1"]]


@pytest.mark.parametrize("flags", ["--by topic", "--all --summaries", "--stories"])
def test_summarize_equals_the_pipe(pipe, flags):
    assert (
        pipe(NEWS, f"summarize {flags} --words 40 --format jsonl").records
        == pipe(NEWS, f"group {flags}", "summarize --words 40 --format jsonl").records
    )


def test_summaries_are_the_members_own_or_made_at_the_default_budget(pipe):
    members = [pipe(RECORDS[0], "select --last --sentences 1").record, RECORDS[1] | {"summary": "gold"}]
    group = pipe(members, "group --all --summaries", "select").record
    assert group["text"] == f"{members[0]['summary']}\n\n{pipe(RECORDS[1], 'select').record['summary']}"
    assert group["system"] == "learned+summaries"


def test_qrels(pipe, tmp_path):
    (tmp_path / "qrels").write_text(
        "601 0 snow-1 1\n601 0 metro-1 0\n602 0 snow-1 1\n602 0 metro-2 2\n602 0 absent 1\n"
    )
    groups = pipe(NEWS, f"group --qrels {tmp_path}/qrels").records
    assert {group["id"]: member_ids(group) for group in groups} == {"601": ["snow-1"], "602": ["snow-1", "metro-2"]}


def test_a_member_without_the_field_is_a_bad_record(persum):
    assert (
        "no topic to group by" in persum("group", "--by", "topic", stdin=[RECORDS[0], {"text": "a"}], status=1).errors
    )


def test_stories(pipe):
    reprints = [
        RECORDS[3] | {"id": f"copy-{number}", "date": "1405/10/13", "text": RECORDS[3]["text"] + " انتهای پیام"}
        for number in range(2)
    ]
    stories = pipe([*reprints, *RECORDS, {"id": "empty", "text": ""}], "group --stories").records
    assert list(map(member_ids, stories)) == [
        ["metro-1", "metro-2"],
        ["snow-1", "snow-2", "snow-3"],
        ["saffron-1", "saffron-2"],
        ["library-1"],
        ["empty"],
    ]
    assert [copy["id"] for copy in stories[0]["sources"][0]["reprints"]] == ["copy-0", "copy-1"]
    assert stories[1]["title"] in [record["title"] for record in RECORDS[:3]]


def test_a_story_far_larger_than_the_neighbourhood_stays_whole(pipe):
    chance, words = random.Random(0), " ".join(record["text"] for record in RECORDS[:3]).split()
    assert len(pipe([{"text": " ".join(chance.sample(words, 80))} for _ in range(400)], "group --stories").records) == 1


@needs_corpora
@pytest.mark.parametrize("strangers", [0, 200])
def test_stories_find_pasokhs_topics(pipe, strangers):
    others = [
        record
        for name in ("farsnews", "varzesh3", "namnak", "wikipedia")
        for record in read_jsonl(CORPORA / f"{name}.jsonl")
    ]
    records = read_jsonl(CORPORA / "pasokh-multi.jsonl") + random.Random(7).sample(others, strangers)
    truth = [record.pop("topic", record["id"]) for record in records]
    stories = pipe(records, "group --stories --story-threshold 0.04").records
    found = stories_by_article(stories)
    index = igraph.compare_communities(
        [found[record["id"]] for record in records], list(map(truth.index, truth)), "adjusted_rand"
    )
    assert index >= (0.85 if strangers else 0.9)


def test_a_group_keeps_the_sentences_and_vectors_that_users_bring(pipe):
    members = [{"text": "یک. دو."}, {"sentences": ["سه. چهار.", "پنج"]}]
    assert pipe(members, "summarize --all --first --ratio 1").text == "یک.\nدو.\nسه. چهار.\nپنج\n"
    members = [{"sentences": [{"text": "a", "vector": vector}]} for vector in ([1, 0], [1, 1], [0, 1])]
    assert pipe(members, "group --all", "select --strength --sentences 1").record["selected"] == [1]


@needs_corpora
def test_stories_are_the_labelled_events(pipe):
    days = defaultdict(dict)
    for record in read_jsonl(CORPORA / "events.jsonl"):
        days[record["date"][:10]][record["id"]] = record
    outcomes = Counter()
    for day in days.values():
        story_of = stories_by_article(pipe(list(day.values()), "group --stories").records)
        for one, other in combinations(day.values(), 2):
            is_same = bool(one["event"]) and one["event"] == other["event"]
            if is_same or not (one["theme"] and one["theme"] == other["theme"]):
                outcomes[is_same, story_of[one["id"]] == story_of[other["id"]]] += 1
    right, wrong, missed = outcomes[True, True], outcomes[False, True], outcomes[True, False]
    assert right / (right + wrong) >= 0.9
    assert right / (right + missed) >= 0.7


def test_like_news_of_two_provinces_stays_apart(pipe):
    text = "مدیرکل بهزیستی استان {} از افتتاح مرکز توان‌بخشی خبر داد. {}"
    rests = [record["text"][:200] for record in (RECORDS[3], RECORDS[5])]
    for provinces, stories in ((("گیلان", "گیلان"), 1), (("گیلان", "کرمان"), 2)):
        assert (
            len(
                pipe(
                    [{"text": text.format(*own)} for own in zip(provinces, rests, strict=True)], "group --stories"
                ).records
            )
            == stories
        )


def test_an_outlets_boilerplate_joins_nothing(pipe):
    footer = "برای دریافت تازه‌ترین خبرهای روز در کانال تلگرام و صفحهٔ اینستاگرام خبرنامهٔ شهر عضو شوید و نظر بدهید"
    records = [{"title": own["title"], "text": f"{own['text'][:90]}\n{footer}"} for own in RECORDS[0:8:3] + RECORDS[7:]]
    assert len(pipe(records, "group --stories").records) == 4


@pytest.mark.parametrize("outlets", [("یک", "یک"), ("یک", "دو")])
def test_one_stock_description_joins_no_items(pipe, outlets):
    titles = ("ویدیو: آتش بازار بزرگ مهار شد", "استاندار استعفا کرد")
    text = "برای دیدن ویدیو روی پیوند زیر بزنید."
    records = [{"title": title, "outlet": outlet, "text": text} for title, outlet in zip(titles, outlets, strict=True)]
    assert sorted(story["title"] for story in pipe(records, "group --stories").records) == sorted(titles)
