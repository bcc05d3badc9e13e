"""The charts of an evaluation report."""

from typing import Any

from annotation.views.charts import Chart

CURVE_POINTS = 100


def learning_chart(curve: list[dict[str, Any]]) -> Chart | None:
    if len(curve) < 2:
        return None
    points = curve[:: -(len(curve) // CURVE_POINTS + 1)][::-1]
    return Chart(
        "Learning curve: each model as it was scored when it was trained",
        "Tokens of training gold",
        "Accuracy, %",
        [point["training_tokens"] for point in points],
        {
            "Model": [point["accuracy"] for point in points],
            "Lookup": [point["lookup_accuracy"] for point in points],
        },
        digits=2,
    )


def familiarity_chart(groups: list[dict[str, Any]]) -> Chart:
    return Chart(
        "Accuracy by what the training gold says of a spelling",
        "Spelling",
        "Accuracy, %",
        [group["name"] for group in groups],
        {
            "Model": [group["accuracy"] for group in groups],
            "Lookup": [group["lookup_accuracy"] for group in groups],
        },
        kind="bar",
    )


def calibration_chart(bins: list[dict[str, Any]]) -> Chart:
    claimed = [round(100 * item["confidence"], 1) for item in bins]
    return Chart(
        "Calibration: how often the model is right when it is this sure",
        "Confidence, %",
        "Right, %",
        claimed,
        {"Model": [item["accuracy"] for item in bins], "Perfectly calibrated": claimed},
        guides=["Perfectly calibrated"],
    )


def doubt_chart(points: list[dict[str, Any]], chosen: dict[str, Any]) -> Chart:
    distinct = {round(point["stopped"], 1): point["caught"] for point in points}
    stopped = list(distinct)
    return Chart(
        "Errors caught against words stopped at; the ring is the corpus's threshold",
        "Words stopped at, %",
        "Errors caught, %",
        stopped,
        {"Least sure first": list(distinct.values()), "At random": stopped},
        guides=["At random"],
        ring=stopped.index(round(chosen["stopped"], 1)),
    )
