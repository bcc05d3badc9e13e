"""Every route, and who may use each of its methods. A new route needs a line here.

`of` names the object in the world of `crawling.py` that the address points at, and `send` makes
the query or body from that world.
"""

import uuid
from dataclasses import dataclass

ANYONE, SIGNED_IN, ANNOTATOR, CURATOR, MANAGER, ADMIN = range(6)
WORD = "gschpässig"
PREFIX = "zwetsch"


@dataclass
class Route:
    needs: dict
    of: str
    send: object


def route(of="", send=lambda world: [{}], **needs):
    return Route(needs, of, send)


def queued(**data):
    return lambda world: [{"request_id": str(uuid.uuid4()), **data}]


def given(*variants):
    return lambda world: variants


def saves(world):
    units = [{"start": at, "end": at + 1} for at in range(world.message.token_count)]
    body = queued(state="draft", units=units)(world)[0]
    variants = {}, {"base_revision": world.revision.pk}, {"restores": True}
    return [body | v | {"capacity": c} for c in ("annotator", "curator") for v in variants]


def decisions(world):
    decision = {"message": world.message.pk, "token": 0, "base_revision": None, "target": "x"}
    return queued(decisions=[decision])(world)


def dismissals(world):
    return [{"message": world.gold.pk, "start": 0, "revision": world.gold.gold.revision_id}]


SEARCHES = given({"q": WORD}, {"q": PREFIX, "by": "normalization", "match": "prefix"}, {})
EXPORTS = given({"format": "tei"}, {"format": "tsv", "person": "colleague"})
BY_WORD = given({"word": WORD})
SPAN = given({"start": 0, "end": 1}, {"start": 0, "end": 2})

ROUTES = {
    "corpora": route(GET=SIGNED_IN),
    "new-corpus": route(GET=ADMIN, POST=ADMIN),
    "demo": route(POST=ADMIN),
    "sign-in": route(GET=ANYONE, POST=ANYONE),
    "sign-out": route(POST=SIGNED_IN),
    "first-admin": route("first_admin", GET=ANYONE, POST=ANYONE),
    "health": route(GET=ANYONE),
    "chart": route("chart", GET=SIGNED_IN),
    "api-docs": route(GET=SIGNED_IN),
    "api-schema": route(GET=SIGNED_IN),
    "api-corpora": route(GET=SIGNED_IN, POST=ADMIN),
    "corpus": route(GET=ANNOTATOR),
    "api-corpus": route(GET=ANNOTATOR),
    "passage": route("passage", GET=ANNOTATOR),
    "document": route("document", GET=ANNOTATOR),
    "api-passage": route("passage", GET=ANNOTATOR),
    "api-next-passage": route("gold_passage", POST=ANNOTATOR),
    "api-suggestions": route("passage", given({"words": [WORD]}), POST=ANNOTATOR),
    "api-completions": route("passage", given({"prefix": PREFIX}), POST=ANNOTATOR),
    "api-save": route("message", saves, PUT=ANNOTATOR),
    "api-merged": route("message", SPAN, POST=ANNOTATOR),
    "api-examples": route("message", SPAN, GET=ANNOTATOR),
    "api-message-history": route("message", GET=ANNOTATOR),
    "api-comments": route("message", queued(kind="note", text="x"), POST=ANNOTATOR),
    "words": route(GET=ANNOTATOR),
    "next-word": route(GET=ANNOTATOR),
    "review-word": route("", BY_WORD, GET=ANNOTATOR),
    "concordance": route("", SEARCHES, GET=ANNOTATOR),
    "lexicon": route("", SEARCHES, GET=ANNOTATOR),
    "export-lexicon": route("extension", GET=ANNOTATOR),
    "consistency": route(GET=ANNOTATOR),
    "dismiss": route("", dismissals, POST=ANNOTATOR),
    "dismissed": route(GET=ANNOTATOR),
    "restore-finding": route("dismissal", POST=CURATOR),
    "rulings": route("", BY_WORD, GET=ANNOTATOR, POST=CURATOR),
    "ruling": route("ruling", BY_WORD, GET=ANNOTATOR, POST=CURATOR),
    "remove-ruling": route("ruling", POST=CURATOR),
    "history": route(GET=ANNOTATOR),
    "change": route("changeset", GET=ANNOTATOR),
    "undo": route("changeset", queued(), POST=MANAGER),
    "guidelines": route(GET=ANNOTATOR),
    "edit-guidelines": route(GET=MANAGER, POST=MANAGER),
    "api-concordance": route("", SEARCHES, GET=ANNOTATOR),
    "api-review-screen": route("", BY_WORD, GET=ANNOTATOR),
    "api-review-decide": route("", decisions, POST=ANNOTATOR),
    "api-undo": route("changeset", queued(), POST=MANAGER),
    "models": route(GET=MANAGER),
    "retrain": route(POST=MANAGER),
    "upload-model": route(POST=MANAGER),
    "model": route("model", GET=MANAGER, POST=MANAGER),
    "report-json": route("model", GET=MANAGER),
    "report-xlsx": route("model", GET=MANAGER),
    "mistakes": route("model", GET=MANAGER),
    "doubt-threshold": route("model", POST=MANAGER),
    "make-live": route("model", POST=MANAGER),
    "download-model": route("model", GET=MANAGER),
    "comparisons": route(GET=MANAGER),
    "compare-models": route(POST=MANAGER),
    "compare-systems": route(POST=MANAGER),
    "comparison": route("comparison", GET=MANAGER),
    "statistics": route(GET=MANAGER),
    "normalize": route("", given({"format": "tsv"}), GET=MANAGER, POST=MANAGER),
    "training": route(GET=MANAGER, POST=MANAGER),
    "add-text": route(POST=MANAGER),
    "remove-text": route("standard_text", POST=MANAGER),
    "api-train": route(POST=MANAGER),
    "api-models": route(GET=MANAGER),
    "api-upload-model": route(POST=MANAGER),
    "api-model": route("model", GET=MANAGER),
    "api-report": route("model", GET=MANAGER),
    "api-model-archive": route("model", GET=MANAGER),
    "api-make-live": route("model", POST=MANAGER),
    "api-mistake-type": route("mistake", PUT=MANAGER),
    "api-normalize": route("", given({"text": WORD}), POST=MANAGER),
    "api-normalize-everything": route("", given({"format": "tsv"}), POST=MANAGER),
    "account": route(GET=SIGNED_IN, POST=SIGNED_IN),
    "revoke-token": route("own_token", POST=SIGNED_IN),
    "people": route(GET=ADMIN, POST=ADMIN),
    "change-person": route("colleague", given({"action": "reset"}), POST=ADMIN),
    "withdraw-site-invitations": route(POST=ADMIN),
    "invitation": route("invitation_secret", GET=ANYONE, POST=ANYONE),
    "reset-password": route("reset_secret", GET=ANYONE, POST=ANYONE),
    "continue": route(GET=ANNOTATOR),
    "curation": route(GET=CURATOR),
    "curate": route("passage", GET=CURATOR),
    "answer": route("question", given({"text": "x"}), POST=CURATOR),
    "read-question": route("question", POST=CURATOR),
    "answers": route(GET=ANNOTATOR, POST=ANNOTATOR),
    "team": route(GET=MANAGER),
    "assign": route("document", GET=MANAGER, POST=MANAGER),
    "quality": route(GET=MANAGER),
    "audit": route("", given({"size": 1}), POST=MANAGER),
    "members": route("", given({"role": 1}), GET=MANAGER, POST=MANAGER),
    "add-member": route("", given({"person": "outsider", "role": 1}), POST=ADMIN),
    "change-member": route("colleague", given({"role": 2}), POST=MANAGER),
    "withdraw-invitation": route("invitation", POST=MANAGER),
    "corpus-settings": route(GET=MANAGER, POST=MANAGER),
    "accept-single": route(POST=MANAGER),
    "api-curation": route("passage", GET=CURATOR),
    "api-next-curation": route("gold_passage", POST=CURATOR),
    "api-unread-answers": route(GET=ANNOTATOR),
    "import": route(GET=MANAGER, POST=MANAGER),
    "preview": route("batch", GET=MANAGER, POST=MANAGER),
    "export": route("", EXPORTS, GET=MANAGER, POST=MANAGER),
    "download": route("job", GET=MANAGER),
    "remove": route("", given({"action": "find", "word": WORD}), GET=MANAGER, POST=MANAGER),
    "delete-corpus": route(POST=MANAGER),
    "api-imports": route(POST=MANAGER),
    "api-exports": route("", EXPORTS, POST=MANAGER),
    "api-documents": route(GET=ANNOTATOR),
    "api-download": route("job", GET=MANAGER),
    "jobs": route(GET=MANAGER),
    "cancel-job": route("job", POST=MANAGER),
    "retry-job": route("job", POST=MANAGER),
    "api-jobs": route(GET=MANAGER),
    "api-job": route("job", GET=MANAGER),
    "api-cancel-job": route("job", POST=MANAGER),
    "api-retry-job": route("job", POST=MANAGER),
}
