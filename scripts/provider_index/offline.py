"""A network namespace whose only server is a mock on the loopback interface, and provider settings that suit it."""

import base64
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

MOCK_ADDRESS = ("127.0.0.1", 8099)
MOCK = "http://{}:{}".format(*MOCK_ADDRESS)
GUID = "11111111-2222-3333-4444-555555555555"
_INSIDE = "PROVIDER_INDEX_OFFLINE"


def _azure_token() -> dict[str, str]:
    claims = json.dumps({"oid": GUID, "tid": GUID, "appid": GUID, "exp": 2**32}).encode()
    token = f"e30.{base64.urlsafe_b64encode(claims).decode().rstrip('=')}.e30"
    return {"access_token": token, "token_type": "Bearer", "expires_in": "86400"}


ANSWERS: dict[str, object] = {"/token": _azure_token()}


class _Mock(BaseHTTPRequestHandler):
    """Answers the paths in ANSWERS. It is also every provider's proxy, and refuses to connect them anywhere."""

    error_message_format = "refused by the mock"

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        answer = ANSWERS.get(path)
        if answer is None and path.startswith("/api"):  # Any Kubernetes object or list.
            answer = {"metadata": {"name": "a", "namespace": "a" if "/namespaces/a/" in path else ""}, "items": []}
        body = json.dumps(answer).encode()
        self.send_response(404 if answer is None else 200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_CONNECT(self) -> None:
        self.send_error(403)

    def log_message(self, *_: object) -> None:
        pass


class _Refusal(_Mock):
    """Stands at localhost:80, where a Kubernetes client goes when it has no host."""

    do_GET = _Mock.do_CONNECT


def go_offline() -> None:
    """Start this program again in a new network namespace, and there serve the mock."""
    if _INSIDE not in os.environ:
        os.execvpe("unshare", ["unshare", "-rn", sys.executable, *sys.orig_argv[1:]], {**os.environ, _INSIDE: "1"})
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    for address, handler in ((MOCK_ADDRESS, _Mock), (("127.0.0.1", 80), _Refusal)):
        threading.Thread(target=ThreadingHTTPServer(address, handler).serve_forever, daemon=True).start()


def environment(home: Path) -> dict[str, str]:
    """All that an engine or a provider sees of the environment: no credentials, and no metadata service."""
    return {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "HTTP_PROXY": MOCK,
        "HTTPS_PROXY": MOCK,
        "CHECKPOINT_DISABLE": "1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "GCE_METADATA_HOST": MOCK.removeprefix("http://"),
        "ARM_PROVIDER_ENHANCED_VALIDATION": "false",
    }


def settings(provider: str, other: bool = False) -> dict[str, Any]:
    """A provider block. The `other` one differs wherever a resource may inherit a value from it."""
    if provider == "aws":
        return {
            "region": "eu-west-1" if other else "us-east-1",
            "access_key": "test",
            "secret_key": "test",
            "skip_credentials_validation": True,
            "skip_requesting_account_id": True,
            "skip_metadata_api_check": "true",
            "max_retries": 1,
            "default_tags": [{"tags": {"team": "a"}}] if other else [],
        }
    if provider == "google":
        region = "europe-west1" if other else "us-central1"
        return {
            "project": "other-project" if other else "some-project",
            "region": region,
            "zone": f"{region}-b",
            "access_token": "test",
            **({"default_labels": {"team": "a"}, "deletion_policy": "ABANDON"} if other else {}),
        }
    if provider == "azurerm":
        return {
            "features": [{}],
            "subscription_id": GUID.replace("1", "9") if other else GUID,
            "use_cli": False,
            "use_msi": True,
            "msi_endpoint": f"{MOCK}/token",
            "resource_provider_registrations": "none",
        }
    return {"host": MOCK} if provider == "kubernetes" else {}
