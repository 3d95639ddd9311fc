from tests.repo import ZONE


def counted(name, test):
    return f'resource "null_resource" "{name}" {{\n  count = {test} != "" ? 1 : 0\n}}\n'


def test_a_cause_is_shown_once_with_the_places_that_it_breaks(repo):
    shared = "locals {\n  id = null_resource.zone.id\n}\n" + counted("a", "local.id") + counted("b", "local.id")
    repo.write({"main.tf": ZONE + shared + counted("c", "null_resource.zone.id")})
    out = repo.check().out
    assert out.count("is set by the provider") == 2 and "3 errors" in out
    assert "the same cause breaks 1 other place:\n     main.tf:9:11  error[computed-count]  null_resource.b\n" in out


def test_many_findings_end_with_where_they_are_and_what_to_do(repo):
    def root(number):
        return "".join(f'output "a{each}" {{ value = var.a{each} }}\n' for each in range(number))

    repo.write({"old/a/main.tf": root(3), "old/b/main.tf": root(3), "live/main.tf": root(1)})
    assert "--write-baseline" not in repo.check().out
    repo.write({f"old/{name}/main.tf": root(3) for name in "cdefg"})
    out = repo.check().out
    assert "Where they are: 21 in old.\nBy rule: 22 undefined-reference.\n" in out and "--write-baseline" in out
