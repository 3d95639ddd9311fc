import sys

import pytest

from benchmarks.extremes import lay_out

MESSAGES = {
    "100 MB file": "larger than the limit of 4 MiB",
    "10,000 brackets": "nested more than 200 deep",
    "5,000 locals": "",
    "huge count": "more than 10,000 instances",
    "counts inside counts": "steps, so evaluation ends here",
    "doubled list": "more than 2,000,000 elements",
    "doubled nesting": "more than 2,000,000 elements",
    "doubled string": "more than 32,000,000 characters",
    "squared number": "more than 10,000 bits",
    "loops inside loops": "its loops take more than",
    "huge product": "more than 2,000,000 elements",
    "module tree": "more than 20,000 module instances",
    "backtracking regex": "takes too long to match",
    "alias bomb": "more than 2,000,000 elements",
    "link loop": "loop.tf: not checked",
    "endless file": "a link that leaves the repository",
}


@pytest.mark.skipif(sys.platform == "win32", reason="it makes links")
@pytest.mark.parametrize("name", MESSAGES)
def test_past_a_limit_there_is_a_message_and_the_rest_is_checked(repo, name):
    lay_out(name, repo.top)
    done = repo.check()
    assert done.code == 1
    assert "faulty/main.tf:4" in done.out and "1 error." in done.out
    assert MESSAGES[name] in done.err if MESSAGES[name] else not done.err
    assert len(done.err.splitlines()) < 10
