"""What a model wrote, out of the wrappings and marks that its library left around it.

For example, `[{"summary_text": "<pad> One.<n>Two.</s>"}]` is the two lines "One." and "Two.".
"""

import re

from persum_tools.intake.values import listed

# The keys under which libraries and services nest a model's text. The earliest wins.
_TEXT_KEYS = ("summary_text", "generated_text", "summary", "choices", "outputs", "message", "content", "text")
# The tokens of the usual tokenizers that are no words.
_SPECIAL_TOKEN = re.compile(
    r"""
      </?s> | <(?i:pad|unk|mask|eos|bos|sep|cls|sos|eod|start|end|end_of_turn|start_of_turn)>
    | <(?:extra_id_|mask_|unused)\d+>
    | \[(?:PAD|UNK|MASK|CLS|SEP|BOS|EOS|/?INST|unused\d+)\]
    | <\|(?:im_start|start_header_id)\|>assistant   # the role that opens a chat model's turn
    | <[|｜][\w▁]+[|｜]>                       # chat models, as in <|im_end|>
    | \b(?:fa_IR|pes_Arab|prs_Arab|__fa__)\b   # the language codes of mBART, NLLB and M2M100
    | ▁                                        # SentencePiece's mark for a space
    """,
    re.VERBOSE,
)
# What a reasoning model writes before its answer.
_REASONING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)


def is_clean(value: object) -> bool:
    """Tell quickly whether a value is a text that needs nothing done. Nearly all are, which keeps scoring fast."""
    if type(value) is not str or value.startswith(("{", "(")):
        return False
    return "<" not in value and "[" not in value and "_" not in value and "▁" not in value


def generated_text(value: object) -> str | None:
    """Give the text in a model's output, or None if it holds no text, or several with nothing to choose by.

    The output is a string, a list of lines, or one answer nested in lists and objects, which a CSV cell may hold as
    printed text. A system that gave nothing gave an empty text.
    """
    value = _parsed(value)
    if value is None:
        return ""
    if isinstance(value, str):
        return without_special_tokens(value)
    if isinstance(value, dict):
        keys = [key for key in _TEXT_KEYS if key in value] or list(value)
        is_clear = bool(keys) and (keys[0] in _TEXT_KEYS or len(keys) == 1)
        return generated_text(value[keys[0]]) if is_clear else None
    if not isinstance(value, list):
        return None
    if all(isinstance(line, str) for line in value):
        return without_special_tokens("\n".join(value))
    is_chat = isinstance(value[-1], dict) and value[-1].get("role") == "assistant"
    return generated_text(value[-1]) if is_chat or len(value) == 1 else None


def without_special_tokens(text: str) -> str:
    """Take a tokenizer's own tokens out of a text. Models write <n> for a line break, which would end their output."""
    if is_clean(text):
        return text
    cleaned = _SPECIAL_TOKEN.sub(" ", _REASONING.sub("", text)).replace("<n>", "\n")
    if cleaned == text:
        return text
    return "\n".join(" ".join(line.split()) for line in cleaned.strip().split("\n"))


def _parsed(value: object) -> object:
    """Give the list or object that a string is the printed form of, and any other value as it is."""
    if not isinstance(value, str) or not value.lstrip("[").startswith(("{'", '{"')):
        return listed(value)
    import ast
    import json

    for parse in (json.loads, ast.literal_eval):
        try:
            return parse(value)
        except (SyntaxError, ValueError, TypeError, RecursionError):
            continue
    return value
