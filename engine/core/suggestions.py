"""What a model says about a message."""

from dataclasses import dataclass

from engine.core.units import Unit


@dataclass(frozen=True, slots=True)
class Candidate:
    target: str
    probability: float


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A proposed unit over the tokens `start` to `end - 1`, with its best candidate first.

    A proposed merge keeps in `parts` what the model would say of each token alone.
    """

    start: int
    end: int
    candidates: tuple[Candidate, ...]
    parts: tuple["Suggestion", ...] = ()

    @property
    def unit(self) -> Unit:
        return Unit(self.start, self.end, self.candidates[0].target)

    @property
    def confidence(self) -> float:
        return self.candidates[0].probability
