"""Finds every page by walking the URL patterns, with the heaviest object that each can show."""

import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.models import User
from django.urls import URLPattern, get_resolver, reverse

from annotation.models import Changeset, Corpus
from annotation.services import links, uploads
from benchmarks.client import Answer, Client

# Besides the plain address, some pages are also timed with these queries. {} is a frequent word.
QUERIES = {
    "review-word": [{"word": "{}"}],
    "api-review-screen": [{"word": "{}"}],
    "concordance": [
        {"q": "{}"},
        {"q": "{0} {0}"},
        {"q": "{}", "by": "normalization"},
        {"q": "{}", "state": "undecided"},
        {"q": "{}", "state": "decided"},
        {"q": "{}", "state": "gold"},
        {"q": "{}", "speaker": "spk3"},
        {"q": "g", "match": "prefix"},
        {"q": "chli", "match": "substring"},
        {"q": "ch", "match": "substring", "state": "gold"},
    ],
    "lexicon": [{"q": "g"}, {"page": "99999"}],
    "history": [{"page": "99999"}],
    "corpus": [{"page": "99999"}],
}
# These pages are a frame that fetches its content.
FEEDS = ("api-review-screen", "api-curation")


def _patterns(within: Any = None, prefix: str = "") -> Iterator[tuple[str, URLPattern]]:
    for entry in (within or get_resolver()).url_patterns:
        route = prefix + str(entry.pattern)
        yield from [(route, entry)] if isinstance(entry, URLPattern) else _patterns(entry, route)


def addresses(corpus: Corpus, admin: User, word: str, upload: Path) -> dict[str, str]:
    """By a label, for every page and feed. Some will turn out to take only POST."""
    document = corpus.documents.latest("token_count")
    disputed = corpus.passages.filter(annotators=2).earliest("pk")
    ruling = corpus.rulings.create(source_key=word, target=word, author=admin)
    objects: dict[str, int | str | uuid.UUID] = {
        "passage": document.passages.latest("position").pk,
        "document": document.pk,
        "assign": document.pk,
        "curate": disputed.pk,
        "change": corpus.changesets.get(kind=Changeset.Kind.IMPORT).pk,
        "api-curation": disputed.pk,
        "ruling": ruling.pk,
        "export-lexicon": "tsv",
        "comparison": corpus.comparisons.get().pk,
        "preview": uploads.stage(corpus, [upload]),
        "invitation": links.invite(admin, None, None).split("/")[2],
        "reset-password": links.offer_reset(admin, User.objects.latest("pk")).split("/")[2],
    }
    found = {}
    for route, pattern in _patterns():
        name = str(pattern.name)
        if route.startswith("api/corpora/") and name not in FEEDS:
            continue
        arguments = {key: objects.get(name, 1) for key in pattern.pattern.converters}
        path = reverse(
            name, kwargs=arguments | ({"slug": corpus.slug} if "<slug:" in route else {})
        )
        found[name] = path
        for query in QUERIES.get(name, ()):
            text = urlencode({key: value.format(word) for key, value in query.items()})
            found[f"{name}?{text}"] = f"{path}?{text}"
    return found


def visit(client: Client, path: str) -> Answer:
    answer = client.get(path)
    return visit(client, answer.headers["Location"]) if answer.status == 302 else answer
