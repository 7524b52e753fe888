"""The benchmarks' inputs, made from the corpora on first use and kept in build/bench."""

import json
import random
import re
import subprocess
from datetime import datetime, timedelta
from functools import cache, wraps
from itertools import count, cycle, islice

from persum_tools import summarize_records
from persum_tools.persian.sentences import split_sentences
from tests.support import ARTICLE_SETS, BIN, CORPORA, ROOT, read_jsonl

FOLDER = ROOT / "build" / "bench"
TOPICS = ROOT / "build" / "topics.jsonl"
BOOK_PDF = CORPORA / "files" / "justforfun.pdf"
_LETTERS = "ابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی"


def kept(suffix):
    """From a function that writes a file to one that gives its path, and writes it only once."""

    def decorate(write):
        @wraps(write)
        def path_of(*sizes):
            path = FOLDER / ("-".join([write.__name__, *map(str, sizes)]) + suffix)
            if not path.exists():
                FOLDER.mkdir(parents=True, exist_ok=True)
                write(unfinished := path.with_stem("unfinished"), *sizes)
                unfinished.rename(path)
            return path

        return path_of

    return decorate


def saved(make):
    """The same, from a generator of records."""

    @wraps(make)
    def write(path, *sizes):
        with open(path, "w", encoding="utf-8") as file:
            file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in make(*sizes))

    return kept(".jsonl")(write)


@cache
def _articles():
    return list(
        {record["text"]: record for name in ARTICLE_SETS for record in read_jsonl(CORPORA / f"{name}.jsonl")}.values()
    )


def _renamed(record, serial):
    """A copy in which one word in twenty is new, so that no cache has seen it and the vocabulary keeps growing."""
    words = record["text"].split(" ")
    for place in range(serial % 20, len(words), 20):
        number = serial * 1000 + place
        words[place] = "".join(_LETTERS[number >> shift & 31] for shift in range(0, 30, 5)) + re.sub(
            r"^\w+", "", words[place]
        )
    return {"id": f"copy-{serial}", "title": record["title"], "text": " ".join(words)}


def copies():
    """The articles without end, in an order in which any stretch is like any other."""
    return map(_renamed, cycle(random.Random(0).sample(_articles(), len(_articles()))), count())


@kept(".txt")
def one_article(path):
    record = read_jsonl(news())[0]
    path.write_text(f"{record['title']}\n\n{record['text']}\n", "utf-8")


@kept(".model")
def model(path):
    subprocess.run([BIN / "persum-fit", articles(), "-o", path], check=True)


@kept(".jsonl")
def group(path, number):
    subprocess.run([BIN / "persum-group", "--all", sentences(number), "-o", path], check=True)


@saved
def articles():
    return _articles()


@saved
def news():
    return [*read_jsonl(CORPORA / "farsnews.jsonl"), *read_jsonl(CORPORA / "varzesh3.jsonl")]


@saved
def ever_new(megabytes):
    left = megabytes * 10**6
    for serial, record in zip(count(), cycle(_articles())):
        yield (copy := _renamed(record, serial))
        if (left := left - len(copy["text"].encode())) < 0:
            return


@saved
def many_articles(number):
    return map(_renamed, islice(cycle(_articles()), number), count())


@saved
def sentences(number):
    """Articles with this many sentences in all, to be grouped with --all."""
    for copy in copies():
        spans = split_sentences(copy["text"])[:number]
        yield copy | {"text": copy["text"][: spans[-1][1]]}
        if not (number := number - len(spans)):
            return


@saved
def pairs(number):
    """Two overlapping stretches of 130 words from one article, a sentence a line."""
    chance = random.Random(0)
    long_ones = [words for record in _articles() if len(words := record["text"].split()) >= 260]

    def stretch(words, start):
        return " ".join(words[start : start + 130]).replace(". ", ".\n")

    starts = [(words, start) for words in long_ones for start in range(0, len(words) - 259, 13)]
    for serial, (words, start) in enumerate(chance.sample(starts, number)):
        yield {
            "id": serial,
            "summary": stretch(words, start),
            "references": [stretch(words, start + chance.randint(20, 130))],
        }


@saved
def long_pair(characters):
    """A summary and a reference of this length each, which share half their articles, and a source that has all."""
    texts = [record["text"] for record in islice(copies(), characters // 200)]
    summary, reference = "\n".join(texts)[:characters], "\n".join(texts[::2])[:characters]
    yield {"id": 1, "summary": summary, "references": [reference], "text": "\n".join(texts)[: 2 * characters]}


@saved
def summarized(number):
    """Articles with every third word of their opening as the summary."""
    return (copy | {"summary": " ".join(copy["text"].split()[:150:3])} for copy in islice(copies(), number))


@saved
def scores(number):
    """Three systems' scores, with a number of the user's own and a rating."""
    chance = random.Random(0)
    for serial in range(number):
        value = chance.random()
        yield {
            "id": serial // 3,
            "system": "abc"[serial % 3],
            "rouge": {"rouge2": dict.fromkeys("prf", value)},
            "own": value + chance.random(),
            "rating": chance.randint(1, 5),
        }


@saved
def dated(number):
    """An archive of 400 articles a day from 20 outlets. An article's next copy comes over a week later."""
    for serial, copy in enumerate(islice(copies(), number)):
        date = datetime(2020, 1, 1) + timedelta(days=serial / 400)
        yield copy | {"date": date.isoformat(), "outlet": f"outlet-{serial % 20}"}


@saved
def posts(number):
    """Channel posts, whose three days come again every week with some new words."""
    originals = sorted(read_jsonl(CORPORA / "channels.jsonl"), key=lambda post: post["date"])
    for serial, post in enumerate(islice(cycle(originals), number)):
        date = datetime.fromisoformat(post["date"]) - timedelta(weeks=serial // len(originals))
        copy = _renamed(post | {"title": None}, serial)
        yield copy | {"date": date.isoformat(), "outlet": post["outlet"]}


@saved
def labelled(number):
    """Articles with facts, and their first 60 words as the summary."""
    for article in read_jsonl(CORPORA / "facts.jsonl")[:number]:
        yield article | {"summary": " ".join(article["text"].split()[:60])}


@saved
def sweep_summaries():
    """What the default sweep of Pasokh Single scores."""
    from persum_tools.experiments.sweep import Sweep

    documents = read_jsonl(CORPORA / "pasokh-single.jsonl")
    for recipe in Sweep({}).recipes:
        options = {name: value for stage in recipe.settings("select").values() for name, value in stage.items()}
        for record in summarize_records(documents, **options):
            yield {name: record[name] for name in ("id", "summary", "references")}
