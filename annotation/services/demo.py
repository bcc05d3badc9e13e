"""The demo corpus: invented, model-labelled Swiss German chats."""

from pathlib import Path

from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.db import transaction

from annotation.models import Corpus, Split
from annotation.services import uploads
from annotation.services.corpora import create_corpus

NAME = "Invented demo"
FOLDER = Path(__file__).parent.parent / "demo"
FILES = {"open": Split.TRAIN, "train": Split.TRAIN, "dev": Split.DEV, "test": Split.TEST}
NOTE = """\
> **This is a demo.** Its messages are invented, and its gold is model-labelled: no linguist has
> checked it. It is for trying normapp, not for research.

"""


@transaction.atomic
def open_demo(by: User) -> Corpus:
    """The demo corpus, which is imported and trained the first time."""
    if corpus := Corpus.objects.filter(name=NAME).first():
        return corpus
    corpus = create_corpus(NAME, "de", by, "" if Corpus.objects.filter(slug="demo") else "demo")
    corpus.guidelines = NOTE + corpus.guidelines
    corpus.blind_share = 0
    corpus.save()
    paths = [FOLDER / f"{name}.jsonl" for name in FILES]
    batch = uploads.stage(corpus, [ContentFile(path.read_bytes(), path.name) for path in paths])
    choices = [uploads.Choices(split=split) for split in FILES.values()]
    uploads.start_import(corpus, batch, choices, by, then_train=True)
    return corpus
