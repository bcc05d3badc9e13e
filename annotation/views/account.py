"""A person's own password and API tokens."""

from django import forms
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotation.services.accounts import create_api_token
from annotation.views.request import SignedIn


class TokenForm(forms.Form):
    name = forms.CharField(max_length=100, label="What the token is for")


@never_cache
def account(request: SignedIn) -> HttpResponse:
    wants_token = "name" in request.POST
    token_form = TokenForm(request.POST if wants_token else None)
    password_form = PasswordChangeForm(request.user, None if wants_token else request.POST or None)
    if password_form.is_valid():
        update_session_auth_hash(request, password_form.save())
        request.user.reset_links.all().delete()
        messages.success(request, "Your password is changed, and other browsers are signed out.")
        return redirect("account")
    secret = None
    if token_form.is_valid():
        secret = create_api_token(request.user, token_form.cleaned_data["name"])
        token_form = TokenForm()
    context = {
        "password_form": password_form,
        "token_form": token_form,
        "secret": secret,
        "tokens": request.user.api_tokens.order_by("pk"),
    }
    return render(request, "team/account.html", context)


@require_POST
def revoke_token(request: SignedIn, pk: int) -> HttpResponse:
    get_object_or_404(request.user.api_tokens, pk=pk).delete()
    messages.success(request, "The token no longer works.")
    return redirect("account")
