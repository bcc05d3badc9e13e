"""The log names what happened and where, but holds no text and no secret."""

import logging

import pytest
from django.test import Client

from annotation.services.accounts import first_admin_path
from annotation.views import jobs
from normapp.logs import PrivateFormatter

TEXT = "gheimnis"


@pytest.fixture
def log(caplog):
    caplog.set_level(logging.INFO, "normapp")
    return lambda: "\n".join(map(PrivateFormatter().format, caplog.records))


def test_a_crash_logs_its_stack_but_neither_message_nor_query(client, manager, monkeypatch, log):
    def crash():
        try:
            {}[TEXT]
        except KeyError as error:
            raise ValueError(TEXT) from error

    monkeypatch.setattr(jobs, "health", crash)
    client.force_login(manager)
    client.raise_request_exception = False
    assert client.get(f"/c/chats/jobs/?q={TEXT}").status_code == 500
    assert client.get(f"/{TEXT}/").status_code == 404
    for part in ("GET /c/chats/jobs/ 500", "in crash", "KeyError", "ValueError"):
        assert part in log()
    assert TEXT not in log()


def test_a_secret_link_is_not_logged(db, log):
    path = first_admin_path()
    assert Client(enforce_csrf_checks=True).post(path).status_code == 403
    assert "django.security.csrf: POST /first-admin/<token>/ 403" in log()
    assert path.split("/")[2] not in log()
