"""The list of corpora, and what all routes share: the schema and the error shape."""

import pytest
from django.core.management import call_command

from annotation.api import corpora
from annotation.models import Corpus
from tests.cast import import_text


def test_a_member_sees_their_corpora_and_progress(client, corpus, annotator):
    Corpus.objects.create(slug="other", name="Other")
    import_text(corpus, "isch\tist\n", "gold.tsv")
    import_text(corpus, "hoi zäme\n")
    client.force_login(annotator)
    listed = client.get("/api/corpora/").json()
    assert (listed["count"], listed["results"][0]["slug"]) == (1, "chats")
    shown = client.get("/api/corpora/chats/").json()
    assert (shown["tokens"], shown["done_tokens"], shown["live_model"]) == (3, 1, None)


def test_only_an_admin_creates_a_corpus(client, manager, admin):
    client.force_login(manager)
    assert client.post("/api/corpora/", {"name": "New"}).status_code == 403
    client.force_login(admin)
    assert client.post("/api/corpora/", {"name": "New", "language": "?"}).status_code == 400
    created = client.post("/api/corpora/", {"name": "My Chats", "language": "de"})
    assert (created.status_code, created.json()["slug"]) == (201, "my-chats")


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code"),
    [
        ("GET", "/api/nothing/here/", "", 404, "not_found"),
        ("GET", "/api/corpora/?page=9", "", 404, "not_found"),
        ("DELETE", "/api/corpora/", "", 405, "method_not_allowed"),
        ("POST", "/api/corpora/", "{", 400, "parse_error"),
        ("POST", "/api/corpora/", "{}", 400, "invalid"),
        ("POST", "/api/corpora/", '{"name": "Faulty"}', 500, "server_error"),
    ],
)
def test_every_error_has_one_shape(client, admin, monkeypatch, method, path, body, status, code):
    monkeypatch.setattr(corpora, "create_corpus", None)
    client.force_login(admin)
    client.raise_request_exception = False
    response = client.generic(method, path, body, "application/json")
    error = response.json()["error"]
    assert (response.status_code, error["code"]) == (status, code)
    assert error.keys() == {"code", "message", "details"}


def test_the_schema_is_valid_and_generates_without_warnings(tmp_path):
    path = tmp_path / "schema.yaml"
    call_command("spectacular", "--validate", "--fail-on-warn", file=str(path))
    for route in ("imports", "exports", "jobs", "normalize", "train", "report"):
        assert f"/{route}/:" in path.read_text()
