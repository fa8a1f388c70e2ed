import pytest
from hypothesis import settings

from benchmarks.harness import SHARED

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def no_outlet_lists(tmp_path_factory):
    """The developer's own lists must not sway a test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SNIFFTEST_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip(f"needs the corpora and saved pages in {SHARED}")
    return SHARED
