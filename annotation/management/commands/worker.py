"""`worker`: one Celery worker."""

import os
import socket
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from annotation.models import Queue
from annotation.services.jobs import celery_application


class Command(BaseCommand):
    help = "Run one worker, which takes one job at a time from its queue."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queue", required=True, choices=Queue.values)

    def handle(self, *args: Any, queue: str, **options: Any) -> None:
        if queue == Queue.TRAINING and hasattr(os, "nice"):
            os.nice(15)
        name = f"{queue}-{os.getpid()}@{socket.gethostname()}"
        celery_application().worker_main(
            [
                *("--quiet", "worker", "--pool=solo", f"--queues={queue}", f"--hostname={name}"),
                *("--without-gossip", "--without-mingle", "--without-heartbeat"),
            ]
        )
