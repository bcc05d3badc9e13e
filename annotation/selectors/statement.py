"""The quality figures, and their wording for a paper. What was not measured is said too."""

from collections.abc import Iterator
from typing import TypedDict

from annotation.selectors.agreement import Agreement, Measure
from annotation.selectors.anchoring import MIN_PASSAGES, Anchoring
from annotation.selectors.audits import Residual
from annotation.wording import counted

Place = tuple[int, int, int]
"""Two revisions, and the token at which they begin to differ."""


class Figures(TypedDict):
    """Shares are from 0 to 1. They are stored, so they name places in the text but quote none."""

    messages: int
    tokens: int
    units: int
    annotators: int
    basis: dict[str, float]
    provenance: list[tuple[str, float]]
    double: float
    uncurated: int
    """Messages with two answers and no gold yet."""
    agreement: dict[str, Agreement]
    """Over "all" messages with two answers, and over the "blind" and the "assisted" ones."""
    pairs: list[tuple[str, Agreement]]
    disagreements: list[tuple[int, Place]]
    anchoring: Anchoring | None
    residual: Residual | None
    acceptance: list[tuple[str, int, int]]
    """By day, the suggestions that were accepted and those that were shown."""


NO_GOLD = "The corpus has no gold yet."
_BASES = {
    "single": "rest on one annotator",
    "agreed": "were agreed by two annotators",
    "curated": "are in messages that a curator settled",
    "imported": "were imported from files and not checked here",
}


def statement(figures: Figures) -> str:
    if not figures["messages"] and not figures["agreement"]:
        return NO_GOLD
    parts = _size, _agreement, _anchoring, _residual
    return " ".join(sentence for part in parts for sentence in part(figures))


def _percent(share: float) -> str:
    return f"{share * 100:.1f}\u00a0%"


def _size(figures: Figures) -> Iterator[str]:
    if not figures["messages"]:
        yield NO_GOLD
        return
    people = figures["annotators"]
    yield (
        f"The gold of the whole corpus comprises {counted(figures['messages'], 'message')} with "
        f"{counted(figures['tokens'], 'token')} in {counted(figures['units'], 'alignment unit')}"
        + (f", to which {counted(people, 'annotator')} contributed." if people else ".")
    )
    basis = figures["basis"]
    shares = (f"{_percent(basis[name])} {text}" for name, text in _BASES.items() if name in basis)
    yield f"Of the tokens, {', '.join(shares)}."
    shares = (f"{_percent(share)} {label}" for label, share in figures["provenance"])
    yield f"The units came about as follows: {', '.join(shares)}."


def _measure(measure: Measure) -> str:
    pi = "" if measure["pi"] is None else f"Scott's π = {measure['pi']:.3f}, "
    return f"{_percent(measure['observed'] or 0)} ({pi}n = {measure['size']:,})"


def _agreement(figures: Figures) -> Iterator[str]:
    if not (agreement := figures["agreement"]):
        yield "No message has two independent annotations, so agreement was not measured."
        return
    overall = agreement["all"]
    measures = {
        "over all tokens": overall["tokens"],
        "over tokens that either changed": overall["changed"],
        "on unit boundaries": overall["boundaries"],
        "on the values of units cut alike": overall["values"],
    }
    listed = ", ".join(f"{_measure(m)} {name}" for name, m in measures.items() if m["size"])
    yield f"Two people independently annotated {_percent(figures['double'])} of the gold tokens."
    yield f"Agreement between their first finished versions was {listed}."
    if count := figures["uncurated"]:
        yield f"This includes {counted(count, 'message')} not yet settled, and so not in the gold."
    if "blind" not in agreement:
        yield (
            "Both were shown suggestions, which tends to raise agreement; "
            "agreement without suggestions was not measured."
        )
    elif "assisted" not in agreement:
        yield "Neither was shown suggestions."
    else:
        yield (
            f"Over all tokens, it was {_measure(agreement['blind']['tokens'])} without "
            f"suggestions and {_measure(agreement['assisted']['tokens'])} with them."
        )


def _anchoring(figures: Figures) -> Iterator[str]:
    if not (found := figures["anchoring"]):
        yield (
            f"Anchoring on suggestions was not measured: it takes {MIN_PASSAGES} passages with "
            f"and {MIN_PASSAGES} without suggestions, annotated while a model was in use."
        )
        return
    yield (
        f"Annotators agreed with the model on {_percent(found['assisted'])} of "
        f"{found['assisted_tokens']:,} tokens when shown its suggestions and on "
        f"{_percent(found['blind'])} of {found['blind_tokens']:,} tokens in randomly chosen "
        f"passages without them, an anchoring effect of {found['effect'] * 100:.1f} percentage "
        f"points (95\u00a0% interval {found['low'] * 100:.1f} to {found['high'] * 100:.1f}, "
        "bootstrap over passages)."
    )


def _residual(figures: Figures) -> Iterator[str]:
    if not (found := figures["residual"]):
        yield "No audit of a random sample has been completed, so the residual error is unknown."
        return
    yield (
        f"In an audit of {counted(found['messages'], 'message')}, drawn at random on "
        f"{found['drawn']} from the {found['population']:,} then finished, a curator who saw the "
        f"gold corrected {found['wrong']:,} of {counted(found['tokens'], 'token')}: a residual "
        f"error of {_percent(found['share'])} (95\u00a0% Wilson interval {_percent(found['low'])} "
        f"to {_percent(found['high'])}, allowing for clustering in messages)."
    )
    if count := found["self_checked"]:
        yield f"For {counted(count, 'message')}, that curator had worked on the gold before."
