"""Creates corpora."""

from django.contrib.auth.models import User
from django.db import transaction
from django.template.loader import render_to_string
from django.utils.text import slugify

from annotation.models import Corpus, Role


@transaction.atomic
def create_corpus(name: str, language: str, by: User | None, slug: str = "") -> Corpus:
    corpus = Corpus.objects.create(
        slug=slug or _free_slug(name),
        name=name,
        language=language,
        guidelines=render_to_string("starter_guidelines.md"),
    )
    if by:
        corpus.memberships.create(person=by, role=Role.MANAGER)
    return corpus


def _free_slug(name: str) -> str:
    slug = stem = slugify(name)[:50] or "corpus"
    number = 1
    while Corpus.objects.filter(slug=slug).exists():
        number += 1
        slug = f"{stem}-{number}"
    return slug
