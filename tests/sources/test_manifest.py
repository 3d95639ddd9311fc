"""What `terraform get` has left, and faults in and around downloaded modules."""

import json

import pytest

from tests.repo import CHILD, ZONE

NET = "registry.terraform.io/acme/net/aws"


def downloaded(code, source=NET, version="1.2.0", data=".terraform", names=("net",)):
    entries = [{"Key": name, "Source": source, "Version": version, "Dir": f"{data}/modules/{name}"} for name in names]
    files = {f"{data}/modules/{name}/main.tf": code for name in names}
    return {f"{data}/modules/modules.json": json.dumps({"Modules": entries}), **files}


def call(*lines, source="acme/net/aws", name="net"):
    return "\n".join([f'module "{name}" {{', f'source = "{source}"', *lines, "}\n"])


@pytest.mark.parametrize(
    ("source", "version", "recorded", "is_followed"),
    [
        ("acme/net/aws", '"~> 1.0"', NET, True),
        ("Acme/Net/aws", "1.2", NET, True),
        ("acme/net/aws", '"1.2.0"', "acme/net/aws", True),
        ("acme/net/aws", '"1.2.0"', "registry.opentofu.org/acme/net/aws", True),
        ("acme/net/aws", '"~> 2.0"', NET, False),
        ("acme/net/aws//a", None, NET, False),
        ("acme/net/aws", None, "corp.test/old-acme/net/aws", False),
        ("github.com/acme/net?ref=v1", None, "git::https://github.com/acme/net.git?ref=v1", True),
        ("github.com/acme/net?ref=v2", None, "git::https://github.com/acme/net.git?ref=v1", False),
        ("git@corp.test:net.git?ref=v1&depth=1", None, "git::ssh://git@corp.test/net.git?depth=1&ref=v1", True),
        ("bucket.s3.amazonaws.com/a.zip", None, "s3::https://s3.amazonaws.com/bucket/a.zip", True),
    ],
)
def test_a_download_is_used_only_for_the_call_that_it_fits(repo, source, version, recorded, is_followed):
    repo.write(
        {"main.tf": call(f"version = {version}" if version else "", source=source), **downloaded(CHILD, recorded)}
    )
    assert repo.found() == ["main.tf:1 error invalid-module-call"] * is_followed
    assert ("another address or version" in repo.check().out) is not is_followed


def test_a_download_for_a_version_that_is_an_expression_proves_no_error(repo):
    main = call("version = local.version") + 'locals {\n  version = "2.0.0"\n}\n'
    repo.write({"main.tf": main, **downloaded(CHILD)})
    assert repo.found("--target", "opentofu@1.11") == ["main.tf:1 warning invalid-module-call"]


def test_the_data_folder_may_be_moved(repo, monkeypatch):
    repo.write({"main.tf": call(), **downloaded(CHILD, data=".data")})
    assert repo.found() == []
    monkeypatch.setenv("TF_DATA_DIR", ".data")
    assert repo.found() == ["main.tf:1 error invalid-module-call"]


def test_a_cycle_through_downloads_is_found_only_in_the_root_that_has_them(repo):
    main = call("id = module.b.id", name="a") + call("id = module.a.id", name="b")
    files = downloaded('variable "id" {}\noutput "id" { value = var.id }', names=("a", "b"))
    repo.write({"shared/main.tf": main, **{f"{root}/main.tf": call(source="../shared") for root in ("one", "two")}})
    assert repo.found() == []
    repo.write({f"two/{name}": text.replace('"Key": "', '"Key": "net.') for name, text in files.items()})
    assert [each["rule"] for each in repo.findings()] == ["dependency-cycle"]


FAULTS = {
    "a local": 'locals {\n  all = var.zones\n}\noutput "a" { value = "${var.name}${local.all[3]}" }',
    "each": 'resource "null_resource" "a" {\n  for_each = toset(var.zones)\n  triggers = { a = each.value.b }\n}',
    "a loop": 'output "a" { value = [for zone in var.zones : zone.id] }',
}


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_fault_inside_is_reported_at_the_input_to_blame(repo, fault):
    inputs = call('name = "a"', 'zones = ["a"]')
    repo.write({"main.tf": inputs, **downloaded(f'variable "name" {{}}\nvariable "zones" {{}}\n{fault}')})
    (finding,) = repo.findings()
    assert finding["line"] == 4 and finding["message"].startswith("the input zones breaks module.net: ")


@pytest.mark.parametrize("source", ["acme/net/aws", "./child"])
@pytest.mark.parametrize("commented", ["net", "other"])
def test_a_comment_on_a_call_covers_what_comes_out_of_it(repo, source, commented):
    code = f'{ZONE}output "id" {{ value = null_resource.zone.id }}'
    comments = {commented: "# tflint-py: ignore[computed-for-each]\n"}
    calls = "".join(comments.get(name, "") + call(source=source, name=name) for name in ("net", "other"))
    use = 'resource "null_resource" "use" {\n  for_each = toset([module.net.id])\n}\n'
    repo.write({"main.tf": calls + use, "child/main.tf": code, **downloaded(code, names=("net", "other"))})
    assert len(repo.found()) == (commented == "other")


def test_a_submodule_that_is_not_checked_out_is_no_error(repo):
    repo.write(
        {".gitmodules": '[submodule "kit"]\r\n\tpath = vendor/kit\r\n', "main.tf": call(source="./vendor/kit/a")}
    )
    done = repo.check()
    assert done.code == 0 and "git submodule update --init" in done.out
    repo.write({"vendor/kit/README.md": ""})
    assert repo.found() == ["main.tf:2 error invalid-module-call"]
