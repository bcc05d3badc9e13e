"""Writes n-gram models in the ARPA format, and checks such files before KenLM reads them."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import count

from engine.lm.kneser_ney import BEGIN, RESERVED, estimate

_UNSAFE = re.compile(r"[\x00-\x20\\<\ud800-\udfff]")
_HEADER = re.compile(rb"\\data\\\n((?:ngram \d{1,2}=\d{1,10}\n){2,20})\n")


def escape(token: str) -> str:
    """The token as one ARPA word that no other token, nor `<s>` or `<unk>`, can collide with."""
    if token.isalnum():
        return token
    return _UNSAFE.sub(lambda match: f"\\{ord(match[0]):x};", token) or "\\;"


def to_arpa(sentences: Iterable[Iterable[str]], order: int) -> bytes:
    """Estimate a modified Kneser-Ney model of the token sequences."""
    numbers: dict[str, int] = {}
    numbered = [
        [numbers.setdefault(token, len(numbers) + RESERVED) for token in sentence]
        for sentence in sentences
    ]
    words = ["<unk>", "<s>", "</s>", *map(escape, numbers)]
    orders = estimate(numbered, len(words), max(order, 2))
    orders[0].log_probability[BEGIN] = -99 * math.log(10)

    sizes = "".join(f"ngram {n}={len(grams.symbol)}\n" for n, grams in enumerate(orders, 1))
    sections = [f"\\data\\\n{sizes}".encode()]
    names: Sequence[str] = words
    for n, grams in zip(count(1), orders):
        if n > 1:
            pairs = zip(grams.context.tolist(), grams.symbol.tolist(), strict=True)
            names = [f"{names[context]} {words[symbol]}" for context, symbol in pairs]
        scores = (grams.log_probability.clip(max=0) / math.log(10)).tolist()
        backoffs = (grams.log_backoff / math.log(10)).tolist()
        lines = [
            f"{score:.5f}\t{name}\t{backoff:.5f}\n" if backoff else f"{score:.5f}\t{name}\n"
            for score, name, backoff in zip(scores, names, backoffs, strict=True)
        ]
        sections.append(f"\n\\{n}-grams:\n{''.join(lines)}".encode())
    return b"".join([*sections, b"\n\\end\\\n"])


def check(arpa: bytes) -> None:
    """Refuse what KenLM would take on trust: binary or compressed files, and inflated counts."""
    header = _HEADER.match(arpa)
    if not header or sum(map(int, re.findall(rb"=(\d+)", header[1]))) > len(arpa) // 4:
        raise ValueError("a language model is not a plain ARPA file")
