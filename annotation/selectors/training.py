"""Gold as the engine takes it. Nothing else builds training data."""

from dataclasses import dataclass

from annotation.models import Corpus, Gold, Split
from annotation.models.stored_units import plain
from engine.core.units import Example, lookup_key

# Short messages ("ja", "danke vilmal") recur by nature; long ones were forwarded or copied.
LONG_MESSAGE_TOKENS = 8


@dataclass(frozen=True, slots=True)
class GoldData:
    """Examples by message id, in the order of the text, all from one moment."""

    train: dict[int, Example]
    dev: dict[int, Example]
    test: dict[int, Example]
    last_revision: int
    left_out: int
    """Long training messages that also occur in dev or test."""


def gold_data(corpus: Corpus) -> GoldData:
    splits: dict[str, dict[int, Example]] = {split: {} for split in Split.values}
    last_revision = 0
    rows = Gold.objects.usable(corpus).order_by("pk")
    for pk, split, text, spans, speaker, document, revision, units in rows.values_list(
        *("pk", "passage__split", "message__text", "message__spans", "message__speaker"),
        *("document__name", "revision", "revision__units"),
    ).iterator():
        tokens = tuple(text[start:end] for start, end in spans)
        splits[split][pk] = Example(tokens, plain(units), speaker, document)
        last_revision = max(last_revision, revision)
    train, dev, test = splits[Split.TRAIN], splits[Split.DEV], splits[Split.TEST]
    held_out = {
        _wording(example)
        for example in (*dev.values(), *test.values())
        if len(example.tokens) >= LONG_MESSAGE_TOKENS
    }
    kept = {pk: example for pk, example in train.items() if _wording(example) not in held_out}
    return GoldData(kept, dev, test, last_revision, left_out=len(train) - len(kept))


def _wording(example: Example) -> str:
    return lookup_key(" ".join(example.tokens))
