"""A corpus with one of everything, and a way to send each request of the route table to it."""

import contextlib
import io
import uuid
import zipfile
from types import SimpleNamespace

from django.core.files.base import ContentFile
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, reverse

from annotation.models import Dismissal, Mistake, Role, State
from annotation.selectors.exports import Selection
from annotation.services import accounts, comparing, links, standard_texts, uploads
from annotation.services.editing import add_comment
from annotation.services.exporting import start_export
from annotation.services.retraining import retrain
from annotation.views.charts import Chart
from tests.annotation.routes import PREFIX, WORD
from tests.cast import annotate, import_text, person, run_jobs

SECRET = "kompott"
"""Only in the colleague's answer and comments; no request holds it."""


def patterns(within=None):
    for entry in (within or get_resolver()).url_patterns:
        yield from patterns(entry) if hasattr(entry, "url_patterns") else [entry]


def build_world(corpus, state=State.FINISHED):
    """The colleague, who is a manager too, has answered a message that is annotated twice."""
    colleague = person("colleague", corpus, Role.MANAGER)
    admin = person("admin", is_superuser=True)
    (gold,) = import_text(corpus, "i\tich\ndi\tdie\n", "train.tsv", split="train")
    import_text(corpus, "di\tdich\n\n" * 200, "test.tsv", split="test")
    message, _ = import_text(corpus, f"{WORD} gsi\nau {WORD}", split="train")
    corpus.passages.filter(pk=message.passage_id).update(annotators=2)
    revision = annotate(colleague, message, PREFIX + SECRET, "gewesen", state=state)
    add_comment(message, colleague, uuid.uuid4(), "note", SECRET, 0)
    question = add_comment(message, colleague, uuid.uuid4(), "question", SECRET, 0)
    job = start_export(corpus, "tsv", Selection(), colleague)
    if state == State.FINISHED:
        start_export(corpus, "tsv", Selection(person="colleague"), colleague)
    retrain(corpus)
    run_jobs()
    comparing.compare_systems(corpus, ["copy", "lookup"])
    run_jobs()
    invitation = links.invite(admin, corpus, Role.ANNOTATOR)
    dismissed = {"corpus": corpus, "message": gold, "start": 1, "end": 2, "target": "die"}
    chart = Chart("Title", "x", "y", [0], {"y": [0]}).urls["light"]
    return SimpleNamespace(
        corpus=corpus,
        colleague=colleague,
        gold=gold,
        gold_passage=gold.passage,
        message=message,
        passage=message.passage,
        document=message.document,
        revision=revision,
        changeset=revision.changeset,
        question=question,
        job=job,
        model=1,
        mistake=Mistake.objects.first(),
        comparison=corpus.comparisons.get(),
        standard_text=standard_texts.add_text(corpus, ContentFile(b"ich bin da", "text.txt")),
        ruling=corpus.rulings.create(source_key=WORD, target="seltsam", author=admin),
        dismissal=Dismissal.objects.create(author=admin, **dismissed),
        batch=uploads.stage(corpus, [ContentFile(b"hoi", "new.txt")]),
        extension="tsv",
        chart=chart.removesuffix(".svg").split("/")[2:],
        first_admin="secret",
        invitation=corpus.invitations.get(),
        invitation_secret=invitation.split("/")[2],
        reset_secret=links.offer_reset(admin, colleague).split("/")[2],
    )


@contextlib.contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Visitor:
    def __init__(self, world, user):
        self.world, self.client, self.own_token = world, Client(), 0
        if user:
            self.client.force_login(user)
            accounts.create_api_token(user, "script")
            self.own_token = user.api_tokens.get()
        self.cookies = self.client.cookies.output(header="", attrs=[], sep=";")

    def address(self, name, route):
        target = (vars(self.world) | vars(self))[route.of] if route.of else []
        args = target if isinstance(target, list) else [getattr(target, "pk", target)]
        inside = "slug" in get_resolver().reverse_dict[name][0][0][1]
        return reverse(name, args=[self.world.corpus.slug, *args] if inside else args), inside

    def send(self, method, address, data=None):
        # Signing out, or in as someone else, must not outlast the request.
        self.client.cookies.clear()
        self.client.cookies.load(self.cookies)
        as_json = method != "GET" and address.startswith("/api/") and data
        options = {"content_type": "application/json"} if as_json else {}
        return getattr(self.client, method.lower())(address, data or None, **options)


def text_of(response):
    content = response.getvalue()
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
    return content.decode(errors="replace") + str(response.headers)
