"""The functions that not every release from 0.12 has."""

from tflint_py.model.features import Since

_ARRIVALS = {
    "range uuidv5 yamldecode yamlencode": Since("0.12.2"),
    "abspath": Since("0.12.4"),
    "regex regexall": Since("0.12.7"),
    "fileset": Since("0.12.8"),
    "cidrsubnets parseint": Since("0.12.10"),
    "trim trimprefix trimsuffix": Since("0.12.17"),
    "can try": Since("0.12.20"),
    "setsubtract": Since("0.12.21"),
    "sum": Since("0.13"),
    "alltrue anytrue defaults textdecodebase64 textencodebase64": Since("0.14"),
    "nonsensitive one sensitive": Since("0.15"),
    "endswith startswith timecmp": Since("1.3"),
    "plantimestamp strcontains": Since("1.5"),
    "issensitive": Since("1.8", "1.7"),
    "templatestring": Since("1.9", "1.7"),
    "ephemeralasnull": Since("1.10", "1.11"),
    "convert": Since("1.15"),
    "base64gunzip cidrcontains urldecode": Since(None, "1.7"),
}
INTRODUCED = {name: since for names, since in _ARRIVALS.items() for name in names.split()}
REMOVED = {"defaults": Since("1.3")}
