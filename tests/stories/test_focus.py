"""Whether an article is about a subject. The texts are model-written."""

import pytest

from persum_tools.persian.phrases import phrases
from persum_tools.stories.focus import focus_on

BANK = phrases("بانک مرکزی | رئیس بانک مرکزی")
FILLER = "هوای شهر امروز صاف بود. "
MENTION = "رئیس بانک مرکزی هم آمد. "


@pytest.mark.parametrize(
    ("title", "text", "is_about"),
    [
        ("گزارش بانک مرکزی", FILLER * 400, True),
        ("", MENTION + FILLER * 400, True),
        ("", "کد خبر: ۱۲\n" + MENTION + FILLER * 400, True),
        ("", FILLER + MENTION * 2, False),
        ("", FILLER * 90 + MENTION * 3, True),
        ("", FILLER * 390 + MENTION * 4, False),
        ("", FILLER * 390 + MENTION * 5, True),
    ],
)
def test_the_title_the_first_sentence_or_many_mentions_make_an_article_about_a_subject(title, text, is_about):
    assert focus_on(BANK, title, text).is_about is is_about


def test_focus_grows_with_mentions_and_falls_with_length():
    texts = [FILLER * 300 + MENTION, FILLER * 30 + MENTION, FILLER * 30 + MENTION * 4]
    amounts = [focus_on(BANK, "", text).amount for text in texts]
    assert amounts == sorted(set(amounts))
