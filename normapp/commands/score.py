"""`score`: compare predicted normalizations with gold."""

import argparse
import json
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise, zip_longest
from pathlib import Path

from annotation.errors import Refusal
from annotation.management.read_options import add_read_arguments
from engine import Example, Unit
from engine.core.segmentation import regions
from normapp.commands.examples import as_example, is_complete, is_gold, read_messages

HELP = "Score predicted normalizations against gold, in percent."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", type=Path, metavar="GOLD")
    parser.add_argument("predicted", type=Path, metavar="PREDICTED")
    parser.add_argument("--json", action="store_true", help="print the scores as JSON")
    add_read_arguments(parser)


def run(options: argparse.Namespace) -> None:
    from engine.evaluation.scores import LABELS, score

    gold = _examples(options.gold, options, gold=True)
    predicted = _examples(options.predicted, options, gold=False)
    scores = score(*_side_by_side(gold, predicted))
    if options.json:
        print(json.dumps(scores, indent=2))
        return
    for name, value in scores.items():
        shown = f"{value:.2f}" if name in LABELS else f"{value:,}"
        print(f"{LABELS.get(name, name.capitalize()):<27}{shown:>9}")


def _examples(path: Path, options: argparse.Namespace, *, gold: bool) -> list[Example]:
    examples = []
    for number, record in enumerate(read_messages(path, options), 1):
        if not is_complete(record):
            raise Refusal(f"{path}: message {number:,} has a token without a normalization.")
        if gold and not is_gold(record):
            raise Refusal(f"{path}: message {number:,} is machine output. Name the gold first.")
        examples.append(as_example(record))
    return examples


def _side_by_side(
    gold: Sequence[Example], predicted: Sequence[Example]
) -> tuple[list[Example], list[tuple[Unit, ...]]]:
    """Cut both files into the gold's messages; other programs often drop the message breaks."""
    if [example.tokens for example in gold] == [example.tokens for example in predicted]:
        return list(gold), [example.units for example in predicted]
    whole, output = _joined(gold), _joined(predicted)
    for number, (ours, theirs) in enumerate(zip_longest(whole.tokens, output.tokens), 1):
        if ours != theirs:
            found = [f"“{token}”" if token else "the end of the file" for token in (ours, theirs)]
            raise Refusal(
                f"The files hold different texts: token {number:,} is {found[0]} in the gold"
                f" and {found[1]} in the prediction."
            )
    # A predicted merge across a break keeps the two messages together.
    edges = accumulate((len(example.tokens) for example in gold), initial=0)
    messages = [Unit(start, end, "") for start, end in pairwise(edges)]
    examples, units, remaining = [], [], iter(gold)
    for region in regions(messages, output.units):
        examples.append(_joined([next(remaining) for _ in region.left]))
        units.append(_moved(region.right, -region.start))
    return examples, units


def _joined(examples: Iterable[Example]) -> Example:
    tokens: list[str] = []
    units: list[Unit] = []
    for example in examples:
        units += _moved(example.units, len(tokens))
        tokens += example.tokens
    return Example(tuple(tokens), tuple(units))


def _moved(units: Iterable[Unit], by: int) -> tuple[Unit, ...]:
    return tuple(Unit(unit.start + by, unit.end + by, unit.target) for unit in units)
