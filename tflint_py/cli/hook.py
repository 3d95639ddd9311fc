"""Makes up for pre-commit, which never names a deleted file and runs a hook once for each batch of names."""

from __future__ import annotations

import os
import re
import time
from argparse import Namespace
from hashlib import blake2b

from tflint_py import cache_folder
from tflint_py.lint.options import Options
from tflint_py.lint.result import Result
from tflint_py.model.git import changed_files

_WATCHED = re.compile(r"\.(tf|tofu|tfvars|tftpl|tpl|tmpl|template|j2|hcl|json|ya?ml|csv)$")
# No platform's batches are shorter, so a shorter list of names is the last.
_SHORTEST_BATCH = 2_000
_SECONDS_BETWEEN_BATCHES = 600


def for_hook(options: Options, arguments: Namespace) -> Options:
    """With the files that the change deletes. With no path left, there is nothing to check."""
    old, new = os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")
    deleted, others = changed_files((old, new) if old and new else None)
    options = options._replace(
        deleted=tuple(each for each in deleted if _WATCHED.search(each) and "/." not in f"/{each}")
    )
    # With no change at all it is a run by hand, such as one with --all-files.
    if arguments.paths or not (deleted or others) or _asks_for_everything():
        return options
    return options._replace(paths=())


def _asks_for_everything() -> bool:
    """Whether the user has set `always_run` or `pass_filenames` on our hook."""
    try:
        with open(".pre-commit-config.yaml", encoding="utf-8", errors="replace") as file:
            text = file.read()
    except OSError:
        return True
    if "always_run" not in text and "pass_filenames" not in text:
        return False
    from ruamel.yaml import YAML

    hooks = (hook for repo in YAML(typ="safe", pure=True).load(text)["repos"] for hook in repo.get("hooks", ()))
    ours = (hook for hook in hooks if hook["id"].startswith("tflint-py"))
    return any(hook.get("always_run") or not hook.get("pass_filenames", True) for hook in ours)


def not_yet_shown(result: Result, arguments: Namespace) -> Result:
    """Less the findings that an earlier batch of the same run of pre-commit has printed."""
    flags = {name: value for name, value in vars(arguments).items() if name != "paths"}
    name = f"batches/{_digest(os.getppid(), os.getcwd(), flags)}"
    written, *shown = (cache_folder.read(name) or b"0").decode().split()
    shown = shown if time.time() - float(written) < _SECONDS_BETWEEN_BATCHES else []
    digests, known = [_digest(each.rule, each.place) for each in result.findings], {*shown}
    may_go_on = sum(map(len, arguments.paths)) > _SHORTEST_BATCH
    if may_go_on or shown:
        cache_folder.write(name, " ".join([str(time.time() * may_go_on), *shown, *digests]).encode())
        cache_folder.trim("batches", 2**24, 20)
    return result._replace(
        findings=[each for each, key in zip(result.findings, digests, strict=True) if key not in known]
    )


def _digest(*parts: object) -> str:
    return blake2b(ascii(parts).encode(), digest_size=10).hexdigest()
