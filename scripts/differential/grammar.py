"""The expressions to generate, by the sort of value that they give.

`<string>` is a hole for an expression of that sort, and `<bool x:string>` one that may use `x` as well. A sort is
looser than a type: `list` is any list or tuple of strings, `record` an object with `name` and `port`.
The names are those of shared/shared.tf.
"""

Table = dict[str, list[str]]


def table(**sorts: str) -> Table:
    """Each sort's choices, from text with ` ; ` or a line end between them."""
    split = {sort: text.replace("\n", " ; ").split(" ; ") for sort, text in sorts.items()}
    return {sort: [choice.strip() for choice in choices if choice.strip()] for sort, choices in split.items()}


KNOWN = table(
    string='"a" ; "b" ; "a" ; "" ; "a,b" ; "Web-1" ; "2" ; var.tags.a ; null_resource.mixed.triggers.a',
    number="0 ; 1 ; 1 ; 2 ; 3",
    bool="true ; false ; var.on",
    list='[] ; ["a"] ; ["a", "b"] ; ["b", "", "b"] ; var.names ; var.empty ; null_resource.none[*].id',
    set='toset(["a", "b"]) ; toset([]) ; toset(var.names)',
    map='{} ; { a = "x" } ; { a = "x", b = "y" } ; var.tags',
    record='{ name = "a", port = 1 } ; var.rules[0] ; var.rules[1]',
    records='[] ; var.rules ; [{ name = "a", port = 1 }, { name = "b", port = 2 }]',
    index='{} ; { a = { name = "a", port = 1 } }',
)
UNKNOWN = table(
    string='local.u ; local.v ; null_resource.a.id ; "p-${local.u}" ; null_resource.pair[0].id ; local.uany',
    number="local.unumber",
    bool="local.ubool",
    list='[local.u] ; ["a", local.v] ; [local.u, local.v] ; null_resource.pair[*].id ; local.ulist ; local.utuple',
    set='toset([local.u]) ; toset(["a", local.u]) ; local.uset',
    map="local.partial ; null_resource.mixed.triggers ; local.uobject ; local.umap\n"
    "{ for k, r in null_resource.keyed : k => r.id }",
    record='{ name = "a", port = local.unumber } ; { name = local.u, port = 1 }',
    records='[{ name = "a", port = local.unumber }, { name = local.u, port = 2 }]',
    index="{ a = { name = local.u, port = 1 } }",
)
NULL = table(
    string="null ; local.nostring",
    number="null ; local.nonumber",
    bool="null ; local.nobool",
    list="null ; local.nolist",
    set="null",
    map="null ; local.nomap ; local.noobject",
    record="null",
    records="null",
    index="null",
)

_OF_ANY_SORT = """
(<bool> ? <@> : <@>) ; (<bool> ? <@> : <@>) ; try(<@>, <@>) ; coalesce(<@>, <@>) ; { k = <@> }.k
lookup({ a = <@> }, <string>, <@>) ; [<@>, <@>][<number>]
"""
_SPECIFIC = table(
    string="""
    "p-${<string>}" ; "${<string>}-${<number>}" ; "%{ if <bool> }a%{ else }${<string>}%{ endif }"
    "%{ for x in <list> }${<string x:string>},%{ endfor }" ; lower(<string>) ; upper(<string>) ; trimspace(<string>)
    format("%s-%d", <string>, <number>) ; format("p-%s", <string>) ; join(",", <list>) ; join("", <set>)
    replace(<string>, "/[^a-z]/", "") ; substr(<string>, 0, <number>) ; trimprefix(<string>, <string>) ; md5(<string>)
    element(<list>, <number>) ; element(concat(<list>, [""]), 0) ; <list>[<number>] ; <map>[<string>] ; <map>.a
    lookup(<map>, <string>, <string>) ; lookup(<map>, "a", null) ; <record>.name ; one(<list>) ; tostring(<number>)
    jsonencode(<map>) ; jsonencode(<records>) ; try(<map>.b, <string>) ; try(<list>[1], null)
    try(<index>[<string>].name, <string>) ; cidrsubnet("10.0.0.0/16", 8, <number>) ; base64encode(<string>)
    regex("[a-z]*", <string>) ; title(<string>) ; trim(<string>, "a-") ; trimsuffix(<string>, "b") ; strrev(<string>)
    sha256(<string>) ; urlencode(<string>) ; basename(<string>) ; tostring(<string>) ; tostring(<bool>)
    split("-", <string>)[0] ; format("%v", <string>) ; yamlencode(<map>) ; lookup(<record>, "name", null)
    lookup(<record>, "zone", <string>) ; try(<record>.zone, <record>.name, null) ; try(coalesce(<string>, <string>), "")
    templatefile("files/list.tpl", { name = "a", items = <list> }) ; one(<records>[*].name)
    replace(<string>, "a", <string>)
    """,
    number="""
    length(<list>) ; length(<list>) ; length(<set>) ; length(<set>) ; length(<map>) ; length(<map>) ; length(<string>)
    length(<records>) ; length(<index>) ; (<bool> ? 1 : 0) ; (<bool> ? 1 : 0) ; (<bool> ? <number> : 0) ; <record>.port
    (<number> + <number>) ; (<number> - <number>) ; (<number> * <number>) ; (<number> % 2) ; ceil(<number> / 2)
    min(<number>, <number>) ; max(<number>, <number>) ; signum(<number>) ; abs(<number>) ; index(<list>, <string>)
    sum([<number>, <number>]) ; length(regexall("a", <string>)) ; try(tonumber(<string>), 0)
    floor(<number> / 2) ; pow(<number>, 2) ; parseint(<string>, 16) ; max([for r in <records> : r.port]...)
    try(length(<list>), 0) ; (<bool> ? length(<list>) : 0) ; coalesce(<record>.port, 1) ; -<number>
    """,
    bool="""
    (<string> == <string>) ; (<string> != "") ; (<string> != null) ; (<list> != null) ; (<map> == null)
    (<record> != null) ; (<list> == <list>) ; (<set> == <set>) ; (<number> == <number>) ; (<number> > 0)
    (<number> >= <number>) ; (<number> < <number>) ; (<bool> && <bool>) ; (<bool> && <bool>) ; (<bool> || <bool>)
    !<bool> ; contains(<list>, <string>) ; contains(keys(<map>), <string>) ; contains(<set>, <string>)
    can(<map>.b) ; can(<list>[1]) ; can(regex("^a", <string>)) ; can(<index>.a.name) ; (try(<map>.b, null) != null)
    alltrue([<bool>, <bool>]) ; anytrue([for x in <list> : <bool x:string>]) ; startswith(<string>, "p")
    endswith(<string>, "b") ; strcontains(<string>, "a") ; (length(<list>) > 0) ; (length(<set>) == 0)
    (<map> == <map>) ; (<map> != {}) ; (<records> == []) ; (<string> == null) ; (<bool> == true) ; (<number> != null)
    try(<record>.on, <bool>) ; lookup(<record>, "on", true) ; can(length(<list>)) ; can(tostring(<string>))
    (try(<record>.name, null) != null) ; (lookup(<map>, "b", null) != null) ; (<record>.port != null)
    """,
    list="""
    [<string>] ; [<string>, <string>] ; concat(<list>, <list>) ; compact(<list>) ; distinct(<list>) ; sort(<list>)
    flatten([<list>, <list>]) ; flatten([<string>, <set>]) ; flatten([for x in <list> : <list x:string>])
    reverse(<list>) ; slice(<list>, 0, <number>) ; split(",", <string>) ; keys(<map>) ; values(<map>) ; keys(<index>)
    tolist(<list>) ; tolist(<set>) ; coalescelist(<list>, <list>) ; formatlist("%s-%s", <list>, <string>)
    [for x in <list> : <string x:string>] ; [for x in <set> : <string x:string> if <bool x:string>]
    [for k, x in <map> : k if <bool k:string x:string>] ; [for r in <records> : r.name if <bool r:record>]
    <records>[*].name ; values(<index>)[*].name ; <string>[*] ; [for i in range(<number>) : "n${i}"]
    [for p in setproduct(<list>, <list>) : join("-", p)] ; flatten(chunklist(<list>, 2)) ; (<bool> ? <list> : [])
    matchkeys(var.names, var.names, <list>) ; jsondecode(jsonencode(<list>)) ; yamldecode(yamlencode(<list>))
    regexall("[a-z]", <string>) ; cidrsubnets("10.0.0.0/16", 4, <number>) ; try(tolist(<list>), [<string>])
    try(<record>.names, []) ; (<bool> ? [<string>] : []) ; concat([for r in <records> : [r.name]]...)
    [for x in <list> : x if x != null] ; compact([<string>, <string>]) ; distinct(flatten([<list>, <string>]))
    """,
    set="""
    toset(<list>) ; toset(<list>) ; toset(<list>) ; setunion(<set>, <list>) ; setintersection(<set>, <set>)
    setsubtract(<list>, <list>) ; toset(<bool> ? <list> : []) ; (<bool> ? <set> : []) ; toset(keys(<map>))
    (<bool> ? <set> : toset([])) ; toset([for r in <records> : r.name])
    """,
    map="""
    { a = <string>, b = <string> } ; { (<string>) = <string> } ; merge(<map>, <map>) ; merge(<map>, { c = <string> })
    merge([for x in <list> : { (x) = <string x:string> }]...) ; tomap(<map>) ; zipmap(<list>, <list>)
    zipmap(["a", "b"], [<string>, <string>]) ; { for x in <list> : x => <string x:string> } ; (<bool> ? <map> : {})
    { for i, x in <list> : i => x } ; { for k, x in <map> : k => <string x:string> if <bool k:string x:string> }
    { for x in <set> : <string x:string> => x } ; { for k, r in <index> : k => r.name }
    { for k, xs in transpose({ a = <list> }) : k => xs[0] }
    { for k, xs in { for x in <list> : x => x... } : k => xs[0] }
    try(<record>.tags, {}) ; lookup(<record>, "tags", {}) ; { for k, x in <map> : k => x if x != null }
    merge(<map>, <bool> ? { c = <string> } : {}) ; merge(<map>, <bool> ? <map> : null) ; jsondecode(jsonencode(<map>))
    { for x in <list> : "${x}-${<string>}" => x } ; zipmap(range(length(<list>)), <list>)
    """,
    record="""
    { name = <string>, port = <number> } ; { name = <string>, port = <number> } ; <records>[0] ; <index>[<string>]
    merge(<record>, { name = <string> }) ; merge({ port = 80 }, <record>) ; one(<records>) ; element(<records>, 0)
    yamldecode(yamlencode(<record>))
    """,
    records="""
    [<record>] ; [<record>, <record>] ; concat(<records>, <records>) ; values(<index>) ; tolist(<records>)
    [for x in <list> : <record x:string>] ; [for r in <records> : r if <bool r:record>] ; distinct(<records>)
    flatten([for x in <list> : <records x:string>]) ; <record>[*] ; (<bool> ? <records> : []) ; tolist(toset(<records>))
    """,
    index="""
    { a = <record>, b = <record> } ; { for r in <records> : r.name => r } ; { for i, r in <records> : i => r }
    { for k, r in <index> : k => r if <bool k:string r:record> } ; merge(<index>, <index>) ; tomap(<index>)
    { for k, x in <map> : k => <record x:string> } ; (<bool> ? <index> : {}) ; zipmap(<records>[*].name, <records>)
    { for k, r in <index> : k => merge(r, { port = <number> }) } ; merge([for r in <records> : { (r.name) = r }]...)
    """,
)
FORMS = {sort: forms + table(any=_OF_ANY_SORT.replace("@", sort))["any"] for sort, forms in _SPECIFIC.items()}
