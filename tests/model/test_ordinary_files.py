import json
from urllib.parse import unquote

import pytest

from tests.repo import TOP

EXAMPLES = {
    path.relative_to(TOP / "examples").as_posix(): path.read_text(encoding="utf-8")
    for path in (TOP / "examples").rglob("*.tf")
}
SAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "BOM": lambda text: "\ufeff" + text,
    "no final newline": str.rstrip,
    "tabs": lambda text: text.replace("\n ", "\n\t"),
}


def results(repo, folder):
    sarif = json.loads(repo.check("--format", "sarif", "--", folder).out)["runs"][0]["results"]
    places = [(each["ruleId"], each["locations"][0]["physicalLocation"]) for each in sarif]
    return [(rule, unquote(at["artifactLocation"]["uri"]).removeprefix(folder), at["region"]) for rule, at in places]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("folder", ["my stacks 100%25", "-инфра 構成"])
def test_the_findings_and_their_columns_are_the_same(repo, saved, folder):
    repo.write({f"clean/{name}": text for name, text in EXAMPLES.items()})
    repo.write({f"{folder}/{name}": SAVED[saved](text).encode() for name, text in EXAMPLES.items()})
    assert results(repo, folder) == results(repo, "clean") != []


def test_columns_count_characters_and_carets_count_cells(repo):
    repo.write({"main.tf": 'locals {\n  名前 = ["😀", local.é]\n}\n'})
    assert [each["column"] for each in repo.findings()] == [14]
    assert f'2 |   名前 = ["😀", local.é]\n   | {" " * 16}^^^^^^^\n' in repo.check().out


def test_a_files_control_characters_do_not_reach_the_terminal(repo):
    repo.write({"main.tf": "locals {\n  a = local.b # \x1b[2J\n}\n"})
    assert "\x1b" not in repo.check().out
