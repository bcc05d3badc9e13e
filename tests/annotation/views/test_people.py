from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from annotation.errors import Refusal
from annotation.models import ApiToken, Corpus, Gold, Link, Role
from annotation.services import accounts, links
from annotation.services.assignments import next_passage, reserve
from annotation.services.members import set_role
from tests.cast import PASSWORD, annotate, import_text, person

NEW = "quite another password"


@pytest.fixture
def other_corpus(db):
    return Corpus.objects.create(slug="other", name="Other")


def sign_up(path, name="anna"):
    return Client().post(path, {"username": name, "password1": NEW, "password2": NEW})


def set_password(path):
    return Client().post(path, {"new_password1": NEW, "new_password2": NEW})


def test_an_invitation_works_once_and_is_stored_hashed(client, corpus, manager):
    client.force_login(manager)
    made = client.post("/c/chats/team/members/", {"role": Role.CURATOR, "note": "Anna"})
    path = urlsplit(made.context["address"]).path
    assert path.split("/")[2] not in str(Link.objects.values().get())
    assert "already exists" in sign_up(path, "Manager").text
    assert sign_up(path).url == "/c/chats/"
    assert corpus.memberships.get(person__username="anna").role == Role.CURATOR
    assert sign_up(path, "berta").status_code == 404


def test_an_invitation_adds_an_account_but_never_lowers_its_role(client, corpus, manager, outsider):
    for invited, role in (outsider, Role.ANNOTATOR), (manager, Role.MANAGER):
        client.force_login(invited)
        client.post(links.invite(manager, corpus, Role.ANNOTATOR))
        assert corpus.memberships.get(person=invited).role == role


def test_an_invitation_ends_with_time_or_with_its_issuers_role(corpus, manager, admin):
    expired = links.invite(manager, corpus, Role.ANNOTATOR)
    Link.objects.update(expires=timezone.now())
    assert sign_up(expired).status_code == 404
    way_back = links.invite(manager, corpus, Role.MANAGER)
    set_role(corpus, manager, None, admin)
    assert sign_up(way_back).status_code == 404


def test_a_reset_ends_the_old_password_sessions_and_tokens(client, manager, annotator):
    client.force_login(annotator)
    accounts.create_api_token(annotator, "script")
    replaced, path = links.offer_reset(manager, annotator), links.offer_reset(manager, annotator)
    assert set_password(replaced).status_code == 404
    assert sign_up(path.replace("new-password", "invitation")).status_code == 404
    assert set_password(path).status_code == 302
    assert User.objects.get(pk=annotator.pk).check_password(NEW)
    assert client.get("/").status_code == 302
    assert not ApiToken.objects.exists()
    assert set_password(path).status_code == 404


def test_a_manager_cannot_take_over_an_account_with_other_rights(
    corpus, other_corpus, manager, admin, annotator, colleague, curator, outsider
):
    corpus.memberships.create(person=admin, role=Role.ANNOTATOR)
    corpus.memberships.filter(person=curator).update(role=Role.MANAGER)
    other_corpus.memberships.create(person=colleague, role=Role.ANNOTATOR)
    for target in admin, curator, colleague, outsider:
        with pytest.raises(Refusal, match="Only a site admin"):
            links.offer_reset(manager, target)
    made_earlier = links.offer_reset(manager, annotator)
    accounts.set_admin(annotator, True)
    assert set_password(made_earlier).status_code == 404


def test_the_dashboard_names_an_admin_who_is_no_member_as_such(client, corpus):
    admin = person("root", is_superuser=True)
    annotate(admin, import_text(corpus, "a")[0], "x")
    client.force_login(admin)
    assert "<td>Site admin</td>" in client.get("/c/chats/team/").text


def test_a_removed_member_loses_access_and_their_work_stays(
    client, corpus, manager, annotator, colleague
):
    done, _ = import_text(corpus, "a\nb")
    reserve(done.document, [annotator])
    next_passage(corpus, annotator)
    annotate(annotator, done, "x")
    client.force_login(manager)
    client.post(f"/c/chats/team/members/{annotator.pk}/", {"action": "remove"})
    people = client.get("/c/chats/team/").context["people"]
    assert [(p.name, p.role, p.annotated) for p in people if p.annotated] == [("annotator", "", 1)]
    assert Gold.objects.get().revision.author == annotator
    assert next_passage(corpus, colleague) == done.passage
    client.force_login(annotator)
    assert client.get("/c/chats/").status_code == 404


def test_the_last_manager_and_the_last_admin_stay(corpus, manager, curator, admin):
    for role in None, Role.CURATOR:
        with pytest.raises(Refusal, match="needs a manager"):
            set_role(corpus, manager, role, manager)
    set_role(corpus, curator, Role.MANAGER, manager)
    set_role(corpus, manager, None, manager)
    with pytest.raises(Refusal, match="needs an admin"):
        accounts.set_admin(admin, False)
    with pytest.raises(Refusal, match="needs an admin"):
        accounts.close_account(admin, admin)


def test_a_closed_account_has_no_way_in(client, admin, annotator):
    client.force_login(admin)
    path = links.offer_reset(admin, annotator)
    client.post(f"/people/{annotator.pk}/", {"action": "close"})
    assert set_password(path).status_code == 404
    credentials = {"username": "annotator", "password": PASSWORD}
    assert Client().post("/sign-in/", credentials).status_code == 200
    client.post(f"/people/{annotator.pk}/", {"action": "reopen"})
    assert Client().post("/sign-in/", credentials).status_code == 302


def test_a_token_works_until_its_owner_revokes_it(client, annotator, colleague):
    client.force_login(annotator)
    secret = client.post("/account/", {"name": "script"}).context["secret"]
    script = Client(headers={"Authorization": f"Bearer {secret}"})
    revoke = f"/account/tokens/{ApiToken.objects.get().pk}/revoke/"
    assert secret not in client.get("/account/").text
    client.force_login(colleague)
    assert client.post(revoke).status_code == 404
    assert script.get("/api/corpora/chats/answers/").status_code == 200
    client.force_login(annotator)
    client.post(revoke)
    assert script.get("/api/corpora/chats/answers/").status_code == 401


def test_changing_the_password_needs_the_old_one_and_keeps_the_session(client, annotator):
    client.force_login(annotator)
    new = {"new_password1": NEW, "new_password2": NEW}
    assert "incorrectly" in client.post("/account/", new | {"old_password": "wrong"}).text
    client.post("/account/", new | {"old_password": PASSWORD})
    assert User.objects.get(pk=annotator.pk).check_password(NEW)
    assert client.get("/").status_code == 200
