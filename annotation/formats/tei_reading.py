"""Reads TEI: posts, utterances, sentences or paragraphs, with `<choice>` or `<w norm>`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from annotation.formats.dates import unambiguous_time
from annotation.formats.limits import check_message
from annotation.formats.messages import Pair, probability
from annotation.formats.records import FormatError, Kind, MessageRecord
from annotation.formats.source import Source
from annotation.formats.tei_draft import Draft
from annotation.formats.tei_parsing import NORM_ATTRIBUTES, XML, Attributes, parse, survey

_POSTS = {"post", "u"}
_BLOCKS = {"s", "p", "ab", "head", "l", "lg", "item", "list", "cell", "row", "sp", "div", "text"}
_BLOCKS |= {"opener", "closer", "salute", "dateline", "signed", "trailer", "byline", "TEI"}
_APPARATUS = {"teiHeader", "facsimile", "standOff", "sourceDoc", "titlePage", "docImprint"}
_APPARATUS |= {"desc", "figDesc", "metamark", "listPerson", "timeline", "fs", "include"}
# Left out with a warning, since a reader of the edition would see them.
_ASIDES = {"note", "fw", "del", "gap", "vocal", "kinesic", "incident", "rdg", "speaker"}
_EDITORIAL = {"corr", "expan"}
_KINDS = {kind.value: kind for kind in Kind}
_CODE = re.compile("00[01][0-9A-F]|FFF[EF]")


@dataclass(slots=True)
class _Element:
    """An open element. `draft` takes its text; None drops it."""

    tag: str
    draft: Draft | None
    fields: dict[str, Any]
    in_post: bool = False
    exact: bool = False
    key: str = ""
    on_end: Callable[[], object] | None = None
    # For a <choice>: whether its source has been read, and its normalization.
    has_source: bool = False
    pairs: list[Pair] = field(default_factory=list)


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.survey = survey(source)
        self.ready: list[MessageRecord] = []
        self.includes = 0
        self.names: dict[str, str] = {}
        self.metadata: dict[str, str] = {}
        self.line = 1
        self.message = self._new_draft()
        self.stack = [_Element("", self.message, {})]

    def start(self, tag: str, attributes: Attributes, line: int) -> None:
        self.line = line
        parent = self.stack[-1]
        element = _Element(tag, parent.draft, parent.fields, parent.in_post, parent.exact)
        self.stack.append(element)
        if parent.draft is None:
            self._start_apparatus(element, parent, attributes)
        elif parent.tag == "choice" and (tag in ("reg", *_EDITORIAL) or parent.has_source):
            element.draft = None
            if tag == "reg":
                self._start_reg(element, parent, attributes)
        elif tag in ("w", "pc") and not parent.draft.in_token:
            self._start_token(element, parent.draft, attributes)
        elif tag in _APPARATUS or tag in _ASIDES or (tag == "signed" and parent.in_post):
            self._start_aside(element, attributes)
        elif tag in _POSTS or tag in _BLOCKS:
            self._start_block(element, parent, attributes)
        else:
            self._start_inline(element, parent.draft, attributes)
        parent.has_source |= tag not in ("reg", *_EDITORIAL)

    def end(self) -> None:
        element = self.stack.pop()
        if element.on_end:
            element.on_end()

    def characters(self, text: str) -> None:
        element = self.stack[-1]
        if element.draft is None or element.tag == "choice":
            return
        if element.exact:
            element.draft.add_exact(text)
        else:
            element.draft.add_text(text)

    def _new_draft(self) -> Draft:
        return Draft(self.line, self.survey.explicit_spaces)

    def _start_apparatus(self, element: _Element, parent: _Element, attributes: Attributes) -> None:
        """In the header, only the names that `who` and `resp` point at matter."""
        if element.tag in ("person", "respStmt"):
            element.key = attributes.get(XML + "id", "")
        elif parent.key and element.tag in ("persName", "name"):
            name = element.draft = self._new_draft()
            element.on_end = lambda: self.names.setdefault(parent.key, name.text)

    def _start_aside(self, element: _Element, attributes: Attributes) -> None:
        element.draft = None
        self.includes += element.tag == "include"
        if element.tag == "note" and attributes.get("type") == "metadata":
            value = element.draft = self._new_draft()
            element.exact = True
            element.on_end = lambda: self.metadata.update({attributes.get("n", ""): value.text})
            check_message(len(self.metadata), self.line)
        elif element.tag == "include":
            self.source.warn("An XInclude was not followed; import that file too.", self.line)
        elif element.tag not in _APPARATUS:
            self.source.warn(f"The content of <{element.tag}> was left out.", self.line)

    def _start_reg(self, element: _Element, choice: _Element, attributes: Attributes) -> None:
        reg = element.draft = self._new_draft()
        credit = self._credit(attributes)
        element.on_end = lambda: choice.pairs.append(credit._replace(target=reg.text.strip()))

    def _start_token(self, element: _Element, draft: Draft, attributes: Attributes) -> None:
        join = attributes.get("join", "")
        draft.open_token(element.tag, join)
        norm = next((attributes[name] for name in NORM_ATTRIBUTES if name in attributes), None)
        content = None
        if "orig" in attributes and norm is None:
            draft.add_exact(attributes["orig"])
            content = element.draft = self._new_draft()

        def close() -> None:
            start, _ = draft.close_token(element.tag, join)
            if attributes.get("type") == "undecided":
                draft.mark(start, Pair(""))
            elif (target := content.text if content else norm) is not None:
                draft.mark(start, self._credit(attributes)._replace(target=target.strip()))

        element.on_end = close

    def _start_inline(self, element: _Element, draft: Draft, attributes: Attributes) -> None:
        tag = element.tag
        if tag == "choice":
            start = len(draft.text)
            element.on_end = lambda: self._end_choice(element, draft, start)
        elif tag == "c":
            element.exact = not draft.in_token
        elif tag in ("lb", "pb", "cb"):
            draft.break_line(attributes.get("break") == "no")
        elif tag in ("space", "pause"):
            draft.add_gap(" ")
        elif tag == "g" and attributes.get("type") == "code":
            code = attributes.get("n", "")
            draft.add_exact(chr(int(code, 16)) if _CODE.fullmatch(code) else "")

    def _end_choice(self, choice: _Element, draft: Draft, start: int) -> None:
        if choice.pairs and not draft.mark(start, choice.pairs[0]):
            self.source.warn("A <reg> without an original was left out.", self.line)

    def _start_block(self, element: _Element, parent: _Element, attributes: Attributes) -> None:
        draft = parent.draft
        assert draft is not None
        is_post = element.tag in _POSTS
        inline = any(open_one.tag in ("choice", "w", "pc") for open_one in self.stack)
        if draft is not self.message or inline or (parent.in_post and not is_post):
            gap = " " if element.tag == "s" else "\n"
            draft.add_gap(gap)
            element.on_end = lambda: draft.add_gap(gap)
            return
        self._flush(parent)
        element.in_post = is_post
        element.fields = parent.fields | self._fields(element.tag, attributes)
        element.on_end = lambda: self._flush(element, keep_empty=element.tag == "post")

    def _fields(self, tag: str, attributes: Attributes) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        if "who" in attributes:
            fields["speaker"] = self._name(attributes["who"])
        if XML + "lang" in attributes:
            fields["language"] = attributes[XML + "lang"]
        if tag == "div" and attributes.get("type") == "document":
            fields["document"] = attributes.get("n", "")
        if tag in _POSTS:
            fields["time"] = unambiguous_time(
                attributes.get("when") or attributes.get("when-iso", "")
            )
            fields["kind"] = _KINDS.get(attributes.get("type", ""), Kind.TEXT)
        return fields

    def _flush(self, element: _Element, keep_empty: bool = False) -> None:
        draft, missing = self.message, self.source.options.missing
        if draft.text.strip() or keep_empty:
            bare_text = missing == "unchanged"
            bare_tokens = bare_text or (self.survey.normalized and missing != "undecided")
            record = draft.record(bare_tokens, bare_text, metadata=self.metadata, **element.fields)
            if record.units and not missing and not draft.tokens:
                self.source.warn("Words outside <choice> are left undecided (--missing).")
            self.ready.append(record)
        self.metadata = {}
        draft.restart(self.line)

    def _credit(self, attributes: Attributes) -> Pair:
        resp = self._name(attributes["resp"]) if "resp" in attributes else ""
        confidence = probability(attributes["cert"]) if "cert" in attributes else None
        return Pair("", None, "", resp, attributes.get("type") == "machine", confidence)

    def _name(self, pointer: str) -> str:
        key = pointer.rpartition("#")[2]
        return self.names.get(key) or key

    def finish(self) -> None:
        self._flush(self.stack[0])


def read(source: Source) -> Iterator[MessageRecord]:
    reader = _Reader(source)
    found = False
    for done in parse(source, reader):
        source.progress = done / source.size
        found |= bool(reader.ready)
        yield from reader.ready
        reader.ready.clear()
    reader.finish()
    yield from reader.ready
    if reader.includes and not found and not reader.ready:
        raise FormatError(
            "All of the text is in other files, which XInclude refers to and which are never "
            "opened. Import those files instead."
        )
