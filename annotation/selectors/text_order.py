"""Reads the first few of very many tokens or units, in the order of the text."""

from collections.abc import Sequence

from django.db.models import Count, F, Max, Min, QuerySet

from annotation.models import Corpus


def first_places(
    corpus: Corpus,
    rows: QuerySet,
    column: str,
    limit: int,
    after: tuple[int, int] | None = None,
    among: Sequence[QuerySet] = (),
) -> tuple[list[tuple[int, int]], tuple[int, int] | None]:
    """The (message, token) of the rows behind `after`, and where to go on if there are more.

    `column` holds a row's token. Its message must be in each of `among`.
    """
    ids = corpus.messages.order_by("pk").values_list("pk", flat=True)
    # One range for all conditions, since SQLite would look up only the first.
    first, last = ids.first() or 0, ids.last() or 0
    for messages in among:
        extent = messages.aggregate(first=Min("pk"), last=Max("pk"), count=Count("pk"))
        if not extent["count"]:
            return [], None
        first, last = max(first, extent["first"]), min(last, extent["last"])
        if extent["last"] - extent["first"] >= extent["count"]:
            # Adding 0 keeps SQLite from looking up every pair of a spelling and a message.
            rows = rows.alias(tested=F("message") + 0).filter(tested__in=messages.values("pk"))
    if after:
        first = max(first, after[0])
        rows = rows.exclude(message=after[0], **{f"{column}__lte": after[1]})
    rows = rows.filter(message__gte=first, message__lte=last).order_by("message", column)
    found = list(rows.values_list("message", column)[: limit + 1])
    return found[:limit], found[limit - 1] if len(found) > limit else None
