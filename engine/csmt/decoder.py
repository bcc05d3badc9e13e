"""Monotone phrase-based decoding with cube pruning (Chiang 2007), and its n-best lists."""

import heapq
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from itertools import count
from operator import attrgetter, mul
from typing import NamedTuple

from engine.alignment import Chunks
from engine.csmt.fluency import FINISHED, Fluency
from engine.csmt.phrases import LONGEST, Option, PhraseTable
from engine.tuning.mert import Features

BEAM = 10
POPS = 40
MARGIN = 12.0


class Translation(NamedTuple):
    """`features` holds each language model's score, then the sums of the phrases' features."""

    chunks: Chunks
    score: float
    features: Features


@dataclass(slots=True)
class _Node:
    """A translation of a prefix. Its `rivals` score lower, and no later phrase can change that."""

    score: float
    text: str
    context: str
    parent: "_Node | None" = None
    chunks: Chunks = ()
    features: Features = ()
    rivals: list["_Node"] = field(default_factory=list)

    def path(self) -> list["_Node"]:
        """From this node back to the first phrase."""
        nodes, node = [], self
        while node.parent:
            nodes.append(node)
            node = node.parent
        return nodes


_Options = list[tuple[float, Option]]


class Decoder:
    """Translates under one set of weights. Every text begins and ends with a space."""

    def __init__(self, table: PhraseTable, fluency: Fluency, weights: Features) -> None:
        self.table = table
        self.fluency = fluency
        self.model_weights = weights[: len(fluency.models)]
        self.phrase_weights = weights[len(fluency.models) :]
        self._options: dict[str, _Options] = {}

    def translate(self, text: str, kept: Container[int], size: int) -> list[Translation]:
        """Up to `size` distinct translations, best first, that keep the spaces at `kept`."""
        stacks = [[_Node(0.0, "", self.fluency.begin())]]
        for end in range(1, len(text) + 1):
            grids = []
            for start in range(max(end - LONGEST, 0), end):
                if options := self._allowed(text[start:end], start, kept):
                    grids.append((stacks[start], options))
            stacks.append(self._fill(grids, FINISHED if end == len(text) else ""))
        found: dict[str, Translation] = {}
        for _, (score, path) in zip(range(3 * size), _best_paths(stacks[-1][0]), strict=False):
            chunks = tuple(chunk for node in reversed(path) for chunk in node.chunks)
            if (output := "".join(chunks)) not in found:
                features = tuple(map(sum, zip(*(node.features for node in path), strict=True)))
                found[output] = Translation(chunks, score, features)
            if len(found) == size:
                break
        return list(found.values())

    def _allowed(self, phrase: str, start: int, kept: Container[int]) -> _Options:
        options = self._options.get(phrase)
        if options is None:
            options = self._options[phrase] = sorted(
                (
                    (sum(map(mul, option.features, self.phrase_weights)), option)
                    for option in self.table.options(phrase)
                ),
                reverse=True,
            )
        if " " not in phrase:
            return options
        return [
            (score, option)
            for score, option in options
            if not (option.joins and any(start + offset in kept for offset in option.joins))
        ]

    def _fill(self, grids: list[tuple[list[_Node], _Options]], suffix: str) -> list[_Node]:
        """The best ways to extend a stack's node by a phrase's option; both are sorted."""
        advance, weights = self.fluency.advance, self.model_weights
        heap: list[tuple[float, int, int, int, Features, str]] = []

        def push(grid: int, row: int, column: int) -> None:
            stack, options = grids[grid]
            if row < len(stack) and column < len(options):
                parent, (score, option) = stack[row], options[column]
                gains, context = advance(parent.context, option.target + suffix)
                score += parent.score + sum(map(mul, gains, weights))
                heapq.heappush(heap, (-score, grid, row, column, gains, context))

        for grid in range(len(grids)):
            push(grid, 0, 0)
        nodes: dict[str, _Node] = {}
        worst = heap[0][0] + MARGIN
        for _ in range(POPS):
            if not heap or heap[0][0] > worst or len(nodes) == BEAM:
                break
            cost, grid, row, column, gains, context = heapq.heappop(heap)
            stack, options = grids[grid]
            parent, option = stack[row], options[column][1]
            text = parent.text + option.target
            # Many cuts into phrases spell the same text; only the best may take a place. That
            # never costs the best translation, but a runner-up may get less than its best score.
            if text not in nodes or nodes[text].score < -cost:
                features = gains + option.features
                nodes[text] = _Node(-cost, text, context, parent, option.chunks, features)
            push(grid, row, column + 1)
            if column == 0:
                push(grid, row + 1, 0)
        winners: dict[str, _Node] = {}
        for node in sorted(nodes.values(), key=attrgetter("score"), reverse=True):
            if (winner := winners.setdefault(node.context, node)) is not node:
                winner.rivals.append(node)
        return list(winners.values())


def _best_paths(goal: _Node) -> Iterator[tuple[float, list[_Node]]]:
    """Every path, best first. Each swaps a node of a better one for one of that node's rivals."""
    order = count()
    heap: list[tuple[float, int, list[_Node], int, _Node]] = [
        (-goal.score, next(order), [], 0, goal)
    ]
    while heap:
        cost, _, better, place, node = heapq.heappop(heap)
        path = better[:place] + node.path()
        yield -cost, path
        for index in range(place + bool(better), len(path)):
            for rival in path[index].rivals:
                loss = path[index].score - rival.score
                heapq.heappush(heap, (cost + loss, next(order), path, index, rival))
