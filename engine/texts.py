"""Reads the standard-language texts and word lists that a user supplies."""

from pathlib import Path

from engine.core.tokenizer import tokenize
from engine.errors import ModelError


def read_text(path: Path) -> list[list[str]]:
    """The tokens of each line that has any."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise ModelError(f"{path.name} is not UTF-8 text; save it as UTF-8.") from None
    except OSError as error:
        raise ModelError(f"Cannot read {path}: {error.strerror}.") from error
    shared: dict[str, str] = {}
    tokenized = ([line] if line.isalpha() else tokenize(line) for line in lines)
    return [[shared.setdefault(t, t) for t in tokens] for tokens in tokenized if tokens]


def is_word_list(lines: list[list[str]]) -> bool:
    """Whether the lines are single entries, which say nothing about a word's neighbours."""
    return sum(map(len, lines)) <= 2 * len(lines)
