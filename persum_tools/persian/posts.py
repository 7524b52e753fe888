"""Posts of news channels, such as Telegram's: their bullets, signatures, headlines and speakers.

This post has a flash word, a speaker who also stands over the next bullet, and a signature:

    🔴 فوری / وزیر نیرو: برق امشب قطع نمی‌شود
    🔹 مصرف از دیروز کمتر است
    ✅ @channel خبر روز

`post_sentences` finds its two sentences and leaves the text as it is. `read_post` writes it anew as an article, whose
headline is the first line, and whose second line is «وزیر نیرو: مصرف از دیروز کمتر است.»
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from persum_tools.core.patterns import lazy
from persum_tools.persian.characters import FINAL_MARKS, HALF_SPACES, INVISIBLES
from persum_tools.persian.furniture import is_furniture
from persum_tools.persian.lexicon import pattern, respell, word_set
from persum_tools.persian.lines import last_character
from persum_tools.persian.sentences import Span, split_sentences

# Telegram allows 4,096 characters. A longer text is an article, whatever its bullets.
LONGEST_POST = 4500
# A signature may have this many words after its first handle, as «@channel خبر روز» has.
_SIGNATURE_WORDS = 4
# A closing line that sends the reader elsewhere has at most this many words.
_INVITATION_WORDS = 12
# A headline of fewer words says nothing.
_SHORTEST_HEADLINE = 4
# A first line of more words is a paragraph.
_LONGEST_HEADLINE = 25
# A speaker's label of more words is too long to repeat before each bullet.
_LONGEST_LABEL = 10
# A stray line break, as around a link, leaves a piece of at most this many words.
_SCRAP_WORDS = 4
# Between two bullets, a line of up to this many words that has no bullet may be the rest of the one before.
_CUT_OFF_WORDS = 8

_EMOJI = "\U0001f000-\U0001faff\u2600-\u27bf\u2b00-\u2bff\u23e9-\u23fa\u231a\u231b\u203c\u2049\u25aa\u25ab\u25b6\u25c0"
_EMOJI += "\u25fb-\u25fe\u3030"
# An arrow or a shape is an emoji only with the selector after it. Otherwise it may be content, as in «۱۰ → ۲۰».
_ONE_EMOJI = rf"(?:[\d#*]\ufe0f?\u20e3|[^\w\s]\ufe0f|\u2139\ufe0f?|[{_EMOJI}])[\ufe0f\u200d\U000e0020-\U000e007f]*"
_BLANK = rf"\s{HALF_SPACES}{INVISIBLES}\ufe0f"
# A run of emoji, anywhere.
_EMOJIS = lazy(rf"(?:{_ONE_EMOJI})+")
# A line that opens with an emoji. `re` finds a line break faster than it tries `^` at every character.
_EMOJI_BULLET = lazy(rf"\n[ *{HALF_SPACES}{INVISIBLES}]*+{_ONE_EMOJI}")
# All that may stand before a line's first word. A dash counts only before a space or a colon, since it may be a minus.
_BULLET = lazy(rf"(?:{_ONE_EMOJI}|[{_BLANK}*•|\u2190-\u21ff\u25a0-\u25ff]|[-–—_](?=[\s:]))*+")
# Emoji and blanks at the end of a line.
_TRAILING = lazy(rf"(?:{_ONE_EMOJI}|[{_BLANK}*])++$")

# A channel's name, as in @channel. The @ of a mail address is none.
_HANDLE = r"(?<![\w@])@ ?[A-Za-z]\w{3,}"
_LINK = r"(?<![\w@.-])(?:https?://|www\.|[a-z\d-]+\.(?:me|ir|com|org|net|news)/)\S+"
_ADDRESS = lazy(rf"{_HANDLE}|{_LINK}")
_CLOSING_HANDLE = lazy(rf"{_HANDLE}|\bt\.me/")
_TAG = lazy(r"(?<!\w)#([\w\u200c]+)")
_PERSIAN_WORD = lazy(r"[ء-ی][\w\u200c]*")
_WORD = lazy(r"\w[\w\u200c]*")
# An outlet's name after the last full stop, as in «… شد./ ایسنا».
_CREDIT = lazy(r"(?<=[.!؟»]) ?/ ?[\w\u200c]+(?: [\w\u200c]+)?$")
_HANDLE_AFTER_SENTENCE = lazy(rf"(?<=[.!؟»:]) ?{_HANDLE}$")
# A flag at the start of a line, such as «فووووری /» or «#ببینید».
_FLASH = pattern(r"(?: \#? (?: (?:خبر_)? فو+ری+ | {post-flashes} ) _ (?:[/|:؛!]+|$) | \# {post-flashes} \b ) _")
_INVITATION = pattern(r"\b {post-invitations} \W* $")
# The words before a line's first colon, unless that is in a time or a link.
_LABEL = lazy(r"([^:.!؟?]+?) ?:(?!\d|//)")
# What stands before a colon without being someone who goes on speaking.
_NO_SPEAKER = pattern(r"^ (?: و \s | (?:خبرنگار|مجری|سوال|سؤال|پرسش|منبع|نکته|توضیح|پی_نوشت) $ ) | \s بود $")
_REPORTING = pattern(
    r"\b (?: گفت | افزود | نوشت | گزارش | خبر_داد | مدعی_شد | (?:اعلام|ت[اأ]کید|اظهار|ادعا|تصریح)_(?:کرد|داشت) ) \b"
)
# How a channel opens a remark of its own.
_COMMENT = pattern(
    r"(?: این_در_حالی | گفتنی | لازم_به | شایان | پیش_تر | پیش_از_این | یادآور | پ\.?_ن | بر_اساس_این_گزارش ) \b"
)
# How a channel goes on telling of a speaker, as in «او مدعی شد: …».
_GOES_ON_TELLING = pattern(r"(?: او | وی ) \s [^:.]{0,40} :")
# A condition with no main clause: no comma, nothing indicative, and a subjunctive at its end, as «اگر باران ببارد».
_BARE_CONDITION = pattern(
    r"""
    (?: اگر | اگه ) \s
    (?! .* (?: [،؛.:] | \b ن? (?: می _ \w | خواه | باید | بود | داشت ) | \b (?: است | نیست ) \b ) )
    .* \s (?: ب | ن | کن | شو ) \w+ $
    """
)
# A word with the prefix or the ending of a verb. «میلیارد» and its like only seem to have the prefix.
_VERB_BY_FORM = lazy(r"ن?می(?!لی|لا|ان|وه)[\w\u200c]+[دمه]|[\w\u200c]{2,}(?:ند|یم|ید)")
# Words and marks with which no sentence ends, and then those with which none opens.
_ENDS_MID_SENTENCE = pattern(r"(?: (?:^|\s) (?:و|در|به|از|که|با|این|برای|تا|بر|را|مانند|حدود) | [،«(] ) $")
_OPENS_MID_SENTENCE = pattern(r"[،.؛:»)] | (?:و|را|که) \s")


class Post(NamedTuple):
    headline: str | None
    # A line for each bullet. It is empty if the post says nothing.
    text: str


class _Line(NamedTuple):
    """Where the words of a line are in the post, and the bullet before them, which may be empty."""

    start: int
    end: int
    bullet: str


@dataclass
class _Speech:
    """The lines that stand under one label. To put words into someone's mouth is worse than to leave a name off."""

    label: str
    # Whether the label had a line of its own, and did not open a statement.
    is_announced: bool
    # Whether the channel tells of the speaker in its own words, so that it takes a sign of speech to go on.
    is_narrated: bool = False
    # The bullet of the lines under it, once there has been one.
    bullet: str | None = None

    def goes_on_in(self, line: str, bullet: str) -> bool:
        """Tell whether the next line, which has that bullet, is still this speaker's."""
        line, label = respell(line), respell(self.label)
        if self.is_announced and self.bullet is None:
            return True
        is_repeatable = len(label.split()) <= _LONGEST_LABEL and not _NO_SPEAKER.search(label)
        has_other_bullet = self.bullet not in (None, bullet)
        if not is_repeatable or has_other_bullet or _LABEL.match(line) or _COMMENT.match(line):
            return False
        if self.is_announced or line.startswith("«"):
            return True
        if self.is_narrated or _REPORTING.search(label):
            return _is_first_person(line)
        names_speaker = not set(_WORD.findall(label)[:1]).isdisjoint(_WORD.findall(line)[:_LONGEST_LABEL])
        return not (names_speaker or _REPORTING.search(line))


def is_post(text: str) -> bool:
    """Tell whether a text is a channel's post: it is short, and has an emoji for a bullet or ends in a handle."""
    if len(text) > LONGEST_POST:
        return False
    if _EMOJI_BULLET.search("\n" + text):
        return True
    return ("@" in text or "t.me/" in text) and bool(_CLOSING_HANDLE.search(text, _signature_start(text)))


def post_sentences(text: str) -> list[Span]:
    """Return where each sentence of a post starts and ends, leaving out its bullets and its signature."""
    flowed = text.replace("\r", " ").replace("\n", " ")
    spans = []
    for line in _lines(text):
        for start, end in split_sentences(flowed, line.start, line.end):
            sentence = _trimmed(flowed, start, end)
            if sentence.start < sentence.end:
                spans.append((sentence.start, sentence.end))
    return spans


def read_post(text: str) -> Post:
    """Write a post as an article: with no emoji or signature, and with each speaker's name before all their bullets.

    The headline is the first line if that says something, and otherwise the second. A headline that is a whole
    statement stays in the text as well.
    """
    lines = _with_whole_conditions(_attributed(text, _lines(text)))
    if len(lines) == 1 and lines[0].endswith(":") and not _says_something(lines[0]):
        return Post(None, "")
    headline = next((line for line in lines[:2] if _says_something(line)), None)
    if len(lines) > 1 and lines[0] == headline and not _is_statement(lines[0]):
        del lines[0]
    return Post(_as_headline(headline) if headline else None, "\n".join(map(_with_full_stop, lines)))


def unattributed(texts: Sequence[str], post: Sequence[int]) -> set[int]:
    """Return those of a post's sentences that say «ما» or «من» before the post has shown who is speaking.

    `post` has the numbers of its sentences among `texts`. Such words come with a video, which a digest lacks.
    """
    found = set()
    for number in post:
        sentence = respell(texts[number])
        if ":" in sentence or "«" in sentence or _REPORTING.search(sentence):
            break
        if _is_first_person(sentence):
            found.add(number)
    return found


def without_label(line: str) -> str:
    """Return what a line of a rewritten post says, after any speaker's label."""
    return line.rpartition(": ")[2]


def without_emoji(text: str) -> str:
    """Return a line's words without emoji, and on one line."""
    return " ".join(_EMOJIS.sub(" ", text).split())


def _lines(text: str) -> list[_Line]:
    """Find the lines that say something. Those that a stray break has cut are joined again."""
    lines: list[_Line] = []
    start, follows_closely = 0, False
    text = text[: _signature_start(text)]
    for written in text.split("\n"):
        line = _trimmed(text, start, start + len(written))
        start += len(written) + 1
        if line.start == line.end:
            follows_closely = False
            continue
        if follows_closely and _continues(text, lines[-1], line):
            lines[-1] = lines[-1]._replace(end=line.end)
        else:
            lines.append(line)
        follows_closely = True
    while len(lines) > 1 and _is_closing_line(text[lines[-1].start : lines[-1].end]):
        lines.pop()
    return [line for line in lines if _WORD.search(_ADDRESS.sub("", text[line.start : line.end]))]


def _trimmed(text: str, start: int, end: int) -> _Line:
    """Take the bullet and any flash words off the start of a line, and emoji and a credit off its end."""
    bullet = _BULLET.findall(text, start, end)[0]
    start += len(bullet)
    while flash := _FLASH.match(respell(text[start:end])):
        start += flash.end()
        start += len(_BULLET.findall(text, start, end)[0])
    for ending in (_TRAILING, _HANDLE_AFTER_SENTENCE, _CREDIT):
        if found := ending.search(text, max(start, end - 100), end):
            end = found.start()
    return _Line(start, end, "".join(_EMOJIS.findall(bullet)).replace("\ufe0f", ""))


def _signature_start(text: str) -> int:
    """Return where the handles and links that close a post begin, or the text's length if it has none.

    A few words may follow them, such as the channel's name. A handle within a sentence is no signature.
    """
    start = len(text)
    for address in reversed(list(_ADDRESS.finditer(text))):
        after = _TAG.sub("", _ADDRESS.sub("", text[address.start() :]))
        words = _PERSIAN_WORD.findall(after)
        if len(words) > _SIGNATURE_WORDS or len(_WORD.findall(after)) > 2 * _SIGNATURE_WORDS:
            break
        if words and after.rstrip()[-1:] in FINAL_MARKS:
            break
        line_before = text[text.rfind("\n", 0, address.start()) + 1 : address.start()]
        words_before = without_emoji(_ADDRESS.sub("", line_before)).rstrip(" [(|")
        is_within_sentence = _WORD.search(words_before) and last_character(words_before) not in FINAL_MARKS
        if is_within_sentence and _PERSIAN_WORD.search(after.partition("\n")[0]):
            break
        start = address.start()
    return len(text[:start].rstrip(" [(|")) if start < len(text) else start


def _is_closing_line(line: str) -> bool:
    """Tell whether a post's last line is a credit, a row of tags, or an invitation to read on elsewhere."""
    if not _WORD.search(_TAG.sub("", line)) or is_furniture(without_emoji(line)):
        return True
    return len(line.split()) <= _INVITATION_WORDS and bool(_INVITATION.search(respell(line)))


def _continues(text: str, previous: _Line, line: _Line) -> bool:
    """Tell whether a line goes on with the sentence of the line before."""
    before, words = respell(text[previous.start : previous.end]), respell(text[line.start : line.end])
    if line.bullet or last_character(before) in f"{FINAL_MARKS}:":
        return False
    if _ENDS_MID_SENTENCE.search(before[-10:]) or _OPENS_MID_SENTENCE.match(words):
        return True
    if _ends_in_verb(before) or words.startswith("#") or (is_furniture(words) and not words.isdigit()):
        return False
    last_piece = text[previous.start : previous.end].rpartition("\n")[2]
    follows_scrap = last_piece != text[previous.start : previous.end] and len(last_piece.split()) <= _SCRAP_WORDS
    most_words = _CUT_OFF_WORDS if _EMOJI_BULLET.search(text, line.end) else _SCRAP_WORDS
    return follows_scrap or bool(previous.bullet and len(words.split()) <= most_words and not _LABEL.match(words))


def _attributed(text: str, lines: list[_Line]) -> Iterator[str]:
    """Yield each line's words, after the label of the speaker whom it stands under."""
    speech: _Speech | None = None
    plain_lines = [_plain(text[line.start : line.end]) for line in lines]
    tells_of_speaker = any(_GOES_ON_TELLING.match(respell(words)) for words in plain_lines)
    for line, words in zip(lines, plain_lines, strict=True):
        label = _LABEL.match(words)
        if label and label.end() == len(words) and line != lines[-1]:
            speech = _Speech(label[1], is_announced=True)
        elif speech and speech.goes_on_in(words, line.bullet):
            speech.bullet = line.bullet
            yield f"{speech.label}: {words}"
        else:
            is_narrated = tells_of_speaker or ": «" in words
            speech = _Speech(label[1], is_announced=False, is_narrated=is_narrated) if label else None
            yield words


def _with_whole_conditions(lines: Iterable[str]) -> list[str]:
    """Join a bullet that is only a condition to the next, which would otherwise be quoted as if it had none."""
    joined: list[str] = []
    for line in lines:
        speaker, _, said = line.rpartition(": ")
        last_speaker, _, last_said = (joined[-1] if joined else "").rpartition(": ")
        if speaker == last_speaker and _BARE_CONDITION.match(respell(last_said.rstrip("،,"))):
            joined[-1] = f"{joined[-1].rstrip('،,')}، {said}"
        else:
            joined.append(line)
    return joined


def _plain(line: str) -> str:
    """Return a line without emoji or stray marks, and with each hashtag as ordinary words."""
    words = without_emoji(_TAG.sub(lambda tag: tag[1].replace("_", " "), line))
    return words.lstrip(":؛_ ").replace(" : ", ": ")


def _says_something(line: str) -> bool:
    return len(_WORD.findall(line)) >= _SHORTEST_HEADLINE and last_character(line) not in "؟?"


def _as_headline(line: str) -> str | None:
    """Return a line's first sentence if that says something and is short enough, without its full stop."""
    start, end = split_sentences(line)[0]
    headline = line[start:end] if _says_something(line[start:end]) else line
    return headline.removesuffix(".").rstrip("؛، ") if len(headline.split()) <= _LONGEST_HEADLINE else None


def _is_statement(line: str) -> bool:
    """Tell a sentence from a heading such as «بازگشت بنزین سوپر به جایگاه‌ها». What a speaker says is a sentence."""
    is_long = len(line.split()) > _LONGEST_HEADLINE / 2
    return is_long or _ends_in_verb(line) or last_character(line) in FINAL_MARKS or bool(_LABEL.match(line))


def _is_first_person(line: str) -> bool:
    return not word_set("first-person").isdisjoint(_WORD.findall(line))


def _ends_in_verb(line: str) -> bool:
    last_word = "".join(_WORD.findall(respell(line))[-1:])
    return last_word in word_set("finite-verbs") or bool(_VERB_BY_FORM.fullmatch(last_word))


def _with_full_stop(line: str) -> str:
    """Posts leave out the last full stop, without which a statement would be taken for a heading."""
    return line + "." if _is_statement(line) and last_character(line) not in f"{FINAL_MARKS}:؛،" else line
