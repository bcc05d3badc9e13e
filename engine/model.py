"""What every trained system can do."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from engine.core.suggestions import Suggestion
from engine.core.tokenizer import token_spans
from engine.folder import write_folder
from engine.training import Training

Messages = Sequence[Sequence[str]]


class Model(ABC):
    """A trained normalizer. Get one from `engine.fit` or `engine.load`."""

    manifest: dict[str, Any]
    """Format version, system, language, settings, data sizes and training seconds."""

    held_out: list[list[Suggestion]] | None = None
    """Per training example and gold unit, what a model that never saw that example suggests.

    Only `fit` sets it, only for systems that cross-fit, and it is not saved.
    """

    @classmethod
    @abstractmethod
    def train(cls, training: Training) -> Self:
        """Learn from the training data; `engine.fit` adds the manifest."""

    @classmethod
    @abstractmethod
    def restore(cls, files: Mapping[str, bytes], manifest: Mapping[str, Any]) -> Self:
        """Rebuild from `files()`. The input is untrusted; `engine.load` reports any exception."""

    @abstractmethod
    def files(self) -> dict[str, bytes]:
        """The content of the model's folder, by file name."""

    @abstractmethod
    def suggest(self, messages: Messages, *, merges: bool = True) -> list[list[Suggestion]]:
        """Suggestions that cover each message's tokens once, in order.

        Without `merges` there is one suggestion per input string, which may contain spaces.
        """

    def settings(self) -> dict[str, Any]:
        """What the manifest records about how this model was made."""
        return {}

    def normalize(self, text: str) -> str:
        """Normalize running text, a message a line, keeping the white space between units."""
        lines = text.splitlines(keepends=True)
        spans = [token_spans(line) for line in lines]
        messages = [[line[a:b] for a, b in cut] for line, cut in zip(lines, spans, strict=True)]
        pieces = []
        for line, cut, suggestions in zip(lines, spans, self.suggest(messages), strict=True):
            done = 0
            for unit in (suggestion.unit for suggestion in suggestions):
                if unit.target:
                    pieces += [line[done : cut[unit.start][0]], unit.target]
                done = cut[unit.end - 1][1]
            pieces.append(line[done:])
        return "".join(pieces)

    def save(self, folder: Path | str) -> None:
        """Write the model to a folder that is new, empty or holds an earlier model."""
        write_folder(Path(folder), self.manifest, self.files())
