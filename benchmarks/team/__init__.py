"""Twenty annotators take and save work at once, against the real server on SQLite."""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import django
import numpy as np

from benchmarks.client import Client
from benchmarks.stack import NORMAPP, Server, environment
from benchmarks.team.annotator import Annotator

SLUG = "team"
MESSAGES = 25_000
DOUBLE_SHARE = 0.2
ON_SQLITE = {"DATABASE_URL": "", "REDIS_URL": ""}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--annotators", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument(
        "--pause", type=float, default=0.5, help="each one's mean seconds between two saves"
    )


def run(
    corpora: Path | None, annotators: int = 20, seconds: float = 60, pause: float = 0.5
) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder) / "home"
        os.environ.update(environment(home, ON_SQLITE))
        _import_text(Path(folder) / "text.txt")
        django.setup()
        people = _make_team(annotators)
        with Server(home, ON_SQLITE) as server, ThreadPoolExecutor(annotators) as pool:
            team = [Annotator(Client(server.url, p), p.pk, SLUG, pause) for p in people]
            start = time.monotonic()
            list(pool.map(lambda annotator: annotator.work(start + seconds), team))
            elapsed = time.monotonic() - start
        saves = [value for annotator in team for value in annotator.save_seconds]
        takes = [value for annotator in team for value in annotator.take_seconds]
        return {
            "annotators": annotators,
            "seconds": round(elapsed, 1),
            "pause_seconds": pause,
            "saves": len(saves),
            "saves_per_second": round(len(saves) / elapsed, 1),
            "passages_taken": sum(len(annotator.taken) for annotator in team),
            "lost_saves": _lost_saves(team),
            "errors": sum(annotator.errors for annotator in team),
            "double_assignments": _double_assignments(team),
            "save_p50_ms": _percentile(saves, 50),
            "save_p95_ms": _percentile(saves, 95),
            "take_p95_ms": _percentile(takes, 95),
        }


def render(result: dict[str, Any]) -> str:
    return "\n".join(f"{name:<20}{value}" for name, value in result.items())


def _percentile(seconds: list[float], rank: int) -> float | None:
    return round(float(np.percentile(seconds, rank)) * 1000, 1) if seconds else None


def _import_text(path: Path) -> None:
    """Made-up words with the skewed frequencies of real ones, nine to a message on average."""
    chance = random.Random(0)
    letters = "aäbcdefghiklmnorstuü"
    words = ["".join(chance.choices(letters, k=chance.randint(2, 8))) for _ in range(5000)]
    weights = np.cumsum(1 / np.arange(1, len(words) + 1)).tolist()
    lines = (
        " ".join(chance.choices(words, cum_weights=weights, k=chance.randint(2, 16)))
        for _ in range(MESSAGES)
    )
    path.write_text("\n".join(lines), "utf-8")
    subprocess.run([*NORMAPP, "import", str(path), "--corpus", SLUG], check=True, stdout=sys.stderr)


def _make_team(size: int) -> list[Any]:
    from django.contrib.auth.models import User

    from annotation.models import Corpus, Role
    from annotation.services.sampling import set_shares

    Corpus.objects.update(retraining="manual")
    corpus = Corpus.objects.get()
    set_shares(corpus, double=DOUBLE_SHARE, blind=corpus.blind_share)
    people = [User.objects.create_user(f"annotator{number}") for number in range(size)]
    for person in people:
        corpus.memberships.create(person=person, role=Role.ANNOTATOR)
    return people


def _lost_saves(team: list[Annotator]) -> int:
    """Acknowledged saves that are not stored as sent, and last saves that are not current."""
    from annotation.models import Revision, Version

    lost = 0
    for annotator in team:
        revisions = Revision.objects.filter(author=annotator.person)
        stored = {r.pk: (r.message_id, [unit.target for unit in r.units]) for r in revisions}
        lost += sum(stored.get(pk) != sent for pk, sent in annotator.acknowledged.items())
        last = {message: pk for pk, (message, _) in annotator.acknowledged.items()}
        current = Version.objects.filter(author=annotator.person).values_list("message", "revision")
        lost += len(last.items() - set(current))
    return lost


def _double_assignments(team: list[Annotator]) -> int:
    """How often the server gave a passage to more people than it is meant for."""
    from annotation.models import Passage

    wanted = dict(Passage.objects.values_list("pk", "annotators"))
    given = Counter(pk for annotator in team for pk in annotator.taken)
    return sum(max(0, count - wanted[pk]) for pk, count in given.items())
