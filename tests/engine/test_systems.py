import subprocess
import sys
import threading
import time

import pytest

import engine
from engine import Example, ModelError, Unit
from engine.training import Training

GOLD = [
    Example.from_pairs(("hoi", "hallo"), ("äh", ""), ("hani", "habe ich")),
    Example.from_pairs(("hoi", "hallo"), ("morge sport", "Morgensport")),
    Example.from_pairs(("hoi", "hi"), ("du", "du")),
]


def test_importing_the_engine_loads_no_heavy_library():
    code = "import engine, sys; print({'torch', 'kenlm', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_lookup_takes_the_most_frequent_target_and_keeps_the_spacing():
    model = engine.fit(GOLD, system="lookup")
    assert model.normalize("hoi,  äh hani 😀\r\n\nneu") == "hallo, habe ich 😀\r\n\nneu"
    assert engine.fit(GOLD, system="copy").normalize("hoi  du") == "hoi  du"


def test_held_out_suggestions_never_saw_their_own_message():
    held_out = engine.fit(GOLD, system="lookup").held_out
    assert [s.unit for s in held_out[1]] == [Unit(0, 1, "hallo"), Unit(1, 3, "morge sport")]


@pytest.mark.parametrize(
    ("train", "options", "cause"),
    [
        ([], {}, "nothing to learn from"),
        ([Example((), ())], {}, "nothing to learn from"),
        ([*GOLD, Example(("a", "b"), (Unit(0, 1, "a"),))], {}, "message 4: its units"),
        (GOLD, {"system": "oracle"}, "no system 'oracle'"),
        (GOLD, {"texts": ["absent.txt"]}, "no text file absent.txt"),
    ],
)
def test_unusable_input_is_refused_with_its_cause(train, options, cause):
    with pytest.raises(ModelError, match=cause):
        engine.fit(train, **options)


def test_a_text_in_another_encoding_is_refused(tmp_path):
    (tmp_path / "alt.txt").write_text("grün", "latin-1")
    with pytest.raises(ModelError, match=r"alt\.txt is not UTF-8"):
        engine.fit(GOLD, texts=[tmp_path / "alt.txt"])


def test_progress_beats_during_a_silent_step_and_raising_in_it_stops_every_thread():
    training, calls = Training(GOLD), []

    def endless(tick):
        while True:
            tick(0.5)
            time.sleep(0.01)

    def progress(fraction, step):
        calls.append((step, threading.current_thread()))
        if [step for step, _ in calls].count("Waiting") == 2:
            raise TimeoutError

    threads = set(threading.enumerate())
    with pytest.raises(TimeoutError):
        training.supervise(
            lambda: training.in_parallel([endless] * 5, training.ticker("Waiting", 0, 1)), progress
        )
    assert {thread for _, thread in calls} == {threading.current_thread()}
    assert set(threading.enumerate()) <= threads
