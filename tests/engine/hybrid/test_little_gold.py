import numpy as np
import pytest

import engine
from engine import Example
from engine.hybrid.cloze import judge
from engine.hybrid.clues import Clues
from engine.hybrid.readings import Readings
from engine.hybrid.shortlists import Shortlist

GOLD = [
    Example.from_pairs(("hoi", "hallo"), ("zäme", "zusammen"), ("!", "!")),
    Example.from_pairs(("das", "das"), ("isch", "ist"), ("äh", ""), ("guet", "gut")),
    Example.from_pairs(("morge sport", "Morgensport"), ("hani", "habe ich")),
]


def candidates(model, word):
    return [candidate.target for candidate in model.suggest([[word]])[0][0].candidates]


def test_three_messages_and_a_language_are_enough():
    model = engine.fit(GOLD, language="gsw")
    for example in GOLD:
        assert tuple(s.unit for s in model.suggest([example.tokens])[0]) == example.units
    assert model.normalize("bitteeeee Computer zimlich") == "bitte Computer ziemlich"
    assert not any("ß" in target for target in candidates(model, "schtrasse"))
    assert "strasse" in candidates(model, "strase")


def test_supplied_texts_stand_in_for_a_lexicon(tmp_path):
    (tmp_path / "words.txt").write_text("\ufeffblorping\r\nsnarfle\r\n", "utf-8")
    (tmp_path / "text.txt").write_text("Das ist ein Quabbel , sagt sie .\n", "utf-8")
    engine.fit(GOLD, texts=sorted(tmp_path.iterdir())).save(tmp_path / "model")
    for text in tmp_path.glob("*.txt"):
        text.unlink()
    model = engine.load(tmp_path / "model")
    assert "blorping" in candidates(model, "blorpin")
    assert "quabbel" in candidates(model, "quabel")
    assert model.parts.context.texts[0].score(["das", "ist"]) > model.parts.context.texts[0].score(
        ["ist", "das"]
    )


def test_training_is_repeatable_and_ignores_dev():
    dev = [Example.from_pairs(("xyzzy", "plugh"))]
    first, again = engine.fit(GOLD, seed=3), engine.fit(GOLD, seed=3, dev=dev)
    assert first.files() == again.files()
    assert first.files() != engine.fit(GOLD, seed=4).files()


@pytest.mark.parametrize("pair", [("hoi", "hallo"), ("äh", ""), ("😀", "😀"), ("a" * 99, "b")])
def test_a_single_unit_is_learned(pair):
    assert candidates(engine.fit([Example.from_pairs(pair)]), pair[0])[0] == pair[1]


def test_tags_are_lowered_only_if_the_gold_does_so_as_a_rule():
    names = [f"@Name{number}" for number in range(40)]
    for spelled in (str.lower, str):
        model = engine.fit([Example.from_pairs((name, spelled(name))) for name in names])
        assert model.normalize("@Neu") == spelled("@Neu")


def test_the_cloze_networks_learn_from_a_supplied_text_what_the_gold_does_not_show(tmp_path):
    text = tmp_path / "text.txt"
    text.write_text("der ganz alte grosse tisch\ndie ganz alte grosse lampe\n" * 300, "utf-8")
    model = engine.fit(GOLD, texts=[text])

    def fit_of_der_over_die(noun):
        targets = [("der", "die"), ("ganz",), ("alte",), ("grosse",), (noun,)]
        message = [Shortlist(t[0], t, np.zeros(len(t), np.float32), None, False) for t in targets]
        clues = Clues.of(Readings([message]), model.parts.proposer.shared.lexicon)
        der, die = judge(model.parts.clozes, clues)[0, :2]
        return der - die

    assert fit_of_der_over_die("tisch") > 1
    assert fit_of_der_over_die("lampe") < -1
