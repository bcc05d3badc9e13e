import itertools
import math
from operator import mul

import pytest

import engine
from engine import Example
from engine.csmt import decoder, model
from engine.csmt.phrases import extract
from engine.lm import model as language_models
from engine.lm.model import LanguageModel

TABLE = extract(
    {
        (" ab ", (" ", "a", "b", " ")): 3,
        (" ab ", (" ", "c", "", " ")): 1,
        (" ba ", (" ", "bb", "a", " ")): 2,
    }
)


def test_phrase_probabilities_are_discounted_relative_frequencies():
    options = {option.target: option.features for option in TABLE.options("ab")}
    expected = [0.5 / 4, 0.5 / 2, 0.5 / 6 * 0.5 / 6, 0.5 / 1 * 0.5 / 1]
    assert options.keys() == {"ab", "c"}
    assert options["c"] == pytest.approx((*map(math.log, expected), 1, 1), abs=0.002)


def derivations(text):
    if not text:
        yield []
    for cut in range(1, len(text) + 1):
        for option, rest in itertools.product(TABLE.options(text[:cut]), derivations(text[cut:])):
            yield [option, *rest]


def test_without_pruning_the_best_translation_is_that_of_exhaustive_search(monkeypatch):
    for limit in ("BEAM", "POPS", "MARGIN"):
        monkeypatch.setattr(decoder, limit, 10_000)
    models = [LanguageModel.estimate([" ab ", " c ", " bba "], 3), LanguageModel.estimate("ac", 2)]
    weights = (0.7, 0.2, 1, 0.4, 0.1, 0.2, -0.5, 0.3)
    expected = {}
    for options in derivations(" abab "):
        target = "".join(option.target for option in options)
        sums = map(sum, zip(*(option.features for option in options), strict=True))
        score = sum(map(mul, [*(each.score(target) for each in models), *sums], weights))
        expected[target] = max(score, expected.get(target, -math.inf))
    found = decoder.Decoder(TABLE, models, weights).translate(" abab ", (), 1000)
    scores = {"".join(t.chunks): sum(map(mul, t.features, weights)) for t in found}
    assert scores.keys() == expected.keys()
    assert list(scores.values()) == pytest.approx([t.score for t in found])
    assert found[0].score == pytest.approx(max(expected.values()), abs=1e-4)
    assert all(scores[target] < expected[target] + 1e-4 for target in expected)


def best(trained, tokens, **options):
    return [suggestion.unit.target for suggestion in trained.suggest([tokens], **options)[0]]


def test_an_extra_text_is_tuned_to_decide_between_spellings(tmp_path):
    stems = ["".join(letters) for letters in itertools.product("bdfgklmn", "aeiou", "prtv")]
    # Nothing in the gold tells which stems take š, but the word list does.
    pairs = [(stem + "s", stem + "sš"[sum(stem.encode()) % 7 % 2]) for stem in stems]
    gold = [Example.from_pairs(pair) for pair in pairs]
    words = tmp_path / "words.txt"
    words.write_text("\n".join(target.upper() for _, target in pairs), "utf-8")
    train, dev, test = gold[0::8] + gold[5::8], gold[1::2] + gold[2::8] + gold[6::8], pairs[4::8]

    def errors(texts):
        trained = engine.fit(train, dev=dev, texts=texts, system="csmt")
        return sum(best(trained, [source]) != [target] for source, target in test)

    assert errors([words]) == 0
    assert errors([]) > 3


@pytest.fixture(scope="module")
def segments():
    messages = [
        [("nar vezh", "največ"), ("ljudi", "ljudi")],
        [("i", "ich"), ("bi", "bin"), ("da", "da")],
        [("er", "er"), ("isch", "ist"), ("bi", "bei"), ("mir", "mir")],
    ]
    return engine.fit([Example.from_pairs(*pairs) for pairs in messages] * 3, system="csmt-segment")


def test_whole_messages_give_context(segments):
    assert best(segments, ["i", "bi", "da"]) == ["ich", "bin", "da"]
    assert best(segments, ["isch", "bi", "mir"]) == ["ist", "bei", "mir"]


def test_words_are_joined_unless_the_boundaries_are_given(segments):
    _, merge = segments.suggest([["er", "nar", "vezh"]])[0]
    assert merge.unit == engine.Unit(1, 3, "največ")
    assert [(part.start, part.end) for part in merge.parts] == [(1, 2), (2, 3)]
    assert len(best(segments, ["nar", "vezh"], merges=False)) == 2
    assert best(segments, ["nar vezh"], merges=False) == ["največ"]


def test_a_stock_kenlm_lowers_the_order_and_says_so(monkeypatch):
    for module in (model, language_models):
        monkeypatch.setattr(module, "max_order", lambda: 6)
    trained = engine.fit([Example.from_pairs(("wiiter", "weiter"))], system="csmt-segment")
    assert trained.models[0].order == trained.manifest["settings"]["character_order"] == 6
    assert "order 6 at most" in trained.manifest["settings"]["departures"][-1]
    assert best(trained, ["wiiter"]) == ["weiter"]
