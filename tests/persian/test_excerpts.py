"""Records store excerpts, so each must keep the text that releases 0.1.0 and 0.2.0 gave it."""

import pytest

from persum_tools.persian.excerpts import excerpt_text


@pytest.mark.parametrize(
    "verb",
    "افزود|افزوده است|مي‌افزايد|ادامه داد|ادامه می دهد|اضافه کرد|اضافه می‌کند|اضافه ساخت|خاطرنشان كرد"
    "|خاطر نشان می‌کند|خاطر‌نشان ساخت|یادآور شد".split("|"),
)
def test_a_continuing_verb_that_was_cut_is_given_as_said(verb):
    sentences = ["وزیر نیرو آمد.", f"وی {verb}: آب هست."]
    excerpt = ((0, 0, 9), (1, sentences[1].index(":"), len(sentences[1])))
    assert excerpt_text(sentences, excerpt) == "وزیر نیرو گفت: آب هست."


def test_a_cut_ending_gets_a_full_stop():
    assert excerpt_text(["سد پر شد و آب آمد."], ((0, 0, 8),)) == "سد پر شد."
