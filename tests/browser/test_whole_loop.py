"""A newcomer's first hour, on the demo: from the one-time link to both exports."""

import re

from playwright.sync_api import expect

from annotation.formats.reading import read
from annotation.models import Corpus
from annotation.selectors.training import gold_data
from tests.browser.editing import cursor, press, ready, saved
from tests.cast import PASSWORD

CORRECTED = [("hoi", "hallo"), ("chunsch", "kommst du"), ("summer fäscht", "Sommerparty")]


def go_to(page, source):
    while not cursor(page).inner_text().startswith(source):
        press(page, "ArrowRight")


def export(page, format, path):
    page.goto("/c/demo/export/")
    page.get_by_label("Format").select_option(format)
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name=f"demo{path.suffix}").click()
    download.value.save_as(path)
    return {(m.source(unit), unit.target) for m in read(path) for unit in m.units}


def test_import_suggest_correct_retrain_report_export(open_as, server, tmp_path):
    link = re.search(r"http\S+/first-admin/\S+", server.banner)[0]
    page = open_as(None, link)
    page.get_by_label("Username").fill("lead")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Create the account").click()
    assert "/sign-in/" in open_as(None, link).url

    page.get_by_role("button", name="Open the demo").click()
    expect(page.get_by_text("Model 1")).to_be_visible(timeout=180_000)
    page.get_by_role("link", name="Continue").click()
    ready(page)
    first = page.locator(".message").first
    expect(first.locator(".target").nth(1)).to_have_text("zusammen")

    press(page, "Home")
    for source, target in CORRECTED:
        go_to(page, source.split()[0])
        if cursor(page).inner_text() != source:
            press(page, "+")
        page.keyboard.type(target)
        press(page, "Enter")
    while first.get_attribute("data-state") != "finished":
        press(page, "Enter")
    saved(page)

    server.stop()
    server.start()
    page.reload()
    for _, target in CORRECTED:
        expect(first).to_contain_text(target)

    page.goto("/c/demo/")
    page.get_by_role("button", name="Retrain").click()
    expect(page.locator("[data-job]")).to_be_visible()
    expect(page.locator("[data-job]")).to_be_hidden(timeout=180_000)
    corpus = Corpus.objects.get()
    learned = gold_data(corpus).train.values()
    assert set(CORRECTED) <= {pair for example in learned for pair in example.pairs()}
    earlier, latest = corpus.model_versions.order_by("number")
    assert latest.tokens == sum(len(example.tokens) for example in learned) > earlier.tokens
    assert latest.evaluation.accuracy > latest.evaluation.lookup_accuracy
    page.goto("/c/demo/models/2/")
    expect(page.get_by_role("main")).to_contain_text(f"{latest.evaluation.accuracy:.1f}"[:2])
    expect(page.get_by_role("main")).to_contain_text("Lookup")

    for format, name in (("tsv", "gold.tsv"), ("tei", "gold.xml")):
        assert set(CORRECTED) <= export(page, format, tmp_path / name)
