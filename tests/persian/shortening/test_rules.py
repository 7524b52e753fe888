"""Every rule's own examples, with the rule and without it."""

import re
from pathlib import Path

import pytest

from persum_tools.persian import shortening
from persum_tools.persian.shortening import bylines, rules
from persum_tools.persian.shortening.rules import RULES
from tests.persian.shortening.reading import shortest_clear_line
from tests.support import ROOT

FIRES = [
    pytest.param(rule, text, line, id=f"{name}-{place}")
    for name, rule in RULES.items()
    for place, (text, line) in enumerate(rule.fires.items())
]
SPARES = [
    pytest.param(rule, text, id=f"{name}-{place}")
    for name, rule in RULES.items()
    for place, text in enumerate(rule.spares)
]


def switch_off(rule, monkeypatch):
    monkeypatch.setattr(rule, "regex", re.compile("(?!)"))


@pytest.mark.parametrize(("rule", "text", "line"), FIRES)
def test_a_rule_gives_its_line(rule, text, line):
    assert shortest_clear_line(text) == line


@pytest.mark.parametrize(("rule", "text", "line"), FIRES)
def test_switching_a_rule_off_would_fail_that_test(rule, text, line, monkeypatch):
    switch_off(rule, monkeypatch)
    assert shortest_clear_line(text) != line


@pytest.mark.parametrize(("rule", "text"), SPARES)
def test_a_rule_makes_no_difference_to_a_near_miss(rule, text, monkeypatch):
    with_rule = shortest_clear_line(text)
    switch_off(rule, monkeypatch)
    assert shortest_clear_line(text) == with_rule


def test_every_rule_has_a_gloss_and_examples_of_both_kinds():
    assert [name for name, rule in RULES.items() if not (rule.gloss and rule.fires and rule.spares)] == []


def test_no_pattern_stands_outside_a_rule():
    sources = {path.name: path.read_text("utf-8") for path in Path(shortening.__file__).parent.glob("*.py")}
    compiling = re.compile(r"\b(?:pattern|lazy|re\.[a-z]+)\(")
    assert [name for name, source in sources.items() if compiling.search(source)] == ["rules.py"]
    assert sum(len(re.findall(r"\bRule\(\n", source)) for source in sources.values()) == len(RULES)


def test_the_guides_new_rule_works(monkeypatch):
    (code,) = re.findall(r"```py\n(.*?),\n```", (ROOT / "docs" / "shortening.md").read_text("utf-8"), re.DOTALL)
    monkeypatch.setattr(rules, "RULES", {})
    rule = eval(code, vars(bylines))
    assert all(shortest_clear_line(text) != line for text, line in rule.fires.items())
    monkeypatch.setattr(bylines, "HEADERS", (*bylines.HEADERS, rule))
    assert all(shortest_clear_line(text) == line for text, line in rule.fires.items())
    assert all(shortest_clear_line(text) == text for text in rule.spares)
