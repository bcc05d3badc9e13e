"""The jobs page, the jobs API and the health endpoint."""

from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from annotation.models import Job, Pulse, Queue
from annotation.selectors import health
from annotation.services.pulses import record_pulse


@pytest.fixture
def failed(client, corpus, manager):
    client.force_login(manager)
    error = "The disk is <full>."
    return corpus.jobs.create(kind=Job.Kind.TRAIN, state=Job.State.FAILED, error=error)


def test_the_page_shows_an_error_then_retries_and_cancels(client, failed):
    assert "The disk is &lt;full&gt;." in client.get("/c/chats/jobs/").text
    page = client.post(f"/c/chats/jobs/{failed.pk}/retry/", follow=True)
    again = Job.objects.get(state=Job.State.QUEUED)
    assert f"/c/chats/jobs/{again.pk}/cancel/" in page.text
    assert "Cancelled" in client.post(f"/c/chats/jobs/{again.pk}/cancel/", follow=True).text


def test_the_api_lists_retries_and_cancels(client, corpus, failed):
    asked = corpus.jobs.create(kind=Job.Kind.ASK, result={"suggestions": "someone's text"})
    root = "/api/corpora/chats/jobs"
    assert client.get(f"{root}/{asked.pk}/").status_code == 404
    again = client.post(f"{root}/{failed.pk}/retry/").json()
    assert [job["id"] for job in client.get(f"{root}/").json()["results"]] == [
        again["id"],
        failed.pk,
    ]
    assert client.post(f"{root}/{again['id']}/retry/").json()["error"]["code"] == "refused"
    assert client.post(f"{root}/{again['id']}/cancel/").json()["state"] == "cancelled"


def test_the_page_and_the_endpoint_say_who_is_missing(client, failed):
    def state():
        return client.get("/health/").json()["status"], client.get("/c/chats/jobs/").text

    for role in (*Queue.values, Pulse.SWEEP):
        record_pulse(role, role)
    status, page = state()
    assert status == "ok" and "nothing is lost" not in page
    long_ago = timezone.now() - timedelta(minutes=5)
    for silent, warning in (
        ([Pulse.SWEEP], "The scheduler"),
        ([Queue.FILES], "A worker is missing"),
        (Queue.values, "No worker is running"),
    ):
        Pulse.objects.filter(role__in=silent).update(seen=long_ago)
        status, page = state()
        assert status == "degraded" and warning in page


def test_health_fails_without_the_database(client, monkeypatch):
    def fail():
        raise OperationalError

    monkeypatch.setattr(health, "health", fail)
    assert client.get("/health/").status_code == 503
