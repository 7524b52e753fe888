"""The sentences that are no lines: headings, lead-ins, a player's notice, and an interviewer's words."""

from functools import cached_property

from persum_tools.persian.characters import VERB_ENDINGS
from persum_tools.persian.shortening.bylines import LABEL_END
from persum_tools.persian.shortening.outlets import OUTLET
from persum_tools.persian.shortening.prose import Prose
from persum_tools.persian.shortening.rules import Rule
from persum_tools.persian.shortening.words import BLANKS, states_a_fact

# An interview is announced within so many sentences of its start.
_INTRODUCTION = 10

# A question or a prompt has at most so many sentences.
_LONGEST_PROMPT = 3

# In characters: no notice is longer.
_LONGEST_NOTICE = 160

# In characters: how far into a paragraph the colon after an interviewer's or an answerer's name may stand.
_LONGEST_LABEL = 30

_MARKS_OF_A_PROMPT = "*-–ـ•●"

NOTICE = Rule(
    "notice",
    "What a page says of its player or its links.",
    r"""
    مرورگر _ (?: شما | تان ) .{0,50} (?: پشتیبانی | قادر | امکان )
    | (?: فایل | ویدئو | ویدیو | فیلم | صوت ) .{0,30} (?: دانلود | بارگیری ) _ کنید
    | این _ جا (?: _ را )? _ (?: کلیک | دانلود | ببینید | بخوانید ) | کلیک _ کنید \W* $
    | جاوا _ اسکریپت .{0,30} فعال _ (?: کنید | نمایید ) | (?i: your \s browser | enable \s javascript )
    """,
    cues="مرورگر مرورگرتان دانلود بارگیری کلیک ببینید بخوانید اسکریپت جاوااسکریپت browser JavaScript",
    fires={"مرورگر شما از ویدئو پشتیبانی نمی‌کند.": None},
    spares=["مرورگر تازه از ویدئو پشتیبانی نمی‌کند."],
)

TRANSCRIPT = Rule(
    "transcript",
    "The sentence after which an interview or a statement follows in full, with no «گفت» to tell whose it is.",
    r"""
    (?: شرح _ (?: زیر | ذیل | است ) | در _ (?: ادامه | زیر | ذیل | پی ) _ (?: می _ آید | آمده ) | می _ خوانید | بخوانید
      | از _ نظر .{0,12} می _ گذرد
    ) [^.]{0,12} \W* $
    """,
    fires={"متن بیانیهٔ باشگاه به شرح زیر است:\nداور بازی مقصر بود.\nفدراسیون باید پاسخ بدهد.": None},
    spares=["باشگاه بیانیه داد.\nبازی تکرار می‌شود.\nفدراسیون باید پاسخ بدهد."],
)

ADDRESSES_SOMEONE = Rule(
    "prompt",
    "An interviewer's remark, known by its «شما» or its verb in the second person.",
    r"""
    \b (?: شما | تو | خودت | خودتان | بگو | بگویید | بفرمایید ) \b
    | \w (?: کرد | شد | بود | داشت | رفت | گرفت | زد | داد | گفت | آمد ) (?: ی | ید ) \b
    | \b ن? (?: کرد | شد | بود | داشت | رفت | گرفت | زد | داد | گفت | آمد | هست ) (?: ی | ید ) \b
    | \u200c اید \b
    """,
    fires={"*اول فصل با تیم کوهسار تمرین کردی ولی به نتیجه نرسید.": None},
    spares=["*هر روز دو لیوان شیر بنوشید."],
)

INTERVIEWER = Rule(
    "interviewer",
    "The label before an interviewer's words.",
    r"\W* (?: خبرنگار | مجری | پرسش | سؤال | س ) _ :",
    fires={"خبرنگار: دولت به قول خود عمل نکرد.": None},
    spares=["خبرنگار بازداشت‌شده آزاد شد."],
)

ANSWER = Rule(
    "answer",
    "A «بله» or «نه» that opens a paragraph, which is unclear alone, and shows that the one before was a question.",
    r"\W* (?: [^:.،]{1,30} : _ )? (?: بله | بلی | خیر | نخیر | نه | هرگز | ابدا\u064b? | دقیقا\u064b? ) _ [،.؛!]",
    cues="بله بلی خیر نخیر نه هرگز ابدا ابداً دقیقا دقیقاً",
    fires={"باشگاه پول نداشت.↓\nبله، پولی در کار نبود.": None, "باشگاه پول داشت؟\nنه، پولی در کار نبود.": None},
    spares=["باشگاه پول نداشت.↓\nنه مربی ماند و نه بازیکن."],
)


class Notices:
    """Which sentences of one article are no lines."""

    def __init__(self, prose: Prose) -> None:
        self._prose = prose

    def is_no_line(self, number: int) -> bool:
        """Tell whether a sentence states nothing, or is not the article's or its speakers' to state."""
        sentence = self._prose[number]
        text = sentence.text[: sentence.end].rstrip(BLANKS)
        if not any(map(str.isalnum, text[sentence.start :])):
            return True
        if NOTICE.is_cued(sentence.vocabulary) and len(text) < _LONGEST_NOTICE and NOTICE.search(text):
            return True
        if text.endswith(":"):
            return not states_a_fact(sentence.frame if sentence.speech else text)
        if text.rstrip('!»"').endswith(("؟", "?")) and not (sentence.speech and not sentence.speech.is_label):
            return True
        if text[-1:] != "." and self._is_heading(number, text):
            return True
        return " " not in text[sentence.start :] or self._is_prompt(number)

    def is_in_transcript(self, number: int) -> bool:
        return self._transcript_start is not None and number > self._transcript_start

    @cached_property
    def _transcript_start(self) -> int | None:
        """The sentence that announces an interview or a statement in full, if one of the first does."""
        for number in self._prose.numbers[:_INTRODUCTION]:
            ending = self._prose.texts[number][-40:]
            if (ending.endswith(":") or "خوان" in ending or "شرح" in ending or "آید" in ending) and TRANSCRIPT.search(
                self._prose.respelled[number][-40:]
            ):
                return number
        return None

    @cached_property
    def _question_marks(self) -> str:
        """The marks with which the paragraphs that ask a question open."""
        prose = self._prose
        questions = [number for number in prose.numbers if prose.texts[number].endswith("؟")]
        openings = {prose.texts[prose.paragraph(number)[0]][0] for number in questions}
        return "".join(openings.intersection(_MARKS_OF_A_PROMPT))

    def _is_heading(self, number: int, text: str) -> bool:
        """Tell whether a sentence is a subheading, or only names a subject. An item with a figure is neither."""
        prose = self._prose
        sentence = prose[number]
        is_title = prose.places[number] == 0 and len(prose.numbers) > 1
        if not is_title and any(map(str.isdigit, text[sentence.start :])):
            return prose.is_link(number)
        has_verb = states_a_fact(text) or (text[-2:] in VERB_ENDINGS and text[-1] != "ه")
        return prose.is_subheading(number) or not (has_verb or sentence.speech or text.endswith(("»", '"')))

    def _is_prompt(self, number: int) -> bool:
        """Tell whether a sentence's paragraph is an interviewer's."""
        prose = self._prose
        first, last = prose.paragraph(number)
        if prose.places[last] - prose.places[first] >= _LONGEST_PROMPT:
            return False
        opening = prose.respelled[first]
        if ":" in opening[:_LONGEST_LABEL] and self._has_interviewers_label(first):
            # The answer may follow in the same paragraph, under a label of its own.
            return number == first or not any(prose[own].speech for own in range(first + 1, number + 1))
        if prose[first].speech:
            return False
        following = prose.after(last, 1)
        reply = prose.respelled[following[0]] if following else ""
        if ANSWER.match(reply):
            return True
        is_marked = opening[0] in _MARKS_OF_A_PROMPT
        if not (is_marked or self.is_in_transcript(number)):
            return ":" in reply[:_LONGEST_LABEL] and self._is_answered_by(number, following[0])
        if prose.texts[last].endswith("؟") or (is_marked and opening[0] in self._question_marks):
            return True
        if opening[0] == "*" and self._stands_between_text(first, last) and not prose[number].is_first_person:
            return True
        return not prose[number].is_first_person and bool(ADDRESSES_SOMEONE.search(prose[number].text))

    def _is_answered_by(self, number: int, later: int) -> bool:
        """Tell whether a sentence ends in the second person, and a later one has somebody's words under their name.

        «شما» is no sign here, since advice has it too, and has labels for its topics.
        """
        last_word = self._prose[number].text.rstrip(" .!").rpartition(" ")[2]
        if last_word == "شما" or not ADDRESSES_SOMEONE.search(last_word):
            return False
        reply = self._prose[later]
        return reply.speech is not None and reply.speech.is_label and reply.speech.words < reply.end

    def _stands_between_text(self, first: int, last: int) -> bool:
        """Tell whether a marked paragraph is alone between unmarked ones, and so is no item of a list."""
        prose = self._prose
        previous, following = prose.previous(first), prose.after(last, 1)
        if previous is None or not following:
            return False
        return prose.texts[prose.paragraph(previous)[0]][0] != "*" and prose.texts[following[0]][0] != "*"

    def _has_interviewers_label(self, number: int) -> bool:
        """Tell whether a sentence opens with «خبرنگار:», or with an outlet's name among questions."""
        text = self._prose.respelled[number]
        if INTERVIEWER.match(text):
            return True
        # Past the opening, «فارس: …» is no byline, but the outlet's turn in an interview.
        outlet = OUTLET.match(text, len(text) - len(text.lstrip(_MARKS_OF_A_PROMPT + BLANKS)))
        is_label = outlet is not None and not outlet["foreign"] and LABEL_END.match(text, outlet.end()) is not None
        if not is_label or self._prose.places[number] < 2:
            return False
        neighbours = (number, *self._prose.before(number), *self._prose.after(number))
        return any("؟" in self._prose.texts[other] for other in neighbours)
