import pytest

from annotation.jobs import host


@pytest.fixture
def running(monkeypatch, tmp_path):
    """The real process, with a job runner that has nothing to do and needs no tables."""
    (tmp_path / "idle_settings.py").write_text(
        "import sys, types\n"
        "sys.modules['annotation.jobs.runner'] = types.SimpleNamespace(run_job=print)\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "idle_settings")
    yield (running := host.Host())
    running.stop()


def test_the_process_is_kept_between_jobs_and_replaced_when_it_dies(running):
    running.run(1)
    first = running.process
    running.run(2)
    assert running.process is first
    first.kill()
    first.wait()
    running.run(3)
    assert running.process.poll() is None


def test_an_idle_process_ends(running, monkeypatch):
    monkeypatch.setattr(host, "IDLE_SECONDS", 0.5)
    running.run(1)
    assert running.process.wait(30) == 0
