"""The standing cast: a corpus, a person in each role, and an outsider."""

import contextlib
from unittest import mock

import pytest
from django.db import OperationalError
from django.db.backends.base.operations import BaseDatabaseOperations

from annotation.models import Corpus, Role
from tests.cast import person


@pytest.fixture
def corpus(db):
    return Corpus.objects.create(
        slug="chats", name="Chats", blind_share=0, system="lookup", retraining="manual"
    )


@pytest.fixture
def admin(db):
    return person("admin", is_superuser=True)


@pytest.fixture
def manager(corpus):
    return person("manager", corpus, Role.MANAGER)


@pytest.fixture
def curator(corpus):
    return person("curator", corpus, Role.CURATOR)


@pytest.fixture
def annotator(corpus):
    return person("annotator", corpus, Role.ANNOTATOR)


@pytest.fixture
def colleague(corpus):
    return person("colleague", corpus, Role.ANNOTATOR)


@pytest.fixture
def outsider(db):
    return person("outsider")


@pytest.fixture(scope="session", autouse=True)
def _patient_flush():
    """PostgreSQL's TRUNCATE between tests can deadlock with a live server's sweep."""
    flush = BaseDatabaseOperations.execute_sql_flush

    def flush_again(operations, statements):
        for _ in range(5):
            with contextlib.suppress(OperationalError):
                return flush(operations, statements)
        return flush(operations, statements)

    with mock.patch.object(BaseDatabaseOperations, "execute_sql_flush", flush_again):
        yield
