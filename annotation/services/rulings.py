"""Makes and changes rulings."""

from django.contrib.auth.models import User
from django.db import transaction

from annotation.errors import Refusal
from annotation.models import Corpus, Ruling, word_key


@transaction.atomic
def make_ruling(corpus: Corpus, author: User, word: str, target: str, reason: str) -> Ruling:
    values = {"target": target, "reason": reason, "author": author}
    ruling, new = corpus.rulings.get_or_create(source_key=word_key(word), defaults=values)
    if not new and (ruling.target, ruling.reason) != (target, reason):
        raise Refusal(f"There is a ruling on “{word}” already. Open it in the list to change it.")
    return ruling


@transaction.atomic
def change_ruling(ruling: Ruling, author: User, target: str, reason: str) -> None:
    if word_key(target) != word_key(ruling.target):
        ruling.exceptions.all().delete()
    ruling.target, ruling.reason, ruling.author = target, reason, author
    ruling.save()
