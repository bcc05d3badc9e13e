"""Turns a wrong setting or an unusable database into a message for the person at the terminal."""

import contextlib
from collections.abc import Iterator

from annotation.errors import Refusal


@contextlib.contextmanager
def django_errors_as_refusals() -> Iterator[None]:
    from django.core.exceptions import ImproperlyConfigured
    from django.db import DatabaseError, IntegrityError

    try:
        yield
    except ImproperlyConfigured as error:
        raise Refusal(str(error)) from None
    except IntegrityError:
        raise  # A fault of ours, whose traceback is wanted.
    except DatabaseError as error:
        reason = str(error).partition("\n")[0]
        raise Refusal(f"The database cannot be used: {reason}") from None
