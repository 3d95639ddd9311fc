"""Says which deployments are already applied, and as what."""

from __future__ import annotations

from tflint_py.discovery.spec import RootSpec
from tflint_py.lint.options import Options, UsageError
from tflint_py.model.diagnostic import BadPrior
from tflint_py.model.paths import relative

_NEVER_APPLIED = frozenset({"examples", "fixture", "fixtures", "samples", "testdata", "tests"})
_MAY_BE_ENVIRONMENTS = frozenset({"example", "sample", "test"})
_BESIDE_ENVIRONMENTS = frozenset({"deployments", "env", "environments", "envs", "live", "stacks", "stages"})


def with_prior(specs: list[RootSpec], top: str, options: Options, wanted: set[str]) -> list[RootSpec]:
    """`wanted` are the roots that the user's paths certainly ask for. Raises UsageError."""
    specs = [spec._replace(state=None) if spec.is_from_empty else spec for spec in specs]
    applied = {spec for spec in specs if not (spec.is_from_empty or spec.state or is_example(spec, top))}
    if options.state:
        # An example too may be applied, if it is the one root that the state can be of.
        asked = [spec for spec in specs if spec.folder in wanted]
        owners = [spec for spec in asked if spec in applied] or asked
        if len(owners) > 1:
            raise UsageError(
                f"a state is of one deployment, and these paths have {len(owners):,}: name one root"
                " with its --var-file, or give each its `state` in `roots`"
            )
        return [spec._replace(state=options.state) if spec in owners else spec for spec in specs]
    if not options.since:
        return specs
    from tflint_py.model.commit import merge_base

    try:
        commit = merge_base(top, options.since)
    except BadPrior as error:
        raise UsageError(str(error)) from None
    return [spec._replace(since=commit) if spec in applied else spec for spec in specs]


def is_example(spec: RootSpec, top: str) -> bool:
    """Each new user plans an example or a test from nothing. Among environments, `test` is the name of one."""
    names = relative(spec.folder, top).lower().split("/")
    for position, name in enumerate(names):
        is_environment = spec.is_unit or not _BESIDE_ENVIRONMENTS.isdisjoint(names[:position])
        if name in _NEVER_APPLIED or (name in _MAY_BE_ENVIRONMENTS and not is_environment):
            return True
    return False
