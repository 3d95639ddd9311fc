"""The schemas of the engine's own provisioners, of `connection`, and of the local backend."""

from __future__ import annotations

from functools import cache
from typing import Any

from tflint_py.providers import Attribute, Schema, TypeFacts, Unset
from tflint_py.providers.versions import Fit, Version

_TYPES: dict[str, Any] = {"": "string", "?": "bool", "[]": ["list", "string"], "{}": ["map", "string"]}
# By mode and type. A name ends in the mark of its type, and begins with ! if it is required.
_ARGUMENTS = {
    ("provisioner", "file"): "!destination content source",
    ("provisioner", "local-exec"): "!command environment{} interpreter[] quiet? working_dir",
    ("provisioner", "remote-exec"): "inline[] script scripts[]",
    ("block", "connection"): """agent? agent_identity bastion_certificate bastion_host bastion_host_key bastion_password
        bastion_port bastion_private_key bastion_user cacert certificate host host_key https? insecure? password port
        private_key proxy_host proxy_port proxy_scheme proxy_user_name proxy_user_password script_path target_platform
        timeout type use_ntlm? user""",
    ("backend", "local"): "path workspace_dir",
}


@cache
def built_in_facts(mode: str, type_: str) -> TypeFacts:
    attributes = {}
    for word in _ARGUMENTS.get((mode, type_), "").split():
        name = word.strip("!?[]{}")
        attributes[name] = Attribute(_TYPES[word.partition(name)[2]], Unset.KNOWN, required=word[0] == "!")
    schema = Schema(attributes, {}) if attributes else None
    return TypeFacts("", mode, type_, schema, schema, Version("", Fit.EXACT))
