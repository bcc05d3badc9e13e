"""Gets the live model's suggestions under way for the editor, which never depends on them."""

from contextlib import suppress

from django.contrib.auth.models import User

from annotation.errors import Refusal
from annotation.models import Corpus, Message, Passage
from annotation.selectors.editor_feed import lacking_suggestions
from annotation.selectors.proposals import Choice, Proposal, Proposer
from annotation.services.suggesting import ask, presuggest
from engine.core.suggestions import Suggestion

AHEAD = 2
ASK_SECONDS = 4


def prepare(corpus: Corpus, passage: Passage) -> None:
    if corpus.live_model_id:
        presuggest(corpus, lacking_suggestions(corpus, passage, AHEAD))


def propose_merged(
    corpus: Corpus, person: User, message: Message, start: int, end: int
) -> Proposal | None:
    """For tokens that a person has merged. Without the engine: memory, then their concatenation."""
    if not start < end <= message.token_count:
        raise Refusal("The message has no such tokens.")
    if message.passage.blind:
        return None
    tokens = message.tokens
    source = " ".join(tokens[start:end])
    suggestion, model = Suggestion(start, end, ()), corpus.live_model
    if model:
        with suppress(Refusal):
            merged = [*tokens[:start], source, *tokens[end:]]
            (answer,) = ask(model, [merged], merges=False, seconds=ASK_SECONDS)
            suggestion = Suggestion(start, end, answer[start].candidates)
    proposer = Proposer(corpus, person.pk, [source])
    proposal = proposer.propose(source, suggestion, model.number if model else None)
    proposal["merge"] = False
    # An engine that knows nothing better hands the source back, which would undo the merge.
    choices: dict[str, Choice] = {}
    for choice in proposal["candidates"]:
        if choice["target"] == source and not choice["gold"]:
            choice["target"] = "".join(tokens[start:end])
        choices.setdefault(choice["target"], choice)
    proposal["candidates"] = list(choices.values())
    return proposal
