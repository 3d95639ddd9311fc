"""What the real Terraform 0.11 makes of many samples at once.

`python -m tests.lang.legacy.oracle` records the tables that the quick tests read.
"""

import base64
import json
import re
from pathlib import Path

from scripts.engines import workspace
from tests.lang.legacy import generator

ENGINE = "terraform-0.11.14"
UNKNOWN, FAILS = "(unknown)", "(fails)"
TABLES = Path(__file__).parent

_ARGUMENT = """
locals {{ e{0} = {1} }}
resource "null_resource" "e{0}" {{
  triggers = {{ v = "${{base64encode(jsonencode(local.e{0}))}}" }}
}}
"""
_CALLEE = """
variable "v" {{ {0} }}
output "v" {{ value = "${{var.v}}" }}
locals {{
  v       = "${{var.v}}"
  wrapped = ["${{var.v}}", "x"]
}}
"""
_CALL = '\nmodule "e{0}" {{\n  source = "./e{0}"\n  v = {1}\n}}\n'
_COUNTED = 'resource "null_resource" "e{0}" {{ count = "${{({1}) % 4}}" }}\n'


def argument_files(samples):
    """Each numbered argument is the value of a local."""
    return {"main.tf": generator.PRELUDE + "".join(_ARGUMENT.format(*pair) for pair in samples.items())}


def call_files(samples):
    files = {"main.tf": generator.PRELUDE}
    for number, (declaration, given, use) in samples.items():
        callee = f"e{number}/main.tf"
        files[callee] = _CALLEE.format(declaration)
        files["main.tf"] += _CALL.format(number, given)
        counted = _COUNTED.format(number, use.replace("module.", f"module.e{number}."))
        files["main.tf" if "module." in use else callee] += counted
    return files


def _plan(files_of, samples):
    """The plan of the samples that pass, and why the others do not. A plan shows only the errors of one phase."""
    refused = {}
    with workspace(ENGINE, files_of(samples)) as space:
        space.init()
        while True:
            space.write(files_of({number: each for number, each in samples.items() if number not in refused}))
            succeeded, output = space.run("plan", "-input=false")
            if succeeded:
                return output, refused
            errors = re.findall(r"(?:local|module|null_resource)\.e(\d+)\b(.*)", output)
            if not errors or "panic:" in output:
                break
            refused |= {int(number): UNKNOWN if "cannot be computed" in why else FAILS for number, why in errors}
    if len(samples) == 1:
        return "", dict.fromkeys(samples, FAILS)
    pairs = list(samples.items())
    (first, early), (second, late) = (_plan(files_of, dict(half)) for half in (pairs[::2], pairs[1::2]))
    return first + second, early | late


def argument_outcomes(arguments):
    """Each argument's value, UNKNOWN or FAILS."""
    output, refused = _plan(argument_files, dict(enumerate(arguments)))
    planned = re.findall(r'\+ null_resource\.e(\d+)\n.*\n.*\n +triggers\.v: +"(.*)"', output)
    outcomes = refused | {int(number): json.loads(base64.b64decode(text)) for number, text in planned}
    return [outcomes.get(number, UNKNOWN) for number in range(len(arguments))]


def call_outcomes(calls):
    """Each call's count, UNKNOWN or FAILS."""
    output, refused = _plan(call_files, dict(enumerate(calls)))
    planned = re.findall(r"\+ \S*null_resource\.e(\d+)", output)
    return [refused.get(number, planned.count(str(number))) for number in range(len(calls))]


def record(name, samples, outcomes_of):
    rows = (json.dumps(row, ensure_ascii=False) for row in zip(samples, outcomes_of(samples), strict=True))
    (TABLES / f"{name}.jsonl").write_text("".join(f"{row}\n" for row in rows), encoding="utf-8")


if __name__ == "__main__":
    record("arguments", generator.arguments(0, 700), argument_outcomes)
    record("calls", generator.calls(0, 200), call_outcomes)
