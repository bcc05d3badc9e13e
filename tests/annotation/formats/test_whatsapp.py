"""WhatsApp exports from different phones and languages."""

from datetime import datetime

import pytest

from annotation.formats.records import FormatError, OptionNeeded
from tests.annotation.formats.cases import CHAT, zipped


@pytest.fixture
def chat(opened):
    return lambda content, **options: list(opened(content, "a.txt", pseudonymize=False, **options))


@pytest.mark.parametrize(
    "header",
    [
        "19.03.24, 18:04 - ",
        "3/19/24, 6:04\u202fPM - ",
        "19/3/2024 6:04 p.\u00a0m. - ",
        "\ufeff\u200e[19.03.24, 18:04:00] ",
        "19. 3. 24, 18:04 - ",
        "2024/03/19, 18:04 - ",
        "19.03.24, 6:04 abends - ",
        "19.03.24 18:04:00: ",
        "19.03.24,  18:04 - ",
    ],
)
def test_headers(chat, header):
    text = "ſo… gaht´s: 👩‍👩‍👧❤️ "
    [message] = chat(f"{header}\u202a+41 79 000 00 00\u202c: {text}\r\n")
    assert (message.text, message.speaker) == (text, "+41 79 000 00 00")
    assert message.time == datetime(2024, 3, 19, 18, 4)


def test_a_chat_that_was_copied_from_a_web_page_keeps_its_senders(chat):
    [message] = chat("19.03.24, 18:04 - Anna: hoi".replace(" ", "\xa0"))
    assert (message.speaker, message.text) == ("Anna", "hoi")


def test_midnight_and_noon(chat):
    messages = chat("3/19/24, 12:04 AM - A: x\n3/19/24, 12:04 PM - A: x\n")
    assert [message.time.hour for message in messages] == [0, 12]


def test_lines_without_a_header_continue_the_message(chat):
    text = "a\n\n[19.03.24, 18:04:00] Vreni: pasted\nb\x0cc\u2028d"
    assert [m.text for m in chat(f"19.03.24, 18:04 - A: {text}\n")] == [text]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Anna: <Media omitted>", [("media", "<Media omitted>")]),
        (
            "Anna: a.jpg (file attached)\nlueg",
            [("media", "a.jpg (file attached)"), ("text", "lueg")],
        ),
        ("Anna: lueg \u200eBild weggelassen", [("media", "Bild weggelassen"), ("text", "lueg")]),
        ("Anna: \u200e<Anhang: 1.jpg>", [("media", "<Anhang: 1.jpg>")]),
        ("Anna: This message was deleted", [("system", "This message was deleted")]),
        ("Gruppe: \u200eAnna ist beigetreten", [("system", "Anna ist beigetreten")]),
        ('Anna named the group "a: b"', [("system", 'Anna named the group "a: b"')]),
        ("Anna: jo <This message was edited>", [("text", "jo")]),
        ("Anna: <lach mal>", [("text", "<lach mal>")]),
    ],
)
def test_notices_are_told_from_text(chat, body, expected):
    assert [(m.kind, m.text) for m in chat(f"19.03.24, 18:04 - {body}\n")] == expected


def test_the_date_order_holds_for_the_whole_file(chat):
    doubtful = "3/9/24, 18:04 - A: x\n"
    assert chat(doubtful + "3/19/24, 18:04 - A: y\n")[0].time.month == 3
    assert chat(doubtful + "19/3/24, 18:04 - A: y\n")[0].time.month == 9
    assert chat("09.03.24, 18:04 - A: x\n")[0].time.month == 3
    with pytest.raises(OptionNeeded) as asked:
        chat(doubtful)
    assert asked.value.option == "date_order"
    assert chat(doubtful, date_order="mdy")[0].time.month == 3


def test_an_impossible_date_names_its_line(chat):
    with pytest.raises(FormatError, match="Line 2: There is no such date"):
        chat("19/3/24, 18:04 - A: x\n3/19/24, 18:04 - A: y\n")


def test_the_order_of_the_file_is_kept(chat):
    messages = chat("19.03.24, 18:04 - A: x\n18.03.24, 18:04 - A: y\n")
    assert [message.text for message in messages] == ["x", "y"]


def test_a_zip_reads_as_the_chat_in_it(chat):
    assert chat(zipped({"_chat.txt": CHAT, "a.jpg": b"\xff", "list.txt": "x"})) == chat(CHAT)
