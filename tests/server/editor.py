"""An editor, made of a real client of the protocol and the server in its own process."""

import asyncio
import sys
from contextlib import asynccontextmanager

from lsprotocol import types
from pygls.uris import to_fs_path
from pytest_lsp import make_test_lsp_client

PATIENCE = 60
CAPABLE = types.ClientCapabilities(
    workspace=types.WorkspaceClientCapabilities(
        workspace_edit=types.WorkspaceEditClientCapabilities(document_changes=True),
        did_change_watched_files=types.DidChangeWatchedFilesClientCapabilities(dynamic_registration=True),
    ),
    text_document=types.TextDocumentClientCapabilities(
        code_action=types.CodeActionClientCapabilities(resolve_support=types.ClientCodeActionResolveOptions(["edit"]))
    ),
)
PLAIN = types.ClientCapabilities()


def in_utf16(text, position):
    """The offset of a position, worked out with no help from the server's own library."""
    lines = text.split("\n")
    before = lines[position.line].encode("utf-16-le")[: 2 * position.character].decode("utf-16-le")
    return sum(len(line) + 1 for line in lines[: position.line]) + len(before)


def position_of(text, part):
    before = text[: text.index(part)]
    return types.Position(before.count("\n"), len(before.rpartition("\n")[2].encode("utf-16-le")) // 2)


class Editor:
    def __init__(self, top):
        self.top = top
        self.client = make_test_lsp_client()
        self.texts, self.versions, self.checked, self.watchers, self.published = {}, {}, {}, [], []
        self.client.protocol.fm.features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = self._published
        self.client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: self.watchers.extend(params.registrations))

    def _published(self, params):
        self.client.diagnostics[params.uri] = params.diagnostics
        self.checked[params.uri] = params.version
        self.published.append(params)

    def uri(self, name):
        return (self.top / name).as_uri()

    def name(self, uri):
        return (self.top / to_fs_path(uri)).relative_to(self.top).as_posix()

    def text(self, name):
        return self.texts[name] if name in self.texts else (self.top / name).read_bytes().decode("utf-8-sig")

    def type(self, name, text=None):
        """Opens the file if it is not open."""
        text, version = self.text(name) if text is None else text, self.versions.get(name, 0) + 1
        if name in self.texts:
            document = types.VersionedTextDocumentIdentifier(version, self.uri(name))
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        else:
            item = types.TextDocumentItem(self.uri(name), "terraform", version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[name], self.versions[name] = text, version

    async def edit(self, name, text=None):
        self.type(name, text)
        await self.until(lambda: self.checked.get(self.uri(name)) == self.versions[name])

    def close(self, name):
        del self.texts[name]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self._document(name)))

    def notice(self, *names):
        events = [types.FileEvent(self.uri(name), types.FileChangeType.Changed) for name in names]
        self.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams(events))

    async def until(self, holds):
        for _ in range(PATIENCE * 500):
            if holds():
                return
            await asyncio.sleep(0.002)
        raise AssertionError(f"the editor still shows {self.found()} and {self.messages()}")

    async def shows(self, expected):
        await self.until(lambda: self.found() == expected)

    def diagnostics(self):
        return [(self.name(uri), each) for uri, found in sorted(self.client.diagnostics.items()) for each in found]

    def found(self):
        return [f"{name}:{each.range.start.line + 1} {each.code}" for name, each in self.diagnostics()]

    def messages(self):
        return [each.message for each in self.client.messages]

    def covered(self, name, where):
        text = self.text(name)
        return text[in_utf16(text, where.start) : in_utf16(text, where.end)]

    async def hover(self, name, part):
        params = types.HoverParams(self._document(name), position_of(self.text(name), part))
        return await self.client.text_document_hover_async(params)

    async def actions(self, name, part, only=None):
        at = position_of(self.text(name), part)
        params = types.CodeActionParams(self._document(name), types.Range(at, at), types.CodeActionContext([], only))
        return {each.title: each for each in await self.client.text_document_code_action_async(params)}

    async def apply(self, action):
        edit = action.edit or (await self.client.code_action_resolve_async(action)).edit
        changes = edit.changes or {each.text_document.uri: each.edits for each in edit.document_changes}
        for uri, edits in changes.items():
            text = self.text(name := self.name(uri))
            for each in reversed(edits):
                text = text[: in_utf16(text, each.range.start)] + each.new_text + text[in_utf16(text, each.range.end) :]
            await self.edit(name, text)

    def _document(self, name):
        return types.TextDocumentIdentifier(self.uri(name))


@asynccontextmanager
async def editing(top, settings=None, capabilities=CAPABLE, command=("-m", "tflint_py", "server")):
    editor = Editor(top)
    await editor.client.start_io(sys.executable, *command, cwd=top.parent)
    params = types.InitializeParams(capabilities, root_uri=top.as_uri(), initialization_options=settings)
    await editor.client.initialize_session(params)
    try:
        yield editor
    finally:
        await editor.client.shutdown_session()
        await editor.client.stop()
