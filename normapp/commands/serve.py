"""`serve`: everything that one machine needs, until Ctrl+C."""

import argparse
import contextlib
import signal
import socket
import subprocess
import time

from annotation.errors import Refusal
from normapp.django_errors import django_errors_as_refusals
from normapp.supervisor import Supervisor

HELP = "Migrate, then run the web server, the workers and the scheduler until Ctrl+C."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help="on 127.0.0.1 (default: 8000)")


def run(options: argparse.Namespace) -> None:
    import django

    # A shell starts its background jobs with SIGINT ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with django_errors_as_refusals(), contextlib.suppress(KeyboardInterrupt):
        django.setup()
        _serve(options.port)


def _serve(port: int) -> None:
    from django.conf import settings
    from django.db import connection

    from annotation.models import Queue
    from annotation.services.accounts import first_admin_path
    from annotation.services.processes import sole_use_of_data_folder
    from annotation.services.schema import migrate

    with sole_use_of_data_folder(), Supervisor() as supervisor:
        _require_free(port)
        migrate()
        web = supervisor.start("web", "--port", str(port))
        path = first_admin_path()  # It imports every view, so it is done while the server starts.
        connection.close()
        _wait_for(web, port)
        # Only now, so that they do not take the processor from the web server's start.
        for queue in Queue.values:
            supervisor.start("worker", "--queue", queue)
        supervisor.start("scheduler")
        address = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
        print(f"normapp is running at {address}/ with its data in {settings.HOME}")
        if path:
            print(f"Create the first admin with this one-time link: {address}{path}")
        print("Press Ctrl+C to stop.", flush=True)
        supervisor.watch()


def _require_free(port: int) -> None:
    with contextlib.suppress(OSError, OverflowError):
        socket.create_server(("127.0.0.1", port or -1)).close()
        return
    raise Refusal(f"Port {port} is not available. Choose another with --port.")


def _wait_for(web: subprocess.Popen[bytes], port: int) -> None:
    while web.poll() is None:
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
            return
        time.sleep(0.02)
    raise Refusal("The web server did not start; the reason is above.")
