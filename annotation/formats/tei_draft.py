"""Gathers the text, tokens and normalizations of one TEI message, and makes a record of them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

from annotation.formats.limits import check_message
from annotation.formats.messages import WORD, Pair, informative
from annotation.formats.records import MessageRecord, UnitRecord
from annotation.formats.rewriting import edit_text
from engine.core.tokenizer import Span, token_spans

_XML_SPACE = re.compile(r"[ \t\r\n]+")
_INDENT = re.compile(r"(?<![ \t\r\n])[ \t\r]*+\n[ \t\r\n]*+")
_HYPHENS = "⸗¬-\u00ad"


class Mark(NamedTuple):
    """A stretch of the text, and what the file says about its normalization."""

    start: int
    end: int
    pair: Pair


class Draft:
    """In a file that marks spaces with `<c>`, white space between tokens is only indentation."""

    def __init__(self, line: int, explicit_spaces: bool) -> None:
        self._explicit_spaces = explicit_spaces
        self.restart(line)

    def restart(self, line: int) -> None:
        self.line = line
        self.text = ""
        self.tokens: list[Span] = []
        self.marks: list[Mark] = []
        self.in_token = False
        self._gap = ""
        self._glued = False
        self._last = ""
        self._token_start = 0

    def add_exact(self, text: str) -> None:
        self.text += text
        check_message(len(self.text), self.line)
        if not self.in_token:
            self._gap, self._glued, self._last = "", text.isspace(), "text"

    def add_text(self, text: str) -> None:
        if self.in_token:
            self.add_exact(_INDENT.sub("", text))
            return
        for index, word in enumerate(_XML_SPACE.split(text)):
            if index:
                self.add_gap(" ")
            if word:
                self.add_exact(self._pending() + word)

    def add_gap(self, gap: str) -> None:
        if self._gap != "\n":
            self._gap = gap

    def break_line(self, inside_word: bool) -> None:
        hyphenated = self.text[-1:] in _HYPHENS and self.text[-2:-1].isalpha()
        if inside_word or (hyphenated and self._last == "text"):
            self._glued = True
        elif not self.in_token:
            self.add_gap(" ")

    def open_token(self, tag: str, join: str) -> None:
        if join in ("left", "both"):
            self._glued = True
        elif self._last in ("w", "pc"):
            if self._explicit_spaces and self._gap == " ":
                self._gap = ""
            elif not self._explicit_spaces and tag == self._last == "w":
                self.add_gap(" ")
        self.add_exact(self._pending())
        self.in_token, self._token_start = True, len(self.text)

    def close_token(self, tag: str, join: str) -> Span:
        start = self._token_start
        self.text = self.text[:start] + self.text[start:].strip(" ")
        self.tokens.extend(word.span() for word in WORD.finditer(self.text, start))
        self.in_token, self._last = False, tag
        self._glued = join in ("right", "both") or start == len(self.text)
        return start, len(self.text)

    def mark(self, start: int, pair: Pair) -> bool:
        """Give the text from `start` on a normalization, unless there is none."""
        start = len(self.text) - len(self.text[start:].lstrip())
        end = len(self.text.rstrip())
        if start >= end:
            return False
        while self.marks and self.marks[-1].end > start:
            self.marks.pop()
        self.marks.append(Mark(start, end, pair))
        return True

    def record(self, bare_tokens: bool, bare_text: bool, **fields: Any) -> MessageRecord:
        """The flags say whether unmarked tokens, and unmarked running text, count as unchanged."""
        text, tagged = self.text, set(self.tokens)
        found = list(self._spans())
        spans: list[Span] = []
        units: list[UnitRecord] = []

        def add_unmarked(run: list[Span]) -> None:
            for span in run:
                unchanged = bare_tokens if span in tagged else bare_text
                target = text[span[0] : span[1]] if unchanged else None
                units.append(UnitRecord(len(spans), len(spans) + 1, target))
                spans.append(span)

        done = 0
        for first, last, marks in self._marked_runs(found, tagged):
            add_unmarked(found[done:first])
            done, run = last, found[first:last]
            start, end, pair = run[0][0], run[-1][1], marks[0].pair
            if not tagged.intersection(run):
                run = [word.span() for word in WORD.finditer(text, start, end)]
            if pair.target is not None:
                edits = [(a - start, b - start, new.target or "") for a, b, new in marks]
                pair = pair._replace(target=edit_text(text[start:end], edits))
            units.append(pair.unit(len(spans), len(spans) + len(run)))
            spans.extend(run)
        add_unmarked(found[done:])
        return MessageRecord(text, tuple(spans), informative(units), **fields)

    def _pending(self) -> str:
        return "" if self._glued or not self.text or self.text[-1].isspace() else self._gap

    def _spans(self) -> Iterator[Span]:
        """The file's own tokens, and the tokenizer's in the text between them."""
        done = 0
        for start, end in [*self.tokens, (len(self.text), 0)]:
            if self.text[done:start].strip():
                yield from ((done + a, done + b) for a, b in token_spans(self.text[done:start]))
            if end:
                yield start, end
            done = end

    def _marked_runs(
        self, spans: list[Span], tagged: set[Span]
    ) -> list[tuple[int, int, list[Mark]]]:
        """Widen each mark to whole words; marks within one word share a run of tokens."""
        starts, ends = [start for start, _ in spans], [end for _, end in spans]

        def same_word(index: int, neighbour: int) -> bool:
            if not 0 <= neighbour < len(spans) or tagged & {spans[index], spans[neighbour]}:
                return False
            touching = ends[min(index, neighbour)] == starts[max(index, neighbour)]
            return touching and self.text[starts[neighbour]].isalnum()

        runs: list[tuple[int, int, list[Mark]]] = []
        for mark in self.marks:
            first, last = bisect_right(ends, mark.start), bisect_left(starts, mark.end)
            first -= same_word(first, first - 1)
            last += same_word(last - 1, last)
            if runs and first < runs[-1][1]:
                runs[-1][2].append(mark)
                runs[-1] = (runs[-1][0], max(last, runs[-1][1]), runs[-1][2])
            else:
                runs.append((first, last, [mark]))
        return runs
