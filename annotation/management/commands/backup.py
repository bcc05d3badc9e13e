"""`backup`: save everything to one archive."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotation.management.base import PlainCommand
from annotation.services import backups
from annotation.terminal import progress_bar


class Command(PlainCommand):
    help = "Save the database and every file to one archive. Safe while normapp is running."

    def add_arguments(self, parser: CommandParser) -> None:
        help = "the archive, or a folder for it (default: the current folder)"
        parser.add_argument("path", nargs="?", type=Path, default=Path(), metavar="PATH", help=help)

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        path = path / backups.default_name() if path.is_dir() else path
        with progress_bar() as show:
            backups.back_up(path, show)
        self.stdout.write(str(path))
