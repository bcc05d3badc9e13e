"""Loads each message's versions, from which gold and visibility follow."""

from collections import defaultdict
from collections.abc import Collection

from annotation.models import Message, Revision, Standing


def standings(messages: Collection[Message]) -> dict[int, Standing]:
    """By message id, in one query. The messages should come with their passages."""
    versions = defaultdict(list)
    for revision in Revision.objects.filter(version__message__in=messages).order_by("pk"):
        versions[revision.message_id].append(revision)
    return {m.pk: Standing(m.passage.annotators, tuple(versions[m.pk])) for m in messages}
