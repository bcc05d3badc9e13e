"""A simulated annotator, who sends the requests that the editor sends."""

import random
import sys
import time
import uuid
from dataclasses import dataclass, field
from typing import Any

from benchmarks.client import Answer, Client

DRAFT_SHARE = 0.5


@dataclass
class Annotator:
    client: Client
    person: int
    slug: str
    pause: float
    errors: int = 0
    save_seconds: list[float] = field(default_factory=list)
    take_seconds: list[float] = field(default_factory=list)
    taken: set[int] = field(default_factory=set)
    acknowledged: dict[int, tuple[int, list[str | None]]] = field(default_factory=dict)
    """By revision, the message and the normalizations that the server said it had saved."""

    def work(self, until: float) -> None:
        self.random = random.Random(self.person)
        api = f"/api/corpora/{self.slug}"
        try:
            address = self._ask("GET", f"/c/{self.slug}/continue/", self.take_seconds)
            first = int(address.headers["Location"].split("/")[-2])
            passage = self._ask("GET", f"{api}/passages/{first}/", []).json
            while passage and time.monotonic() < until:
                following = self._ask(
                    "POST", f"{api}/passages/{passage['id']}/next/", self.take_seconds
                ).json["passage"]
                self.taken |= {found["id"] for found in (passage, following) if found}
                for message in passage["messages"]:
                    if time.monotonic() >= until:
                        return
                    self._annotate(f"{api}/messages/{message['id']}/version/", message)
                passage = following
        except ConnectionError as error:
            print(error, file=sys.stderr)
            self.errors += 1

    def _annotate(self, path: str, message: dict[str, Any]) -> None:
        base, tokens = message["revision"], message["tokens"]
        steps = [1] * (self.random.random() < DRAFT_SHARE) + [len(tokens)]
        for decided in steps:
            time.sleep(self.pause * self.random.expovariate(1))
            # Now and then two annotators disagree.
            wrong = self.random.randrange(10 * len(tokens))
            targets: list[str | None] = [
                None if at >= decided else token.title() if at == wrong else token.upper()
                for at, token in enumerate(tokens)
            ]
            units = [
                {"start": at, "end": at + 1, "target": target, "provenance": "typed"}
                | {"suggested": tokens[at], "confidence": 0.5}
                for at, target in enumerate(targets)
            ]
            body = {"request_id": str(uuid.uuid4()), "base_revision": base, "units": units}
            body["state"] = "draft" if None in targets else "finished"
            base = self._ask("PUT", path, self.save_seconds, body).json["revision"]
            self.acknowledged[base] = message["id"], targets

    def _ask(self, method: str, path: str, seconds: list[float], body: Any = None) -> Answer:
        start = time.perf_counter()
        answer = self.client.request(method, path, body)
        seconds.append(time.perf_counter() - start)
        if answer.status >= 400:
            raise ConnectionError(f"{method} {path}: {answer.status}")
        return answer
