"""Read the errors in an engine's output and name the rule that should report each."""

import re
from dataclasses import dataclass
from pathlib import Path

from scripts.engines import version

Entry = dict[str, str | int | None]

UNKNOWN = re.compile(r"cannot be determined until apply|known only after apply|known until the apply phase")
COMPUTED_RULES = {
    "Invalid count argument": "computed-count",
    "Invalid for_each argument": "computed-for-each",
    "Invalid for_each set argument": "computed-for-each",
    "Invalid enabled argument": "computed-enabled",
    "Invalid import id argument": "computed-import",
}
LIFECYCLE_LINE = re.compile(
    r'\b(prevent_destroy|create_before_destroy|ignore_changes|replace_triggered_by)\b|dynamic "lifecycle"'
)

# Matched at the start of "SUMMARY | BLOCK | DETAIL"; the first match wins. None: the release lacks the syntax.
PATTERNS = [
    (None, r"Reference to undeclared resource .*managed resource \"(ephemeral|provider)\""),
    ("missing-file", r"(Invalid function argument|Error in function call) .*no file exists at"),
    ("dependency-cycle", r"Cycle: |Self-referential block|Self-referencing local value|Self reference"),
    ("duplicate-declaration", r"Duplicate (?!object key)|Attribute redefined"),
    ("failed-condition", r"Invalid value for variable |(Resource|Module output value) (pre|post)condition failed"),
    ("invalid-module-call", r"(Missing required|Unsupported) argument \| module "),
    ("invalid-module-call", r"Invalid value for (input variable|module argument)|Required variable not set"),
    ("invalid-module-call", r"Unreadable module directory"),
    ("invalid-count", r"Invalid count argument|Incorrect value type .*\bcount\s*="),
    ("invalid-for-each", r"Invalid for_each (set )?argument|Invalid dynamic for_each value"),
    ("undefined-reference", r"Reference to (undeclared|\"count\"|\"each\")|Missing resource instance key"),
    ("undefined-reference", r"Invalid \"(count|each|self|path|terraform)\" (attribute|reference)"),
    ("undefined-reference", r"Unexpected resource instance key|each\.value cannot be used in this context"),
    ("undefined-reference", r"Invalid reference \|.*must be followed by"),
    ("undefined-reference", r"Unsupported attribute .*(module\.[\w-]+(\[\S*\])? is |output value named)"),
    ("bool-arithmetic", r"Invalid operand .*number required, but have bool"),
    # Older releases name no type, but list the operand's variables.
    ("bool-arithmetic", r"Invalid operand .* is (true|false|a bool)\b.*number required\."),
    ("bool-arithmetic", r"Invalid operand .*\b(true|false) [-+*/%] .*left operand: number required\."),
    ("invalid-expression", r"Invalid (index|operand|function argument|template interpolation value|expanding)"),
    ("invalid-expression", r"Invalid (object key|'for' condition)|Unsupported attribute|Attempt to "),
    ("invalid-expression", r"Duplicate object key|Inconsistent conditional result types|Incorrect (condition|key) "),
    ("invalid-expression", r"Call to unknown function|Error in function call|(Not enough|Too many) function arg"),
    ("invalid-expression", r"Null (condition|value as key)|Condition is null|Iteration over |Splat of null value"),
    ("invalid-expression", r"Operation failed|Missing map element|Invalid enabled argument"),
    ("invalid-expression", r"Invalid (condition|(variable )?validation) result"),
]

# Terraform 0.11 names the resource but no line.
PATTERNS_0_11 = [
    (None, r"\"(count|for_each|depends_on)\" is not a valid argument"),
    ("computed-count", r"value of 'count' cannot be computed|resource count can't reference"),
    ("non-literal-lifecycle", r"cannot parse '(prevent_destroy|create_before_destroy)'|ignore_changes"),
    ("dependency-cycle", r"Cycle: |self reference not allowed"),
    ("duplicate-declaration", r"repeated multiple times|duplicate (found|local|output)|was already defined"),
    ("undefined-reference", r"unknown (variable referenced|resource '|module referenced)|is not a valid output"),
    ("invalid-module-call", r"module \"\S+\": (missing required argument|\"\S+\" is not a valid argument)"),
    ("invalid-expression", r"out of range for list|does not exist in map|may not be used with an empty list"),
    ("undefined-reference", r"no local value of this name|unknown variable accessed|not found for variable"),
    ("undefined-reference", r"reference to undefined module|count variables are only valid|must be three parts"),
    ("invalid-module-call", r"source path error|variable \S+ in module \S+ should be type"),
    ("invalid-count", r"negative count|Count is less than zero"),
    ("bool-arithmetic", r"should be Type(Int|Float), got TypeBool|should be type (int|float), got type bool"),
    ("bool-arithmetic", r"StringTo(Int|Float): strconv\.\w+: parsing \"(true|false)\""),
    ("invalid-expression", r"^(?!.*unknown function called).* in: \S*\$\{"),
]


@dataclass(frozen=True)
class EngineError:
    """One error as the engine printed it. `rule` is None where none of ours covers it."""

    rule: str | None
    summary: str
    detail: str = ""
    file: str | None = None
    line: int | None = None

    def verdict(self) -> Entry:
        """The error as verdicts.json holds it."""
        return {"rule": self.rule, "file": self.file, "line": self.line} if self.file else {"rule": self.rule}


def read_errors(engine: str, config: Path, output: str) -> list[EngineError]:
    """The errors in the output of a failed `init` or `plan` of the configuration in the folder `config`."""
    if version(engine) < (0, 12):
        text = " ".join(output[max(output.find("Error"), 0) :].split())
        return [EngineError(next((rule for rule, p in PATTERNS_0_11 if re.search(p, text)), None), text)]
    blocks = re.split(r"^(?=Error: |Warning: )", output, flags=re.M)
    errors = [_read_block(config, block.removeprefix("Error: ")) for block in blocks if block.startswith("Error: ")]
    return [error for error in errors if not re.match(r"(Terraform|OpenTofu) encountered problems", error.summary)]


def verdict(errors: list[EngineError]) -> list[Entry] | None:
    """A failed plan's entry in verdicts.json, or None if it failed for a reason that no rule covers."""
    if not errors or any(error.rule is None for error in errors):
        return None
    ordered = sorted(errors, key=lambda e: (e.file or "", e.line or 0, e.rule))
    return list({(e.rule, e.file, e.line): e.verdict() for e in ordered}.values())


def _read_block(config: Path, block: str) -> EngineError:
    summary, _, body = block.partition("\n")
    detail = " ".join(body.split())
    place = re.search(r"^  on (\S+) line (\d+)(?:, in (.*))?:$", body, flags=re.M)
    if called_at := re.search(r"could not be read for module \S+ at (\S+):(\d+)\.", detail):
        return EngineError("invalid-module-call", summary, detail, called_at[1], int(called_at[2]))
    if not place or not (config / place[1]).is_file():
        return EngineError(_rule(summary, "", detail, ""), summary, detail)
    file, line = place[1], int(place[2])
    source = (config / file).read_text(encoding="utf-8").split("\n")[line - 1]
    return EngineError(_rule(summary, place[3] or "", detail, source), summary, detail, file, line)


def _rule(summary: str, block: str, detail: str, source: str) -> str | None:
    # The values that the engine lists before its explanation may say "known only after apply" too.
    explanation = re.split(r'(?=The (?:given )?"?(?:count|for_each|enabled|import)\b|Sensitive values)', detail)[-1]
    if summary in COMPUTED_RULES and UNKNOWN.search(explanation):
        return COMPUTED_RULES[summary]
    if LIFECYCLE_LINE.search(source) and not summary.startswith(("Unsupported argument", "Reference to undeclared")):
        return "non-literal-lifecycle"
    text = f"{summary} | {block} | {detail}"
    return next((rule for rule, pattern in PATTERNS if re.match(pattern, text)), None)
