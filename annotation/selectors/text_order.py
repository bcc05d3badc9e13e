"""Reads the first few of very many tokens or units, in the order of the text."""

from collections.abc import Sequence

from django.db.models import F, OuterRef, QuerySet, Subquery

from annotation.models import Corpus

# Of more messages than this, it is quicker to test each row's than to list them all.
MANY_MESSAGES = 20_000


def first_places(
    corpus: Corpus,
    rows: QuerySet,
    column: str,
    limit: int,
    after: tuple[int, int] | None = None,
    among: Sequence[QuerySet] = (),
) -> tuple[list[tuple[int, int]], tuple[int, int] | None]:
    """The (message, token) of the rows behind `after`, and where to go on if there are more.

    `column` holds a row's token. Its message must be in each of `among`. Rows that bring an
    order of their own keep it.
    """
    # One range for all conditions, since SQLite would look up only the first.
    first, last = after[0] if after else 0, 2**63 - 1
    for messages in (corpus.messages.all(), *among):
        ids = messages.order_by("pk").values_list("pk", flat=True)
        if (least := ids.first()) is None:
            return [], None
        first, last = max(first, least), min(last, ids.last() or 0)
    for messages in among:
        rows = _in_messages(rows, messages)
    if after:
        rows = rows.exclude(message=after[0], **{f"{column}__lte": after[1]})
    rows = rows.filter(message__gte=first, message__lte=last)
    rows = rows if rows.ordered else rows.order_by("message", column)
    found = list(rows.values_list("message", column)[: limit + 1])
    return found[:limit], found[limit - 1] if len(found) > limit else None


def _in_messages(rows: QuerySet, messages: QuerySet) -> QuerySet:
    ids = messages.values("pk")
    if ids[MANY_MESSAGES:].exists():
        own = Subquery(ids.filter(pk=OuterRef("message")))
        return rows.alias(tested=own).filter(tested__isnull=False)
    # Adding 0 keeps SQLite from looking up every pair of a spelling and a message.
    return rows.alias(tested=F("message") + 0).filter(tested__in=ids)
