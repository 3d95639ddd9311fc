import os

import pytest

from scripts import engines
from tests.repo import Repo

collect_ignore = ["cases"]


def pytest_runtest_setup(item):
    marker = item.get_closest_marker("engine")
    missing = (
        [*engines.missing(), *(tool for tool in marker.args if not (engines.HOME / tool).exists())] if marker else []
    )
    if missing:
        reason = f"run scripts/install-engines to get {', '.join(missing)}"
        if os.environ.get("CI") == "true":
            pytest.fail(reason, pytrace=False)
        pytest.skip(reason)


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keep the linter's cache out of the user's own, in subprocesses too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TFLINT_PY_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("GITHUB_STEP_SUMMARY", raising=False)
        yield


@pytest.fixture
def repo(tmp_path, monkeypatch, capsys):
    top = tmp_path.resolve() / "repo"
    (top / ".git").mkdir(parents=True)
    monkeypatch.chdir(top)
    return Repo(top, capsys)
