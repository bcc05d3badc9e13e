"""The command-line options of every command that reads a file."""

import argparse
import re

from annotation.formats.options import CHOICES, LANGUAGE_CODE, ReadOptions


def add_read_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading")
    group.add_argument(
        "--from",
        dest="read_format",
        choices=CHOICES["format"],
        help="the file's format (default: recognized)",
    )
    group.add_argument("--encoding", help="the file's encoding, such as cp1250")
    group.add_argument(
        "--columns",
        metavar="ROLE=COLUMN,...",
        help="which column is which, by number or header: source=2,target=3 or text=Message",
    )
    group.add_argument(
        "--date-order", choices=CHOICES["date_order"], help="whether the day or the month is first"
    )
    group.add_argument(
        "--missing", choices=CHOICES["missing"], help="what a missing normalization means"
    )
    group.add_argument(
        "--pseudonymize",
        action=argparse.BooleanOptionalAction,
        help="replace speakers, their names, e-mail addresses and long numbers by placeholders",
    )
    add_variant_arguments(group)


def add_variant_arguments(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--emoji", choices=CHOICES["emoji"], help="spell emoji as emojiQ names or as symbols"
    )
    parser.add_argument("--drop-links", action="store_true", help="leave out links")


def add_language_argument(parser: argparse.ArgumentParser) -> None:
    help = "of the standard, such as de or sl; it brings word lists"
    parser.add_argument("--language", default="", type=_language, metavar="CODE", help=help)


def _language(code: str) -> str:
    """A name such as German would silently give a model without word lists."""
    if code and not (re.match(LANGUAGE_CODE, code) and len(code) <= 35):
        raise argparse.ArgumentTypeError(f"“{code}” is no language code. Use one like de or sl.")
    return code


def read_options(options: argparse.Namespace) -> ReadOptions:
    return ReadOptions(
        format=options.read_format or "",
        encoding=options.encoding or "",
        columns=options.columns or "",
        date_order=options.date_order or "",
        missing=options.missing or "",
        pseudonymize=options.pseudonymize,
        emoji=options.emoji or "",
        drop_links=options.drop_links,
    )
