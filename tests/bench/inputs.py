"""The benchmarks' inputs, made from the corpora on first use and kept in build/bench."""

import json
import random
import re
from functools import cache, wraps
from itertools import count, cycle, islice

from persum_tools import summarize_records
from persum_tools.persian.sentences import split_sentences
from tests.support import ARTICLE_SETS, CORPORA, ROOT, read_jsonl

FOLDER = ROOT / "build" / "bench"
TOPICS = ROOT / "build" / "topics.jsonl"
_LETTERS = "ابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی"


def saved(make):
    """From a generator of records to a function that gives the path of their file."""

    @wraps(make)
    def path_of(*sizes):
        path = FOLDER / f"{'-'.join([make.__name__, *map(str, sizes)])}.jsonl"
        if not path.exists():
            FOLDER.mkdir(parents=True, exist_ok=True)
            with open(unfinished := path.with_suffix(".tmp"), "w", encoding="utf-8") as file:
                file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in make(*sizes))
            unfinished.rename(path)
        return path

    return path_of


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


def one_article():
    record, path = read_jsonl(news())[0], FOLDER / "article.txt"
    path.write_text(f"{record['title']}\n\n{record['text']}\n", "utf-8")
    return path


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
    for serial, record in enumerate(cycle(random.Random(0).sample(_articles(), len(_articles())))):
        copy = _renamed(record, serial)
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
def sweep_summaries():
    """What the default sweep of Pasokh Single scores."""
    from persum_tools.experiments.sweep import Sweep

    documents = read_jsonl(CORPORA / "pasokh-single.jsonl")
    for recipe in Sweep({}).recipes:
        options = {name: value for stage in recipe.settings("select").values() for name, value in stage.items()}
        for record in summarize_records(documents, **options):
            yield {name: record[name] for name in ("id", "summary", "references")}
