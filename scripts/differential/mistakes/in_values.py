"""Mistakes in the value of an argument. Each function returns the new text."""

import re
from collections.abc import Callable

from scripts.differential.mistakes.draft import Draft
from scripts.differential.mistakes.outline import ARGUMENT, ENTRY

_STEP = r'\.\w+|\[[\w.*"]+\]'
_REFERENCE = rf'(?<![\w./@"-])[a-z]\w*\.[a-z_]\w*(?:{_STEP})*'
_STRING = r'(?<![\w}/*])"[^"$\n]*"(?![\w$])'
_NUMBER = r'(?<![\w."/:-])\d+(?![\w."/:-])'
_CONSTANT = rf"{_STRING}|{_NUMBER}|\b(?:true|false)\b"
_OF_EACH_TYPE = (
    '"yes"',
    '"3"',
    '"true"',
    '""',
    "3",
    "0",
    "-1",
    "1.5",
    "true",
    "null",
    "[]",
    '["a"]',
    "{}",
    "{ a = 1 }",
)
_CONTEXT = ("count.index", "each.key", "each.value", "self.id", "path.module", "terraform.workspace")


def misspell_word(draft: Draft) -> str:
    """A function, a keyword, a type, a key or a word of a string."""
    return _misspell(draft, draft.in_value(r"[A-Za-z]\w+"))


def misspell_reference(draft: Draft) -> str:
    reference = draft.in_value(_REFERENCE)
    return _misspell(draft, draft.pick([*re.compile(r"[a-z]\w*").finditer(draft.text, *reference.span())]))


def change_type(draft: Draft) -> str:
    return draft.with_value(draft.item(ARGUMENT, ENTRY), draft.pick(_OF_EACH_TYPE))


def change_constant(draft: Draft) -> str:
    return draft.replaced(*draft.in_value(_CONSTANT).span(), draft.pick(_OF_EACH_TYPE))


def change_number(draft: Draft) -> str:
    number = draft.in_value(_NUMBER)
    old = int(number[0])
    return draft.replaced(*number.span(), str(draft.pick([old + 1, old - 1, old * 10, old * 1000])))


def wrap_in_list(draft: Draft) -> str:
    item = draft.item(ARGUMENT, ENTRY, matching=r"\S+ *= [^<]")
    return draft.with_value(item, f"[{draft.value(item)}]")


def unwrap(draft: Draft) -> str:
    """Leave the first element of a list, or the first argument of a call."""
    found = draft.in_value(r"(?:(?<![\w\]])\[|\b\w+\()([^][(){},\n]+)(?:, [^][(){}\n]*)?[\])]")
    return draft.replaced(*found.span(), found[1])


def constant_as_reference(draft: Draft) -> str:
    return draft.replaced(*draft.in_value(_CONSTANT).span(), _any_reference(draft))


def constant_as_call(draft: Draft) -> str:
    constant = draft.in_value(_CONSTANT)
    return draft.replaced(*constant.span(), f"{draft.pick(['coalesce', 'tostring', 'sensitive'])}({constant[0]})")


def reference_as_constant(draft: Draft) -> str:
    return draft.replaced(*draft.in_value(_REFERENCE).span(), draft.pick(_OF_EACH_TYPE))


def swap_reference(draft: Draft) -> str:
    return draft.replaced(*draft.in_value(_REFERENCE).span(), _any_reference(draft))


def quote(draft: Draft) -> str:
    found = draft.in_value(rf"{_REFERENCE}|{_NUMBER}|(?<== )[a-z][\w()]*(?=[,\n])")
    return draft.replaced(*found.span(), draft.pick([f'"{found[0]}"', f'"{found[0]}"', f'"${{{found[0]}}}"']))


def unquote(draft: Draft) -> str:
    string = draft.in_value(r'"[\w.-]+"')
    return draft.replaced(*string.span(), string[0][1:-1])


def add_step(draft: Draft) -> str:
    reference = draft.in_value(_REFERENCE)
    at = draft.pick([*re.compile(_STEP).finditer(draft.text, *reference.span())]).end()
    return draft.replaced(at, at, draft.pick(["[0]", "[0]", '["main"]', "[*]", "[count.index]", ".id", ".value"]))


def drop_index(draft: Draft) -> str:
    return draft.replaced(*draft.in_value(r'(?<=\w)\[[\w.*"]+\]').span(), "")


def drop_step(draft: Draft) -> str:
    reference = draft.in_value(_REFERENCE)
    step = draft.pick([*re.compile(r"^\w+\.|\.\w+").finditer(reference[0]), *re.finditer(r"\.\w+$", reference[0])])
    return draft.replaced(reference.start() + step.start(), reference.start() + step.end(), "")


def miscount_arguments(draft: Draft) -> str:
    call = draft.in_value(r"(?<=\w\()[^()\n]*(?=\))")
    given = call[0].split(", ")
    return draft.replaced(*call.span(), ", ".join(draft.pick([given[:-1], [*given, given[-1]], given[::-1]])))


def change_operator(draft: Draft) -> str:
    operator = draft.in_value(r"(?<= )(?:[=!<>]=|=>|&&|[*>?:])(?= )")
    return draft.replaced(*operator.span(), draft.pick(["=", "==", "+", "&&", "&", "and", ">", ":", "=>"]))


def damage_constraint(draft: Draft) -> str:
    item = draft.item(ARGUMENT, ENTRY, matching=r'(required_)?version *= "')
    old = draft.value(item)[1:-1]
    number = old.split(",")[0].lstrip("<>=~ ")
    operators = ["^", "~", "=> ", "== ", "~= ", "> = ", "v", ">= v", "= ", "~>", "!= "]
    others = [f"{number}.x", f"{number}.*", f"{old},", f"{number}.", old.replace(",", ""), f"{old} || 9.0", "latest"]
    return draft.with_value(item, f'"{draft.pick([*(each + number for each in operators), *others])}"')


def damage_source(draft: Draft) -> str:
    """No form is the address of a remote module, about which an engine that is offline can say nothing."""
    item = draft.item(ARGUMENT, ENTRY, matching=r'source *= "')
    old = draft.value(item)[1:-1]
    first, _, rest = old.partition("/")
    forms = [rest, f"{old}/", f"{old} ", old.replace("/", "\\\\"), old.title(), f".{old}", f"{old}/main.tf"]
    if first != ".":
        forms += [f"{first}.{rest}", f"{first}/terraform-provider-{rest}", f"registry.terraform.io/{old}", f"{old}@3"]
    return draft.with_value(item, f'"{draft.pick(forms)}"')


def _misspell(draft: Draft, word: re.Match[str]) -> str:
    return draft.replaced(*word.span(), draft.misspelt(word[0]))


def _any_reference(draft: Draft) -> str:
    """Mostly one that the module holds already, which may close a cycle or have the wrong type."""
    held = sorted(set(re.findall(_REFERENCE, draft.module)))
    return draft.pick(held if held and draft.random.random() < 0.85 else _CONTEXT)


WEIGHTS: dict[Callable[[Draft], str], int] = {
    misspell_word: 7,
    misspell_reference: 8,
    change_type: 8,
    change_constant: 3,
    change_number: 2,
    wrap_in_list: 5,
    unwrap: 3,
    constant_as_reference: 5,
    constant_as_call: 1,
    reference_as_constant: 3,
    swap_reference: 4,
    quote: 4,
    unquote: 3,
    add_step: 5,
    drop_index: 3,
    drop_step: 4,
    miscount_arguments: 2,
    change_operator: 1,
    damage_constraint: 4,
    damage_source: 3,
}
