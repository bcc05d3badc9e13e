"""A corpus's name and language, and how its annotation is checked."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from annotation.models import Corpus, Role
from annotation.policies import corpus_for
from annotation.services import sampling
from annotation.views.corpora import CorpusForm
from annotation.views.request import SignedIn


class SettingsForm(CorpusForm):
    double = forms.FloatField(
        label="Passages to annotate twice, in percent",
        min_value=0,
        max_value=100,
        help_text="Two people annotate these without seeing each other's work. Where they agree, "
        "that is gold; a curator settles the rest. It gives you the agreement figures.",
    )
    blind = forms.FloatField(
        label="Blind passages, in percent",
        min_value=0,
        max_value=100,
        help_text="These come without suggestions. They show how far suggestions sway people.",
    )


def corpus_settings(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    current = {
        "name": corpus.name,
        "language": corpus.language,
        "double": f"{corpus.double_share * 100:g}",
        "blind": f"{corpus.blind_share * 100:g}",
    }
    form = SettingsForm(request.POST or None, initial=current)
    if form.is_valid():
        data = form.cleaned_data
        Corpus.objects.filter(pk=corpus.pk).update(name=data["name"], language=data["language"])
        sampling.set_shares(corpus, double=data["double"] / 100, blind=data["blind"] / 100)
        messages.success(request, "The settings are saved.")
        return redirect("corpus-settings", slug)
    context = {"corpus": corpus, "form": form, "lacking": sampling.lacking_a_second(corpus).count()}
    return render(request, "team/settings.html", context)


@require_POST
def accept_single(request: SignedIn, slug: str) -> HttpResponse:
    count = sampling.accept_single(corpus_for(request.user, slug, Role.MANAGER))
    messages.success(request, f"One annotation now counts in {count} passage{pluralize(count)}.")
    return redirect("corpus-settings", slug)
