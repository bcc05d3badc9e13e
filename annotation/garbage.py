"""Sets Python's garbage collector for processes that work through whole corpora."""

import gc


def collect_rarely() -> None:
    """Records come by the million, and seeking cycles every 700 takes a quarter of the time."""
    gc.set_threshold(20_000)
