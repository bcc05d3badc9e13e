"""`export`: write a corpus's gold to a file or to stdout."""

import sys
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotation.formats.writing import WRITERS
from annotation.management.base import CorpusCommand, find_corpus
from annotation.models import Split
from annotation.selectors.exports import Selection
from annotation.services.exporting import write_export
from annotation.terminal import progress_bar


class Command(CorpusCommand):
    help = "Export the corpus's gold."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--format", required=True, choices=list(WRITERS))
        parser.add_argument("--output", type=Path, metavar="PATH", help="default: stdout")
        parser.add_argument("--split", default="", choices=Split.values)

    def handle(self, *args: Any, **options: Any) -> None:
        corpus = find_corpus(options["corpus"])
        selection = Selection(split=options["split"])
        with progress_bar() as show:
            if options["output"]:
                with options["output"].open("wb") as out:
                    write_export(corpus, options["format"], selection, out, show)
            else:
                write_export(corpus, options["format"], selection, sys.stdout.buffer, show)
