import json
import shutil

import pytest

from snifftest import Classifier
from snifftest.model_folder import SHIPPED


@pytest.fixture(scope="session")
def classifier():
    return Classifier.load()


@pytest.fixture
def model_with(tmp_path):
    """A copy of the shipped model with some settings changed."""

    def copy(**changes):
        folder = shutil.copytree(SHIPPED, tmp_path / "model", dirs_exist_ok=True)
        settings = json.loads((folder / "settings.json").read_bytes())
        (folder / "settings.json").write_text(json.dumps(settings | changes))
        return folder

    return copy
