"""Attributes that a provider works out from the configuration during the plan, which no schema shows."""

from __future__ import annotations

from collections.abc import Callable

from tflint_py.evaluator.drawn import drawn_of
from tflint_py.evaluator.objects import Explain
from tflint_py.values.sets import make_set
from tflint_py.values.types import STRING, UNSEEN, map_of, object_of, set_of
from tflint_py.values.unknowns import Site, inputs_of
from tflint_py.values.value import NULL, OPAQUE, Map, Null, Opaque, Seq, Unknown, Value, flags_of, type_of, unmark_deep

Config = dict[str, Value]
_RECORD_FIELDS = ("resource_record_name", "resource_record_type", "resource_record_value")
_VALIDATION_OPTION = object_of(dict.fromkeys(("domain_name", *_RECORD_FIELDS), STRING))


def _null_data_source(config: Config, planned: Map, explain: Explain | None, site: Site) -> Config:
    if explain:
        return {}
    inputs = unmark_deep(planned.items["inputs"])
    return {"outputs": inputs if isinstance(inputs, Map) and inputs.items else Opaque(map_of(STRING))}


def _terraform_data(config: Config, planned: Map, explain: Explain | None, site: Site) -> Config:
    given = unmark_deep(config.get("input", NULL))
    if not explain:
        return {}
    if isinstance(given, Null):
        return {"output": Null(UNSEEN)}
    unknown = Unknown(type_of(given), explain("output", True))
    may_be_null = isinstance(given, Opaque) and not drawn_of(given)
    return {"output": Opaque(UNSEEN, inputs_of(given), unknown) if may_be_null else unknown}


def _acm_certificate(config: Config, planned: Map, explain: Explain | None, site: Site) -> Config:
    """The names to validate are known, so they can be keys. Their records are not."""
    if not explain:
        return {}
    others = config.get("subject_alternative_names", NULL)
    names = [config.get("domain_name", NULL), *(others.items if isinstance(others, Seq) else [])]
    record: Config = {
        field: Unknown(STRING, explain(f"domain_validation_options.{field}", True)) for field in _RECORD_FIELDS
    }
    is_exact = config.get("validation_method") == "DNS" and isinstance(others, (Seq, Null)) and site.has.provider_source
    if is_exact and isinstance(names[0], Unknown):
        return {"domain_validation_options": Unknown(set_of(_VALIDATION_OPTION), names[0].cause)}
    if is_exact and all(isinstance(name, str) or (len(names) == 1 and flags_of(name) == OPAQUE) for name in names):
        options = [Map({"domain_name": name, **record}) for name in dict.fromkeys(names)]
        return {"domain_validation_options": make_set(options, _VALIDATION_OPTION, site)}
    example = Seq([Map({"domain_name": Opaque(STRING), **record})])
    return {"domain_validation_options": Opaque(UNSEEN, inputs_of(others, *names), example)}


DERIVED: dict[tuple[str, str], Callable[[Config, Map, Explain | None, Site], Config]] = {
    ("data", "null_data_source"): _null_data_source,
    ("resource", "terraform_data"): _terraform_data,
    ("resource", "aws_acm_certificate"): _acm_certificate,
}
