import json
from dataclasses import replace

import pytest

from engine.core.suggestions import Candidate, Suggestion
from engine.core.units import Example
from engine.evaluation.comparison import compare
from engine.evaluation.error_types import error_type
from engine.evaluation.report import evaluate
from engine.evaluation.statistics import corpus_statistics

TRAIN = [Example.from_pairs(("di", "dich"), ("di", "dich"), ("di", "die"), ("viu", "viel"))]
GOLD = [
    replace(Example.from_pairs(("di", "die"), ("ziit", "zeit")), speaker="Eva"),
    replace(Example.from_pairs(("viu", "viel"), ("ü ber", "über")), speaker="Urs"),
]


def suggest(start, end, **probabilities):
    return Suggestion(start, end, tuple(Candidate(*item) for item in probabilities.items()))


@pytest.fixture(scope="module")
def report():
    predicted = [
        [suggest(0, 1, dich=0.55, die=0.4), suggest(1, 2, zeit=0.75)],
        [suggest(0, 1, viel=1.0), suggest(1, 3, über=0.95)],
    ]
    return json.loads(json.dumps(evaluate(GOLD, predicted, TRAIN), allow_nan=False))


def test_the_model_stands_beside_baselines_and_ceilings(report):
    assert {name: row["accuracy"]["value"] for name, row in report["scores"].items()} == {
        "model": 80,
        "leave_as_is": 0,
        "lookup": 20,
        "ceiling_test": 100,
        "ceiling_train_and_test": 80,
    }
    assert report["merges"] == {"gold": 1, "proposed": 1, "shared": 1}


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("familiarity", [("seen", 1, 100, 100), ("ambiguous", 1, 0, 0), ("unseen", 3, 100, 0)]),
        ("shape", [("1:1", 3, 67, 33), ("n:1", 2, 100, 0)]),
        ("speaker", [("Urs", 3, 100, 33), ("Eva", 2, 50, 0)]),
        ("document", [("", 5, 80, 20)]),
    ],
)
def test_breakdowns(report, kind, expected):
    assert [
        (group["name"], group["tokens"], round(group["accuracy"]), round(group["lookup_accuracy"]))
        for group in report["breakdowns"][kind]
    ] == expected


def test_candidates_and_confidence(report):
    assert report["top_k"][:2] == [{"k": 1, "recall": 80}, {"k": 2, "recall": 100}]
    assert [item["tokens"] for item in report["calibration"]["bins"]] == [1, 1, 3]
    assert report["calibration"]["expected_error"] == pytest.approx((55 + 25 + 10) / 5)
    curve = {point["threshold"]: (point["stopped"], point["caught"]) for point in report["doubt"]}
    assert [curve[threshold] for threshold in (0.55, 0.6, 1)] == [(0, 0), (20, 100), (80, 100)]


def test_errors_come_with_context_and_type(report):
    [error] = report["errors"]
    assert (error["message"], error["source"], error["after"]) == (0, "di", "ziit")
    assert report["confusions"] == [
        {"source": "di", "gold": "die", "predicted": "dich", "count": 1}
    ]
    assert [row["type"] for row in report["error_types"] if row["count"]] == ["LEX"]


def test_an_empty_report_is_still_json():
    assert json.loads(json.dumps(evaluate([], [], []), allow_nan=False))["errors"] == []


@pytest.mark.parametrize(
    ("gold", "predicted", "expected"),
    [
        ("tišina", "tisina", "TR"),
        ("so", "ſo", "TR"),
        ("najlepši", "naj lepši", "WB"),
        ("lepega", "lepiga", "END"),
        ("habe ich", "haben ich", "END"),
        ("ko", "k", "LEX"),
        ("izdajatelj", "izdatelj", "VAL"),
        ("pozimi", "po semi", "OTH"),
        ("Zeit", "zeit", "OTH"),
        ("äh", "", "OTH"),
    ],
)
def test_error_types(gold, predicted, expected):
    assert error_type(gold, predicted, {"k"}.__contains__) == expected


def test_two_systems_that_cut_differently_are_compared():
    gold = Example.from_pairs(*zip("abcdefg", "ABCDEFG", strict=True))
    a = Example.from_pairs(*zip("abcdefg", "AxCxxFG", strict=True))
    b = Example.from_pairs(*zip("abcde", "ABxxy", strict=True), ("f g", "FG"))
    result = compare([gold], [a.units], [b.units])
    assert result["outcomes"] == {
        "both_right": 1,
        "only_a_wrong": 1,
        "only_b_wrong": 3,
        "same_error": 1,
        "different_errors": 1,
    }
    assert [(d["source"], d["gold"], d["a"], d["b"]) for d in result["differences"]][-2:] == [
        ("e", "E", "x", "y"),
        ("f g", "F G", "F G", "FG"),
    ]


def test_corpus_statistics():
    result = corpus_statistics([*TRAIN, *GOLD, Example.from_pairs(("ja", "Ja"), ("so", "so"))])
    assert (result["units"], result["changed"], result["changed_beyond_case"]) == (10, 90, 80)
    assert [row["units"] for row in result["shapes"]] == [9, 0, 1, 0]
    assert (result["ambiguous_forms"], result["ambiguous"]) == (1, 40)
    assert result["ceiling_accuracy"] == pytest.approx(100 * 9 / 11)
    assert result["context_pays"] is None


@pytest.mark.parametrize(("second", "pays"), [("die", True), ("dich", False)])
def test_context_pays_where_words_are_ambiguous(second, pays):
    gold = [Example.from_pairs(*[("di", "dich"), ("di", second)] * 25)] * 100
    assert corpus_statistics(gold)["context_pays"] is pays
