"""The commands as a user runs them, each in its own process."""

import argparse
import json
import subprocess

import pytest

from annotation.management.read_options import add_language_argument
from benchmarks.stack import NORMAPP, environment

GOLD = "viu\tviel\nmorge sport\tMorgensport\n\nhämmers\thaben wir es\ngsi\tgewesen\n\n"


@pytest.fixture
def normapp(tmp_path):
    (tmp_path / "gold.tsv").write_text(GOLD)
    env = environment(tmp_path / "home", {"DATABASE_URL": "", "REDIS_URL": ""})

    def run(command, *, fails=False):
        done = subprocess.run(
            [*NORMAPP, *command.split()], cwd=tmp_path, env=env, capture_output=True, text=True
        )
        assert bool(done.returncode) == fails, done.stderr
        if fails:
            assert len(done.stderr.splitlines()) == 1, done.stderr
        return done.stderr if fails else done.stdout

    return run


def test_fit_normalize_and_score(normapp, tmp_path):
    normapp("fit gold.tsv --language de --system lookup --output model")
    assert normapp("normalize model gold.tsv --keep-units") == GOLD
    (tmp_path / "raw.txt").write_text("viu gsi, gäll\n")
    assert normapp("normalize model raw.txt") == "viu\tviel\ngsi\tgewesen\n,\t,\ngäll\tgäll\n\n"
    (tmp_path / "marked.tsv").write_text(normapp("normalize model gold.tsv --marked --keep-units"))
    assert json.loads(normapp("score gold.tsv marked.tsv --json"))["accuracy"] == 100
    assert "no message with gold" in normapp("fit marked.tsv --output other", fails=True)


def test_score_aligns_other_cuts_and_missing_breaks(normapp, tmp_path):
    (tmp_path / "out.tsv").write_text(
        "viu\tviel\nmorge\tMorgen\nsport\tSport\nhämmers\thaben wir es\ngsi\tgewesen\n"
    )
    scores = json.loads(normapp("score gold.tsv out.tsv --json"))
    assert (scores["accuracy"], scores["unit_accuracy"], scores["messages"]) == (60, 75, 2)
    (tmp_path / "out.tsv").write_text("viu\tviel\nmorn\tmorgen\n")
    assert "token 2 is “morge”" in normapp("score gold.tsv out.tsv", fails=True)


def test_import_and_export(normapp, tmp_path):
    assert "2 messages with gold" in normapp("import gold.tsv --corpus c --language de --split dev")
    assert normapp("export --corpus c --format tsv") == GOLD
    (tmp_path / "kept.tsv").write_text("an earlier export")
    normapp("export --corpus c --format tsv --split test --output kept.tsv", fails=True)
    assert (tmp_path / "kept.tsv").read_text() == "an earlier export"
    assert "no corpus “d”" in normapp("export --corpus d --format tsv", fails=True)
    (tmp_path / "one.tsv").write_text("jo\tja\n")
    assert normapp("import one.tsv --corpus c") == "one: 1 message, 1 token, 1 message with gold\n"


def test_a_language_is_named_by_its_code(capsys):
    add_language_argument(parser := argparse.ArgumentParser())
    assert parser.parse_args(["--language", "de-CH"]).language == "de-CH"
    with pytest.raises(SystemExit):
        parser.parse_args(["--language", "German"])
    assert "no language code" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("import missing.tsv --corpus c", "missing.tsv: No such file"),
        ("normalize . gold.tsv", "not a model folder"),
        ("fit gold.tsv --output .", "holds other files"),
    ],
)
def test_a_mistake_is_one_line(normapp, command, cause):
    assert cause in normapp(command, fails=True)
