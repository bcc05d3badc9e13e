"""`train`: retrain a corpus's model."""

from typing import Any

from annotation.management.base import CorpusCommand, find_corpus, run_here
from annotation.models import ModelVersion
from annotation.services.retraining import retrain
from engine.evaluation.scores import LABELS

SCORES = ("accuracy", "error_reduction", "character_error_rate", "bleu")
SYSTEMS = {"model": "Model", "lookup": "Lookup", "leave_as_is": "Leave as is"}


class Command(CorpusCommand):
    help = "Retrain the corpus's model on its gold, evaluate it, and print the result."

    def handle(self, *args: Any, corpus: str, **options: Any) -> None:
        found = find_corpus(corpus)
        result = run_here(retrain(found, announce=False))
        version = found.model_versions.get(number=result["model"])
        self.stdout.write(
            f"Model {version.number} ({version.manifest['system']}) learned from "
            f"{version.tokens:,} tokens in {version.manifest['training_seconds']:.0f} s.\n"
            f"It is {'live' if result['live'] else 'held back'}. {version.verdict}\n\n"
            + _scores(version)
        )


def _scores(version: ModelVersion) -> str:
    evaluation = version.evaluation
    if not evaluation.report:
        return "There is no dev or test gold to score it on yet."
    scores = evaluation.report["scores"]
    accuracy = scores["model"]["accuracy"]
    return "\n".join(
        [
            f"On {evaluation.tokens:,} tokens ({evaluation.get_basis_display()}), in percent:",
            " " * 22 + "".join(f"{label:>13}" for label in SYSTEMS.values()),
            *(
                f"{LABELS[name]:22}" + "".join(f"{scores[s][name]['value']:13.2f}" for s in SYSTEMS)
                for name in SCORES
            ),
            f"The model's accuracy is between {accuracy['low']:.2f} and {accuracy['high']:.2f}.",
            f"Method: {evaluation.report['signature']}.",
        ]
    )
