"""What has to be in place before the first query."""

from django.apps import AppConfig
from django.db.backends.signals import connection_created

from annotation.services.turns import announce_writes


class Annotation(AppConfig):
    name = "annotation"

    def ready(self) -> None:
        connection_created.connect(announce_writes)
