"""Fit the tagger to the PerDT and Seraji treebanks, and print its cross-validated F1.

usage: build_tagger.py UD_FOLDER OUTPUT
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

from persum_tools.arrays import Bools, Floats, bounds_of, changes, owners
from persum_tools.persian.tags import EDGE, NEIGHBOURS, TAGS, features, neighbours
from persum_tools.persian.words import Numbering, Words, tokenize

FOLDS = 10
PENALTY = 0.1
RARITY_WEIGHT = {"PROPN": 6.0, "PRON": 2.0}
SMALLEST_WEIGHT = 0.05


class Examples(NamedTuple):
    matrix: Any
    names: list[str]
    tags: Any
    folds: Any
    opens_token: Bools
    """A token with a half-space is several words here. Only the first is scored."""
    in_perdt: Bools


def read_treebank(path: Path) -> Iterator[list[tuple[str, str]]]:
    """Each sentence's tokens as written. One with a clitic takes its first part's tag."""
    for block in path.read_text("utf-8").strip().split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n") if not line.startswith("#")]
        tokens, covered = [], 0
        for place, (number, form, _, tag, *_) in enumerate(rows):
            if "-" in number:
                tokens.append((form, rows[place + 1][3]))
                covered = int(number.split("-")[1])
            elif float(number) > covered:
                tokens.append((form, tag))
        yield tokens


def load(folder: Path) -> Examples:
    perdt, seraji = ([*read_treebank(next(folder.glob(f"fa_{name}-*.conllu")))] for name in ("perdt", "seraji"))
    tokens = [token for sentence in perdt + seraji for token in sentence]
    pieces = tokenize([form for form, _ in tokens])
    sentences = owners(bounds_of(perdt + seraji))
    opens_phrase = changes(sentences) | np.array([tag == "PUNCT" for _, tag in tokens])
    words = Words(pieces.vocabulary, pieces.ids, pieces.bounds[np.append(opens_phrase, True)])
    numbering, vocabulary = Numbering(), [*words.vocabulary, EDGE]
    contexts = zip(*(neighbours(words, offset).tolist() for offset in NEIGHBOURS), strict=True)
    rows = [
        numbering.number(name for word, offset in zip(near, NEIGHBOURS, strict=True) for name in features(vocabulary[word], offset))
        for near in contexts
    ]
    columns = np.concatenate(rows)
    matrix = csr_array((np.ones(len(columns)), (owners(bounds_of(rows)), columns)))
    sentence = sentences[pieces.owners]
    in_perdt = sentence < len(perdt)
    # Folds are unbroken runs of sentences, so that a text's names are seldom on both sides.
    folds = np.where(in_perdt, sentence * FOLDS // len(perdt), (sentence - len(perdt)) * FOLDS // len(seraji))
    tags = np.array([tag for _, tag in tokens])[pieces.owners]
    return Examples(matrix, list(numbering), tags, folds, changes(pieces.owners), in_perdt)


def fit(matrix: Any, truth: Bools, rarity_weight: float) -> Floats:
    """Logistic regression, with the weights that hardly matter left out."""
    importance = np.where(truth, rarity_weight, 1)

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = matrix @ weights
        value = importance @ (np.logaddexp(0, scores) - truth * scores) + PENALTY * weights @ weights
        return value, matrix.T @ (importance * (expit(scores) - truth)) + 2 * PENALTY * weights

    weights = minimize(loss, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": 200}).x
    return np.where(np.abs(weights) < SMALLEST_WEIGHT, 0, weights.round(2))


def main(folder: Path, output: Path) -> None:
    examples, tagger = load(folder), {}
    for tag in TAGS:
        usable = examples.in_perdt | (tag != "PROPN")  # only PerDT marks proper nouns
        truth, guessed = examples.tags == tag, np.zeros(len(usable), bool)
        for fold in range(FOLDS):
            training, held_out = usable & (examples.folds != fold), examples.folds == fold
            guessed[held_out] = examples.matrix[held_out] @ fit(examples.matrix[training], truth[training], RARITY_WEIGHT[tag]) > 0
        scored = usable & examples.opens_token
        print(f"{tag} F1 {2 * (guessed & truth)[scored].sum() / (guessed[scored].sum() + truth[scored].sum()):.3f}")
        weights = fit(examples.matrix[usable], truth[usable], RARITY_WEIGHT[tag]).tolist()
        tagger[tag] = {name: weight for name, weight in zip(examples.names, weights, strict=True) if weight}
    output.write_bytes(orjson.dumps(tagger, option=orjson.OPT_SORT_KEYS | orjson.OPT_APPEND_NEWLINE))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
