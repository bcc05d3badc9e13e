"""Records that a unit of gold was checked and found right."""

from django.contrib.auth.models import User
from django.db import transaction

from annotation.errors import Refusal
from annotation.models import Corpus, Dismissal, Ruling, word_key
from annotation.selectors.findings import gold_units
from annotation.services.saving import lock_messages


@transaction.atomic
def dismiss(
    corpus: Corpus, person: User, message: int, start: int, revision: int, ruling: Ruling | None
) -> None:
    """`revision` is the gold that the person saw. With a ruling, the unit is an exception to it."""
    lock_messages(corpus, [message])
    unit = gold_units(corpus).filter(message=message, start=start, revision=revision).first()
    if unit is None:
        raise Refusal("This message was changed in the meantime. Look at it again.")
    if ruling and (
        unit.source_key != ruling.source_key or unit.target_key == word_key(ruling.target)
    ):
        raise Refusal("This unit does not conflict with the ruling.")
    Dismissal.objects.get_or_create(
        corpus=corpus,
        message_id=message,
        start=start,
        end=unit.end,
        target=unit.target,
        ruling=ruling,
        defaults={"author": person},
    )
