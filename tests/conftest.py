import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    """The folder of real handwriting, which is not part of the project."""
    beside = Path(__file__).parents[2] / "shared" / "corpus"
    folder = Path(os.environ.get("SAMEHAND_CORPUS", beside))
    if not folder.is_dir():
        pytest.skip("no corpus of real handwriting: set SAMEHAND_CORPUS")
    return folder
