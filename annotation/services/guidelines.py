"""Changes a corpus's guidelines."""

from annotation.models import Corpus
from annotation.selectors.guidelines import fingerprint


def change_guidelines(corpus: Corpus, text: str, based_on: str) -> bool:
    """Save, unless the guidelines are no longer those with the fingerprint `based_on`."""
    if text == corpus.guidelines:
        return True
    unchanged = Corpus.objects.filter(pk=corpus.pk, guidelines=corpus.guidelines)
    return fingerprint(corpus.guidelines) == based_on and bool(unchanged.update(guidelines=text))
