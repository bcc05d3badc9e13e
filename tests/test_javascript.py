"""Runs the tests in tests/js with the Node.js that Playwright brings."""

import subprocess
from pathlib import Path

import playwright
import pytest

NODE = Path(playwright.__file__).parent / "driver" / "node"


@pytest.mark.parametrize(
    "path", sorted((Path(__file__).parent / "js").glob("*.test.js")), ids=lambda path: path.name
)
def test_javascript(path):
    result = subprocess.run([NODE, "--test", path], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
