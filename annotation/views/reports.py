"""A model's evaluation report, on screen and as a file, and the gold's statistics."""

import io
from typing import Any

from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from annotation.errors import Refusal
from annotation.models import Corpus, ModelVersion, Role
from annotation.policies import corpus_for
from annotation.selectors import reports
from annotation.services.trying import MAX_CHARACTERS, try_model
from annotation.views import report_charts
from annotation.views.query import cleaned
from annotation.views.request import SignedIn

SCORES = {
    "accuracy": "Accuracy",
    "error_reduction": "Error reduction",
    "precision": "Precision of changes",
    "recall": "Recall of changes",
    "character_error_rate": "Character error rate",
    "bleu": "BLEU",
}
SYSTEMS = {
    "model": "Model",
    "lookup": "Lookup",
    "leave_as_is": "Leave as is",
    "ceiling_test": "Ceiling: scored gold",
    "ceiling_train_and_test": "Ceiling: training and scored gold",
}
GROUPS_SHOWN = 12


class ThresholdForm(forms.Form):
    threshold = forms.FloatField(min_value=0, max_value=1)


def report(request: SignedIn, slug: str, number: int) -> HttpResponse:
    """A POST tries the model on a text, which thus stays out of addresses and logs."""
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    version = reports.version_of(corpus, number)
    context = {
        "corpus": corpus,
        "version": version,
        "notes": reports.notes(version),
        "citable": reports.is_citable(version) and not reports.rests_on_little(version),
        "max_characters": MAX_CHARACTERS,
        **settings_context(version.manifest),
        **_figures(version),
    }
    if request.method == "POST":
        context["text"] = text = request.POST.get("text", "")
        try:
            context["tried"] = try_model(version, text)
        except Refusal as refusal:
            context["refusal"] = str(refusal)
    return render(request, "learning/report.html", context)


def settings_context(manifest: dict[str, Any]) -> dict[str, Any]:
    """For `learning/settings.html`."""
    settings = dict(manifest["settings"])
    departures = settings.pop("departures", None)
    general = {name: manifest.get(name) for name in ("system", "language", "seed", "data")}
    return {
        "settings": reports.flattened(general | settings),
        "departures": departures if isinstance(departures, list) else [],
    }


def _figures(version: ModelVersion) -> dict[str, Any]:
    if not (figures := version.evaluation.report):
        return {}
    threshold = version.corpus.doubt_threshold
    chosen = min(figures["doubt"], key=lambda point: abs(point["threshold"] - threshold))
    groups = figures["breakdowns"]
    return {
        "report": figures,
        "score_names": SCORES.values(),
        "score_rows": [
            (label, [figures["scores"][system][name] for name in SCORES])
            for system, label in SYSTEMS.items()
        ],
        "p_values": [figures["p_values"][name] for name in SCORES],
        "groups_shown": GROUPS_SHOWN,
        "chosen": chosen,
        "error_types": reports.error_types(version),
        "curve": report_charts.learning_chart(reports.learning_curve(version)),
        "familiarity": report_charts.familiarity_chart(groups["familiarity"]),
        "calibration": report_charts.calibration_chart(figures["calibration"]["bins"]),
        "doubt": report_charts.doubt_chart(figures["doubt"], chosen),
    }


@require_POST
def set_threshold(request: SignedIn, slug: str, number: int) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    threshold = cleaned(ThresholdForm(request.POST))["threshold"]
    Corpus.objects.filter(pk=corpus.pk).update(doubt_threshold=threshold)
    messages.success(request, f"The editor now stops below {100 * threshold:g} % confidence.")
    return redirect("model", slug, number)


def report_as_json(request: SignedIn, slug: str, number: int) -> HttpResponse:
    version = reports.version_of(corpus_for(request.user, slug, Role.MANAGER), number)
    disposition = content_disposition_header(True, f"{slug}-model-{number}-report.json")
    return JsonResponse(
        reports.full_report(version),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": disposition},
    )


def report_as_workbook(request: SignedIn, slug: str, number: int) -> FileResponse:
    from annotation.formats.report_workbook import write_report

    version = reports.version_of(corpus_for(request.user, slug, Role.MANAGER), number)
    full = reports.full_report(version)
    facts = ("corpus", "model", "created", "origin", "status", "verdict", "basis", "signature")
    sizes = ("size", "units_given", "merges", "manifest")
    about = [("note", note) for note in full["notes"]]
    about += reports.flattened({name: full[name] for name in (*facts, *sizes) if name in full})
    write_report(full, about, out := io.BytesIO())
    out.seek(0)
    return FileResponse(out, as_attachment=True, filename=f"{slug}-model-{number}-report.xlsx")


def statistics(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    newest = reports.versions(corpus).first()
    context = {"corpus": corpus, "version": newest, "gold": newest and newest.evaluation.statistics}
    return render(request, "learning/statistics.html", context)
