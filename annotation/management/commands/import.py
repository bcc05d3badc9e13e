"""`import`: read files into a corpus."""

import argparse
import dataclasses
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.text import slugify

from annotation.errors import Refusal
from annotation.management.base import CorpusCommand, run_here
from annotation.management.read_options import (
    add_language_argument,
    add_read_arguments,
    read_options,
)
from annotation.models import Corpus, Split
from annotation.services.corpora import create_corpus
from annotation.services.importing import Mode
from annotation.services.uploads import Choices, stage, start_import
from annotation.wording import counted


class Command(CorpusCommand):
    help = "Import files into a corpus, which is created if it is new. All or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        super().add_arguments(parser)
        add_language_argument(parser)
        parser.add_argument("--split", default="", choices=Split.values, help="default: 80/10/10")
        modes = parser.add_mutually_exclusive_group()
        for flag, mode, help in (
            ("--raw", Mode.RAW, "ignore the normalizations in the files"),
            ("--suggestions", Mode.SUGGESTION, "take them as suggestions, not as gold"),
        ):
            modes.add_argument(flag, dest="mode", action="store_const", const=mode, help=help)
        add_read_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        slug, language = options["corpus"], options["language"]
        if slug.lower() != slugify(slug) or not 0 < len(slug) <= 60:
            raise Refusal("A corpus's slug has up to 60 letters (a-z), digits and hyphens.")
        existing = Corpus.objects.filter(slug=slug).first()
        corpus = existing or create_corpus(slug, language, None, slug)
        if language and corpus.language not in ("", language):
            raise Refusal(f"The language of “{slug}” is {corpus.language}, not {language}.")
        reading = dataclasses.asdict(read_options(argparse.Namespace(**options)))
        choices = Choices(options["mode"] or Mode.GOLD, options["split"], reading)
        try:
            for path in options["files"]:
                path.open("rb").close()
            batch = stage(corpus, options["files"])
            result = run_here(
                start_import(corpus, batch, [choices] * len(options["files"]), announce=False)
            )
        except (Refusal, OSError):
            if not existing:
                corpus.delete()
            raise
        if language:
            Corpus.objects.filter(pk=corpus.pk).update(language=language)
        for file in result["files"]:
            messages, tokens = (counted(file[f"{noun}s"], noun) for noun in ("message", "token"))
            gold = counted(file["gold_messages"], "message")
            self.stdout.write(f"{file['name']}: {messages}, {tokens}, {gold} with gold")
            for warning in file["warnings"]:
                self.stderr.write(f"{file['name']}: {warning}")
