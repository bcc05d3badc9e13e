"""Seconds for each task by command, by API and as a library, on a small and on a large file."""

import contextlib
import os
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import django

from annotation.formats.reading import read
from benchmarks.markdown import table
from benchmarks.stack import NORMAPP, Server, environment

ON_SQLITE = {"DATABASE_URL": "", "REDIS_URL": ""}
SMALL_ROWS = 200
SENTENCE = "Kakó ſe imenuje ta vaſ?"
_LIBRARY = {
    "`import engine`": "pass",
    "`engine.load`, and `normalize` of a line": f"engine.load(sys.argv[1]).normalize({SENTENCE!r})",
}


class _Timings(defaultdict[str, dict[str, float]]):
    """Seconds by the clock, by task and size."""

    @contextlib.contextmanager
    def of(self, task: str, size: str = "small") -> Iterator[None]:
        start = time.monotonic()
        yield
        self[task][size] = time.monotonic() - start


def run(corpora: Path) -> dict[str, Any]:
    timings = _Timings(dict)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        files = {"small": folder / "small.tsv", "large": corpora / "gaj" / "train.tsv"}
        rows = files["large"].read_bytes().splitlines(keepends=True)
        files["small"].write_bytes(b"".join(rows[:SMALL_ROWS]))
        _time_engine(timings, files["small"], folder / "model")
        for size, file in files.items():
            _time_commands(timings, size, file, folder / size)
        _time_server(timings, files, folder)
        tokens = {size: sum(len(m.spans) for m in read(file)) for size, file in files.items()}
    return {"tokens": tokens, "timings": timings}


def render(result: dict[str, Any]) -> str:
    sizes = result["tokens"]
    rows = [
        [task, *(f"{by_size[size]:.2f}" if size in by_size else "" for size in sizes)]
        for task, by_size in result["timings"].items()
    ]
    return table(["Seconds", *(f"{count:,} tokens" for count in sizes.values())], rows)


def _call(home: Path, *command: object) -> None:
    env = environment(home, ON_SQLITE | {"PYTHONPATH": str(Path(__file__).parent.parent)})
    done = subprocess.run([*map(str, command)], env=env, capture_output=True)
    if done.returncode:
        raise RuntimeError(done.stderr.decode())


def _time_engine(timings: _Timings, file: Path, model: Path) -> None:
    commands: dict[str, list[object]] = {
        "`--help`": [*NORMAPP, "--help"],
        "`fit`": [*NORMAPP, "fit", file, "--language", "sl", "--output", model],
        "`normalize`": [*NORMAPP, "normalize", model, file],
    }
    for task, code in _LIBRARY.items():
        commands[task] = [sys.executable, "-c", f"import sys, engine; {code}", model]
    for task, command in commands.items():
        with timings.of(task):
            _call(model.with_name("unused"), *command)


def _time_commands(timings: _Timings, size: str, file: Path, folder: Path) -> None:
    home, archive = folder / "home", folder / "backup.zip"
    _call(home, *NORMAPP, "upgrade")
    commands: dict[str, list[object]] = {
        "`convert` to TEI": ["convert", file, "--to", "tei"],
        "`score`": ["score", file, file],
        "`import` as gold": ["import", file, "--corpus", "c"],
        "`export` as TEI": ["export", "--corpus", "c", "--format", "tei"],
        "`check`": ["check"],
        "`backup`": ["backup", archive],
    }
    for task, command in commands.items():
        with timings.of(task, size):
            _call(home, *NORMAPP, *command)
    with timings.of("`restore`", size):
        _call(folder / "restored", *NORMAPP, "restore", archive)


def _time_server(timings: _Timings, files: dict[str, Path], folder: Path) -> None:
    server = Server(folder / "served", ON_SQLITE)
    with contextlib.ExitStack() as running:
        for start in ("first", "later"):
            running.close()
            with timings.of(f"`serve` until ready, {start} start"):
                running.enter_context(server)
        os.environ.update(server.env)
        django.setup()
        api = _Api(server.url)
        model = Path(shutil.make_archive(str(folder / "model"), "zip", folder / "model"))
        for size, file in files.items():
            api.create(size)
            with timings.of("API: import as gold", size):
                api.finish(api.call("POST", "imports/", upload={"files": file}))
            with timings.of("API: export as TEI and download", size):
                job = api.finish(api.call("POST", "exports/", {"format": "tei"}))
                api.call("GET", f"jobs/{job}/file/")
            with timings.of("API: concordance of a frequent word", size):
                api.call("GET", "concordance/?q=je")
        api.create("model")
        api.finish(api.call("POST", "models/upload/", upload={"archive": model}))
        for turn in ("first", "later"):
            with timings.of(f"API: normalize a line, {turn} call"):
                api.call("POST", "normalize/", {"text": SENTENCE})


class _Api:
    """A site admin's calls on the corpus that was created last."""

    def __init__(self, url: str) -> None:
        from django.contrib.auth.models import User

        from benchmarks.client import Client

        self.client = Client(url, User.objects.create(username="admin", is_superuser=True))
        while not all(self.client.get("/health/").json["workers"].values()):
            time.sleep(0.1)

    def create(self, slug: str) -> None:
        from annotation.models import Corpus

        Corpus.objects.create(slug=slug, name=slug, retraining=Corpus.Retraining.MANUAL)
        self.path = f"/api/corpora/{slug}/"

    def call(
        self, method: str, route: str, body: Any = None, upload: dict[str, Path] | None = None
    ) -> Any:
        from django.core.files.base import ContentFile
        from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

        if upload:
            parts = {name: ContentFile(p.read_bytes(), p.name) for name, p in upload.items()}
            body = encode_multipart(BOUNDARY, parts)
        headers = {"Content-Type": MULTIPART_CONTENT} if upload else None
        answer = self.client.request(method, self.path + route, body, headers)
        if answer.status >= 400:
            raise RuntimeError(f"{route}: {answer.status} {answer.body[:200]!r}")
        return answer

    def finish(self, answer: Any) -> int:
        while not (job := self.call("GET", f"jobs/{answer.json['id']}/").json)["ended"]:
            time.sleep(0.1)
        if job["state"] != "done":
            raise RuntimeError(job["error"])
        return job["id"]
