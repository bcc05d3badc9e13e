"""Lets workers and the sweep show that they are alive."""

from django.utils import timezone

from annotation.models import Pulse


def record_pulse(name: str, role: str) -> None:
    Pulse.objects.bulk_create(
        [Pulse(name=name, role=role, seen=timezone.now())],
        update_conflicts=True,
        unique_fields=["name"],
        update_fields=["seen"],
    )
