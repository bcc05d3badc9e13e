from datetime import timedelta

import pytest
from django.utils import timezone

from annotation.jobs.attempt import Attempt
from annotation.models import Corpus, Job, TrainingLog
from annotation.services.retraining import retrain, retrain_where_due
from tests.cast import run_jobs
from tests.training import CHAT, import_gold


@pytest.fixture(autouse=True)
def _automatic(corpus, settings):
    settings.SWEEP_SECONDS = 0
    Corpus.objects.update(retraining="growth")


def trainings_after_a_sweep():
    retrain_where_due()
    run_jobs()
    return Job.objects.filter(kind=Job.Kind.TRAIN).count()


def a_night_passes():
    TrainingLog.objects.update(night_checked=timezone.now() - timedelta(days=1))


def test_growth_of_the_training_gold_starts_a_training(corpus):
    import_gold(corpus, "train", CHAT * 12)
    import_gold(corpus, "test", CHAT * 50)
    assert trainings_after_a_sweep() == 0
    import_gold(corpus, "train", CHAT)
    assert [trainings_after_a_sweep(), trainings_after_a_sweep()] == [1, 1]
    import_gold(corpus, "train", CHAT * 31)
    assert trainings_after_a_sweep() == 1
    import_gold(corpus, "train", CHAT * 2)
    assert trainings_after_a_sweep() == 2


def test_the_night_trains_only_if_something_changed(corpus):
    import_gold(corpus, "train", CHAT * 13)
    assert trainings_after_a_sweep() == 1
    a_night_passes()
    assert trainings_after_a_sweep() == 1
    import_gold(corpus, "train", ["hoi>hallo"])
    assert trainings_after_a_sweep() == 1
    a_night_passes()
    assert trainings_after_a_sweep() == 2
    Corpus.objects.update(system="copy")
    a_night_passes()
    assert trainings_after_a_sweep() == 3


def test_a_failing_training_is_tried_again_once_a_night(corpus):
    Corpus.objects.update(system="broken")
    import_gold(corpus, "train", CHAT * 13)
    assert [trainings_after_a_sweep(), trainings_after_a_sweep()] == [1, 1]
    a_night_passes()
    assert [trainings_after_a_sweep(), trainings_after_a_sweep()] == [2, 2]
    assert not corpus.model_versions.exists()


@pytest.mark.parametrize(("setting", "at_night"), [("nightly", 1), ("manual", 0)])
def test_the_corpus_chooses_when(corpus, setting, at_night):
    Corpus.objects.update(retraining=setting)
    import_gold(corpus, "train", CHAT * 13)
    assert trainings_after_a_sweep() == 0
    a_night_passes()
    assert trainings_after_a_sweep() == at_night


def test_training_waits_for_further_imports(corpus, settings):
    settings.SWEEP_SECONDS = 15
    import_gold(corpus, "train", CHAT * 13)
    assert trainings_after_a_sweep() == 0


def test_a_request_joins_a_running_training_unless_the_gold_has_changed(corpus):
    import_gold(corpus, "train", CHAT)
    running = retrain(corpus)
    Attempt.claim(running.pk)
    assert retrain(corpus) == running
    import_gold(corpus, "test", ["hoi>hallo"])
    assert retrain(corpus) != running
    running.refresh_from_db()
    assert running.state == Job.State.CANCELLED
