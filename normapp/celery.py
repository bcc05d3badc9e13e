"""The Celery application. It only rings the doorbell: the Job row holds the work and its result."""

import os

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "normapp.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("normapp", include=["annotation.tasks"])
app.conf.update(
    task_ignore_result=True,
    task_publish_retry=False,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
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
        broker_transport_options={"socket_connect_timeout": 1, "max_retries": 0},
    )
else:
    queue = settings.HOME / "queue"
    queue.mkdir(mode=0o700, exist_ok=True)
    app.conf.update(
        broker_url="filesystem://",
        broker_transport="normapp.broker:Transport",
        broker_transport_options={
            "data_folder_in": str(queue),
            "data_folder_out": str(queue),
            "control_folder": str(queue / "control"),
            "polling_interval": 0.05,
        },
    )
