import pytest

from snifftest_cli.main import main


@pytest.fixture
def save(tmp_path):
    def write(content, name="table"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


@pytest.fixture
def batch(save, tmp_path):
    """Runs `snifftest batch` on the content, and gives the output's path."""

    def run(content, out, *arguments, status=0):
        command = ["batch", save(content), "--out", tmp_path / out, "--workers", 1, *arguments]
        assert main([str(part) for part in command]) == status
        return tmp_path / out

    return run
