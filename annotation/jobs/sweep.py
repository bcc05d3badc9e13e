"""The periodic sweep: everything that has to happen without a click."""

from annotation.models import Pulse
from annotation.services import jobs, normalizing, quality, retraining, tidying
from annotation.services.pulses import record_pulse


def sweep() -> None:
    record_pulse(Pulse.SWEEP, Pulse.SWEEP)
    jobs.recover()
    quality.forecast_if_needed()
    tidying.tidy_if_needed()
    normalizing.tend()
    retraining.retrain_where_due()
