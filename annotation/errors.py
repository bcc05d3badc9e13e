"""The errors whose message is meant for the user."""

from annotation.formats.records import FormatError
from engine import ModelError


class Refusal(Exception):
    """The request cannot be carried out; the message says why and what to do instead."""


USER_ERRORS = (Refusal, FormatError, ModelError)
