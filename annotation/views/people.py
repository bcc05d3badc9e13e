"""The site admin's list of accounts."""

from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotation.errors import Refusal
from annotation.models import Link
from annotation.policies import require_admin
from annotation.services import accounts, links
from annotation.views.links import full_address
from annotation.views.request import SignedIn


@never_cache
def people(request: SignedIn) -> HttpResponse:
    require_admin(request.user)
    if request.method == "POST":
        return _page(request, links.invite(request.user, None))
    return _page(request)


@require_POST
def change_person(request: SignedIn, pk: int) -> HttpResponse:
    require_admin(request.user)
    person = get_object_or_404(User, pk=pk)
    match request.POST.get("action"):
        case "reset":
            return _page(request, links.offer_reset(request.user, person), person)
        case "promote":
            accounts.set_admin(person, True)
        case "demote":
            accounts.set_admin(person, False)
        case "close":
            accounts.close_account(person, request.user)
        case "reopen":
            accounts.reopen_account(person)
        case _:
            raise Refusal("Choose what to do with this account.")
    return redirect("corpora" if person == request.user else "people")


@require_POST
def withdraw_site_invitations(request: SignedIn) -> HttpResponse:
    require_admin(request.user)
    Link.objects.filter(corpus=None, resets=None).delete()
    return redirect("people")


def _page(request: SignedIn, path: str = "", resets: User | None = None) -> HttpResponse:
    everyone = User.objects.order_by("-is_active", "username")
    context = {
        "page": Paginator(everyone.prefetch_related("memberships__corpus"), 100).get_page(
            request.GET.get("page")
        ),
        "invitations": Link.objects.filter(corpus=None, resets=None, expires__gt=timezone.now()),
        "address": path and full_address(request, path),
        "resets": resets,
    }
    return render(request, "team/people.html", context)
