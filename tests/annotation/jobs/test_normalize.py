import pytest
from django.core.files.storage import default_storage

from annotation.formats.reading import ReadOptions, read
from annotation.formats.writing import WRITERS
from annotation.jobs import normalize_chunk
from annotation.jobs.runner import run_job
from annotation.models import Job, State
from annotation.services import jobs, normalizing
from annotation.services.files import local_path
from annotation.services.normalizing import normalize_everything
from annotation.services.retraining import retrain
from tests.cast import annotate, import_text
from tests.training import CHAT, finished, import_gold, stored, train


@pytest.fixture
def version(corpus, monkeypatch):
    monkeypatch.setattr(normalize_chunk, "CHUNK_TOKENS", 50)
    import_gold(corpus, "train", CHAT)
    import_text(corpus, "".join(f"gseh {number}\n" for number in range(100)), split="train")
    return train(corpus)


def run_next():
    run_job(Job.objects.filter(state=Job.State.QUEUED).earliest("pk").pk)


def test_the_file_has_gold_where_there_is_gold_and_marked_output_elsewhere(version, annotator):
    done, draft, excluded = version.corpus.messages.order_by("pk")[3:6]
    annotate(annotator, done, "gesehen", "null")
    annotate(annotator, draft, "entwurf", "eins", state=State.DRAFT)
    annotate(annotator, excluded, "sehe", "2", state=State.EXCLUDED)
    before = stored("exports")
    job = finished(normalize_everything(version, "tsv"))
    assert (job.result["gold_messages"], job.result["machine_messages"]) == (4, 98)
    messages = default_storage.open(job.result["file"]).read().decode().split("\n\n")
    assert messages[3].startswith("gseh\tgesehen\tgold\tannotator\t\n")
    assert messages[4].startswith("gseh\tsehe\tmachine\tmodel 1\t0.6667\n")
    numbers = [message.split("\n")[1].split("\t")[0] for message in messages[3:-1]]
    assert numbers == [str(number) for number in range(100) if number != 2]
    assert len(stored("exports") - before) == 1
    assert not normalizing.chunks(job).exists()


@pytest.mark.parametrize("format", WRITERS)
def test_no_format_lets_machine_output_pass_for_gold(version, format):
    job = finished(normalize_everything(version, format))
    with local_path(job.result["file"]) as path:
        records = list(read(path, ReadOptions(), name=job.result["name"]))
    gold = [r for r in records if any(u.target is not None and not u.machine for u in r.units)]
    assert (len(records), len(gold)) == (103, 3)


def test_a_training_waits_for_one_chunk_only(version):
    job = normalize_everything(version, "tsv")
    run_next()
    run_next()
    training = retrain(version.corpus)
    run_next()
    run_next()
    jobs.recover()
    training.refresh_from_db()
    job.refresh_from_db()
    assert (training.state, job.state) == (Job.State.DONE, Job.State.RUNNING)
    assert 0 < job.progress < 1
    assert finished(job).state == Job.State.DONE


def test_another_worker_can_take_the_next_chunk_and_finish_first(version, monkeypatch):
    rows = normalize_chunk._rows

    def overtaken(*arguments):
        if Job.objects.filter(state=Job.State.QUEUED).exists():
            run_next()
        return rows(*arguments)

    plain = finished(normalize_everything(version, "tsv")).result["file"]
    monkeypatch.setattr(normalize_chunk, "_rows", overtaken)
    reversed_order = finished(normalize_everything(version, "tsv")).result["file"]
    assert default_storage.open(reversed_order).read() == default_storage.open(plain).read()


def test_cancelling_stops_the_chunks_and_removes_their_parts(version):
    before = stored("exports")
    job = normalize_everything(version, "tsv")
    run_next()
    run_next()
    jobs.cancel(job)
    finished(job)
    assert normalizing.chunks(job).count() == 2
    normalizing.tend()
    assert not normalizing.chunks(job).exists() and stored("exports") == before


def test_a_failed_chunk_fails_the_job_instead_of_leaving_a_gap(version):
    default_storage.delete(f"{version.folder}/memory.json")
    job = finished(normalize_everything(version, "tsv"))
    normalizing.tend()
    assert "memory.json is missing" in finished(job).error
    assert job.state == Job.State.FAILED
