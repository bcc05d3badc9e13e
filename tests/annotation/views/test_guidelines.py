import pytest

from annotation.models import Corpus
from annotation.selectors.guidelines import fingerprint, render_markdown

EDIT = "/c/chats/guidelines/edit/"


@pytest.mark.parametrize(
    ("markdown", "forbidden"),
    [
        ("<script>alert(1)</script>", "<script"),
        ("![x](https://example.org/x.png)", "<img"),
        ("[x](javascript:alert(1))", "href"),
        ("| a |\n|--:|\n| b |", "style="),
    ],
)
def test_markdown_cannot_script_style_or_fetch(markdown, forbidden):
    assert forbidden not in render_markdown(markdown)


def test_only_a_manager_edits_and_everyone_reads(client, manager, curator):
    form = {"text": "*viu* is\r\nviel", "based_on": fingerprint("")}
    client.force_login(curator)
    assert client.post(EDIT, form).status_code == 403
    client.force_login(manager)
    assert "<em>viu</em>" in client.post(EDIT, form | {"preview": ""}).text
    assert Corpus.objects.get().guidelines == ""
    assert client.post(EDIT, form).status_code == client.post(EDIT, form).status_code == 302
    assert Corpus.objects.get().guidelines == "*viu* is\nviel"
    client.force_login(curator)
    assert "<em>viu</em>" in client.get("/c/chats/guidelines/").text


def test_neither_of_two_concurrent_edits_is_lost(client, manager):
    client.force_login(manager)
    client.post(EDIT, {"text": "Theirs", "based_on": fingerprint("")})
    refused = client.post(EDIT, {"text": "Mine", "based_on": fingerprint("")})
    assert (refused.status_code, Corpus.objects.get().guidelines) == (409, "Theirs")
    assert refused.context["theirs"] == [("-", "Mine"), ("+", "Theirs")]
    assert refused.context["form"]["text"].value() == "Mine"
    client.post(EDIT, {"text": "Both", "based_on": refused.context["form"]["based_on"].value()})
    assert Corpus.objects.get().guidelines == "Both"
