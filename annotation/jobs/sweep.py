"""The periodic sweep: everything that has to happen without a click."""

from annotation.services import jobs, tidying


def sweep() -> None:
    jobs.recover()
    tidying.tidy_if_needed()
