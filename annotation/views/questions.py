"""Curators answer questions, and those who asked read the answers."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation.errors import Refusal
from annotation.models import Comment, Role
from annotation.policies import corpus_for
from annotation.selectors.curation import answers_for
from annotation.services import questions
from annotation.views.request import SignedIn


class AnswerForm(forms.Form):
    text = forms.CharField(max_length=5000)


class ReadForm(forms.Form):
    up_to = forms.IntegerField()


def _question(request: SignedIn, slug: str, pk: int) -> Comment:
    corpus = corpus_for(request.user, slug, Role.CURATOR)
    return get_object_or_404(Comment, pk=pk, message__corpus=corpus, kind=Comment.Kind.QUESTION)


@require_POST
def answer(request: SignedIn, slug: str, pk: int) -> HttpResponse:
    question, form = _question(request, slug, pk), AnswerForm(request.POST)
    if not form.is_valid():
        raise Refusal("An answer needs some text, of at most 5,000 characters.")
    questions.answer(question, request.user, form.cleaned_data["text"])
    messages.success(request, "The answer is on its way to the person who asked.")
    return redirect("curation", slug)


@require_POST
def read_question(request: SignedIn, slug: str, pk: int) -> HttpResponse:
    questions.stay_out_to_read(_question(request, slug, pk), request.user)
    return redirect("curation", slug)


def answers(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug)
    form = ReadForm(request.POST or None)
    if form.is_valid():
        questions.mark_read(corpus, request.user, form.cleaned_data["up_to"])
        return redirect("answers", slug)
    found = answers_for(corpus, request.user).select_related("author", "answers", "message")
    page = Paginator(found.order_by("-pk"), 30).get_page(request.GET.get("page"))
    return render(request, "team/answers.html", {"corpus": corpus, "page": page})
