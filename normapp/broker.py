"""The embedded broker: kombu's filesystem transport, with an atomic publish."""

import time
import uuid
from pathlib import Path
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps


class Channel(filesystem.Channel):
    def _put(self, queue: str, payload: dict[str, Any], **kwargs: Any) -> None:
        # kombu writes in place, and a worker that reads the still empty file dies.
        stem = Path(self.data_folder_out) / f"{time.time_ns()}_{uuid.uuid4().hex}"
        stem.write_text(dumps(payload))
        stem.rename(f"{stem}.{queue}.msg")


class Transport(filesystem.Transport):
    Channel = Channel
