import pytest

READ = 'terraform {\n  backend "local" {}\n}\nlocals {\n  a = filemd5("${path.module}/build/app.zip")\n}\n'
WRITES = 'data "archive_file" "a" {\n  type = "zip"\n  source_dir = "src"\n  output_path = "./build/%s"\n}\n'
RUNS = 'resource "terraform_data" "a" {\n  provisioner "local-exec" {\n    command = "zip app.zip"\n  }\n}\n'


@pytest.mark.parametrize(
    ("files", "why"),
    [
        ({".gitignore": "build/\n"}, "git ignores the path"),
        ({"app/.gitignore": b"\xef\xbb\xbf*.zip\r\n"}, "git ignores the path"),
        ({"app/zip.tf": WRITES % "app.zip"}, "data.archive_file.a may write it"),
        ({"app/zip.tf": RUNS}, "terraform_data.a may write it"),
        ({"Makefile": "app/build/app.zip:\n"}, "Makefile names it"),
        ({".github/workflows/plan.yml": "run: curl -o app.zip"}, ".github/workflows/plan.yml names it"),
    ],
)
def test_a_file_that_something_may_make_is_a_note(repo, files, why):
    repo.write({"app/main.tf": READ})
    assert repo.found() == ["app/main.tf:5 error missing-file"]
    repo.write(files)
    [finding] = repo.findings()
    assert (finding["level"], why in finding["message"]) == ("note", True)


@pytest.mark.parametrize(
    "files", [{".gitignore": "*.zip\n", "app/.gitignore": "!app.zip\n"}, {"app/zip.tf": WRITES % "other.zip"}]
)
def test_what_makes_another_file_is_no_excuse(repo, files):
    repo.write({"app/main.tf": READ, **files})
    assert repo.found() == ["app/main.tf:5 error missing-file"]


@pytest.mark.parametrize("unit", ['terraform {\n  after_hook "a" {}\n}\n', 'locals {\n  a = run_cmd("make")\n}\n'])
def test_terragrunt_may_make_it(repo, unit):
    repo.write({"main.tf": READ, "terragrunt.hcl": unit})
    assert repo.found() == ["main.tf:5 note missing-file"]


def test_the_file_may_come_later_or_lie_outside_the_repository(repo):
    repo.write({"main.tf": READ + 'locals {\n  b = [file("~/a"), file("/nowhere/a"), file("../a")]\n}\n'})
    assert repo.found() == ["main.tf:5 error missing-file"]
    repo.write({"build/app.zip": ""})
    assert repo.found() == []


def test_a_librarys_relative_path_is_its_callers_business(repo):
    repo.write({"main.tf": 'locals {\n  a = file("a.txt")\n  b = file("${path.module}/b.txt")\n}\n'})
    assert repo.found() == ["main.tf:2 note missing-file", "main.tf:3 error missing-file"]


def test_the_rest_of_the_value_is_still_followed(repo):
    held = 'locals {\n  a = { text = file("a.txt"), id = terraform_data.a.id }\n}\nresource "terraform_data" "a" {}\n'
    counted = 'resource "terraform_data" "b" {\n  count = local.a.id == "" ? 0 : 1\n}\n'
    repo.write({"main.tf": held + counted, ".gitignore": "*.txt"})
    assert repo.found() == ["main.tf:2 note missing-file", "main.tf:6 error computed-count"]


def test_a_path_is_never_printed(repo):
    repo.write(
        {"main.tf": READ.replace("build/app.zip", "${var.a}") + 'variable "a" {}', "terraform.tfvars": 'a = "hunter2"'}
    )
    done = repo.check()
    assert ("missing-file" in done.out, "hunter2" in done.out) == (True, False)


def test_the_fix_starts_the_path_at_the_module(repo):
    root = 'terraform {\n  backend "local" {}\n}\nmodule "m" {\n  source = "./m"\n}\n'
    repo.write({"main.tf": root, "m/main.tf": 'locals {\n  a = file("./a.txt")\n}\n', "m/a.txt": ""})
    repo.check("--fix", "--unsafe-fixes")
    assert repo.found() == []
    assert 'file("${path.module}/a.txt")' in repo.read("m/main.tf")
