import shutil

import pytest

from tests.support import SAMPLES


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(SAMPLES, tmp_path / "news")
    (tmp_path / "news" / "samples").symlink_to(SAMPLES)
    return tmp_path / "news"
