"""A progress bar on stderr for long commands."""

import contextlib
import sys
from collections.abc import Callable, Iterator

from tqdm import tqdm


@contextlib.contextmanager
def progress_bar() -> Iterator[Callable[[float, str], None]]:
    """Yield a function that takes the fraction done and the current step."""
    with tqdm(
        total=1,
        bar_format="{percentage:3.0f}% {bar:20} {elapsed} {desc}",
        delay=1,
        leave=False,
        miniters=0,
        mininterval=0.2 if sys.stderr.isatty() else 5,
    ) as bar:

        def show(fraction: float, step: str) -> None:
            bar.set_description_str(step, refresh=False)
            bar.update(min(fraction, 1) - bar.n)

        yield show
