"""`export`: write a corpus's gold to a file or to stdout."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotation.errors import Refusal
from annotation.formats.writing import WRITERS
from annotation.management.base import CorpusCommand, find_corpus
from annotation.management.read_options import add_variant_arguments
from annotation.models import Corpus, Split
from annotation.selectors.exports import Selection
from annotation.services.exporting import write_export
from annotation.services.processes import private_temporary_files
from annotation.terminal import progress_bar, whole_output


class Command(CorpusCommand):
    help = "Export the corpus's gold."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--format", required=True, choices=list(WRITERS))
        parser.add_argument("--output", type=Path, metavar="PATH", help="default: stdout")
        parser.add_argument("--split", default="", choices=Split.values)
        parser.add_argument("--person", default="", help="this person's versions instead of gold")
        parser.add_argument(
            "--document", action="append", default=[], metavar="NAME", help="may be repeated"
        )
        add_variant_arguments(parser)

    def handle(self, *args: Any, format: str, output: Path | None, **options: Any) -> None:
        corpus = find_corpus(options["corpus"])
        selection = Selection(
            person=options["person"],
            split=options["split"],
            documents=[pk for name in options["document"] for pk in _named(corpus, name)],
            emoji=options["emoji"] or "",
            drop_links=options["drop_links"],
        )
        with private_temporary_files(), whole_output(output, format) as out, progress_bar() as show:
            write_export(corpus, format, selection, out, show)


def _named(corpus: Corpus, name: str) -> list[int]:
    documents = corpus.documents.ready().filter(name=name)
    if ids := list(documents.values_list("pk", flat=True)):
        return ids
    raise Refusal(f"The corpus has no document named “{name}”.")
