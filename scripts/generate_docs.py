"""Write the rule pages, the API reference and the configuration's schema: python -m scripts.generate_docs"""

import json
from pathlib import Path

from scripts import api_reference
from scripts.config_schema import schema
from tflint_py.lint.rule.registry import built_in_rules
from tflint_py.report.rule_page import has_fix, page

TOP = Path(__file__).parent.parent
PAGES = TOP / "docs" / "rules"
SCHEMA = TOP / "tflint_py" / "config" / "schema.json"
_SECTIONS = {
    "default": "On by default",
    "hygiene": "The `hygiene` preset",
    None: "Selected by id",
}


def generated() -> dict[Path, str]:
    rules = built_in_rules()
    index = [
        "# Rules",
        "",
        "`tflint-py explain RULE` prints a rule's page. `python -m scripts.generate_docs` writes them all.",
    ]
    for preset, title in _SECTIONS.items():
        index += ["", f"## {title}", "", "| Rule | Level | Fix | Reports |", "| --- | --- | --- | --- |"]
        for rule in (each for each in rules if each.preset == preset):
            summary = rule.summary().replace("|", r"\|")
            index.append(f"| [{rule.id}]({rule.id}.md) | {rule.level} | {'yes' if has_fix(rule) else ''} | {summary} |")
    return {
        **{PAGES / f"{rule.id}.md": page(rule) for rule in rules},
        PAGES / "README.md": "\n".join(index) + "\n",
        TOP / "docs" / "api.md": api_reference.page(),
        SCHEMA: json.dumps(schema(rules), indent=2) + "\n",
    }


def main() -> None:
    files = generated()
    PAGES.mkdir(parents=True, exist_ok=True)
    for path in {*PAGES.iterdir()} - {*files}:
        path.unlink()
    for path, text in files.items():
        path.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
