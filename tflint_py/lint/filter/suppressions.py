"""Applies suppression comments to the findings of one root, each path to a place by itself."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import partial

from tflint_py.evaluator.deployment import Deployment, Inputs
from tflint_py.evaluator.plan_instance import returned_by
from tflint_py.evaluator.shared import SharedCache
from tflint_py.lint.filter.comments import Directive, directives
from tflint_py.lint.filter.outline import Outline
from tflint_py.lint.finding import EVERY_RULE, UNUSED_SUPPRESSION, Finding, Place, Step
from tflint_py.model.diagnostic import path_of
from tflint_py.model.file_names import is_config_name
from tflint_py.model.module import Module
from tflint_py.syntax.nodes import File
from tflint_py.syntax.source import Source


class Suppressions:
    """`memo` keeps what is read from a file for the next root that has it."""

    def __init__(self, deployment: Deployment, memo: SharedCache) -> None:
        self._memo = memo
        tree, inputs = deployment.tree, deployment.inputs
        self._tree = tree
        files = [*inputs.files, *(file for module in tree.modules for file in module.files.values())]
        self._trees: dict[str, File] = {file.source.path: file for file in files}
        owners: list[Inputs | Module] = [inputs, *tree.modules]
        skipped = [path_of(each) for owner in owners for each in owner.diagnostics]
        skipped += [each.path for owner in owners for each in owner.notices]
        sources = [*(file.source for file in files), *map(tree.loader.source, skipped)]
        generated = deployment.unit.generated if deployment.unit else {}
        unwritten = {path for path, text in generated.items() if text.place}
        self._directives = {
            source.path: memo.once(
                (self._trees.get(source.path, source), "directives"),
                partial(directives, source, self.outline(source.path)),
            )
            for source in sources
            if isinstance(source, Source) and not tree.is_downloaded(source.path) and source.path not in unwritten
        }
        self._used: set[Directive] = set()

    def outline(self, path: str) -> Outline | None:
        tree = self._trees.get(path)
        return self._memo.once((tree, "outline"), partial(Outline, tree)) if tree else None

    def silence(self, finding: Finding) -> bool:
        names = (finding.rule, EVERY_RULE)
        found = [each for place in self._places(finding) for each in self._covering(place) if each.rule in names]
        self._used.update(found)
        return bool(found)

    def seen(self) -> Iterator[tuple[Directive, bool]]:
        """Each directive in the root's files, and whether it was needed or is kept on purpose."""
        for in_file in self._directives.values():
            keepers = [each for each in in_file if each.rule == UNUSED_SUPPRESSION]
            for directive in in_file:
                is_kept = any(
                    each.place.line == directive.place.line or each.covers(directive.place) for each in keepers
                )
                yield directive, is_kept or directive in self._used

    def _covering(self, place: Place) -> Iterator[Directive]:
        return (each for each in self._directives.get(place.path, ()) if each.covers(place))

    def _calls_returning(self, trace: tuple[Step, ...]) -> Iterator[Place]:
        """The header, source and version of each call that a value comes out of."""
        for _, call, callee in self._tree.calls() if trace and any(self._directives.values()) else ():
            outputs = callee.outputs.items() if callee and self._directives.get(call.source.path) else ()
            exits = {(block.source.path, returned_by(call.labels[0], name)) for name, block in outputs}
            if any((step.place.path, step.message) in exits for step in trace):
                yield from map(Place.of, filter(None, (call.header, *map(call.arguments.get, ("source", "version")))))

    def _places(self, finding: Finding) -> Iterator[Place]:
        yield finding.place
        yield from (step.place for step in (*finding.trace, *finding.callers))
        # An environment's own file excuses that environment alone.
        yield from (step.place for step in finding.related if not is_config_name(os.path.basename(step.place.path)))
        yield from self._calls_returning(finding.trace)
        if finding.trace:
            return
        # Nothing says which argument of a call is to blame, so a comment on any of them counts.
        for step in finding.callers:
            if self._directives.get(step.place.path) and (outline := self.outline(step.place.path)):
                for call in outline.around(outline.span(step.place).start)[:1]:
                    whole = Place.of(call)
                    yield from (whole._replace(line=line) for line in range(whole.line, whole.end_line + 1))
