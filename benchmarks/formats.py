"""Tokens per second through each reader and writer, on a small and on a large file."""

import time
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from annotation.formats.reading import read
from annotation.formats.records import MessageRecord
from annotation.formats.writing import WRITERS, write

_MESSAGES = (2_000, 20_000)


def run(corpora: Path) -> dict:
    """Uses Janes, which is full of punctuation and tags."""
    speeds: dict[str, list[float]] = {}
    tokens = []
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        gold = list(read(corpora / "janes" / "train.tsv"))
        for count in _MESSAGES:
            records = list(islice(cycle(gold), count))
            tokens.append(sum(len(record.spans) for record in records))
            for task, work in _tasks(records, folder).items():
                start = time.process_time()
                work()
                speeds.setdefault(task, []).append(tokens[-1] / (time.process_time() - start))
    return {"tokens": tokens, "tokens_per_second": speeds}


def render(result: dict) -> str:
    sizes = " | ".join(f"{count:,} tokens" for count in result["tokens"])
    rows = [
        f"| {task} | {' | '.join(f'{round(speed, -3):,.0f}' for speed in speeds)} |"
        for task, speeds in result["tokens_per_second"].items()
    ]
    return "\n".join([f"| Tokens per CPU second | {sizes} |", "|---|---:|---:|", *rows])


def _tasks(records: list[MessageRecord], folder: Path) -> dict[str, Callable[[], None]]:
    text, chat = folder / "plain.txt", folder / "chat.txt"
    text.write_text("".join(f"{record.text}\n" for record in records), "utf-8")
    chat.write_text("".join(f"19.03.24, 18:04 - Ana: {r.text}\n" for r in records), "utf-8")
    tasks: dict[str, Callable[[], None]] = {
        "Read plain text": partial(_read, text),
        "Read WhatsApp, pseudonymized": partial(_read, chat),
    }
    for format, writer in WRITERS.items():
        path = folder / f"export.{writer.extension}"
        tasks[f"Write {writer.label}"] = partial(_write, format, records, path)
        tasks[f"Read {writer.label}"] = partial(_read, path)
    return tasks


def _read(path: Path) -> None:
    for _ in read(path):
        pass


def _write(format: str, records: list[MessageRecord], path: Path) -> None:
    with path.open("wb") as out:
        write(format, records, out)
