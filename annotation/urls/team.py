"""Routes of people, assignments, curation and quality."""

from django.urls import path

from annotation.api import curation as curation_api
from annotation.views import (
    account,
    corpus_settings,
    curation,
    dashboard,
    links,
    members,
    next_work,
    people,
    quality,
    questions,
)

site = [
    path("account/", account.account, name="account"),
    path("account/tokens/<int:pk>/revoke/", account.revoke_token, name="revoke-token"),
    path("people/", people.people, name="people"),
    path("people/<int:pk>/", people.change_person, name="change-person"),
    path("people/withdraw/", people.withdraw_site_invitations, name="withdraw-site-invitations"),
    path("invitation/<secret>/", links.invitation, name="invitation"),
    path("new-password/<secret>/", links.reset_password, name="reset-password"),
]
pages = [
    path("continue/", next_work.continue_work, name="continue"),
    path("curation/", curation.queue, name="curation"),
    path("curation/<int:pk>/", curation.curate, name="curate"),
    path("questions/<int:pk>/answer/", questions.answer, name="answer"),
    path("questions/<int:pk>/read/", questions.read_question, name="read-question"),
    path("answers/", questions.answers, name="answers"),
    path("team/", dashboard.dashboard, name="team"),
    path("team/documents/<int:pk>/", dashboard.assign, name="assign"),
    path("team/quality/", quality.quality, name="quality"),
    path("team/audit/", quality.audit, name="audit"),
    path("team/members/", members.members, name="members"),
    path("team/members/add/", members.add_member, name="add-member"),
    path("team/members/<int:pk>/", members.change_member, name="change-member"),
    path("team/invitations/<int:pk>/", members.withdraw_invitation, name="withdraw-invitation"),
    path("team/settings/", corpus_settings.corpus_settings, name="corpus-settings"),
    path("team/settings/single/", corpus_settings.accept_single, name="accept-single"),
]
api = [
    path("curation/<int:pk>/", curation_api.passage, name="api-curation"),
    path("curation/<int:pk>/next/", curation_api.following, name="api-next-curation"),
    path("answers/", curation_api.unread_answers, name="api-unread-answers"),
]
