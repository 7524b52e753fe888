"""What a study of ratings found, in sentences: which system the judges preferred, and how far they agree."""

from collections.abc import Iterator, Mapping, Sequence

from persum_tools.core.document import Record
from persum_tools.evaluation.statistics.comparison import merit
from persum_tools.evaluation.statistics.significance import SIGNIFICANCE
from persum_tools.output.pages.report.sections import Answer, p_value, quoted
from persum_tools.output.tables.published import counted, listed

# The rows of persum-stats --ratings, by the name of their table.
Tables = Mapping[str, list[Record]]

# From this alpha up, Krippendorff calls judgements reliable.
_RELIABLE_ALPHA = 0.8
# From this alpha up, he allows tentative conclusions.
_TENTATIVE_ALPHA = 0.667


def basis(tables: Tables) -> str:
    """Say what the answers rest on."""
    return " ".join(
        f"{counted(row['judges'], 'judge')} rated {counted(row['systems'], 'system')} on "
        f"{counted(row['topics'], 'topic')}. Systems are ranked by z-scores, which allow for each judge's strictness. "
        "Each p is corrected (paired t-test, Bonferroni's correction)."
        for row in tables.get("ratings", [])
    )


def answers(tables: Tables) -> Iterator[Answer]:
    """Yield which system was rated best, if there are several, and how well the judges agree."""
    ranked = best_first(tables.get("systems", []))
    if len(ranked) > 1:
        yield _best_system(ranked, tables["system_pairs"])
    for row in tables.get("alpha", []):
        if row["level"] == "ordinal" and row["value"] is not None:
            yield _agreement(row["value"])


def best_first(systems: Sequence[Record]) -> list[Record]:
    """Give the systems that have z-scores, the highest mean first."""
    return sorted((row for row in systems if row["mean_z"] is not None), key=lambda row: -row["mean_z"])


def _best_system(ranked: Sequence[Record], pairs: Sequence[Record]) -> Answer:
    top = ranked[0]["mean_z"]
    tied = [row for row in ranked if merit(row["mean_z"], "higher") == merit(top, "higher")]
    names = listed(quoted(row["system"]) for row in tied)
    if len(tied) == len(ranked):
        return Answer(f"No system is rated best: {names} tie.", _plain_means(ranked, tied))
    if len(tied) > 1:
        claim = f"Systems {names} tie for the best rating, with a mean z-score of {_z(top)}."
        others = listed(f"{quoted(row['system'])} has {_z(row['mean_z'])}" for row in ranked[len(tied) :])
        return Answer(claim, f"{others}. {_plain_means(ranked, tied)}")

    beaten: dict[str, str] = {}
    held: dict[str, str] = {}
    for rival in ranked[1:]:
        is_beaten, outcome = _test(ranked[0]["system"], rival["system"], pairs)
        described = f"{quoted(rival['system'])} ({_z(rival['mean_z'])}, {outcome})"
        if is_beaten:
            beaten[rival["system"]] = described
        else:
            held[rival["system"]] = described
    leads = []
    if beaten:
        leads.append(f"is significant over {listed(beaten.values())}")
    if held:
        leads.append(f"is not significant over {listed(held.values())}")
    doubt = ", but not significantly ahead of the runner-up" if ranked[1]["system"] in held else ""
    claim = f"System {names} is rated best, with a mean z-score of {_z(top)}{doubt}."
    return Answer(claim, f"Its lead {', and '.join(leads)}. {_plain_means(ranked, tied)}")


def _test(best: str, rival: str, pairs: Sequence[Record]) -> tuple[bool, str]:
    """Give whether the best system significantly beats a rival, and the test's outcome in words."""
    pair = next(row for row in pairs if {row["system"], row["other"]} == {best, rival})
    if pair["p_adjusted"] is None:
        return False, "untested"
    lead = pair["difference"] if pair["system"] == best else -pair["difference"]
    if lead < 0:
        return False, "which is ahead on the topics that both have"
    return pair["p_adjusted"] < SIGNIFICANCE, p_value(pair["p_adjusted"])


def _plain_means(ranked: Sequence[Record], leaders: Sequence[Record]) -> str:
    """Give the leaders' means on the judges' own scale, and say so if another system's is higher."""
    means = listed(f"{row['mean_rating']:.2f} for {quoted(row['system'])}" for row in leaders)
    highest = max(ranked, key=lambda row: row["mean_rating"])
    if round(highest["mean_rating"], 2) <= max(round(row["mean_rating"], 2) for row in leaders):
        return f"On the judges' scale, the mean is {means}."
    return (
        f"The plain means put {quoted(highest['system'])} first, with {highest['mean_rating']:.2f} against {means}, "
        "since they do not allow for who rated what, or how strictly."
    )


def _z(score: float) -> str:
    return f"{score:z.2f}".replace("-", "\N{MINUS SIGN}")


def _agreement(alpha: float) -> Answer:
    if alpha >= _RELIABLE_ALPHA:
        degree = "well"
    elif alpha >= _TENTATIVE_ALPHA:
        degree = "fairly well"
    else:
        degree = "poorly"
    support = f"Krippendorff's alpha is {alpha:.3f}, where 0 is chance and {_RELIABLE_ALPHA} or more is reliable."
    return Answer(f"The judges agree {degree}.", support)
