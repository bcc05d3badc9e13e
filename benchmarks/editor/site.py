"""A fresh installation with training gold, a model, and raw text to correct."""

import secrets
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.stack import NORMAPP, Server
from engine import Example

SLUG = "bench"


class Site:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.password = secrets.token_hex()
        self.server = Server(folder / "home", {"DATABASE_URL": "", "REDIS_URL": ""})

    def fill(
        self, train: Path, gold: Sequence[Example], language: str, system: str, model: Path | None
    ) -> None:
        """The site gets only the sources of `gold`, so it can give none of the answers away."""
        raw = self.folder / "raw.tsv"
        messages = ("".join(f"{token}\t{token}\n" for token in e.tokens) for e in gold)
        raw.write_text("\n".join(messages), "utf-8")
        self._command("import", train, "--language", language, "--split", "train")
        self._set_up(system, *([model.resolve()] if model else []))
        if not model:
            self._command("train")
        self._command("import", raw, "--raw", "--split", "test")

    def _command(self, *words: str | Path) -> str:
        return self._run(*NORMAPP, *words, "--corpus", SLUG)

    def _set_up(self, *words: str | Path) -> None:
        self._run(sys.executable, "-m", "benchmarks.editor.set_up", self.password, *words)

    def _run(self, *command: str | Path) -> str:
        root = Path(NORMAPP[1]).parent
        output = subprocess.check_output(command, env=self.server.env, cwd=root)
        return output.decode()

    def open_editor(self, page: Page) -> None:
        page.goto(f"{self.server.url}/c/{SLUG}/continue/")
        page.locator("[name=username]").fill("annotator")
        page.locator("[name=password]").fill(self.password)
        page.keyboard.press("Enter")
        page.locator(".unit.cursor").wait_for()

    def exported(self) -> list[tuple[str, ...]]:
        rows = self._command("export", "--format", "tsv", "--split", "test").splitlines()
        return [tuple(row.split("\t")) for row in rows if row.strip()]
