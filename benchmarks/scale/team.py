"""Six people annotate through the real write path, until the corpus has its share of gold."""

import random
import uuid
from collections import Counter
from pathlib import Path

from django.contrib.auth.models import User
from django.db import transaction

from annotation.models import Corpus, Message, Provenance, Role, State, StoredUnit, Unit
from annotation.services import saving
from annotation.services.editing import add_comment
from benchmarks.corpora import CORPORA

PEOPLE = 6
DOUBLE_SHARE = 0.1
SLIP_SHARE = 0.02
QUESTION_SHARE = 0.01


def annotate(corpus: Corpus, corpora: Path, gold_units: int) -> None:
    pairs = Counter(p for e in CORPORA["archimob"].read(corpora, "train") for p in e.pairs())
    usual = dict(pair for pair, _ in reversed(pairs.most_common()))
    people = [User.objects.create(username=f"annotator-{number}") for number in range(PEOPLE)]
    for person in people:
        corpus.memberships.create(person=person, role=Role.ANNOTATOR)
    draws = random.Random(0)

    def finish(message: Message, person: User) -> None:
        targets = [t if draws.random() < SLIP_SHARE else usual.get(t, t) for t in message.tokens]
        units = tuple(
            StoredUnit(at, at + 1, target, Provenance.SWEPT, suggested=target, confidence=0.9)
            for at, target in enumerate(targets)
        )
        edit = saving.Edit(message.pk, None, units, State.FINISHED, person, active_ms=6000)
        saving.save(corpus, person, uuid.uuid4(), [edit])
        if draws.random() < QUESTION_SHARE:
            add_comment(message, person, uuid.uuid4(), "question", "Is this a name?", 0)

    missing = gold_units - Unit.objects.filter(gold=True).count()
    for passage in corpus.passages.filter(gold=None).order_by("draw"):
        if missing <= 0:
            return
        with transaction.atomic():
            passage.annotators = 2 if draws.random() < DOUBLE_SHARE else 1
            passage.save()
            for person in draws.sample(people, passage.annotators):
                for message in passage.messages.filter(token_count__gt=0):
                    finish(message, person)
        missing -= Unit.objects.filter(message__passage=passage, gold=True).count()
