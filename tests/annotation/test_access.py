"""Tries every route of the table in routes.py as every kind of visitor."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.models import Forecast, Job, Role, State, Suggestion
from engine.core import suggestions
from tests.annotation import routes
from tests.annotation.crawling import SECRET, Visitor, build_world, patterns, rolled_back, text_of
from tests.annotation.routes import ANYONE, ROUTES, SIGNED_IN
from tests.cast import annotate, person, run_jobs

METHODS = "GET", "POST", "PUT", "PATCH", "DELETE"
RANKS = {
    "anonymous": ANYONE,
    "outsider": SIGNED_IN,
    "annotator": routes.ANNOTATOR,
    "curator": routes.CURATOR,
    "manager": routes.MANAGER,
}


@pytest.fixture(autouse=True)
def _worker(monkeypatch):
    monkeypatch.setattr("annotation.services.suggesting.time.sleep", lambda _: run_jobs())


def test_the_table_has_every_route_and_api_method():
    found = list(patterns())
    assert sorted(pattern.name for pattern in found) == sorted(ROUTES)
    for pattern in found:
        if view := getattr(pattern.callback, "cls", None):
            offered = {method for method in METHODS if hasattr(view, method.lower())}
            assert offered == ROUTES[pattern.name].needs.keys(), pattern.name


def outcome(response):
    if response.get("Location", "").startswith("/sign-in/?next=") or response.status_code == 401:
        return "sign in"
    refusals = {403: "forbidden", 404: "hidden", 405: "no such method"}
    return refusals.get(response.status_code, "served" if response.status_code < 500 else "fault")


def expected(rank, needs, inside):
    if rank >= needs:
        return "served"
    if rank == ANYONE:
        return "sign in"
    return "hidden" if rank == SIGNED_IN and inside else "forbidden"


@pytest.mark.parametrize("kind", RANKS)
def test_each_visitor_gets_what_their_role_allows(corpus, kind):
    world, rank = build_world(corpus), RANKS[kind]
    role = Role[kind.upper()] if rank > SIGNED_IN else None
    visitor = Visitor(world, person(kind, role and corpus, role) if rank else None)
    if rank != SIGNED_IN:
        person("outsider")
    wrong = []
    for name, route in ROUTES.items():
        address, inside = visitor.address(name, route)
        for method in METHODS:
            listed = method in route.needs
            wanted = expected(rank, route.needs.get(method, min(route.needs.values())), inside)
            with rolled_back(), CaptureQueriesContext(connection) as queries:
                data = route.send(world)[0] if listed else None
                got = outcome(visitor.send(method, address, data))
            wrote = any(q["sql"].startswith(("INSERT", "UPDATE", "DELETE")) for q in queries)
            if got not in (wanted, listed or "no such method") or (wrote and wanted != "served"):
                wrong.append(f"{method} {name}: {got}{', wrote' * wrote}; expected {wanted}")
    assert not wrong, "\n".join(wrong)


def showing_the_secret(visitor):
    """The routes whose response holds it, or a file that a job of theirs has written."""
    world, found = visitor.world, set()
    for name, route in ROUTES.items():
        address, _ = visitor.address(name, route)
        for method in route.needs:
            for data in route.send(world):
                with rolled_back():
                    known = list(Job.objects.values_list("pk", flat=True)) * (name != "download")
                    responses = [visitor.send(method, address, data)]
                    run_jobs()
                    responses += [
                        visitor.send("GET", f"/c/chats/jobs/{job.pk}/file/")
                        for job in Job.objects.exclude(pk__in=known)
                    ]
                    if any(SECRET in text_of(response) for response in responses):
                        found.add(name)
    return found


@pytest.mark.parametrize("role", Role, ids=Role.names)
@pytest.mark.parametrize("state", [State.DRAFT, State.FINISHED])
def test_a_colleagues_answer_is_out_of_reach_until_ones_own_is_finished(corpus, role, state):
    world = build_world(corpus, state)
    second = person("second", corpus, role)
    visitor = Visitor(world, second)
    if state == State.DRAFT:
        annotate(second, world.message, "komisch", None, state=State.DRAFT)
    assert showing_the_secret(visitor) == set()


def test_the_crawl_finds_the_answer_once_it_may_be_seen(corpus):
    world = build_world(corpus)
    second = person("second", corpus, Role.MANAGER)
    annotate(second, world.message, "komisch", "gewesen")
    found = showing_the_secret(Visitor(world, second))
    assert found >= {"api-passage", "api-message-history", "api-curation", "change", "export"}


def test_no_route_shows_machine_output_for_a_blind_passage(corpus, annotator):
    world = build_world(corpus)
    corpus.refresh_from_db()
    corpus.passages.filter(pk=world.passage.pk).update(blind=True)
    message = world.passage.messages.last()
    units = [suggestions.Suggestion(n, n + 1, (suggestions.Candidate(SECRET, 1),)) for n in (0, 1)]
    Forecast.objects.create(corpus=corpus, message=message, units=units)
    Suggestion.objects.create(message=message, model=corpus.live_model, units=units)
    visitor = Visitor(world, annotator)
    assert showing_the_secret(visitor) == set()
    corpus.passages.update(blind=False)
    assert SECRET in visitor.send("GET", f"/api/corpora/chats/passages/{world.passage.pk}/").text
