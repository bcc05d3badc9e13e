"""Normalizes a text that is not in the corpus, for a person or a script that waits."""

from typing import TypedDict

from annotation.errors import Refusal
from annotation.models import ModelVersion
from annotation.services.suggesting import ask
from engine.core.segmentation import normalized_text
from engine.core.suggestions import Candidate
from engine.core.tokenizer import tokenize

# The suggestion worker answers, and people in the editor wait for the same one.
MAX_TOKENS = 2000
MAX_CHARACTERS = 20_000
CANDIDATES = 5


class TriedUnit(TypedDict):
    source: str
    target: str
    confidence: float
    candidates: tuple[Candidate, ...]


class TriedLine(TypedDict):
    text: str
    normalized: str
    units: list[TriedUnit]


def try_model(version: ModelVersion, text: str) -> list[TriedLine]:
    """One result per line of the text, also for an empty line."""
    version.stored_folder()
    lines = text.replace("\r\n", "\n").split("\n")
    messages = [*map(tokenize, lines)] if len(text) <= MAX_CHARACTERS else None
    if messages is None or sum(map(len, messages)) > MAX_TOKENS:
        raise Refusal(
            f"This takes {MAX_TOKENS:,} tokens or {MAX_CHARACTERS:,} characters at a time. "
            "Import a longer text and normalize everything."
        )
    if not any(messages):
        raise Refusal("There is no text to normalize.")
    return [
        TriedLine(
            text=line,
            normalized=normalized_text([suggestion.unit for suggestion in suggestions]),
            units=[
                TriedUnit(
                    source=" ".join(tokens[s.start : s.end]),
                    target=s.unit.target,
                    confidence=s.confidence,
                    candidates=s.candidates[:CANDIDATES],
                )
                for s in suggestions
            ],
        )
        for line, tokens, suggestions in zip(lines, messages, ask(version, messages), strict=True)
    ]
