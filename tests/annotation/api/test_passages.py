"""What the editor is told about a passage, and what it is never told."""

import uuid

import pytest
from django.urls import reverse

from annotation.models import Comment, Corpus, Job, Passage, Revision, Suggestion
from annotation.services import editor_suggestions
from engine.core import suggestions
from tests.cast import annotate, import_text


@pytest.fixture
def api(client, annotator):
    client.force_login(annotator)

    def call(name, pk, body=None, **query):
        url = reverse(f"api-{name}", args=["chats", pk])
        if body is None:
            return client.get(url, query).json()
        return client.post(url, body, content_type="application/json").json()

    return call


def new_model(corpus, live=True):
    last = Revision.objects.order_by("pk").last()
    number = corpus.model_versions.count() + 1
    model = corpus.model_versions.create(number=number, last_revision=last.pk if last else 0)
    if live:
        Corpus.objects.update(live_model=model)
    return model


def suggest(message, model, **probabilities):
    candidates = tuple(suggestions.Candidate(*pair) for pair in probabilities.items())
    units = [suggestions.Suggestion(0, 1, candidates)]
    Suggestion.objects.create(message=message, model=model, units=units)


def proposal(api, message):
    shown = api("passage", message.passage_id)["messages"]
    return next(entry for entry in shown if entry["id"] == message.pk)["suggestions"][0]


def ranking(api, message):
    return [candidate["target"] for candidate in proposal(api, message)["candidates"]]


def test_suggestions_come_from_the_best_source_there_is(api, corpus):
    (message,) = import_text(corpus, "Hoi\n")
    assert (ranking(api, message), proposal(api, message)["doubt"]) == (["Hoi"], "unseen")
    import_text(corpus, "hoi\thallo\n\nhoi\thallo\n\nhoi\thi\n", "gold.tsv", split="train")
    assert [(c["target"], c["gold"]) for c in proposal(api, message)["candidates"]] == [
        ("hallo", 2),
        ("hi", 1),
    ]
    older, live = new_model(corpus, live=False), new_model(corpus)
    for model, target in ((older, "older"), (None, "imported"), (live, "live")):
        assert api("passage", message.passage_id)["pending"]
        suggest(message, model, **{target: 0.95})
        assert ranking(api, message)[0] == target
    assert not api("passage", message.passage_id)["pending"]


def test_opening_asks_the_worker_only_for_what_is_missing(api, corpus):
    messages = import_text(corpus, "".join(f"w{n}\n" for n in range(100)))
    model = new_model(corpus)
    for message in messages[:25]:
        suggest(message, model, w=1)
    api("passage", messages[0].passage_id)
    wanted = [messages[25].passage_id, messages[50].passage_id]
    assert Job.objects.get(kind=Job.Kind.SUGGEST).params == {"passages": wanted}


@pytest.mark.parametrize(
    ("split", "trained_since", "leader"),
    [("train", False, "sehe"), ("test", True, "sehe"), ("train", True, "gesäh")],
)
def test_a_correction_leads_until_a_model_has_learned_it(
    api, corpus, colleague, split, trained_since, leader
):
    (earlier,) = import_text(corpus, "gseh es\n", "earlier.txt", split=split)
    (message,) = import_text(corpus, "gseh\n")
    model = None if trained_since else new_model(corpus)
    annotate(colleague, earlier, "sehe", "es")
    suggest(message, model or new_model(corpus), gesäh=0.9)
    assert ranking(api, message)[0] == leader


def test_context_still_decides_between_readings_that_the_model_knows(api, corpus, annotator):
    import_text(corpus, "di\tdich\n\ndi\tdie\n\n" * 15, "gold.tsv", split="train")
    earlier, message = import_text(corpus, "di\ndi\n")
    suggest(message, new_model(corpus), dich=0.8, die=0.2)
    annotate(annotator, earlier, "die")
    assert (ranking(api, message)[0], proposal(api, message)["doubt"]) == ("dich", "readings")
    annotate(annotator, earlier, "deine")
    assert (ranking(api, message)[0], proposal(api, message)["doubt"]) == ("deine", "correction")


def test_a_frequent_word_takes_a_correction_at_once_and_forgets_deleted_text(
    api, corpus, annotator
):
    *_, odd = import_text(corpus, "di\tdie\n\n" * 100 + "di\tDora\n", "gold.tsv", split="train")
    earlier, message = import_text(corpus, "di\ndi\n")
    suggest(message, new_model(corpus), die=0.99)
    assert ranking(api, message) == ["die", "Dora"]
    annotate(annotator, earlier, "dich")
    assert ranking(api, message) == ["dich", "die", "Dora"]
    odd.delete()
    assert ranking(api, message) == ["dich", "die"]


def test_a_protected_token_is_copied_whatever_the_model_says(api, corpus):
    (message,) = import_text(corpus, "[LastName]\n")
    suggest(message, new_model(corpus), Name=0.3)
    assert (ranking(api, message), proposal(api, message)["doubt"]) == (["[LastName]"], "")


def everything(api, message):
    passage, span = message.passage_id, {"start": 0, "end": 1}
    return str(
        [
            api("passage", passage),
            api("suggestions", passage, {"words": message.tokens}),
            api("completions", passage, {"prefix": "se"}),
            api("examples", message.pk, **span),
            api("merged", message.pk, span),
            api("message-history", message.pk),
        ]
    )


def test_no_route_suggests_in_a_blind_passage(api, corpus):
    import_text(corpus, "gseh\tsecret\n", "gold.tsv")
    (message,) = import_text(corpus, "gseh\n")
    assert everything(api, message).count("secret") == 5
    Passage.objects.filter(pk=message.passage_id).update(blind=True)
    assert "secret" not in everything(api, message)


def test_a_colleagues_answer_stays_hidden_until_ones_own_is_finished(
    api, corpus, annotator, colleague
):
    (message,) = import_text(corpus, "gseh\n")
    Passage.objects.update(annotators=2)
    annotate(colleague, message, "secret")
    Comment.objects.create(message=message, author=colleague, text="I wrote secret")
    annotate(annotator, message, "sehe", state="draft")
    assert "secret" not in everything(api, message)
    annotate(annotator, message, "sehe")
    assert everything(api, message).count("secret") == 2


def test_examples_show_every_reading_in_context(api, corpus):
    import_text(corpus, "i\tich\ndi\tdich\n\n" * 9 + "di\tdie\nda\tda\n", "gold.tsv")
    (message,) = import_text(corpus, "Di\n")
    found = api("examples", message.pk, start=0, end=1)
    assert [(e["before"], e["target"], e["after"]) for e in found] == [
        *[("i", "dich", "")] * 5,
        ("", "die", "da"),
    ]


def test_without_the_engine_a_merge_is_the_concatenation(api, corpus, monkeypatch):
    monkeypatch.setattr(editor_suggestions, "ASK_SECONDS", 0)
    (message,) = import_text(corpus, "summer fäscht\n")
    new_model(corpus)
    answer = api("merged", message.pk, {"start": 0, "end": 2})["suggestion"]
    assert [candidate["target"] for candidate in answer["candidates"]] == ["summerfäscht"]
    assert "no such tokens" in api("merged", message.pk, {"start": 0, "end": 3})["error"]["message"]


def test_a_comment_sent_twice_is_stored_once(api, corpus):
    (message,) = import_text(corpus, "gseh\n")
    body = {"request_id": str(uuid.uuid4()), "kind": "question", "text": "Verb?", "token": 0}
    assert api("comments", message.pk, body) == api("comments", message.pk, body)
    assert Comment.objects.get().text == "Verb?"


def test_a_document_opens_at_its_first_unfinished_passage(client, corpus, annotator):
    messages = import_text(corpus, "".join(f"w{n}\n" for n in range(26)))
    for message in messages[:25]:
        annotate(annotator, message, "w")
    client.force_login(annotator)
    response = client.get(reverse("document", args=["chats", messages[0].document_id]))
    assert response.url == reverse("passage", args=["chats", messages[25].passage_id])
