import doctest
from pathlib import Path

import pytest

from persum_tools.persian import lexicon
from persum_tools.persian.lexicon import entries, pattern, respell, word_set


def test_the_modules_example_runs():
    assert doctest.testmod(lexicon) == (0, 2)


@pytest.mark.parametrize("typed", ["رئیس‌کل", "رييس كل", "رئیسکل", "رییس\xa0کل"])
def test_ordinary_spelling_matches_however_the_text_was_typed(typed):
    assert pattern("{roles}").fullmatch(respell(typed))
    assert pattern("رئیس _ کل  # a comment, with {no-list}").fullmatch(respell(typed))
    assert respell(typed) in word_set("roles")
    assert len(respell(typed)) == len(typed)


def test_counts_in_braces_are_no_lists():
    assert pattern(r"(?: {roles} _ ){1,2}").fullmatch("معاون وزیر")


@pytest.mark.parametrize("path", sorted(Path(lexicon.__file__).parent.glob("*.txt")), ids=lambda path: path.stem)
def test_a_list_says_what_it_is_and_has_each_entry_once(path):
    assert path.read_text("utf-8").startswith("# ")
    assert len(set(entries(path.stem))) == len(entries(path.stem)) > 0
