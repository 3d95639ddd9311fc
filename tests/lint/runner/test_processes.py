"""Workers, and the ways in which a run is cut short. A plugin lets each test act from inside a process."""

import os
import signal
import subprocess
import sys
import time
from functools import partial
from unittest.mock import Mock

import pytest

from tests.repo import CONFIG, FAULT
from tflint_py.lint.options import Options
from tflint_py.lint.runner.checker import Checker
from tflint_py.lint.runner.interpreter import tuned_interpreter
from tflint_py.session import Session

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it uses signals and /proc")

COMMAND = [sys.executable, "-m", "tflint_py", "check", "--no-cache"]
NO_FORK = """
from tflint_py.cli import console
from tflint_py.lint.runner import workers

workers.may_fork = lambda: False
raise SystemExit(console())
"""
WITHOUT_FORK = [sys.executable, "-c", NO_FORK, "check", "--no-cache"]
PLUGIN = """
import os, pathlib, sys, time
from tflint_py.api import Rule

class Probe(Rule):
    id = "probe"

    def check_plan(self, plan):
        if os.getppid() != TESTS:
            pathlib.Path(f"{os.getpid()}.pid").touch()
            IN_WORKER
        elif "1" not in sys.argv:
            while not [*pathlib.Path().glob("*.pid")]:
                time.sleep(0.01)
            IN_PARENT
        return ()
"""


def lay_out(repo, in_worker="pass", in_parent="pass"):
    plugin = PLUGIN.replace("IN_WORKER", in_worker).replace("IN_PARENT", in_parent).replace("TESTS", str(os.getpid()))
    repo.write({f"{name}/main.tf": FAULT for name in "abcd"} | {"probe.py": plugin, CONFIG: "plugins: [./probe.py]"})


@pytest.fixture(params=[COMMAND, WITHOUT_FORK], ids=["fork", "spawn"])
def start(request):
    return partial(start_with, request.param)


def start_with(command, jobs):
    pipe = subprocess.PIPE
    return subprocess.Popen([*command, "--jobs", jobs], stdout=pipe, stderr=pipe, text=True, start_new_session=True)


def outcome(process):
    """The pipes close only once the workers are gone too."""
    return *process.communicate(timeout=60), process.returncode


def wait_for_worker(repo):
    for _ in range(6000):
        if [*repo.top.glob("*.pid")]:
            return
        time.sleep(0.01)
    pytest.fail("no worker started")


@pytest.mark.parametrize("in_worker", ["pass", "os.kill(os.getpid(), 9)"])
def test_the_report_is_the_same_with_a_worker_even_if_it_dies(repo, start, in_worker):
    lay_out(repo, in_worker)
    serial = outcome(start("1"))
    assert serial[0].count("error[computed-count]") == 4
    assert outcome(start("2")) == serial


def test_a_worker_imports_nothing_from_the_folder_under_check(repo):
    lay_out(repo)
    repo.write({"pickle.py": "open('imported', 'w')"})
    command = [sys.executable, "-I", *WITHOUT_FORK[1:], "--jobs", "2"]
    assert subprocess.run(command, capture_output=True, timeout=60).returncode == 1
    assert not (repo.top / "imported").exists()


def test_ctrl_c_ends_every_process_quietly(repo, start):
    lay_out(repo, "time.sleep(600)", "time.sleep(600)")
    process = start("2")
    wait_for_worker(repo)
    os.killpg(process.pid, signal.SIGINT)
    assert outcome(process) == ("", "", 130)


def test_a_worker_ends_when_its_parent_is_killed(repo, start):
    lay_out(repo, "time.sleep(0.2)", "os.kill(os.getpid(), 9)")
    assert outcome(start("2")) == ("", "", -9)


def test_a_closed_pipe_is_quiet(repo, start):
    repo.write({"main.tf": FAULT})
    process = start("1")
    process.stdout.close()
    assert process.stderr.read() == ""
    assert process.wait() == 2


def test_a_parent_that_ignores_the_end_of_its_children_changes_nothing(repo):
    lay_out(repo)
    repo.git("init")
    ignore = partial(signal.signal, signal.SIGCHLD, signal.SIG_IGN)
    done = subprocess.run([*COMMAND, "--jobs", "2"], capture_output=True, text=True, preexec_fn=ignore, timeout=60)
    assert (done.stdout.count("error[computed-count]"), done.returncode) == (4, 1)


@pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_system_with_no_process_to_spare_is_asked_once(repo, monkeypatch):
    repo.write({f"{name}/main.tf": FAULT for name in "abcd"})
    monkeypatch.setattr(os, "fork", refuse := Mock(side_effect=BlockingIOError))
    assert (len(repo.found("--no-cache", "--jobs", "2")), refuse.call_count) == (4, 1)


def test_a_session_hears_of_a_change_to_a_file_that_only_a_worker_has_read(repo, monkeypatch):
    names = [f"{name}/on" for name in "abcd"]
    repo.write({f"{name}/main.tf": 'locals {\n  on = file("on")\n}\n' for name in "abcd"} | dict.fromkeys(names, "0"))
    parent, check = os.getpid(), Checker.check
    monkeypatch.setattr(Checker, "check", lambda *given: time.sleep(0.3 * (os.getpid() == parent)) or check(*given))
    with tuned_interpreter():
        session = Session(Options(jobs=2))
        session.check()
    repo.write({"a/on": "1"})
    assert session.changed("a/on")
