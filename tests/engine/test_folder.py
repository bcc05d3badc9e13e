import hashlib
import json

import pytest

import engine
from engine import Example, ModelError, folder


@pytest.fixture
def saved(tmp_path):
    model = engine.fit([Example.from_pairs(("grüezi", "grüss Sie"))], system="lookup")
    model.save(tmp_path / "model")
    return tmp_path / "model"


def edit_manifest(saved, **changes):
    manifest = json.loads((saved / "manifest.json").read_bytes())
    (saved / "manifest.json").write_text(json.dumps(manifest | changes))


def forge(saved, content):
    (saved / "memory.json").write_bytes(content)
    edit_manifest(saved, files={"memory.json": hashlib.sha256(content).hexdigest()})


def link_out(saved):
    (saved / "memory.json").rename(saved.parent / "outside")
    (saved / "memory.json").symlink_to(saved.parent / "outside")


def test_a_model_comes_back_with_its_manifest(saved):
    model = engine.load(saved)
    assert model.normalize("grüezi") == "grüss Sie"
    assert (model.manifest["system"], model.manifest["data"]["tokens"]) == ("lookup", 1)
    assert model.held_out is None
    assert "grüezi" in (saved / "memory.json").read_text("utf-8")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda saved: (saved / "manifest.json").unlink(), "not a model folder"),
        (lambda saved: (saved / "manifest.json").write_text("{"), "not valid JSON"),
        (lambda saved: (saved / "manifest.json").write_text("[" * 100_000), "not valid JSON"),
        (lambda saved: (saved / "manifest.json").write_text("[]"), "no format version"),
        (lambda saved: edit_manifest(saved, format_version=99), "upgrade normapp"),
        (lambda saved: edit_manifest(saved, system="os:system"), "no system"),
        (lambda saved: edit_manifest(saved, files={"../outside": ""}), "invalid file name"),
        (lambda saved: edit_manifest(saved, files={}), "do not fit together"),
        (lambda saved: (saved / "memory.json").unlink(), "memory.json is missing"),
        (lambda saved: (saved / "memory.json").write_text("{"), "damaged or cut short"),
        (link_out, "not a plain file"),
        (lambda saved: forge(saved, b'{"a": {"b": -1}}'), "out of range"),
    ],
)
def test_a_bad_folder_is_refused_in_one_line(saved, damage, cause):
    damage(saved)
    with pytest.raises(ModelError, match=cause) as refusal:
        engine.load(saved)
    assert "\n" not in str(refusal.value)


def test_a_huge_folder_is_refused_unread(saved):
    with (saved / "memory.json").open("wb") as sparse:
        sparse.truncate(folder.MAX_FOLDER_BYTES + 1)
    with pytest.raises(ModelError, match="too large"):
        engine.load(saved)


def test_saving_replaces_a_model_but_never_other_files(saved):
    model = engine.fit([Example.from_pairs(("hoi", "hallo"))], system="lookup")
    model.save(saved)
    assert engine.load(saved).normalize("hoi grüezi") == "hallo grüezi"
    with pytest.raises(ModelError, match="holds other files"):
        model.save(saved.parent)
