"""Brings the database up to this release's schema, after a backup."""

import sys

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from annotation.services import backups


def migrate(*, back_up: bool = True) -> None:
    with FileLock(settings.HOME / "migrate.lock"):
        executor = MigrationExecutor(connection)
        applied = list(executor.loader.applied_migrations)
        backups.require_known(applied, "The database")
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if back_up and any(app == "annotation" for app, _ in applied):
            print("Backing up before the database is upgraded...", file=sys.stderr)
            print(f"The backup is {backups.back_up_automatically()}", file=sys.stderr)
        call_command("migrate", verbosity=0, skip_checks=True)
