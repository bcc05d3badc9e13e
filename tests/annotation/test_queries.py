"""Pins each page's number of queries, and holds it there as the corpus grows."""

import uuid
from datetime import timedelta

from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.models import Job, Role
from annotation.services.editing import add_comment
from annotation.services.retraining import retrain
from tests.annotation.crawling import Visitor, build_world, rolled_back
from tests.annotation.routes import ROUTES, WORD
from tests.cast import annotate, import_text, person, run_jobs

# Every request spends two on its session and its person.
USUAL = 10
MOST_QUERIES = {
    **dict.fromkeys(("words", "lexicon", "dismissed", "models", "passage", "next-word"), 14),
    **dict.fromkeys(("report-json", "report-xlsx", "api-report", "comparisons", "quality"), 12),
    **dict.fromkeys(("concordance", "api-concordance", "ruling", "history", "change"), 18),
    **dict.fromkeys(("consistency", "continue", "curation", "team"), 23),
    "api-passage": 26,
    "api-curation": 33,
    "api-review-screen": 36,
}


def count_queries(visitor):
    counts = {}
    for name, route in ROUTES.items():
        if "GET" in route.needs:
            address, query = visitor.address(name, route)[0], route.send(visitor.world)[0]
            cache.clear()
            with rolled_back(), CaptureQueriesContext(connection) as queries:
                visitor.send("GET", address, query).getvalue()
            counts[name] = sum("SAVEPOINT" not in query["sql"] for query in queries)
    return counts


def grow(corpus, numbers):
    """More of everything that a page may list."""
    for n in numbers:
        worker = person(f"worker{n}", corpus, Role.ANNOTATOR)
        first, second, _ = import_text(corpus, f"{WORD} wort{n}\ndi i\nau {WORD}\n", f"{n}.txt")
        annotate(worker, first, f"seltsam{n}", f"Wort{n}")
        annotate(worker, second, "dir", "in")
        add_comment(first, worker, uuid.uuid4(), "question", "Is it?", 0)
        corpus.rulings.create(source_key=f"wort{n}", target=f"Wort{n}", author=worker)
        corpus.jobs.create(kind=Job.Kind.TRAIN, state=Job.State.FAILED, requested_by=worker)
    retrain(corpus)
    run_jobs()


def test_no_page_asks_more_than_its_number_or_once_per_row(corpus, monkeypatch):
    # A request that waits for the model gets its answer at once.
    monkeypatch.setattr("annotation.services.suggesting.time.sleep", lambda _: run_jobs())
    monkeypatch.setattr("annotation.services.quality.FRESH", timedelta())
    world = build_world(corpus)
    world.colleague.is_superuser = True
    world.colleague.save()
    visitor = Visitor(world, world.colleague)
    grow(corpus, range(2))
    small = count_queries(visitor)
    grow(corpus, range(2, 8))
    large = count_queries(visitor)
    # A list that was empty may need a query or two more; a query per row would add six.
    assert {name: (small[name], n) for name, n in large.items() if n > small[name] + 2} == {}
    assert {name: n for name, n in large.items() if n > MOST_QUERIES.get(name, USUAL)} == {}
