"""The form with the choices for importing one file."""

from typing import Any

from django import forms

from annotation.formats.options import FORMATS
from annotation.formats.records import Column
from annotation.models import Split
from annotation.services.importing import Mode
from annotation.services.uploads import Choices

EMOJI_CHOICES = [("", "As they are"), ("symbols", "As symbols"), ("names", "As emojiQ… names")]
_ROLES = {
    "source": "Original word",
    "target": "Normalization",
    "text": "Message text",
    "speaker": "Speaker",
    "time": "Time",
    "date": "Date",
    "language": "Language",
    "document": "Document",
    "message": "Message number",
}


def _select(label: str, choices: list[Any]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, required=False)


class ImportChoicesForm(forms.Form):
    mode = _select("Normalizations become", Mode.choices)
    split = _select(
        "Split",
        [("", "Automatic: 80 % train, 10 % dev, 10 % test")]
        + [(split, f"All {split}") for split in Split.values],
    )
    pseudonymize = forms.TypedChoiceField(
        label="Names, addresses and numbers",
        choices=[("", "Replace in chat exports"), ("yes", "Replace"), ("no", "Keep")],
        coerce="yes".__eq__,
        empty_value=None,
        required=False,
    )
    date_order = _select(
        "Dates", [("", "As the file shows"), ("dmy", "Day first"), ("mdy", "Month first")]
    )
    missing = _select(
        "An empty normalization is",
        [
            ("", "As usual for the format"),
            ("undecided", "Not decided yet"),
            ("unchanged", "The word unchanged"),
            ("empty", "Deliberately empty"),
            ("joined", "Part of the row above"),
        ],
    )
    format = _select("Format", [("", "Recognized"), *FORMATS.items()])
    encoding = forms.CharField(
        required=False, max_length=40, widget=forms.TextInput({"placeholder": "Recognized"})
    )
    header = forms.IntegerField(
        label="Line of the header, or 0 for none", min_value=0, max_value=10**6, required=False
    )
    emoji = _select("Emoji", EMOJI_CHOICES)
    drop_links = forms.BooleanField(label="Leave out links", required=False)

    def choices(self) -> Choices:
        self.is_valid()
        options = dict(self.cleaned_data)
        mode, split = options.pop("mode", ""), options.pop("split", "")
        header = options.pop("header", None)
        columns = self._columns() + ("" if header is None else f",header={header}")
        return Choices(mode or Mode.GOLD, split, options | {"columns": columns})

    def add_columns(self, columns: tuple[Column, ...]) -> list[tuple[Column, forms.BoundField]]:
        """Offer a role for each column of a table, beside the one that was recognized."""
        for column in columns:
            recognized = _ROLES.get(column.role, column.role.capitalize() or "No role")
            self.fields[f"column{column.number}"] = _select(
                column.name or f"Column {column.number}",
                [("", f"{recognized} (automatic)"), *_ROLES.items()],
            )
        return [(column, self[f"column{column.number}"]) for column in columns]

    def _columns(self) -> str:
        prefix = self.add_prefix("column")
        return ",".join(
            f"{role}={key.removeprefix(prefix)}"
            for key, role in self.data.items()
            if key.startswith(prefix) and role
        )
