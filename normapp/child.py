"""Runs a command for the supervisor, and ends it when the supervisor is gone, even if killed."""

import os
import signal
import threading

from normapp.cli import main


def _end_with_supervisor() -> None:
    # The supervisor holds the other end of this pipe and never writes to it.
    os.read(0, 1)
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    threading.Thread(target=_end_with_supervisor, daemon=True).start()
    main()
