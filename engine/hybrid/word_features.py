"""Describes how well a candidate passes for standard language, by the lexicons and the gold."""

import numpy as np

from engine.hybrid.hashing import hash_prefixes, hash_strings, lengths_of, powers, ranks_within
from engine.hybrid.lexicon import Lexicon
from engine.hybrid.listing import Columns, Listing, column
from engine.hybrid.rows import behind_best
from engine.hybrid.vocabulary import Vocabulary
from engine.lm.arpa import escape

_MIN_PART = 3


def word_features(c: Listing, vocabulary: Vocabulary, lexicon: Lexicon) -> Columns:
    """How well known a candidate's words are; one of several words is as good as its worst."""
    split = [target.split() or [""] for target in c.targets]
    counts = lengths_of(split)
    words = [word for parts in split for word in parts]
    forms = [word for form in c.forms for word in form.split() or [""]]
    folded = [form.casefold() for form in forms]
    hashes = hash_strings(folded)

    def worst(values: np.ndarray) -> np.ndarray:
        return np.minimum.reduceat(values.astype(np.float32), counts.cumsum() - counts)

    lower, capital = lexicon.lower[hashes] / 200, lexicon.capital[hashes] / 200
    has_capital = np.array([word[:1].isupper() for word in words])
    has_sharp_s = np.array(["ß" in form for form in forms])
    in_gold = column([vocabulary.words.get(form, 0) for form in forms])
    cased_in_gold = column([vocabulary.cased_words.get(word, 0) for word in words])
    evidence = {
        "zipf": lexicon.frequency[hashes] / 100,
        "lemma_zipf": np.maximum(lower, capital),
        "supplied": np.log1p(lexicon.supplied[hashes]),
        "gold": np.log1p(in_gold),
    }
    for name, values in evidence.items():
        yield name, worst(values)
        yield f"has_{name}", worst(values > 0)
        yield f"{name}_behind", behind_best(worst(values), c.sizes)
        yield f"source_{name}", c.at_source(worst(values))
    known = np.any(list(evidence.values()), 0)
    listed = lower + capital + evidence["supplied"] + in_gold > 0
    english = worst(lexicon.english[hashes] / 100)
    yield "known", worst(known)
    yield "listed", worst(listed)
    yield "words", np.minimum(counts, 4)
    yield "several_words", counts > 1
    yield "english", english
    yield "source_english", c.at_source(english)
    yield "listed_lower", worst(lower > 0)
    yield "listed_capital", worst(capital > 0)
    yield "case_fits", worst(np.where(has_capital, 1, -1) * (capital - lower))
    yield "case_fits_gold", worst(np.log((cased_in_gold + 0.2) / (in_gold + 0.4)))
    yield "has_sharp_s", 1 - worst(~has_sharp_s)
    yield "sharp_s_fits", worst(has_sharp_s == (lexicon.sharp_s[hashes] > 0))
    yield "variants", np.log1p(column([vocabulary.variants.get(form, 0) for form in c.forms]))

    for cut in (1, 2, 3):
        stems = hash_strings([word[: max(len(word) - cut, _MIN_PART)] for word in folded])
        stem_zipf = worst(lexicon.prefixes[stems] / 100)
        yield f"stem_{cut}_zipf", stem_zipf
        yield f"stem_{cut}_known", stem_zipf > 0
        yield f"stem_{cut}_in_gold", worst(vocabulary.prefixes[stems] > 0)

    unlisted = np.flatnonzero(~listed)
    compound, noun = np.zeros((2, len(words)))
    compound[unlisted], noun[unlisted] = _compounds([folded[i] for i in unlisted], lexicon)
    yield "compound", worst(compound)
    yield "compound_case_fits", worst(np.where(has_capital, noun, -noun))


def _compounds(words: list[str], lexicon: Lexicon) -> tuple[np.ndarray, np.ndarray]:
    """How plausible each word is as two known ones, and whether the second takes a capital."""
    lengths = lengths_of(words)
    word, first_length = np.repeat(np.arange(len(words)), lengths), ranks_within(lengths) + 1
    last_length = lengths[word] - first_length
    cuts = np.flatnonzero((first_length >= _MIN_PART) & (last_length > _MIN_PART))
    first = hash_prefixes(words)[cuts]
    last = hash_strings(words)[word[cuts]] - first * powers(last_length[cuts])
    last_zipf = lexicon.frequency[last]
    cuts, first, last, last_zipf = (v[last_zipf > 0] for v in (cuts, first, last, last_zipf))
    # Short strings are words by accident, so a part must be the more frequent the shorter it is.
    score = np.minimum(
        lexicon.frequency[first] / 100 + np.minimum(first_length[cuts], 6) - 6,
        last_zipf / 100 + np.minimum(last_length[cuts], 6) - 6,
    )
    best, noun = np.zeros((2, len(words)))
    np.maximum.at(best, word[cuts], score)
    chosen = score == best[word[cuts]]
    noun[word[cuts][chosen]] = (lexicon.capital[last[chosen]] - lexicon.lower[last[chosen]]) / 200
    return best, noun


def spelling_features(c: Listing, vocabulary: Vocabulary, lexicon: Lexicon) -> Columns:
    length = lengths_of(c.forms) + 1
    lines = [" ".join(form if form.isalnum() else map(escape, form)) for form in c.forms]
    for name, score in (
        ("gold", vocabulary.spelling.score_lines(lines, whole=True)),
        (
            "lexicon",
            lexicon.spelling.score_lines((x.replace("ß", "s s") for x in lines), whole=True),
        ),
    ):
        yield f"{name}_spelling", score / length
        yield f"{name}_spelling_behind", behind_best(score, c.sizes).clip(-30)
