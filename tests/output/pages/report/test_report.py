import base64
import re
import shutil

import numpy as np
import pytest
from matplotlib.figure import Figure

import persum_tools
from persum_tools.output.pages.report import results
from tests.support import ARTICLE, NEWS, SAMPLES, read_jsonl

MARKUP = '</script><img src=x onerror="document.title=1"><b>$\\frac$'
RECORDS = read_jsonl(NEWS)
NOISE = np.random.default_rng(0).normal(0, 0.02, (70, 30))
NOISE -= NOISE.mean(axis=1, keepdims=True)


def scored(means, budget="25%"):
    return [
        {"id": number, "system": name, "budget": budget, "rouge": {"rouge2": dict.fromkeys("prf", mean + noise)}}
        for (name, mean), own in zip(means.items(), NOISE.tolist(), strict=False)
        for number, noise in enumerate(own)
    ]


def section_of(rows):
    (section,) = results.sections("", rows, None)
    return section


@pytest.fixture(scope="module")
def sweep(pipe):
    return pipe(NEWS, "sweep --oracle", "stats", "report")


@pytest.mark.parametrize(
    ("means", "claim"),
    [
        ({"first": 0.2, "a": 0.3, "b": 0.4, "oracle": 0.9}, "“b” scores best, 40.0, and its lead is significant"),
        ({"first": 0.2, "a": 0.399, "b": 0.4}, "significantly ahead of the baseline but not of the runner-up"),
        ({"first": 0.399, "b": 0.4}, "“b” scores best, 40.0, but its lead is not significant"),
        ({"first": 0.4, "b": 0.3}, "the baseline “first” scores best, 40.0, and its lead is significant"),
        ({"a": 0.4, "b": 0.4, "c": 0.1}, "“a” ties with “b” for the best score, 40.0"),
        ({"a": 0.4, "b": 0.4}, "all 2 systems tie at 40.0"),
        ({"a": 0.4}, "At 25%, “a” scores 40.0"),
    ],
)
@pytest.mark.parametrize("flags", ["", "--pairs"])
def test_the_answer(pipe, means, claim, flags):
    (answer,) = section_of(pipe(scored(means), f"stats {flags}").records).answers
    assert answer.claim.endswith(claim + ".")


def test_statistics_with_no_tests_claim_no_significance(pipe):
    rows = [row for row in pipe(scored({"a": 0.1, "b": 0.4}), "stats").records if row["table"] == "scores"]
    (answer,) = section_of(rows).answers
    assert answer == ("At 25%, “b” scores best, 40.0.", "It leads the runner-up “a” by 30.0 (not tested).")


def test_a_chart_is_sorted_and_says_what_it_leaves_out(pipe):
    means = {"first": 0.1, "oracle": 0.9} | {f"s{number}": 0.2 + number / 1000 for number in range(65)}
    (chart,) = section_of(pipe(scored(means), "stats").records).parts[0].charts
    chart.draw(axes := Figure().subplots())
    labels = [text.get_text() for text in axes.get_yticklabels()]
    assert labels == [*(f"s{number}" for number in range(64, 4, -1)), "first (baseline)"]
    assert axes.get_xlim()[1] < 30
    assert "leaves out 5 weaker systems" in chart.caption
    assert "scores 90.0" in chart.caption


@pytest.mark.parametrize(("width", "height"), [(360, 640), (1280, 720)])
def test_the_first_screen_has_every_budgets_answer_and_tables_keep_their_headings(sweep, show, browser, width, height):
    find = show(sweep, (width, height))
    claims = find(".answers strong")
    assert [claim.text.split(",")[0] for claim in claims] == ["At 25%", "At 50%", "At 75%", "At 100%"]
    assert claims[-1].rect["y"] + claims[-1].rect["height"] < height
    assert browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")
    box = find(".scroll")[0]
    browser.execute_script("arguments[0].scrollTo(500, 500)", box)
    assert find("tbody td")[0].rect["y"] < box.rect["y"]
    assert (find("tbody td")[0].rect["x"], find("th")[1].rect["y"]) == pytest.approx(
        (box.rect["x"], box.rect["y"]), abs=1
    )


@pytest.mark.usefixtures("chromium_only")
def test_tables_print_whole(sweep, show, browser):
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    try:
        boxes = show(sweep)(".scroll")
        assert boxes
        assert all(box.rect["height"] >= box.find_element("tag name", "table").rect["height"] for box in boxes)
    finally:
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": ""})


@pytest.mark.parametrize(
    ("source", "stages", "phrases"),
    [
        (NEWS, ["sweep --methods first,pagerank", "stats --by id"], ["ROUGE-3 recall", "ROUGE-3 precision"]),
        (NEWS, ["select", "rouge --metrics rougeL"], ["ROUGE-L F"]),
        (NEWS, ["select", "rouge --metrics density"], ["Density"]),
        (SAMPLES / "ratings.csv", ["stats --ratings --from csv"], ["is rated best", "Documents per topic"]),
        (SAMPLES / "answers.csv", ["stats --questionnaire --from csv"], ["Mean answer"]),
        (SAMPLES / "extracts.jsonl", ["pyramid"], ["each annotator adds", "in document order"]),
        (ARTICLE, ["rank"], ["The sentence graph", "فلامینگو"]),
        (ARTICLE, ["select"], ["The summary by", "<mark>"]),
    ],
)
def test_every_kind_of_input(pipe, source, stages, phrases):
    page = pipe(RECORDS[:2] if source == NEWS else source, *stages, "report").text
    assert [phrase for phrase in phrases if phrase not in page] == []
    assert "://" not in page


def test_each_sentence_has_its_rank_and_the_kept_pieces_are_marked(pipe, show):
    sentences = [{"text": text, "score": score} for text, score in (("یک دو سه", 1), ("چهار", 3), ("پنج", 2))]
    record = {"sentences": sentences, "selected": [0], "excerpts": [[[0, 0, 2], [0, 6, 8]]], "summary": "یک سه"}
    find = show(pipe(record, "report"))
    assert [badge.text for badge in find(".shaded span")] == ["3", "1", "2"]
    assert [piece.text for piece in find("mark")] == ["یک", "سه"]


def test_a_pyramid_shows_its_sentences_by_tier(pipe, show):
    find = show(pipe({"sentences": ["یک", "دو", "سه"], "extracts": [[1, 2], [1]]}, "pyramid", "report"))
    assert [heading.text for heading in find("h3") if "Chosen" in heading.text] == [
        f"Chosen by {who}: 1 sentence" for who in ("2 of 2", "1 of 2", "nobody")
    ]
    assert [line.text for line in find(".shaded p")] == ["دو", "سه", "یک"]


def test_no_report_names_a_folder(persum, pipe, tmp_path):
    folder = tmp_path / "private"
    folder.mkdir()
    (folder / "plain.txt").write_text("برف آمد. راه بسته شد.", "utf-8")
    shutil.copy(SAMPLES / "ratings.csv", folder)
    systems = scored({str(folder / "a.jsonl"): 0.1, f"learned+weights={folder}/w.npz": 0.2})
    (folder / "s.jsonl").write_bytes(pipe(systems, "stats --pairs").output)
    (folder / "sizes.jsonl").write_bytes(persum("stats", folder / "plain.txt", "--by", "id").output)
    ranked = persum("summarize", folder / "plain.txt", "--format", "jsonl").records
    inputs = [folder / name for name in ("s.jsonl", "sizes.jsonl", "ratings.csv")]
    page = persum("report", "-", *inputs, "--figures", tmp_path / "figures", stdin=ranked + systems).text
    charts = [base64.b64decode(chart).decode() for chart in re.findall('base64,([^"]+)', page)]
    assert "plain.txt" in page
    assert not any("private" in text for text in (page, *charts, *map(str, (tmp_path / "figures").iterdir())))


def test_the_csv_of_persum_stats_is_refused_with_the_remedy(persum, pipe):
    sheet = pipe(scored({"a": 0.1}), "stats --format csv")
    (line,) = persum("report", "--from", "csv", stdin=sheet, status=1).errors.splitlines()
    assert "JSONL" in line


def test_a_users_text_stays_text(pipe, show, browser):
    ranked = pipe([record | {"title": MARKUP, "text": MARKUP + record["text"]} for record in RECORDS[:2]], "rank")
    find = show(pipe(ranked.records + scored({MARKUP: 0.4, "a": 0.1}), "report"))
    assert (find("b, script, img[src=x]"), find(".shaded")[0].value_of_css_property("direction")) == ([], "rtl")
    assert browser.execute_script("return [...document.images].filter(image => image.naturalWidth).length") == 5
    assert MARKUP in find("td")[0].text


@pytest.mark.parametrize(("kind", "opening"), [("svg", b"<?xml"), ("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_figures_are_saved(persum, tmp_path, kind, opening):
    persum("report", SAMPLES / "ratings.csv", "--figures", tmp_path / "new", "--figure-format", kind)
    assert [path.read_bytes().startswith(opening) for path in (tmp_path / "new").iterdir()] == [True] * 3


def ratings(**by_judge):
    """Each judge gives each system's ratings of the topics in order, with None for a gap."""
    return [
        {"judge": judge, "topic": topic, "system": system, "rating": rating}
        for judge, systems in by_judge.items()
        for system, own in systems.items()
        for topic, rating in enumerate(own)
    ]


def rating_answer(pipe, rows):
    return section_of(pipe(rows, "stats --ratings").records).answers[0]


def test_the_best_rated_system_is_quoted_by_what_ranks_it(pipe):
    rows = ratings(strict={"a": [3, 4, 3], "c": [1, 2, 1]}, lenient={"b": [6, 7, 7], "c": [6, 6, 7]})
    claim, support = rating_answer(pipe, rows)
    assert re.match(r"System “a” is rated best, with a mean z-score of 0\.90", claim)
    assert "“b” (0.33, " in support
    assert "The plain means put “b” first, with 6.67 against 3.33 for “a”" in support


@pytest.mark.parametrize(
    ("systems", "claim"),
    [
        ({"a": [5, 3, 4], "b": [3, 4, 5]}, "No system is rated best"),
        ({"a": [5, 3, 4], "b": [3, 4, 5], "c": [1, 1, 2]}, "tie for the best rating"),
        ({"a": [5, 3, 5], "b": [3, 4, 5]}, "but not significantly ahead"),
    ],
)
def test_no_rated_system_wins_by_a_tie_or_by_chance(pipe, systems, claim):
    assert claim in rating_answer(pipe, ratings(one=systems)).claim


def test_a_test_that_favours_the_rival_is_no_significant_lead(pipe):
    ahead, behind = [3, 4, 3, 4, 3, 4, 3, 4, *[None] * 8], [2, 3, 2, 3, 2, 3, 2, 2, *[7] * 8]
    support = rating_answer(pipe, ratings(one={"a": behind, "b": ahead})).support
    assert "is not significant over “b”" in support
    records = [
        {"id": number, "system": name, "metrics": {"chrf": value and value / 10}, "settings": {"rouge": {}}}
        for name, values in (("a", behind), ("b", ahead))
        for number, value in enumerate(values)
    ]
    rows = pipe(records, "stats")
    assert section_of(rows.records).answers[0].claim.endswith("but its lead is not significant.")
    assert "†" not in pipe(records, "stats --format table").text


def test_a_tie_on_another_metric_has_no_winner(pipe):
    def with_rouge1(means):
        rouge1 = [record["rouge"]["rouge2"] for record in scored(means)]
        records = scored({"a": 0.1, "b": 0.4, "c": 0.2})
        records = [own | {"rouge": own["rouge"] | {"rouge1": one}} for own, one in zip(records, rouge1, strict=True)]
        return section_of(pipe(records, "stats").records).parts[0].text

    assert with_rouge1({"a": 0.5, "b": 0.5, "c": 0.1}) == ""
    assert "“a” and “c”, tied on ROUGE-1" in with_rouge1({"a": 0.5, "b": 0.1, "c": 0.5})


@pytest.mark.parametrize(
    ("extracts", "said", "unsaid"),
    [
        ([[0, 1, 2], [0, 1, 3]], "those of weight 1 and 2 have 2 sentences each", "The largest tier is"),
        ([[0, 1], [2, 3]], "only 3 of the 4 that tie at weight 1", "No tier"),
        ([[0, 1, 2]], "1 annotator chose", "agree."),
        ([[0], [0]], "it also has 2 that nobody chose", "tie at"),
    ],
)
def test_a_pyramid_is_described_as_it_is(pipe, extracts, said, unsaid):
    built = pipe({"sentences": [*"abcdef"], "extracts": extracts, "ratio": 0.5}, "pyramid")
    (description,) = re.findall(r">\d annotators? chose.*", pipe(built, "report").text)
    assert (said in description, unsaid in description) == (True, False)
    assert pipe(built, "stats").records[-1]["shape_tied"] == ("each" in said)


@pytest.mark.parametrize("kind", ["scores", "ratings"])
def test_a_phone_shows_the_corrected_p_without_scrolling(pipe, show, browser, kind):
    names = ["pagerank+tfidf+keep-stopwords", "mt5-base-finetuned-persian-news", "first"]
    if kind == "scores":
        rows = pipe(scored(dict(zip(names, (0.3, 0.31, 0.2), strict=True))), "stats --pairs")
    else:
        rows = ratings(one=dict(zip(names, ([5, 3, 4], [3, 4, 6], [1, 1, 2]), strict=True)))
    show(pipe(rows, "report"), (360, 640))
    in_view = browser.execute_script(
        """return [...document.querySelectorAll("th")]
            .filter(th => th.getBoundingClientRect().right <= th.closest(".scroll").getBoundingClientRect().right + 1)
            .map(th => th.textContent.toLowerCase())"""
    )
    assert "corrected p" in in_view
    assert "uncorrected p" not in in_view


def test_a_ranked_article_keeps_its_direction_on_the_page_and_when_copied(pipe, show, browser):
    persian, english = "Sony تلویزیون 4K HDR را با C++ ساخت.", "Call of Duty: Modern Warfare is out."
    find = show(pipe({"title": "Sony و بازار ایران", "sentences": [persian, english, "خبر دیگر."]}, "rank", "report"))
    shown = [find("h2")[0], *find(".shaded p")[:2]]
    assert [element.value_of_css_property("direction") for element in shown] == ["rtl", "rtl", "ltr"]

    def from_the_left(element, *words):
        script = """const range = new Range(), text = arguments[0].firstChild, start = text.data.indexOf(arguments[1]);
            range.setStart(text, start); range.setEnd(text, start + 1); return range.getBoundingClientRect().x"""
        return sorted(words, key=lambda word: browser.execute_script(script, element, word))

    order = ["ساخت", "C", "+", "را", "4", "K", "HDR", "تلویزیون", "Sony"]
    assert from_the_left(shown[1], *order) == order
    copied = browser.execute_script(
        "getSelection().selectAllChildren(arguments[0]); return getSelection().toString()", shown[1]
    )
    assert copied.startswith("\u200fSony")


def test_a_summary_that_a_model_cut_into_pieces_is_shown_scored_and_judged(pipe):
    text = "بارش سنگین برف از بامداد امروز پنج جادهٔ کوهستانی استان را بست. مدرسه‌ها باز است."
    line = "بارش برف پنج جادهٔ استان را بست."
    record = {"id": "a", "text": text, "references": [line], "extracts": [[0], [0]]}
    (cut,) = persum_tools.summarize_records([record], words=8, llm=lambda prompt: f"{first_number(prompt)}: {line}")
    page = pipe(cut, "report").text
    assert re.findall("<mark>(.*?)</mark>", page) == ["بارش", "برف", "پنج جادهٔ", "استان را بست."]
    assert ("The summary by llm" in page, "ranked by learned" in page) == (True, True)
    assert pipe(cut, "rouge --metrics rougeLsum").record["rouge"]["rougeLsum"]["f"] == 1
    assert pipe(cut, "pyramid").record["pyramid"]["score"] == 1
    assert f">{line}</p>" in pipe(cut, "study --questionnaire").text


def first_number(prompt):
    return re.search(r"^\[(\d+)\] ", prompt, re.MULTILINE)[1]
