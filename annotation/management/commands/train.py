"""`train`: retrain a corpus's model."""

from typing import Any

from annotation.management.base import CorpusCommand, find_corpus, run_here
from annotation.services.retraining import retrain


class Command(CorpusCommand):
    help = "Retrain the corpus's model on its gold, evaluate it, and print the result."

    def handle(self, *args: Any, corpus: str, **options: Any) -> None:
        result = run_here(retrain(find_corpus(corpus), announce=False))
        self.stdout.write(f"Trained model {result['model']}.")
