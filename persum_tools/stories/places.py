"""Provinces and counties. Local news is worded alike everywhere, and only the place tells the events apart."""

from zlib import crc32

import numpy as np

from persum_tools.core.arrays import Bools
from persum_tools.core.words import Words

_PROVINCES = (
    "البرز|کرج، قم، استان مرکزی|اراک، قزوین، گیلان|رشت، مازندران|ساری، گلستان|گرگان، اردبیل، اذربایجان شرقی|تبریز، "
    "اذربایجان غربی|ارومیه، زنجان، کردستان|سنندج، کرمانشاه، همدان، ایلام، لرستان|خرم اباد، خوزستان|اهواز، "
    "چهارمحال|شهرکرد، کهگیلویه|یاسوج، بوشهر، استان فارس|شیراز، اصفهان، یزد، کرمان، هرمزگان|بندرعباس|بندر عباس، "
    "سیستان|زاهدان، خراسان رضوی|مشهد، خراسان شمالی|بجنورد، خراسان جنوبی|بیرجند، سمنان"
).split("، ")
"""Each with its capital, folded. Tehran is left out, since it stands for the whole country."""
_NAMES = [(number, name.split()) for number, names in enumerate(_PROVINCES) for name in names.split("|")]
_COUNTY, _COUNTY_COLUMNS = "شهرستان", 64
"""Counties are too many to list. The word after this one is hashed to a column."""
_OPENING_WORDS = 70


def places_in(texts: Words) -> Bools:
    """A row for each text: which provinces and counties its opening names."""
    numbers = {word: number for number, word in enumerate(texts.vocabulary)}
    early = np.flatnonzero(np.arange(len(texts.ids)) - texts.bounds[texts.owners] < _OPENING_WORDS)
    words, following = texts.ids[early], texts.ids[np.minimum(early + 1, texts.bounds[texts.owners[early] + 1] - 1)]
    named = np.zeros((len(texts.lengths), len(_PROVINCES) + _COUNTY_COLUMNS), bool)
    for province, (first, *second) in _NAMES:
        found = words == numbers.get(first, -2)
        if second:
            found &= following == numbers.get(second[0], -2)
        named[texts.owners[early[found]], province] = True
    for place in np.flatnonzero(words == numbers.get(_COUNTY, -2)).tolist():
        county = crc32(texts.vocabulary[following[place]].encode()) % _COUNTY_COLUMNS
        named[texts.owners[early[place]], len(_PROVINCES) + county] = True
    return named
