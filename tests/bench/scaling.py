"""The parts of `make bench` that set PerSum beside itself: on more cores, and on more input."""

import shlex

from tests.bench import files, inputs
from tests.bench.measuring import CALLS, Command, at_most, cost, faster, in_turns, slower

_MOST_GROWTH = 12
_SOURCE_METRICS = "novel1,novel2,coverage,density,compression,repetition,unsupported_numbers"
# Stands in for a model: it answers with the first three sentences of its prompt.
_MODEL = shlex.quote(r"sed -nE 's/^\[([0-9]+)\] /\1: /p' | awk 'NR <= 3'")
_STATE = inputs.FOLDER / "trial.state"

# What grows, the command, what makes its input, and the larger size. The smaller one is a tenth of that.
GROWING = [
    ("kB of a book, `--ratio 0.3`", "persum-summarize --ratio 0.3 {}", files.text, 35_000),
    ("kB of a book, `--words 200`", "persum-summarize --words 200 {}", files.text, 7_000),
    ("kB of a book, `--whole-sentences`", "persum-summarize --whole-sentences --ratio 0.3 {}", files.text, 7_000),
    ("kB of a book, `--sections`", "persum-summarize --sections --words 60 {}", files.markdown, 7_000),
    ("kB of a book, Python's `summarize`", CALLS + """ summarize {} '{{"ratio": 0.3}}'""", files.text, 7_000),
    ("kB of a book, Python's `split`", CALLS + " split {}", files.text, 35_000),
    ("kB of plain text with headings", "persum-read {}", files.text, 35_000),
    ("kB of Markdown", "persum-read {}", files.markdown, 7_000),
    ("kB of a web page", "persum-read {}", files.page, 2_000),
    ("kB of Word", "persum-read {}", files.word, 7_000),
    ("kB of EPUB", "persum-read {}", files.epub, 7_000),
    ("kB of EPUB, Python's `read`", CALLS + " read {}", files.epub, 7_000),
    ("pages of PDF", "persum-read {}", files.pdf, 500),
    ("rows of Parquet, `--text-field A,B`", "persum-read --text-field title,text {}", files.parquet, 20_000),
    ("rows of Arrow", "persum-read {}", files.arrow, 20_000),
    ("rows of .ods", "persum-read {}", files.ods, 5_000),
    ("Telegram posts", "persum-read {}", files.telegram, 20_000),
    ("CSV columns", "persum-read {}", files.wide_csv, 20_000),
    ("characters in one pair, ROUGE", "persum-rouge {}", inputs.long_pair, 1_000_000),
    ("characters in one pair, Python's `rouge`", CALLS + " rouge {}", inputs.long_pair, 1_000_000),
    ("characters in one pair, chrF", "persum-rouge --metrics chrf {}", inputs.long_pair, 1_000_000),
    (
        "characters, metrics of the source",
        f"persum-rouge --metrics {_SOURCE_METRICS} {{}}",
        inputs.long_pair,
        1_000_000,
    ),
    ("pairs, chrF", "persum-rouge --metrics chrf {}", inputs.pairs, 5_000),
    ("articles, metrics of the source", f"persum-rouge --metrics {_SOURCE_METRICS} {{}}", inputs.summarized, 3_000),
    *(
        (f"pairs, `--tokenizer {name}`", f"persum-rouge --tokenizer {name} {{}}", inputs.pairs, 5_000)
        for name in ("xlsum", "pn-summary", "whitespace")
    ),
    (
        "scores, `--value`, bootstrap, LaTeX",
        "persum-stats --value own --test bootstrap --format latex {}",
        inputs.scores,
        30_000,
    ),
    ("scores, `--human`", "persum-stats --value own --human rating {}", inputs.scores, 30_000),
    ("scores, Python's `stats`", CALLS + " stats {}", inputs.scores, 30_000),
    ("dated articles, `--story-threshold`", "persum-group --stories --story-threshold 0.04 {}", inputs.dated, 3_000),
    (
        "dated articles, `--top`, `--watch`, `--state`",
        f"rm -f {_STATE}; persum-summarize --stories --top 15 --watch <(echo تهران; echo نفت) --state {_STATE} {{}}",
        inputs.dated,
        3_000,
    ),
    (
        "dated articles, `--speaker`, `--timeline`, `--until`",
        "persum-summarize --stories --speaker 'وزیر' --timeline --until 2021-01-01 --format html {}",
        inputs.dated,
        3_000,
    ),
    (
        "channel posts, `--format eml`",
        "persum-summarize --stories --top 15 --words 60 --format eml {}",
        inputs.posts,
        6_000,
    ),
    (
        "kB of a book, `--cite`, `--depth`",
        "persum-summarize --sections --depth 2 --cite --words 60 {}",
        files.markdown,
        7_000,
    ),
    ("kB of a book, `--llm`", f"persum-summarize --words 200 --llm {_MODEL} {{}}", files.text, 7_000),
    ("articles, `--metrics facts`", "persum-rouge --metrics facts {}", inputs.labelled, 2_000),
    ("dated articles, Python's `summarize_stories`", CALLS + " summarize_stories {}", inputs.dated, 3_000),
]


def growth():
    for name, command, make, size in GROWING:
        times = in_turns(command.format(make(size)), command.format(make(size // 10)), seconds=1.5)
        yield slower(f"{size:,} / {size // 10:,} {name}", *times, _MOST_GROWTH)


def stories():
    small, large = (cost(f"persum-summarize --stories --format html {inputs.dated(size)}") for size in (2_000, 20_000))
    yield slower("digest of 20,000 / 2,000 dated articles, `--stories`", large.seconds, small.seconds, _MOST_GROWTH)
    yield at_most("its memory", "", large.megabytes, 2000, " MB")


def asking():
    """All of a run under --llm is counted, even the stand-in's own processes."""
    articles = inputs.many_articles(500)
    (seconds,) = in_turns(f"persum-summarize --words 200 --skip-bad --llm {_MODEL} {articles}")
    yield at_most("`--llm`, for each of 500 articles", f"{seconds:.1f} s", 1000 * seconds / 500, 20, " ms")


def scaling():
    command = f"persum-summarize {inputs.ever_new(40)}"
    times = in_turns(Command(f"{command} --jobs 2", cores=2), Command(command, cores=2))
    yield faster("40 MB, `--jobs 2` / `--jobs 1`", *times, 1.6)
    small, large = cost(command), cost(f"persum-summarize {inputs.ever_new(400)}")
    ratio = large.megabytes / small.megabytes
    yield at_most("memory, 400 MB / 40 MB of ever-new words", f"{large.megabytes:.0f} MB", ratio, 1.2, "×")
    for method in ("learned", "pagerank"):
        small, large = (cost(f"persum-summarize --all --{method} {inputs.sentences(size)}") for size in (10**4, 10**5))
        yield slower(f"one group, 100,000 / 10,000 sentences, `--{method}`", large.seconds, small.seconds, _MOST_GROWTH)
        yield at_most("its memory", "", large.megabytes, 1000, " MB")
    small, large = (
        cost(f"persum-fit {inputs.many_articles(size)} -o {inputs.FOLDER}/trial.model") for size in (3400, 34_000)
    )
    yield slower("persum-fit at ten times the corpus: time", large.seconds, small.seconds, 10)
    yield at_most("the same: memory", f"{large.megabytes:.0f} MB", large.megabytes / small.megabytes, 10, "×")
    for flags in ("--strength", "--pagerank --neighbors 20"):
        used = cost(f"persum-summarize {inputs.sentences(20_000)} --all --lsa --model {inputs.model()} {flags}")
        yield at_most(f"LSA graph of 20,000 sentences, `{flags}`", f"{used.seconds:.1f} s", used.megabytes, 1000, " MB")
