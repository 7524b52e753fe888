"""The judges' real ratings give the figures that Parvandeh, Lahiri and Boroumand (2016) print in tables 1 to 8."""

import pytest

from tests.support import CORPORA, needs_corpora

pytestmark = needs_corpora
TABLE_8 = """
-1.60 -0.23 -0.74 -1.55 -0.11 -0.25 1.05 0.71 0.31 -0.18 0.49 0.48 0.61 0.06 0.21 0.45 0.32 0.19 0.43 -0.22
-0.48 0.40 0.22 -0.62 0.05 -0.25 -0.92 0.55 0.53 0.11 0.17 -0.05 -0.62 0.30 0.48 -0.25 -0.31 -0.16 0.11 -0.15
-0.05 0.72 0.60 0.35 -0.56 -0.28 0.02 -0.29 -0.59 0.55
"""
"""Topics 601-AH to 650-AH."""


@pytest.fixture(scope="module")
def table(persum):
    rows = persum("stats", "--ratings", CORPORA / "paper-ratings.csv", "--clusters", "old=1,2;graph=3,4").records
    return lambda name: [row for row in rows if row["table"] == name]


@pytest.mark.parametrize(
    ("measure", "printed"),
    [
        ("cosine", "0.94 0.91 0.91"),
        ("pearson", "0.35 0.14 0.12*"),
        ("spearman", "0.30 0.13* 0.05*"),
        ("kendall", "0.23 0.10* 0.04*"),
    ],
)
def test_tables_1_to_4(table, measure, printed):
    rows = [row for row in table("agreement") if row["measure"] == measure]
    assert [f"{row['value']:.2f}" + "*" * (row.get("significant") is False) for row in rows] == printed.split()


def test_table_5(table):
    printed = [(4.61, 1.47), (4.84, 1.53), (4.51, 1.62)]
    assert [(round(row["mean"], 2), round(row["deviation"], 2)) for row in table("judges")] == printed


def test_table_6(table):
    assert [round(row["mean_z"], 3) for row in table("systems")] == [-0.155, -0.069, 0.140, 0.084]


def test_table_7(table):
    assert [round(row["cosine"], 2) for row in table("system_pairs")] == [0.61, 0.34, 0.38, 0.30, 0.30, 0.91]
    assert round(table("clusters")[0]["cosine"], 2) == 0.38


def test_table_8(table):
    by_topic = sorted(table("topics"), key=lambda row: int(row["topic"]))
    assert [f"{row['summarizability']:.2f}" for row in by_topic] == TABLE_8.split()


def test_the_systems_differ_and_the_judges_do_not(table):
    assert {row["over"]: row["p"] < 0.05 for row in table("anova")} == {"judges": False, "systems": True}


def test_of_the_papers_three_pairs_one_survives_bonferroni(table):
    def differing(p):
        return [row["system"] + row["other"] for row in table("system_pairs") if row[p] < 0.05]

    assert differing("p_one_tailed") == ["13", "14", "23"]
    assert differing("p_one_tailed_adjusted") == differing("p_adjusted") == ["13"]
