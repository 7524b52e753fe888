"""What the sentences of a study or a contract are worth. Each function gives logarithms for one document.

A study's reader wants its problem, what was done and what was found. Those stand in its introduction, in its
conclusions and where it says «این پژوهش», so sentences there count more, and so does any sentence that shares their
wording. A contract's reader wants its subject, its term, its pay and how it ends.

Each such aspect has a list of cues in the lexicon. The best sentence with a cue is lifted above all the others, so
that a summary reaches it: «نتایج نشان داد که …» comes in even if ten sentences of background score higher.
"""

from collections.abc import Iterable

import numpy as np

from persum_tools.core.arrays import Bools, Floats, Ints, divide
from persum_tools.persian.lexicon import pattern, respell
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.learned.features import Features
from persum_tools.ranking.learned.fragments import is_heading, says_nothing
from persum_tools.ranking.learned.genres import clause_openings, conclusion_start, in_abstract
from persum_tools.ranking.learned.structure import structure_of

# What each sign adds to the logarithm of a sentence's score in a study.
_STUDY_WEIGHTS = {
    "introduction": 1.5,
    "conclusion": 1.0,
    "abstract": 2.0,
    "names_itself": 0.4,
    "has_cue": 0.3,
    "is_aside": -0.7,
    "title_terms": 0.5,
    "title_bigrams": 1.0,
    "bigrams_of_key_sentences": 0.3,
    "terms_of_key_sentences": 0.2,
    "length": 1.2,
    "shortness": -1.0,
}
# The introduction's pull falls by a factor of e over at most this many sentences.
_INTRODUCTION_SENTENCES = 60
# The conclusions' pull falls so over this many, since plans for future work follow them.
_CONCLUSION_SENTENCES = 20
# The words from which a sentence can say something on its own.
_FULL_SENTENCE = 18
# How far the best sentence of an aspect is lifted above the best of the rest.
_LIFT = 0.3
# In a contract, an aspect that a clause's heading names counts this much more than one that a sentence mentions.
_IN_HEADING = 2.0
# So much of a clause's first sentence is read as its heading, in characters.
_HEADING_LETTERS = 45

_NAMES_ITSELF = r"\b (?: این _ {study-names} | {study-names} _ (?: ی _ )? (?: حاضر | پیش_رو ) ) \b"
_CONTRACT_ASPECTS = ("contract-payments", "contract-endings", "contract-subjects", "contract-terms")


def score_study(batch: Batch) -> Floats:
    """Score the sentences of a batch that holds one study."""
    features, texts = Features(batch), list(map(respell, batch.texts))
    is_statement = _is_statement(batch)
    # Front matter and contents take up no place, so the introduction starts at 0.
    place: Ints = np.cumsum(is_statement) - is_statement
    introduction = np.exp(-place / min(_INTRODUCTION_SENTENCES, 10 + batch.size / 10))
    conclusion = np.zeros(batch.size)
    if (start := conclusion_start(batch.texts)) is not None:
        conclusion[start:] = np.exp(-np.arange(batch.size - start) / _CONCLUSION_SENTENCES)
    names_itself = _matches(texts, _NAMES_ITSELF)
    aims, doings, findings = (_has_cue(texts, f"study-{name}") for name in ("aims", "doings", "findings"))
    is_aside = _has_cue(texts, "study-asides")
    abstract = in_abstract(batch.texts, is_heading(batch) | structure_of(batch).is_heading)
    keyness = np.minimum(1, introduction + conclusion + names_itself + abstract) * is_statement

    signs = {
        "introduction": introduction,
        "conclusion": conclusion,
        "abstract": abstract,
        "names_itself": names_itself,
        "has_cue": aims | doings | findings,
        "is_aside": is_aside,
        "title_terms": features["title_covered"],
        "title_bigrams": features["title_bigrams"],
        "bigrams_of_key_sentences": _standardized(_shared_bigrams(features, keyness), is_statement),
        "terms_of_key_sentences": _standardized(np.sqrt(features.likeness(features.terms, keyness)), is_statement),
        "length": features["length"],
        "shortness": np.maximum(0, np.log(_FULL_SENTENCE) - features["length"]),
    }
    logarithms = np.sum([_STUDY_WEIGHTS[name] * sign for name, sign in signs.items()], axis=0)
    may_lead = is_statement & ~is_aside
    aspects = [may_lead & names_itself & (aims | doings), may_lead & findings & ((conclusion > 0) | abstract)]
    return _lifted(logarithms, is_statement, (np.where(aspect, logarithms, -np.inf) for aspect in aspects))


def score_contract(batch: Batch) -> Floats:
    """Score the sentences of a batch that holds one contract. A clause's first statement and its figures count most."""
    features, texts = Features(batch), list(map(respell, batch.texts))
    is_statement = _is_statement(batch)
    clauses = np.array([opening[0] if opening else 0 for opening in clause_openings(batch.texts)])
    statements_before: Ints = np.cumsum(is_statement) - is_statement
    place_in_clause = statements_before - statements_before[clauses]
    logarithms = (features["length"] + features["number_count"]) / 2 - np.log1p(place_in_clause)

    headings = [texts[clause][:_HEADING_LETTERS] for clause in clauses]
    claims = []
    for aspect in _CONTRACT_ASPECTS:
        in_heading = _has_cue(headings, aspect)
        is_about = is_statement & (in_heading | _has_cue(texts, aspect))
        claims.append(np.where(is_about, logarithms + _IN_HEADING * in_heading, -np.inf))
    return _lifted(logarithms, is_statement, claims, lift=3 * _LIFT)


def _lifted(logarithms: Floats, is_statement: Bools, claims: Iterable[Floats], lift: float = _LIFT) -> Floats:
    """Lift one sentence for each aspect above the rest. An aspect's claims are -inf for sentences not about it."""
    top = logarithms[is_statement].max(initial=0) + lift
    lifted = logarithms.copy()
    for claim in claims:
        if np.isfinite(claim.max()):
            lifted[claim.argmax()] = top
    return lifted


def _is_statement(batch: Batch) -> Bools:
    return structure_of(batch).is_prose & ~says_nothing(batch) & ~is_heading(batch)


def _shared_bigrams(features: Features, keyness: Floats) -> Floats:
    """Give how often, on average, the key sentences other than itself have a sentence's word pairs."""
    bigrams = features.bigrams
    own = keyness[bigrams.rows]
    return divide(bigrams.row_sums(np.log1p((bigrams.column_sums(own) - own).clip(0))), features.bigram_counts)


def _standardized(values: Floats, is_statement: Bools) -> Floats:
    """Give the values in standard deviations from the mean of the statements, and no more than three."""
    if not is_statement.any():
        return np.zeros(len(values))
    return divide(values - values[is_statement].mean(), values[is_statement].std()).clip(-3, 3)


def _has_cue(respelled: list[str], name: str) -> Bools:
    """Tell which texts have a word or a phrase of the lexicon's list of that name, with or without an ezafe."""
    return _matches(respelled, rf"\b {{{name}}} ی? \b")


def _matches(respelled: list[str], verbose: str) -> Bools:
    return np.fromiter(map(bool, map(pattern(verbose).search, respelled)), bool, len(respelled))
