"""What a generated `variable` block may say."""

from scripts.differential.grammar import table

_RECORD = "object({ name = string, port = number })"
_OPTIONAL = 'object({ name = optional(string, "d"), port = optional(number), tags = optional(map(string), {}) })'
TYPES = table(
    string="string ; string ; any",
    number="number ; number ; string",
    bool="bool ; bool ; any",
    list="list(string) ; list(string) ; list(any) ; any",
    set="set(string) ; set(string) ; set(any)",
    map="map(string) ; map(string) ; map(any) ; any",
    record=f"{_RECORD} ; {_OPTIONAL} ; any",
    records=f"list({_RECORD}) ; list({_OPTIONAL}) ; list(any) ; set({_RECORD}) ; any",
    index=f"map({_RECORD}) ; map({_OPTIONAL}) ; map(any) ; any",
)
DEFAULTS = table(
    string='"a" ; "" ; null',
    number="0 ; 2",
    bool="true ; false",
    list='[] ; ["a", "b"] ; null',
    set='[] ; ["a"]',
    map='{} ; { a = "x" } ; null',
    record='{ name = "a", port = 1 } ; null',
    records='[] ; [{ name = "a", port = 1 }]',
    index='{} ; { a = { name = "a", port = 1 } }',
)
# `@` is the variable.
CONDITIONS = table(
    string='@ != "" ; can(regex("^[a-z]", @)) ; @ == null ? true : length(@) < 3 ; contains(["a", "b"], @)',
    number="@ > 0 ; @ <= 2",
    bool="@ != null",
    list='length(@) > 0 ; @ == null || length(@) < 3 ; alltrue([for x in @ : x != ""])',
    set="length(@) < 3",
    map='can(@.a) ; !contains(keys(@), "b")',
    record='@.name != "" ; try(@.port > 0, true)',
    records="length(@) == length(distinct(@[*].name))",
    index="length(@) > 0",
)
