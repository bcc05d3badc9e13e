"""Celery's entry points."""

from celery import shared_task

from annotation.jobs import runner, sweep


@shared_task(name="annotation.run_job")
def run_job(job_id: int) -> None:
    runner.run_job(job_id)


@shared_task(name="annotation.sweep")
def run_sweep() -> None:
    sweep.sweep()
