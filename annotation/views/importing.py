"""Uploading files, previewing them, and starting their import."""

import re
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render

from annotation.errors import Refusal
from annotation.formats.options import FORMATS, ReadOptions
from annotation.formats.records import MessageRecord
from annotation.models import Corpus, Job, Role
from annotation.policies import corpus_for
from annotation.selectors.preview import preview
from annotation.selectors.speakers import next_speaker_number
from annotation.services import uploads
from annotation.services.files import delete_folder
from annotation.services.importing import Mode, unseen_digest
from annotation.views.import_choices import ImportChoicesForm
from annotation.views.request import SignedIn

PREVIEW_SECONDS = 0.25
SHOWN_UNITS = 40
# The readers name the option to set as the command line spells it, in brackets.
_OPTION = re.compile(r"\(--([a-z-]+)( header)?[^)]*\)")


def upload(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    if request.method == "POST":
        return redirect("preview", slug, uploads.stage(corpus, request.FILES.getlist("files")))
    jobs = corpus.jobs.filter(kind=Job.Kind.IMPORT).order_by("-pk")[:10]
    return render(request, "files/upload.html", {"corpus": corpus, "jobs": jobs})


def preview_batch(request: SignedIn, slug: str, batch: UUID) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    folder = uploads.batch_folder(corpus, batch)
    files = uploads.staged_files(folder)
    forms = [ImportChoicesForm(request.POST, prefix=str(index)) for index in range(len(files))]
    action = request.POST.get("action")
    if action == "discard":
        delete_folder(folder)
        return redirect("import", slug)
    speaker = next_speaker_number(corpus)
    cards = []
    for file, form in zip(files, forms, strict=True):
        cards.append(card := _card(corpus, file, form, speaker, PREVIEW_SECONDS / len(files)))
        speaker += len(card["found"].speakers) if card["found"].pseudonymized else 0
    blocked = any(card["found"].error for card in cards)
    if action == "import" and not blocked:
        uploads.start_import(corpus, batch, [form.choices() for form in forms], request.user)
        return redirect("import", slug)
    context = {"corpus": corpus, "cards": cards, "blocked": blocked}
    return render(request, "files/preview.html", context)


def _card(
    corpus: Corpus, file: uploads.StagedFile, form: ImportChoicesForm, speaker: int, seconds: float
) -> dict[str, Any]:
    choices = form.choices()
    options = ReadOptions(first_speaker=speaker, **choices.options)
    with file.on_disk() as path:
        found = preview(path, file.name, options, seconds)
        try:
            unseen_digest(corpus, file.name, path)
        except Refusal as duplicate:
            found.error = str(duplicate)
    found.error = _naming_fields(found.error, form)
    found.warnings = [_naming_fields(warning, form) for warning in found.warnings]
    relevant = {
        "mode": found.normalized,
        "split": True,
        "pseudonymize": True,
        "date_order": found.timed or found.option_needed == "date_order",
    }
    first = [name for name in form.fields if relevant.get(name) or name == found.option_needed]
    return {
        "name": file.name,
        "found": found,
        "format": FORMATS.get(found.format),
        "fields": [form[name] for name in first],
        "more": [form[name] for name in form.fields if name not in first],
        "more_chosen": any(form[name].value() for name in form.fields if name not in first),
        "shown_units": SHOWN_UNITS,
        "columns": form.add_columns(found.columns),
        "messages": [(record, _units(record, Mode(choices.mode))) for record in found.first],
    }


def _naming_fields(text: str, form: ImportChoicesForm) -> str:
    def field(option: re.Match[str]) -> str:
        name = "header" if option[2] else option[1].replace("-", "_").replace("from", "format")
        return f"(see “{form.fields[name].label}” below)" if name in form.fields else "(see below)"

    return _OPTION.sub(field, text)


def _units(record: MessageRecord, mode: Mode) -> list[dict[str, Any]]:
    return [
        {
            "source": record.source(unit),
            "target": None if mode == Mode.RAW else unit.target,
            "suggested": unit.machine or mode == Mode.SUGGESTION,
        }
        for unit in record.covering_units()[:SHOWN_UNITS]
    ]
