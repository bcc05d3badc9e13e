"""Models and their reports as plain data, with what each figure rests on."""

from typing import Any

from django.db.models import Count, QuerySet
from django.shortcuts import get_object_or_404

from annotation.models import Corpus, Evaluation, Mistake, ModelVersion
from annotation.models.learning import Basis
from engine.evaluation.error_types import LABELS

FEW_TOKENS = 500

_UNKNOWN_DATA = (
    "An uploaded model's training data is unknown and may include this gold, so its scores may be "
    "too high. Do not cite them as held-out results."
)
_RESTS_ON = {
    Basis.TEST: "Scored on test gold, which no training reads and no promotion depends on.",
    Basis.DEV: "There was no test gold, so this rests on dev gold. No training reads that, but it "
    "decides which model goes live, so the scores may be a little high.",
    Basis.CROSS_FITTED: "There was no test or dev gold, so this rests on cross-fitted estimates: a "
    "fifth of the training gold, as normalized by parts of the model that learned from the rest. "
    "They are estimates, not results to cite.",
    Basis.NONE: "There was no dev or test gold to score this model on.",
}
_ON_TOKENS = (
    "The model got bare tokens, as in the editor, and had to propose any merges itself. "
    "Each token counts once."
)
_ON_UNITS = "The gold's unit boundaries were given. Each token counts once."


def versions(corpus: Corpus) -> QuerySet[ModelVersion]:
    """Newest first, each with its headline scores."""
    large = [f"evaluation__{name}" for name in Evaluation.LARGE]
    return corpus.model_versions.select_related("evaluation").defer(*large).order_by("-number")


def version_of(corpus: Corpus, number: int) -> ModelVersion:
    return get_object_or_404(versions(corpus), number=number)


def status(version: ModelVersion) -> str:
    return "live" if version.pk == version.corpus.live_model_id else version.state


def notes(version: ModelVersion) -> list[str]:
    """What a reader must know before citing the report; the first note matters most."""
    basis = version.evaluation.basis
    unknown = version.uploaded and basis != Basis.NONE
    found = [_UNKNOWN_DATA if unknown else _RESTS_ON[Basis(basis)]]
    if rests_on_little(version):
        found.append(
            f"It has only {version.evaluation.tokens:,} tokens to go by, so the scores are rough."
        )
    if basis != Basis.NONE:
        found.append(_ON_UNITS if basis == Basis.CROSS_FITTED else _ON_TOKENS)
        if version.uploaded:
            found.append("Lookup, seen and unseen refer to this corpus's training gold.")
    if version.left_out:
        found.append(
            f"Long training messages that also occur in dev or test, {version.left_out:,} in all, "
            "were left out, for the model and for lookup."
        )
    return found


def rests_on_little(version: ModelVersion) -> bool:
    return 0 < version.evaluation.tokens < FEW_TOKENS


def is_citable(version: ModelVersion) -> bool:
    return version.evaluation.basis == Basis.TEST and not version.uploaded


def error_types(version: ModelVersion) -> list[dict[str, Any]]:
    """Counted now, since a person may have changed any mistake's type."""
    rows = version.mistakes.values_list("type").annotate(Count("pk"), Count("typed_by"))
    counts = {kind: (count, judged) for kind, count, judged in rows}
    total = sum(count for count, _ in counts.values())
    return [
        {
            "type": kind.value,
            "label": label,
            "count": (count := counts.get(kind, (0, 0))[0]),
            "share": 100 * count / max(total, 1),
            "set_by_a_person": counts.get(kind, (0, 0))[1],
        }
        for kind, label in LABELS.items()
    ]


def learning_curve(version: ModelVersion) -> list[dict[str, Any]]:
    """The models trained here up to this one, if they were scored on the same kind of gold."""
    alike = version.corpus.model_versions.filter(
        number__lte=version.number,
        origin=ModelVersion.Origin.TRAINED,
        evaluation__basis=version.evaluation.basis,
        evaluation__accuracy__isnull=False,
    )
    names = ("model", "training_tokens", "scored_tokens", "accuracy", "lookup_accuracy")
    columns = ("evaluation__tokens", "evaluation__accuracy", "evaluation__lookup_accuracy")
    rows = alike.order_by("number").values_list("number", "tokens", *columns)
    return [dict(zip(names, row, strict=True)) for row in rows]


def full_report(version: ModelVersion) -> dict[str, Any]:
    """Everything that the downloads hold."""
    evaluation = version.evaluation
    mistakes = version.mistakes.order_by("pk")
    return {
        "corpus": version.corpus.name,
        "model": version.number,
        "created": version.created.isoformat(timespec="seconds"),
        "origin": version.origin,
        "status": status(version),
        "verdict": version.verdict,
        "basis": evaluation.basis,
        "clean_test_result": is_citable(version),
        "notes": notes(version),
        "manifest": version.manifest,
        **evaluation.report,
        "learning_curve": learning_curve(version),
        "error_types": error_types(version),
        "errors": list(mistakes.values("message", *Mistake.FINDINGS)),
        "statistics": evaluation.statistics,
    }


def flattened(data: dict[str, Any], prefix: str = "") -> list[tuple[str, Any]]:
    """Nested settings as (name, value) rows."""
    rows = []
    for key, value in data.items():
        name = f"{prefix}{key.replace('_', ' ')}"
        if isinstance(value, dict):
            rows += flattened(value, f"{name}: ")
        else:
            rows.append((name, ", ".join(map(str, value)) if isinstance(value, list) else value))
    return rows
