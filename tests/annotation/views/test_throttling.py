"""Guessing a password is throttled, without locking its owner out from elsewhere."""

from django.conf import settings

from tests.cast import PASSWORD


def test_too_many_wrong_passwords_lock_that_address_out(client, annotator):
    def sign_in(password, address="192.0.2.1", **headers):
        form = {"username": "annotator", "password": password}
        return client.post("/sign-in/", form, REMOTE_ADDR=address, headers=headers).status_code

    answers = [sign_in("wrong") for _ in range(settings.AXES_FAILURE_LIMIT)]
    assert answers[-2:] == [200, 429]
    assert sign_in(PASSWORD) == 429
    assert sign_in(PASSWORD, **{"X-Forwarded-For": "192.0.2.9"}) == 429
    assert sign_in(PASSWORD, address="192.0.2.2") == 302
