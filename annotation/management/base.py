"""What the commands share."""

from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from annotation.errors import Refusal
from annotation.jobs.runner import run_job
from annotation.models import Corpus, Job
from annotation.services.jobs import recover
from annotation.services.schema import migrate
from annotation.terminal import progress_bar


class PlainCommand(BaseCommand):
    """Starts without Django's checks, and keeps Django's own options out of `--help`."""

    requires_system_checks = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback"),
        *("--no-color", "--force-color"),
    }


class CorpusCommand(PlainCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--corpus", required=True, metavar="SLUG")

    def execute(self, *args: Any, **options: Any) -> Any:
        migrate()
        recover()  # Or a command that was killed would seem to be running still.
        return super().execute(*args, **options)


def find_corpus(slug: str) -> Corpus:
    if corpus := Corpus.objects.filter(slug=slug).first():
        return corpus
    known = ", ".join(Corpus.objects.order_by("slug").values_list("slug", flat=True))
    raise Refusal(f"There is no corpus “{slug}”. " + (f"There are: {known}." if known else ""))


def run_here(job: Job) -> dict[str, Any]:
    """Run the job in this process, so that no worker is needed, and return its result."""
    with progress_bar() as show:
        run_job(job.pk, show)
    job.refresh_from_db()
    if job.active:
        raise Refusal("Another process is already doing this. The jobs page shows its progress.")
    if job.state != Job.State.DONE:
        raise Refusal(job.error or "The job was cancelled.")
    return job.result
