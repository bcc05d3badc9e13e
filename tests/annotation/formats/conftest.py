"""Reads what a test writes, through a real file."""

import pytest

from annotation.formats.reading import ReadOptions, read


@pytest.fixture
def opened(tmp_path):
    def open_content(content, name="file.tsv", **options):
        path = tmp_path / "upload"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read(path, ReadOptions(**options), name=name)

    return open_content
