"""Calls a running server as a browser would, over one connection."""

import http.client
import json
import ssl
import time
import uuid
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.test import Client as DjangoClient

CSRF_TOKEN = "x" * 32
# The server drops a connection that has been idle for twice as long.
IDLE_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self) -> Any:
        return json.loads(self.body)


class Client:
    """Django must be set up on the server's database and secret key, to sign `person` in."""

    def __init__(self, url: str, person: Any = None, tls: ssl.SSLContext | None = None) -> None:
        host = urlsplit(url).netloc
        self.connection = (
            http.client.HTTPSConnection(host, timeout=120, context=tls)
            if tls
            else http.client.HTTPConnection(host, timeout=120)
        )
        cookies = {settings.CSRF_COOKIE_NAME: CSRF_TOKEN}
        if person:
            signer = DjangoClient()
            signer.force_login(person, "django.contrib.auth.backends.ModelBackend")
            cookies |= {name: cookie.value for name, cookie in signer.cookies.items()}
        cookie = "; ".join(f"{name}={value}" for name, value in cookies.items())
        self.headers = {"Cookie": cookie, "X-CSRFToken": CSRF_TOKEN, "Origin": url}
        self._last_used = time.monotonic()

    def request(
        self, method: str, path: str, body: Any = None, headers: dict[str, str] | None = None
    ) -> Answer:
        """`body` goes as JSON, unless it is bytes."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        sent = self.headers | {"Content-Type": "application/json"} | (headers or {})
        if time.monotonic() - self._last_used > IDLE_SECONDS:
            self.connection.close()
        self._last_used = time.monotonic()
        try:
            self.connection.request(method, path, data, sent)
            response = self.connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        except (OSError, http.client.HTTPException) as error:
            self.connection.close()  # The next request opens it again.
            raise ConnectionError(f"{method} {path}: {error!r}") from error

    def get(self, path: str) -> Answer:
        return self.request("GET", path)


def first_save(message: Any) -> tuple[str, str, dict[str, Any]]:
    """The request that finishes an untouched message, with every token in capitals."""
    units = [
        {"start": at, "end": at + 1, "target": token.upper(), "provenance": "typed"}
        for at, token in enumerate(message.tokens)
    ]
    body = {"request_id": str(uuid.uuid4()), "state": "finished", "units": units}
    return "PUT", f"/api/corpora/{message.corpus.slug}/messages/{message.pk}/version/", body
