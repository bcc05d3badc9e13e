"""A mistake at the terminal is one line; the web process stays light."""

import socket
import subprocess
import sys

import pytest

from benchmarks.stack import environment, free_port
from tests.processes import command, embedded


def assert_refused(result, reason):
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.count("\n") == 1 and reason in result.stderr
    assert "hush" not in result.stderr


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("DATABASE_URL", "mysql://me:hush@127.0.0.1/db", "DATABASE_URL must be"),
        ("DATABASE_URL", "postgresql://me:hush@127.0.0.1:port/db", "DATABASE_URL must be"),
        ("DATABASE_URL", "postgresql://me:hush@127.0.0.1:{port}/db", "database cannot be used"),
        ("REDIS_URL", "127.0.0.1:6379", "REDIS_URL must be"),
        ("NORMAPP_URL", "https://example.org/norm", "without a path"),
        ("NORMAPP_STORAGE", "s3", "NORMAPP_STORAGE must be"),
        ("NORMAPP_TIME_ZONE", "Zurich", "NORMAPP_TIME_ZONE must be"),
    ],
)
def test_a_wrong_setting(tmp_path, name, value, reason):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        env = embedded(**{name: value.format(port=deaf.getsockname()[1])})
        assert_refused(command(tmp_path, env, "serve", "--port", free_port()), reason)


def test_an_unknown_command(tmp_path):
    assert_refused(command(tmp_path, embedded(), "improt"), "Did you mean `import`?")


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = command(tmp_path, embedded(), "serve", "--port", taken.getsockname()[1])
    assert_refused(result, "--port")


def test_a_file_that_is_no_database(tmp_path):
    (tmp_path / "db.sqlite3").write_text("not a database" * 100)
    result = command(tmp_path, embedded(), "serve", "--port", free_port())
    assert_refused(result, "file is not a database")


def test_the_web_process_loads_no_engine(tmp_path, pytestconfig):
    program = (
        "import sys, normapp.wsgi, normapp.celery, django.urls;"
        "django.urls.reverse('corpora');"
        "print(*sys.modules)"
    )
    env, root = environment(tmp_path, embedded()), pytestconfig.rootpath
    loaded = subprocess.check_output([sys.executable, "-c", program], env=env, cwd=root, text=True)
    assert "annotation.views.editor" in loaded.split()
    assert not {"torch", "kenlm", "matplotlib"} & set(loaded.split())
