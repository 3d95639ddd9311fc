"""Functions on paths, files and templates. A file that we cannot see gives an Opaque: it may be generated."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import filterfalse

from tflint_py.lang.call_site import CallSite
from tflint_py.lang.functions.arguments import Unsure, as_mapping
from tflint_py.lang.functions.encodings import MARKED_TEXT, from_utf8, to_base64
from tflint_py.lang.functions.framework import TEXT, Marks, Param, function, pure
from tflint_py.lang.functions.hashes import DIGESTS
from tflint_py.values.convert import convert
from tflint_py.values.errors import EvalError, LimitExceeded
from tflint_py.values.sets import make_set
from tflint_py.values.types import BOOL, DYNAMIC, STRING, Type, set_of
from tflint_py.values.value import Opaque, Value

READERS = frozenset({"file", "filebase64", "templatefile", *(f"file{name}" for name in DIGESTS)})
_MAX_GLOB_LENGTH = 1000
_WILDCARD = r"[*?\[{\\]"


def _clean(path: str) -> str:
    return posixpath.normpath(re.sub("^/+", "/", path))


@pure("basename", TEXT)
def basename(path: str) -> str:
    return posixpath.basename(path.rstrip("/")) or ("/" if path else ".")


@pure("dirname", TEXT)
def dirname(path: str) -> str:
    return _clean(posixpath.dirname(path))


@pure("abspath", TEXT)
def abspath(path: str) -> Value:
    return _clean(path) if path.startswith("/") else Opaque(STRING)


@pure("pathexpand", TEXT)
def pathexpand(path: str) -> Value:
    return Opaque(STRING) if path.startswith("~") else path


def _content(site: CallSite, path: str) -> bytes:
    content = None if path.startswith("~") else site.read_file(path)
    if content is None:
        raise Unsure
    return content


def _read(spell: Callable[[bytes], str], site: CallSite, path: str) -> str:
    return spell(_content(site, path))


function("file", MARKED_TEXT, returns=STRING)(partial(_read, from_utf8))
function("filebase64", MARKED_TEXT, returns=STRING)(partial(_read, to_base64))
for _name, _digest in DIGESTS.items():
    function(f"file{_name}", TEXT, returns=STRING)(partial(_read, _digest))


@function("fileexists", MARKED_TEXT, returns=BOOL)
def fileexists(site: CallSite, path: str) -> Value:
    answer = None if path.startswith("~") else site.file_exists(path)
    return Opaque(BOOL) if answer is None else answer


def _glob_as_regex(glob: str) -> str:
    """`**` spans folders only as a whole segment."""
    parts, depth = [], 0
    for match in re.finditer(r"(?<![^/])(\*\*(?:/|\Z))|\*+|\[[^\]/]+\]|\\.|.", glob, re.DOTALL):
        token = match[0]
        depth += (token == "{") - (token == "}")
        if depth < 0 or token in ("[", "\\") or (depth and "**" in token):
            raise Unsure
        if token[0] == "*":
            parts.append("(?:[^/]+/)*" if token == "**/" else ".*" if match[1] else "[^/]*")
        elif token[0] == "[":
            if token[1] == "!" or "\\" in token:
                raise Unsure
            parts.append(token.replace("[^", "[^/", 1))
        else:
            special = {"?": "[^/]", "{": "(?:", "}": ")", ",": "|" if depth else ","}
            parts.append(special.get(token) or f"\\x{{{ord(token[-1]):x}}}")
    return "(?s)^" + "".join(parts) + "$"


@function(
    "fileset",
    MARKED_TEXT,
    MARKED_TEXT,
    returns=set_of(STRING),
    why="fileset searches an unknown path, so the number of files is unknown too",
)
def fileset(site: CallSite, folder: str, glob: str) -> Value:
    if len(glob) > _MAX_GLOB_LENGTH:
        raise LimitExceeded(f"a file pattern has more than {_MAX_GLOB_LENGTH:,} characters")
    if re.search(_WILDCARD, folder):
        raise Unsure
    # Starting at the pattern's fixed folders saves listing the rest.
    glob = _clean(glob.lstrip("/"))
    fixed = glob[: re.split(_WILDCARD, glob)[0].rfind("/") + 1]
    names = site.list_files(_clean(posixpath.join(folder, fixed)))
    if names is None or ".." in fixed.split("/"):
        raise Unsure
    return make_set([fixed + name for name in _matching(glob.removeprefix(fixed), (*names,))], STRING, site)


@lru_cache(maxsize=32)
def _matching(glob: str, names: tuple[str, ...]) -> list[str]:
    from tflint_py.lang.functions.re2 import compile_pattern

    try:
        pattern = compile_pattern(_glob_as_regex(glob))
    except EvalError:
        raise Unsure from None
    return [name for name in names if any(pattern.matches(name))]


def _render(site: CallSite, template: str, variables: Value) -> Value:
    mapping = as_mapping(variables, 1)
    if mapping.rest is not None:
        raise Unsure
    for key in filterfalse(str.isidentifier, mapping.items):
        if key.isascii() and not re.fullmatch(r"[A-Za-z_][\w-]*", key) and site.has.template_checks_names:
            raise EvalError("the name of a template variable must be an identifier", 1)
    return site.render(template, mapping.items)


@function("templatefile", MARKED_TEXT, Param(), returns=DYNAMIC, not_null=False)
def templatefile(site: CallSite, path: str, variables: Value) -> Value:
    return _render(site, from_utf8(_content(site, path)), variables)


def _rendered_type(site: CallSite, *arguments: Value) -> Type:
    return STRING if site.has.templatestring_gives_string else DYNAMIC


@function(
    "templatestring",
    MARKED_TEXT,
    Param(marks=Marks.OUTER),
    returns=_rendered_type,
    not_null=lambda has: has.templatestring_gives_string,
)
def templatestring(site: CallSite, template: str, variables: Value) -> Value:
    return convert(_render(site, template, variables), _rendered_type(site), site)
