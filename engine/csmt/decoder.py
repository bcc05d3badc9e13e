"""Monotone phrase-based decoding with cube pruning (Chiang 2007), and its n-best lists."""

import heapq
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from operator import attrgetter, mul
from typing import NamedTuple

import kenlm

from engine.alignment import Chunks
from engine.csmt.phrases import LONGEST, Option, PhraseTable
from engine.lm.arpa import escape
from engine.lm.model import LN_10, LanguageModel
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
    states: list[kenlm.State]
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


# Each option's weighted score, the option, and its target as KenLM reads it.
_Options = list[tuple[float, Option, list[str]]]


class Decoder:
    """Translates under one set of weights. Every text begins and ends with a space."""

    def __init__(
        self, table: PhraseTable, models: Sequence[LanguageModel], weights: Features
    ) -> None:
        self.table = table
        self.models = models
        self.phrase_weights = weights[len(models) :]
        self._scorers = [(i, model.kenlm.BaseScore, weights[i]) for i, model in enumerate(models)]
        self._reach = max(model.order for model in models) - 1
        self._options: dict[str, _Options] = {}

    def translate(self, text: str, kept: Container[int], size: int) -> list[Translation]:
        """Up to `size` distinct translations, best first, that keep the spaces at `kept`."""
        stacks = [[_Node(0.0, "", [model.begin() for model in self.models])]]
        for end in range(1, len(text) + 1):
            grids = []
            for start in range(max(end - LONGEST, 0), end):
                if options := self._allowed(text[start:end], start, kept):
                    grids.append((stacks[start], options))
            stacks.append(self._fill(grids, last=end == len(text)))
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
                    (sum(map(mul, o.features, self.phrase_weights)), o, list(map(escape, o.target)))
                    for o in self.table.options(phrase)
                ),
                reverse=True,
            )
        if " " not in phrase:
            return options
        return [
            entry
            for entry in options
            if not (entry[1].joins and any(start + offset in kept for offset in entry[1].joins))
        ]

    def _fill(self, grids: list[tuple[list[_Node], _Options]], last: bool) -> list[_Node]:
        """The best ways to extend a stack's node by a phrase's option; both are sorted."""
        scorers, new_state = self._scorers, kenlm.State
        heap: list[tuple[float, int, int, int, list[float], list[kenlm.State]]] = []

        def push(grid: int, row: int, column: int) -> None:
            stack, options = grids[grid]
            if row == len(stack) or column == len(options):
                return
            parent, (score, _, symbols) = stack[row], options[column]
            if last:
                symbols = [*symbols, "</s>"]
            gains, states = [], parent.states.copy()
            for index, base_score, weight in scorers:
                gain, state = 0.0, states[index]
                for symbol in symbols:
                    gain += base_score(state, symbol, state := new_state())
                gain *= LN_10
                score += weight * gain
                gains.append(gain)
                states[index] = state
            heapq.heappush(heap, (-score - parent.score, grid, row, column, gains, states))

        for grid in range(len(grids)):
            push(grid, 0, 0)
        nodes: dict[str, _Node] = {}
        worst = heap[0][0] + MARGIN
        for _ in range(POPS):
            if not heap or heap[0][0] > worst or len(nodes) == BEAM:
                break
            cost, grid, row, column, gains, states = heapq.heappop(heap)
            stack, options = grids[grid]
            parent, option = stack[row], options[column][1]
            text = parent.text + option.target
            # Many cuts into phrases spell the same text; only the best may take a place. That
            # never costs the best translation, but a runner-up may get less than its best score.
            if text not in nodes or nodes[text].score < -cost:
                features = (*gains, *option.features)
                nodes[text] = _Node(-cost, text, states, parent, option.chunks, features)
            push(grid, row, column + 1)
            if column == 0:
                push(grid, row + 1, 0)
        winners: dict[str, _Node] = {}
        for node in sorted(nodes.values(), key=attrgetter("score"), reverse=True):
            context = "" if last else node.text[-self._reach :]
            if (winner := winners.setdefault(context, node)) is not node:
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
