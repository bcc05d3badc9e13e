"""The real scheduler and workers close the loop, and a manager watches them do it."""

import time

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from annotation.models import Corpus, Job
from tests.cast import annotate, import_text
from tests.training import CHAT, import_gold


def eventually(check):
    deadline = time.monotonic() + 90
    while not (found := check()):
        assert time.monotonic() < deadline, list(Job.objects.values("kind", "state", "error"))
        time.sleep(0.2)
    return found


def test_new_gold_leads_to_a_new_live_model_and_new_suggestions_with_no_click(
    server, corpus, annotator
):
    Corpus.objects.update(retraining="growth")
    work = import_text(corpus, f"{'ja ' * 100}\n{'nöd ' * 250}\n", split="train")
    (waiting,) = import_text(corpus, "nöd ja\n", "later.txt", split="train")

    def suggested_by(number):
        row = eventually(waiting.suggestions.filter(model__number=number).first)
        assert Corpus.objects.get().live_model == row.model
        return [suggestion.unit.target for suggestion in row.units]

    annotate(annotator, work[0], *["ja"] * 100)
    assert suggested_by(1) == ["nöd", "ja"]
    annotate(annotator, work[1], *["nicht"] * 250)
    assert suggested_by(2) == ["nicht", "ja"]


def test_a_manager_retrains_reads_the_report_and_normalizes(open_as, corpus, manager):
    import_gold(corpus, "train", CHAT * 2)
    import_gold(corpus, "test", ["i>ich gseh>sehe di>die nöd>nicht"])
    import_text(corpus, "das isch guet\n", split="train")
    page = open_as(manager, "/c/chats/models/")

    def accessible():
        found = Axe().run(page).response["violations"]
        return [v["id"] for v in found if v["impact"] in ("serious", "critical")] == []

    page.get_by_role("button", name="Retrain").click()
    page.get_by_role("link", name="Model 1", exact=True).click(timeout=90_000)
    expect(page.locator("#accuracy")).to_contain_text("50.00")
    page.get_by_label("Text to normalize").fill("chunsch au")
    page.get_by_role("button", name="Normalize").click()
    expect(page.locator(".tried")).to_contain_text("kommst")
    page.wait_for_load_state()
    assert (
        page.locator(".chart img:visible").evaluate_all(
            "images => images.map(image => image.naturalWidth > 0)"
        )
        == [True] * 3
    )
    page.emulate_media(media="print", color_scheme="dark")
    expect(page.locator(".chart .light:visible")).to_have_count(3)
    expect(page.locator(".chart .dark:visible, .actions:visible, form:visible")).to_have_count(0)
    page.emulate_media(media="screen")
    expect(page.locator(".chart .dark:visible")).to_have_count(3)
    assert accessible()

    page.get_by_role("link", name="Browse all errors").click()
    page.wait_for_load_state()
    page.get_by_label("Type of the error on di").select_option("LEX-D")
    expect(page.get_by_text("saved", exact=True)).to_be_visible()
    page.reload()
    expect(page.get_by_label("Type of the error on di")).to_have_value("LEX-D")
    assert accessible()

    page.get_by_role("link", name="Normalize everything").click()
    page.get_by_role("button", name="Start").click()
    with page.expect_download(timeout=90_000) as download:
        page.get_by_role("link", name="chats-model-1.tsv").click(timeout=90_000)
    assert "guet\tgut\tmachine" in download.value.path().read_text()
