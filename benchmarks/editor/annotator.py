"""A simulated annotator who knows the gold, sees only the screen, and uses only the keyboard."""

import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from playwright.sync_api import Error, Page
from rapidfuzz.distance import Prefix

from engine import Example

KEY_SECONDS = 0.1
"""The pause after each key: a very fast typist, who never stops to read."""
PATIENCE_SECONDS = 120

Screen = dict[str, Any]


class Annotator:
    def __init__(self, page: Page, gold: Sequence[Example]) -> None:
        self.page, self.gold = page, gold
        self.keys: Counter[str] = Counter()
        self.timings: dict[str, list[float]] = defaultdict(list)
        self._browser = page.context.new_cdp_session(page)
        page.add_init_script(path=Path(__file__).with_name("probe.js"))

    def work(self) -> None:
        """Until the editor has no passage left to show."""
        position, since = "", time.monotonic()
        while "position" in (screen := self._look()):
            if screen["position"] != position:
                position, since = screen["position"], time.monotonic()
            if time.monotonic() - since > PATIENCE_SECONDS:
                raise RuntimeError(f"The editor is stuck at message {position}.")
            if screen["done"] or screen["waiting"]:
                time.sleep(0.02)
            else:
                self._step(screen, self.gold[int(position.split()[0].replace(",", "")) - 1])

    def _look(self) -> Screen:
        try:
            screen = self.page.evaluate("lookAtScreen()")
        except Error:  # The last passage is done, and the page has moved on.
            return {}
        for name, times in screen["times"].items():
            self.timings[name] += times
        return screen

    def _step(self, screen: Screen, gold: Example) -> None:
        wanted = _wanted(screen["sources"], gold)
        wrong = [at for at, value in enumerate(screen["values"]) if value != wanted[at]]
        cursor = screen["cursor"]
        if not wrong:
            self._press("Enter")
        elif cursor in wrong:
            self._correct(screen, wanted[cursor])
        else:
            self._press(_way(cursor, wrong, screen["doubts"]))

    def _correct(self, screen: Screen, target: str | None) -> None:
        source, value = screen["sources"][screen["cursor"]], screen["values"][screen["cursor"]]
        if target is None:
            self._strike("-", "unmerge")
        elif target in screen["candidates"]:
            self._strike(str(screen["candidates"].index(target) + 1), "digit")
        elif target == source:
            self._strike("0", "digit")
        elif not target:
            self._press("Delete")
        else:
            self._type(value, target)

    def _type(self, value: str, target: str) -> None:
        """Overwrite the value or change its ending, whichever is shorter; watch for completions."""
        kept = Prefix.similarity(value, target)
        opening = ["Backspace"] * (len(value) - kept) or ["Space"]
        if len(opening) < kept:
            for key in opening:
                self._press(key, "typing")
        else:
            kept = 0
            if not target[0].isalpha():  # It might be a command.
                for key in ("Delete", "Space"):
                    self._press(key, "typing")
        for done in range(kept, len(target)):
            offered = self._look()["completions"] if done else []
            if target in offered and (downs := offered.index(target) + 1) < len(target) - done:
                for _ in range(downs):
                    self._press("ArrowDown", "completion")
                break
            self._strike(target[done], "typing")
        self._press("Tab")

    def _press(self, key: str, kind: str = "") -> None:
        self.keys[
            kind or ("moving" if key.startswith("Arrow") or key in ("Home", "End") else key)
        ] += 1
        self.page.keyboard.press(key)
        time.sleep(KEY_SECONDS)

    def _strike(self, character: str, kind: str) -> None:
        """Playwright knows only US keys, and would paste an ü. A capital costs Shift as well."""
        self.keys[kind] += 2 if character.isupper() else 1
        for event in ({"type": "keyDown", "text": character}, {"type": "keyUp"}):
            self._browser.send("Input.dispatchKeyEvent", event | {"key": character})
        time.sleep(KEY_SECONDS)


def _wanted(sources: Sequence[str], gold: Example) -> list[str | None]:
    """The right value of each unit on screen; None for a merge, of which this gold has none."""
    if " ".join(sources) != " ".join(gold.tokens):
        raise RuntimeError(f"The screen shows “{' '.join(sources)}” in place of {gold.tokens}.")
    targets = iter(unit.target for unit in gold.units)
    runs = ([next(targets) for _ in source.split(" ")] for source in sources)
    return [run[0] if len(run) == 1 else None for run in runs]


def _way(cursor: int, wrong: Sequence[int], doubts: Sequence[bool]) -> str:
    """The key that leads towards the next mistake: first to those that Tab would leave behind."""
    behind = [at for at in wrong if at < cursor]
    goal = behind[-1] if behind else wrong[0]
    if behind:
        return "Home" if 1 + goal < cursor - goal else "ArrowLeft"
    if any(doubts[cursor + 1 : goal + 1]):
        return "Tab"
    return "End" if len(doubts) - goal < goal - cursor else "ArrowRight"
