"""A fix is kept only if its finding goes and no other comes. A plugin supplies fixes that do neither."""

from tests.repo import CONFIG
from tflint_py.lint.autofix.verify import Verifier

PLUGIN = '''
from tflint_py.api import Edit, Fix, Rule, Tier

class Swap(Rule):
    """A local holds a word that has another in its place."""

    id = "swap"

    def check_module(self, module, target):
        for local in module.locals.values():
            if text := %r.get(local.expr.text):
                fix = Fix("swap", Tier.SAFE, (Edit.replace(local.expr, text),))
                yield self.finding(local.expr, local.expr.text, fix=fix)
'''


def swapped(repo, swaps, values, *arguments):
    lines = "".join(f"  v{number} = {value}\n" for number, value in enumerate(values))
    plugin = f"swap_{repo.top.parent.name}.py"
    repo.write({plugin: PLUGIN % swaps, CONFIG: f"plugins: [./{plugin}]\n", "main.tf": f"locals {{\n{lines}}}\n"})
    done = repo.check("--fix", *arguments)
    once = repo.read("main.tf")
    repo.check("--fix", *arguments)
    assert repo.read("main.tf") == once
    return [line.partition(" = ")[2] for line in once.splitlines()[1:-1]], done


def test_bad_fixes_are_told_from_good_ones(repo):
    swaps = {"1": "10", "2": "2 +", "3": "var.missing", "4": "4"}
    values, done = swapped(repo, swaps, "1213141")
    assert values == ["10", "2", "10", "3", "10", "4", "10"]
    assert "main.tf:3: swap is not fixed: the fixed code would not parse" in done.err
    assert "main.tf:5: swap is not fixed: its fix would bring undefined-reference in main.tf" in done.err
    assert "main.tf:7: swap is not fixed: its fix would leave it in place" in done.err
    assert "--fix" not in done.out


def test_the_plan_is_guarded_even_if_its_rules_are_not_selected(repo):
    assert swapped(repo, {"1": "var.missing"}, "1", "--select", "swap")[0] == ["1"]


def test_a_fix_may_lead_to_another(repo):
    values, done = swapped(repo, {"1": "2", "2": "3"}, "1")
    assert (values, "no findings" in done.out) == (["3"], True)


def test_a_fix_that_leads_to_a_bad_one_is_not_kept(repo):
    assert swapped(repo, {"1": "2", "2": "var.missing"}, "1")[0] == ["1"]


def test_fixes_that_undo_each_other_are_not_kept(repo):
    assert swapped(repo, {"1": "2", "2": "1"}, "1")[0] == ["1"]


def test_overlapping_fixes_wait_for_the_next_pass(repo):
    assert swapped(repo, {}, ["((1 < 2 == true) == true) == true"])[0] == ["(1 < 2)"]


def test_a_fix_whose_result_cannot_be_checked_is_not_kept(repo):
    past_a_limit = 'format("%99999999d", 1)'
    values, done = swapped(repo, {"1": past_a_limit}, "1")
    assert values == ["1"]
    assert "swap is not fixed: the fixed code could not be checked" in done.err


def test_many_bad_fixes_in_a_module_are_not_tried_one_by_one(repo, monkeypatch):
    attempts, attempt = [], Verifier.attempt
    monkeypatch.setattr(Verifier, "attempt", lambda *arguments: attempts.append(1) or attempt(*arguments))
    values, done = swapped(repo, {"3": "var.missing"}, "3" * 100)
    assert values == ["3"] * 100
    assert done.err.count("its fix would bring undefined-reference") == 100
    assert len(attempts) < 10
