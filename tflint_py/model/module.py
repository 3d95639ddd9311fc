"""A module: the declarations in one folder, with its override files merged in."""

from __future__ import annotations

import os
import re
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from tflint_py.deprecation import deprecated
from tflint_py.model.blocks import RESOURCE_MODES, address_of, nested_name, provider_name, text_of, without_host
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind, Notice, path_of
from tflint_py.model.expressions import literal_of
from tflint_py.model.file_names import is_override_name
from tflint_py.model.references import Reference, depends_on, references
from tflint_py.syntax.nodes import Argument, Block, Expr, File, Literal, Node, ObjectExpr, TupleExpr
from tflint_py.syntax.source import Span

CALL_META_ARGUMENTS = frozenset({"source", "version", "count", "for_each", "providers", "depends_on"})


class Origin(NamedTuple):
    """Where a module that is not the user's own was downloaded from."""

    source: str
    """Its address, without any subfolder or credentials."""
    version: str = ""
    folder: str = ""
    """The top of the download, which may hold several modules."""
    is_floating: bool = False
    """Whether the engine may get other code for the same call, as for a range of versions or a branch."""

    def __str__(self) -> str:
        return f"{self.source} {self.version}".rstrip()


class _OldProblem(NamedTuple):
    path: str
    message: str
    span: Span | None
    is_duplicate: bool


class Duplicate(NamedTuple):
    """An address that a module declares twice."""

    address: str
    first: Block | Argument
    second: Block | Argument


def is_local_source(source: str) -> bool:
    return source.startswith(("./", "../", ".\\", "..\\")) or source in (".", "..")


class Module:
    """The declarations in one folder, with its override files merged in."""

    folder: str
    files: dict[str, File]
    """The tree of each file that parses, by the file's name."""
    origin: Origin | None
    """None for the user's own code."""
    is_legacy: bool
    """Whether it was read in the syntax of Terraform 0.11."""
    diagnostics: list[Diagnostic]
    """Why the engine refuses each file that does not parse."""
    notices: list[Notice]
    """Why we left out each file that the engine may be able to read."""
    declarations: dict[str, Block | Argument]
    """Each block or local by its address, such as `var.a`, `local.a`, `module.a` or `data.a.b`."""
    duplicates: list[Duplicate]
    variables: dict[str, Block]
    outputs: dict[str, Block]
    calls: dict[str, Block]
    """The `module` blocks, by name."""
    resources: dict[str, Block]
    """Resources, data sources and ephemeral resources, by address."""
    providers: dict[str, Block]
    """By name, such as `aws` or `aws.east`."""
    locals: dict[str, Argument]

    def __init__(
        self,
        folder: str,
        files: dict[str, File],
        skipped: list[Diagnostic | Notice],
        is_legacy: bool,
        origin: Origin | None = None,
    ) -> None:
        self.folder = folder
        self.files = files
        self.origin = origin
        self.is_legacy = is_legacy
        self.diagnostics = [each for each in skipped if isinstance(each, Diagnostic)]
        self.notices = [each for each in skipped if isinstance(each, Notice)]
        self.declarations = {}
        self.duplicates = []
        self._references: dict[str, list[Reference]] = {}
        for name in sorted(files, key=is_override_name):
            self._declare_all(files[name], is_override_name(name))
        blocks = {address: block for address, block in self.declarations.items() if isinstance(block, Block)}
        self.variables = self._by_name(blocks, "variable")
        self.outputs = self._by_name(blocks, "output")
        self.calls = self._by_name(blocks, "module")
        self.resources = {address: block for address, block in blocks.items() if block.type in RESOURCE_MODES}
        self.providers = {a.removeprefix("provider."): block for a, block in blocks.items() if block.type == "provider"}
        self.locals = {local.name: local for local in self.declarations.values() if isinstance(local, Argument)}

    @property
    def is_complete(self) -> bool:
        """Whether we read every file. If not, a missing declaration proves nothing."""
        return not (self.diagnostics or self.notices)

    @property
    @deprecated("Use `diagnostics` and `notices`.")
    def problems(self) -> list[Any]:
        repeated = DiagnosticKind.REPEATED_ARGUMENT
        found = [_OldProblem(path_of(d), d.message, d.place, d.kind is repeated) for d in self.diagnostics]
        return found + [_OldProblem(n.path, n.message.removeprefix("not checked: "), None, False) for n in self.notices]

    def file_of(self, span: Span) -> File | None:
        """The file of this module that holds a node."""
        return next((file for file in self.files.values() if file.source is span.source), None)

    def ancestors(self, node: Node) -> list[Node]:
        """The nodes that hold a node of this module, from the nearest up to its file."""
        pending: list[list[Node]] = [[file]] if (file := self.file_of(node)) else []
        for path in pending:
            if path[0] is node:
                return path[1:]
            pending += ([child, *path] for child in path[0].children() if child.contains(node))
        return []

    def blocks(self, block_type: str) -> list[Block]:
        """The top-level blocks of one type as they are written, with no override merged."""
        return [*self._blocks_by_type.get(block_type, ())]

    @cached_property
    def _blocks_by_type(self) -> dict[str, list[Block]]:
        found: dict[str, list[Block]] = {}
        for block in (block for file in self.files.values() for block in file.blocks):
            found.setdefault(block.type, []).append(block)
        return found

    def override_blocks(self) -> list[Block]:
        """The top-level blocks of the override files."""
        return [block for name, file in self.files.items() if is_override_name(name) for block in file.blocks]

    @cached_property
    def overridden(self) -> set[str | None]:
        """The addresses of the blocks that an override is merged into. The engine ignores unknown names in them."""
        return set(map(address_of, self.override_blocks()))

    def primary_blocks(self, block_type: str) -> list[Block]:
        """The top-level blocks of one type, less those in override files."""
        if not any(map(is_override_name, self.files)):
            return self.blocks(block_type)
        files = (file for name, file in self.files.items() if not is_override_name(name))
        return [block for file in files for block in file.blocks_of(block_type)]

    @cached_property
    def required_versions(self) -> list[str]:
        versions: dict[bool, list[str]] = {False: [], True: []}
        for name, file in self.files.items():
            found = (text_of(block, "required_version") for block in file.blocks_of("terraform"))
            versions[is_override_name(name)] += filter(None, found)
        return versions[True][-1:] or versions[False]

    @cached_property
    def _settings(self) -> list[Block]:
        """The blocks inside `terraform` blocks, with those of override files last."""
        outer = (*self.primary_blocks("terraform"), *(b for b in self.override_blocks() if b.type == "terraform"))
        return [inner for block in outer for inner in block.blocks]

    @property
    def has_backend(self) -> bool:
        return self.backend is not None

    @property
    def backend(self) -> Block | None:
        """The `backend` or `cloud` block that is in force."""
        found = [block for block in self._settings if block.type in ("backend", "cloud")]
        return found[-1] if found else None

    @cached_property
    def required_providers(self) -> dict[str, dict[object, Expr]]:
        """The fields of each entry, by local name. One in an override file replaces the whole of the first."""
        required = (block for block in self._settings if block.type == "required_providers")
        entries = {name: each.expr for block in required for name, each in block.arguments.items()}
        return {
            name: {literal_of(key): value for key, value in expr.items}
            if isinstance(expr, ObjectExpr)
            else {"version": expr}
            for name, expr in entries.items()
        }

    @cached_property
    def provider_sources(self) -> dict[str, str]:
        """The `source` of each provider that has one in `required_providers`, by local name."""
        written = {name: literal_of(fields.get("source")) for name, fields in self.required_providers.items()}
        return {name: str(source).lower() for name, source in written.items() if source}

    def provider_source(self, local_name: str) -> str:
        """A provider's namespace and type, such as hashicorp/aws."""
        default = "builtin/terraform" if local_name == "terraform" else local_name
        return without_host(self.provider_sources.get(local_name, default.lower()))

    @cached_property
    def provider_constraints(self) -> list[tuple[str, str, Expr]]:
        """Each provider's local name, with a version constraint on it and where that is written."""
        written = [(name, fields.get("version")) for name, fields in self.required_providers.items()]
        written += ((block.labels[0], block.expr("version")) for block in self.providers.values())
        texts = ((name, text, expr) for name, expr in written if expr and isinstance(text := literal_of(expr), str))
        # For a provider, unlike a module, `~> 5.0-rc1` allows the releases of 5, and `~> 5` does not allow 6.
        texts = ((name, re.sub(r"(~>\s*[0-9.]+)-[\w.-]+", r"\1", text), expr) for name, text, expr in texts)
        return [(name, re.sub(r"~>\s*([0-9]+)\s*(?=,|$)", r"~> \1.0", text), expr) for name, text, expr in texts]

    @cached_property
    def configuration_aliases(self) -> dict[str, Expr]:
        """The provider configurations that a caller must pass, such as `aws.east`, and where each is named."""
        lists = (fields.get("configuration_aliases") for fields in self.required_providers.values())
        items = (item for each in lists if isinstance(each, TupleExpr) for item in each.items)
        return {".".join(provider_name(item).split(".")[:2]): item for item in items}

    @cached_property
    def checked_data(self) -> list[Block]:
        """The data sources inside `check` blocks, whose failures only warn."""
        return [scoped for check in self.blocks("check") for scoped in check.blocks_of("data")]

    @staticmethod
    def inputs(call: Block) -> list[Argument]:
        """The arguments of a call that set variables."""
        return [argument for name, argument in call.arguments.items() if name not in CALL_META_ARGUMENTS]

    def local_folder(self, call: Block) -> str | None:
        """Where a call's source points, if it is a local path."""
        source = text_of(call, "source")
        if source is None or not is_local_source(source):
            return None
        return os.path.normpath(os.path.join(self.folder, source.replace("\\", "/")))

    def references(self, address: str) -> list[Reference]:
        """What one declaration refers to."""
        if address not in self._references:
            declaration = self.declarations[address]
            found = references(declaration)
            # On 0.11 a call's depends_on is a variable like any other.
            if isinstance(declaration, Block) and not (self.is_legacy and declaration.type == "module"):
                found += [
                    quoted
                    for quoted in depends_on(declaration)
                    if isinstance(quoted.node, Literal) and "${" not in quoted.node.text
                ]
            self._references[address] = found
        return self._references[address]

    @staticmethod
    def _by_name(blocks: dict[str, Block], block_type: str) -> dict[str, Block]:
        return {block.labels[0]: block for block in blocks.values() if block.type == block_type}

    def _declare_all(self, file: File, overrides: bool) -> None:
        for block in file.blocks:
            if block.type == "locals":
                for name, argument in block.arguments.items():
                    self._declare(f"local.{name}", argument, overrides)
            elif address := address_of(block):
                self._declare(address, block, overrides)
            if block.type == "check":
                for scoped in block.blocks_of("data"):
                    self._declare(address_of(scoped) or "data", scoped, overrides)

    def _declare(self, address: str, declaration: Block | Argument, overrides: bool) -> None:
        first = self.declarations.get(address)
        if first is None:
            self.declarations[address] = declaration
        elif not overrides:
            self.duplicates.append(Duplicate(address, first, declaration))
        elif isinstance(first, Block) and isinstance(declaration, Block):
            self.declarations[address] = _merged(first, declaration)
        else:
            self.declarations[address] = declaration


def _merged(base: Block, override: Block) -> Block:
    """An override replaces each argument and each type of nested block that it has; `lifecycle` merges instead."""
    # The engine passes over a resource's own block that is written as an argument.
    ignored = ("connection", "lifecycle", "provisioner") if base.type in RESOURCE_MODES else ()
    arguments = {name: each for name, each in (base.arguments | override.arguments).items() if name not in ignored}
    replaced = {*map(nested_name, override.blocks), *override.arguments.keys() & arguments.keys()}
    lifecycles = base.blocks_of("lifecycle")
    blocks = [block for block in base.blocks if nested_name(block) not in replaced]
    blocks += [_merged(lifecycles[0], b) if b.type == "lifecycle" and lifecycles else b for b in override.blocks]
    return replace(base, arguments=arguments, blocks=blocks)
