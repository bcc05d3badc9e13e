"""Signing in, and creating the first admin."""

from typing import Any

from django.contrib.auth import login, views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import UserCreationForm
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare

from annotation.services.accounts import first_admin_token


class AccountForm(UserCreationForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["username"].help_text = "Colleagues see it beside your work. No spaces."
        self.fields["password2"].help_text = ""


class SignIn(views.LoginView):
    template_name = "site/sign_in.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(no_admin=first_admin_token() is not None, **kwargs)


@login_not_required
@transaction.atomic
def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    expected = first_admin_token()
    if expected is None:
        return redirect("corpora")
    if not constant_time_compare(token, expected):
        raise Http404
    form = AccountForm(request.POST or None)
    if form.is_valid():
        form.instance.is_superuser = True
        login(request, form.save(), "django.contrib.auth.backends.ModelBackend")
        return redirect("corpora")
    return render(request, "site/first_admin.html", {"form": form})
