"""Starts a PostgreSQL and a Redis of our own, on loopback ports and in temporary folders."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from benchmarks.stack import free_port


def _postgres_programs() -> Path | None:
    # Debian keeps the server's programs off the search path.
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    return Path(found).resolve().parent if found else None


def available() -> bool:
    return bool(_postgres_programs() and shutil.which("redis-server"))


@contextlib.contextmanager
def postgresql(*settings: str, locale: str = "") -> Iterator[str]:
    """Yield the URL of an empty database. `settings` are lines such as "fsync=off"."""
    programs, port = _postgres_programs(), free_port()
    assert programs
    # Not in TMPDIR, which the server's user may be unable to enter.
    with tempfile.TemporaryDirectory(prefix="normapp-postgresql-", dir="/tmp") as folder:
        how: dict[str, Any] = {"check": True, "stdout": subprocess.DEVNULL, "cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(folder, "nobody")
            how["user"] = "nobody"
        data = ["--pgdata", f"{folder}/data"]
        make = ["--auth=trust", "--username=normapp", "--encoding=UTF8", "--no-locale", "--no-sync"]
        make += ["--locale-provider=icu", f"--icu-locale={locale}"] if locale else []
        subprocess.run([programs / "initdb", *data, *make], **how)
        lines = f"port={port}", "listen_addresses=127.0.0.1", "unix_socket_directories=", *settings
        control = [str(programs / "pg_ctl"), *data, f"--log={folder}/log"]
        options = " ".join(f"-c {line}" for line in lines)
        subprocess.run([*control, "start", f"--options={options}"], **how)
        try:
            yield f"postgresql://normapp@127.0.0.1:{port}/postgres"
        finally:
            subprocess.run([*control, "stop", "--mode=immediate"], **how)


class Redis:
    """It saves nothing, so that stopping it also wipes it. It keeps its port."""

    def __init__(self) -> None:
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self) -> Self:
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        while self.process.poll() is None:
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return self
            time.sleep(0.02)
        raise RuntimeError("Redis did not start.")

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_: object) -> None:
        self.stop()


if __name__ == "__main__":
    # `python -m benchmarks.services COMMAND...` runs a command on the server stack, whose
    # database sorts by a language, as most real ones do.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with postgresql("fsync=off", locale="en-US") as database_url, Redis() as redis:
        urls = {"DATABASE_URL": database_url, "REDIS_URL": redis.url}
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | urls).returncode)
