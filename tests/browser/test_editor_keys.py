"""Each key of the editor, from the keyboard to the stored revision."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from annotation.models import Comment, Gold, Passage, Revision
from tests.browser.editing import (
    cursor,
    gold,
    gold_units,
    open_editor,
    press,
    ready,
    saved,
    suggest,
    suggestion,
    targets,
    train,
)
from tests.cast import annotate, import_text

DI = {"dich": 0.58, "die": 0.31}


@pytest.fixture
def chat(corpus):
    messages = import_text(corpus, "i gseh di am summer fäscht 👍🏽\nich gseh di\nmerci\n")
    suggest(messages[0], "ich", {"gesäh": 0.4}, DI, "am", "Sommer", "fest", "thumb")
    suggest(messages[1], "ich", {"gesäh": 0.4}, DI)
    return messages


def test_typing_picking_merging_and_confirming(open_as, annotator, chat):
    page = open_editor(open_as, annotator, chat[0])
    expect(cursor(page)).to_have_text("gseh")
    page.keyboard.type("sehe es")
    press(page, "Tab", "2", "ArrowRight", "Delete", "ArrowRight", "+")
    expect(targets(page, chat[0]).nth(4)).to_have_text("summerfäscht")
    expect(page.locator("#candidates button")).to_have_count(2)  # The server has answered.
    page.keyboard.type("sommerfest")
    press(page, "Enter", ",", "Home", "Tab")
    saved(page)
    assert gold(chat[0]) is None
    assert Revision.objects.latest("pk").units[-1].target is None
    press(page, "Enter")
    saved(page)
    assert [(u.target, u.provenance, u.rank, u.suggested) for u in gold_units(chat[0])] == [
        ("ich", "accepted", None, "ich"),
        ("sehe es", "typed", None, "gesäh"),
        ("die", "picked", 2, "dich"),
        ("", "typed", None, "am"),
        ("Sommerfest", "typed", None, "summerfäscht"),
        ("👍🏽", "swept", None, "👍🏽"),
    ]
    assert all(revision.active_ms > 0 for revision in Revision.objects.all())


def test_a_correction_leads_at_the_next_occurrence(open_as, annotator, chat):
    page = open_editor(open_as, annotator, chat[0])
    page.keyboard.type("sehe")
    press(page, "Tab")
    expect(targets(page, chat[1])).to_have_text(["ich", "sehe", "dich"])


def test_in_the_same_message_a_correction_is_offered_but_not_put_in(open_as, annotator, corpus):
    (message,) = import_text(corpus, "gseh und gseh\n")
    page = open_editor(open_as, annotator, message)
    page.keyboard.type("sehe")
    with page.expect_response("**/suggestions/"):
        press(page, "Enter")
    press(page, "End")
    expect(page.locator("#candidates .value").first).to_have_text("sehe")
    expect(targets(page, message)).to_have_text(["sehe", "und", "gseh"])


def test_enter_visits_every_doubt_and_held_down_confirms_one_message(open_as, annotator, chat):
    page = open_editor(open_as, annotator, chat[0])
    press(page, "Enter")
    expect(cursor(page)).to_have_text("di")
    for _ in range(12):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    saved(page)
    assert list(Gold.objects.values_list("message", flat=True)) == [chat[0].pk]


def test_a_proposed_merge_is_a_doubt_and_stays_apart_once_refused(open_as, annotator, corpus):
    (message,) = import_text(corpus, "summer fäscht hüt\n")
    parts = suggestion(0, "Sommer"), suggestion(1, "Fest")
    suggest(message, suggestion(0, "Sommerfest", 2, parts), suggestion(2, "heute"))
    page = open_editor(open_as, annotator, message)
    expect(page.locator("#reason")).to_have_text("Merge proposed")
    press(page, "End", "Tab")
    saved(page)
    assert [unit.value for unit in Revision.objects.get().units][:2] == [(0, 1, None), (1, 2, None)]
    press(page, "Home", "-")
    saved(page)
    page.reload()
    expect(targets(page, message)).to_have_text(["Sommer", "Fest", "heute"])


def test_a_merged_source_gets_a_fresh_suggestion(open_as, annotator, corpus):
    import_text(corpus, "summer fäscht\tSommerfest\n", "gold.tsv", split="train")
    train(corpus)
    (message,) = import_text(corpus, "s fäscht summer fäscht\n")
    page = open_editor(open_as, annotator, message, f"?message={message.pk}&token=2")
    expect(page.locator("#model")).to_have_text("model 1")
    press(page, "+")
    expect(targets(page, message).last).to_have_text("Sommerfest")


def test_undo_and_redo_survive_a_reload_and_restore_the_record(open_as, annotator, colleague, chat):
    annotate(colleague, chat[2], "danke")
    page = open_editor(open_as, annotator, chat[2], f"?message={chat[2].pk}")
    press(page, "0", "ArrowUp")
    saved(page)
    assert gold(chat[2]) == [("merci", "merci")]
    page.reload()
    ready(page)
    press(page, "Control+z")
    saved(page)
    assert [(unit.target, unit.by) for unit in gold_units(chat[2])] == [("danke", "colleague")]
    press(page, "Control+Shift+Z")
    saved(page)
    assert gold(chat[2]) == [("merci", "merci")]


def test_a_finished_message_says_when_it_stops_being_gold(open_as, annotator, chat):
    annotate(annotator, chat[1], "ich", "sehe", "dich")
    page = open_editor(open_as, annotator, chat[1], f"?message={chat[1].pk}&token=1")
    press(page, "+")
    expect(page.locator(".message.current .badges")).to_have_text("reopened")
    saved(page)
    assert gold(chat[1]) is None
    press(page, "-")
    saved(page)
    assert gold(chat[1]) == [("ich", "ich"), ("gseh", "sehe"), ("di", "dich")]


def test_completion_comes_from_gold_and_is_never_taken_unasked(open_as, annotator, corpus, chat):
    import_text(corpus, "luege\tsehen\n", "gold.tsv")
    page = open_editor(open_as, annotator, chat[0])
    for keys, expected in ((["Enter"], "seh"), (["ArrowDown", "Enter"], "sehen")):
        page.keyboard.type("seh")
        expect(page.get_by_role("option")).to_have_text(["sehen"])
        press(page, *keys)
        expect(targets(page, chat[0]).nth(1)).to_have_text(expected)


def test_language_question_history_and_exclusion(open_as, annotator, chat):
    page = open_editor(open_as, annotator, chat[0])
    press(page, ".", "l")
    page.keyboard.type("fr\n")
    press(page, "?")
    page.keyboard.type("Verb or noun?\n")
    expect(page.locator("#thread")).to_contain_text("Verb or noun?")
    press(page, "1", ".", "h")
    expect(page.locator("#history article")).to_have_count(2)
    page.get_by_role("button", name="Restore").click()
    press(page, ".", "x")
    saved(page)
    revision = Gold.objects.get().revision
    assert (revision.state, revision.language, revision.units[1].target) == ("excluded", "fr", None)
    assert list(Comment.objects.values_list("kind", "token")) == [("question", 1)]
    with page.context.expect_page() as opened:
        press(page, ".", "c")
    expect(opened.value).to_have_url(re.compile(r"concordance/\?q=gseh"))


def test_a_ruling_leads_and_a_conflict_is_a_doubt(open_as, annotator, corpus, chat):
    corpus.rulings.create(source_key="am", target="an dem", reason="Spelled out", author=annotator)
    page = open_editor(open_as, annotator, chat[0], f"?message={chat[0].pk}&token=3")
    expect(targets(page, chat[0]).nth(3)).to_have_text("an dem")
    expect(page.locator("#ruling")).to_have_text("Ruling: an dem. Spelled out")
    press(page, ",")
    expect(page.locator("#reason")).to_have_text("Typed")
    press(page, "Delete")
    expect(page.locator("#reason")).to_have_text("Conflicts with a ruling")


def test_a_blind_passage_says_so_and_offers_nothing(open_as, annotator, chat):
    Passage.objects.update(blind=True)
    page = open_editor(open_as, annotator, chat[0])
    expect(page.locator("#blind")).to_be_visible()
    expect(targets(page, chat[1])).to_have_text(["ich", "gseh", "di"])
    expect(page.locator("#candidates button")).to_have_count(1)
    press(page, "Enter")
    saved(page)
    assert {unit.suggested for unit in gold_units(chat[0])} == {None}


def test_the_next_passage_comes_without_a_page_load(open_as, annotator, corpus):
    (first,) = import_text(corpus, "gseh\n", "one.txt", split="train")
    (second,) = import_text(corpus, "gseh 🙂\n", "two.txt", split="train")
    page = open_editor(open_as, annotator, first)
    page.evaluate("window.stayed = true")
    page.keyboard.type("sehe\n\n")
    expect(targets(page, second)).to_have_text(["sehe", "🙂"])
    expect(page).to_have_url(re.compile(f"/passages/{second.passage_id}/"))
    press(page, "Control+z")
    expect(targets(page, first)).to_have_text(["sehe"])
    saved(page)
    assert gold(first) is None
    assert page.evaluate("window.stayed")


def test_the_mouse_can_do_it_too(open_as, annotator, chat):
    page = open_editor(open_as, annotator, chat[0])
    targets(page, chat[1]).nth(1).dblclick()
    page.keyboard.type("en")
    targets(page, chat[1]).nth(2).click()
    page.locator("#candidates").get_by_role("button", name="die").click()
    page.get_by_role("button", name="Confirm").click()
    saved(page)
    assert [target for _, target in gold(chat[1])] == ["ich", "gesähen", "die"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_is_accessible_and_does_not_trap_the_keyboard(open_as, annotator, chat, scheme):
    page = open_editor(open_as, annotator, chat[0], color_scheme=scheme)
    for keys in (["g"], ["Escape", "F1"]):
        press(page, *keys)
        found = Axe().run(page).response["violations"]
        assert [v for v in found if v["impact"] in ("serious", "critical")] == []
    press(page, "Escape", "Escape", "Tab")
    expect(page.locator("#candidates button").first).to_be_focused()
    press(page, "Escape")
    ready(page)
