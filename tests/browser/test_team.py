"""A team's way from invitation to exported gold."""

from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from annotation.models import Role
from annotation.selectors.curation import answers_for, open_questions
from tests.browser.editing import cursor, open_editor, press, ready, saved
from tests.cast import PASSWORD, import_text, person


def join(open_as, managing, name, role):
    managing.goto("/c/chats/team/members/")
    managing.get_by_label("Role", exact=True).select_option(label=role)
    managing.get_by_role("button", name="Make an invitation link").click()
    page = open_as(None, urlsplit(managing.locator("[data-copy]").inner_text()).path)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Create my account").click()
    expect(page.get_by_role("heading", name="Chats")).to_be_visible()
    return page


def write(page, source, target):
    if cursor(page).inner_text() != source:
        page.locator("#messages .source").get_by_text(source, exact=True).click()
    expect(cursor(page)).to_have_text(source)
    page.keyboard.type(target)
    press(page, "Enter")


def confirm(page):
    """Enter stops at each doubt that has not been visited, and then confirms."""
    while page.locator('#messages .message[data-state="draft"]').count():
        press(page, "Enter")
        page.wait_for_timeout(100)


def assert_accessible(page):
    found = Axe().run(page).response["violations"]
    assert [v["id"] for v in found if v["impact"] in ("serious", "critical")] == []


def test_two_annotators_and_a_curator_produce_gold(open_as, corpus, manager):
    import_text(corpus, "i gseh di am summer fäscht")
    managing = open_as(manager, "/c/chats/team/settings/")
    managing.get_by_label("Passages to annotate twice").fill("100")
    managing.get_by_role("button", name="Save").click()
    expect(managing.get_by_text("The settings are saved.")).to_be_visible()
    anna, beat = (join(open_as, managing, name, "Annotator") for name in ("anna", "beat"))
    cora = join(open_as, managing, "cora", "Curator")
    assert_accessible(managing)

    for page, di in (anna, "dich"), (beat, "die"):
        page.get_by_role("link", name="Continue").click()
        ready(page)
        expect(page.locator("#messages")).not_to_contain_text("dich")
        for source, target in ("i", "ich"), ("gseh", "sehe"), ("di", di):
            write(page, source, target)
        if page is anna:
            write(page, "summer", "Sommer")
            write(page, "fäscht", "Fest")
        else:
            page.locator("#messages .source").get_by_text("summer").click()
            press(page, "+")
            page.keyboard.type("Sommerfest")
            press(page, "Enter")
        saved(page)
        confirm(page)
        expect(page.get_by_role("heading", name="Nothing left for you")).to_be_visible()

    cora.get_by_role("link", name="Curate").click()
    assert_accessible(cora)
    cora.get_by_role("link", name="Start").click()
    ready(cora)
    expect(cora.locator("#messages .answer")).to_have_text(
        ["1dich", "2die", "1Sommer · Fest", "2Sommerfest"]
    )
    expect(cursor(cora)).to_have_text("di")
    expect(cora.locator("main")).not_to_contain_text("anna")
    press(cora, "1", "2", "Enter")
    expect(cora.get_by_text("Nothing waits for you")).to_be_visible()

    managing.goto("/c/chats/team/quality/")
    expect(managing.locator(".statement")).to_contain_text("was 50.0\u00a0% (Scott's π")
    assert_accessible(managing)
    managing.goto("/c/chats/export/")
    managing.get_by_label("Format").select_option("tsv")
    managing.get_by_role("button", name="Export").click()
    with managing.expect_download() as download:
        managing.locator('a[href$="/file/"]').click()
    rows = [line.split("\t")[:2] for line in download.value.path().read_text().splitlines()]
    assert [row for row in rows if len(row) == 2] == [
        ["i", "ich"],
        ["gseh", "sehe"],
        ["di", "dich"],
        ["am", "am"],
        ["summer fäscht", "Sommerfest"],
    ]


def test_a_curator_answers_a_question_in_the_editor(open_as, corpus, annotator):
    (message,) = import_text(corpus, "i gseh di")
    corpus.passages.update(blind=True)
    asking = open_editor(open_as, annotator, message)
    expect(asking.locator("#blind")).to_be_visible()
    asking.keyboard.type("?Dich or die?\n")
    expect(asking.locator("#thread .comment")).to_have_count(1)
    saved(asking)

    page = open_as(person("cora", corpus, Role.CURATOR), "/c/chats/curation/")
    page.get_by_role("link", name="In context").click()
    ready(page)
    expect(page.locator("#blind")).to_be_hidden()
    page.get_by_role("button", name="Answer").click()
    page.keyboard.type("Dich.\n")
    expect(page.locator("#thread .comment")).to_have_text(["Dich or die?", "Dich."])
    expect(page.get_by_role("button", name="Answer")).to_have_count(0)
    saved(page)
    assert [answer.text for answer in answers_for(corpus, annotator)] == ["Dich."]
    assert not open_questions(corpus)
