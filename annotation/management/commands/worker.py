"""`worker`: one Celery worker."""

import logging
import os
import socket
import threading
import time
import warnings
from typing import Any

from celery.exceptions import SecurityWarning
from django.conf import settings
from django.core.management.base import CommandParser
from django.db import Error, connection

from annotation.management.base import PlainCommand
from annotation.models import Queue
from annotation.services import jobs, leftovers, processes
from annotation.services.pulses import record_pulse

CLEARING_SECONDS = 3600
# The web server comes first, then whatever someone is waiting for.
NICENESS: dict[str, int] = {Queue.SUGGESTIONS: 3, Queue.FILES: 5, Queue.TRAINING: 15}
logger = logging.getLogger(__name__)


class Command(PlainCommand):
    help = "Run one worker, which takes one job at a time from its queue."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queue", required=True, choices=Queue.values)

    def handle(self, *args: Any, queue: str, **options: Any) -> None:
        os.nice(NICENESS[queue])
        # Celery warns root against pickled messages, which this application does not accept.
        warnings.simplefilter("ignore", SecurityWarning)
        application = jobs.celery_application()
        arguments = queue, processes.own_folder().name
        threading.Thread(target=_keep_house, args=arguments, daemon=True).start()
        name = f"{queue}-{os.getpid()}@{socket.gethostname()}"
        application.worker_main(
            [
                *("--quiet", "worker", "--pool=solo", f"--queues={queue}", f"--hostname={name}"),
                *("--without-gossip", "--without-mingle", "--without-heartbeat"),
            ]
        )


def _keep_house(queue: str, name: str) -> None:
    """Beside the jobs, however long they take. Only a worker sees who has died on its machine."""
    clearing = time.monotonic()
    while True:
        try:
            record_pulse(name, queue)
            jobs.recover()
            leftovers.delete_dead_scratch()
            if queue == Queue.FILES and time.monotonic() >= clearing:
                clearing = time.monotonic() + CLEARING_SECONDS
                leftovers.delete_old_jobs()
                leftovers.delete_unused_files()
        except Error as error:
            reason = str(error).partition("\n")[0]
            logger.warning("The %s worker cannot use the database: %s", queue, reason)
            connection.close()
        except Exception:
            logger.exception("The %s worker could not tidy up", queue)
        time.sleep(settings.SWEEP_SECONDS)
