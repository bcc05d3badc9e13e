"""The Celery application. It only rings the doorbell: the Job row holds the work and its result."""

import os

from celery import Celery, signals
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "normapp.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("normapp", include=["annotation.tasks"])
app.conf.update(
    task_ignore_result=True,
    task_publish_retry=False,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    beat_scheduler="celery.beat:Scheduler",
    beat_schedule={
        "sweep": {
            "task": "annotation.sweep",
            "schedule": settings.SWEEP_SECONDS,
            "options": {"queue": "suggestions", "expires": settings.SWEEP_SECONDS * 4},
        }
    },
)
if settings.REDIS_URL:
    app.conf.update(
        broker_url=settings.REDIS_URL,
        # A web request publishes, and must not wait for a Redis that is down.
        broker_transport_options={
            "socket_connect_timeout": 1,
            "socket_timeout": 5,
            "max_retries": 0,
        },
    )
else:
    app.conf.update(
        broker_url="filesystem://localhost",
        broker_transport="normapp.broker:Transport",
        broker_transport_options={"folder": str(settings.HOME / "queue")},
    )


@signals.setup_logging.connect
def _keep_our_logging(**_: object) -> None:
    """Celery leaves the log handlers alone as soon as this signal has a receiver."""
