"""The learned ranker's view of one form of a sentence. A weights file lists these, so none may be redefined."""

from collections.abc import Sequence
from functools import lru_cache
from math import log, log1p

from persum_tools.persian.shortening.article import Article, is_first_person
from persum_tools.persian.shortening.forms import Edit, Form
from persum_tools.persian.shortening.patterns import ROLE, content_words, pattern, respell

FORM_FEATURES = (
    *("score", "suits_extract", "is_first", "place", "is_agency_lead", "had_byline", "had_connective", "is_question", "is_finished"),
    *("length", "kept", "title_covered", "title_density", "opens_with_role", "is_speech", "says", "frame_length"),
    *("follows_person", "points_back", "is_personal", *(f"edit_{str(edit.name).lower()}" for edit in Edit)),
)
_ROLE = pattern(rf"(?:یک )?(?:{ROLE})\b")
LEAST_SCORE = 1e-3


def describe_forms(
    article: Article, number: int, forms: Sequence[tuple[Form, int]], score: float, suits_extract: float, title: str
) -> list[tuple[float, ...]]:
    sentence, place, in_title = article[number], article.places[number], _title_words(title)
    ending = sentence.text[sentence.end - 1 : sentence.end]
    shared = (
        log(max(score, LEAST_SCORE)),
        suits_extract,
        place == 0,
        log1p(place),
        place == 0 and article.has_byline_later,
        sentence.start > 0,
        bool(sentence.connective),
        ending == "؟",
        ending == ".",
    )
    longest, rows = max(words for _, words in forms), []
    for form, words in forms:
        text = respell(form.text)
        matches = sum(word in text for word in in_title)
        frame = text.find(":") if form.is_speech else -1
        rows.append(
            (
                *shared,
                log(words or 1),
                words / (longest or 1),
                matches / (len(in_title) or 1),
                matches / (words or 1),
                bool(_ROLE.match(text)),
                form.is_speech,
                text.endswith("گفت", 0, frame),
                log1p(text.count(" ", 0, max(frame, 0))),
                form.follows_person,
                form.pointer is not None,
                not form.is_speech and is_first_person(text),
                *(bool(form.edits & edit) for edit in Edit),
            )
        )
    return rows


@lru_cache(maxsize=64)
def _title_words(title: str) -> frozenset[str]:
    return content_words(respell(title))
