import pytest
from django.core.files.storage import default_storage

from annotation.errors import Refusal
from annotation.jobs.attempt import Attempt
from annotation.models import Comparison, Evaluation, Job, Mistake, Slip
from annotation.services.comparing import compare_models
from annotation.services.files import store_folder
from annotation.services.models import activate, delete_models, folder_prefix
from annotation.services.normalizing import normalize_everything
from annotation.services.retraining import retrain
from tests.training import CHAT, finished, import_gold, stored, train


def test_old_models_lose_their_files_but_the_live_one_and_all_reports_stay(corpus):
    import_gold(corpus, "train", CHAT * 5)
    live = train(corpus)
    oldest = train(corpus, "copy")
    train(corpus)
    train(corpus)
    states = corpus.model_versions.order_by("number").values_list("state", flat=True)
    assert list(states) == ["accepted", "pruned", "held_back", "held_back"]
    assert default_storage.exists(live.folder) and not default_storage.exists(oldest.folder)
    assert Evaluation.objects.count() == 4
    with pytest.raises(Refusal, match="pruned"):
        activate(oldest)


def test_deleting_the_models_leaves_nothing_that_came_from_one(corpus, tmp_path):
    import_gold(corpus, "train", [*CHAT, "di>die"])
    import_gold(corpus, "test", ["nöd>nicht"])
    exports = stored("exports")
    first, second = train(corpus), train(corpus)
    finished(compare_models(first, second))
    finished(normalize_everything(second, "tsv"))
    (tmp_path / "memory.json").write_text("{}")
    stray = store_folder("models", tmp_path, folder_prefix(corpus))
    Attempt.claim((running := retrain(corpus)).pk)
    tables = (Comparison, Evaluation, Mistake, Slip)
    assert all(table.objects.exists() for table in tables) and stored("exports") != exports

    delete_models(corpus)

    assert not any(table.objects.exists() for table in tables) and stored("exports") == exports
    assert not any(map(default_storage.exists, (first.folder, second.folder, stray)))
    assert finished(running).state == Job.State.CANCELLED
    assert train(corpus).number == 3
