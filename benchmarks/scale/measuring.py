"""One whole run: import, annotate, time the server at rest and under load, and export."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import Sum

from annotation.models import Corpus, Evaluation, Job, Message, ModelVersion, Unit
from annotation.services import comparing, jobs, uploads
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
# What is imported while someone saves: 23,000 more messages, whatever the size of the corpus.
LATE_FRACTION = 0.03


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


def measure(
    corpora: Path,
    files: Path,
    model: Path,
    fraction: float,
    normalize: int | None,
    whole: list[str],
) -> Iterator[dict[str, Any]]:
    """Yield the figures as they come."""
    migrate()
    say(f"importing {fraction:g} of the full size")
    paths = sorted(files.iterdir())
    seconds, peak = command("import", *paths, "--corpus", SLUG, "--language", "de")
    yield {"import_minutes": round(seconds / 60, 2), "import_peak_mb": peak}
    Corpus.objects.update(retraining=Corpus.Retraining.MANUAL, system="lookup")
    corpus = Corpus.objects.get()
    say("annotating")
    team.annotate(corpus, corpora, round(GOLD_UNITS * fraction))
    yield {
        "messages": corpus.messages.count(),
        "tokens": corpus.documents.aggregate(all=Sum("token_count"))["all"],
        "word_types": corpus.word_types.count(),
        "gold_units": Unit.objects.filter(gold=True).count(),
    }
    say("training a lookup model, for its report")
    command("train", "--corpus", SLUG)
    yield from time_server(corpora, paths[0], model, normalize)
    yield measure_exports(whole)


def time_server(
    corpora: Path, upload: Path, model: Path, normalize: int | None
) -> Iterator[dict[str, Any]]:
    corpus = Corpus.objects.get()
    admin = User.objects.create(username="admin", is_superuser=True)
    with Server(settings.HOME) as server:
        client, messages = Client(server.url, admin), latency.untouched(corpus)
        say("comparing two systems and counting the quality figures, for their pages")
        finished(comparing.compare_systems(corpus, ["copy", "lookup"]))
        client.get(f"/c/{SLUG}/team/quality/")
        _make_live(corpus, model)
        idle()
        yield _at_rest(corpus, admin, client, messages, upload)
        if normalize is not None:
            say("timing the normalization")
            yield normalizing.with_one_and_two_workers(corpus, normalize)
        yield _under_load(corpus, corpora, client, messages)


def measure_exports(whole: list[str]) -> dict[str, Any]:
    say("exporting")
    figures: dict[str, Any] = {}
    for format in ("tsv", "tei"):
        seconds, peak = command("export", "--corpus", SLUG, "--format", format)
        figures[f"export_gold_{format}"] = {"seconds": round(seconds, 1), "peak_mb": peak}
    with Server(settings.HOME):
        for format in whole:
            lookup = ModelVersion.objects.get(number=1)
            figures[f"export_everything_{format}"] = normalizing.everything(lookup, format)
    return {"export_peak_mb": max(figure["peak_mb"] for figure in figures.values())} | figures


@transaction.atomic
def _make_live(corpus: Corpus, model: Path) -> None:
    """With the lookup model's report, since evaluating this one would only take time."""
    folder, state = store_folder("models", model), ModelVersion.State.ACCEPTED
    version = ModelVersion(corpus=corpus, state=state, folder=folder, manifest=read_manifest(model))
    publish(version, Evaluation.objects.get(), [])


def _at_rest(
    corpus: Corpus, admin: User, client: Client, messages: Iterator[Message], upload: Path
) -> dict[str, Any]:
    say("timing the editor")
    figures: dict[str, Any] = latency.editing(client, messages)
    idle()
    say("timing the concordance and every page")
    figures |= latency.concordance(client, corpus)
    word = corpus.word_types.latest("count").key
    return figures | latency.pages(client, pages.addresses(corpus, admin, word, upload), messages)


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
    importing = uploads.start_import(corpus, uploads.stage(corpus, chats), choices)
    while importing.state == Job.State.QUEUED:
        time.sleep(0.05)
        importing.refresh_from_db()
    figures = latency.saves_during(client, [importing, training], messages)
    jobs.cancel(training)
    finished(importing)
    return figures
