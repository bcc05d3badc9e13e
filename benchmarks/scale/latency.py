"""Times requests to the real server, one after another, over HTTP."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from statistics import median
from typing import Any
from urllib.parse import quote

from annotation.models import Corpus, Job, Message
from benchmarks.client import Answer, Client, first_save
from benchmarks.scale.pages import FEEDS, visit

ROUNDS = 20
SAMPLES = 300
TYPING_PAUSE_SECONDS = 0.1


def p95(times: list[float]) -> float:
    return round(sorted(times)[math.ceil(0.95 * len(times)) - 1], 1)


def timed(request: Callable[..., Answer], *arguments: Any) -> tuple[float, Answer]:
    start = time.perf_counter()
    answer = request(*arguments)
    return 1000 * (time.perf_counter() - start), answer


def untouched(corpus: Corpus) -> Iterator[Message]:
    """One message each from passages all over the corpus."""
    for passage in list(corpus.passages.filter(gold=None, annotators=1).order_by("-draw")):
        yield from passage.messages.filter(token_count__gt=0).select_related("corpus")[:3]


def _ms(request: Callable[..., Answer], *arguments: Any) -> float:
    ms, answer = timed(request, *arguments)
    if answer.status != 200:
        raise RuntimeError(f"{arguments} answered {answer.status}")
    return ms


def editing(client: Client, messages: Iterator[Message]) -> dict[str, float]:
    """Opening a passage is its page and then its data; it also sets the model to work."""
    opens, saves, opened = list[float](), list[float](), None
    while len(saves) < SAMPLES:
        message = next(messages)
        if opened != message.passage_id:
            opened, place = (
                message.passage_id,
                f"{message.corpus.slug}/passages/{message.passage_id}/",
            )
            opens.append(_ms(client.get, f"/c/{place}") + _ms(client.get, f"/api/corpora/{place}"))
        saves.append(_ms(client.request, *first_save(message)))
    return {
        "open_passage_p95_ms": p95(opens),
        "open_passage_p50_ms": round(median(opens), 1),
        "save_p95_ms": p95(saves),
        "save_p50_ms": round(median(saves), 1),
    }


def concordance(client: Client, corpus: Corpus) -> dict[str, float]:
    def search(order: str) -> float:
        words = corpus.word_types.order_by(order, "pk").values_list("key", flat=True)[: 2 * ROUNDS]
        return p95([_ms(client.get, f"/c/{corpus.slug}/concordance/?q={quote(w)}") for w in words])

    rare, frequent = search("count"), search("-count")
    return {
        "concordance_p95_ms": max(rare, frequent),
        "concordance_rare_p95_ms": rare,
        "concordance_frequent_p95_ms": frequent,
    }


def pages(client: Client, paths: dict[str, str], messages: Iterator[Message]) -> dict[str, Any]:
    """With a save before each round, so that no page lives off an unchanged corpus."""
    times, others = defaultdict(list), {}
    for _ in range(ROUNDS):
        _ms(client.request, *first_save(next(messages)))
        for name in [name for name in paths if name not in others]:
            ms, answer = timed(visit, client, paths[name])
            if answer.status >= 500:
                raise RuntimeError(f"{paths[name]} answered {answer.status}")
            is_page = name.startswith(FEEDS) or answer.headers.get_content_type() == "text/html"
            if answer.status == 200 and is_page:
                times[name].append(ms)
            elif answer.status == 200:
                others[name] = f"{answer.headers.get_content_type()} in {ms:.0f} ms"
            else:
                others[name] = f"status {answer.status}"
    ranked = dict(sorted(((name, p95(ms)) for name, ms in times.items()), key=lambda p: -p[1]))
    return {
        "slowest_page_p95_ms": max(ranked.values()),
        "slowest_page": next(iter(ranked)),
        "pages": len(ranked),
        "page_p95_ms": ranked,
        "not_pages": {name: why for name, why in others.items() if why != "status 405"},
    }


def saves_during(client: Client, jobs: list[Job], messages: Iterator[Message]) -> dict[str, float]:
    """For as long as all the jobs run."""
    running = Job.objects.filter(pk__in=[job.pk for job in jobs], state=Job.State.RUNNING)
    times, failures = [], 0
    for message in messages:
        if running.count() < len(jobs):
            break
        ms, answer = timed(client.request, *first_save(message))
        times.append(ms)
        failures += answer.status != 200
        time.sleep(TYPING_PAUSE_SECONDS)
    return {
        "save_during_import_p95_ms": p95(times),
        "saves_during_import": len(times),
        "failed_saves": failures,
    }
