"""Starts a module of this product as a child process."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any


def start_child(module: str, *arguments: str, **options: Any) -> subprocess.Popen[bytes]:
    """Its stdin is a pipe that closes when this process dies: its sign to end as well."""
    search_path = [str(Path(__file__).parent.parent), os.environ.get("PYTHONPATH")]
    # -P: a stray engine.py in the working directory must not shadow the package.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, search_path))},
        stdin=subprocess.PIPE,
        **options,
    )
