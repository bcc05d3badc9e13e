"""The stages of a run on one database, each of which yields its figures as they come."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import Sum

from annotation.models import Corpus, Document, Evaluation, Job, Message, ModelVersion, Unit
from annotation.services import comparing, jobs, quality, uploads
from annotation.services.files import store_folder
from annotation.services.publishing import publish
from annotation.services.retraining import retrain
from annotation.services.schema import migrate
from benchmarks.client import Client
from benchmarks.scale import latency, normalizing, pages, team
from benchmarks.scale.corpus import GOLD_UNITS, write_corpus
from benchmarks.scale.normalizing import finished, idle
from benchmarks.stack import NORMAPP, Server
from engine.folder import read_manifest

SLUG = "wus"
# What is imported while someone saves: 38,000 more messages, whatever the size of the corpus.
LATE_FRACTION = 0.05

Figures = Iterator[dict[str, Any]]


@dataclass(frozen=True, slots=True)
class Plan:
    corpora: Path
    files: Path
    model: Path
    fraction: float
    normalize: int | None
    whole: list[str]


def say(step: str) -> None:
    print(f"{time.strftime('%X')} {connection.vendor}: {step}", file=sys.stderr, flush=True)


def command(*arguments: object) -> tuple[float, int]:
    """Its seconds, and its peak of memory in MB."""
    start = time.monotonic()
    process = subprocess.Popen([*NORMAPP, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"`{arguments[0]}` failed.")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return time.monotonic() - start, round(peak / 1e6)


def importing(plan: Plan) -> Figures:
    migrate()
    say(f"importing {plan.fraction:g} of the full size")
    seconds, peak = command(
        "import", *sorted(plan.files.iterdir()), "--corpus", SLUG, "--language", "de"
    )
    yield {"import_minutes": round(seconds / 60, 2), "import_peak_mb": peak}


def preparing(plan: Plan) -> Figures:
    """Gives every page something to show."""
    Corpus.objects.update(retraining=Corpus.Retraining.MANUAL, system="lookup")
    corpus = Corpus.objects.get()
    say("annotating")
    team.annotate(corpus, plan.corpora, round(GOLD_UNITS * plan.fraction))
    yield {
        "messages": corpus.messages.count(),
        "tokens": corpus.documents.aggregate(all=Sum("token_count"))["all"],
        "word_types": corpus.word_types.count(),
        "gold_units": Unit.objects.filter(gold=True).count(),
    }
    say("training a lookup model, comparing two systems and counting the quality figures")
    command("train", "--corpus", SLUG)
    with Server(settings.HOME):
        corpus.refresh_from_db()
        quality.latest_figures(corpus)
        finished(comparing.compare_systems(corpus, ["copy", "lookup"]))
        idle()


def serving(plan: Plan) -> Figures:
    corpus = Corpus.objects.get()
    admin = User.objects.create(username="admin", is_superuser=True)
    with Server(settings.HOME) as server:
        client, messages = Client(server.url, admin), latency.untouched(corpus)
        _make_live(corpus, plan.model)
        idle()
        yield from _at_rest(corpus, admin, client, messages, min(plan.files.iterdir()))
        if plan.normalize is not None:
            say("timing the normalization")
            yield normalizing.with_one_and_two_workers(corpus, plan.normalize)
        yield _under_load(corpus, plan.corpora, client, messages)


def exporting(plan: Plan) -> Figures:
    say("exporting")
    yield {"exported_tokens": Document.objects.aggregate(all=Sum("token_count"))["all"]}
    peaks = []
    for format in ("tsv", "tei"):
        seconds, peak = command("export", "--corpus", SLUG, "--format", format)
        peaks.append(peak)
        yield {f"export_gold_{format}": {"seconds": round(seconds, 1), "peak_mb": peak}}
    with normalizing.training_worker():
        for format in plan.whole:
            seconds, peak = normalizing.everything(ModelVersion.objects.get(number=1), format)
            peaks.append(peak)
            yield {f"export_everything_{format}": {"seconds": round(seconds, 1), "peak_mb": peak}}
    yield {"export_peak_mb": max(peaks)}


@transaction.atomic
def _make_live(corpus: Corpus, model: Path) -> None:
    """With the lookup model's report, since evaluating this one would only take time."""
    folder, state = store_folder("models", model), ModelVersion.State.ACCEPTED
    version = ModelVersion(corpus=corpus, state=state, folder=folder, manifest=read_manifest(model))
    publish(version, Evaluation.objects.get(), [])


def _at_rest(
    corpus: Corpus, admin: User, client: Client, messages: Iterator[Message], upload: Path
) -> Figures:
    say("timing the editor")
    yield latency.editing(client, messages)
    idle()
    say("timing the concordance and every page")
    yield latency.concordance(client, corpus)
    word = corpus.word_types.latest("count").key
    yield latency.pages(client, pages.addresses(corpus, admin, word, upload), messages)


def _under_load(
    corpus: Corpus, corpora: Path, client: Client, messages: Iterator[Message]
) -> dict[str, float]:
    say("timing saves during an import and a training")
    chats = write_corpus(corpora, settings.HOME / "late", LATE_FRACTION, seed=1)[1:]
    Corpus.objects.update(system="hybrid")
    idle()
    training = retrain(Corpus.objects.get())
    while training.active and training.progress == 0:
        time.sleep(0.2)
        training.refresh_from_db()
    choices = [uploads.Choices()] * len(chats)
    late = uploads.start_import(corpus, uploads.stage(corpus, chats), choices)
    while late.state == Job.State.QUEUED:
        time.sleep(0.05)
        late.refresh_from_db()
    figures = latency.saves_during(client, [late, training], messages)
    jobs.cancel(training)
    finished(late)
    return figures
