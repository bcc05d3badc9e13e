"""A corpus's members, their roles, and the links that let them in."""

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotation.errors import Refusal
from annotation.models import Corpus, Role
from annotation.policies import corpus_for, require_admin
from annotation.services import links
from annotation.services.members import set_role
from annotation.views.links import full_address
from annotation.views.request import SignedIn


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=int)


class InvitationForm(RoleForm):
    note = forms.CharField(max_length=100, required=False, label="For whom (a note to yourself)")


@never_cache
def members(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        return _page(request, corpus, path=links.invite(request.user, corpus, **form.cleaned_data))
    return _page(request, corpus, form=form)


@require_POST
def change_member(request: SignedIn, slug: str, pk: int) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    person = get_object_or_404(User, pk=pk, memberships__corpus=corpus)
    match request.POST.get("action"):
        case "reset":
            return _page(request, corpus, links.offer_reset(request.user, person), person)
        case "remove":
            set_role(corpus, person, None, request.user)
            messages.success(request, f"{person.username} is removed. Their work stays.")
        case _:
            role = _chosen_role(request)
            set_role(corpus, person, role, request.user)
            messages.success(request, f"{person.username} now has the role of {role.name.lower()}.")
    stepped_down = person == request.user and not person.is_superuser
    return redirect("corpora") if stepped_down else redirect("members", slug)


@require_POST
def add_member(request: SignedIn, slug: str) -> HttpResponse:
    """For admins alone: a manager could add an account in order to reset its password."""
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    require_admin(request.user)
    person = get_object_or_404(User, username=request.POST.get("person"), is_active=True)
    set_role(corpus, person, _chosen_role(request), request.user)
    return redirect("members", slug)


@require_POST
def withdraw_invitation(request: SignedIn, slug: str, pk: int) -> HttpResponse:
    corpus_for(request.user, slug, Role.MANAGER).invitations.filter(pk=pk).delete()
    return redirect("members", slug)


def _chosen_role(request: SignedIn) -> Role:
    form = RoleForm(request.POST)
    if not form.is_valid():
        raise Refusal("Choose a role: annotator, curator or manager.")
    return Role(form.cleaned_data["role"])


def _page(
    request: SignedIn,
    corpus: Corpus,
    path: str = "",
    resets: User | None = None,
    form: InvitationForm | None = None,
) -> HttpResponse:
    others = User.objects.filter(is_active=True).exclude(memberships__corpus=corpus)
    context = {
        "corpus": corpus,
        "memberships": corpus.memberships.select_related("person").order_by("person__username"),
        "invitations": corpus.invitations.filter(expires__gt=timezone.now()).order_by("pk"),
        "others": others.order_by("username") if request.user.is_superuser else (),
        "roles": Role.choices,
        "form": form or InvitationForm(),
        "address": path and full_address(request, path),
        "resets": resets,
    }
    return render(request, "team/members.html", context)
