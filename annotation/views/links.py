"""The pages behind invitation and password-reset links."""

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from annotation.services import links
from annotation.views.signing_in import AccountForm

BACKEND = "django.contrib.auth.backends.ModelBackend"


def full_address(request: HttpRequest, path: str) -> str:
    """The address under which other people reach this path."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


@login_not_required
@never_cache
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    link = links.valid_link(secret)
    if link is None or link.resets:
        return render(request, "team/dead_link.html", status=404)
    form = AccountForm(request.POST or None)
    if request.method == "POST" and isinstance(request.user, User):
        links.accept_invitation(link, request.user)
    elif form.is_valid():
        person = form.save(commit=False)
        links.accept_invitation(link, person)
        login(request, person, BACKEND)
    else:
        return render(request, "team/invitation.html", {"link": link, "form": form})
    return redirect("corpus", link.corpus.slug) if link.corpus else redirect("corpora")


@login_not_required
@never_cache
def reset_password(request: HttpRequest, secret: str) -> HttpResponse:
    link = links.valid_link(secret)
    if link is None or link.resets is None:
        return render(request, "team/dead_link.html", status=404)
    form = SetPasswordForm(link.resets, request.POST or None)
    if not form.is_valid():
        return render(request, "team/reset_password.html", {"link": link, "form": form})
    links.reset_password(link, link.resets, form.cleaned_data["new_password1"])
    login(request, link.resets, BACKEND)
    return redirect("corpora")
