"""Measure which unknown provider arguments fail a first plan.

Each argument is planned three times: known, which must pass; unknown; and unknown in an environment that supplies the
missing setting. Only what fails even then is certain, and belongs in tflint_py.providers/needs.py.
"""

import copy
import json
from pathlib import Path
from typing import Any, NamedTuple

from scripts.provider_index.engine import Workspace
from scripts.provider_index.measure import write_files
from scripts.provider_index.offline import ANSWERS, GUID, MOCK, settings

_CONFIG_MAP = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a", "namespace": "a"}}
_NAMED = {"metadata": {"name": "a", "namespace": "a"}}
_IN_NAMESPACE = ["config_map", "ingress", "persistent_volume_claim", "pod", "secret", "service", "service_account"]
_NAMESPACED = [*_IN_NAMESPACE, *(f"{name}_v1" for name in [*_IN_NAMESPACE, "endpoint_slice", "endpoints"])]
_CLUSTER_WIDE = [
    "namespace",
    "namespace_v1",
    "storage_class",
    "storage_class_v1",
    "persistent_volume_v1",
    "mutating_webhook_configuration_v1",
]
_TEXT = {"type": "string"}
_META = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"
_KUBERNETES_API = {
    "/version": {"major": "1", "minor": "33", "gitVersion": "v1.33.0"},
    "/api": {"kind": "APIVersions", "versions": ["v1"]},
    "/apis": {"kind": "APIGroupList", "groups": [
        {"name": "apiextensions.k8s.io", "versions": [{"groupVersion": "apiextensions.k8s.io/v1", "version": "v1"}]}
    ]},
    "/api/v1": {"groupVersion": "v1", "resources": [{"name": "configmaps", "kind": "ConfigMap", "namespaced": True}]},
    "/apis/apiextensions.k8s.io/v1": {
        "groupVersion": "apiextensions.k8s.io/v1",
        "resources": [{"name": "customresourcedefinitions", "kind": "CustomResourceDefinition"}],
    },
    "/apis/apiextensions.k8s.io/v1/customresourcedefinitions": {"kind": "List", "apiVersion": "v1", "items": []},
    "/api/v1/namespaces/a/configmaps": {"kind": "ConfigMapList", "apiVersion": "v1", "items": []},
    "/api/v1/namespaces/a/configmaps/a": _CONFIG_MAP,
    "/openapi/v2": {
        "swagger": "2.0",
        "definitions": {
            _META: {"type": "object", "properties": {"name": _TEXT, "namespace": _TEXT}},
            "ConfigMap": {
                "type": "object",
                "properties": {"apiVersion": _TEXT, "kind": _TEXT, "metadata": {"$ref": f"#/definitions/{_META}"}},
                "x-kubernetes-group-version-kind": [{"group": "", "version": "v1", "kind": "ConfigMap"}],
            },
        },
    },
}  # fmt: skip
_KUBECONFIG = {
    "clusters": [{"name": "a", "cluster": {"server": MOCK}}],
    "contexts": [{"name": "a", "context": {"cluster": "a"}}],
    "current-context": "a",
}
_AS_SET = object()
_EXEC = {"api_version": "client.authentication.k8s.io/v1beta1", "command": "true", "args": ["a"]}


class Trial(NamedTuple):
    settings: dict[str, Any]
    arguments: dict[str, Any]  # Dotted paths (several joined by +), and a value with which the plan passes.
    blocks: dict[tuple[str, str], dict[str, Any]]
    fallbacks: dict[str, str]


TRIALS = {
    "kubernetes": Trial(
        {"host": MOCK, "exec": _EXEC},
        {
            "host": MOCK,
            "token": "a",
            "config_path": "kubeconfig",
            "exec.args": ["a"],
            "exec.command": "true",
            "host+exec.command": _AS_SET,
        }
        | dict.fromkeys(["cluster_ca_certificate", "client_certificate", "client_key"]),
        {
            ("resource", "kubernetes_manifest"): {"manifest": _CONFIG_MAP},
            ("resource", "kubernetes_config_map_v1"): _NAMED,
            **{("data", f"kubernetes_{name}"): _NAMED for name in _NAMESPACED},
            **{("data", f"kubernetes_{name}"): {"metadata": {"name": "a"}} for name in _CLUSTER_WIDE},
            **{("data", f"kubernetes_{name}"): {} for name in ("all_namespaces", "nodes", "server_version")},
            ("data", "kubernetes_resource"): {"api_version": "v1", "kind": "ConfigMap", **_NAMED},
            ("data", "kubernetes_resources"): {"api_version": "v1", "kind": "ConfigMap", "namespace": "a"},
        },
        {"KUBE_CONFIG_PATH": "kubeconfig", "KUBE_HOST": MOCK},
    ),
    "helm": Trial(
        {"kubernetes": {"host": MOCK}},
        {"kubernetes.host": MOCK, "kubernetes.token": "a"},
        {
            ("resource", "helm_release"): {"name": "a", "chart": "./chart"},
            ("data", "helm_template"): {"name": "a", "chart": "./chart"},
        },
        {"KUBE_CONFIG_PATH": "kubeconfig", "KUBE_HOST": MOCK},
    ),
    "aws": Trial(
        settings("aws") | {"default_tags": {}},
        {
            "region": "us-east-1",
            "access_key": "test",
            "access_key+secret_key": "test",
            "default_tags.tags": {"a": "a"},
            "assume_role.role_arn": None,
        },
        {("resource", "aws_vpc"): {}, ("data", "aws_region"): {}},
        {"AWS_REGION": "us-east-1", "AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "test"},
    ),
    "google": Trial(
        settings("google"),
        {"project": "some-project", "region": "us-central1", "access_token": "test"},
        {("resource", "google_compute_address"): {"name": "a"}, ("data", "google_iam_policy"): {}},
        {"GOOGLE_PROJECT": "some-project", "GOOGLE_REGION": "us-central1", "GOOGLE_OAUTH_ACCESS_TOKEN": "test"},
    ),
    "azurerm": Trial(
        settings("azurerm"),
        {"subscription_id": GUID, "tenant_id": GUID, "client_id": GUID},
        {
            ("resource", "azurerm_resource_group"): {"name": "a", "location": "westeurope"},
            ("data", "azurerm_client_config"): {},
        },
        {"ARM_SUBSCRIPTION_ID": GUID, "ARM_TENANT_ID": GUID, "ARM_CLIENT_ID": GUID},
    ),
}


def report_failures(engine: Path, plugins: Path, work: Path, providers: list[str]) -> None:
    ANSWERS.update(_KUBERNETES_API)
    for provider in [name for name in providers if name in TRIALS]:
        trial, space = TRIALS[provider], Workspace(engine, plugins, work, [provider])
        write_files(space.folder)
        (space.folder / "kubeconfig").write_text(json.dumps(_KUBECONFIG))
        for argument, value in trial.arguments.items():
            known = _failing(space, provider, argument, value, {})
            unknown = _failing(space, provider, argument, "${terraform_data.new.output}", {})
            always = _failing(space, provider, argument, "${terraform_data.new.output}", trial.fallbacks)
            for block in trial.blocks:
                if block in known:
                    verdict = f"no control: {known[block]}"
                elif block in unknown:
                    verdict = f"{'fails' if block in always else 'fails without a fallback'}: {unknown[block]}"
                else:
                    verdict = "passes"
                print(provider, argument, *block, verdict, flush=True)


def _failing(
    space: Workspace, provider: str, argument: str, value: Any, variables: dict[str, str]
) -> dict[tuple[str, str], str]:
    """The error of each block that fails to plan. An error of the provider itself fails them all."""
    trial = TRIALS[provider]
    block = copy.deepcopy(trial.settings)
    for path in argument.split("+"):
        target = block
        *outer, name = path.split(".")
        for step in outer:
            target = target.setdefault(step, {})
        target[name] = value if value is not _AS_SET else target[name]
    config = {
        "provider": {provider: block},
        "resource": {"terraform_data": {"new": {"input": "${jsondecode(uuid())}"}}},
        "data": {},
    }
    for (mode, type_), body in trial.blocks.items():
        config[mode][type_] = {"it": body}
    space.write("main", config)
    failing: dict[tuple[str, str], str] = {}
    for error in space.errors("plan", variables=variables):
        address = error.get("address", "provider").removeprefix("data.")
        mode = "data" if error.get("address", "").startswith("data.") else "resource"
        blocks = trial.blocks if address.startswith("provider") else [(mode, address.removesuffix(".it"))]
        failing |= dict.fromkeys(blocks, f"{error['summary']} {error['detail']}".replace("\n", " ")[:160])
    return failing
