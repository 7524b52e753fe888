import re
import shutil
import subprocess

import numpy as np
import pytest
from markdown_it import MarkdownIt

from persum_tools.output.tables.paths import short_names

NOISE = np.random.default_rng(0).normal(0, 0.01, (3, 30))
NOISE -= NOISE.mean(axis=1, keepdims=True)
MEANS = {"base": (0.3, 0.02, 4.0, 0.5), "near": (0.301, 0.05, 9.0, 0.6), "top": (0.4, 0.1, 2.0, 0.7)}


def records(names=MEANS, **fields):
    return [
        {
            "id": number,
            "system": name,
            "summary": "a b c",
            "rouge": {"rouge1": dict.fromkeys("prf", f + noise)},
            "metrics": {"repetition": repetition + noise, "density": density + noise},
            "bert": bert + noise,
            "settings": {"rouge": {}},
            **fields,
        }
        for name, (f, repetition, density, bert), own in zip(names, MEANS.values(), NOISE.tolist(), strict=True)
        for number, noise in enumerate(own)
    ]


def grid(result):
    """The cells of Markdown tables, without their intervals."""
    lines = [line.strip("|").split("|") for line in result.text.splitlines() if line.startswith("| ")]
    return [[re.sub(r" ±[\d.]+", "", cell).strip() for cell in line] for line in lines]


def test_best_first_in_bold_with_marks_against_the_baseline(pipe):
    assert grid(pipe(records(), "stats --baseline base --value bert --format md")) == [
        ["System", "Words", "ROUGE-1", "Repetition ↓", "Density", "bert"],
        ["top", "3", "**40.0**†", "10.0†", "2.00†", "**70.0**†"],
        ["near", "3", "30.1", "5.0†", "9.00†", "60.0†"],
        ["base (baseline)", "3", "30.0", "**2.0**", "4.00", "50.0"],
    ]


def test_the_margin_is_half_the_interval(pipe):
    row = pipe(records(), "stats").records[0]
    assert f"30.0 ±{50 * (row['f_high'] - row['f_low']):.1f} " in pipe(records(), "stats --format table").text


def test_letters_name_the_rows_beaten(pipe):
    _, *lines = grid(pipe(records(), "stats --pairs --format md"))
    assert [line[:1] + line[2:] for line in lines] == [
        ["(a) top", "**40.0**<sup>b,c</sup>", "10.0", "2.00"],
        ["(b) near", "30.1", "5.0<sup>a</sup>", "9.00"],
        ["(c) base", "30.0", "**2.0**<sup>a,b</sup>", "4.00"],
    ]


def test_with_no_flag_only_a_clear_winner_is_marked(pipe):
    assert [line[2] for line in grid(pipe(records(), "stats --format md"))[1:]] == ["**40.0**†", "30.1", "30.0"]
    assert [line[2] for line in grid(pipe(records()[:60], "stats --format md"))[1:]] == ["**30.1**", "30.0"]


def test_the_oracle_comes_last_and_never_wins(pipe):
    _, first, _, last = grid(pipe(records(["a", "b", "oracle"]), "stats --format md"))
    assert (first[2], last[0], last[2]) == ("**30.1**", "oracle (ceiling)", "40.0")


def test_unanswered_references_get_a_column(pipe):
    assert [line[2] for line in grid(pipe(records()[:-2], "stats --format md"))] == ["Unanswered", "2", "0", "0"]


def test_a_table_for_each_budget_unless_each_system_has_one(pipe):
    text = pipe(records(budget="25%") + records(budget="50%"), "stats --format md").text
    assert re.findall("### (.*)", text) == ["25%", "50%"]
    assert pipe(records(budget="25%"), "stats --by budget --format md").text.startswith("### 25%\n")
    mixed = pipe(records(budget="25%")[:60] + records(budget="9 words")[60:], "stats --baseline base --format md")
    assert [line[1] for line in grid(mixed)] == ["Budget", "9 words", "25%", "25%"]
    assert "†" in mixed.text.splitlines()[2]


def test_systems_kept_apart_share_no_table(pipe):
    assert re.findall("### (.*)", pipe(records(), "stats --by system --format md").text) == list(MEANS)


def test_a_correlation_over_three_systems_is_not_called_significant(pipe):
    lines = {tuple(line[:3]): line[4] for line in grid(pipe(records(), "stats --human bert --format md"))}
    assert lines["ROUGE-1", "Systems", "3"] == "1.00"
    assert lines["ROUGE-1", "Summaries", "90"].endswith("†")


def test_markdown_renders_as_one_table(pipe):
    text = pipe(records(["a|b", "<i>", "*c*"]), "stats --pairs --format md").text
    rendered = MarkdownIt("commonmark").enable("table").render(text)
    assert (rendered.count("<td"), "<i>" in rendered, "<em>" in rendered) == (15, False, False)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex (Debian: texlive-latex-recommended)")
@pytest.mark.parametrize("packages", ["booktabs", "booktabs,graphicx"])
def test_latex_compiles(pipe, tmp_path, packages):
    awkward = records(["[a]_&%$#", r"*{b}~^\c<|>", "mt5"], budget="25%")[:-1]
    tables = [pipe(awkward, f"stats {flag} --format latex").text for flag in ("--pairs --human bert", "--baseline mt5")]
    opening = rf"\documentclass{{article}}\usepackage{{{packages}}}\begin{{document}}"
    (tmp_path / "a.tex").write_text("\n".join([opening, *tables, r"\end{document}"]))
    done = subprocess.run(["pdflatex", "-halt-on-error", "a.tex"], cwd=tmp_path, capture_output=True, input=b"")
    assert done.returncode == 0, done.stdout.decode()
    assert "graphicx" not in packages or b"Overfull" not in done.stdout


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["/home/me/my runs/a.jsonl:3", "org/model", "/"], ["a.jsonl:3", "org/model", "/"]),
        (["/x/one/out.txt", "/x/two/out.txt", "/x/b.txt"], ["one/out.txt", "two/out.txt", "b.txt"]),
        (["/x/a", "a"], ["x/a", "a"]),
        (["learned+weights=/x/c++/w.npz+tf", r"C:\Users\me\a.txt"], ["learned+weights=w.npz+tf", "a.txt"]),
    ],
)
def test_folders_are_cut_as_far_as_names_stay_apart(names, expected):
    assert list(map(short_names(names).get, names)) == expected
