"""Decides whether a new model goes live. Test gold has no say in it."""

from collections.abc import Callable, Mapping

import engine
from annotation.jobs.loading import read_model, suggest_all
from annotation.models import Evaluation, ModelVersion
from annotation.selectors.training import Examples, GoldData, possibly_seen
from engine.retraining.promotion import ENOUGH_DEV_TOKENS, TokensRight, Trial, tokens_right

FEW_TOKENS = 50

Verdict = tuple[bool, str]


def judge(
    model: engine.Model,
    estimates: TokensRight,
    live: ModelVersion | None,
    data: GoldData,
    tick: Callable[[float], None],
) -> Verdict:
    """`estimates` are the new model's cross-fitted ones by revision id, if it has any."""
    if live is None:
        return True, "It went live at once, since there was no live model to compare it with."
    try:
        rival = read_model(live.folder)
    except (engine.ModelError, FileNotFoundError):
        return True, f"Model {live.number}, which was live, no longer loads."

    def by_revision(examples: Examples, without: set[int]) -> Examples:
        return {data.revisions[pk]: e for pk, e in examples.items() if pk not in without}

    def scored(system: engine.Model, gold: Mapping[int, engine.Example]) -> dict[int, int]:
        return tokens_right(gold, suggest_all(system, (e.tokens for e in gold.values()), tick))

    dev = by_revision(data.unseen(data.dev), possibly_seen(live) if live.uploaded else set())
    new_right, live_right = scored(model, dev), scored(rival, dev)
    on_dev = Trial.of(dev, new_right, live_right)
    if on_dev.tokens >= ENOUGH_DEV_TOKENS:
        return _verdict(on_dev, live, "dev gold")

    stored = Evaluation.objects.filter(model=live).values_list("estimates", flat=True).first()
    if estimates and stored:
        live_right |= dict(stored)
    elif estimates:
        live_right |= scored(rival, by_revision(data.train, possibly_seen(live)))
    trial = Trial.of(dev | by_revision(data.train, set()), {**new_right, **estimates}, live_right)
    # A tie on a few words must not cost a corpus its starting model.
    if trial.passed and trial.tokens < (FEW_TOKENS if live.uploaded else 1):
        return _without_trial(model, live)
    if trial.tokens > on_dev.tokens:
        return _verdict(
            trial, live, "held-out gold, with cross-fitted estimates for want of dev gold"
        )
    return _verdict(trial, live, "dev gold")


def _verdict(trial: Trial, live: ModelVersion, gold: str) -> Verdict:
    new, old = (f"{100 * right / trial.tokens:.2f} %" for right in (trial.new, trial.live))
    since = " Only gold made here since the upload counts." if live.uploaded else ""
    return trial.passed, (
        f"It got {new} right and model {live.number} got {old}, "
        f"on {trial.tokens:,} tokens of {gold}.{since}"
    )


def _without_trial(model: engine.Model, live: ModelVersion) -> Verdict:
    reason = f"There is too little gold to compare it fairly with model {live.number}"
    if model.manifest["system"] != live.manifest["system"]:
        return False, f"{reason}, which is of another system."
    if model.manifest["data"]["tokens"] < live.tokens:
        return False, f"{reason}, which learned from more gold."
    return True, f"{reason}; it is the same system and learned from no less gold."
