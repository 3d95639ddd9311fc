"""Names by which a CI system knows a finding again after its lines have moved."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from hashlib import sha256

from tflint_py.lint.finding import Finding
from tflint_py.model.paths import relative


def fingerprinted(findings: list[Finding], top: str) -> Iterator[tuple[Finding, str]]:
    """Findings that are alike in all but their lines are told apart by their order."""
    seen: Counter[tuple[str, ...]] = Counter()
    for finding in findings:
        key = (finding.rule, relative(finding.place.path, top), finding.identity.within, finding.identity.digest)
        seen[key] += 1
        yield finding, fingerprint_of(*key, str(seen[key]))


def fingerprint_of(*parts: str) -> str:
    return sha256("\0".join(parts).encode(errors="backslashreplace")).hexdigest()[:32]
