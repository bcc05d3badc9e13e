"""Sets what has no command: `set_up PASSWORD SYSTEM [MODEL_FOLDER]`, on the site's one corpus."""

import sys
from pathlib import Path

import django


def main(password: str, system: str, folder: str = "") -> None:
    django.setup()
    from django.contrib.auth.models import User

    from annotation.models import Corpus, Revision, Role
    from annotation.services.files import store_folder
    from engine.folder import read_manifest

    corpus = Corpus.objects.get()
    person = User.objects.create_user("annotator", password=password)
    corpus.memberships.create(person=person, role=Role.ANNOTATOR)
    # The measure is of one model's suggestions, so no passage goes without and nothing retrains.
    corpus.system, corpus.blind_share, corpus.retraining = system, 0, "manual"
    if folder:
        corpus.live_model = corpus.model_versions.create(
            number=1,
            folder=store_folder("models", Path(folder)),
            manifest=read_manifest(Path(folder)),
            last_revision=Revision.objects.latest("pk").pk,
        )
    corpus.save()


if __name__ == "__main__":
    main(*sys.argv[1:])
