import io
import threading

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import call_command

import engine
from annotation import tasks
from annotation.jobs.loading import load_model
from annotation.jobs.runner import run_job
from annotation.models import Job, State
from annotation.selectors import reports
from annotation.selectors.open_work import training_order
from annotation.services import jobs
from annotation.services.comparing import compare_models, compare_systems
from annotation.services.files import delete_folder, folder_files
from annotation.services.models import activate
from annotation.services.retraining import retrain
from annotation.services.standard_texts import add_text
from tests.cast import annotate, import_text, run_jobs
from tests.training import CHAT, finished, import_gold, stored, train

LONG = "das isch>ist en>eine langi>lange nachricht wo>die öpper>jemand wiitergschickt>weitergab"


def stored_bytes(version):
    return b"".join(default_storage.open(name).read() for name in folder_files(version.folder))


@pytest.mark.parametrize("system", ["lookup", "csmt", "hybrid"])
def test_no_file_of_a_model_holds_dev_or_test_gold(corpus, system):
    import_gold(corpus, "train", [*CHAT, "trainwort>lernwort"])
    import_gold(corpus, "dev", ["blorfig>snarkelig"])
    import_gold(corpus, "test", ["a b c d e f g zwurbelnix>quaxelmorf"])
    add_text(corpus, ContentFile(b"ein guter Satz\na b c d e f g quaxelmorf\n", "export.txt"))
    version = train(corpus, system)
    content = stored_bytes(version)
    assert load_model(version).normalize("trainwort") == "lernwort"
    assert system == "csmt" or b"lernwort" in content
    for word in (b"blorfig", b"snarkelig", b"zwurbelnix", b"quaxelmorf"):
        assert word not in content
    assert version.manifest["data"]["texts"] == ["1-export.txt"]
    assert version.manifest["data"]["dev_tokens"] == 0


def test_long_copies_of_held_out_messages_are_left_out_even_before_those_have_gold(corpus):
    import_gold(corpus, "train", [*CHAT, LONG])
    copy = "Das isch en langi Nachricht  wo öpper wiitergschickt\nchunsch au\n"
    import_text(corpus, copy, split="test")
    version = train(corpus)
    assert (version.left_out, version.tokens) == (1, 8)
    assert b"weitergab" not in stored_bytes(version)


def test_stored_models_are_not_compared_on_what_one_learned_before_it_was_held_out(corpus):
    import_gold(corpus, "train", [*CHAT, LONG])
    first = train(corpus)
    import_gold(corpus, "test", [LONG, "i>ich"])
    finished(compare_models(first, train(corpus)))
    assert corpus.comparisons.get().result["tokens"] == 1


def test_a_comparison_holds_no_training_up(corpus, monkeypatch):
    import_gold(corpus, "train", CHAT)
    begun, trained = threading.Event(), threading.Event()
    monkeypatch.setattr(tasks._comparison_host, "run", lambda _: begun.set() or trained.wait(30))
    monkeypatch.setattr(tasks._training_host, "run", run_job)
    tasks.run_job(compare_systems(corpus, ["copy", "lookup"]).pk)
    tasks.run_job(retrain(corpus).pk)
    assert begun.wait(30) and corpus.model_versions.exists()
    still_comparing = tasks._comparisons.submit(int)
    assert not still_comparing.done()
    trained.set()


def test_drafts_and_excluded_messages_are_not_learned(corpus, annotator):
    done, draft, excluded = import_text(corpus, "eis\nzwei\ndrü\n", split="train")
    annotate(annotator, done, "eins")
    annotate(annotator, draft, "entwurf", state=State.DRAFT)
    annotate(annotator, excluded, "draussen", state=State.EXCLUDED)
    assert load_model(train(corpus)).normalize("eis zwei drü") == "eins zwei drü"


def test_a_worse_model_is_held_back_on_dev_gold_whatever_test_says(corpus):
    import_gold(corpus, "train", CHAT)
    import_gold(corpus, "dev", CHAT * 70)
    import_gold(corpus, "test", ["i gseh di"])
    first, worse = train(corpus), train(corpus, "copy")
    assert worse.evaluation.accuracy > first.evaluation.accuracy
    assert (corpus.live_model, worse.state) == (first, "held_back")
    assert "12.50 % right and model 1 got 100.00 %, on 560 tokens of dev gold" in worse.verdict


def test_without_dev_gold_cross_fitted_estimates_decide(corpus):
    import_gold(corpus, "train", CHAT * 5)
    first, worse = train(corpus), train(corpus, "copy")
    assert corpus.live_model == first
    assert "cross-fitted" in worse.verdict
    import_gold(corpus, "train", ["hoi>hallo"])
    assert train(corpus, "lookup") == corpus.live_model


def test_a_model_that_does_not_load_never_goes_live(corpus, monkeypatch):
    import_gold(corpus, "train", CHAT)
    first = train(corpus)
    monkeypatch.setattr("engine.baselines.Lookup.files", lambda _: {"memory.json": b"{"})
    job = finished(retrain(corpus))
    corpus.refresh_from_db()
    assert job.state == Job.State.FAILED
    assert list(corpus.model_versions.all()) == [corpus.live_model] == [first]


def test_a_live_model_whose_files_are_lost_is_replaced(corpus):
    import_gold(corpus, "train", CHAT)
    delete_folder(train(corpus).folder)
    assert train(corpus) == corpus.live_model


def test_a_cancelled_training_leaves_nothing(corpus, monkeypatch):
    import_gold(corpus, "train", CHAT)
    job, load = retrain(corpus), engine.load
    folders = stored("models")
    monkeypatch.setattr(engine, "load", lambda path: jobs.cancel(job) or load(path))
    assert finished(job).state == Job.State.CANCELLED
    assert not corpus.model_versions.exists()
    assert stored("models") == folders


def test_training_without_training_gold_says_why(corpus):
    assert "no gold to learn from" in finished(retrain(corpus)).error
    import_gold(corpus, "test", CHAT)
    assert "dev or test passages" in finished(retrain(corpus)).error


def test_a_report_rests_on_the_best_gold_there_is_and_says_so(corpus):
    import_gold(corpus, "train", [f"wort{number}>Wort{number}" for number in range(10)])
    estimated = train(corpus)
    assert (estimated.evaluation.basis, estimated.evaluation.tokens) == ("cross_fitted", 2)
    # Every word occurs once, so an honest estimate knows none, for lookup as for the model.
    assert estimated.evaluation.accuracy == estimated.evaluation.lookup_accuracy == 0
    assert "not results to cite" in reports.notes(estimated)[0]
    assert train(corpus, "csmt").evaluation.basis == "none"
    import_gold(corpus, "dev", ["wort1>Wort1"])
    assert "rests on dev gold" in reports.notes(train(corpus, "lookup"))[0]
    import_gold(corpus, "test", ["wort1>Wort1 neu>alt"])
    tested = train(corpus)
    assert (reports.is_citable(tested), tested.evaluation.accuracy) == (True, 50)


def test_merges_are_scored_with_and_without_given_boundaries(corpus):
    import_gold(corpus, "train", ["morge_sport>Morgensport hüt>heute"])
    import_gold(corpus, "test", ["hüt>heute morge_sport>Morgensport"])
    evaluation = train(corpus).evaluation
    assert evaluation.accuracy == pytest.approx(100 / 3)
    assert evaluation.report["units_given"] == {"model": 100, "lookup": 100}


def test_a_model_that_goes_live_suggests_for_the_next_passages(
    corpus, django_capture_on_commit_callbacks, monkeypatch
):
    monkeypatch.setattr(jobs, "ring", lambda job: None)
    import_gold(corpus, "train", CHAT)
    (message,) = import_text(corpus, "i gseh\n", split="train")
    version = train(corpus)
    with django_capture_on_commit_callbacks(execute=True):
        activate(version)
    run_jobs()
    assert [s.unit.target for s in message.suggestions.get().units] == ["ich", "sehe"]


def test_training_ranks_only_open_training_passages(corpus):
    corpus.passage_order = "teaching"
    corpus.save()
    import_gold(corpus, "train", CHAT)
    known = import_text(corpus, "i gseh di\n", "known.txt", split="train")[0].passage
    rare = import_text(corpus, "i gseh öppis\n", "rare.txt", split="train")[0].passage
    frequent = import_text(corpus, "nöd nöd i\n", "frequent.txt", split="train")[0].passage
    test = import_text(corpus, "neu neu neu\n", "test.txt", split="test")[0].passage
    train(corpus)
    waiting = corpus.passages.filter(gold=None).order_by(*training_order(corpus))
    assert list(waiting) == [frequent, rare, known, test]
    assert waiting.get(pk=test.pk).priority == 0


def test_the_command_prints_the_result_and_takes_over_from_the_scheduler(corpus, monkeypatch):
    monkeypatch.setattr("annotation.management.base.migrate", lambda: None)
    import_gold(corpus, "train", CHAT)
    import_gold(corpus, "test", ["i>ich gseh>sehe si>sie nöd>nicht"])
    scheduled = retrain(corpus)
    call_command("train", corpus=corpus.slug, stdout=(out := io.StringIO()))
    assert "It is live" in out.getvalue()
    assert "Accuracy 50.00 50.00 0.00" in " ".join(out.getvalue().split())
    assert finished(scheduled).state == Job.State.CANCELLED
