"""Lays the measured rows of the `papers` benchmark beside the published figures."""

from typing import Any

from benchmarks.markdown import table

_SLOVENE_TESTS = [
    ("csmt", "csmt-segment"),
    ("csmt + extra", "csmt-segment + extra"),
    ("csmt", "csmt + extra"),
    ("csmt-segment", "csmt-segment + extra"),
    ("csmt-segment + extra", "hybrid + extra"),
]
# The pairs of rows that the papers' findings rest on.
TESTS = {
    "archimob": [
        ("lookup", "csmt"),
        ("csmt", "csmt + extra"),
        ("csmt", "ed-ensemble"),
        ("ed 1", "ed-ensemble"),
        ("ed-ensemble", "ed + gold words"),
        ("ed-ensemble", "ed + extra characters"),
        ("ed-ensemble", "ed + extra words + gold words"),
        ("ed-ensemble", "ed-lm + extra"),
        ("csmt + extra", "ed-lm + extra"),
        ("csmt + extra", "csmt-segment + extra"),
        ("csmt-segment + extra", "hybrid + extra"),
    ],
    "bohoric": _SLOVENE_TESTS,
    "gaj": _SLOVENE_TESTS,
}

# Accuracy on the original WhatsApp corpus: Table 2 of Lusetti et al. (2018).
LUSETTI = {
    "lookup": 84.45,
    "csmt": 85.30,
    "csmt + words": None,
    "csmt + extra": 86.35,
    "ed": 85.03,
    "ed-ensemble": 87.03,
    "ed + gold words": 87.15,
    "ed-lm": None,
    "ed + extra characters": 87.38,
    "ed + extra words + gold words": 87.61,
    "ed + extra characters + gold words": 87.38,
    "ed-lm + extra": 87.57,
    "csmt-segment": None,
    "csmt-segment + extra": None,
    "hybrid + extra": None,
}
# Character error rates on Bohorič and Gaj: Tables 2 and 3 of Ljubešić et al. (2016). Their two
# corpora together stand beside our extra text.
LJUBESIC = {
    "leave_as_is": (17.63, 3.13),
    "lookup": (6.46, 1.43),
    "ceiling_test": (0.34, 0.23),
    "ceiling_train_and_test": (0.44, 0.29),
    "csmt": (1.55, 1.01),
    "csmt-segment": (1.92, 1.15),
    "csmt + words": (None, None),
    "csmt + extra": (1.51, 0.91),
    "csmt-segment + extra": (1.33, 0.93),
    "hybrid + extra": (None, None),
}
PUBLISHED = {
    "archimob": LUSETTI,
    "bohoric": {name: figures[0] for name, figures in LJUBESIC.items()},
    "gaj": {name: figures[1] for name, figures in LJUBESIC.items()},
}
_COLUMNS = {
    "accuracy": ("Accuracy", ".2f"),
    "character_error_rate": ("Character errors, %", ".2f"),
    "published": ("Published", ".2f"),
    "fit_seconds": ("Training, CPU s", ",.0f"),
    "tokens_per_second": ("Tokens per CPU s", ",.0f"),
}
_OUTCOMES = {
    "only_a_wrong": "Only A wrong",
    "only_b_wrong": "Only B wrong",
    "same_error": "Same error",
    "different_errors": "Different errors",
}


def render(result: dict[str, Any]) -> str:
    sections = []
    for corpus, measured in result.items():
        rows = {
            name: measured["rows"][name] | {"published": published}
            for name, published in PUBLISHED[corpus].items()
            if name in measured["rows"]
        }
        scores = (
            [name, *(_figure(row.get(key), style) for key, (_, style) in _COLUMNS.items())]
            for name, row in rows.items()
        )
        tests = (
            [test["a"], test["b"], *(test["outcomes"][o] for o in _OUTCOMES), f"{test['p']:.3f}"]
            for test in measured["tests"]
        )
        sections += [
            f"### {corpus}",
            table(["System", *(label for label, _ in _COLUMNS.values())], scores),
            table(["A", "B", *_OUTCOMES.values(), "p"], tests),
        ]
        if "speed_up" in measured:
            sections.append(
                f"Phonetisaurus trains in {measured['phonetisaurus_seconds']:.1f} CPU seconds; by "
                f"that yardstick csmt trains {measured['speed_up']:.0f} times as fast as cSMTiser."
            )
    return "\n\n".join(sections)


def _figure(value: float | None, style: str) -> str:
    return "" if value is None else format(value, style)
