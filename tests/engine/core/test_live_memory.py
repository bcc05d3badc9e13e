import pytest

from engine.core.live_memory import with_recent
from engine.core.suggestions import Candidate

DI = (Candidate("dich", 0.8), Candidate("die", 0.15))
DI_LEARNED = {"dich": 83, "die": 41}


def targets(source, candidates, recent, learned):
    pairs = [decision if isinstance(decision, tuple) else (source, decision) for decision in recent]
    return [candidate.target for candidate in with_recent(source, candidates, pairs, learned)]


def test_without_decisions_the_model_is_left_alone():
    assert with_recent("di", DI, [], DI_LEARNED) == DI


def test_a_correction_of_an_unseen_word_leads_and_grows_surer():
    wrong = (Candidate("gesäh", 0.95),)
    once, twice = (with_recent("gseh", wrong, [("gseh", "sehe")] * n, {}) for n in (1, 2))
    assert [candidate.target for candidate in once] == ["sehe", "gesäh"]
    assert 0.5 < once[0].probability < twice[0].probability < 1


def test_a_new_reading_of_a_known_word_leads_as_a_doubt_until_someone_decides_otherwise():
    leader = with_recent("di", DI, [("di", "deine")], DI_LEARNED)[0]
    assert leader.target == "deine"
    assert leader.probability < 0.5
    assert targets("di", DI, ["deine", "die"], DI_LEARNED) == ["dich", "die", "deine"]


def test_context_decides_between_readings_that_the_model_knows():
    assert targets("di", DI, ["die", "die"], DI_LEARNED) == ["dich", "die"]


def test_the_only_reading_ever_decided_leads():
    assert targets("di", DI, ["die"], {"die": 30})[0] == "die"


@pytest.mark.parametrize(
    ("decision", "expected"),
    [(("Di", "Die"), "die"), (("DI", "DI"), "di"), (("di", "Die"), "Die")],
)
def test_letter_case_carries_over_only_from_the_same_spelling(decision, expected):
    assert targets("di", DI, [decision], {})[0] == expected


def test_probabilities_never_sum_to_more_than_one():
    recent = [("di", target) for target in ["die", "deine", "dich"] * 5]
    assert sum(c.probability for c in with_recent("di", DI, recent, {"dich": 1})) <= 1
