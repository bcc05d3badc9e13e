"""What the editor's browser tests share: opening it, reading it, and a model with set answers."""

from django.core.management import call_command
from django.urls import reverse
from playwright.sync_api import expect

from annotation.models import Corpus, Gold, Suggestion
from engine.core import suggestions


def open_editor(open_as, person, message, query="", **options):
    path = reverse("passage", args=[message.corpus.slug, message.passage_id])
    page = open_as(person, path + query, **options)
    ready(page)
    return page


def ready(page):
    expect(page.locator(".unit.cursor")).to_be_visible()
    expect(page.locator("#entry")).to_be_focused()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def write(page, text):
    """Type text in which a tab is the Tab key and a line break is Enter."""
    first, *others = text.split("\t")
    page.keyboard.type(first)
    for piece in others:
        page.keyboard.press("Tab")
        page.keyboard.type(piece)


def targets(page, message):
    return page.locator(f'.message[data-id="{message.pk}"] .target')


def cursor(page):
    return page.locator(".unit.cursor .source")


def saved(page):
    """Once the corpus's last message is saved, the editor gives way to another page."""
    expect(page.locator("#save-state:not([data-state=saved])")).to_have_count(0)


def gold_units(message):
    gold = Gold.objects.filter(message=message).first()
    return gold and gold.revision.units


def gold(message):
    """The (source, target) pairs of the message's gold, or None."""
    units = gold_units(message)
    return units and [(" ".join(message.tokens[u.start : u.end]), u.target) for u in units]


def suggestion(start, readings, end=None, parts=()):
    """`readings` is a sure target, or {target: probability}."""
    pairs = readings.items() if isinstance(readings, dict) else [(readings, 0.99)]
    candidates = tuple(suggestions.Candidate(*pair) for pair in pairs)
    return suggestions.Suggestion(start, end or start + 1, candidates, parts)


def suggest(message, *readings):
    """Store suggestions as an imported file brings them: one per token, or a ready one."""
    units = [
        reading if isinstance(reading, suggestions.Suggestion) else suggestion(at, reading)
        for at, reading in enumerate(readings)
    ]
    Suggestion.objects.create(message=message, units=units)


def train(corpus):
    """Train the corpus's system in this process, and make the model the live one."""
    call_command("train", corpus=corpus.slug)
    latest = corpus.model_versions.latest("number")
    Corpus.objects.filter(pk=corpus.pk).update(live_model=latest)
