"""Real Chromium against the real server and workers, which share the test database."""

import time
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from annotation.models import Job
from benchmarks.stack import Server, launch_chromium
from tests.processes import on_test_database

expect.set_options(timeout=20_000)


@pytest.fixture(autouse=True)
def _committed(transactional_db):
    """Other processes see only what is committed, and must be idle before it is flushed."""
    yield
    Job.objects.filter(state=Job.State.QUEUED).update(state=Job.State.CANCELLED)
    deadline = time.monotonic() + 30
    while Job.objects.filter(state=Job.State.RUNNING).exists() and time.monotonic() < deadline:
        time.sleep(0.1)


@pytest.fixture(scope="module")
def server(django_db_setup):
    with Server(settings.HOME, on_test_database(NORMAPP_SWEEP_SECONDS="2")) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def open_as(server, browser):
    """Opens a path in a new browser profile, signed in as someone (or as None).

    The test fails on a script error, a Content-Security-Policy violation or a foreign request.
    """
    contexts, faults = [], []

    def watch_console(message):
        if "Content Security Policy" in message.text or "Content-Security-Policy" in message.text:
            faults.append(message.text)

    def watch_request(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1"):
            faults.append(f"A request left the server: {request.url}")

    def open_page(person, path="/", **options):
        options = {"viewport": {"width": 1280, "height": 800}} | options
        contexts.append(context := browser.new_context(base_url=server.url, **options))
        context.on("console", watch_console)
        context.on("request", watch_request)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        if person:
            client = Client()
            client.force_login(person, "django.contrib.auth.backends.ModelBackend")
            cookie = client.cookies[settings.SESSION_COOKIE_NAME]
            context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": server.url}])
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
