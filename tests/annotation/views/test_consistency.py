import random

import pytest

import engine
from annotation.models import Dismissal, Passage, Ruling, State
from benchmarks.planting import plant
from tests.cast import annotate, import_text
from tests.training import train

PAGE = "/c/chats/consistency/"


def import_gold(corpus, examples):
    blocks = ("".join(f"{source}\t{target}\n" for source, target in pairs) for pairs in examples)
    return import_text(corpus, "\n".join(blocks), "gold.tsv", split="train")


def rows(client, url=PAGE):
    return client.get(url).context["rows"]


def dismiss(client, line, **more):
    unit = {"message": line.message, "start": line.token, "revision": line.revision}
    return client.post(f"{PAGE}dismiss/", unit | more)


@pytest.fixture
def slip(client, corpus, annotator):
    client.force_login(annotator)
    gold = [[("isch", "ist"), ("gsi", "gewesen")]] * 30 + [[("isch", "ist"), ("gsi", "gesehen")]]
    return import_gold(corpus, gold)[-1]


def test_a_rare_deviation_is_listed_without_a_model(client, slip):
    ((finding, line),) = rows(client)
    assert (line.message, line.token, finding.target) == (slip.pk, 1, "gesehen")
    assert (finding.usual.target_key, finding.usual.count, finding.proposed) == (
        "gewesen",
        30,
        None,
    )
    assert f"?message={slip.pk}&amp;token=1" in client.get(PAGE).text


def test_a_finding_is_one_row_and_goes_when_the_gold_is_fixed(client, corpus, slip, annotator):
    train(corpus)
    ((finding, _),) = rows(client)
    assert (finding.proposed, finding.usual.count) == ("gewesen", 30)
    annotate(annotator, slip, "ist", "gewesen")
    assert rows(client) == []


def test_only_gold_outside_blind_passages_is_listed(client, corpus, slip, annotator):
    train(corpus)
    Passage.objects.update(blind=True)
    assert rows(client) == []
    Passage.objects.update(blind=False)
    annotate(annotator, slip, "ist", "gesehen", state=State.DRAFT)
    assert rows(client) == []


def test_a_dismissal_outlasts_training_but_not_a_new_value(client, corpus, slip, annotator):
    dismiss(client, rows(client)[0][1])
    train(corpus)
    assert rows(client) == []
    annotate(annotator, slip, "ist", "gewessen")
    assert [finding.target for finding, _ in rows(client)] == ["gewessen"]


def test_a_dismissal_can_be_taken_back_by_its_author(client, slip, annotator, colleague):
    dismiss(client, rows(client)[0][1])
    ((dismissal, _),) = rows(client, f"{PAGE}right/")
    client.force_login(colleague)
    assert client.post(f"{PAGE}right/{dismissal.pk}/restore/").status_code == 403
    client.force_login(annotator)
    client.post(f"{PAGE}right/{dismissal.pk}/restore/")
    assert len(rows(client)) == 1


def test_what_changed_since_it_was_shown_is_not_dismissed(client, slip, colleague):
    line = rows(client)[0][1]
    annotate(colleague, slip, "ist", "unseen")
    assert dismiss(client, line).status_code == 400
    assert not Dismissal.objects.exists()


def test_a_ruling_lists_conflicting_gold_until_it_is_allowed(client, slip, annotator, curator):
    form = {"word": " GSI ", "target": "Gewesen", "reason": "Always sein."}
    assert client.post("/c/chats/rulings/", form).status_code == 403
    client.force_login(curator)
    url = client.post("/c/chats/rulings/", form).url
    (line,) = client.get(url).context["lines"]
    assert (line.message, client.get(PAGE).context["conflicts"]) == (slip.pk, 1)
    assert "already" in client.post("/c/chats/rulings/", form | {"target": "x"}).text

    ruling = Ruling.objects.get()
    client.force_login(annotator)
    assert dismiss(client, line, ruling=ruling.pk).status_code == 403
    assert client.post(f"{url}remove/").status_code == 403
    client.force_login(curator)
    dismiss(client, line, ruling=ruling.pk)
    assert (client.get(url).context["lines"], client.get(PAGE).context["conflicts"]) == ([], 0)

    client.post(url, {"target": "war", "reason": "Changed."})
    assert client.get(PAGE).context["conflicts"] == 31
    client.post(f"{url}remove/")
    assert not Ruling.objects.exists()


def invented_gold(messages):
    """Zipf's law, spelling variants, and words with two readings: much that lookup gets wrong."""
    chance = random.Random(0)
    syllables = [consonant + vowel for consonant in "bdfgklmnrstw" for vowel in "aeiou"]
    words = ["".join(chance.choices(syllables, k=3)) for _ in range(300)]

    def pair(rank):
        spelling = words[rank].replace("e", chance.choice("eä")) + chance.choice(["", "", "h"])
        return spelling, words[rank] + ("n" if rank % 4 == 0 and chance.random() < 0.3 else "")

    ranks, weights = range(len(words)), [1 / rank for rank in range(2, len(words) + 2)]
    return [
        engine.Example.from_pairs(*map(pair, chance.choices(ranks, weights, k=7)))
        for _ in range(messages)
    ]


def test_most_planted_slips_are_on_the_first_page(client, corpus, annotator):
    gold, planted = plant(invented_gold(700), 20, seed=0)
    messages = import_gold(corpus, [example.pairs() for example in gold])
    train(corpus)
    client.force_login(annotator)
    listed = {(line.message, line.token) for _, line in rows(client)}
    held_out = engine.fit(gold, system="lookup").held_out
    units = [
        pair for e, s in zip(gold, held_out, strict=True) for pair in zip(e.units, s, strict=True)
    ]
    assert sum(unit != suggestion.unit for unit, suggestion in units) > 500
    assert len(listed) <= 100
    assert sum((messages[slip.example].pk, slip.unit) in listed for slip in planted) >= 14
