import io
import json
import zipfile

import pytest
from django.core.files.base import ContentFile

from annotation.jobs.loading import load_model
from annotation.models import Corpus, Job
from annotation.selectors import reports
from annotation.services import archives
from tests.cast import annotate, import_text
from tests.training import CHAT, finished, import_gold, stored, train


@pytest.fixture
def files(db):
    """A model of another corpus, as it downloads."""
    other = Corpus.objects.create(slug="other", name="Other", system="lookup")
    import_gold(other, "train", CHAT * 3)
    with archives.archive_of(train(other)) as content, zipfile.ZipFile(content) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def upload(corpus, content):
    job = finished(archives.upload_model(corpus, ContentFile(content, "model.zip"), None))
    corpus.refresh_from_db()
    return job


def test_a_starting_model_goes_live_and_its_scores_are_not_clean(corpus, files):
    import_gold(corpus, "test", CHAT)
    in_a_folder = {f"model/{name}": data for name, data in files.items()}
    upload(corpus, zipped(in_a_folder | {"__MACOSX/model/._manifest.json": b"", "../x.py": b""}))
    version = corpus.live_model
    assert load_model(version).normalize("i gseh di") == "ich sehe dich"
    assert stored(version.folder) == files.keys()
    report = reports.full_report(version)
    assert (report["basis"], report["clean_test_result"]) == ("test", False)
    assert "Do not cite" in report["notes"][0]
    assert not report["learning_curve"]


def test_an_upload_does_not_replace_a_live_model(corpus, files):
    import_gold(corpus, "train", ["hoi>hallo"])
    import_gold(corpus, "dev", CHAT * 70)
    own = train(corpus)
    assert upload(corpus, zipped(files)).result["live"] is False
    assert corpus.live_model == own


def test_gold_that_an_upload_may_have_seen_does_not_keep_it_live(corpus, files):
    upload(corpus, zipped(files))
    import_gold(corpus, "dev", CHAT * 70)
    import_gold(corpus, "train", ["hoi>hallo"] * 2)
    assert "learned from more gold" in train(corpus).verdict
    assert corpus.live_model.uploaded
    import_gold(corpus, "train", ["hoi>hallo"] * 30)
    assert train(corpus) == corpus.live_model


@pytest.mark.parametrize(
    ("word", "gold", "replaced"), [("hoi", "hallo", True), ("i", "ich", False)]
)
def test_gold_made_after_the_upload_decides(corpus, files, annotator, word, gold, replaced):
    import_gold(corpus, "train", ["hoi>hallo"] * 30)
    upload(corpus, zipped(files))
    annotate(annotator, import_text(corpus, f"{word}\n", split="dev")[0], gold)
    assert (train(corpus) == corpus.live_model) == replaced


def test_a_tie_on_a_few_words_does_not_replace_a_larger_starting_model(corpus, files, annotator):
    upload(corpus, zipped(files))
    import_gold(corpus, "train", ["hoi>hallo"])
    annotate(annotator, import_text(corpus, "ja\n", split="dev")[0], "ja")
    assert train(corpus) != corpus.live_model


def with_manifest(files, /, **changes):
    manifest = json.loads(files["manifest.json"]) | changes
    return zipped(files | {"manifest.json": json.dumps(manifest)})


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda files: b"no archive", "not a whole ZIP"),
        (lambda files: zipped(files)[:-30], "not a whole ZIP"),
        (lambda files: zipped({"notes.txt": b""}), "exactly one model"),
        (lambda files: zipped(files | {"memory.json": b"{}"}), "checksum"),
        (lambda files: zipped(files | {"zeros": bytes(2 << 20)}), "limit of 1 MB"),
        (lambda files: with_manifest(files, files={"../../x": ""}), "invalid file name"),
        (lambda files: with_manifest(files, system="os:system"), "no system"),
        (lambda files: with_manifest(files, data={"tokens": "many"}), "how many tokens"),
        (lambda files: with_manifest(files, seed=float("nan")), "invalid number"),
    ],
)
def test_a_bad_archive_is_refused_with_its_cause(corpus, files, monkeypatch, spoil, cause):
    monkeypatch.setattr(archives, "MAX_MEGABYTES", 1)
    before = stored("models"), stored("uploads")
    job = upload(corpus, spoil(files))
    assert job.state == Job.State.FAILED and cause in job.error
    assert not corpus.model_versions.exists()
    assert (stored("models"), stored("uploads")) == before
