"""As much of a sentence's grammar as the checks on a cut need: its verbs, clauses, statements and numbers.

    وزیر گفت: | اگر باران نبارد | سد خالی می‌شود | و برق می‌رود.

has four clauses, since one ends after each verb and before each word such as «اگر» or «که». It has three statements,
which are parted only by a colon, a semicolon, or «و» or the like after a verb. A verb that is not recognised makes a
clause longer, so that more of the sentence hangs together.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from persum_tools.llm.alignment import keys_of, words_of
from persum_tools.persian.lexicon import entries
from persum_tools.persian.numbers import numbers_among

# Words that join two statements.
COORDINATORS = frozenset("و اما ولی بلکه لیکن".split())

# Words that open a clause which depends on another.
SUBORDINATORS = frozenset("که اینکه انکه اگر چنانچه چون زیرا چراکه هرچند اگرچه گرچه نهتنها مگر".split())

# The lists of the lexicon whose entries are looked for.
_LISTS = (
    "associates",
    "classifiers",
    "continuing-verbs",
    "cut-bounds",
    "cut-claims",
    "cut-conditions",
    "cut-denials",
    "cut-doubts",
    "cut-negators",
    "cut-qualifiers",
    "finite-verbs",
    "function-words",
    "measures",
    "not-negated",
    "number-labels",
    "relations",
    "roles",
    "speech-verbs",
)

# In words, as they may be typed.
_LONGEST_ENTRY = 4

# Parts of a verb that more of it follows.
_AUXILIARIES = frozenset("می نمی خواهد خواهند خواهیم نخواهد نخواهند نخواهیم".split())

# A verb by its written form: «می‌رود», «رفته‌اند» or «داده‌بود».
_VERB_FORM = re.compile(r"(?:بر|در|باز)?ن?م[یي]\u200c.+|.+[دت]ه\u200c(?:اند|ا[یي]م|است|بود.*|باش.*|شد.*|شو.*)")

# A negated verb wherever it stands: «نمی‌رود», «نشده» or «نکردن».
_NEGATED = re.compile(r"(?:بر|در|باز)?نمی.*|نیست(?:م|یم|ید|ند)?|ن(?:باید|خواه|شد|کرد|بود|داد|داشت|دار[دمین]|توان).*")

# What may be a negated verb, if it ends a clause. Taking a noun for one only refuses a cut that was safe.
_PERHAPS_NEGATED = re.compile(r"(?!.*[^ا]نده$)(?:بر|در|باز)?ن.+(?:[دتم]|[دت]ه(?:اند|ایم|ام|است)?|[دت]ن)")


class Grammar:
    """One sentence. Its words are referred to by their places."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words = words = words_of(text)
        self.keys = [word.key for word in words]
        self._entries = _find_entries(self.keys)
        # The places of the verbs that have the «ن» of negation, infinitives among them.
        self.negated = {place for place in range(len(words)) if self._is_negated(place)}
        # The places of the finite verbs, and of each word of one such as «شده است».
        self.verbs = {place for place in range(len(words)) if self._is_verb(place)}
        # Such as «گفت» and «ادامه داد», in order.
        self.speech_verbs = sorted([*self.phrases("speech-verbs"), *self.phrases("continuing-verbs")], key=min)
        self._clauses = self._divide([place for place in range(1, len(words)) if self._opens_clause(place)])
        self._statements = self._divide([place for place in range(1, len(words)) if self._opens_statement(place)])

    def key(self, place: int) -> str:
        """Give a word's letters, or nothing for a place beyond either end of the sentence."""
        return self.keys[place] if 0 <= place < len(self.keys) else ""

    def phrases(self, name: str) -> list[range]:
        """Give the places of each entry of a list that the sentence has: the longest one at each word."""
        return list(self._entries[name].values())

    def opens(self, place: int, *names: str) -> bool:
        """Tell whether an entry of one of these lists starts at this word."""
        return any(place in self._entries[name] for name in names)

    def is_joined(self, place: int) -> bool:
        """Tell whether a word has another after it, with no comma or the like between them."""
        return 0 <= place < len(self.words) - 1 and set(self.words[place].marks).isdisjoint("،,؛;:.!؟?")

    def clause(self, place: int) -> range:
        """Give the clause that holds a word."""
        return self._clauses[place]

    def statement(self, place: int) -> range:
        """Give the statement that holds a word."""
        return self._statements[place]

    def numbers(self) -> list[range]:
        """Give the places of each number, such as «۲ میلیون و پانصد هزار», or range of numbers, such as «۲ تا ۳»."""
        found: list[range] = []
        for number in numbers_among(self.keys):
            first, after = number.first, number.last + 1
            if not (number.is_certain or self.opens(after, "measures")):
                continue
            if found and found[-1].stop == first - 1 and self.key(first - 1) in ("تا", "الی", "بر"):
                first = found.pop().start
            found.append(range(first, after))
        return found

    def _is_negated(self, place: int) -> bool:
        key = self.keys[place]
        if self.opens(place, "not-negated"):
            return False
        if _NEGATED.fullmatch(key):
            return True
        is_final = (
            not self.is_joined(place)
            or self.key(place + 1) in COORDINATORS | SUBORDINATORS | {"تا", "یا"}
            or self.opens(place + 1, "finite-verbs", "speech-verbs")
        )
        return (is_final or self.opens(place, "finite-verbs")) and bool(_PERHAPS_NEGATED.fullmatch(key))

    def _is_verb(self, place: int) -> bool:
        word = self.words[place]
        is_infinitive = word.key.endswith(("دن", "تن"))
        # A participle ends its clause in «ویزا برداشته شده و …», where the «است» is left out.
        is_participle = word.key.endswith("ه") and "finite-verbs" in _lists_by_entry().get(word.key[:-1], ())
        return (
            self.opens(place, "finite-verbs")
            or (is_participle and self.key(place + 1) in COORDINATORS)
            or (place in self.negated and not is_infinitive)
            or self.key(place - 1) in _AUXILIARIES
            or bool(_VERB_FORM.fullmatch(self.text, word.start, word.end))
        )

    def _opens_clause(self, place: int) -> bool:
        continues_verb = place in self.verbs and not self.opens(place, "speech-verbs", "continuing-verbs")
        follows_verb = place - 1 in self.verbs and not continues_verb
        is_subordinate = self.keys[place] in SUBORDINATORS or self.keys[place] + self.key(place + 1) == "نهتنها"
        return follows_verb or is_subordinate or self._opens_statement(place)

    def _opens_statement(self, place: int) -> bool:
        is_coordinated = place - 1 in self.verbs and self.keys[place] in COORDINATORS
        return is_coordinated or self.keys[place] == "اما" or not set(self.words[place - 1].marks).isdisjoint(":؛;.!؟?")

    def _divide(self, openings: list[int]) -> list[range]:
        """For each word, the stretch that holds it, when a new one starts at each of the openings."""
        stretches = [range(start, stop) for start, stop in pairwise([0, *openings, len(self.words)])]
        return [stretch for stretch in stretches for _ in stretch]


def _find_entries(keys: Sequence[str]) -> dict[str, dict[int, range]]:
    """By list and first word, the places of the longest entry there."""
    found: dict[str, dict[int, range]] = defaultdict(dict)
    for start in range(len(keys)):
        for stop in range(start + 1, min(start + _LONGEST_ENTRY, len(keys)) + 1):
            for name in _lists_by_entry().get("".join(keys[start:stop]), ()):
                found[name][start] = range(start, stop)
    return found


@cache
def _lists_by_entry() -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    for name in _LISTS:
        for key in keys_of(entries(name)):
            lists.setdefault(key, []).append(name)
    return lists
