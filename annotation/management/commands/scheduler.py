"""`scheduler`: Celery's beat, which asks for the periodic sweep."""

from typing import Any

from annotation.management.base import PlainCommand
from annotation.services.jobs import celery_application


class Command(PlainCommand):
    help = "Run the scheduler alone."

    def handle(self, *args: Any, **options: Any) -> None:
        celery_application().Beat(quiet=True).run()
