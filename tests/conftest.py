import pytest
from hypothesis import settings

from benchmarks.harness import SHARED

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip(f"needs the corpora and saved pages in {SHARED}")
    return SHARED
