"""Talks to the editor: keeps its buffers, hands the work to another thread, and sends what comes of it."""

from __future__ import annotations

import asyncio
import gc
import os
import sys
import threading
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import perf_counter
from typing import Any, TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from tflint_py import __version__
from tflint_py.lint.runner.interpreter import tuned_interpreter
from tflint_py.report.terminal import printable
from tflint_py.server.actions import KINDS, NotFixed, Offer
from tflint_py.server.documents import Buffer, Documents, path_of
from tflint_py.server.settings import SECTION, Settings
from tflint_py.server.workspace import Report, Superseded, Workspace

_Result = TypeVar("_Result")
_STACK_BYTES = 64 * 2**20
_MOST_OFFERS = 200
# Where the editor watches no files we look at the disk, for at most a fiftieth of the time.
_SECONDS_BETWEEN_LOOKS, _REST_PER_LOOK = 2, 50


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__(SECTION, __version__, text_document_sync_kind=types.TextDocumentSyncKind.Full)
        self.is_shut_down = False
        self.settings = Settings()
        self.revision = 0
        """It counts the edits and other changes. Work that was begun for an earlier one is dropped."""
        self.work = Workspace()
        self.offers: dict[int, tuple[Documents, str, Offer]] = {}
        self.offers_made = 0
        self._thread = ThreadPoolExecutor(1)
        self._tasks: set[asyncio.Future[None]] = set()
        self._shown = Report({}, {})

    def documents(self) -> Documents:
        opened = ((path_of(uri), each) for uri, each in self.workspace.text_documents.items())
        buffers = {path: Buffer(each.uri, each.source, each.version) for path, each in opened if path}
        uris = [each.uri for each in self.workspace.folders.values()] or [self.workspace.root_uri or ""]
        folders = filter(None, (to_fs_path(uri) for uri in uris if uri.startswith("file:")))
        return Documents(buffers, {os.path.realpath(each): each for each in folders}, self.workspace.position_codec)

    def in_turn(self, work: Callable[..., _Result], *arguments: object) -> asyncio.Future[_Result]:
        """After all the work that was handed over before."""
        return asyncio.wrap_future(self._thread.submit(work, *arguments))

    def can(self, *names: str) -> Any:
        """One of the editor's capabilities."""
        found: object = self.client_capabilities
        for name in names:
            found = getattr(found, name, None)
        return found

    def spawn(self, work: Any) -> None:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def recheck(self) -> None:
        self.revision += 1
        self.offers.clear()
        # pygls keeps the future of every notification for good.
        futures = self.protocol._request_futures
        for key in [key for key, each in futures.items() if each.done()]:
            del futures[key]
        revision, documents = self.revision, self.documents()
        checking = self.in_turn(self.work.check, documents, lambda: self.revision != revision)
        self.spawn(self._publish_when_done(checking, documents, revision))

    def disk_changed(self, paths: Collection[str] | None) -> None:
        self.spawn(self._recheck_if(self.in_turn(self.work.changed, paths)))

    def allow(self, given: object) -> None:
        if (settings := self.settings.updated(given)) != self.settings:
            self.settings = settings
            self.spawn(self.in_turn(self.work.configure, settings))
            self.recheck()

    def tell(self, message: str, kind: types.MessageType) -> None:
        # Editors make links of brackets, and a link may run a command.
        self.window_show_message(types.ShowMessageParams(kind, f"{SECTION}: {printable(message)}".replace("](", "] (")))

    async def poll(self) -> None:
        spent = 0.0
        while not self.is_shut_down:
            await asyncio.sleep(max(_SECONDS_BETWEEN_LOOKS, spent * _REST_PER_LOOK))
            await self.in_turn(int)
            started = perf_counter()
            await self._recheck_if(self.in_turn(self.work.changed, None))
            spent = perf_counter() - started

    async def _recheck_if(self, has_changed: asyncio.Future[bool]) -> None:
        if await has_changed:
            self.recheck()

    async def _publish_when_done(self, checking: asyncio.Future[Report], documents: Documents, revision: int) -> None:
        try:
            report = await checking
        except Superseded:
            report = self._shown
        except Exception as error:
            fault = f"internal fault, please report it: {type(error).__name__}: {error}"
            report = Report({}, {fault: types.MessageType.Error})
        if self.revision == revision:
            self._publish(report, documents)
            await self.in_turn(self.work.collect_garbage)

    def _publish(self, report: Report, documents: Documents) -> None:
        """An open file is always told, and last, so that a client can tell when an edit has been checked."""
        shown, self._shown = self._shown, report
        for message in report.problems.keys() - shown.problems.keys():
            self.tell(message, report.problems[message])
        versions = {each.uri: each.version for each in documents.buffers.values()}
        for uri in [*sorted({*shown.diagnostics, *report.diagnostics} - versions.keys()), *versions]:
            if uri in versions or shown.diagnostics.get(uri) != report.diagnostics.get(uri):
                found = report.diagnostics.get(uri, [])
                self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, versions.get(uri)))


def serve() -> int:
    """Returns the exit code that the protocol asks for."""
    # What a plugin prints must not end up among the messages.
    messages = open(os.dup(sys.stdout.fileno()), "wb")  # noqa: SIM115
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    threading.stack_size(_STACK_BYTES)
    gc.freeze()
    with tuned_interpreter():
        _server.start_io(stdout=messages)
    _server.revision += 1
    return 0 if _server.is_shut_down else 1


_server = Server()
_on = _server.feature


@_on(types.INITIALIZE)
def _initialize(ls: Server, params: types.InitializeParams) -> None:
    ls.settings = ls.settings.updated(params.initialization_options)
    ls.work.configure(ls.settings)


@_on(types.INITIALIZED)
def _initialized(ls: Server, params: types.InitializedParams) -> None:
    if ls.can("workspace", "did_change_watched_files", "dynamic_registration"):
        # A function may read any file.
        options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher("**/*")])
        watching = types.Registration(SECTION, types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        ls.client_register_capability(types.RegistrationParams([watching]))
    else:
        ls.spawn(ls.poll())


@_on(types.SHUTDOWN)
def _shut_down(ls: Server, params: None) -> None:
    ls.is_shut_down = True
    ls.revision += 1


@_on(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
def _settings_changed(ls: Server, params: types.DidChangeConfigurationParams) -> None:
    ls.allow(params.settings)


@_on(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _files_changed(ls: Server, params: types.DidChangeWatchedFilesParams) -> None:
    if paths := [path for each in params.changes if (path := path_of(each.uri)) and ".git" not in path.split(os.sep)]:
        ls.disk_changed(paths)


@_on(types.TEXT_DOCUMENT_DID_SAVE)
def _saved(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    ls.disk_changed(None)


@_on(types.TEXT_DOCUMENT_DID_OPEN)
@_on(types.TEXT_DOCUMENT_DID_CHANGE)
@_on(types.TEXT_DOCUMENT_DID_CLOSE)
@_on(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def _documents_changed(ls: Server, params: object) -> None:
    ls.recheck()


@_on(types.TEXT_DOCUMENT_HOVER)
async def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    path = path_of(params.text_document.uri)
    return await ls.in_turn(ls.work.hover, ls.documents(), path, params.position) if path else None


@_on(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(KINDS, resolve_provider=True))
async def _code_actions(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    path, documents, revision = path_of(params.text_document.uri) or "", ls.documents(), ls.revision
    offers = await ls.in_turn(lambda: [*ls.work.offers(documents, path, params.range)])
    wanted = [f"{getattr(kind, 'value', kind)}." for kind in params.context.only or ()]
    found = []
    for offer in offers if ls.revision == revision else ():
        if wanted and not f"{offer.action.kind}.".startswith((*wanted,)):
            continue
        if "edit" in (ls.can("text_document", "code_action", "resolve_support", "properties") or ()):
            ls.offers_made = offer.action.data = ls.offers_made + 1
            ls.offers[ls.offers_made] = documents, path, offer
            ls.offers.pop(ls.offers_made - _MOST_OFFERS, None)
            found.append(offer.action)
            continue
        with suppress(NotFixed):
            offer.action.edit = await _edit(ls, documents, path, offer)
            found.append(offer.action)
    return found


@_on(types.CODE_ACTION_RESOLVE)
async def _resolve(ls: Server, action: types.CodeAction) -> types.CodeAction:
    try:
        if not (action.edit or (isinstance(action.data, int) and action.data in ls.offers)):
            raise NotFixed("the code has changed since this action was offered")
        action.edit = action.edit or await _edit(ls, *ls.offers[action.data or 0])
    except NotFixed as refusal:
        ls.tell(str(refusal), types.MessageType.Warning)
    return action


def _edit(ls: Server, documents: Documents, path: str, offer: Offer) -> asyncio.Future[types.WorkspaceEdit]:
    has_versions = ls.can("workspace", "workspace_edit", "document_changes")
    return ls.in_turn(ls.work.edit, documents, path, offer, bool(has_versions))
