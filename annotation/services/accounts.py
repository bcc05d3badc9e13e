"""The first admin, made through a one-time link so that there is never a default password."""

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.crypto import salted_hmac


def first_admin_token() -> str | None:
    """The link's secret, which stops working as soon as an admin exists."""
    if User.objects.filter(is_superuser=True, is_active=True).exists():
        return None
    return salted_hmac("first admin", str(User.objects.count()), algorithm="sha256").hexdigest()[
        :32
    ]


def first_admin_path() -> str | None:
    token = first_admin_token()
    return token and reverse("first-admin", args=[token])
