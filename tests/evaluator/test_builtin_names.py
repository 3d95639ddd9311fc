import pytest


@pytest.mark.parametrize("name", ["path.module", "path.root", "path.cwd", "terraform.workspace"])
def test_a_name_that_the_engine_provides_is_defined(repo, name):
    repo.write({"main.tf": f'output "a" {{\n  value = {name}\n}}\n'})
    assert repo.found() == []


@pytest.mark.parametrize("name", ["path.top", "terraform.version"])
def test_any_other_is_not(repo, name):
    repo.write({"main.tf": f'output "a" {{\n  value = {name}\n}}\n'})
    assert repo.found() == ["main.tf:2 error undefined-reference"]
