"""Fit the tagger to the PerDT treebank, the one that marks proper nouns, and print its cross-validated F1.

usage: build_tagger.py CONLLU_FILE OUTPUT
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import orjson
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from persum_tools.core.arrays import Bools, Floats, bounds_of, changes, owners
from persum_tools.core.words import Numbering, Words
from persum_tools.persian.tags import EDGE, NEIGHBOURS, TAGS, features, neighbours
from persum_tools.persian.tokenizing import tokenize

# How many parts cross-validation divides the treebank into.
FOLDS = 10
# How strongly large weights are held back.
PENALTY = 0.3
# How many times a word with the tag counts, against one without it.
RARITY_WEIGHT = {"PROPN": 8.0, "PRON": 2.0}
# Smaller weights are left out of the file.
SMALLEST_WEIGHT = 0.05


class Token(NamedTuple):
    form: str
    tag: str


class Examples(NamedTuple):
    """One example for each word, with every sentence taken twice: with its clitics split off, and as it was written."""

    # Which features each word has, as a sparse matrix.
    matrix: Any
    # The name of each of its columns.
    names: list[str]
    tags: Any
    folds: Any
    # A token with a half-space is several words here. Only the first is scored.
    opens_token: Bools
    is_as_written: Bools


def read_treebank(path: Path, *, as_written: bool) -> Iterator[list[Token]]:
    """Yield each sentence's tokens.

    The treebank splits clitics off, and gives the written token on a row before its parts, numbered like "3-4".
    With `as_written`, that token is taken in place of its parts, with the tag of the first.
    """
    for block in path.read_text("utf-8").strip().split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n") if not line.startswith("#")]
        tokens = []
        last_part = 0
        for place, (number, form, _, tag, *_) in enumerate(rows):
            if "-" not in number and float(number) > last_part:
                tokens.append(Token(form, tag))
            elif "-" in number and as_written:
                _, _, _, first_parts_tag, *_ = rows[place + 1]
                tokens.append(Token(form, first_parts_tag))
                last_part = int(number.split("-")[1])
        yield tokens


def load(path: Path) -> Examples:
    """Return the examples that a treebank in the CoNLL-U format gives."""
    split = list(read_treebank(path, as_written=False))
    sentences = split + list(read_treebank(path, as_written=True))
    tokens = [token for sentence in sentences for token in sentence]
    sentence_of_token = owners(bounds_of(sentences))
    by_token = tokenize([token.form for token in tokens])
    opens_phrase = changes(sentence_of_token) | np.array([token.tag == "PUNCT" for token in tokens])
    by_phrase = Words(by_token.vocabulary, by_token.ids, by_token.bounds[np.append(opens_phrase, True)])
    matrix, names = feature_matrix(by_phrase)
    sentence_of_word = sentence_of_token[by_token.owners]
    return Examples(
        matrix,
        names,
        tags=np.array([token.tag for token in tokens])[by_token.owners],
        # Folds are unbroken runs of sentences, so that a text's names are seldom on both sides.
        folds=sentence_of_word % len(split) * FOLDS // len(split),
        opens_token=changes(by_token.owners),
        is_as_written=sentence_of_word >= len(split),
    )


def feature_matrix(phrases: Words) -> tuple[Any, list[str]]:
    """Return a matrix with a row for each word and a column for each feature, and the features' names."""
    numbering = Numbering()
    vocabulary = [*phrases.vocabulary, EDGE]
    words_at = {offset: neighbours(phrases, offset).tolist() for offset in NEIGHBOURS}
    rows = []
    for place in range(len(phrases.ids)):
        names = [name for offset in NEIGHBOURS for name in features(vocabulary[words_at[offset][place]], offset)]
        rows.append(numbering.number(names))
    columns = np.concatenate(rows)
    return csr_array((np.ones(len(columns)), (owners(bounds_of(rows)), columns))), list(numbering)


def fit(matrix: Any, truth: Bools, rarity_weight: float) -> Floats:
    """Return the weights of a logistic regression, with 0 for those that hardly matter."""
    importance = np.where(truth, rarity_weight, 1)

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = matrix @ weights
        value = importance @ (np.logaddexp(0, scores) - truth * scores) + PENALTY * weights @ weights
        return value, matrix.T @ (importance * (expit(scores) - truth)) + 2 * PENALTY * weights

    weights = minimize(loss, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": 200}).x
    return np.where(np.abs(weights) < SMALLEST_WEIGHT, 0, weights.round(2))


def main(treebank: Path, output: Path) -> None:
    examples, tagger = load(treebank), {}
    for tag in TAGS:
        truth, guessed = examples.tags == tag, np.zeros(len(examples.tags), bool)
        for fold in range(FOLDS):
            held_out = examples.folds == fold
            weights = fit(examples.matrix[~held_out], truth[~held_out], RARITY_WEIGHT[tag])
            guessed[held_out] = examples.matrix[held_out] @ weights > 0
        for view, as_written in (("the treebank's words", False), ("tokens as written", True)):
            scored = examples.opens_token & (examples.is_as_written == as_written)
            f1 = 2 * (guessed & truth)[scored].sum() / (guessed[scored].sum() + truth[scored].sum())
            print(f"{tag} F1 on {view}: {f1:.3f}")
        final = fit(examples.matrix, truth, RARITY_WEIGHT[tag]).tolist()
        tagger[tag] = {name: weight for name, weight in zip(examples.names, final, strict=True) if weight}
    output.write_bytes(orjson.dumps(tagger, option=orjson.OPT_SORT_KEYS | orjson.OPT_APPEND_NEWLINE))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
