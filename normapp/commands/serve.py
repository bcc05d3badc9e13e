"""`serve`: everything that one machine needs, until Ctrl+C."""

import argparse
import contextlib
import signal
import socket
import threading

from annotation.errors import Refusal

HELP = "Migrate, then run the web server, the workers and the scheduler until Ctrl+C."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help="on 127.0.0.1 (default: 8000)")


def run(options: argparse.Namespace) -> None:
    import django
    from django.conf import settings
    from filelock import FileLock, Timeout

    try:
        lock = FileLock(settings.HOME / "serve.lock").acquire(blocking=False)
    except Timeout:
        raise Refusal(f"normapp is already running on the data folder {settings.HOME}.") from None
    with lock:
        _require_free(options.port)
        django.setup()
        _serve(options.port)


def _serve(port: int) -> None:
    from django.conf import settings
    from django.db import connection

    from annotation.models import Queue
    from annotation.services.accounts import first_admin_path
    from annotation.services.schema import migrate
    from normapp.supervisor import supervise

    migrate()
    address = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
    lines = [f"normapp is running at {address}/ with its data in {settings.HOME}"]
    if path := first_admin_path():
        lines.append(f"Create the first admin with this one-time link: {address}{path}")
    connection.close()

    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    threading.Thread(target=_announce, args=(port, lines, stop), daemon=True).start()
    workers = [["worker", "--queue", queue] for queue in Queue.values]
    supervise([["web", "--port", str(port)], *workers, ["scheduler"]], stop)


def _require_free(port: int) -> None:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except (OSError, OverflowError):
        raise Refusal(f"Port {port} is not available. Choose another with --port.") from None


def _announce(port: int, lines: list[str], stop: threading.Event) -> None:
    while not stop.wait(0.05):
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
            print(*lines, "Press Ctrl+C to stop.", sep="\n", flush=True)
            return
