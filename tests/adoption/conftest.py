import pytest

from tests.adoption.support import Repo


@pytest.fixture
def repo(tmp_path, monkeypatch, capsys):
    top = tmp_path.resolve() / "repo"
    (top / ".git").mkdir(parents=True)
    monkeypatch.chdir(top)
    return Repo(top, capsys)
