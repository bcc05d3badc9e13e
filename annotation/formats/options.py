"""The choices that a person can make about how a file is read."""

from dataclasses import dataclass

from annotation.formats.records import FormatError

FORMATS = {
    "tsv": "TSV",
    "csv": "CSV",
    "xlsx": "Excel",
    "tei": "TEI",
    "jsonl": "JSON Lines",
    "conllu": "CoNLL-U",
    "whatsapp": "WhatsApp export",
    "text": "Plain text",
}
CHOICES = {
    "format": tuple(FORMATS),
    "date_order": ("dmy", "mdy"),
    "emoji": ("keep", "names", "symbols"),
    "missing": ("undecided", "unchanged", "empty", "joined"),
}
LANGUAGE_CODE = r"^[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*\Z"


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """An empty value leaves the choice to the file. Every field can be stored as JSON."""

    format: str = ""
    encoding: str = ""
    # Roles by column number or header, as in "source=2,target=Norm"; "header=N" gives its line.
    columns: str = ""
    date_order: str = ""
    # What it means when a token has no normalization.
    missing: str = ""
    # None turns it on for chat exports only.
    pseudonymize: bool | None = None
    # The number in the first speaker id, so that the chats of one corpus need not share ids.
    first_speaker: int = 1
    emoji: str = ""
    drop_links: bool = False

    def check(self) -> None:
        for option, choices in CHOICES.items():
            if (value := getattr(self, option)) and value not in choices:
                raise FormatError(f"{option} is one of {', '.join(choices)}; {value!r} is not.")
