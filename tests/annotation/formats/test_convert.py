"""The `convert` command, run as a person runs it."""

import subprocess
import sys
from pathlib import Path

import pytest

from annotation.formats.messages import Pair, from_pairs
from tests.annotation.formats.cases import CHAT, written


@pytest.fixture
def convert(tmp_path):
    def run(name, content, *arguments):
        (tmp_path / name).write_text(content, encoding="utf-8")
        command = [sys.executable, "manage.py", "convert", tmp_path / name, *arguments]
        return subprocess.run(
            command, capture_output=True, text=True, cwd=Path(__file__).parents[3]
        )

    return run


def test_it_pseudonymizes_only_when_asked(convert):
    assert "Jürg" in convert("a.txt", CHAT, "--to", "tei").stdout
    hidden = convert("Jürg.txt", CHAT, "--to", "tei", "--pseudonymize").stdout
    assert "[FirstName]" in hidden and "Jürg" not in hidden


def test_a_late_fault_is_one_line_and_no_output(convert):
    result = convert("a.tsv", "viu\tviel\n\n" * 3000 + "\tist\n", "--to", "tsv")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == "normapp convert: Line 6001: The source cell (column 1) is empty.\n"


def test_machine_output_stays_marked_in_tsv(convert):
    content = written("jsonl", [from_pairs([Pair("viu", "viel", "", "m", True)], None)]).decode()
    assert "viu\tviel\tmachine\tm\t\n" in convert("a.jsonl", content, "--to", "tsv").stdout


def test_it_never_overwrites_its_input(convert, tmp_path):
    assert convert("a.txt", CHAT, "--to", "tsv", "--output", tmp_path / "a.txt").returncode == 1
    assert (tmp_path / "a.txt").read_text(encoding="utf-8") == CHAT
