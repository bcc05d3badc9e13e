import pytest

from engine.languages import standard_language, writes_sharp_s


@pytest.mark.parametrize(
    ("tag", "standard"),
    [
        *((tag, "de") for tag in ("de", "DE", "deu", "ger", "de-CH", "de_AT", "gsw", "gsw-CH")),
        ("slv", "sl"),
        ("", ""),
        ("../en", ""),
    ],
)
def test_tags_name_their_standard(tag, standard):
    assert standard_language(tag) == standard


def test_the_gold_decides_on_sharp_s_and_the_tag_only_without_evidence():
    double_s = [f"wasser{number}" for number in range(40)]
    assert writes_sharp_s(["groß"], "gsw")
    assert not writes_sharp_s(double_s, "de")
    assert not writes_sharp_s([*double_s, "ausrutscher-ß"], "de")
    assert writes_sharp_s(["haus"], "de")
    assert not writes_sharp_s(["haus"], "de-CH")
