"""`fit`: train a model folder from files, with no database."""

import argparse
import sys
from pathlib import Path

import engine
from annotation.errors import Refusal
from annotation.management.read_options import add_language_argument, add_read_arguments
from annotation.terminal import progress_bar
from annotation.wording import counted
from engine.folder import earlier_files
from normapp.commands.examples import as_example, is_gold, read_messages

HELP = "Train a model folder from a file with gold normalizations."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("train", type=Path, metavar="TRAIN")
    add_language_argument(parser)
    parser.add_argument("--output", type=Path, required=True, metavar="DIR")
    parser.add_argument("--dev", type=Path, metavar="FILE", help="gold for the systems that tune")
    parser.add_argument(
        "--text",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="standard-language text or a word list; may be repeated",
    )
    parser.add_argument("--system", default=engine.DEFAULT_SYSTEM, choices=list(engine.SYSTEMS))
    parser.add_argument("--seed", type=int, default=0)
    add_read_arguments(parser)


def run(options: argparse.Namespace) -> None:
    if options.output.exists():
        earlier_files(options.output)  # Refuses a folder of other files now, not after training.
    train = _gold(options.train, options)
    dev = _gold(options.dev, options) if options.dev else []
    with progress_bar() as show:
        model = engine.fit(
            train,
            language=options.language,
            dev=dev,
            texts=options.text,
            system=options.system,
            seed=options.seed,
            progress=show,
        )
    model.save(options.output)
    tokens, seconds = model.manifest["data"]["tokens"], model.manifest["training_seconds"]
    print(f"Trained {options.system} on {tokens:,} tokens in {seconds:.0f} s: {options.output}")


def _gold(path: Path, options: argparse.Namespace) -> list[engine.Example]:
    messages = list(read_messages(path, options))
    gold = [as_example(message) for message in messages if is_gold(message)]
    if not gold:
        raise Refusal(f"{path} holds no message with gold normalizations for all its tokens.")
    if skipped := len(messages) - len(gold):
        left_out = counted(skipped, "message")
        print(f"{path}: left out {left_out} without complete gold.", file=sys.stderr)
    return gold
