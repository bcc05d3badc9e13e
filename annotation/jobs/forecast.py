"""Records the live model's output for the passages that people have in hand, blind ones too."""

from annotation.jobs.attempt import Attempt
from annotation.jobs.loading import load_model
from annotation.models import Forecast, Suggestion
from annotation.selectors.anchoring import lacking_forecasts

# People wait for this worker's suggestions, so it does a little at each sweep.
MESSAGES = 500
UNSUGGESTED_MESSAGES = 50


def run(attempt: Attempt) -> None:
    corpus = attempt.corpus
    rows = []
    if version := corpus.live_model:
        messages = list(lacking_forecasts(corpus).order_by("pk")[:MESSAGES])
        stored = Suggestion.objects.filter(message__in=messages, model=version)
        units = dict(stored.values_list("message", "units"))
        if rest := [m for m in messages if m.pk not in units][:UNSUGGESTED_MESSAGES]:
            suggested = load_model(version).suggest([message.tokens for message in rest])
            units.update(zip((message.pk for message in rest), suggested, strict=True))
        rows = [Forecast(message_id=pk, corpus=corpus, units=found) for pk, found in units.items()]
    with attempt.fenced():
        Forecast.objects.bulk_create(rows, ignore_conflicts=True)
        attempt.finish()
