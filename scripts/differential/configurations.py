"""Random judgments: one expression, one `count` or `for_each`, a chain of modules with perhaps a slip, or a graph."""

from __future__ import annotations

import re
from random import Random

from scripts.differential import declarations, grammar
from scripts.differential.expressions import Dialect, Writer
from scripts.differential.graphs import graph
from scripts.differential.oracle import Judgment, block, output_of
from scripts.differential.resources import AWS, BUILT_IN, RANDOM, Kind
from scripts.differential.slips import slip
from tflint_py.lang import functions
from tflint_py.model.features import Features

_SHARED_NAME = re.compile(r"\b(var|local|null_resource)\.")
_OWN = "null_resource.own.id"
_OWN_UNKNOWNS = grammar.table(string=f'{_OWN} ; "p-${{{_OWN}}}"', list=f'[{_OWN}] ; ["a", {_OWN}]')
_KINDS = {"value": 20, "count": 20, "for_each": 20, "modules": 22, "dormant": 6, "slip": 12, "graph": 10}


def dialect(has: Features, in_root: bool) -> Dialect:
    """The forms that a release has the functions for. Only the root can use the shared names."""

    def usable(choices: grammar.Table) -> grammar.Table:
        return {sort: [text for text in texts if is_usable(text)] for sort, texts in choices.items()}

    def is_usable(text: str) -> bool:
        exist = all(functions.exists(name, has) for name in re.findall(r"(\w+)\(", text))
        # What a plan keeps of a partly unknown map depends on the provider's release, which is an old one for 0.12.
        if "null_resource.mixed" in text and not has.provider_source:
            return False
        return exist and (in_root or not _SHARED_NAME.search(text))

    unknown = usable(grammar.UNKNOWN) if in_root else _OWN_UNKNOWNS
    sensitive = functions.exists("sensitive", has)
    return Dialect(usable(grammar.FORMS), usable(grammar.KNOWN), unknown, usable(grammar.NULL), sensitive)


class Generator:
    def __init__(self, random: Random, has: Features, with_aws: bool = False) -> None:
        self.kinds = [
            *BUILT_IN * 2 * has.terraform_data,
            *RANDOM * has.provider_source,
            *AWS * with_aws * has.provider_source,
        ]
        self.random = random
        self.has = has
        self.in_root = Writer(random, dialect(has, in_root=True))
        self.in_child = Writer(random, dialect(has, in_root=False))

    def judgment(self, name: str) -> Judgment:
        kind = self.random.choices(list(_KINDS), list(_KINDS.values()))[0]
        if kind == "graph" and self.has.module_depends_on:
            return Judgment(name, kind, graph(name, self.random, self.has))
        files: dict[str, str] = {}
        root = _Module(self, name, files, is_root=True)
        if self.kinds and self.random.random() < 0.4:
            root.provided(self.random.choice(self.kinds))
        if kind == "value":
            root.blocks.append(output_of(name, root.expression(self.random.choice(list(grammar.FORMS)), 3)))
        elif kind == "count" and self.has.lifecycle_enabled and self.in_root.chance(0.25):
            root.enabled()
        elif kind in ("count", "for_each"):
            root.resource(kind, 3)
        elif kind == "dormant" and self.has.module_repetition:
            root.call(self.random.choice((0, 1)), is_dormant=True)
        else:
            sort = root.call(self.random.choice((0, 0, 1, 2)))
            if self.random.random() < 0.4:
                root.resource(self.random.choice(("count", "for_each")), 2)
            root.blocks.append(output_of(name, root.leaf(sort)))
        files[f"{name}.tf"] = "\n".join(root.blocks)
        return Judgment(name, kind, slip(self.random, files) if kind == "slip" else files)


class _Module:
    """One module as it is written. `names` grows with each declaration, so that later ones use earlier ones."""

    def __init__(self, generator: Generator, path: str, files: dict[str, str], is_root: bool) -> None:
        self.generator = generator
        self.random = generator.random
        self.has = generator.has
        self.writer = generator.in_root if is_root else generator.in_child
        self.chance = self.writer.chance
        self.path = path
        self.files = files
        self.is_root = is_root
        self.names: list[tuple[str, str]] = []
        self.blocks = [] if is_root else ['resource "null_resource" "own" {}\n']
        self.waits = ["null_resource.a", "null_resource.none"] if is_root else ["null_resource.own"]

    def label(self, stem: str) -> str:
        return f"{self.path}_{stem}" if self.is_root else stem

    def expression(self, sort: str, deepest: int, *more: tuple[str, str]) -> str:
        return self.writer.using(sort, deepest, [*self.names, *more])

    def leaf(self, sort: str) -> str:
        return next(name for name, its_sort in reversed(self.names) if its_sort == sort)

    def sort(self) -> str:
        return self.random.choice([*grammar.FORMS, "string", "list", "list", "map"])

    def repetition(self, by: str, deepest: int) -> tuple[str, list[tuple[str, str]]]:
        """The argument, and the names that it binds."""
        if by == "count":
            return f"count = {self.expression('number', deepest)}", [("count.index", "number")]
        sort = self.random.choices(("set", "map", "index", "list"), (8, 7, 4, 1))[0]
        value_sort = "record" if sort == "index" else "string"
        return f"for_each = {self.expression(sort, deepest)}", [("each.key", "string"), ("each.value", value_sort)]

    def resource(self, by: str, deepest: int) -> None:
        address = f"null_resource.{self.label('r')}"
        argument, bound = self.repetition(by, deepest)
        lines, triggered = [argument], []
        if self.chance(0.3):
            lines.append(f'triggers = {{ k = "k-${{{self.expression("string", 1, *bound)}}}" }}')
            triggered = [(f"[for r in {address} : r.triggers.k]", "list")] if self.has.provider_source else []
        if self.has.conditions and self.chance(0.08):
            lines.append(block("lifecycle", self.check("precondition", self.expression("bool", 1, *bound))))
        self.blocks.append(block(f'resource "null_resource" "{self.label("r")}"', *lines))
        self.waits.append(address)
        self.names += [(f"length({address})", "number"), *triggered]
        if by == "count":
            self.names += [(f"{address}[*].id", "list"), (f"try({address}[0].id, null)", "string")]
        else:
            self.names += [(f"keys({address})", "list"), (f"{{ for k, r in {address} : k => r.id }}", "map")]

    def provided(self, kind: Kind) -> None:
        label, text = self.label("p"), self.random.choice(('"a"', "local.u", '"p-${local.u}"'))
        self.blocks.append(block(f'resource "{kind.type}" "{label}"', kind.arguments.replace("<string>", text)))
        reads = [
            (each.replace("@", f"{kind.type}.{label}"), sort) for sort, texts in kind.reads.items() for each in texts
        ]
        tested = self.random.choice(reads)[0]
        self.names += [*reads, (f"({tested} != null)", "bool"), (f"({tested} == null ? 0 : 1)", "number")]

    def enabled(self) -> None:
        lifecycle = block("lifecycle", f"enabled = {self.expression('bool', 3)}")
        self.blocks.append(block(f'resource "null_resource" "{self.label("r")}"', lifecycle))

    def holder(self) -> None:
        """A resource that takes any value, and whose output is unknown but has that value's type."""
        sort = self.sort()
        self.blocks.append(block('resource "terraform_data" "held"', f"input = {self.expression(sort, 1)}"))
        self.names.append((f"terraform_data.held.{self.random.choice(('input', 'output'))}", sort))

    def check(self, kind: str, condition: str) -> str:
        """The engine refuses a condition that refers to nothing."""
        if not re.search(r"\b(var|local|null_resource|module|count|each)\.", condition):
            return ""
        return block(kind, f"condition = {condition}", 'error_message = "It is wrong."')

    def data(self) -> None:
        """A count that is known if and only if the data source is read during the plan."""
        source = block(
            'data "null_data_source" "d"',
            f'inputs = {{ k = "k-${{{self.expression("string", 1)}}}" }}',
            f"depends_on = [{self.random.choice(self.waits)}]" if self.chance(0.3) else "",
        )
        user = block('resource "null_resource" "reader"', 'count = data.null_data_source.d.random == "" ? 0 : 1')
        self.blocks += [source, user]

    def variable(self, name: str) -> tuple[str, bool]:
        """Its sort, and whether a caller has to set it."""
        sort, choice = self.sort(), self.random.choice
        types = [each for each in declarations.TYPES[sort] if self.has.optional_attributes or "optional" not in each]
        default = choice(declarations.DEFAULTS[sort]) if self.chance(0.5) else ""
        condition = choice(declarations.CONDITIONS[sort]).replace("@", f"var.{name}")
        lines = (
            f"type = {choice(types)}" if self.chance(0.9) else "",
            default and f"default = {default}",
            "nullable = false" if self.has.nullable and default != "null" and self.chance(0.2) else "",
            "sensitive = true" if self.has.sensitive_values and self.chance(0.05) else "",
            self.check("validation", condition) if self.has.variable_validation and self.chance(0.15) else "",
        )
        self.blocks.append(block(f'variable "{name}"', *lines))
        self.names.append((f"var.{name}", sort))
        return sort, not default

    def body(self, levels: int) -> str:
        """Everything after the variables. Returns the sort of the output."""
        if self.chance(0.5):
            sort = self.sort()
            self.blocks.append(block("locals", f"derived = {self.expression(sort, 2)}"))
            self.names.append(("local.derived", sort))
        if self.has.terraform_data and self.chance(0.1):
            self.holder()
        if self.chance(0.45):
            self.resource(self.random.choice(("count", "for_each")), 2)
        if levels:
            self.call(levels - 1)
        if self.chance(0.15):
            self.data()
        sort = self.random.choice(self.names)[1]
        guard = self.check("precondition", self.expression("bool", 1)) if self.chance(0.05) else ""
        value = f"value = {self.expression(sort, 1)}"
        self.blocks.append(block('output "out"', value, guard if self.has.conditions else ""))
        return sort

    def call(self, levels: int, is_dormant: bool = False) -> str:
        """Write a child module and call it. Returns the sort of its output. A dormant one is only ever validated."""
        label, folder = self.label("child"), self.path if self.is_root else f"{self.path}/child"
        child = _Module(self.generator, folder, self.files, is_root=False)
        variables = {name: child.variable(name) for name in ("first", "second", "third")[: self.random.randint(1, 3)]}
        sort = child.body(levels)
        self.files[f"{folder}/main.tf"] = "\n".join(child.blocks)

        by = self.random.choice(("count", "for_each")) if self.has.module_repetition and self.chance(0.3) else ""
        argument, bound = self.repetition(by, 1) if by else ("", [])
        if is_dormant:
            by, argument, bound = "count", "count = 0", [("count.index", "number")]
        lines = [f'source = "./{folder if self.is_root else "child"}"', argument]
        for name, (its_sort, required) in variables.items():
            if required or self.chance(0.6):
                lines.append(f"{name} = {self.expression(its_sort, 1, *bound) if self.chance(0.95) else 'null'}")
        if self.has.module_depends_on and self.chance(0.15):
            lines.append(f"depends_on = [{self.random.choice(self.waits)}]")
        self.blocks.append(block(f'module "{label}"', *lines))

        address = f"module.{label}"
        ways = {
            "": [f"{address}.out"],
            "count": [f"{address}[0].out", f"try({address}[0].out, null)", f"concat({address}[*].out, [null])[0]"],
            "for_each": [f'{address}["a"].out', f"concat([for m in {address} : m.out], [null])[0]"],
        }
        self.names.append((self.random.choice(ways[by]), sort))
        if self.has.module_depends_on:
            self.waits.append(address)
        return sort
