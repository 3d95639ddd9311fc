import json
import os

import pytest

from scripts.provider_index.pack import pack
from tflint_py.providers import ProviderFacts, Unset, index
from tflint_py.providers.documents import read_document
from tflint_py.providers.needs import fails_plan, fails_plan_unless


def part(path, mode="resource", facts=None):
    type_, *blocks, name = path.split(".")
    schema = (facts or ProviderFacts()).schema(mode, type_)
    for block in blocks:
        schema = schema.blocks[block].schema
    return (schema.attributes | schema.blocks)[name]


def document(resources, address="registry.terraform.io/acme/acme"):
    schemas = {name: {"block": block} for name, block in resources.items()}
    return json.dumps({"format_version": "1.0", "provider_schemas": {address: {"resource_schemas": schemas}}})


UNSET = {
    Unset.UNKNOWN: """
        aws_vpc.id aws_vpc.arn aws_vpc.ipv6_cidr_block aws_iam_role.name aws_s3_bucket.bucket aws_kms_key.key_id
        aws_route53_zone.name_servers aws_eks_cluster.endpoint aws_instance.root_block_device
        aws_instance.root_block_device.volume_id google_compute_network.self_link google_project.number
        google_service_account.name google_container_cluster.endpoint azurerm_resource_group.id
        azurerm_user_assigned_identity.principal_id kubernetes_namespace_v1.metadata.uid helm_release.metadata
        random_string.result null_resource.id tls_private_key.public_key_pem terraform_data.id
    """,
    Unset.NULL: "aws_vpc.tags aws_iam_role.permissions_boundary null_resource.triggers terraform_data.input",
    Unset.KNOWN: """
        aws_vpc.tags_all aws_vpc.region google_storage_bucket.effective_labels google_compute_network.project
        google_service_account.email helm_release.version
    """,
    Unset.PROBABLY_UNKNOWN: """
        aws_acm_certificate.domain_validation_options aws_acm_certificate.subject_alternative_names
        google_container_cluster.networking_mode time_static.id terraform_data.output kubernetes_manifest.object
    """,
    Unset.DEFAULT: "aws_s3_bucket.timeouts aws_lambda_function.vpc_config",
}


@pytest.mark.parametrize(("path", "unset"), [(path, unset) for unset, text in UNSET.items() for path in text.split()])
def test_what_a_first_plan_holds_where_nothing_is_set(path, unset):
    assert part(path).unset is unset


@pytest.mark.parametrize(
    ("path", "default"),
    [
        ("aws_vpc.enable_dns_support", True),
        ("aws_iam_role.path", "/"),
        ("aws_instance.metadata_options.http_endpoint", "enabled"),
        ("azurerm_storage_account.account_kind", "StorageV2"),
        ("helm_release.timeout", 300),
        ("random_string.special", True),
    ],
)
def test_defaults(path, default):
    assert (part(path).unset, part(path).default) == (Unset.DEFAULT, default)


def test_rewritten_arguments():
    for path in ["azurerm_resource_group.location", "aws_s3_bucket.policy", "aws_db_instance.password_wo"]:
        assert part(path).rewritten, path
    for path in ["aws_s3_bucket.bucket", "aws_iam_role.name", "aws_vpc.cidr_block", "azurerm_resource_group.name"]:
        assert not part(path).rewritten, path


def test_types_nesting_and_origin():
    assert part("aws_route53_zone.name_servers").type == ["list", "string"]
    assert part("random_password.result").sensitive
    assert part("aws_instance.ebs_block_device").nesting == "set"
    values = part("helm_release.set")
    assert (values.nesting, values.type[0], values.nested.attributes["name"].type) == ("list", "list", "string")
    assert ProviderFacts().schema("resource", "aws_vpc")[2:] == ("hashicorp/aws", "6.46.0", True)


def test_a_read_that_is_put_off_knows_only_its_arguments():
    assert part("aws_iam_policy_document.json", "data").unset is Unset.UNKNOWN
    assert part("aws_iam_policy_document.version", "data").unset is Unset.KNOWN
    assert part("terraform_remote_state.outputs", "data").unset is Unset.UNKNOWN
    assert part("random_password.result", "ephemeral").unset is Unset.UNKNOWN


@pytest.mark.parametrize(
    ("mode", "type_"), [("resource", ""), ("resource", "aws_vp"), ("resource", "zz"), ("ephemeral", "aws_vpc")]
)
def test_a_type_outside_the_index(mode, type_):
    assert ProviderFacts().schema(mode, type_) is None


def test_the_index_is_small():
    assert os.path.getsize(index.PATH) < 5_000_000


def test_every_packed_schema_comes_back(tmp_path, monkeypatch):
    def block(number):
        inner = {"attributes": {f"a{each}": {"type": "string", "computed": True} for each in range(number)}}
        return {"block_types": dict.fromkeys("xy", {"nesting_mode": "list", "block": inner})}  # noqa: RUF024

    def release(added):
        blocks = {f"acme_{number}": block(number + added * (number % 3)) for number in range(added, 150)}
        return read_document(document(blocks).encode())["acme/acme"]

    releases = {f"{major}.0.0": release(added) for major, added in enumerate([2, 0, 0, 1])}
    (tmp_path / "index").write_bytes(pack({"acme/acme": releases}))
    monkeypatch.setattr(index, "PATH", tmp_path / "index")
    monkeypatch.setattr(index, "releases_of", index.releases_of.__wrapped__)
    assert len(index._contents(index.PATH)[0]) > 2
    for key in releases["1.0.0"]:
        history = index.look_up(*key)
        for version, schemas in releases.items():
            assert history.at(version) == (schemas[key]._replace(version=version) if key in schemas else None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_users_schema(encoding):
    attributes = {
        "id": {"type": "string", "optional": True, "computed": True},
        "url": {"type": "string", "computed": True},
        "size": {"type": "number", "optional": True, "computed": True},
        "note": {"type": "string", "optional": True},
    }
    facts = ProviderFacts([document({"acme_box": {"attributes": attributes}}).encode(encoding)])
    schema = facts.schema("resource", "acme_box")
    assert schema.source == "acme/acme"
    assert {name: attribute.unset for name, attribute in schema.attributes.items()} == {
        "id": Unset.UNKNOWN,
        "url": Unset.PROBABLY_UNKNOWN,
        "size": Unset.PROBABLY_UNKNOWN,
        "note": Unset.KNOWN,
    }


def test_a_users_version_of_an_indexed_provider_keeps_the_measurements_that_still_apply():
    attributes = {
        "arn": {"type": "string", "computed": True},
        "enable_dns_support": {"type": "bool", "optional": True},
        "ipv6_cidr_block": {"type": "string", "optional": True},
    }
    facts = ProviderFacts([document({"aws_vpc": {"attributes": attributes}}, "example.test/hashicorp/aws").encode()])
    assert {name: attribute.unset for name, attribute in facts.schema("resource", "aws_vpc").attributes.items()} == {
        "arn": Unset.UNKNOWN,
        "enable_dns_support": Unset.DEFAULT,
        "ipv6_cidr_block": Unset.KNOWN,
    }


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not valid JSON"),
        (b"\xff\x00\xfe{", "not valid JSON"),
        (b"[]", "not the output of"),
        (b'{"format_version": "1.0", "terraform_version": "1.5.7"}', "not the output of"),
        (b'{"format_version": "1.0", "provider_schemas": []}', "'provider_schemas' is malformed"),
        (document({"acme_box": {"attributes": {"a": {}}}}).encode(), "'acme_box' is malformed"),
        (document({"acme_box": {"attributes": {"a": {"type": ["list"]}}}}).encode(), "'acme_box' is malformed"),
        (document({"acme_box": {"block_types": {"a": {"nesting_mode": "x"}}}}).encode(), "'acme_box' is malformed"),
    ],
)
def test_a_malformed_schema_is_refused(content, message):
    with pytest.raises(ValueError, match=message):
        ProviderFacts([content])


@pytest.mark.parametrize(
    ("question", "certain", "fallback"),
    [
        ("kubernetes exec.command resource kubernetes_secret_v1", True, None),
        ("kubernetes host resource kubernetes_manifest", True, None),
        ("kubernetes host data kubernetes_service_v1", True, None),
        ("aws region resource aws_vpc", False, "AWS_REGION"),
        ("kubernetes host resource kubernetes_secret_v1", False, None),
        ("kubernetes token resource kubernetes_manifest", False, None),
        ("helm kubernetes.host resource helm_release", False, None),
    ],
)
def test_provider_failures(question, certain, fallback):
    unless = fails_plan_unless(*question.split())
    assert fails_plan(*question.split()) is certain
    assert fallback in unless if fallback else unless is None


@pytest.mark.parametrize(("others", "fails"), [(["token"], True), (["config_path"], False), (["config_paths"], False)])
def test_a_kubeconfig_replaces_the_host(others, fails):
    assert fails_plan("kubernetes", "host", "resource", "kubernetes_manifest", others) is fails
