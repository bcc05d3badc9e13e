"""Times Phonetisaurus, the fastest peer, as the yardstick for CPU time on any machine."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import phonetisaurus

from engine import Example

# The toolkit reserves these characters, and separates its output symbols by spaces.
_RESERVED = str.maketrans(" _|}", "▁▂▃▄")


def measure(train: Sequence[Example], tokens: Sequence[str] = ()) -> dict[str, float]:
    """CPU seconds to train on the distinct pairs, as the package does, and to decode the tokens."""
    pairs = dict.fromkeys(pair for example in train for pair in example.pairs() if pair[1])
    lexicon = "".join(
        f"{source.translate(_RESERVED)}\t{' '.join(target.translate(_RESERVED))}\n"
        for source, target in pairs
    )
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "lexicon").write_text(lexicon, "utf-8")
        Path(scratch, "words").write_text("\n".join(tokens).translate(_RESERVED) + "\n", "utf-8")
        return {
            "fit_seconds": _run(scratch, "phonetisaurus-train --lexicon lexicon --seq2_del"),
            "decode_seconds": _run(
                scratch, "phonetisaurus-g2pfst --model=train/model.fst --wordlist=words"
            ),
        }


def _run(folder: str, command: str) -> float:
    environment = phonetisaurus.guess_environment()
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}"
    environment["PYTHONUTF8"] = "1"
    before = os.times()
    subprocess.run(command.split(), cwd=folder, env=environment, check=True, capture_output=True)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
