"""The learned ranker's view of one form of a sentence. A weights file lists these, so none may be redefined."""

from functools import lru_cache

import numpy as np

from persum_tools.core.arrays import Floats
from persum_tools.persian.shortening.article import Article
from persum_tools.persian.shortening.cuts import EDITS
from persum_tools.persian.shortening.forms import Form
from persum_tools.persian.shortening.patterns import content_words, respell
from persum_tools.persian.shortening.speech import opens_with_role

FORM_FEATURES = (
    *("score", "suits_extract", "place", "is_first", "is_agency_lead", "had_byline", "had_connective", "is_personal"),
    *("length", "kept", "title_covered", "title_density", "frame_length", "opens_with_role", "is_speech"),
    *("follows_person", "points_back", "cut_occasion", "cut_clause", "cut_speech", "cut_brackets", "names_speaker"),
)
LEAST_SCORE = 1e-3


class FormTable:
    """Facts about forms, gathered a sentence at a time and turned into features all at once."""

    def __init__(self) -> None:
        self._of_sentences: list[tuple[float, ...]] = []
        self._of_forms: list[tuple[float, ...]] = []

    def add(self, article: Article, number: int, forms: list[Form], title: str) -> None:
        sentence, place, in_title = article[number], article.places[number], _title_words(title)
        is_lead, is_personal = place == 0 and article.has_byline_later, sentence.is_first_person
        self._of_sentences.append(
            (len(forms), len(in_title), place, is_lead, sentence.start > 0, bool(sentence.connective), is_personal)
        )
        for form in forms:
            text = form.text
            frame = text.count(" ", 0, text.find(":") + 1) if form.is_speech else 0
            kinds = opens_with_role(text, 0), form.is_speech, form.follows_person, form.pointer is not None
            self._of_forms.append((form.words, sum(map(text.__contains__, in_title)), frame, form.edits, *kinds))

    def features(self, scores: Floats, suits_extract: Floats) -> Floats:
        """A row for each form, given two numbers for each sentence."""
        sizes, *of_sentences = np.array(self._of_sentences, np.int64).T
        title_size, place, is_lead, had_byline, had_connective, is_personal = np.repeat(of_sentences, sizes, axis=1)
        words, in_title, frame, edits, role, is_speech, follows, points = np.array(self._of_forms, np.int64).T
        words = np.maximum(words, 1)
        longest = np.maximum.reduceat(words, sizes.cumsum() - sizes).repeat(sizes)
        columns = [
            *(np.log(np.maximum(scores, LEAST_SCORE)).repeat(sizes), suits_extract.repeat(sizes), np.log1p(place)),
            *(place == 0, is_lead, had_byline, had_connective, is_personal > is_speech),
            *(np.log(words), words / longest, in_title / np.maximum(title_size, 1), in_title / words, np.log1p(frame)),
            *(role, is_speech, follows, points, *(edits & edit > 0 for edit in EDITS)),
        ]
        return np.array(columns, np.float64).T


@lru_cache(maxsize=64)
def _title_words(title: str) -> frozenset[str]:
    return content_words(respell(title))
