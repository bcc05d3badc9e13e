"""The jobs page and the API reference, under the strict Content-Security-Policy."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from annotation.models import Job
from tests.cast import import_text


def test_a_failed_job_is_retried_and_followed_to_its_end(open_as, corpus, manager):
    import_text(corpus, "isch\tist\n", "gold.tsv")
    params = {"format": "tsv", "selection": {}}
    corpus.jobs.create(kind=Job.Kind.EXPORT, state="failed", error="Disk full.", params=params)
    page = open_as(manager, "/c/chats/jobs/")
    expect(page.get_by_role("row", name="Disk full.")).to_contain_text("Failed")
    violations = Axe().run(page).response["violations"]
    assert [v["id"] for v in violations if v["impact"] in ("serious", "critical")] == []
    page.get_by_role("button", name="Retry").click()
    expect(page.get_by_role("row", name="Export").first).to_contain_text("Done")


def test_the_api_reference_sends_a_request_as_the_signed_in_person(open_as, admin):
    page = open_as(admin, "/api/")
    operation = page.locator("#operations-corpora-corpora_create")
    operation.locator(".opblock-summary-control").click()
    operation.get_by_role("button", name="Try it out").click()
    operation.locator("textarea").fill('{"name": "From the page"}')
    operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table")).to_contain_text("from-the-page")
