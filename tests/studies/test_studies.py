from itertools import product

import krippendorff
import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy import stats
from scipy.spatial.distance import cosine
from statsmodels.stats.anova import AnovaRM

from tests.support import SAMPLES

JUDGES, TOPICS, SYSTEMS = 3, 12, 4
RATINGS = np.random.default_rng(1).integers(1, 6, (JUDGES, TOPICS, SYSTEMS)) + np.array([0, 0, 1, 2])
BY_SYSTEM = stats.zscore(RATINGS.reshape(JUDGES, -1), axis=1).reshape(RATINGS.shape).mean(axis=0).T


def rows_of(ratings):
    return [
        {
            "judge": f"j{judge}",
            "topic": topic,
            "system": f"s{system}",
            "rating": None if np.isnan(value) else int(value),
            "documents": topic**2,
        }
        for (judge, topic, system), value in np.ndenumerate(ratings)
    ]


def by_table(result):
    return {
        name: [row for row in result.records if row["table"] == name]
        for name in {row["table"] for row in result.records}
    }


def anova(table):
    frame = pd.DataFrame(
        [(*place, value) for place, value in np.ndenumerate(table)], columns=["condition", "subject", "value"]
    )
    return AnovaRM(frame, "value", "subject", ["condition"]).fit().anova_table.iloc[0].tolist()


@pytest.fixture(scope="module")
def tables(pipe):
    return by_table(pipe(rows_of(RATINGS), "stats --ratings --clusters low=s0,s1;high=s2,s3 --cut 0.8"))


def test_judges(tables):
    one, other = RATINGS[0].ravel(), RATINGS[1].ravel()
    assert (tables["judges"][0]["mean"], tables["judges"][0]["deviation"]) == pytest.approx(
        (one.mean(), one.std(ddof=1))
    )
    similarity, *correlations = tables["agreement"][:4]
    assert similarity["value"] == pytest.approx(1 - cosine(one, other))
    for row, test in zip(correlations, (stats.pearsonr, stats.spearmanr, stats.kendalltau), strict=True):
        assert (row["value"], row["p"]) == pytest.approx(tuple(test(one, other)))
        assert row["significant"] == (row["p"] < 0.05)


def test_anovas(tables):
    for row, table in zip(tables["anova"], (RATINGS.reshape(JUDGES, -1), BY_SYSTEM), strict=True):
        assert [row[name] for name in ("F", "df", "df_error", "p")] == pytest.approx(anova(table))


def test_systems(tables):
    assert [row["mean_z"] for row in tables["systems"]] == pytest.approx(BY_SYSTEM.mean(axis=1))
    pair = tables["system_pairs"][2]
    both, one = (stats.ttest_rel(BY_SYSTEM[0], BY_SYSTEM[3], alternative=side).pvalue for side in ("two-sided", "less"))
    assert [pair[name] for name in ("p", "p_adjusted", "p_one_tailed", "p_one_tailed_adjusted")] == pytest.approx(
        [both, 6 * both, one, 6 * one]
    )
    assert pair["cosine"] == pytest.approx(1 - cosine(BY_SYSTEM[0], BY_SYSTEM[3]))
    assert tables["clusters"][0]["cosine"] == pytest.approx(
        1 - cosine(BY_SYSTEM[:2].mean(axis=0), BY_SYSTEM[2:].mean(axis=0))
    )


def test_topics(tables):
    scores = BY_SYSTEM.mean(axis=0)
    assert [row["summarizability"] for row in tables["topics"]] == pytest.approx(sorted(scores, reverse=True))
    z = stats.zscore(np.sort(scores)[::-1], ddof=1)
    assert [row["class"] for row in tables["topics"]] == np.select(
        [z > 0.8, z < -0.8], ["high", "low"], "agnostic"
    ).tolist()
    assert tables["documents_correlation"][0]["p"] == pytest.approx(
        stats.pearsonr(scores, np.arange(TOPICS) ** 2).pvalue
    )


def test_missing_ratings_are_counted_and_left_out(pipe):
    ratings = RATINGS.astype(float)
    ratings[0, 0, 0] = ratings[1, 5, 2] = ratings[2, -1, -1] = np.nan
    tables, by_judge = by_table(pipe(rows_of(ratings)[:-1], "stats --ratings")), ratings.reshape(JUDGES, -1)
    assert (tables["ratings"][0]["missing"], tables["agreement"][0]["n"]) == (3, 46)
    assert tables["anova"][0]["F"] == pytest.approx(anova(by_judge[:, ~np.isnan(by_judge).any(axis=0)])[0])
    for row in tables["alpha"]:
        assert row["value"] == pytest.approx(krippendorff.alpha(by_judge, level_of_measurement=row["level"]))


@pytest.mark.parametrize(
    "ratings",
    [
        np.full((2, 3, 2), 4),
        np.full((1, 1, 1), 4),
        np.full((2, 2, 2), np.nan),
        np.stack([RATINGS[0], RATINGS[0] * 0 + 4]),
    ],
)
def test_whatever_is_undefined_has_a_reason(pipe, ratings):
    undefined = [row for row in pipe(rows_of(ratings), "stats --ratings").records if None in row.values()]
    assert undefined
    assert all(row["reason"] for row in undefined)


@pytest.mark.parametrize(
    ("change", "message"),
    [({}, "a second rating for j0, 0, s0, after stdin:1"), ({"topic": "new", "rating": 8}, "not on the scale 1-7")],
)
def test_a_wrong_row_is_named(persum, change, message):
    rows = rows_of(RATINGS)
    result = persum("stats", "--ratings", stdin=[*rows, rows[0] | change], status=1)
    assert "stdin:145: " in result.errors
    assert message in result.errors
    assert result.output == b""


def test_tables_as_people_save_them(persum, tmp_path):
    clean = (SAMPLES / "ratings.csv").read_text("utf-8").splitlines()
    typed = [line.replace(",", "; ").translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")) for line in clean[1:]]
    (tmp_path / "typed.csv").write_text(
        "\r\n".join(["امتیازها، دی;;;;", "", clean[0].title().replace(",", " ;"), ";;;;", *typed]), "utf-8-sig"
    )
    workbook = openpyxl.Workbook()
    workbook.active.append(["notes"])
    sheet = workbook.create_sheet()
    for line in ["Ratings", "", *clean]:
        sheet.append([float(cell) if cell.isdigit() else cell for cell in ["", *line.split(",")]])
    assert sheet["B4"].value == sheet["B6"].value
    sheet.merge_cells("B4:B6")
    sheet.merge_cells("B1:F1")
    for header in (["topic", "title"], ["rating", "meaning"]):
        lookup = workbook.create_sheet()
        lookup.append(header)
        lookup.append([1, "a"])
    workbook.save(tmp_path / "typed.xlsx")
    expected = persum("stats", "--ratings", SAMPLES / "ratings.csv").output
    for name in ("typed.csv", "typed.xlsx"):
        assert persum("stats", "--ratings", tmp_path / name).output == expected


def test_questionnaire(pipe):
    answers = np.random.default_rng(2).integers(1, 7, (5, 3, 6))
    rows = [
        {
            "group": "g",
            "judge": judge,
            "text": f"T{text}",
            "question": f"Q{question + 1}",
            "answer": int(answers[judge, text, question]),
            "type": "ab"[text > 0],
        }
        for judge, text, question in product(range(5), range(3), range(6))
    ]
    tables = by_table(pipe(rows, "stats --questionnaire"))
    inverted = np.where(np.isin(np.arange(1, 7), (3, 5)), 7 - answers, answers)
    assert [row["deviation"] for row in tables["by_text_and_question"]] == pytest.approx(
        inverted.std(axis=0, ddof=1).ravel()
    )
    assert [row["mean"] for row in tables["by_question"]] == pytest.approx(inverted.mean(axis=(0, 1)))
    assert [row["mean_deviation"] for row in tables["by_text"]] == pytest.approx(
        inverted.std(axis=0, ddof=1).mean(axis=1)
    )
    assert [row["mean"] for row in tables["by_type"]] == pytest.approx([inverted[:, 0].mean(), inverted[:, 1:].mean()])
    assert tables["by_group"][0]["deviation"] == pytest.approx(inverted.std(ddof=1))
    other = by_table(pipe(rows, "stats --questionnaire --negative 1 --scale 0-10"))
    assert [row["mean"] for row in other["by_question"]][:3] == pytest.approx(
        np.abs([10, 0, 0] - answers.mean(axis=(0, 1))[:3])
    )


def test_a_name_typed_differently_is_the_same_name(persum):
    rows = [
        {"judge": name, "topic": place, "system": "s", "rating": 1} for place, name in enumerate(["Ab", "ab.", "ＡB"])
    ]
    assert persum("stats", "--ratings", stdin=rows).records[0]["judges"] == 1


def test_question_numbers_as_pandas_saves_them(persum):
    rows = [{"group": "g", "judge": "j", "text": "t", "question": number, "answer": 1} for number in (2.0, 3.0)]
    assert persum("stats", "--questionnaire", stdin=rows).records[-1]["mean"] == 3.5
    assert "2, 3, none" in persum("stats", "--questionnaire", "--negative", "33", stdin=rows, status=2).errors
    assert "--negative" in persum("stats", "--questionnaire", stdin=[rows[0] | {"question": "hard"}], status=2).errors


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["ratings.csv"], "add --ratings"),
        (["answers.csv"], "add --questionnaire"),
        (["ratings.csv", "--ratings", "--correction", "holm"], "ignores --correction"),
        (["news.jsonl", "--cut", "2"], "ignores --cut"),
        (["news.jsonl", "--pairs"], "persum-rouge"),
    ],
)
def test_the_wrong_mode_is_named(persum, arguments, remedy):
    assert remedy in persum("stats", SAMPLES / arguments[0], *arguments[1:], status=2).errors


def test_a_column_per_system_gets_one_message(persum):
    (line,) = persum(
        "stats", "--ratings", "--from", "csv", stdin="judge,topic,A,B\nj,1,2,3\nj,2,3,4\n", status=1
    ).errors.splitlines()
    assert "give each rating a row" in line
