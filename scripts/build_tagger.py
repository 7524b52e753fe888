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

FOLDS = 10
PENALTY = 0.3
RARITY_WEIGHT = {"PROPN": 8.0, "PRON": 2.0}
SMALLEST_WEIGHT = 0.05


class Examples(NamedTuple):
    matrix: Any
    names: list[str]
    tags: Any
    folds: Any
    opens_token: Bools
    """A token with a half-space is several words here. Only the first is scored."""
    is_as_written: Bools


def read_treebank(path: Path, *, as_written: bool) -> Iterator[list[tuple[str, str]]]:
    """Each sentence's words and tags. The treebank splits clitics off; as written, a token has its first part's tag."""
    for block in path.read_text("utf-8").strip().split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n") if not line.startswith("#")]
        tokens, covered = [], 0
        for place, (number, form, _, tag, *_) in enumerate(rows):
            if "-" not in number and float(number) > covered:
                tokens.append((form, tag))
            elif "-" in number and as_written:
                tokens.append((form, rows[place + 1][3]))
                covered = int(number.split("-")[1])
        yield tokens


def load(path: Path) -> Examples:
    split, written = (list(read_treebank(path, as_written=as_written)) for as_written in (False, True))
    tokens = [token for sentence in split + written for token in sentence]
    pieces = tokenize([form for form, _ in tokens])
    sentences = owners(bounds_of(split + written))
    opens_phrase = changes(sentences) | np.array([tag == "PUNCT" for _, tag in tokens])
    words = Words(pieces.vocabulary, pieces.ids, pieces.bounds[np.append(opens_phrase, True)])
    numbering, vocabulary = Numbering(), [*words.vocabulary, EDGE]
    contexts = zip(*(neighbours(words, offset).tolist() for offset in NEIGHBOURS), strict=True)
    rows = [
        numbering.number(
            name for word, offset in zip(near, NEIGHBOURS, strict=True) for name in features(vocabulary[word], offset)
        )
        for near in contexts
    ]
    columns = np.concatenate(rows)
    matrix = csr_array((np.ones(len(columns)), (owners(bounds_of(rows)), columns)))
    sentence = sentences[pieces.owners]
    # Folds are unbroken runs of sentences, so that a text's names are seldom on both sides.
    folds = sentence % len(split) * FOLDS // len(split)
    tags = np.array([tag for _, tag in tokens])[pieces.owners]
    return Examples(matrix, list(numbering), tags, folds, changes(pieces.owners), sentence >= len(split))


def fit(matrix: Any, truth: Bools, rarity_weight: float) -> Floats:
    """Logistic regression, with the weights that hardly matter left out."""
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
        for held_out in examples.folds == np.arange(FOLDS)[:, None]:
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
