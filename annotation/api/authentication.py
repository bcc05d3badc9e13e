"""Signs scripts in with a personal token: `Authorization: Bearer TOKEN`."""

from django.contrib.auth.models import User
from rest_framework import authentication, exceptions

from annotation.models import ApiToken
from annotation.models.people import digest_of


class TokenAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        tokens = ApiToken.objects.select_related("person").filter(person__is_active=True)
        if token := tokens.filter(digest=digest_of(key)).first():
            return token.person, token
        raise exceptions.AuthenticationFailed("This token is unknown or has been revoked.")
