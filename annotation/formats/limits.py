"""The sizes past which a file is refused."""

from annotation.formats.records import FormatError

FILE_BYTES = 1 << 30
MESSAGE_CHARACTERS = 100_000
# A line of JSON Lines spells out every unit of a message.
LINE_CHARACTERS = 20_000_000
XML_DEPTH = 200
# Text shrinks about tenfold in an archive. Small members are harmless whatever their ratio.
ZIP_EXPANSION = 200
ZIP_HARMLESS_BYTES = 16 << 20
# The parts of a workbook other than its sheets are held in memory.
WORKBOOK_PART_BYTES = 128 << 20
WARNINGS = 50


def check_message(characters: int, line: int | None) -> None:
    if characters > MESSAGE_CHARACTERS:
        raise FormatError(
            f"The message is longer than the limit of {MESSAGE_CHARACTERS:,} characters.", line
        )


def check_file(size: int) -> None:
    if size > FILE_BYTES:
        raise FormatError(f"The file is larger than the limit of {FILE_BYTES >> 30} GiB. Split it.")


def check_expansion(packed: int, unpacked: int) -> None:
    if unpacked > FILE_BYTES or unpacked > max(ZIP_HARMLESS_BYTES, ZIP_EXPANSION * packed):
        raise FormatError(
            f"The archive expands past the limit of {FILE_BYTES >> 30} GiB "
            f"or {ZIP_EXPANSION} times its size."
        )
