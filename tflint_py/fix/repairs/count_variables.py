"""Declares variables such as `ids_count` and `has_id` in a module, and sets them in the calls that lead to it."""

from __future__ import annotations

import re

from tflint_py.fix.edits import Edit
from tflint_py.fix.repairs.assertion import NULL, Assertion, free_name, oldest_features, provider_needs
from tflint_py.fix.writer.blocks import Keyword, NewBlock, Setting, add_blocks_after, argument_after
from tflint_py.memo import once_per_owner
from tflint_py.model.blocks import text_of
from tflint_py.model.expressions import is_null, null_fallback, type_name
from tflint_py.model.module import Module
from tflint_py.queries.symbolic.derive import Deriver
from tflint_py.queries.symbolic.measures import EMPTY, FAILS, Measure, is_present
from tflint_py.queries.symbolic.tracer import Scope, Term, Tracer, Underivable
from tflint_py.syntax import nodes
from tflint_py.syntax.code import ONE, ZERO, Code, binary, conditional

Chain = tuple[tuple[Module, nodes.Block], ...]
"""The calls that lead to a module, from the nearest up, each with the module that holds it."""

_LONGEST_SUBJECT = 60


class CountVariables:
    """Gathers the edits of one fix. Two fixes that need the same variable make the same edits, which count once.

    From 0.12 a variable defaults to null, which keeps the original expression, and only the failing call sets it.
    Terraform 0.11 has no null and evaluates both branches, so there every call in the repository must set it.
    """

    def __init__(self, tracer: Tracer) -> None:
        self.tracer = tracer
        self.edits: list[Edit] = []
        self._declared: dict[tuple[Module, str], str] = {}
        self._supplied: set[tuple[nodes.Block, str]] = set()

    def deriver(self, chain: Chain) -> Deriver:
        def variable_for(measure: Measure, may_be_null: bool) -> Code:
            measure = _simplified(measure)
            name = self.provide(measure, chain)
            return Code(f"var.{name}") if may_be_null else self.reading(name, measure)

        return Deriver(self.tracer, variable_for)

    def reading(self, name: str, measure: Measure, fallback: Code | None = None) -> Code:
        """The variable where it is set, and otherwise the measure itself."""
        variable, fallback = Code(f"var.{name}"), fallback or self._measure_code(measure)
        if self.tracer.is_legacy:
            return variable
        if measure.absent and not measure.loop:
            return Code(f"coalesce({variable.text}, {fallback.text})")
        return conditional(binary("!=", variable, NULL), variable, fallback)

    def provide(self, measure: Measure, chain: Chain) -> str:
        """The name of the variable for a measure."""
        name = self.existing(measure) or self._declare(measure)
        self.supply(name, measure, chain)
        return name

    def existing(self, measure: Measure) -> str | None:
        """Finds a variable for this measure by its description, or by an assertion or null fallback that uses it."""
        module, description = measure.term.scope.module, self._description(measure)
        if name := _by_description(module).get(description):
            return name
        code = "".join(self._measure_code(measure).text.split())
        relations = r'==\(?|,|!=null\?var\.\1:|\],|\)\),format\("%v",'
        pattern = rf"\bvar\.([\w-]+)(?:{relations}){re.escape(code)}(?![-+*/%&|])"
        texts = (text for text in _without_spaces(module) if code in text)
        found = (match[1] for text in texts for match in re.finditer(pattern, text) if match[1] in module.variables)
        return self._declared.get((module, description)) or next(found, None)

    def supply(self, name: str, measure: Measure, chain: Chain) -> None:
        module, is_legacy = measure.term.scope.module, self.tracer.is_legacy
        if is_legacy and module.has_backend:
            raise Underivable
        calls = [call[:2] for call in self.tracer.plan.calls_to(module)] if is_legacy else chain[:1]
        for caller, call in calls:
            term = measure.term._replace(scope=Scope(caller).entering(module, call))
            if (call, name) in self._supplied or not (is_legacy or self.tracer.may_be_unknown(term)):
                continue
            self._supplied.add((call, name))
            given = call.expr(name)
            if given is None:
                code = self.deriver(chain[1:]).value(measure._replace(term=term), may_be_null=True)
                anchors = [call.arguments.get(str(each.steps[0])) for each in self._sources(measure)]
                anchor = next(filter(None, anchors), None) or [*call.arguments.values()][-1]
                self.edits.append(argument_after(anchor, name, code, is_legacy))
            elif not is_legacy:
                self._supply_above(given, measure._replace(term=term), chain)

    def _supply_above(self, given: nodes.Expr, measure: Measure, chain: Chain) -> None:
        """The call already sets the variable from its own module's variables, so set those in the calls further up."""
        declared = len(self._declared)
        self.deriver(chain[1:]).value(measure, may_be_null=True)
        if len(self._declared) > declared or is_null(given):
            raise Underivable

    def _declare(self, measure: Measure) -> str:
        module, is_legacy = measure.term.scope.module, self.tracer.is_legacy
        stem, description = self._stem(measure), self._description(measure)
        kind, wanted = "number", [f"{stem}_count", f"{stem}_known_count"]
        if measure.tested:
            kind, wanted = "set(string)", [f"{stem}_with_{_tested_name(measure)}"]
        elif measure.absent:
            kind, wanted = "bool", [f"has_{stem}", f"{stem}_is_set"]
        taken = {*module.variables, *(name for (owner, _), name in self._declared.items() if owner is module)}
        name = self._declared[module, description] = free_name(wanted, taken)
        settings: dict[str, Setting] = {"description": description}
        if not is_legacy:
            settings |= {"type": Keyword(kind), "default": NULL}
        blocks, has = [NewBlock(("variable", name), settings)], oldest_features(module, self.tracer.plan)
        if has.validation_references:
            blocks = [blocks[0]._replace(blocks=[self._assertion(name, measure).validation()])]
        else:
            blocks.append(self._assertion(name, measure).resource(module, has, name))
            self.edits += provider_needs(module, has)
        anchor = module.variables[str(self._sources(measure)[0].steps[0])]
        self.edits += add_blocks_after(module, anchor, *blocks)
        return name

    def _assertion(self, name: str, measure: Measure) -> Assertion:
        given, actual = Code(f"var.{name}"), self._measure_code(measure)
        what = f"equal the length of {self._subject(measure)}"
        if measure.absent:
            meaning = self._meaning(measure)
            what = f"{'list' if measure.loop else 'say'} {meaning[0].lower()}{meaning[1:]}"
        message = f"The value of {name} must {what}."
        if not self.tracer.is_legacy:
            return Assertion(given, actual, message, binary("==", given, NULL))
        # 0.11 hands a bool to a module as a digit or as a word.
        as_numbers = (conditional(each, ONE, ZERO) if measure.absent else each for each in (given, actual))
        return Assertion(next(as_numbers), next(as_numbers), message)

    def _sources(self, measure: Measure) -> list[Term]:
        """The variables that the measure depends on: those that may be unknown, or else all of them."""
        variables = self.tracer.variables(measure.term) or []
        declared = [each for each in variables if each.steps[0] in each.scope.module.variables]
        if not declared:
            raise Underivable
        return [*filter(self.tracer.may_be_unknown, declared)] or declared

    def _stem(self, measure: Measure) -> str:
        sources, term = self._sources(measure), self.tracer.normalized(measure.term)
        while term.function in ("lookup", "try") and term.arguments:
            term = self.tracer.normalized(self.tracer.source(term) or term.arguments[0])
            sources = [term] if term.root == "var" else sources
        sources = [term] if sources[1:] and term.root == "local" else sources[:2]
        words = ("_".join(str(step) for step in each.steps if not isinstance(step, Code)) for each in sources)
        return re.sub(r"[^\w-]+", "_", "_and_".join(words))

    def _measure_code(self, measure: Measure) -> Code:
        code = self.tracer.code(measure.term)
        if measure.loop and measure.tested:
            item, test = measure.loop.value_name, is_present(Code.of(measure.tested), measure.absent)
            key = free_name(["key"], [item])
            return Code(f"toset([for {key}, {item} in {code.text} : tostring({key}) if {test.text}])")
        if measure.absent:
            return is_present(code, measure.absent)
        return Code(f"length({measure.transform.applied(code, self.tracer.is_legacy).text})")

    def _subject(self, measure: Measure) -> str:
        """The measured expression in terms of variables where possible, since callers cannot see locals."""
        term = self.tracer.normalized(measure.term)
        terms = [self.tracer.source(term) if term.root == "local" else None, term]
        codes = (
            measure.transform.applied(self.tracer.code(each), self.tracer.is_legacy).text for each in terms if each
        )
        plain = [code for code in codes if not re.search(r"\0|[$%]\{", code)]
        fitting = [code for code in plain if len(code) <= _LONGEST_SUBJECT] or plain[-1:]
        if not fitting:
            raise Underivable
        return re.sub(r"\bvar\.", "", fitting[0])

    def _meaning(self, measure: Measure) -> str:
        subject = self._subject(measure)
        if not measure.absent:
            return f"Length of {subject}"
        absent = ["empty" if each == EMPTY else each for each in sorted(measure.absent, reverse=True)]
        state = "is there" if FAILS in absent else f"is {'neither' if absent[1:] else 'not'} {' nor '.join(absent)}"
        return (
            f"The keys of {subject} whose {_tested_name(measure)} {state}"
            if measure.loop
            else f"Whether {subject} {state}"
        )

    def _description(self, measure: Measure) -> str:
        what, names = f"{self._meaning(measure)}.", [self._subject(Measure(each)) for each in self._sources(measure)]
        is_single = measure.absent and not measure.loop
        when = "is known only after apply" if is_single else "holds values that are known only after apply"
        if self.tracer.is_legacy:
            return f"{what} Terraform cannot work it out when {' or '.join(names)} {when}."
        return f"{what} Set it when {' or '.join(names)} {when}."


@once_per_owner
def _by_description(module: Module) -> dict[str | None, str]:
    return {text_of(variable, "description"): name for name, variable in reversed(module.variables.items())}


@once_per_owner
def _without_spaces(module: Module) -> list[str]:
    return ["".join(each.text.split()).replace('\\"', '"') for each in module.declarations.values()]


def _simplified(measure: Measure) -> Measure:
    is_set = type_name(measure.term.declared_type()) == "set" and not (measure.transform.is_flat)
    return measure._replace(transform=measure.transform._replace(is_unique=False)) if is_set else measure


def _tested_name(measure: Measure) -> str:
    """The attribute that a filter tests."""
    parts = measure.tested.walk() if measure.tested else ()
    names = (each.name if isinstance(each, nodes.GetAttr) else getattr(each, "value", None) for each in parts)
    return next((each for each in names if isinstance(each, str) and each.isidentifier()), "value")


def variable_in_place_of(module: Module, expr: nodes.Expr) -> str | None:
    """The variable that a fix has put before an expression, which is now its fallback."""
    parents = (each for each in module.ancestors(expr) if not isinstance(each, nodes.Parens))
    found = null_fallback(next(parents, None))
    name = found.variable.text.removeprefix("var.") if found and found.fallback.contains(expr) else None
    return name if name in module.variables else None
