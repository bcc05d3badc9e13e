"""Small files and records that several tests share."""

import io
import zipfile

from openpyxl import Workbook

from annotation.formats.records import Header
from annotation.formats.writing import WRITERS, write

TSV = "viu\tviel\nGrüess\tGrüsse\nhämmers\thaben wir es\n\nmorge sport\tMorgensport\n!\t!\n"
PAIRS = [
    [("viu", "viel"), ("Grüess", "Grüsse"), ("hämmers", "haben wir es")],
    [("morge sport", "Morgensport"), ("!", "!")],
]
CHAT = (
    "19.03.24, 18:03 - Jürg Müller hat Vreni hinzugefügt\n"
    "19.03.24, 18:04 - Jürg Müller: hoi Anna\nzwöiti Ziile\n"
    "19.03.24, 18:05 - Anna: <Medien ausgeschlossen>\n"
    "19.03.24, 18:06 - Anna: gaht´s… Jürg?\n"
)
NO_HEADER = Header()


def pairs(records):
    return [[(r.source(unit), unit.target) for unit in r.covering_units()] for r in records]


def written(format, records, header=NO_HEADER):
    out = io.BytesIO()
    write(format, records, out, header)
    return out.getvalue()


def name_for(format):
    return f"export.{WRITERS[format].extension}"


def tei(body, header=""):
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>{header}</teiHeader>\n'
        f"<text><body>{body}</body></text></TEI>"
    )


def workbook(*sheets):
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return out.getvalue()
