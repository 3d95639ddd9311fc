"""The command line's grammar."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Sequence
from typing import NoReturn

from tflint_py import __version__
from tflint_py.config.flags import Flags
from tflint_py.lint.options import FAIL_ON, UsageError
from tflint_py.model.target import Target

FORMATS = ("text", "json", "sarif", "github", "gitlab")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see `{self.prog} --help`)")


def parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _Parser(
        prog="tflint-py",
        description="Finds what would make a first Terraform or OpenTofu plan fail, without running one.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"tflint-py {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    check = commands.add_parser(
        "check",
        help="check folders or files",
        epilog="Exit 0: nothing at or above --fail-on. 1: findings, or files were fixed. 2: wrong usage, or a fault.",
        allow_abbrev=False,
    )
    _add_check_arguments(check)
    fetch = commands.add_parser(
        "fetch",
        help="download remote modules, and refresh those whose version floats",
        epilog="Exit 0: nothing failed. 1: a download failed. 2: wrong usage, or a fault.",
        allow_abbrev=False,
    )
    fetch.add_argument("paths", nargs="*", metavar="PATH", help="a folder (default: .), or a file")
    fetch.add_argument("--target", type=_target, metavar="ENGINE@VERSION", help="whose registry to ask")
    roots = commands.add_parser("roots", help="list the deployments, and where each part came from", allow_abbrev=False)
    roots.add_argument("paths", nargs="*", metavar="PATH", help="a folder (default: .), or a file")
    roots.add_argument("--format", choices=("text", "json"), default="text")
    _add_deployment_arguments(roots)
    rules = commands.add_parser("rules", help="list the rules", allow_abbrev=False)
    explain = commands.add_parser("explain", help="describe a rule, or an error of the engine's", allow_abbrev=False)
    explain.add_argument(
        "words",
        nargs="+",
        metavar="RULE_OR_ERROR",
        help='such as computed-count or "Invalid count argument"; - for stdin',
    )
    why = commands.add_parser(
        "why", help="show what the plan knows of a value, or why it is unknown", allow_abbrev=False
    )
    why.add_argument("address", metavar="ADDRESS", help="such as local.x or module.a.var.b, or any expression")
    why.add_argument("path", nargs="?", default=".", metavar="PATH", help="the module's folder (default: .)")
    why.add_argument("--format", choices=("text", "json"), default="text")
    _add_deployment_arguments(why)
    server = commands.add_parser("server", help="run the language server on stdin and stdout", allow_abbrev=False)
    server.add_argument("--stdio", action="store_true", help="does nothing; some editors pass it")
    for command in (check, fetch, roots, why, rules, explain):
        add = command.add_argument_group("configuration").add_argument
        add("--config", metavar="FILE", help="read this instead of the nearest .tflint-py.yaml")
        add("--isolated", action="store_true", help="read no configuration, and so run no plugin")
    words = sys.argv[1:] if argv is None else argv
    if words and words[0] not in (*commands.choices, "-h", "--help", "--version"):
        raise UsageError(f"'{words[0]}' is no command: begin with check, fetch, roots, why, rules, explain or server")
    arguments, others = parser.parse_known_args(words)
    # argparse takes one run of paths only, and a hook's paths come after its flags.
    if "paths" in arguments and not any(other.startswith("-") for other in others):
        arguments.paths += others
    elif arguments.command == "why" and arguments.path == "." and len(others) == 1 and not others[0].startswith("-"):
        arguments.path = others[0]
    elif others:
        commands.choices[arguments.command].error(f"unrecognized arguments: {' '.join(others)}")
    return arguments


def deployment_flags(arguments: argparse.Namespace, paths: tuple[str, ...]) -> Flags:
    return Flags(
        paths=paths,
        target=arguments.target,
        var_files=tuple(arguments.var_file),
        variables=tuple(arguments.var),
        config=arguments.config,
        isolated=arguments.isolated,
        discover=arguments.discover,
        since=arguments.since,
        state=arguments.state,
    )


def _add_deployment_arguments(command: argparse.ArgumentParser) -> Callable[..., object]:
    add = command.add_argument_group("what is planned").add_argument
    add("--target", type=_target, metavar="ENGINE@VERSION", help="such as terraform@1.5.7 or opentofu@1.11")
    add("--var-file", action="append", default=[], metavar="FILE", help="a variable file for every root")
    add("--var", action="append", default=[], type=_variable, metavar="NAME=VALUE", help="a variable for every root")
    add(
        "--discover",
        action=argparse.BooleanOptionalAction,
        help="guess which variable files each root is planned with (default: yes, without --var-file)",
    )
    add("--since", metavar="REF", help="judge the next plan, taking the merge base of REF and HEAD as applied")
    add("--state", metavar="FILE", help="judge the next plan, from a state or the output of `terraform show -json`")
    return add


def _add_check_arguments(check: argparse.ArgumentParser) -> None:
    check.add_argument(
        "paths", nargs="*", metavar="PATH", help="a folder (default: .), or a file, to check all that it can affect"
    )
    add = _add_deployment_arguments(check)
    add(
        "--provider-schema",
        action="append",
        default=[],
        metavar="FILE",
        help="the output of `terraform providers schema -json`, for a provider of your own",
    )
    add(
        "--fetch",
        action=argparse.BooleanOptionalAction,
        help="download the remote modules that are missing (default: use no network)",
    )
    add = check.add_argument_group("rules").add_argument
    add(
        "--select",
        action="extend",
        default=[],
        type=_names,
        metavar="ID,...",
        help="the rules or presets to run (default: default)",
    )
    add("--ignore", action="extend", default=[], type=_names, metavar="ID,...", help="rules or presets to leave out")
    add = check.add_argument_group("baseline").add_argument
    add("--write-baseline", action="store_true", help="record today's findings, so that only new ones fail")
    add("--baseline", metavar="FILE", help="the record to use (default: .tflint-py-baseline.json, if there is one)")
    add("--no-baseline", action="store_true", help="report the recorded findings too")
    add = check.add_argument_group("fixes").add_argument
    add("--fix", action="store_true", help="apply the fixes that keep the plan and each module's interface")
    add("--unsafe-fixes", action="store_true", help="with --fix or --diff: also those that change either")
    add("--diff", action="store_true", help="print what --fix would change in place of the report; write nothing")
    add = check.add_argument_group("report").add_argument
    add("--format", choices=FORMATS, default="text", help="the report's format (default: text)")
    add("--output", metavar="FILE", help="write the report here; the terminal still gets text")
    add(
        "--fail-on",
        choices=FAIL_ON,
        help="the lowest level that fails (default: warning)",
    )
    add("--color", choices=("auto", "always", "never"), default="auto")
    add("--hook", action="store_true", help="for pre-commit, which also runs the hook on a commit that names no file")
    add = check.add_argument_group("speed").add_argument
    add("--no-cache", action="store_true", help="neither use nor keep the results of other runs")
    add(
        "--jobs",
        type=_jobs,
        metavar="N",
        help="the processes that check roots (default: as many as pay, up to the cores)",
    )


def _target(text: str) -> Target:
    try:
        return Target.parse(text)
    except ValueError as error:
        raise UsageError(str(error)) from None


def _jobs(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise UsageError("--jobs takes a whole number from 1")
    return int(text)


def _variable(text: str) -> tuple[str, str]:
    name, found, value = text.partition("=")
    if not (name and found):
        raise UsageError("--var takes NAME=VALUE")
    return name, value


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]
