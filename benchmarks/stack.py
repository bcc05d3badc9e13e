"""Starts the real product, and a real browser, for benchmarks and for tests."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Self

import psutil

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Playwright

NORMAPP = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def environment(home: Path, extra: Mapping[str, str] | None = None) -> dict[str, str]:
    own = {"NORMAPP_HOME": str(home), "DJANGO_SETTINGS_MODULE": "normapp.settings"}
    return {**os.environ, **own, **(extra or {})}


class Server:
    """`normapp serve` on a data folder. It keeps its port when it is stopped and started again."""

    def __init__(self, home: Path, env: Mapping[str, str] | None = None) -> None:
        self.env = environment(home, env)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.banner = ""

    def start(self) -> Self:
        command = [*NORMAPP, "serve", "--port", str(self.port)]
        self.process = subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        self.banner = ""
        for line in self.process.stdout:
            self.banner += line
            if "Ctrl+C" in line:
                return self
        raise RuntimeError("The server did not start.")

    def stop(self) -> None:
        self.process.send_signal(signal.SIGINT)
        self.process.wait(30)

    def child(self, *words: str) -> psutil.Process:
        """The running child whose command has these words, such as "web" or "training"."""
        while True:
            for process in psutil.Process(self.process.pid).children():
                with contextlib.suppress(psutil.Error):
                    if set(words) <= set(process.cmdline()):
                        return process
            time.sleep(0.05)

    __enter__ = start

    def __exit__(self, *_: object) -> None:
        self.stop()


def launch_chromium(playwright: "Playwright") -> "Browser":
    """The system's Chromium if there is one, else the one that Playwright installed."""
    paths = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    return playwright.chromium.launch(
        executable_path=next(filter(None, paths), None),
        args=["--disable-gpu", "--disable-background-networking", "--disable-component-update"],
    )
