"""Routes of signing in and of the corpora themselves."""

from django.contrib.auth.views import LogoutView
from django.urls import URLPattern, path

from annotation.views import corpora, signing_in

site = [
    path("", corpora.corpora, name="corpora"),
    path("new/", corpora.new_corpus, name="new-corpus"),
    path("sign-in/", signing_in.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("first-admin/<token>/", signing_in.first_admin, name="first-admin"),
]
pages = [path("", corpora.overview, name="corpus")]
api: list[URLPattern] = []
