"""`upgrade`: what `serve` does before it starts anything, for a server's separate processes."""

from typing import Any

from django.conf import settings

from annotation.management.base import PlainCommand
from annotation.services.accounts import first_admin_path
from annotation.services.schema import migrate


class Command(PlainCommand):
    help = "Create the tables, or back up and migrate them. Prints the first admin's link."

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        self.stdout.write("The database is up to date.")
        if path := first_admin_path():
            link = settings.PUBLIC_URL + path
            self.stdout.write(f"Create the first admin with this one-time link: {link}")
