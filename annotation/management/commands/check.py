"""`check`: Django's checks of the settings, and ours of the stored data."""

from typing import Any

from django.core.management.commands import check

from annotation.errors import Refusal
from annotation.services import snapshots, verifying

SHOWN = 20


class Command(check.Command):
    help = "Verify the settings, and that the current state equals the replayed history."

    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options)
        if set(snapshots.applied_migrations()) != snapshots.known_migrations():
            self.stdout.write("The data was not checked: the database is new or needs migrating.")
            return
        problems = verifying.problems()
        for problem in problems[:SHOWN]:
            self.stdout.write(problem)
        if problems:
            raise Refusal(f"The stored data has problems ({len(problems)}). Keep your backups.")
        self.stdout.write("The current state equals the replayed history.")
