"""Backups of either database restore into an empty folder, and `serve` makes one to migrate."""

import sqlite3
import uuid
import zipfile

import pytest
from django.conf import settings
from django.db import connection

from annotation.errors import Refusal
from annotation.models import Revision
from annotation.services import backups, snapshots
from annotation.services.restoring import restore
from annotation.services.retraining import retrain
from benchmarks.stack import Server
from tests.cast import annotate, import_text, run_jobs
from tests.processes import command, embedded, on_database, on_test_database

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def messages(corpus, annotator):
    import_text(corpus, "isch\tist\n👨‍👩‍👧\t👨‍👩‍👧\n\n" * 20, "gold.tsv", split="train")
    messages = import_text(corpus, "nö\0d \\N\nguet\n")
    annotate(annotator, messages[0], *["nicht\0\\N"] * messages[0].token_count)
    retrain(corpus, announce=False)
    run_jobs()
    return messages


@pytest.fixture
def empty_database():
    """The variables that select an empty database of the kind that the tests run on."""
    if connection.vendor == "sqlite":
        yield embedded()
        return
    name = f"restored_{uuid.uuid4().hex}"
    connection.cursor().execute(f"CREATE DATABASE {name}")
    yield on_database(name)
    connection.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")


def succeeds(home, env, *arguments):
    result = command(home, env, *arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout


def contents(path):
    with zipfile.ZipFile(path) as archive:
        names = set(archive.namelist()) - {"manifest.json"}
        # A table's rows come in any order.
        return {name: sorted(archive.read(name).strip(b"[]\n").split(b"],[")) for name in names}


def test_everything_comes_back_even_by_way_of_sqlite(messages, tmp_path, empty_database):
    first, second, third = (tmp_path / f"{n}.zip" for n in range(3))
    succeeds(settings.HOME, on_test_database(), "backup", first)
    assert first.stat().st_mode & 0o777 == 0o600
    succeeds(tmp_path / "a", embedded(), "restore", first)
    succeeds(tmp_path / "a", embedded(), "backup", second)
    home = tmp_path / "b"
    succeeds(home, empty_database, "restore", second)
    succeeds(home, empty_database, "backup", third)
    assert contents(third) == contents(first)
    assert any(name.startswith("files/models/") for name in contents(third))

    (tmp_path / "more.tsv").write_text("hoi\thallo\n")
    succeeds(home, empty_database, "import", tmp_path / "more.tsv", "--corpus", "chats")
    assert "equals the replayed history" in succeeds(home, empty_database, "check")


def test_a_backup_sees_one_moment_and_blocks_no_save(messages, annotator, tmp_path):
    (more := tmp_path / "more.tsv").write_text("spöter\tspäter\n")

    def work_meanwhile(fraction, step):
        if more.exists():
            succeeds(settings.HOME, on_test_database(), "import", more, "--corpus", "chats")
            more.unlink()

    before = Revision.objects.count()
    backups.back_up(tmp_path / "backup.zip", work_meanwhile)
    assert Revision.objects.count() == before + 1
    assert len(contents(tmp_path / "backup.zip")["tables/annotation_revision.jsonl"]) == before


def test_a_restore_refuses_a_database_in_use_and_a_damaged_archive(messages, tmp_path):
    backups.back_up(archive := tmp_path / "backup.zip")
    with pytest.raises(Refusal, match="already exists"):
        backups.back_up(archive)
    with pytest.raises(Refusal, match="never overwrites"):
        restore(archive)
    (cut := tmp_path / "cut.zip").write_bytes(archive.read_bytes()[:-100])
    with pytest.raises(Refusal, match="not a whole backup"):
        restore(cut)


def test_a_database_of_a_newer_release_is_left_alone(db, monkeypatch, tmp_path):
    known = snapshots.known_migrations() - {("annotation", "0001_initial")}
    monkeypatch.setattr(snapshots, "known_migrations", lambda: known)
    with pytest.raises(Refusal, match="newer release"):
        backups.back_up(tmp_path / "backup.zip")
    assert not list(tmp_path.iterdir())


def test_serve_backs_up_before_it_migrates(tmp_path):
    old, new, env = tmp_path / "old", tmp_path / "new", embedded()
    (tmp_path / "gold.tsv").write_text("hoi\thallo\n")
    succeeds(old, env, "import", tmp_path / "gold.tsv", "--corpus", "chats")
    assert not (old / "backups").exists()
    succeeds(old, env, "migrate", "sessions", "zero", "--skip-checks")
    Server(old, env).start().stop()
    (archive,) = (old / "backups").iterdir()
    assert "tables/django_session.jsonl" not in contents(archive)

    succeeds(new, env, "restore", archive)
    database = sqlite3.connect(new / "db.sqlite3")
    assert database.execute("SELECT count(*) FROM django_session").fetchall() == [(0,)]
    assert database.execute("SELECT target FROM annotation_unit").fetchall() == [("hallo",)]
