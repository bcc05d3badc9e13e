"""Works out which standard language, and which spelling of it, a corpus is normalized to."""

from collections.abc import Iterable

import langcodes

# Dialects and historical stages that are normalized to another language's standard.
_STANDARDS = {
    **dict.fromkeys(("gsw", "swg", "bar", "wae", "ksh", "pfl", "sxu", "vmf", "gmh"), "de"),
    **dict.fromkeys(("vls", "zea", "dum"), "nl"),
    **dict.fromkeys(("frm", "fro"), "fr"),
    "enm": "en",
    "osp": "es",
}
_TELLING_WORDS = 30


def _parse(tag: str) -> langcodes.Language:
    return langcodes.Language.get(tag if langcodes.tag_is_valid(tag) else "und")


def standard_language(tag: str) -> str:
    """`de` for `de`, `deu`, `de-CH` and `gsw`; empty for what names no language."""
    code = _parse(tag).language or ""
    return _STANDARDS.get(code, code)


def writes_sharp_s(targets: Iterable[str], tag: str) -> bool:
    """Whether the gold spells German with ß. The tag decides while the gold is too small to."""
    distinct = set(targets)
    with_sharp_s = sum("ß" in target for target in distinct)
    with_double_s = sum("ss" in target for target in distinct)
    if with_sharp_s or with_double_s >= _TELLING_WORDS:
        return with_sharp_s * _TELLING_WORDS > with_double_s
    language = _parse(tag)
    return language.language not in ("gsw", "wae") and language.territory not in ("CH", "LI")
