"""A corpus's training settings and its standard-language texts."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation.models import Corpus, Role
from annotation.policies import corpus_for
from annotation.services import standard_texts
from annotation.views.query import cleaned
from annotation.views.request import SignedIn
from engine import SYSTEMS
from engine.retraining.schedule import LEAST_NEW_TOKENS


class TrainingForm(forms.Form):
    system = forms.ChoiceField(
        choices=[(name, f"{name}: {system.description}") for name, system in SYSTEMS.items()],
        widget=forms.RadioSelect,
        help_text="A model of a new system also goes live only if it is no worse.",
    )
    retraining = forms.ChoiceField(
        label="Retrain", choices=Corpus.Retraining.choices, widget=forms.RadioSelect
    )
    retraining_growth = forms.IntegerField(
        label="Growth that starts a training, in percent",
        min_value=0,
        max_value=1000,
        help_text=f"Of the gold at the last training, and at least {LEAST_NEW_TOKENS} tokens.",
    )
    passage_order = forms.ChoiceField(
        label="Which training passages to hand out first",
        choices=Corpus.Order.choices,
        widget=forms.RadioSelect,
        help_text="Each training ranks the passages by how many frequent spellings they would add "
        "to the gold. Dev and test passages always come in random order.",
    )


class TextForm(forms.Form):
    text = forms.FileField(allow_empty_file=True)


def training(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    initial = {name: getattr(corpus, name) for name in TrainingForm.base_fields}
    form = TrainingForm(request.POST or None, initial=initial)
    if form.is_valid():
        Corpus.objects.filter(pk=corpus.pk).update(**form.cleaned_data)
        messages.success(request, "Saved. The settings hold from the next training on.")
        return redirect("training", slug)
    context = {
        "corpus": corpus,
        "form": form,
        "texts": corpus.standard_texts.order_by("pk"),
        "megabytes": standard_texts.MAX_MEGABYTES,
    }
    return render(request, "learning/training.html", context)


@require_POST
def add_text(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    text = standard_texts.add_text(corpus, cleaned(TextForm(request.POST, request.FILES))["text"])
    messages.success(request, f"Added {text.name}. The next training uses it.")
    return redirect("training", slug)


@require_POST
def remove_text(request: SignedIn, slug: str, pk: int) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    standard_texts.remove_text(get_object_or_404(corpus.standard_texts, pk=pk))
    messages.success(request, "Removed. Models that have learned from it keep what they learned.")
    return redirect("training", slug)
