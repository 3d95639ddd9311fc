import json

import pytest

from tflint_py.providers.documents import read_document


def test_a_schema_too_deep_for_the_json_parser_is_refused(monkeypatch):
    # The depth at which the real parser gives up depends on the Python release and the size of the stack.
    def too_deep(_):
        raise RecursionError

    monkeypatch.setattr(json, "loads", too_deep)
    with pytest.raises(ValueError, match="not valid JSON"):
        read_document(b"[[[]]]")
