"""Reads the fields of an address or a small form that a page has filled in itself."""

from typing import Any

from django import forms

from annotation.errors import Refusal


class Id(forms.IntegerField):
    def __init__(self, *, required: bool = False) -> None:
        super().__init__(required=required, min_value=0, max_value=2**63 - 1)


def cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        field, errors = next(iter(form.errors.items()))
        raise Refusal(f"{field}: {errors[0]}")
    return form.cleaned_data
