"""Runs the product's real commands beside a test, and waits for what they do."""

import os
import subprocess
import time
from urllib.parse import urlsplit

from django.db import connection

from benchmarks.stack import NORMAPP, environment


def on_database(name, **env):
    if connection.vendor == "postgresql":
        env["DATABASE_URL"] = urlsplit(os.environ["DATABASE_URL"])._replace(path=name).geturl()
    return env


def on_test_database(**env):
    """With the tests' data folder, these variables give a process the tests' database."""
    return on_database(connection.settings_dict["NAME"], **env)


def embedded(**env):
    """SQLite and the embedded broker, whichever stack the tests run on."""
    return {"DATABASE_URL": "", "REDIS_URL": ""} | env


def command(home, env, *arguments):
    return subprocess.run(
        [*NORMAPP, *map(str, arguments)],
        env=environment(home, env),
        capture_output=True,
        text=True,
        timeout=180,
    )


def eventually(condition, seconds=300):
    """Wait until `condition` returns something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.02)
    return value


def ended(job):
    eventually(lambda: job.refresh_from_db() or not job.active)
    return job
