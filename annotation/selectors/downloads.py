"""The stored files that a person may download."""

from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.http import FileResponse, Http404

from annotation.models import Corpus, Job


def may_download(job: Job, person: User) -> bool:
    """One person's versions were filtered for whoever asked, so they are for that reader alone."""
    personal = job.params.get("selection", {}).get("person")
    return "file" in job.result and (not personal or job.requested_by_id == person.pk)


def download(corpus: Corpus, job_id: int, person: User) -> FileResponse:
    job = corpus.jobs.filter(pk=job_id, state=Job.State.DONE).first()
    if not (job and may_download(job, person) and default_storage.exists(job.result["file"])):
        raise Http404
    file = default_storage.open(job.result["file"])
    response = FileResponse(file, as_attachment=True, filename=job.result["name"])
    response["Cache-Control"] = "private, no-store"
    return response
