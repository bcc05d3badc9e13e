"""Records a new model with its report, and makes it live if it has earned that."""

from collections.abc import Sequence

from django.db.models import F

from annotation.models import Evaluation, Mistake, ModelVersion, TrainingLog
from annotation.services.mistakes import store_mistakes
from annotation.services.models import activate
from annotation.services.retraining import training_log


def publish(version: ModelVersion, evaluation: Evaluation, mistakes: Sequence[Mistake]) -> None:
    """Save the unsaved rows under the next number. Call it inside a transaction."""
    log = TrainingLog.objects.filter(pk=training_log(version.corpus).pk)
    log.update(last_number=F("last_number") + 1)
    version.number = log.get().last_number
    version.save()
    evaluation.model = version
    evaluation.save()
    store_mistakes(version, mistakes)
    if version.state == ModelVersion.State.ACCEPTED:
        activate(version)
