"""Provinces and counties. Local news is worded alike everywhere, and only the place tells the events apart.

«مدیرکل بهزیستی گیلان» and «شهردار رشت» name the same province. «شهرستان تالش» names a county.
"""

from zlib import crc32

import numpy as np

from persum_tools.core.arrays import Bools
from persum_tools.core.words import Words

# Each province with its capital, folded. Tehran is left out, since it stands for the whole country.
_PROVINCES = (
    "البرز|کرج، قم، استان مرکزی|اراک، قزوین، گیلان|رشت، مازندران|ساری، گلستان|گرگان، اردبیل، اذربایجان شرقی|تبریز، "
    "اذربایجان غربی|ارومیه، زنجان، کردستان|سنندج، کرمانشاه، همدان، ایلام، لرستان|خرم اباد، خوزستان|اهواز، "
    "چهارمحال|شهرکرد، کهگیلویه|یاسوج، بوشهر، استان فارس|شیراز، اصفهان، یزد، کرمان، هرمزگان|بندرعباس|بندر عباس، "
    "سیستان|زاهدان، خراسان رضوی|مشهد، خراسان شمالی|بجنورد، خراسان جنوبی|بیرجند، سمنان"
).split("، ")
# Counties are too many to list, so the word after this one is hashed to a column.
_COUNTY = "شهرستان"
_COUNTY_COLUMNS = 64
# Only this many of a text's first words say where its news is from.
_OPENING_WORDS = 70


def places_in(texts: Words) -> Bools:
    """Return a table with a row for each text and a column for each place, true where its opening names the place."""
    in_openings = np.flatnonzero(np.arange(len(texts.ids)) - texts.bounds[texts.owners] < _OPENING_WORDS)
    rows, words = texts.owners[in_openings], texts.ids[in_openings]
    last_of_text = texts.bounds[rows + 1] - 1
    next_words = texts.ids[np.minimum(in_openings + 1, last_of_text)]
    word_ids = {word: number for number, word in enumerate(texts.vocabulary)}

    def is_at(name: str) -> Bools:
        """Tell, for each word of the openings, whether a name of one or two words starts there."""
        first, _, second = name.partition(" ")
        found: Bools = words == word_ids.get(first, -1)
        if second:
            found &= next_words == word_ids.get(second, -1)
        return found

    named = np.zeros((len(texts.lengths), len(_PROVINCES) + _COUNTY_COLUMNS), bool)
    for column, names in enumerate(_PROVINCES):
        for name in names.split("|"):
            named[rows[is_at(name)], column] = True
    for place in np.flatnonzero(is_at(_COUNTY)).tolist():
        county = texts.vocabulary[next_words[place]]
        named[rows[place], len(_PROVINCES) + crc32(county.encode()) % _COUNTY_COLUMNS] = True
    return named
