import pytest

import engine
from engine import Example
from engine.training import Training
from engine.tuning.data import MAX_TUNING_UNITS, tuning_split

GOLD = [
    Example.from_pairs(("hani", "habe ich"), ("ziit", "zeit"), ("?", "?")),
    Example.from_pairs(("viu", "viel"), ("äh", ""), ("&", "und"), ("ü ber", "über")),
    Example.from_pairs(("wiit", "weit"), ("x" * 200, "y"), ("viu", "viel")),
]
COPIED = ["😀", "https://example.org/ziit", "ziit" * 500, ""]
MESSAGES = [["hani", "viu", "ziit", "äh", "&"], [], COPIED, ["Ωß", "<s>", "a b"], ["ziit"] * 130]


@pytest.fixture(scope="module", params=["csmt", "csmt-segment", "ed", "ed-ensemble", "ed-lm"])
def model(request, tmp_path_factory):
    text = tmp_path_factory.mktemp("texts") / "standard.txt"
    text.write_text("Habe ich viel Zeit?\nWeit über viel Zeit.\n", "utf-8")
    fractions = []
    trained = engine.fit(
        GOLD, texts=[text], system=request.param, progress=lambda done, step: fractions.append(done)
    )
    assert fractions == sorted(fractions)
    assert len(set(fractions)) > 2
    return trained


def test_three_messages_are_learned_and_links_are_copied(model):
    learned, _, copied, *_ = model.suggest(MESSAGES)
    assert [s.unit.target for s in learned] == ["habe ich", "viel", "zeit", "", "und"]
    assert [s.unit.target for s in copied] == COPIED


def test_every_token_gets_a_distribution(model):
    for tokens, suggestions in zip(MESSAGES, model.suggest(MESSAGES, merges=False), strict=True):
        assert [(s.start, s.end) for s in suggestions] == [(i, i + 1) for i in range(len(tokens))]
        for suggestion in suggestions:
            probabilities = [candidate.probability for candidate in suggestion.candidates]
            assert probabilities == sorted(probabilities, reverse=True)
            assert 0 < sum(probabilities) <= 1


def test_a_saved_model_suggests_the_same(model, tmp_path):
    model.save(tmp_path)
    loaded = engine.load(tmp_path)
    for before, after in zip(model.suggest(MESSAGES), loaded.suggest(MESSAGES), strict=True):
        assert [s.unit for s in after] == [s.unit for s in before]
        assert [s.confidence for s in after] == pytest.approx([s.confidence for s in before], 1e-3)
    assert loaded.manifest["settings"]["departures"]


@pytest.mark.parametrize(
    ("messages", "dev_messages", "expected"),
    [
        (3, 0, (3, 0)),
        (500, 0, (450, 50)),
        (500, 2, (450, 50)),
        (500, 40, (500, 40)),
        (500, MAX_TUNING_UNITS, (500, MAX_TUNING_UNITS // 5)),
    ],
)
def test_gold_is_held_out_only_when_dev_is_too_small(messages, dev_messages, expected):
    gold = [Example.from_pairs(*[(str(n), "a")] * 5) for n in range(messages + dev_messages)]
    learned, held_out = tuning_split(Training(gold[:messages], dev=gold[messages:]))
    assert (len(learned), len(held_out)) == expected
    assert not set(learned) & set(held_out)
