"""The embedded broker: a kombu transport that keeps each message in a file.

kombu's own filesystem transport writes in place, so a worker can read half a message, and dies.
"""

import contextlib
import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils.json import dumps, loads


class Channel(virtual.Channel):
    def _folder(self, queue: str) -> Path:
        client: Any = self.connection.client
        folder = Path(client.transport_options["folder"], queue)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return folder

    def _messages(self, queue: str) -> list[Path]:
        return sorted(self._folder(queue).glob("*.json"))

    def _put(self, queue: str, message: dict[str, Any], **kwargs: Any) -> None:
        draft = self._folder(queue) / f"{time.time_ns()}-{uuid.uuid4().hex}"
        try:
            draft.write_text(dumps(message))
            draft.rename(draft.with_suffix(".json"))
        finally:
            draft.unlink(missing_ok=True)

    def _get(self, queue: str, timeout: float | None = None) -> dict[str, Any]:
        for path in self._messages(queue):
            # Whoever deletes the file has the message. A power cut may have left it empty.
            with contextlib.suppress(FileNotFoundError, ValueError):
                content = path.read_bytes()
                path.unlink()
                return loads(content)
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._messages(queue))


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "files"
    default_port = 0
    polling_interval = 0.05
