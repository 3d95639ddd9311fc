import pytest


@pytest.mark.parametrize("format", ["text", "json", "sarif", "github", "gitlab"])
@pytest.mark.parametrize(
    ("name", "text"),
    [("terraform.tfvars", 'password = "hunter2" oops\n'), ("a.auto.tfvars.json", '{"password": "hunter2" oops}')],
)
def test_a_line_of_a_variable_file_is_never_shown(repo, name, text, format):
    repo.write({"main.tf": 'variable "password" {}\n', name: text})
    done = repo.check("--format", format)
    assert name in done.out
    assert "hunter2" not in done.out + done.err
