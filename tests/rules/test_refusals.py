"""Each line of refusals.txt against the verdicts of the real engines."""

import pytest

from scripts.engines import target, workspace, write_files
from scripts.releases.refusals import PATH, RELEASES, read
from tflint_py.api import check

PROBES = [probe for probe in map(read, PATH.read_text().splitlines()) if probe]
CURRENT = ("terraform-1.15.5", "opentofu-1.11.5")
# What only `validate` finds. docs/validate.md lists each kind.
MISSED = (
    "try(var.e,",
    "lookup({ a = 1 }, random_password",
    "for k, v in var.e",
    'backend "local" { path = ["a"]',
    "%required random = { configuration_aliases = [random.a] } %end",
    "provider = random }",
    'port = "a"',
    "null_resource.a.a.nope",
    '"sensitive": "${true}"',
)


@pytest.mark.parametrize("probe", PROBES, ids=lambda probe: probe.text[:120])
def test_no_false_error_on_any_release_and_no_miss_on_the_current_ones(probe, tmp_path):
    write_files(tmp_path, probe.files)
    wrong = {}
    for release, verdict in zip(RELEASES, probe.verdicts, strict=True):
        if verdict == "." or release in CURRENT:
            errors = [
                each.message for each in check([tmp_path / "main.tf"], target=target(release)) if each.level == "error"
            ]
            if bool(errors) != (verdict == "x") and (errors or not any(each in probe.text for each in MISSED)):
                wrong[release] = errors
    assert not wrong


@pytest.mark.engine
@pytest.mark.parametrize("probe", PROBES[::25], ids=lambda probe: probe.text[:120])
def test_a_sample_of_the_verdicts_is_what_the_engine_says(probe):
    with workspace(CURRENT[0], probe.files) as space:
        assert space.plan()[0] == (probe.verdicts[RELEASES.index(CURRENT[0])] == ".")
