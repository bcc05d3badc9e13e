"""The hybrid on an invented dialect: `au` is written `uu`, `k` is `ch`, and a last `n` drops."""

import hashlib
import json
import random

import pytest

import engine
from engine import Example, ModelError, Unit

STEMS = [a + b + c for a in "bdfgklmrt" for b in ("au", "a", "i") for c in "dflmst"]
UNSEEN = ["kaufen", "laufen", "kisen", "raumen"]
NOUNS = [f"{stem}en" for stem in STEMS if f"{stem}en" not in UNSEEN]


def dialect(word):
    return word.replace("au", "uu").replace("k", "ch").removesuffix("n")


def message(chance):
    pairs = [(dialect(noun), noun) for noun in chance.sample(NOUNS, 2)]
    pairs += chance.choice(
        [
            [("mit", "mit"), ("de", "der")],
            [("und", "und"), ("de", "dann")],
            [("hani", "habe ich"), ("äh", "")],
            [("morge sport", "Morgensport"), ("⸗", "-")],
            [("Guet", "Gut"), ("😀", "😀")],
        ]
    )
    return Example.from_pairs(*pairs)


@pytest.fixture(scope="module")
def gold():
    chance = random.Random(0)
    examples = [message(chance) for _ in range(200)]
    slip = Example.from_pairs(("mit", "mit"), ("hani", "hatten"), ("😀", "lacht"))
    return [*examples, Example((), ()), slip]


@pytest.fixture(scope="module")
def steps():
    return []


@pytest.fixture(scope="module")
def model(gold, steps):
    return engine.fit(gold, language="x-invented", progress=lambda *step: steps.append(step))


@pytest.fixture(scope="module")
def saved(model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    model.save(folder)
    return folder


def test_unseen_words_follow_the_learned_sound_changes(model):
    assert model.normalize(" ".join(map(dialect, UNSEEN))).split() == UNSEEN


def test_the_context_decides_an_ambiguous_word(model):
    assert model.normalize("buude lase mit de\nbuude lase und de").splitlines() == [
        "bauden lasen mit der",
        "bauden lasen und dann",
    ]


def test_units_may_grow_or_vanish(model):
    assert model.normalize("buude lase hani äh") == "bauden lasen habe ich"


def test_capitals_and_stretched_letters_carry_over(model):
    assert model.normalize("Chuufe LUUFE Gueeeeeet") == "Kaufen LAUFEN Gut"


@pytest.mark.parametrize(
    "token",
    ["😀", "👩‍👩‍👧", "https://uu.ch/chuufe", "@chuufe", "?!", "привет", "2024", "chuu" * 9999],
    ids=range(8),
)
def test_protected_foreign_and_huge_tokens_are_copied(model, token):
    [[suggestion]] = model.suggest([[token]])
    assert [candidate.target for candidate in suggestion.candidates] == [token]


def test_a_protected_token_changes_if_the_gold_always_changes_it(model):
    assert model.normalize("⸗") == "-"


def test_a_proposed_merge_keeps_its_parts(model):
    tokens = ["buude", "morge", "sport", "⸗"]
    [[_, merged, _]] = model.suggest([tokens])
    assert merged.unit == Unit(1, 3, "Morgensport")
    assert [(part.start, part.end) for part in merged.parts] == [(1, 2), (2, 3)]
    assert len(model.suggest([tokens], merges=False)[0]) == 4
    assert model.suggest([["morge sport"]], merges=False)[0][0].unit == Unit(0, 1, "Morgensport")


def test_any_tokens_are_covered_once_with_sorted_probabilities(model):
    chance = random.Random(1)
    pieces = [
        "morge",
        "sport",
        "ch",
        "uu",
        "ß",
        "İ",
        "e\u0301",
        " ",
        "\n",
        "\0",
        "\ud800",
        "\uffff",
        "<s>",
    ]
    messages = [
        ["".join(chance.choices(pieces, k=chance.randint(0, 3))) for _ in range(length % 7)]
        for length in range(60)
    ]
    for tokens, suggestions in zip(messages, model.suggest(messages), strict=True):
        assert [0, *(s.end for s in suggestions)] == [*(s.start for s in suggestions), len(tokens)]
        for suggestion in suggestions:
            probabilities = [candidate.probability for candidate in suggestion.candidates]
            assert probabilities == sorted(probabilities, reverse=True)
            assert 0 < sum(probabilities) <= 1 + 1e-6
            assert len({c.target for c in suggestion.candidates}) == len(probabilities) <= 8
    assert model.suggest([]) == []
    assert model.suggest([[], ["a"]])[0] == model.suggest([[]])[0] == []


def test_held_out_suggestions_contradict_a_slip(model, gold):
    spans = [[(s.start, s.end) for s in suggestions] for suggestions in model.held_out]
    assert spans == [[(u.start, u.end) for u in example.units] for example in gold]
    slip = model.held_out[-1][1]
    assert slip.unit.target == "habe ich"
    assert slip.confidence > 0.8


def test_progress_rises_to_one(model, steps):
    fractions = [fraction for fraction, _ in steps]
    assert fractions == sorted(fractions)
    assert fractions[-1] == 1
    assert len({step for _, step in steps}) > 5


def test_a_loaded_model_suggests_the_same(model, saved):
    messages = [["fuuche", "und", "de", "morge", "sport"]]
    loaded = engine.load(saved)
    for ours, theirs in zip(model.suggest(messages)[0], loaded.suggest(messages)[0], strict=True):
        assert ours.unit == theirs.unit
        assert ours.confidence == pytest.approx(theirs.confidence, abs=0.01)
    assert loaded.manifest == json.loads(json.dumps(model.manifest))
    assert "Morgensport" in (saved / "memory.json").read_text("utf-8")


def test_any_forged_file_is_refused(saved, tmp_path):
    manifest = json.loads((saved / "manifest.json").read_bytes())
    contents = {name: (saved / name).read_bytes() for name in manifest["files"]}
    for forged in contents:
        for name, content in contents.items():
            content = content[: len(content) // 2] if name == forged else content
            (tmp_path / name).write_bytes(content)
            manifest["files"][name] = hashlib.sha256(content).hexdigest()
        (tmp_path / "manifest.json").write_text(json.dumps(manifest))
        with pytest.raises(ModelError, match="do not fit together"):
            engine.load(tmp_path)
