import pytest

from tests.cast import annotate, import_text

SCRIPT = "<script>alert(1)</script>"
PAGES = [
    "words/",
    "words/next/",
    f"words/review/?word={SCRIPT}",
    "concordance/",
    f"concordance/?q={SCRIPT}&sort=left",
    "concordance/?q=a&state=nonsense",
    "lexicon/",
    "lexicon/?q=%00&page=x",
    "consistency/",
    "consistency/right/",
    "rulings/",
    "history/",
    "guidelines/",
    "guidelines/edit/",
]


@pytest.mark.parametrize("page", PAGES)
def test_pages_work_empty_and_keep_text_as_text(client, corpus, manager, page):
    client.force_login(manager)
    assert client.get(f"/c/chats/{page}", follow=True).status_code == 200
    first, _ = import_text(corpus, f"{SCRIPT}\nb\0\n\n{SCRIPT}\nc\n", "tokens.tsv")
    annotate(manager, first, SCRIPT, "b\0")
    corpus.rulings.create(source_key=SCRIPT, target=SCRIPT, reason=SCRIPT, author=manager)
    response = client.get(f"/c/chats/{page}", follow=True)
    assert response.status_code == 200
    assert SCRIPT not in response.text


def test_an_outsider_finds_none_of_them(client, corpus, outsider):
    client.force_login(outsider)
    urls = [f"/c/chats/{page}" for page in (*PAGES, "lexicon.tsv")]
    urls += ["/api/corpora/chats/concordance/?q=a", "/api/corpora/chats/review/lines/?word=a"]
    assert {client.get(url).status_code for url in urls} == {404}
