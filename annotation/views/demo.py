"""One click to the demo."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from annotation.policies import require_admin
from annotation.services.demo import open_demo
from annotation.views.request import SignedIn


@require_POST
def demo(request: SignedIn) -> HttpResponse:
    require_admin(request.user)
    return redirect("corpus", open_demo(request.user).slug)
