"""`web`: the web server alone."""

import gc
import tempfile
from typing import Any

import waitress
from django.conf import settings
from django.core.management.base import CommandParser
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connection
from django.urls import reverse

from annotation.management.base import PlainCommand
from annotation.management.dispatching import dispatcher
from annotation.services.jobs import celery_application


class Command(PlainCommand):
    help = "Run the web server alone."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        # Waitress spools large requests there, and uploads belong in the data folder.
        tempfile.tempdir = str(settings.SCRATCH)
        if connection.vendor == "sqlite":
            # Any write empties each thread's page cache; a mapping of the file stays warm.
            connection.settings_dict["OPTIONS"]["init_command"] += f";PRAGMA mmap_size={2**31}"
        application = get_internal_wsgi_application()
        reverse("corpora")  # Imports every view now, instead of during the first request.
        celery_application()
        # A full collection would walk all that is loaded, and hold a request up for 70 ms.
        gc.freeze()
        gc.set_threshold(20_000)  # Most of a request's objects are gone before then.
        proxy: dict[str, Any] = {
            "trusted_proxy": "*",
            "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
        }
        waitress.serve(
            application,
            host=host,
            port=port,
            _dispatcher=dispatcher(threads=8),
            ident="normapp",
            max_request_body_size=4 * 2**30,
            **(proxy if settings.PUBLIC_URL else {}),
        )
