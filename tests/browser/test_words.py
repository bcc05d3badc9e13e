"""Review by word and the pages beside it, in a real browser."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.core.management import call_command
from playwright.sync_api import expect

from annotation.models import Changeset, Dismissal, Gold, State, Unit
from tests.cast import annotate, import_text

REVIEW = "/c/chats/words/review/?word=di"


@pytest.fixture
def messages(corpus):
    gold = "di\tdich\nda\tda\n\n" * 20 + "di\tdie\nda\tda\n"
    import_text(corpus, gold, "gold.tsv")
    return import_text(corpus, "".join(f"👨‍👩‍👧 gseh di {number}\n" for number in range(23)))


def decided():
    return list(
        Unit.objects.filter(gold=False).order_by("message").values_list("target", flat=True)
    )


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def read(page):
    """Wait until the lines are there, and as long as a glance at them takes."""
    expect(page.locator("#decide")).to_contain_text("Decide ")
    expect(page.locator("#decide")).to_be_enabled()
    page.wait_for_timeout(450)


def test_reviewing_a_word_by_keyboard(open_as, annotator, messages):
    page = open_as(annotator, REVIEW)
    read(page)
    press(page, "Space", "ArrowDown", "2", "ArrowDown", "0", "ArrowDown")
    page.keyboard.type("für 2 dich")
    press(page, "Enter")
    page.keyboard.down("Enter")
    expect(page.locator("#status")).to_have_text("Saved 19 lines.")
    expect(page.locator("tr.line")).to_have_count(3)
    read(page)
    page.keyboard.down("Enter")  # Still held.
    page.keyboard.up("Enter")
    expect(page.locator("#decide")).to_be_enabled()
    assert decided() == ["die", "di", "für 2 dich", *["dich"] * 16]
    assert not Unit.objects.filter(message=messages[0]).exists()
    assert (Changeset.objects.filter(kind="bulk").count(), Gold.objects.count()) == (1, 21)

    press(page, "Control+z")
    expect(page.locator("#status")).to_have_text("Undid 19 lines.")
    expect(page.locator("tr.line .value").nth(3)).to_have_text("für 2 dich")
    assert decided() == []


def test_the_live_model_suggests_through_a_worker(open_as, annotator, corpus, messages):
    call_command("train", corpus=corpus.slug)
    page = open_as(annotator, REVIEW)
    read(page)
    if page.locator("#memory").is_visible():  # The worker was still starting.
        page.reload()
        read(page)
    press(page, "Enter")
    expect(page.locator("#status")).to_have_text("Saved 20 lines.")
    unit = Changeset.objects.get(kind="bulk").revisions.first().units[2]
    assert (unit.target, unit.suggested, unit.model) == ("dich", "dich", 1)


def test_reviewing_by_mouse_up_to_the_next_word(open_as, annotator, messages):
    page = open_as(annotator, REVIEW)
    read(page)
    page.locator("#skip").click()
    expect(page.locator("tr.line")).to_have_count(3)
    read(page)
    page.locator("tr.line input").first.click()
    page.locator("tr.group th").click()
    page.locator("#readings").get_by_role("button", name=re.compile(r"\bdie\b")).click()
    page.get_by_role("button", name="Decide 2 lines").click()
    expect(page.locator("#end")).to_contain_text("You left 21 lines undecided")
    assert decided() == ["die", "die"]
    page.locator("#end-next").click()
    expect(page.locator("h1")).to_contain_text("gseh")


def test_lines_below_the_window_are_not_decided(open_as, annotator, messages):
    page = open_as(annotator, REVIEW, viewport={"width": 1100, "height": 420})
    read(page)
    press(page, "Enter")
    expect(page.locator("#status")).to_contain_text("Saved")
    assert 0 < len(decided()) < 12
    expect(page.locator("tr.line")).to_have_count(20 - len(decided()))


def test_a_lost_answer_is_saved_once(open_as, annotator, messages):
    page = open_as(annotator, REVIEW)
    read(page)
    page.route("**/decisions/", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "Enter")
    expect(page.locator("#problem")).to_contain_text("does not answer")
    press(page, "Enter")
    expect(page.locator("#status")).to_have_text("Saved 20 lines.")
    assert Changeset.objects.filter(kind="bulk").count() == 1


def test_a_conflict_keeps_what_was_typed(open_as, annotator, colleague, messages):
    page = open_as(annotator, REVIEW)
    read(page)
    page.keyboard.type("deine\n")
    annotate(colleague, messages[5], None, "sehe", None, None, state=State.DRAFT)
    press(page, "Enter")
    expect(page.locator("#problem")).to_contain_text("Nothing was saved")
    read(page)
    press(page, "Enter")
    expect(page.locator("#status")).to_contain_text("Saved")
    assert decided()[:6] == ["deine", *["dich"] * 4, "sehe"]


def test_a_value_for_a_line_that_someone_else_took_is_shown(
    open_as, annotator, colleague, messages
):
    page = open_as(annotator, REVIEW)
    read(page)
    page.keyboard.type("deine\n")
    annotate(colleague, messages[0], None, "sehe", None, None, state=State.DRAFT)
    press(page, "Enter")
    expect(page.locator("#problem li")).to_have_text(re.compile(r"deine in .*gseh di 0"))


def test_a_decision_outlives_its_tab(open_as, annotator, messages):
    page = open_as(annotator, REVIEW)
    read(page)
    page.route("**/decisions/", lambda route: route.abort())
    page.keyboard.type("deine\n\n")
    expect(page.locator("#problem")).to_contain_text("does not answer")
    other = page.context.new_page()
    page.close()
    other.goto(REVIEW)
    expect(other.locator("tr.line")).to_have_count(3)
    assert decided() == ["deine", *["dich"] * 19]


def test_neither_skipping_nor_undoing_drops_a_typed_value_unasked(open_as, annotator, messages):
    page = open_as(annotator, REVIEW)
    read(page)
    press(page, "Enter")
    expect(page.locator("tr.line")).to_have_count(3)
    read(page)
    page.keyboard.type("deine\n")
    press(page, "PageDown")  # Playwright answers no.
    press(page, "Control+z")
    expect(page.locator("tr.line")).to_have_count(20)
    read(page)
    press(page, "Enter")
    expect(page.locator("tr.line .value")).to_have_text(["deine", "dich", "dich"])


def test_dismissing_a_finding_keeps_the_page(open_as, annotator, messages):
    page = open_as(annotator, "/c/chats/consistency/")
    page.get_by_role("button", name="It is right").click()
    expect(page.get_by_text("found right", exact=True)).to_be_visible()
    assert Dismissal.objects.get().target == "die"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_no_page_has_a_serious_accessibility_finding(open_as, corpus, manager, messages, scheme):
    ruling = corpus.rulings.create(source_key="di", target="dich", reason="Why", author=manager)
    edit = annotate(manager, messages[0], "👨‍👩‍👧", "sehe", "dich", "0")
    page = open_as(manager, REVIEW, color_scheme=scheme)
    read(page)
    press(page, "Space")
    paths = ["words/", "concordance/?q=di", "lexicon/", "consistency/", "rulings/", "history/"]
    paths += [f"rulings/{ruling.pk}/", f"history/{edit.changeset_id}/", "guidelines/edit/"]
    for path in [None, *paths]:
        if path:
            page.goto(f"/c/chats/{path}")
        violations = Axe().run(page).response["violations"]
        serious = [v for v in violations if v["impact"] in ("serious", "critical")]
        assert not serious, (path, [(v["id"], v["nodes"][0]["html"]) for v in serious])
