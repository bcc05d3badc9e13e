"""The type of a request that has passed the sign-in middleware."""

from django.contrib.auth.models import User
from django.http import HttpRequest


class SignedIn(HttpRequest):
    user: User
