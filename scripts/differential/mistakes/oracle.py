"""What a real engine says of mutants, offline."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from scripts.differential.mistakes.configurations import Files, files_of, is_aws
from scripts.differential.mistakes.mutants import Mutant
from scripts.differential.mistakes.providers import Providers
from scripts.engines import OFFLINE_AWS, Workspace, workspace

# These act otherwise in a root than in a child module.
_ROOT_ONLY = re.compile(r'\bbackend\b(?! "local" \{\}\n)|\b(import|validation) \{|\bpath\.(root|cwd)|\bfile\w*\(')
_CRASHES = ("Plugin did not respond", "Plugin error", "Request cancelled", "Failed to load plugin schemas")


class Refusal(NamedTuple):
    """The first error of a command."""

    command: str
    summary: str
    detail: str

    @property
    def needs_registry(self) -> bool:
        """Whether the engine might have found online what it lacks here: mostly another release of a provider."""
        return bool(re.search("no available releases match|dial tcp", " ".join(self.detail.split())))


Answers = dict[str, Refusal | None]


class Oracle:
    def __init__(self, engine: str, providers: Providers) -> None:
        self.engine = engine
        self.providers = providers

    def validate(self, mutants: list[Mutant]) -> Answers:
        """Each is initialised as a root. Those of aws are then validated together, since its schema takes seconds."""
        answers: Answers = {}
        together = []
        for mutant in mutants:
            with self._workspace(mutant.files) as space:
                if refusal := self._init(space, "-backend=false"):
                    answers[mutant.name] = refusal
                elif is_aws(mutant.configuration) and _loads_as_child(mutant):
                    together.append(mutant)
                else:
                    errors = self._errors(space, is_aws(mutant.configuration))
                    answers[mutant.name] = _refusal(errors[0]) if errors else None
        return answers | self._validate_together(together)

    def validate_alone(self, mutant: Mutant) -> Refusal | None:
        with self._workspace(mutant.files) as space:
            if refusal := self._init(space, "-backend=false"):
                return refusal
            errors = self._errors(space, is_aws(mutant.configuration))
            return _refusal(errors[0]) if errors else None

    def plan(self, mutants: list[Mutant]) -> Answers:
        return {each.name: self._plan(each) for each in mutants}

    def _plan(self, mutant: Mutant) -> Refusal | None:
        with self._workspace(mutant.files) as space:
            if refusal := self._init(space):
                return refusal
            space.env = self.providers.environment(is_aws(mutant.configuration))
            return _printed("plan", *space.run("plan", "-input=false"))

    def _validate_together(self, mutants: list[Mutant]) -> Answers:
        """One error can hide another, so a mutant is accepted only in a root that has no error at all."""
        if len(mutants) < 2:
            return {each.name: self.validate_alone(each) for each in mutants}
        with self._workspace(_as_children(mutants)) as space:
            errors = None if self._init(space, "-backend=false") else self._errors(space, aws=True)
        if errors == []:
            return dict.fromkeys(each.name for each in mutants)
        answers: Answers = {}
        if any(error["summary"] in _CRASHES for error in errors or ()):
            self.providers.stop()
        else:
            for error in errors or ():
                if name := _owner(error):
                    answers.setdefault(name, _refusal(error))
        rest = [each for each in mutants if each.name not in answers]
        if answers:
            return answers | self._validate_together(rest)
        return self._validate_together(rest[::2]) | self._validate_together(rest[1::2])

    @contextmanager
    def _workspace(self, files: Files) -> Iterator[Workspace]:
        # It starts empty, or it would supply an aws provider block that a mistake has dropped.
        with workspace(self.engine, {}) as space:
            space.write(files)
            yield space

    def _init(self, space: Workspace, *args: str) -> Refusal | None:
        return _printed("init", *space.run("init", "-input=false", f"-plugin-dir={self.providers.mirror}", *args))

    def _errors(self, space: Workspace, aws: bool) -> list[dict[str, Any]]:
        space.env = self.providers.environment(aws)
        output = space.run("validate", "-json")[1]
        if not output.startswith("{"):
            return [{"summary": "The engine crashed", "detail": output}]
        report = json.JSONDecoder().raw_decode(output)[0]
        return [each for each in report["diagnostics"] if each["severity"] == "error"]


def _loads_as_child(mutant: Mutant) -> bool:
    text = "".join(text for path, text in mutant.files.items() if "/" not in path)
    may_output_secret = re.search(r"\boutput\b", text) and re.search(r"\b(sensitive|ephemeral)\b", text)
    variables = re.findall(r"^variable .*?^\}", text, re.MULTILINE | re.DOTALL)
    # A root may leave a variable without a value, and a call may not.
    has_defaults = all(re.search(r"^  default *=", each, re.MULTILINE) for each in variables)
    return has_defaults and not may_output_secret and not _ROOT_ONLY.search(text)


def _as_children(mutants: list[Mutant]) -> Files:
    files = {"main.tf": OFFLINE_AWS + "".join(f'module "{m.name}" {{\n  source = "./{m.name}"\n}}\n' for m in mutants)}
    for mutant in mutants:
        # A provider block is slow, and one with no mistake refers to nothing, so the root's can stand in for it.
        inherited = ("provider.tf", files_of(mutant.configuration)["provider.tf"])
        files |= {f"{mutant.name}/{path}": text for path, text in mutant.files.items() if (path, text) != inherited}
    return files


def _owner(error: dict[str, Any]) -> str | None:
    """The child that an error is about. A cycle has no file, and one error may name the cycles of many children."""
    if "range" in error:
        folder, slash, _ = error["range"]["filename"].partition("/")
        return folder if slash else None
    named = re.search(r"\bmodule\.(m\d+)\b", f"{error['summary']} {error['detail']}")
    return named[1] if named else None


def _refusal(error: dict[str, Any]) -> Refusal:
    place = f"{error['range']['filename']}:{error['range']['start']['line']}: " if "range" in error else ""
    return Refusal("validate", error["summary"], place + error["detail"])


def _printed(command: str, succeeded: bool, output: str) -> Refusal | None:
    if succeeded:
        return None
    # `init` may open with an error that only announces the others.
    errors = [each for each in re.split(r"(?m)^Error: ", output)[1:] if "encountered problems during init" not in each]
    summary, _, detail = (errors[0] if errors else f"The engine crashed\n{output}").partition("\n")
    return Refusal(command, summary, detail.strip())
