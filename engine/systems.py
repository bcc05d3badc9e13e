"""The systems that can be trained, and the two ways to get a model: `fit` and `load`."""

import pkgutil
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from engine.core.units import Example
from engine.errors import ModelError
from engine.folder import FORMAT_VERSION, read_folder
from engine.model import Model
from engine.training import Progress, Training


@dataclass(frozen=True, slots=True)
class System:
    description: str
    location: str
    """The model class as `module:name`, imported only when it is needed."""

    def model_class(self) -> type[Model]:
        return pkgutil.resolve_name(self.location)


DEFAULT_SYSTEM = "hybrid"
SYSTEMS = {
    "hybrid": System(
        "Memory, character models and lexicons propose; a ranker that sees the context decides",
        "engine.hybrid.model:Hybrid",
    ),
    "copy": System("Leaves every token as it is", "engine.baselines:Copy"),
    "lookup": System(
        "The most frequent normalization in the gold, else the token itself",
        "engine.baselines:Lookup",
    ),
    "csmt": System(
        "Character-level phrase-based translation, token by token (Ljubešić et al. 2016)",
        "engine.csmt.model:Csmt",
    ),
    "csmt-segment": System(
        "Character-level phrase-based translation of whole messages (Ljubešić et al. 2016)",
        "engine.csmt.segment:CsmtSegment",
    ),
    "ed": System("A soft-attention encoder-decoder (Lusetti et al. 2018)", "engine.ed.model:Ed"),
    "ed-ensemble": System(
        "Five soft-attention encoder-decoders (Lusetti et al. 2018)", "engine.ed.model:EdEnsemble"
    ),
    "ed-lm": System(
        "Five encoder-decoders with word and character language models (Lusetti et al. 2018)",
        "engine.ed.model:EdLm",
    ),
}


def fit(
    train: Sequence[Example],
    *,
    language: str = "",
    dev: Sequence[Example] = (),
    texts: Sequence[Path] = (),
    system: str = DEFAULT_SYSTEM,
    seed: int = 0,
    progress: Progress | None = None,
) -> Model:
    """Train a model.

    `texts` are UTF-8 files of standard-language text or words. `progress` is called in this
    thread about once a second, with the fraction done and the step; raising in it cancels.
    """
    chosen = _system(system)
    training = Training(list(train), language, list(dev), [Path(text) for text in texts], seed)
    _check(training)
    started = time.monotonic()
    progress = progress or (lambda fraction, step: None)
    model = training.supervise(lambda: chosen.model_class().train(training), progress)
    model.manifest = {
        "format_version": FORMAT_VERSION,
        "system": system,
        "language": language,
        "seed": seed,
        "settings": model.settings(),
        "data": {
            "messages": len(training.examples),
            "tokens": sum(len(example.tokens) for example in training.examples),
            "units": sum(len(example.units) for example in training.examples),
            "dev_tokens": sum(len(example.tokens) for example in training.dev),
            "texts": [text.name for text in training.texts],
        },
        "training_seconds": round(time.monotonic() - started, 2),
    }
    progress(1.0, "Done")
    return model


def load(folder: Path | str) -> Model:
    """Read a folder written by `Model.save`. No code in it is ever run."""
    manifest, files = read_folder(Path(folder))
    model_class = _system(manifest["system"]).model_class()
    try:
        model = model_class.restore(files, manifest)
        model.suggest([["a", "Test"]])
    except ModelError:
        raise
    except Exception as error:
        # Checksums do not vouch for content: whoever edits a file can edit the manifest too.
        reason = f"{type(error).__name__}: {error}".splitlines()[0][:200]
        raise ModelError(f"The model's files do not fit together ({reason}).") from error
    model.manifest = manifest
    return model


def _system(name: str) -> System:
    if name not in SYSTEMS:
        raise ModelError(f"There is no system {name[:40]!r}; choose from {', '.join(SYSTEMS)}.")
    return SYSTEMS[name]


def _check(training: Training) -> None:
    if not any(example.units for example in training.examples):
        raise ModelError("There is nothing to learn from: no message has a normalization.")
    for name, examples in (("Training", training.examples), ("Dev", training.dev)):
        for number, example in enumerate(examples, 1):
            starts = [unit.start for unit in example.units] + [len(example.tokens)]
            ends = [0] + [unit.end for unit in example.units]
            if starts != ends or any(unit.start >= unit.end for unit in example.units):
                raise ModelError(
                    f"{name} message {number}: its units must cover every token once, in order."
                )
    for text in training.texts:
        if not text.is_file():
            raise ModelError(f"There is no text file {text}.")
