"""`scheduler`: Celery's beat, which asks for the periodic sweep."""

from typing import Any

from django.core.management.base import BaseCommand

from annotation.services.jobs import celery_application


class Command(BaseCommand):
    help = "Run the scheduler alone."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        celery_application().Beat(quiet=True).run()
