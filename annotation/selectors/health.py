"""Which background processes have been heard of lately."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import Count
from django.utils import timezone

from annotation.models import Pulse, Queue


@dataclass(frozen=True, slots=True)
class Health:
    workers: dict[str, int]
    """Live workers by queue."""
    sweeping: bool
    """The sweep runs only if the scheduler, the broker and a worker all do."""

    @property
    def ok(self) -> bool:
        return self.sweeping and all(self.workers.values())


def health() -> Health:
    silence = timedelta(seconds=max(settings.LEASE_SECONDS, 3 * settings.SWEEP_SECONDS))
    recent = Pulse.objects.filter(seen__gt=timezone.now() - silence)
    counts = dict(recent.values_list("role").annotate(Count("pk")))
    return Health({queue: counts.get(queue, 0) for queue in Queue.values}, Pulse.SWEEP in counts)
