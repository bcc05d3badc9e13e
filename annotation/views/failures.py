"""Shows a service's refusal as a message on the page that the person came from.

Also gives a page to the empty answer that a button's address gets when it is opened like a link.
"""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from annotation.errors import USER_ERRORS


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, USER_ERRORS):
            return None
        origin = request.headers.get("Referer", "")
        if request.method == "POST" and url_has_allowed_host_and_scheme(origin, request.get_host()):
            messages.error(request, str(error))
            return redirect(origin)
        return render(request, "400.html", {"reason": str(error)}, status=400)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Pressing a button after the sign-in has expired leads here, by way of signing in.
        if response.status_code == 405 and request.method == "GET" and not response.content:
            page = render(request, "405.html", status=405)
            page["Allow"] = response["Allow"]
            return page
        return response
