import pickle

import pytest

from tests.repo import CONFIG, FAULT
from tflint_py import api
from tflint_py.config.flags import Flags, options_for


def test_check_returns_the_findings_and_prints_nothing(repo, capsys):
    repo.write({"a/main.tf": FAULT, "b/main.tf": FAULT, CONFIG: "exclude: [b]"})
    [finding] = api.check()
    assert (finding.rule, finding.level) == ("computed-count", "error")
    assert finding.place[:3] == (str(repo.top / "a" / "main.tf"), 3, 11)
    assert api.check(repo.top / "a") == api.check(["a/main.tf"], select=["computed-count"]) == [finding]
    assert len(api.check(isolated=True)) == 2
    assert api.check([]) == api.check(ignore=["computed-count"]) == []
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("wrong", [{"paths": "none"}, {"target": "1.9"}, {"select": ["none"]}, {"config": "none"}])
def test_wrong_arguments(repo, wrong):
    with pytest.raises(api.UsageError):
        api.check(**wrong)


def test_options_are_plain_data(repo):
    text = "exclude: [b]\nroots: [.]\nrules: {naming-convention: {module: {format: none}}}"
    repo.write({"main.tf": FAULT, CONFIG: text})
    options = options_for(Flags())
    assert pickle.loads(pickle.dumps(options)) == options
