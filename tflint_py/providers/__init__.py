"""Resource schemas and their values in a first plan, from the bundled index and from the user's own schemas."""

from collections.abc import Sequence

from tflint_py.providers.documents import read_document
from tflint_py.providers.index import look_up
from tflint_py.providers.schema import Attribute, NestedBlock, Schema, Unset

__all__ = ["Attribute", "NestedBlock", "ProviderFacts", "Schema", "Unset"]


class ProviderFacts:
    def __init__(self, user_schemas: Sequence[bytes] = ()) -> None:
        """Takes documents printed by `terraform providers schema -json`. Raises ValueError for a malformed one."""
        self._own = {key: schema for document in user_schemas for key, schema in read_document(document).items()}
        self._loaded: dict[tuple[str, str], Schema | None] = {}

    def schema(self, mode: str, type: str) -> Schema | None:
        """The schema of a "resource", "data" or "ephemeral" type, or None for a type that we do not know."""
        key = (mode, type)
        if key not in self._loaded:
            own, indexed = self._own.get(key), look_up(mode, type)
            if own and indexed and own.source.removesuffix("-beta") == indexed.source:
                own = _with_measurements(own, indexed)
            self._loaded[key] = own or indexed
        return self._loaded[key]


def _with_measurements(own: Schema, indexed: Schema) -> Schema:
    """The user's schema, plus the index's measurements for each attribute or block that both declare the same way."""
    attributes, blocks = dict(own.attributes), dict(own.blocks)
    for name, attribute in own.attributes.items():
        twin = indexed.attributes.get(name)
        if twin and (twin.type, twin.computed) == (attribute.type, attribute.computed):
            attributes[name] = twin._replace(sensitive=attribute.sensitive)
    for name, block in own.blocks.items():
        other = indexed.blocks.get(name)
        if other and other.nesting == block.nesting:
            blocks[name] = other._replace(schema=_with_measurements(block.schema, other.schema))
    return own._replace(attributes=attributes, blocks=blocks, older_sdk=indexed.older_sdk)
