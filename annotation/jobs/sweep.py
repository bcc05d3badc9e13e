"""The periodic sweep: everything that has to happen without a click."""

from annotation.models import Pulse
from annotation.services import jobs, tidying
from annotation.services.pulses import record_pulse


def sweep() -> None:
    record_pulse(Pulse.SWEEP, Pulse.SWEEP)
    jobs.recover()
    tidying.tidy_if_needed()
