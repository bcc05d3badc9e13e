"""Runs one benchmark: a module of this package with `run` and `render`."""

import argparse
import importlib
import json
import sys
from pathlib import Path

NAMES = ("engine", "papers", "editor", "replay", "team", "scale", "slips", "formats", "interfaces")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run bench")
    parser.add_argument("name", choices=NAMES)
    parser.add_argument("--corpora", type=Path, help="the folder of corpora to measure on")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    benchmark = importlib.import_module(f"benchmarks.{parser.parse_args(sys.argv[1:2]).name}")
    if hasattr(benchmark, "add_arguments"):
        benchmark.add_arguments(parser)
    options = vars(parser.parse_args())
    name, as_json, corpora = options.pop("name"), options.pop("json"), options.pop("corpora")
    if corpora is None and name != "team":
        parser.error(f"{name} needs --corpora; docs/performance.md says where to get them")
    if corpora is not None and not corpora.is_dir():
        parser.error(f"{corpora} is not a folder")
    result = benchmark.run(corpora and corpora.resolve(), **options)
    print(json.dumps(result, indent=2, ensure_ascii=False) if as_json else benchmark.render(result))


if __name__ == "__main__":
    main()
