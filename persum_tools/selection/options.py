"""The select stage's options."""

from dataclasses import dataclass, replace
from typing import Protocol, runtime_checkable

from persum_tools.core.errors import OptionError
from persum_tools.core.options import Options, option
from persum_tools.selection.budget import Budget

# The rules that --redundancy can name, with their help.
REDUNDANCIES = {
    "facts": "skip what the summary has said, in whatever order of words; the default under --learned",
    "max": "skip a sentence too close to any chosen one",
    "parsumist": "the paper's section 3.3",
    "off": "the default under every other method",
}

# The default of --max-similarity under each rule that compares vectors.
_THRESHOLDS = {"max": 0.6, "parsumist": 0.1}


@dataclass(frozen=True)
class SelectOptions(Budget):
    """What a summary is to hold. A record keeps these as `settings.select`."""

    sections: bool = option(False, "Summarize each top-level section, with the budget for each")
    depth: int | None = option(None, "The heading level that --sections goes down to", "N", between=(1, 9))
    speaker: str | None = option(None, "Only what this person or body said, by surname, full name or role", "NAME")
    cite: bool = option(False, "End each line with its section and, in a PDF, its page", names_system=False)
    whole_sentences: bool = option(False, "Under --learned, quote sentences whole instead of shortening them")
    redundancy: str | None = option(None, "How to avoid repeats", "NAME", choices=REDUNDANCIES)
    max_similarity: float | None = option(
        None, "The cosine above which to skip: 0.6 for max, 0.1 for parsumist", "T", between=(0, 1)
    )
    system: str | None = option(None, "Your own name for the system field", "NAME", names_system=False)

    def check(self) -> None:
        super().check()
        if self.redundancy not in (None, *_THRESHOLDS) and self.max_similarity is not None:
            raise OptionError(f"--redundancy {self.redundancy} ignores --max-similarity; give one of them")
        if self.depth is not None and not self.sections:
            raise OptionError("--depth says how far down --sections goes; add --sections")
        if self.speaker is not None and not any(map(str.isalpha, self.speaker)):
            raise OptionError("--speaker has no name; give a surname, a full name or a role")

    def settings(self) -> dict[str, object]:
        """Give the options to record, without the switches that are off."""
        return {name: value for name, value in super().settings().items() if value is not False}

    @property
    def uses_vectors(self) -> bool:
        """Whether repeats are found by comparing the sentences' vectors."""
        return self.redundancy in _THRESHOLDS

    def explicit(self, usual_redundancy: str) -> "SelectOptions":
        """Give the same options with the defaults filled in, where `usual_redundancy` is the method's own rule."""
        redundancy, threshold = self.redundancy, self.max_similarity
        if redundancy is None:
            redundancy = usual_redundancy if threshold is None else "max"
        if threshold is None:
            threshold = _THRESHOLDS.get(redundancy)
        return replace(self, redundancy=redundancy, max_similarity=threshold)

    def implicit(self, usual_redundancy: str) -> "SelectOptions":
        """Give the same options with those defaults left out, so that equal systems get equal names."""
        full = self.explicit(usual_redundancy)
        redundancy = None if full.redundancy == usual_redundancy else full.redundancy
        threshold = None if full.max_similarity == _THRESHOLDS.get(str(full.redundancy)) else full.max_similarity
        return replace(self, redundancy=redundancy, max_similarity=threshold)


@runtime_checkable
class LanguageModel(Protocol):
    """Any function from a prompt to its reply."""

    def __call__(self, prompt: str, /) -> str: ...


@dataclass(frozen=True)
class LlmOptions(Options):
    """How to reach the user's language model.

    These belong to no stage, so they are never read from a record or written to one. A command may hold a key, and
    a record from elsewhere must not be able to run one.
    """

    llm: str | LanguageModel | None = option(
        None, "Let this command, which answers a prompt on stdin, choose and shorten the lines", "COMMAND"
    )
    llm_timeout: float = option(300.0, "How long one reply of --llm may take", "SECONDS", between=(0.001, 86_400))
    llm_cache: str | None = option(None, "Keep the replies of --llm here, and ask only what is new", "FOLDER")

    def check(self) -> None:
        if isinstance(self.llm, str) and not self.llm.strip():
            raise OptionError("--llm has no command; give one that reads a prompt, such as 'ollama run NAME'")
        if self.llm is None and self.departures():
            raise OptionError("--llm-timeout and --llm-cache are for a language model; add --llm COMMAND")
        if callable(self.llm) and self.llm_timeout != LlmOptions.llm_timeout:
            raise OptionError("llm_timeout can only stop a command; let the function keep its own time")
