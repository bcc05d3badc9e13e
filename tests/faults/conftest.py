"""The real server on the tests' database, and the work that the faults interrupt."""

import contextlib

import pytest
from django.conf import settings

from annotation.services import verifying
from benchmarks.stack import Server
from tests.cast import import_text
from tests.processes import on_test_database


@pytest.fixture(autouse=True)
def _consistent(transactional_db):
    yield
    assert verifying.problems() == []


@pytest.fixture
def serve(_consistent):
    with contextlib.ExitStack() as servers:
        yield lambda **env: servers.enter_context(
            Server(settings.HOME, on_test_database(NORMAPP_SWEEP_SECONDS="0.5", **env))
        )


@pytest.fixture
def gold(corpus):
    rows = "".join(f"das\tdas\nisch\tist\nwort{n}\tWort{n}\n\n" for n in range(30))
    return import_text(corpus, rows, "gold.tsv", split="train")


@pytest.fixture
def messages(corpus):
    return import_text(corpus, "".join(f"das isch nummere {n}\n" for n in range(200)))
