"""`restore`: fill an empty data folder from a backup."""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from annotation.management.base import PlainCommand
from annotation.services.restoring import restore
from annotation.terminal import progress_bar


class Command(PlainCommand):
    help = "Fill an empty data folder and database from a backup. It never overwrites work."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("archive", type=Path, metavar="ARCHIVE")

    def handle(self, *args: Any, archive: Path, **options: Any) -> None:
        with progress_bar() as show:
            restore(archive, show)
        self.stdout.write(f"Restored into {settings.HOME}.")
