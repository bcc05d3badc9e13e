"""Removes words, a speaker, documents or a corpus from every byte of the data folder."""

from annotation.jobs.attempt import Attempt
from annotation.models import Corpus, Job
from annotation.selectors.training import training_tokens
from annotation.services import erasing
from annotation.services.redacting import redact_words
from annotation.services.retraining import retrain


def run(attempt: Attempt) -> None:
    # Every step can be repeated, so a new attempt simply starts over.
    corpus, messages = attempt.job.corpus, 0
    if corpus:
        messages = _remove_text(attempt, corpus)
        erasing.delete_derived(corpus)
    elif doomed := Corpus.objects.filter(pk=attempt.params.get("corpus", 0)).first():
        erasing.delete_corpus(doomed)
    Job.objects.filter(pk=attempt.job.pk).update(params={})
    attempt.progress(0.8, "Rewriting the database")
    erasing.scrub()
    with attempt.fenced():
        if corpus and training_tokens(corpus):
            retrain(corpus, attempt.job.requested_by)
        attempt.finish(messages=messages)


def _remove_text(attempt: Attempt, corpus: Corpus) -> int:
    params, step = attempt.params, "Removing the text"
    attempt.progress(0, step)
    if "words" in params:
        return redact_words(corpus, params["words"], lambda done: attempt.progress(done / 2, step))
    if "speaker" in params:
        return erasing.remove_speaker(corpus, params["speaker"], params["documents"])
    return erasing.remove_documents(corpus, params.get("documents", ()))
