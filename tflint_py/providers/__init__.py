"""Resource schemas and their values in a first plan, from the bundled index and from the user's own schemas."""

from collections.abc import Mapping, Sequence
from functools import cache

from tflint_py.providers.documents import Schemas, read_document
from tflint_py.providers.index import look_up
from tflint_py.providers.schema import Attribute, NestedBlock, Schema, Unset, with_measurements
from tflint_py.providers.type_facts import TypeFacts
from tflint_py.providers.versions import Fit, Requirement, Version, version_of

__all__ = ["Attribute", "NestedBlock", "ProviderFacts", "Requirement", "Schema", "TypeFacts", "Unset"]


class ProviderFacts:
    def __init__(self, user_schemas: Sequence[bytes] = ()) -> None:
        """Takes documents printed by `terraform providers schema -json`. Raises ValueError for a malformed one."""
        self._own: dict[str, Schemas] = {}
        for document in user_schemas:
            for source, schemas in read_document(document).items():
                self._own.setdefault(source.replace("opentofu/", "hashicorp/"), {}).update(schemas)
        self._history = cache(look_up)
        self._facts = cache(self._read)

    def schema(self, mode: str, type: str, requirements: Mapping[str, Requirement] = {}) -> Schema | None:
        """The schema of a "resource", "data" or "ephemeral" type, whichever provider has it."""
        history = self._history(mode, type)
        source = next((source for source, own in self._own.items() if (mode, type) in own), history and history.source)
        return self.of(source, mode, type, requirements.get(source)).planned if source else None

    def of(self, source: str, mode: str, type: str, requirement: Requirement | None) -> TypeFacts:
        """What we know of a type in the release that a requirement gets."""
        version = version_of(source.removesuffix("-beta"), requirement or Requirement())
        return self._facts(source, mode, type, version)

    def _read(self, source: str, mode: str, type: str, version: Version | None) -> TypeFacts:
        history = self._history(mode, type)
        if history and history.source != source.removesuffix("-beta"):
            history = None
        exact = history.at(version.indexed) if history and version else None
        indexed = exact or (history.newest() if history else None)
        if source in self._own:
            own = self._own[source].get((mode, type))
            own = with_measurements(own, indexed) if own and indexed else own
            types = [name for kind, name in self._own[source] if kind == mode]
            return TypeFacts(source, mode, type, own or indexed, own, Version("", Fit.EXACT), None, types)
        if not (version or history) and source.startswith("hashicorp/"):
            # No source is written, so any schema of that name is our best guess.
            indexed = next((own[mode, type] for own in self._own.values() if (mode, type) in own), None)
        if source.endswith("-beta") or not version or version.fit is Fit.OLDER:
            return TypeFacts(source, mode, type, indexed)
        return TypeFacts(source, mode, type, indexed, exact, version, history)
