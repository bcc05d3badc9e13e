"""Gold as the engine takes it. Nothing else builds training data."""

import hashlib
from dataclasses import dataclass

from django.db.models import Count, Q, Sum

from annotation.models import Capacity, Corpus, Gold, Message, ModelVersion, Revision, Split
from annotation.models.learning import Basis
from annotation.models.stored_units import plain
from engine.core.segmentation import normalized_text
from engine.core.units import Example, lookup_key
from engine.folds import fold_numbers

# Short messages ("ja", "danke vilmal") recur by nature; long ones were forwarded or copied.
LONG_MESSAGE_TOKENS = 8

Examples = dict[int, Example]


@dataclass(frozen=True, slots=True)
class GoldData:
    """Examples by message id, in the order of the text, all from one moment."""

    train: Examples
    dev: Examples
    test: Examples
    revisions: dict[int, int]
    """The gold's revision id by message id, also for the messages that are left out."""
    left_out: Examples
    """Long training messages that also occur in dev or test."""
    withheld: frozenset[str]
    """The `wording` of each long dev and test message, and of its gold."""

    @property
    def last_revision(self) -> int:
        return max(self.revisions.values(), default=0)

    def unseen(self, held_out: Examples) -> Examples:
        """Without what has a copy in train, which a model learns until the original is imported."""
        copies = {wording("".join(example.tokens)) for example in self.left_out.values()}
        return {pk: e for pk, e in held_out.items() if wording("".join(e.tokens)) not in copies}

    def for_scoring(self) -> tuple[Basis, Examples, Examples]:
        """The best gold to score on, and the training gold that goes with it."""
        if self.test:
            return Basis.TEST, self.test, self.train
        if self.dev:
            return Basis.DEV, self.dev, self.train
        folds = dict(zip(self.train, fold_numbers(list(self.train.values())), strict=True))
        first = {pk: example for pk, example in self.train.items() if not folds[pk]}
        rest = {pk: example for pk, example in self.train.items() if folds[pk]}
        return (Basis.CROSS_FITTED, first, rest) if rest else (Basis.NONE, {}, self.train)


def gold_data(corpus: Corpus) -> GoldData:
    splits: dict[str, Examples] = {split: {} for split in Split.values}
    revisions = {}
    rows = Gold.objects.usable(corpus).order_by("pk")
    for pk, split, text, spans, speaker, document, revision, units in rows.values_list(
        *("pk", "passage__split", "message__text", "message__spans", "message__speaker"),
        *("document__name", "revision", "revision__units"),
    ).iterator():
        tokens = tuple(text[start:end] for start, end in spans)
        splits[split][pk] = Example(tokens, plain(units), speaker, document)
        revisions[pk] = revision
    train, dev, test = splits[Split.TRAIN], splits[Split.DEV], splits[Split.TEST]

    # Also those without gold: a model may be scored on them once they have some.
    held_out = Message.objects.of(corpus).exclude(passage__split=Split.TRAIN)
    long_texts = held_out.filter(token_count__gte=LONG_MESSAGE_TOKENS).values_list("text")
    sources = {wording(text) for (text,) in long_texts.iterator()}
    answers = {
        wording(normalized_text(example.units))
        for example in (*dev.values(), *test.values())
        if len(example.tokens) >= LONG_MESSAGE_TOKENS
    }
    left_out = {pk: e for pk, e in train.items() if wording("".join(e.tokens)) in sources}
    kept = {pk: example for pk, example in train.items() if pk not in left_out}
    return GoldData(kept, dev, test, revisions, left_out, frozenset(sources | answers))


def wording(text: str) -> str:
    """What copies of a message share, however they are spaced, tokenized or capitalized."""
    return lookup_key("".join(text.split()))


def training_tokens(corpus: Corpus) -> int:
    gold = Gold.objects.usable(corpus).filter(passage__split=Split.TRAIN)
    return gold.aggregate(tokens=Sum("token_count", default=0))["tokens"]


def training_digest(corpus: Corpus) -> str:
    """Changes with the gold, and with every setting that a model depends on."""
    gold = Gold.objects.usable(corpus).aggregate(Count("pk"), Sum("revision"))
    texts = sorted(corpus.standard_texts.values_list("digest", flat=True))
    return hashlib.sha256(repr((gold, texts, corpus.system, corpus.language)).encode()).hexdigest()


def possibly_seen(version: ModelVersion) -> set[int]:
    """The messages that a model of unknown history may have learned, here or elsewhere."""
    earlier = Q(changeset__created__lte=version.created) | Q(capacity=Capacity.IMPORT)
    revisions = Revision.objects.filter(earlier, changeset__corpus=version.corpus_id)
    return set(revisions.values_list("message", flat=True))
