"""Nothing is lost or misplaced, whatever happens around the editor."""

import time

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from annotation.jobs.runner import run_job
from annotation.models import Job, Revision, Role, Suggestion
from annotation.services.jobs import enqueue
from tests.browser.editing import (
    cursor,
    gold,
    gold_units,
    open_editor,
    press,
    ready,
    saved,
    suggest,
    targets,
    train,
    write,
)
from tests.cast import PASSWORD, import_text


@pytest.fixture
def chat(corpus):
    return import_text(corpus, "hoi zäme\nchunsch au\nmerci\n")


def awaited_gold(message):
    deadline = time.monotonic() + 20
    while not gold(message) and time.monotonic() < deadline:
        time.sleep(0.05)
    return gold(message)


def test_the_tab_closes_right_after_enter(open_as, annotator, chat):
    page = open_editor(open_as, annotator, chat[0])
    write(page, "hallo\tzusammen\n\n")
    page.close()
    assert awaited_gold(chat[0]) == [("hoi", "hallo"), ("zäme", "zusammen")]


def test_the_tab_closes_before_anything_could_be_sent(open_as, annotator, chat):
    page = open_editor(open_as, annotator, chat[0])
    context, address = page.context, page.url
    context.set_offline(True)
    write(page, "hallo\tzusammen\n\nkomms")
    page.close()
    assert not Revision.objects.exists()
    context.set_offline(False)
    page = context.new_page()
    page.goto(address)
    expect(page.locator("#entry")).to_have_value("komms")
    write(page, "t\t\n")
    saved(page)
    assert gold(chat[0]) == [("hoi", "hallo"), ("zäme", "zusammen")]
    assert gold(chat[1]) == [("chunsch", "kommst"), ("au", "au")]


def test_the_server_is_down_for_a_minute(open_as, server, annotator, chat):
    page = open_editor(open_as, annotator, chat[0])
    server.stop()
    try:
        write(page, "hallo\tzusammen\n\n")
        expect(page.locator("#save-state")).to_have_text(
            "no connection · 3 edits kept in this browser"
        )
        page.wait_for_timeout(60_000)
        write(page, "kommst\tauch\n\n")
    finally:
        server.start()
    saved(page)
    assert gold(chat[0]) == [("hoi", "hallo"), ("zäme", "zusammen")]
    assert gold(chat[1]) == [("chunsch", "kommst"), ("au", "auch")]
    assert Revision.objects.count() == 6


def test_an_answer_is_lost_on_its_way_back(open_as, annotator, chat):
    def lose_answer(route):
        route.fetch()
        route.abort()

    page = open_editor(open_as, annotator, chat[0])
    page.route("**/version/", lose_answer, times=1)
    write(page, "hallo\t\n")
    saved(page)
    assert gold(chat[0]) == [("hoi", "hallo"), ("zäme", "zäme")]
    assert Revision.objects.count() == 2


def test_the_sign_in_expires(open_as, annotator, chat):
    page = open_editor(open_as, annotator, chat[0])
    Session.objects.all().delete()
    write(page, "hallo\tzusammen\n\n")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Sign in in a new tab").click()
    assert not Revision.objects.exists()
    opened.value.locator("[name=username]").fill(annotator.username)
    opened.value.locator("[name=password]").fill(PASSWORD)
    opened.value.keyboard.press("Enter")
    saved(page)
    assert gold(chat[0]) == [("hoi", "hallo"), ("zäme", "zusammen")]


@pytest.mark.parametrize(("button", "kept"), [("Keep mine", "servus"), ("saved one", "hallo")])
def test_two_tabs_edit_one_message(open_as, annotator, chat, button, kept):
    first = open_editor(open_as, annotator, chat[0])
    second = first.context.new_page()
    second.goto(first.url)
    ready(second)
    write(first, "hallo\t\n")
    saved(first)
    write(second, "servus\t\nkommst\t\n")
    expect(second.locator("#save-state")).to_have_text("1 message not saved")
    assert gold(chat[0])[0] == ("hoi", "hallo")
    assert awaited_gold(chat[1])[0] == ("chunsch", "kommst")
    second.reload()
    expect(second.locator("#parked .text")).to_have_text(
        ["hoi zäme", "servus · zäme (finished)", "hallo · zäme (finished)"]
    )
    second.get_by_role("button", name=button).click()
    saved(second)
    expect(targets(second, chat[0])).to_have_text([kept, "zäme"])
    assert gold(chat[0])[0] == ("hoi", kept)


def test_a_new_model_arrives_in_mid_edit(open_as, annotator, corpus):
    import_text(corpus, "au\tauch\n", "old.tsv", split="train")
    train(corpus)
    here, later = import_text(corpus, "hoi hoi au\nau\n")
    page = open_editor(open_as, annotator, here)
    expect(page.locator("#model")).to_have_text("model 1")
    import_text(corpus, "au\tAue\n\n" * 5, "new.tsv", split="train")
    train(corpus)
    write(page, "hallo\thal")
    expect(targets(page, later)).to_have_text(["Aue"])
    expect(page.locator("#entry")).to_have_value("hal")
    write(page, "li\t\n")
    saved(page)
    assert [(u.target, u.model) for u in gold_units(here)] == [
        ("hallo", 1),
        ("halli", 1),
        ("auch", 1),
    ]


def test_an_emoji_sequence_precedes_the_edited_word(open_as, annotator, corpus):
    (message,) = import_text(corpus, "👨‍👩‍👧‍👦 🇨🇭👍🏽 zäme 𝔥𝔬𝔦\n")
    page = open_editor(open_as, annotator, message)
    expect(cursor(page)).to_have_text("zäme")
    write(page, "zusammen\t\n")
    saved(page)
    assert [pair for pair in gold(message) if pair[0] != pair[1]] == [("zäme", "zusammen")]
    assert [source for source, _ in gold(message)] == message.tokens


def test_a_dead_key_or_an_input_method_composes(open_as, annotator, corpus):
    (message,) = import_text(corpus, "öber füf\n")
    page = open_editor(open_as, annotator, message)
    browser = page.context.new_cdp_session(page)

    def stroke(key, code=0):
        event = {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": code}
        browser.send("Input.dispatchKeyEvent", event)

    def compose(text):
        caret = {"selectionStart": len(text), "selectionEnd": len(text)}
        browser.send("Input.imeSetComposition", {"text": text} | caret)

    stroke("Dead")
    compose("¨")
    page.keyboard.insert_text("ü")
    write(page, "ber\tf")
    compose("u")
    # An input method takes digits and Enter to choose among its own candidates.
    for key in ("2", "Enter"):
        stroke(key, 229)
    page.keyboard.insert_text("ü")
    write(page, "nf\n\n")
    saved(page)
    assert gold(message) == [("öber", "über"), ("füf", "fünf")]


def test_a_message_has_300_tokens(open_as, annotator, corpus):
    words = [f"wort{number}" for number in range(300)]
    message, _ = import_text(corpus, " ".join(words) + "\nnoch eine\n")
    suggest(message, *words)
    page = open_editor(open_as, annotator, message)
    press(page, "End")
    expect(cursor(page)).to_be_in_viewport()
    write(page, "Ende\n\n")
    expect(page.locator("#notice")).to_have_text("This part has not been on screen yet.")
    for _ in range(20):
        if page.locator(".message.current .unit").count() == 300:
            expect(cursor(page)).to_be_in_viewport()
            press(page, "Enter")
    saved(page)
    assert gold(message) == [*zip(words, [*words[:-1], "Ende"], strict=True)]


def test_a_message_is_a_script(open_as, annotator, corpus):
    script = "<script>alert(1)</script>"
    (message,) = import_text(corpus, f"{script}\n", "<img src=x>.txt")
    page = open_editor(open_as, annotator, message)
    dialogs = []
    page.on("dialog", dialogs.append)
    assert "".join(page.locator("#messages .source").all_text_contents()) == script
    press(page, "Home", "Space", "Control+a")
    write(page, f"{script}\n?{script}\n")
    expect(page.locator("#thread .comment")).to_have_text(script)
    press(page, ".", "h")
    expect(page.locator("#history")).to_contain_text(script)
    saved(page)
    page.reload()
    expect(targets(page, message).first).to_have_text(script)
    assert page.locator("main :is(script, img)").count() == 0
    assert not dialogs


def test_any_page_sends_what_the_editor_left(open_as, annotator, chat):
    page = open_editor(open_as, annotator, chat[0])
    page.context.route("**/version/", lambda route: route.abort())
    page.context.set_offline(True)
    write(page, "hallo\tzusammen\n\n")
    context = page.context
    page.close()
    context.set_offline(False)
    page = context.new_page()
    page.goto("/")
    expect(page.locator("#leftovers")).to_contain_text("the server does not answer: 3 edits")
    context.unroute("**/version/")
    expect(page.locator("#leftovers")).to_contain_text("Saved just now: 3 edits")
    assert gold(chat[0]) == [("hoi", "hallo"), ("zäme", "zusammen")]


def test_a_refused_save_is_kept_and_can_be_tried_again(open_as, annotator, corpus, chat):
    page = open_editor(
        open_as, annotator, chat[0], permissions=["clipboard-read", "clipboard-write"]
    )
    corpus.memberships.filter(person=annotator).delete()
    write(page, "hallo\tzusammen\n\n")
    expect(page.locator("#save-state")).to_have_text("1 message not saved")
    page.goto("/")
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "hallo · zusammen (finished)"
    corpus.memberships.create(person=annotator, role=Role.ANNOTATOR)
    page.get_by_role("button", name="Try again").click()
    assert awaited_gold(chat[0]) == [("hoi", "hallo"), ("zäme", "zusammen")]


STORED = """async () => {
  const { outboxStore } = await import("/static/js/outbox/storage.js");
  const entries = await outboxStore(document.body.dataset.account).all();
  return JSON.stringify([entries, { ...localStorage }, { ...sessionStorage }]);
}"""


def test_a_redacted_word_leaves_the_browser_and_does_not_come_back(open_as, annotator, corpus):
    first, _ = import_text(corpus, "hoi vreni\nmerci vreni\n")
    page = open_editor(open_as, annotator, first)
    page.route("**/version/", lambda route: route.abort())
    write(page, "hallo\tVreni\n\ndanke\tVreni")
    assert "Vreni" in page.evaluate(STORED)
    run_job(enqueue(Job.Kind.REDACT, corpus, {"words": ["vreni"]}, announce=False).pk)
    page.unroute("**/version/")
    expect(page.locator("#parked .notice")).to_contain_text(["redacted since"] * 2)
    page.reload()
    ready(page)
    assert "vreni" not in page.evaluate(STORED).lower()
    assert not Revision.objects.exists()


def test_a_slow_save_does_not_bring_the_finished_passage_back(open_as, annotator, corpus):
    (first,), (second,), (third,) = (
        import_text(corpus, text, f"{text}.txt") for text in ("hoi", "merci", "tschau")
    )
    page = open_editor(open_as, annotator, first)
    with page.expect_response("**/next/"):
        write(page, "hallo\n")
    held = []
    page.route("**/version/", lambda route: held.append(route), times=1)
    page.route("**/version/", lambda route: held.append(route), times=1)
    write(page, "salü\n\n")
    expect(cursor(page)).to_have_text("merci")
    for at in range(2):
        while len(held) <= at:
            page.wait_for_timeout(20)
        page.wait_for_timeout(300)
        held[at].continue_()
    saved(page)
    write(page, "danke\n\n")
    expect(cursor(page)).to_have_text(third.text)
    assert gold(second) == [("merci", "danke")]


def test_a_model_that_does_not_load_is_not_waited_for(open_as, annotator, corpus, chat):
    import_text(corpus, "hoi\thallo\n", "gold.tsv", split="train")
    train(corpus)
    corpus.model_versions.update(folder="models/missing")
    # A worker that has already found the model may still be storing its first suggestions.
    while Job.objects.filter(kind=Job.Kind.SUGGEST, state__in=Job.ACTIVE).exists():
        time.sleep(0.05)
    Suggestion.objects.all().delete()
    page = open_editor(open_as, annotator, chat[0])
    expect(page.locator("#model")).to_have_text("waiting for model 1")
    page.clock.install()
    for _ in range(100):
        if page.locator("#overdue").is_hidden():
            page.clock.fast_forward(8000)
            page.wait_for_timeout(100)
    expect(page.locator("#model")).to_have_text("model 1 does not answer")
    expect(targets(page, chat[0])).to_have_text(["hallo", "zäme"])
