"""Servers on the loopback address and local git repositories, for tests that fetch."""

import io
import json
import os
import ssl
import subprocess
import tarfile
import threading
import zipfile
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import urlsplit

PUBLIC_HOSTS = ("registry.terraform.io", "registry.opentofu.org")


def isolate(monkeypatch, folder):
    """Give a test a cache and a home of its own, and none of the user's tokens, proxies or git settings."""
    for name in list(os.environ):
        if name.upper().startswith(("TF_", "TERRAFORM_", "GIT_", "SSH_", "SSL_", "XDG_", "NETRC")) or (
            name.upper().endswith(("_PROXY", "_CA_BUNDLE")) or name == "CI"
        ):
            monkeypatch.delenv(name)
    home = folder / "home"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("TFLINT_PY_CACHE_DIR", str(folder / "cache"))
    return home


def tar_of(files, compression="gz"):
    """`files` maps a name to its text, or to the attributes of a TarInfo."""
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            body, attributes = (content.encode(), {}) if isinstance(content, str) else (b"", content)
            for attribute, value in {"size": len(body), **attributes}.items():
                setattr(member, attribute, value)
            archive.addfile(member, io.BytesIO(body))
    return data.getvalue()


def zip_of(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


class Seen(NamedTuple):
    path: str  # With its query. A proxy sees the whole URL.
    headers: dict

    @property
    def authorization(self):
        return self.headers.get("Authorization")


class Server:
    """Serves within a `with` block. Given a `trustme.CA`, it speaks TLS."""

    def __init__(self, authority=None):
        self.requests = []
        self.authorization = None  # If set, a request without this header gets 401, unless its path is public.
        self.on_request = lambda seen: None  # Runs in the request's thread, before the answer.
        self._answers = {}
        self._faults = []
        self._closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.owner = self
        self.port = self._server.server_port
        self.host = f"127.0.0.1:{self.port}"
        self.url = f"{'https' if authority else 'http'}://{self.host}"
        if authority:
            context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            authority.issue_cert("127.0.0.1", "example.test", "*.example.test").configure_cert(context)
            self._server.socket = context.wrap_socket(self._server.socket, server_side=True)

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def serve(self, path, body=b"", status=200, headers=None, public=False):
        """Answer this path, whatever the query, and return its URL. A dict is sent as JSON."""
        body = json.dumps(body) if isinstance(body, dict) else body
        self._answers[path] = status, headers or {}, body.encode() if isinstance(body, str) else body, public
        return self.url + path

    def redirect(self, path, url):
        return self.serve(path, status=302, headers={"Location": url})

    def fail(self, part, fault, times=10**6):
        """Spoil the answers for paths that hold `part`. `fault` is a status, "hang", "cut" or "endless"."""
        self._faults.append({"part": part, "fault": fault, "times": times})

    def recover(self):
        self._faults.clear()

    def paths(self, part=""):
        return [seen.path for seen in self.requests if part in seen.path]

    def _answer(self, handler):
        seen = Seen(handler.path, dict(handler.headers))
        self.requests.append(seen)
        self.on_request(seen)
        status, headers, body, public = self._answers.get(urlsplit(seen.path).path, (404, {}, b"", False))
        if self.authorization not in (None, seen.authorization) and not public:
            status, headers, body = 401, {"WWW-Authenticate": "Basic"}, b""
        fault = self._take_fault(seen.path)
        if fault == "hang":
            self._closing.wait()
            return
        if isinstance(fault, int):
            status, headers, body = fault, {}, b""
        handler.send_response(status)
        for name, value in (headers if fault == "endless" else {"Content-Length": len(body), **headers}).items():
            handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(body[: len(body) // 2] if fault == "cut" else body)
        while fault == "endless" and not self._closing.wait(0.001):
            handler.wfile.write(bytes(2**16))

    def _take_fault(self, path):
        for each in self._faults:
            if each["part"] in path and each["times"]:
                each["times"] -= 1
                return each["fault"]
        return None


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        with suppress(OSError):  # The client may hang up.
            self.server.owner._answer(self)

    do_CONNECT = do_GET

    def log_message(self, *_):
        pass


class Registry(Server):
    """A module registry. A module is given as namespace/name/system."""

    def __init__(self, authority=None):
        super().__init__(authority)
        self._versions = {}
        self.serve("/.well-known/terraform.json", {"modules.v1": "/v1/modules/"}, public=True)

    def publish(self, module, version, files=None, location=None, as_json=False):
        """Add a version: these files, or a source address. `as_json` picks OpenTofu's form of the download answer."""
        if location is None:
            location = f"/archives/{module}/{version}.tar.gz"
            self.serve(location, tar_of(files), public=True)
        listed = self._versions.setdefault(module, [])
        listed.append({"version": version})
        self.serve(f"/v1/modules/{module}/versions", {"modules": [{"versions": listed}]})
        download = f"/v1/modules/{module}/{version.removeprefix('v')}/download"
        if as_json:
            self.serve(download, {"location": location})
        else:
            self.serve(download, status=204, headers={"X-Terraform-Get": location})

    def require_token(self, token):
        self.authorization = f"Bearer {token}"

    def host_blocks(self, *hosts):
        """CLI configuration that points these hosts here, or by default the two public registries."""
        services = f'services = {{ "modules.v1" = "{self.url}/v1/modules/" }}'
        return "".join(f'host "{host}" {{\n  {services}\n}}\n' for host in hosts or PUBLIC_HOSTS)

    @property
    def downloads(self):
        """Each archive that was asked for, as namespace/name/system/version."""
        return [path.removeprefix("/archives/").removesuffix(".tar.gz") for path in self.paths("/archives/")]


class GitRepository:
    """A new repository on the branch `main`. Its source address is f"git::{url}"."""

    def __init__(self, folder):
        self.folder = folder
        self.url = folder.as_uri()
        folder.mkdir(parents=True)
        self.git("init", "--initial-branch=main", "--template=")

    def git(self, *arguments):
        author = ("-c", "user.name=Test", "-c", "user.email=test@example.test")
        env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        env |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        return subprocess.check_output(["git", *author, *arguments], cwd=self.folder, env=env, text=True).strip()

    def commit(self, files, tag=None):
        """Commit these files on top of the others, and return the commit's id."""
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text, encoding="utf-8")
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message=Change")
        if tag:
            self.git("tag", "--annotate", "--message=Release", tag)
        return self.git("rev-parse", "HEAD")

    def serve_on(self, server, path="/repository.git"):
        """Serve it as it is now, by git's dumb HTTP protocol, and return the URL."""
        self.git("update-server-info")
        for file in (self.folder / ".git").rglob("*"):
            if file.is_file():
                server.serve(f"{path}/{file.relative_to(self.folder / '.git').as_posix()}", file.read_bytes())
        return server.url + path
